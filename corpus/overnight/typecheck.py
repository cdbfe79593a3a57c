"""Types by unification, so that one checker serves a declared schema and a domain known only from examples."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Self

from corpus.errors import InputError, excerpt
from corpus.overnight.forms import ORDERINGS, Form
from corpus.overnight.schema import OPEN_TYPES, Schema
from corpus.overnight.values import kind_of

_KIND_NAMES = {"name": "entities", "number": "numbers", "date": "dates", "time": "times", "boolean": "true or false"}


@dataclass(frozen=True)
class Unknown:
    """A type not yet settled: the subject or the value type of a property. `kinds` is what it may still be."""

    property: str
    end: str
    kinds: frozenset[str]


Type = str | Unknown


class Typing:
    """What is known of a domain's types. A closed typing refuses names that it lacks; an open one learns them."""

    def __init__(self, schema: Schema, *, closed: bool, is_empty: Callable[[Form], bool] = lambda _: False) -> None:
        """A list that `is_empty` passes for any type."""
        self._closed = closed
        self._is_empty = is_empty
        self.types = {entry.name for entry in schema.types}
        self.properties: dict[str, tuple[Type, Type]] = {}
        self._bound: dict[Unknown, Type] = {}
        for entry in schema.properties:
            kinds = OPEN_TYPES.get(entry.value)
            self.properties[entry.name] = entry.subject, Unknown(entry.name, "value", kinds) if kinds else entry.value

    def resolve(self, found: Type) -> Type:
        while isinstance(found, Unknown) and found in self._bound:
            found = self._bound[found]
        return found

    def extended(self, form: Form) -> Self:
        """A copy that also knows what `form` implies. Raises InputError if the form is ill-typed."""
        other = type(self)(Schema(), closed=self._closed, is_empty=self._is_empty)
        other.types, other.properties, other._bound = set(self.types), dict(self.properties), dict(self._bound)
        other._infer(form.expanded)
        return other

    def _infer(self, form: Form) -> Type:
        """The type of the values of a single or a list."""
        if form.listed_type:
            return self._entity_type(form.listed_type)
        if form.is_constant:
            return self._constant(form)
        match form.head, form.arguments:
            case "getProperty", (source, relation):
                return self._apply(source, relation)[1]
            case "domain", (relation,):
                subject = self._relation(relation)[0]
                self._narrow(subject, OPEN_TYPES["entity"], "as the subjects in SW.domain")
                return subject
            case "filter", (source, relation):
                subject, value = self._apply(source, relation)
                self._unify("boolean", value, f"as the value of {_named(relation)} in a filter with two arguments")
                return subject
            case "filter", (source, relation, comparator, reference):
                subject, value = self._apply(source, relation)
                if comparator.fields[0] in ORDERINGS:
                    self._numeric(value, f"as the value of {_named(relation)} to use {comparator.fields[0]}")
                self._expect(value, reference, f"to compare with {_named(relation)}")
                return subject
            case "superlative", (source, _, relation):
                subject, value = self._apply(source, relation)
                self._numeric(value, f"as the value of {_named(relation)} in SW.superlative")
                return subject
            case "countSuperlative", (source, _, relation, *among):
                return self._count(source, relation, among)
            case "countComparative", (source, relation, _, _, *among):
                return self._count(source, relation, among)
            case "aggregate", (_, source):
                value = self._infer(source)
                self._narrow(value, frozenset({"number"}), "in SW.aggregate")
                return value
            case "concat", (first, second):
                value = self._infer(first)
                self._expect(value, second, "on both sides of SW.concat")
                return value
        value = self._infer(form.arguments[0])
        if form.head == "ensureNumericEntity":
            self._numeric(value, "in SW.ensureNumericEntity")
        return "number count" if form.head == ".size" else value

    def _constant(self, form: Form) -> str:
        if form.head != "name":
            return form.value.type
        if "." not in form.value.type:
            raise InputError(
                f"expected an entity such as {form}.first, but found the type {form}; for all things of that type, "
                f"write ( call SW.getProperty ( call SW.singleton {form} ) ( string !type ) )"
            )
        return self._entity_type(form.value.type)

    def _entity_type(self, name: str) -> str:
        if self._closed and name not in self.types:
            raise InputError(f"expected a type of this domain, but found {excerpt(name)}{_choices(name, self.types)}")
        self.types.add(name)
        return name

    def _relation(self, form: Form) -> tuple[Type, Type]:
        """The subject and value types, in the direction read."""
        if form.head != "string":
            subject, value = self._relation(form.arguments[0])
            if form.head == "reverse":
                return value, subject
            self._numeric(value, f"as the value of {_named(form)} in SW.ensureNumericProperty")
            return subject, value
        name, backwards = form.relation
        if name == "type":
            raise InputError(
                "expected the property type only as in "
                "( call SW.getProperty ( call SW.singleton en.person ) ( string !type ) )"
            )
        if name not in self.properties:
            if self._closed:
                choices = _choices(name, set(self.properties))
                raise InputError(f"expected a property of this domain, but found {excerpt(name)}{choices}")
            self.properties[name] = (
                Unknown(name, "subject", OPEN_TYPES["entity"]),
                Unknown(name, "value", OPEN_TYPES["any"]),
            )
        subject, value = self.properties[name]
        return (value, subject) if backwards else (subject, value)

    def _apply(self, source: Form, relation: Form) -> tuple[Type, Type]:
        subject, value = self._relation(relation)
        self._expect(subject, source, f"as the subject of {_named(relation)}")
        return subject, value

    def _expect(self, expected: Type, form: Form, place: str) -> None:
        found = self._infer(form)
        try:
            self._unify(expected, found, place)
        except InputError:
            if not self._is_empty(form):
                raise

    def _count(self, source: Form, relation: Form, among: list[Form]) -> Type:
        subject, value = self._apply(source, relation)
        self._narrow(value, OPEN_TYPES["entity"], f"as the values of {_named(relation)} to count")
        for reference in among:
            self._expect(value, reference, f"to count among the values of {_named(relation)}")
        return subject

    def _numeric(self, found: Type, place: str) -> None:
        self._narrow(found, OPEN_TYPES["numeric"], place)

    def _narrow(self, found: Type, kinds: frozenset[str], place: str) -> None:
        found = self.resolve(found)
        left = _kinds(found) & kinds
        if not left:
            raise InputError(f"expected {_describe_kinds(kinds)} {place}, but found {_describe(found)}")
        if isinstance(found, Unknown) and left != found.kinds:
            self._bound[found] = Unknown(found.property, found.end, left)

    def _unify(self, expected: Type, found: Type, place: str) -> None:
        expected, found = self.resolve(expected), self.resolve(found)
        if expected == found:
            return
        unknown, other = (found, expected) if isinstance(found, Unknown) else (expected, found)
        if not isinstance(unknown, Unknown) or not _kinds(expected) & _kinds(found):
            raise InputError(f"expected {_describe(expected)} {place}, but found {_describe(found)}")
        self._narrow(other, unknown.kinds, place)
        self._bound[unknown] = other


def check_types(form: Form, schema: Schema) -> None:
    """Raise InputError, saying what was expected, unless the form is well typed. Unlisted entities are allowed."""
    Typing(schema, closed=True).extended(form)


def near_match(name: str, known: set[str]) -> str | None:
    """The known name that `name` looks like a typing slip for. Dotted names are compared by their last part."""
    prefix, _, last = name.rpartition(".")
    siblings = {other.rpartition(".")[2]: other for other in known if other.rpartition(".")[0] == prefix}
    return next((siblings[match] for match in get_close_matches(last, sorted(siblings), n=1, cutoff=0.75)), None)


def _choices(name: str, known: set[str]) -> str:
    if near := near_match(name, known):
        return f"; did you mean {near}?"
    return f"; it has {', '.join(sorted(known)[:20])}{', …' * (len(known) > 20)}" if known else "; it has none yet"


def _kinds(found: Type) -> frozenset[str]:
    return found.kinds if isinstance(found, Unknown) else frozenset({kind_of(found)})


def _describe_kinds(kinds: frozenset[str]) -> str:
    *others, last = (words for kind, words in _KIND_NAMES.items() if kind in kinds)
    return f"{', '.join(others)} or {last}" if others else last


def _describe(found: Type) -> str:
    if isinstance(found, Unknown):
        return _describe_kinds(found.kinds)
    if found.startswith("number "):
        return f"a number in {found.removeprefix('number ')}"
    return {"number": "a number without a unit", "date": "a date", "time": "a time", "boolean": "a flag"}.get(
        found, found
    )


def _named(relation: Form) -> str:
    name, backwards = relation.relation
    return f"reversed {name}" if backwards else name
