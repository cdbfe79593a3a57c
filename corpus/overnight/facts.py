"""The rows of a domain's database."""

from dataclasses import dataclass

from corpus.errors import InputError
from corpus.overnight.values import Value, check_name, read_value


@dataclass(frozen=True)
class Fact:
    """One triple. `value` is in its printed spelling, such as `(name en.person.alice)`. Repeated facts count."""

    subject: str
    property: str
    value: str


def read_fact(subject: str, property: str, value: str) -> Fact:  # noqa: A002
    """Check and normalise one row of a triples file."""
    entity = Value("name", (check_name(subject.strip(), "a subject such as en.person.alice", dots=2),))
    name = check_name(property.strip(), "a property such as start_time")
    read = read_value(value)
    if name == "type" and read != Value("name", (entity.type,)):
        raise InputError(f"expected the type of {entity.spelling} to be (name {entity.type}), but found {read}")
    if name != "type" and read.kind == "name":
        check_name(read.spelling, "an entity such as en.person.alice", dots=2)
    return Fact(entity.spelling, name, str(read))
