"""A schema from a domain's examples and facts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from corpus.errors import InputError
from corpus.overnight.facts import Fact
from corpus.overnight.forms import Form
from corpus.overnight.schema import (
    OPEN_TYPES,
    Constant,
    EntityType,
    Property,
    PropertyKind,
    Schema,
    default_phrase,
    name_phrase,
)
from corpus.overnight.typecheck import Type, Typing, Unknown
from corpus.overnight.values import LITERALS, Value, kind_of, read_value


@dataclass(frozen=True)
class Inferred:
    """`typing` keeps open what `schema` had to guess, such as the name of a type of record that no form names."""

    typing: Typing
    schema: Schema


def infer_schema(forms: Iterable[Form], facts: Iterable[Fact] = ()) -> Schema:
    """Facts outrank forms, and most forms outrank a few. A form that contradicts what outranks it is left out."""
    return infer(tuple(forms), tuple(facts)).schema


@lru_cache(maxsize=32)
def infer(forms: tuple[Form, ...], facts: tuple[Fact, ...]) -> Inferred:
    typing, constants = _read_facts(facts)
    votes: dict[str, Counter[PropertyKind]] = defaultdict(Counter)
    for form in _by_agreement(forms):
        try:
            typing = typing.extended(form)
        except InputError:
            continue
        constants.update(constants_of(form))
        for name, kind in _kind_votes(form):
            votes[name][kind] += 1

    constants |= _sample_literals(facts, without={value.type for value in constants})
    properties = [_property(name, typing, votes[name]) for name in sorted(typing.properties)]
    types = typing.types | {end for entry in properties for end in (entry.subject, entry.value)}
    schema = Schema(
        types=tuple(
            EntityType(name=name, phrase=name_phrase(name))
            for name in sorted(types - OPEN_TYPES.keys())
            if kind_of(name) == "name"
        ),
        properties=tuple(properties),
        constants=tuple(
            Constant(name=value.spelling, phrase=default_phrase(value)) for value in sorted(constants, key=str)
        ),
    )
    return Inferred(typing, schema)


def constants_of(form: Form) -> Iterator[Value]:
    """The entities and literals that a form talks about: not its type names, nor the number in a count."""
    form = form.expanded
    if form.is_constant:
        yield form.value
    elif not form.listed_type:
        for position, argument in enumerate(form.arguments):
            if (form.head, position) != ("countComparative", 3):
                yield from constants_of(argument)


def _by_agreement(forms: tuple[Form, ...]) -> list[Form]:
    """The distinct forms, by how well the others support the most doubtful thing that each says about a property."""
    support = Counter(claim for form in forms for claim in _claims(form))
    rivals = Counter(claim[:2] for claim in support.elements())
    return sorted(
        dict.fromkeys(forms),
        key=lambda form: -min((support[claim] / rivals[claim[:2]] for claim in _claims(form)), default=1),
    )


@lru_cache(maxsize=8192)
def _claims(form: Form) -> tuple[tuple[str, int, str], ...]:
    """What a form settles by itself: a property, its end (0 for the subject, 1 for the value) and the type there."""
    try:
        typing = Typing(Schema(), closed=False).extended(form)
    except InputError:
        return ()
    ends = [(name, end, typing.resolve(pair[end])) for name, pair in typing.properties.items() for end in (0, 1)]
    return tuple((name, end, found) for name, end, found in ends if isinstance(found, str))


def _read_facts(facts: tuple[Fact, ...]) -> tuple[Typing, set[Value]]:
    """Each property's most frequent signature, and the entities that have a name rather than a serial number."""
    signatures: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    entities = set()
    for fact in facts:
        subject, value = read_value(fact.subject), read_value(fact.value)
        entities.add(subject)
        if fact.property != "type":
            signatures[fact.property][subject.type, value.type] += 1
            if value.kind == "name":
                entities.add(value)
    typing = Typing(Schema(), closed=False)
    typing.types.update(entity.type for entity in entities)
    typing.properties.update({name: counts.most_common(1)[0][0] for name, counts in signatures.items()})
    return typing, {entity for entity in entities if not entity.spelling.rpartition(".")[2].isdigit()}


def _sample_literals(facts: tuple[Fact, ...], without: set[str]) -> set[Value]:
    """The two most frequent values of each type of literal that no form has, so that it can be compared with one."""
    samples: dict[str, list[Value]] = defaultdict(list)
    for text, _ in Counter(fact.value for fact in facts).most_common():
        value = read_value(text)
        if value.kind in LITERALS and value.type not in without:
            samples[value.type].append(value)
    return {value for values in samples.values() for value in values[:2]}


def _kind_votes(form: Form) -> Iterator[tuple[str, PropertyKind]]:
    """What the way that a form uses each property says about its class."""
    for part in form.expanded.parts():
        match part.head, part.arguments:
            case "domain", (relation,):
                yield relation.relation[0], "role"
            case "getProperty", (_, relation) if not relation.relation[1]:
                yield relation.relation[0], "noun"
            case ("countSuperlative", (_, _, relation, *among)) | ("countComparative", (_, relation, _, _, *among)):
                if not relation.relation[1]:
                    yield relation.relation[0], "verb" if among else "noun"


def _property(name: str, typing: Typing, votes: Counter[PropertyKind]) -> Property:
    subject, value = (_settle(typing.resolve(end), typing) for end in typing.properties[name])
    phrase = name_phrase(name)
    kind: PropertyKind = "noun"
    if value == "boolean":
        kind = "flag"
    elif votes["role"]:
        kind = "role"
    elif votes:
        kind = votes.most_common(1)[0][0]
    elif kind_of(value) == "name" and (subject == value or phrase.startswith(("is ", "has "))):
        kind = "verb"
    return Property(name=name, subject=subject, value=value, kind=kind, phrase=phrase)


def _settle(found: Type, typing: Typing) -> str:
    """A name for a type. One that only records have gets a made-up name; other unknowns stay open."""
    if not isinstance(found, Unknown):
        return found
    owners = [name for name, (subject, _) in typing.properties.items() if typing.resolve(subject) == found]
    if owners:
        return f"en.{owners[0].rpartition('.')[2][:80]}_record"
    return next(name for name in ("entity", "numeric", "any") if found.kinds <= OPEN_TYPES[name])
