"""Logical forms, and the reader for their three spellings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache

from corpus.errors import InputError, excerpt
from corpus.limits import MAX_DEPTH, MAX_NODES
from corpus.overnight.values import LITERALS, Value, check_name, make_value

ORDERINGS = ("<", ">", "<=", ">=")
WORDS = {
    "comparator": ("=", "!=", *ORDERINGS),
    "count comparator": ("=", *ORDERINGS),
    "extreme": ("min", "max"),
    "total": ("sum", "avg"),
}
RESTRICTIONS = ("filter", "superlative", "countSuperlative", "countComparative")

# For each operator: the shape of its result, then its allowed lists of argument shapes.
_SIGNATURES: dict[str, tuple[str, list[tuple[str, ...]]]] = {
    "listValue": ("root", [("answer",)]),
    "singleton": ("list", [("single",)]),
    "getProperty": ("list", [("values", "property")]),
    "reverse": ("property", [("property",)]),
    "domain": ("list", [("property",)]),
    "filter": ("list", [("list", "property"), ("list", "property", "comparator", "values")]),
    "superlative": ("list", [("list", "extreme", "property")]),
    "countSuperlative": ("list", [("list", "extreme", "property"), ("list", "extreme", "property", "list")]),
    "countComparative": (
        "list",
        [
            ("list", "property", "count comparator", "number"),
            ("list", "property", "count comparator", "number", "list"),
        ],
    ),
    "aggregate": ("list", [("total", "list")]),
    "concat": ("list", [("values", "values")]),
    ".size": ("count", [("list",)]),
    "ensureNumericProperty": ("property", [("property",)]),
    "ensureNumericEntity": ("list", [("values",)]),
}
_ACCEPTED = {"answer": ("single", "list", "count"), "values": ("single", "list")}
_DESCRIPTIONS = {
    "root": "( call SW.listValue ... )",
    "answer": "a value, a list or a count",
    "values": "a value or a list",
    "single": "one entity, number, date or time",
    "list": "a list",
    "property": "a property such as ( string attendee )",
    "number": "a number such as ( number 2 )",
} | {shape: f"( string X ) with X one of {' '.join(words)}" for shape, words in WORDS.items()}
_PREFIXES = ("SW.", "edu.stanford.nlp.sempre.overnight.SimpleWorld.")
_TOKEN = re.compile(r"[()]|[^\s()]+")


@dataclass(frozen=True)
class Form:
    """A form or a part of one.

    `head` is an operator without its prefix; or name, number, date, time, string or var, with the tokens in `fields`;
    or lambda, with the variable in `fields` and the body and its argument in `arguments`.
    """

    head: str
    arguments: tuple["Form", ...] = ()
    fields: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        if self.head == "name":
            return self.fields[0]
        if self.head == "lambda":
            return f"( ( lambda {self.fields[0]} {self.arguments[0]} ) {self.arguments[1]} )"
        if not self.arguments:
            return f"( {self.head} {' '.join(self.fields)} )"
        return f"( call {_spelled(self.head)} {' '.join(map(str, self.arguments))} )"

    @cached_property
    def expanded(self) -> "Form":
        """The form with each lambda's argument in the place of its variable."""
        return _substitute(self, {})[0]

    @property
    def is_constant(self) -> bool:
        return self.head == "name" or self.head in LITERALS

    @property
    def value(self) -> Value:
        """What a constant denotes."""
        return Value(self.head, self.fields)

    @property
    def relation(self) -> tuple[str, bool]:
        """A property argument's name, and whether it is read backwards."""
        if self.head == "string":
            return self.fields[0].removeprefix("!"), self.fields[0].startswith("!")
        name, backwards = self.arguments[0].relation
        return name, backwards != (self.head == "reverse")

    @property
    def listed_type(self) -> str | None:
        """T, if this is the idiom for all things of type T."""
        if self.head != "getProperty" or self.arguments[1].relation != ("type", True):
            return None
        source = self.arguments[0]
        source = source.arguments[0] if source.head == "singleton" else source
        return source.fields[0] if source.head == "name" else None

    def parts(self) -> Iterator["Form"]:
        """This form and all inside it, in the order of the text."""
        yield self
        for argument in self.arguments:
            yield from argument.parts()


def call(operator: str, *arguments: Form) -> Form:
    return Form(operator, arguments)


def leaf(head: str, *fields: str) -> Form:
    return Form(head, fields=fields)


def read_form(text: str) -> Form:
    """Read a form in any of the public spellings. This checks operators and argument shapes, not a domain's types."""
    if len(text) > 200 * MAX_NODES:
        raise InputError(f"the form has {len(text):,} characters; the limit is {200 * MAX_NODES:,}")
    return _read_form(text)


@lru_cache(maxsize=8192)
def _read_form(text: str) -> Form:
    reader = _Reader(text)
    form = reader.form(depth=1)
    if reader.tokens:
        raise InputError(f"expected the form to end, but found {excerpt(' '.join(reversed(reader.tokens)))}")
    _check_shape(form.expanded, "root", "")
    return form


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens: list[str] = _TOKEN.findall(text)[::-1]
        self.nodes = 0

    def take(self, expected: str) -> str:
        if not self.tokens:
            raise InputError(f"expected {expected}, but the form has ended")
        return self.tokens.pop()

    def skip(self, token: str) -> None:
        if (found := self.take(repr(token))) != token:
            raise InputError(f"expected {token!r}, but found {excerpt(found)}")

    def form(self, depth: int) -> Form:
        self.nodes += 1
        _check_size(self.nodes, depth)
        token = self.take("a form such as ( call SW.listValue ... )")
        if token != "(":
            return leaf("name", check_name(token, "'(' or a name such as en.person.alice", dots=1))
        expected = "call, string, number, date, time, var or a lambda after '('"
        head = self.take(expected)
        if head == "call":
            return self.application(depth)
        if head == "(":
            return self.abstraction(depth)
        if head not in (*LITERALS, "string", "var"):
            raise InputError(f"expected {expected}, but found {excerpt(head)}")
        fields = []
        while (token := self.take("')'")) != ")":
            fields.append(token)
        if head in LITERALS:
            return leaf(head, *make_value(head, fields).fields)
        if len(fields) == 2 and fields[0] == "!":
            fields = ["".join(fields)]
        if len(fields) != 1:
            raise InputError(f"expected one word and ')' after {head}, but found {excerpt(' '.join(fields))}")
        return leaf(head, *fields)

    def application(self, depth: int) -> Form:
        token = self.take("an operator such as SW.filter")
        known = {prefix + operator: operator for prefix in _PREFIXES for operator in _SIGNATURES if operator != ".size"}
        operator = token if token == ".size" else known.get(token)
        if operator is None:
            spellings = [_spelled(name) for name in _SIGNATURES]
            near = get_close_matches(token[:60], spellings, n=1)
            hint = f"did you mean {near[0]}?" if near else f"the operators are {', '.join(spellings)}"
            raise InputError(f"expected an operator, but found {excerpt(token)}; {hint}")
        arguments = []
        while self.tokens and self.tokens[-1] != ")":
            arguments.append(self.form(depth + 1))
        self.take(f"')' to close {_spelled(operator)}")
        counts = [len(shapes) for shapes in _SIGNATURES[operator][1]]
        if len(arguments) not in counts:
            allowed = " or ".join(map(str, counts)) + (" argument" if counts == [1] else " arguments")
            raise InputError(f"expected {allowed} to {_spelled(operator)}, but found {len(arguments)}")
        return call(operator, *arguments)

    def abstraction(self, depth: int) -> Form:
        self.skip("lambda")
        variable = check_name(self.take("a variable"), "a variable such as s")
        body = self.form(depth + 1)
        self.skip(")")
        argument = self.form(depth + 1)
        self.skip(")")
        if leaf("var", variable) not in _free_variables(body):
            raise InputError(f"expected ( var {variable} ) in the body of its lambda")
        return Form("lambda", (body, argument), (variable,))


def _spelled(operator: str) -> str:
    return operator if operator == ".size" else _PREFIXES[0] + operator


def _check_size(nodes: int, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"the form is nested more than {MAX_DEPTH} deep, which is the limit")
    if nodes > MAX_NODES:
        raise InputError(f"the form has more than {MAX_NODES} parts, which is the limit")


def _free_variables(form: Form) -> set[Form]:
    if form.head == "var":
        return {form}
    inner = [_free_variables(argument) for argument in form.arguments]
    if form.head == "lambda":
        inner[0].discard(leaf("var", *form.fields))
    return set().union(*inner)


def _substitute(form: Form, bound: Mapping[str, tuple[Form, int, int]]) -> tuple[Form, int, int]:
    """The expansion, with its nodes and depth. Arguments are shared, so a doubling chain is refused, never built."""
    if form.head == "var":
        if form.fields[0] not in bound:
            raise InputError(f"expected a lambda around the variable {excerpt(form.fields[0])}")
        return bound[form.fields[0]]
    if form.head == "lambda":
        body, argument = form.arguments
        return _substitute(body, {**bound, form.fields[0]: _substitute(argument, bound)})
    if not form.arguments:
        return form, 1, 1
    arguments, sizes, depths = zip(*(_substitute(argument, bound) for argument in form.arguments), strict=True)
    _check_size(1 + sum(sizes), 1 + max(depths))
    return Form(form.head, arguments), 1 + sum(sizes), 1 + max(depths)


def _has_shape(form: Form, shape: str) -> bool:
    if shape == "number":
        return form.head == "number"
    if shape in WORDS:
        return form.head == "string" and form.fields[0] in WORDS[shape]
    own = "single" if form.is_constant else "property" if form.head == "string" else _SIGNATURES[form.head][0]
    return own in _ACCEPTED.get(shape, (shape,))


def _check_shape(form: Form, shape: str, place: str) -> None:
    if not _has_shape(form, shape):
        raise InputError(f"expected {_DESCRIPTIONS[shape]}{place}, but found {excerpt(str(form))}")
    if form.head == "string" and shape == "property":
        check_name(form.relation[0], _DESCRIPTIONS[shape] + place)
    if not form.arguments:
        return
    shapes = next(shapes for shapes in _SIGNATURES[form.head][1] if len(shapes) == len(form.arguments))
    for number, (argument, wanted) in enumerate(zip(form.arguments, shapes, strict=True), start=1):
        _check_shape(argument, wanted, f" as argument {number} of {_spelled(form.head)}")
    if form.head == "concat":
        first, second = form.arguments
        if first == second or first.is_constant != second.is_constant:
            raise InputError("expected two different values, or two different lists, as the arguments of SW.concat")
