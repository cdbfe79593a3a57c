"""A form as a few steps in prefix order, without the brackets and wrappers that its structure implies."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from corpus.overnight.forms import ORDERINGS, RESTRICTIONS, Form, call, leaf
from corpus.overnight.values import read_value


class Step(NamedTuple):
    """An operator, or a leaf of some kind. A leaf without text is a blank. A reversed property starts with `!`."""

    kind: str
    text: str = ""


Steps = tuple[Step, ...]

LEAVES = ("type", "property", "constant", "comparator", "count comparator", "extreme", "total", "count")

# For each operator: its name in forms, and its arguments. `list` is an operator; `values` is one or a constant.
OPERATORS: dict[str, tuple[str, tuple[str, ...]]] = {
    "all": ("getProperty", ("type",)),
    "get": ("getProperty", ("values", "property")),
    "only": ("singleton", ("constant",)),
    "records": ("domain", ("property",)),
    "flagged": ("filter", ("list", "property")),
    "filter": ("filter", ("list", "property", "comparator", "values")),
    "superlative": ("superlative", ("list", "extreme", "property")),
    "count superlative": ("countSuperlative", ("list", "extreme", "property")),
    "count superlative among": ("countSuperlative", ("list", "extreme", "property", "list")),
    "count comparative": ("countComparative", ("list", "property", "count comparator", "count")),
    "count comparative among": ("countComparative", ("list", "property", "count comparator", "count", "list")),
    "aggregate": ("aggregate", ("total", "list")),
    "either": ("concat", ("constant", "constant")),
    "union": ("concat", ("list", "list")),
    "size": (".size", ("list",)),
}
_BY_ARITY = {(name, len(sorts)): kind for kind, (name, sorts) in OPERATORS.items()}


@lru_cache(maxsize=8192)
def to_steps(form: Form) -> Steps:
    """`to_form` undoes this for any form that is spelled by the conventions of the public data."""
    return tuple(_steps(form.expanded.arguments[0], "values"))


def _steps(form: Form, sort: str) -> Iterator[Step]:
    if sort == "property":
        name, backwards = form.relation
        yield Step(sort, "!" * backwards + name)
    elif sort == "count" or form.head == "string":
        yield Step(sort, form.fields[0])
    elif form.is_constant:
        if sort == "list":
            yield Step("only")
        yield Step("constant", str(form))
    elif form.listed_type:
        yield from (Step("all"), Step("type", form.listed_type))
    elif form.head == "ensureNumericEntity":
        yield from _steps(form.arguments[0], sort)
    else:
        either = form.head == "concat" and form.arguments[0].is_constant
        kind = "either" if either else _BY_ARITY[form.head, len(form.arguments)]
        yield Step(kind)
        for argument, wanted in zip(form.arguments, OPERATORS[kind][1], strict=True):
            yield from _steps(argument, wanted)


def to_form(steps: Sequence[Step]) -> Form:
    """The form of complete steps, with the wrappers and lambdas where the public data has them."""
    return call("listValue", _form(iter(steps)))


def _form(steps: Iterator[Step]) -> Form:
    step = next(steps)
    if step.kind in LEAVES:
        return _leaf(step)
    name, sorts = OPERATORS[step.kind]
    arguments = [_form(steps) for _ in sorts]
    if step.kind == "all":
        arguments = [call("singleton", *arguments), leaf("string", "!type")]
    elif step.kind == "filter" and arguments[2].fields[0] in ORDERINGS:
        arguments[1] = call("ensureNumericProperty", arguments[1])
        arguments[3] = call("ensureNumericEntity", arguments[3])
    elif step.kind == "superlative":
        arguments[2] = call("ensureNumericProperty", arguments[2])
    elif step.kind == "get" and arguments[0].head in RESTRICTIONS:
        body, source = _abstract(arguments[0])
        if source.head == "domain":
            arguments[0] = Form("lambda", (body, source), ("s",))
    return call(name, *arguments)


def _leaf(step: Step) -> Form:
    if step.kind == "constant":
        value = read_value(step.text)
        return leaf(value.kind, *value.fields)
    if step.kind == "property" and step.text.startswith("!"):
        return call("reverse", leaf("string", step.text[1:]))
    return leaf({"type": "name", "count": "number"}.get(step.kind, "string"), step.text)


def _abstract(form: Form) -> tuple[Form, Form]:
    """A chain of restrictions with a variable in the place of the list that it restricts, and that list."""
    if form.head not in RESTRICTIONS:
        return leaf("var", "s"), form
    body, source = _abstract(form.arguments[0])
    return call(form.head, body, *form.arguments[1:]), source
