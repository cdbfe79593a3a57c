"""Forms of the right shape but any types, which is what a person at the editor can produce."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.overnight.checking import review_form
from corpus.overnight.domain import Domain
from corpus.overnight.english import english
from corpus.overnight.inference import infer_schema
from corpus.overnight.schema import Schema

SINGLE = st.sampled_from(["en.person.bob", "en.meeting.7", "en.x._", "en.x", "( number 2 en.hour )", "( time 9 0 )"])
PROPERTY = st.sampled_from(["'attendee", "'length", "'is_important", "'new", "'!new", "[reverse 'length]", "'type"])


def shaped(pattern, *parts):
    return st.builds(pattern.format, *parts)


LISTS = st.recursive(
    st.sampled_from(["MEETINGS", "PEOPLE"]) | shaped("[domain {}]", PROPERTY) | shaped("[singleton {}]", SINGLE),
    lambda lists: st.one_of(
        shaped("[getProperty {} {}]", lists | SINGLE, PROPERTY),
        shaped("[filter {} {}]", lists, PROPERTY),
        shaped("[filter {} {} '{} {}]", lists, PROPERTY, st.sampled_from(["=", "!=", "<"]), lists | SINGLE),
        shaped("[superlative {} 'min {}]", lists, PROPERTY),
        shaped("[countSuperlative {} 'max {} {}]", lists, PROPERTY, lists),
        shaped("[countComparative {} {} '> ( number 1 )]", lists, PROPERTY),
        shaped("[aggregate 'avg {}]", lists),
        shaped("[concat {} [singleton en.person.ann]]", lists),
    ),
    max_leaves=3,
)


@given(st.lists(LISTS, max_size=8), st.booleans())
def test_any_forms_give_a_schema_and_english(form, facts, shorts, with_facts):
    schema = infer_schema(map(form, shorts), facts if with_facts else ())
    assert Schema.model_validate_json(schema.model_dump_json()) == schema
    assert all(english(form(short), schema) for short in shorts)


@given(LISTS)
def test_a_form_is_refused_or_answered_or_its_failure_explained(spell, facts, short):
    with suppress(InputError):
        review = review_form(spell(short), Domain("calendar", facts), [])
        assert (review.answer or "").startswith("(list") or review.notes
