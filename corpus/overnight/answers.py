"""Running a form on a domain's facts, with the results of SEMPRE's SimpleWorld."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal, localcontext
from functools import lru_cache

from corpus.errors import InputError, excerpt
from corpus.overnight.facts import Fact
from corpus.overnight.forms import Form
from corpus.overnight.schema import Schema
from corpus.overnight.typecheck import Typing
from corpus.overnight.values import ARITHMETIC, TRUE, Value, read_value

_COMPARISONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}


def answer(form: Form, facts: Iterable[Fact], schema: Schema) -> str:
    """The denotation, printed as `(list ...)`. Raises InputError if the form is ill-typed or fails on these facts.

    As in SEMPRE, a list that turns out empty passes for any type. Thirty of the public forms run only for that reason.
    """
    world = world_of(tuple(facts))
    Typing(schema, closed=True, is_empty=world.is_empty).extended(form)
    return world.answer(form)


@lru_cache(maxsize=16)
def world_of(facts: tuple[Fact, ...]) -> "World":
    return World(facts)


class World:
    """Facts indexed in both directions. An entity belongs to the type in its name, with or without a `type` fact."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._values: dict[tuple[Value, str, bool], list[Value]] = defaultdict(list)
        self._members: dict[str, dict[Value, None]] = defaultdict(dict)
        self._ends: dict[tuple[str, bool], str] = {}
        for fact in facts:
            subject, value = read_value(fact.subject), read_value(fact.value)
            self._members[subject.type][subject] = None
            if fact.property != "type":
                self._members[value.type][value] = None
                for start, backwards, end in ((subject, False, value), (value, True, subject)):
                    self._values[start, fact.property, backwards].append(end)
                    self._ends.setdefault((fact.property, backwards), start.type)

    def __contains__(self, value: Value) -> bool:
        return value in self._members.get(value.type, ())

    def answer(self, form: Form) -> str:
        """The denotation of a well-typed form."""
        with localcontext(ARITHMETIC):
            return f"({' '.join(['list', *sorted(map(_printed, self._run(form.expanded)))])})"

    def is_empty(self, part: Form) -> bool:
        return bool(self._members) and not self._run(part)

    def _lookup(self, value: Value, relation: Form) -> Sequence[Value]:
        return self._values.get((value, *relation.relation), ())

    def _run(self, form: Form) -> list[Value]:
        if form.listed_type:
            return list(self._members.get(form.listed_type, ()))
        if form.is_constant:
            return [form.value]
        match form.head, form.arguments:
            case "getProperty", (source, relation):
                found = [value for start in self._run(source) for value in self._lookup(start, relation)]
                return _some(list(dict.fromkeys(found)), f"the {relation.relation[0]} of {excerpt(str(source))}")
            case "domain", (relation,):
                return list(self._members.get(self._ends.get(relation.relation, ""), ()))
            case "filter", (source, relation):
                return [value for value in self._run(source) if TRUE in self._lookup(value, relation)]
            case "filter", (source, relation, comparator, reference):
                keeps = _condition(comparator.fields[0], self._run(reference))
                return [one for one in self._run(source) if one.kind == "name" and keeps(self._lookup(one, relation))]
            case "superlative", (source, mode, relation):
                best = max if mode.fields[0] == "max" else min
                ranks = [(one, [value.rank for value in self._lookup(one, relation)]) for one in self._run(source)]
                return _winners([(one, best(own)) for one, own in ranks if own], mode, source)
            case "countSuperlative", (source, mode, relation, *among):
                return _winners(self._counts(source, relation, among), mode, source)
            case "countComparative", (source, relation, comparator, number, *among):
                holds = _COMPARISONS[comparator.fields[0]]
                return [one for one, count in self._counts(source, relation, among) if holds(count, number.value.rank)]
            case "aggregate", (mode, source):
                numbers = _some(self._run(source), excerpt(str(source)))
                total = sum((number.rank for number in numbers), Decimal(0))
                result = total if mode.fields[0] == "sum" else total / len(numbers)
                return [Value("number", (str(result), *numbers[0].fields[1:]))]
            case ".size", (source,):
                return [Value("number", (str(len(self._run(source))), "count"))]
        return [value for argument in form.arguments for value in self._run(argument)]

    def _counts(self, source: Form, relation: Form, among: list[Form]) -> list[tuple[Value, Decimal]]:
        counted = set(self._run(among[0])) if among else None
        return [
            (one, Decimal(sum(counted is None or value in counted for value in self._lookup(one, relation))))
            for one in self._run(source)
        ]


def _some(values: list[Value], what: str) -> list[Value]:
    if not values:
        raise InputError(f"the form has no answer, because the facts have nothing for {what}")
    return values


def _condition(comparator: str, references: list[Value]) -> Callable[[Sequence[Value]], bool]:
    """A test of one entity's values. It passes if any pair compares as asked; `!=` passes if none is equal."""
    if comparator in ("=", "!="):
        wanted = set(references)
        return lambda values: wanted.isdisjoint(values) == (comparator == "!=")
    easiest = (max if comparator.startswith("<") else min)((value.rank for value in references), default=None)
    return lambda values: easiest is not None and any(_COMPARISONS[comparator](one.rank, easiest) for one in values)


def _winners(scored: list[tuple[Value, Decimal]], mode: Form, source: Form) -> list[Value]:
    best = (max if mode.fields[0] == "max" else min)((score for _, score in scored), default=None)
    return _some([one for one, score in scored if score == best], f"a ranking of {excerpt(str(source))}")


def _printed(value: Value) -> str:
    if value.kind != "number":
        return str(value)
    number = value.rank
    if number == number.to_integral_value():
        digits = str(int(number))
    else:
        digits = f"{float(number):.2e}" if abs(number) < Decimal("0.001") else f"{number:.3f}"
    return str(Value("number", (digits, *value.fields[1:])))
