"""What a domain can talk about, and in which words."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, model_validator

from corpus.errors import InputError
from corpus.limits import MAX_NAME
from corpus.overnight.values import LITERALS, Value, check_name, kind_of, read_value

PropertyKind = Literal["noun", "verb", "flag", "role"]

OPEN_TYPES = {
    "any": frozenset({"name", "boolean", *LITERALS}),
    "entity": frozenset({"name"}),
    "numeric": frozenset(LITERALS),
}
"""Value types that the examples have not yet settled, each with the kinds of value that it allows."""

_MONTHS = ("jan", "feb", "march", "april", "may", "june", "july", "aug", "sept", "oct", "nov", "dec")


def _name(name: str, expected: str, dots: int = 0) -> str:
    try:
        return check_name(name, expected, dots)
    except InputError as error:
        raise ValueError(str(error)) from None


def _type_name(name: str) -> str:
    return _name(name, "a type such as en.person", dots=1)


def _property_name(name: str) -> str:
    if name == "type":
        raise ValueError("the property 'type' is built in")
    return _name(name, "a property such as start_time")


def _value_type(name: str) -> str:
    if name.startswith("number "):
        _name(name.removeprefix("number "), "a unit such as en.hour")
    elif name not in (*LITERALS, "boolean", *OPEN_TYPES):
        _name(name, "a type such as en.person, number, number en.hour, date, time or boolean", dots=1)
    return name


def _constant(text: str) -> str:
    try:
        value = read_value(text)
    except InputError as error:
        raise ValueError(str(error)) from None
    if value.kind not in LITERALS:
        _name(value.spelling, "an entity such as en.person.alice, a number, a date or a time", dots=2)
    return value.spelling


Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2 * MAX_NAME)]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class EntityType(_Model):
    name: Annotated[str, AfterValidator(_type_name)]
    phrase: Phrase


class Property(_Model):
    """`kind` is its class in English: noun (start time), verb (cites), flag (is important) or role (student)."""

    name: Annotated[str, AfterValidator(_property_name)]
    subject: Annotated[str, AfterValidator(_type_name)]
    value: Annotated[str, AfterValidator(_value_type)]
    kind: PropertyKind = "noun"
    phrase: Phrase

    @model_validator(mode="after")
    def _flags_are_boolean(self) -> Self:
        if (self.kind == "flag") != (self.value == "boolean"):
            raise ValueError(f"expected {self.name} to have both the kind flag and the value boolean, or neither")
        return self


class Constant(_Model):
    """An entity, number, date or time that utterances mention. `name` is its spelling in forms."""

    name: Annotated[str, AfterValidator(_constant)]
    phrase: Phrase

    @property
    def value(self) -> Value:
        return read_value(self.name)


class Schema(_Model):
    types: tuple[EntityType, ...] = ()
    properties: tuple[Property, ...] = ()
    constants: tuple[Constant, ...] = ()

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        problems = []
        for group in (self.types, self.properties, self.constants):
            counts = Counter(entry.name for entry in group)
            problems += [f"{name} is listed more than once" for name, count in counts.items() if count > 1]
        used = {name for entry in self.properties for name in (entry.subject, entry.value)}
        used |= {constant.value.type for constant in self.constants}
        missing = used - {entry.name for entry in self.types} - OPEN_TYPES.keys()
        problems += [f"{name} is used but not among the types" for name in sorted(missing) if kind_of(name) == "name"]
        if problems:
            raise ValueError("; ".join(problems))
        return self

    @cached_property
    def properties_by_name(self) -> dict[str, Property]:
        return {entry.name: entry for entry in self.properties}

    @cached_property
    def _phrases(self) -> dict[str, str]:
        return {entry.name: entry.phrase for group in (self.types, self.constants) for entry in group}

    def phrase(self, value: Value) -> str:
        """The words for a type name or a constant, listed or not."""
        return self._phrases.get(value.spelling) or default_phrase(value)


def name_phrase(name: str) -> str:
    """The words in a name: `weekly standup` for en.meeting.weekly_standup."""
    words = name.rpartition(".")[2].replace("_", " ").split()
    return " ".join("number of" if word == "num" else word for word in words)[:MAX_NAME].strip() or name


def default_phrase(value: Value) -> str:
    if value.kind == "number":
        magnitude, *unit = value.fields
        return " ".join((magnitude, *map(name_phrase, unit)))
    if value.kind == "date":
        year, month, day = map(int, value.fields)
        given = [_MONTHS[month - 1]] * (month > 0) + [str(field) for field in (day, year) if field > 0]
        return " ".join(given) or "any date"
    if value.kind == "time":
        hour, minute = map(int, value.fields)
        return f"{(hour - 1) % 12 + 1}{f':{minute:02}' if minute else ''}{'am' if hour < 12 else 'pm'}"
    return name_phrase(value.fields[0])
