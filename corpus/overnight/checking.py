"""What the editor shows about a form while it is typed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corpus.errors import InputError
from corpus.overnight.answers import World, world_of
from corpus.overnight.domain import Domain
from corpus.overnight.english import english
from corpus.overnight.forms import Form, read_form
from corpus.overnight.inference import constants_of, infer
from corpus.overnight.schema import Schema
from corpus.overnight.typecheck import Typing, near_match


@dataclass(frozen=True)
class Review:
    """`answer` is None if the domain has no facts, or if the form fails on them, which `notes` then explains."""

    form: Form
    english: str
    answer: str | None
    notes: tuple[str, ...]


def review_form(text: str, domain: Domain, known: Sequence[Form]) -> Review:
    """Check a form against the declared schema, or else against the domain's facts and its `known` forms.

    Raises InputError for a malformed or ill-typed form. Without a declared schema, new names are only noted.
    """
    form = read_form(text)
    if domain.declared is not None:
        schema, before = domain.declared, Typing(domain.declared, closed=True)
    else:
        inferred = infer(tuple(known), domain.facts)
        schema, before = inferred.schema, inferred.typing
    after = before.extended(form)
    world = world_of(domain.facts)
    notes = [
        *(
            _note("property", name, set(before.properties))
            for name in after.properties
            if name not in before.properties
        ),
        *(_note("type", name, before.types) for name in sorted(after.types - before.types)),
        *_entity_notes(form, schema, world),
    ]
    result = None
    if domain.facts:
        try:
            result = world.answer(form)
        except InputError as error:
            notes.append(str(error))
    return Review(form, english(form, schema), result, tuple(notes))


def _entity_notes(form: Form, schema: Schema, world: World) -> Iterator[str]:
    listed = {constant.name for constant in schema.constants}
    for value in dict.fromkeys(constants_of(form)):
        if value.kind == "name" and value.spelling not in listed and value not in world:
            yield _note("entity", value.spelling, listed)


def _note(what: str, name: str, known: set[str]) -> str:
    near = near_match(name, known)
    return f"the {what} {name} is new to this domain" + (f"; did you mean {near}?" if near else "")
