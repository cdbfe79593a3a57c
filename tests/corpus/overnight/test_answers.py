import pytest

from corpus.errors import InputError
from corpus.overnight.answers import answer
from corpus.overnight.english import english
from corpus.overnight.facts import read_fact
from corpus.overnight.forms import read_form
from corpus.overnight.inference import infer_schema
from corpus.overnight.published import published_schemas
from corpus.overnight.schema import Schema
from corpus.overnight.typecheck import check_types

STANDUP, REVIEW, SEVEN = (f"(name en.meeting.{name})" for name in ("standup", "review", "7"))


@pytest.mark.parametrize(
    ("short", "words", "values"),
    [
        ("[.size MEETINGS]", "number of meeting", "(number 3 count)"),
        ("[filter MEETINGS 'is_important]", "meeting that is important", REVIEW),
        ("[filter MEETINGS 'attendee '!= en.person.bob]", "meeting whose attendee is not bob", f"{SEVEN} {STANDUP}"),
        ("[filter MEETINGS 'start_time '<= ( time 9 0 )]", "meeting whose start time is at most 9am", STANDUP),
        (
            "[filter [filter MEETINGS 'is_important] 'length '> [concat ( number 1 en.hour ) ( number 3 en.hour )]]",
            "meeting that is important and whose length is larger than one hour or three hours",
            REVIEW,
        ),
        ("[superlative MEETINGS 'max 'length]", "meeting that has the largest length", f"{SEVEN} {REVIEW}"),
        ("[countComparative MEETINGS 'attendee '= ( number 2 )]", "meeting that has two attendee", STANDUP),
        (
            "[countSuperlative PEOPLE 'min [reverse 'attendee] MEETINGS]",
            "person that is attendee of the least number of meeting",
            "(name en.person.carol)",
        ),
        ("[aggregate 'avg [getProperty MEETINGS 'length]]", "average length of meeting", "(number 1.500 en.hour)"),
        ("[getProperty en.person.bob '!attendee]", "thing whose attendee is bob", REVIEW),
    ],
)
def test_english_and_answers(form, facts, calendar, short, words, values):
    assert english(form(short), calendar) == words
    assert answer(form(short), facts, calendar) == f"(list {values})"


def test_a_tie_rounds_up(form, calendar):
    assert answer(form("( number 2174.5625 )"), (), calendar) == "(list (number 2174.563))"


def test_english_needs_no_schema(form):
    words = english(form("[filter MEETINGS 'due_date '= ( date 2020 3 1 )]"), Schema())
    assert words == "meeting whose due date is march 1 2020"


def test_only_an_empty_list_hides_a_type_error(form, facts, calendar):
    nothing = "[filter MEETINGS 'length '= ( number 9 en.hour )]"
    assert answer(form(f"[filter MEETINGS 'date '= {nothing}]"), facts, calendar) == "(list)"
    with pytest.raises(InputError, match="expected a date"):
        answer(form("[filter MEETINGS 'date '= MEETINGS]"), facts, calendar)
    with pytest.raises(InputError, match="no answer"):
        answer(form(f"[getProperty {nothing} 'length]"), facts, calendar)


@pytest.mark.parametrize(("name", "schema"), published_schemas().items())
def test_every_public_form(public_data, name, schema):
    def rows(suffix):
        path = public_data / "overnight" / "answers" / f"{name}.{suffix}.tsv"
        return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]

    facts = tuple(read_fact(*row) for row in rows("triples"))
    inferred = infer_schema((read_form(text) for text, _, _ in rows("forms")), facts)
    ill_typed = []
    for text, words, values in rows("forms"):
        form = read_form(text)
        assert (str(form), english(form, schema), answer(form, facts, schema)) == (text, words, values)
        assert answer(form, facts, inferred) == values
        try:
            check_types(form, schema)
        except InputError:
            ill_typed.append(values)
    # These are nonsense such as "person whose height is 180 cm and that is birthdate of alice".
    assert ill_typed == ["(list)"] * {"housing": 10, "socialnetwork": 20}.get(name, 0)
