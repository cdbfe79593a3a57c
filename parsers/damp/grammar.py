"""Which symbols can fill a blank so that the form can still be completed with the right types.

Each list in a sketch has a type variable, and each leaf constrains one variable or, for a property, two. The variables
form a tree, so arc consistency is exact: a choice that it allows never leads to a dead end.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from corpus.errors import InputError
from corpus.overnight.forms import Form, read_form
from corpus.overnight.schema import OPEN_TYPES, Schema
from corpus.overnight.typecheck import check_types
from corpus.overnight.values import kind_of
from parsers.damp.steps import LEAVES, OPERATORS, Step, Steps, to_form
from parsers.damp.symbols import list_symbols

_VALUE_KINDS = {
    "flagged": frozenset({"boolean"}),
    "superlative": OPEN_TYPES["numeric"],
    **{kind: OPEN_TYPES["entity"] for kind in OPERATORS if kind.startswith("count ")},
}


class _Layout(NamedTuple):
    variables: list[frozenset[str]]
    """The kinds of value that each variable may have."""
    leaves: dict[int, tuple[int, ...]]
    """For the position of each leaf, the variables of its ends."""


class Grammar:
    """The typed forms of one domain."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.symbols = list_symbols(schema)
        self.index = {symbol.step: number for number, symbol in enumerate(self.symbols)}
        types = sorted({name for symbol in self.symbols for end in symbol.ends for name in end})
        bits = {name: 1 << number for number, name in enumerate(types)}
        self._kinds = {kind: sum(bits[name] for name in types if kind_of(name) == kind) for kind in OPEN_TYPES["any"]}
        self._ends = [tuple(sum(bits[name] for name in end) for end in symbol.ends) for symbol in self.symbols]
        self._matching: dict[Step, list[int]] = {Step(kind): [] for kind in LEAVES}
        for number, symbol in enumerate(self.symbols):
            self._matching[Step(symbol.step.kind)].append(number)
            self._matching[symbol.step] = [number]
        self._constants = Counter(self._ends[one] for one in self.matching(Step("constant")))
        self.choices = lru_cache(maxsize=20_000)(self._choices)
        self.form = lru_cache(maxsize=10_000)(self._form)

    def matching(self, step: Step) -> list[int]:
        """The symbols that a leaf can be, whatever their types: all of its kind, if it is a blank."""
        return self._matching.get(step, [])

    def _choices(self, steps: Steps) -> dict[int, list[int]] | None:
        """For the position of each leaf, the symbols that it can be; or None if the steps cannot be completed."""
        layout = _layout(tuple(step.kind for step in steps))
        allowed = [sum(self._kinds[kind] for kind in kinds) for kinds in layout.variables]
        options = {position: self._candidates(steps, position) for position in layout.leaves}
        before = None
        while before != allowed:
            before = list(allowed)
            for position, variables in layout.leaves.items():
                for end, variable in enumerate(variables):
                    options[position] = [one for one in options[position] if self._ends[one][end] & allowed[variable]]
                if not options[position]:
                    return None
                for end, variable in enumerate(variables):
                    possible = 0
                    for one in options[position]:
                        possible |= self._ends[one][end]
                    allowed[variable] &= possible
        return options

    def _candidates(self, steps: Steps, position: int) -> list[int]:
        matching = self.matching(steps[position])
        if position >= 1 and steps[position - 1].kind == "records":
            return [one for one in matching if self.symbols[one].trait == "role" and not self.symbols[one].backwards]
        if position >= 1 and steps[position - 1].kind == "either":
            return [one for one in matching if self._constants[self._ends[one]] > 1]
        if position >= 2 and steps[position - 2].kind == "either":
            return [one for one in matching if self.symbols[one].step != steps[position - 1]]
        return matching

    def _form(self, steps: Steps) -> Form | None:
        """The form of complete steps, or None if the reader or the type checker refuses it.

        They see a little more than `choices`: the size limits, and that an open type is the same in each of its uses.
        """
        try:
            form = read_form(str(to_form(steps)))
            check_types(form, self.schema)
        except InputError:
            return None
        return form


@lru_cache(maxsize=4096)
def _layout(kinds: tuple[str, ...]) -> _Layout:
    layout = _Layout([OPEN_TYPES["any"]], {})
    _lay_out(iter(enumerate(kinds)), 0, layout)
    return layout


def _lay_out(steps: Iterator[tuple[int, str]], result: int, layout: _Layout) -> None:
    """Read one constant or list, whose values have the type variable `result`."""
    position, kind = next(steps)
    if kind == "constant":
        layout.leaves[position] = (result,)
        return
    sorts = OPERATORS[kind][1]
    subject = value = result
    if "property" in sorts:
        value = len(layout.variables)
        layout.variables.append(_VALUE_KINDS.get(kind, OPEN_TYPES["any"]))
    if kind == "get":
        subject, value = value, subject
    elif kind == "aggregate":
        layout.variables[result] &= {"number"}
    elif "property" in sorts:
        layout.variables[result] &= OPEN_TYPES["entity"]
    for place, sort in enumerate(sorts):
        if sort in ("list", "values", "constant"):
            _lay_out(steps, value if place else subject, layout)
        else:
            ends = {"property": (subject, value), "type": (subject,), "comparator": (value,)}
            layout.leaves[next(steps)[0]] = ends.get(sort, ())
