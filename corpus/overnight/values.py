"""Entities, numbers, dates and times: what forms name, facts hold and answers list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from corpus.errors import InputError, excerpt
from corpus.limits import MAX_NAME

LITERALS = ("number", "date", "time")
ARITHMETIC = Context(prec=100, rounding=ROUND_HALF_UP)
"""Enough digits to sum any numbers that can be read without rounding."""

_WORD = r"\w[\w'-]*"
_NUMBER = re.compile(r"[-+]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20})([eE][-+]?[01]?\d)?", re.ASCII)
_FIELDS = {
    "date": (("year", -1, 9999), ("month", -1, 12), ("day", -1, 31)),
    "time": (("hour", 0, 23), ("minute", 0, 59)),
}


@dataclass(frozen=True)
class Value:
    """`kind` is name, number, date, time or boolean; `fields` are the normalised tokens that follow it."""

    kind: str
    fields: tuple[str, ...]

    def __str__(self) -> str:
        """The spelling of facts: `(name en.person.alice)`, `(number 3 en.hour)`."""
        return f"({self.kind} {' '.join(self.fields)})"

    @property
    def spelling(self) -> str:
        """The spelling of forms: `en.person.alice`, `( number 3 en.hour )`."""
        return self.fields[0] if self.kind == "name" else f"( {self.kind} {' '.join(self.fields)} )"

    @property
    def type(self) -> str:
        """`en.person`, `number en.hour`, `number`, `date`, `time` or `boolean`."""
        if self.kind == "name":
            return self.fields[0].rpartition(".")[0]
        return " ".join(("number", *self.fields[1:])) if self.kind == "number" else self.kind

    @property
    def rank(self) -> Decimal:
        """What orderings compare. As in SEMPRE, a time ranks by its hour alone."""
        if self.kind == "date":
            year, month, day = (max(int(field), 0) for field in self.fields)
            return Decimal(10_000 * year + 100 * month + day)
        if self.kind not in LITERALS:
            raise InputError(f"expected a number, date or time to compare, but found {self}")
        return Decimal(self.fields[0])


TRUE = Value("boolean", ("true",))


def kind_of(type_name: str) -> str:
    """The kind of the values that have this type."""
    first = type_name.partition(" ")[0]
    return first if first in (*LITERALS, "boolean") else "name"


def check_name(name: str, expected: str, dots: int = 0) -> str:
    """Return `name` if it is words joined by at least `dots` dots."""
    if len(name) > MAX_NAME:
        raise InputError(f"the name {excerpt(name)} has {len(name):,} characters; the limit is {MAX_NAME}")
    if not re.fullmatch(rf"{_WORD}(\.{_WORD}){{{dots},}}", name):
        raise InputError(f"expected {expected}, but found {excerpt(name)}")
    return name


def make_value(kind: str, fields: Sequence[str]) -> Value:
    """Check and normalise the tokens of a value."""
    found = excerpt(f"({' '.join((kind, *fields))})")
    if kind == "name" and len(fields) == 1:
        return Value(kind, (check_name(fields[0], "a name such as en.person.alice", dots=1),))
    if kind == "number":
        if len(fields) not in (1, 2) or not _NUMBER.fullmatch(fields[0]):
            raise InputError(f"expected a number such as (number 3) or (number 3 en.hour), but found {found}")
        magnitude = ARITHMETIC.normalize(Decimal(fields[0])) or Decimal(0)
        if not _NUMBER.fullmatch(f"{magnitude:f}"):
            raise InputError(f"expected at most 20 digits on each side of the point, but found {found}")
        return Value(kind, (f"{magnitude:f}", *(check_name(unit, "a unit such as en.hour") for unit in fields[1:])))
    if kind in _FIELDS:
        ranges = _FIELDS[kind]
        if len(fields) != len(ranges) or not all(re.fullmatch(r"-?[0-9]{1,9}", field) for field in fields):
            raise InputError(f"expected ({kind} {' '.join(name.upper() for name, _, _ in ranges)}), but found {found}")
        for field, (name, low, high) in zip(fields, ranges, strict=True):
            if not low <= int(field) <= high or (low < 0 and int(field) == 0):
                allowed = f"1 to {high}, or -1 if not given" if low < 0 else f"0 to {high}"
                raise InputError(f"expected the {name} to be {allowed}, but found {found}")
        return Value(kind, tuple(str(int(field)) for field in fields))
    if kind == "boolean" and list(fields) in (["true"], ["false"]):
        return Value(kind, tuple(fields))
    raise InputError(f"expected a name, number, date, time or (boolean true), but found {found}")


def read_value(text: str) -> Value:
    """Read a value in the spelling of facts or of forms."""
    text = text.strip()
    if text.startswith("(") and text.endswith(")") and (tokens := text[1:-1].split()):
        return make_value(tokens[0], tokens[1:])
    check_name(text, "a value such as (name en.person.alice) or (number 3 en.hour)", dots=1)
    return Value("name", (text,))
