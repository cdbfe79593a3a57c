import re

import pytest
from pydantic import ValidationError

from corpus.errors import InputError
from corpus.overnight.checking import review_form
from corpus.overnight.domain import Domain
from corpus.overnight.inference import infer_schema
from corpus.overnight.schema import Schema
from corpus.overnight.typecheck import check_types

ALICE = "[filter MEETINGS 'attendee '= en.person.alice]"


def signatures(schema):
    return {entry.name: (entry.subject, entry.value, entry.kind) for entry in schema.properties}


def test_a_schema_survives_json(calendar):
    read = Schema.model_validate_json(calendar.model_dump_json())
    assert (read, hash(read)) == (calendar, hash(calendar))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"colour": "red"}, "Extra inputs"),
        ({"types": [{"name": "en.a", "phrase": "a"}] * 2}, "en.a is listed more than once"),
        ({"constants": [{"name": "en.a.b", "phrase": "b"}]}, "en.a is used but not among the types"),
        ({"constants": [{"name": "(time 25 0)", "phrase": "late"}]}, "0 to 23"),
        ({"properties": [{"name": "p", "subject": "en.a", "value": "boolean", "phrase": "p"}]}, "the kind flag"),
    ],
)
def test_a_faulty_schema_is_refused(fields, message):
    with pytest.raises(ValidationError, match=message):
        Schema.model_validate(fields)


@pytest.mark.parametrize(
    ("short", "message"),
    [
        ("[filter MEETINGS 'length '= ( number 3 )]", "expected a number in en.hour to compare with length"),
        ("[filter PEOPLE 'is_important]", "expected en.meeting as the subject of is_important, but found en.person"),
        ("[filter MEETINGS 'length]", "expected a flag"),
        ("[filter MEETINGS 'attendee '< en.person.bob]", "expected numbers, dates or times"),
        ("[countSuperlative MEETINGS 'max 'length]", "expected entities"),
        ("[aggregate 'sum [getProperty MEETINGS 'date]]", "expected numbers in SW.aggregate, but found a date"),
        ("[concat en.person.bob ( time 1 0 )]", "on both sides of SW.concat"),
        ("[getProperty MEETINGS 'lenght]", "did you mean length?"),
        ("[getProperty en.robot.r2 'length]", "expected a type of this domain"),
        ("[getProperty MEETINGS 'type]", "expected the property type only"),
        ("en.person", "for all things of that type"),
    ],
)
def test_type_errors_say_what_was_expected(form, calendar, short, message):
    with pytest.raises(InputError, match=re.escape(message)):
        check_types(form(short), calendar)


def test_inference_follows_types_through_forms(form):
    shorts = [
        "[filter PEOPLE [reverse 'attendee] '= en.meeting.standup]",
        "[filter MEETINGS 'end '> [getProperty en.meeting.standup 'start]]",
        "[filter MEETINGS 'start '= ( time 10 0 )]",
        "[superlative MEETINGS 'max 'cost]",
        "[countComparative PEOPLE 'knows '= ( number 2 ) PEOPLE]",
        "[getProperty [filter [domain 'student] 'passed] 'student]",
        "[getProperty en.person.bob [reverse 'student]]",
    ]
    schema = infer_schema(map(form, shorts))
    assert signatures(schema) == {
        "attendee": ("en.meeting", "en.person", "noun"),
        "cost": ("en.meeting", "numeric", "noun"),
        "end": ("en.meeting", "time", "noun"),
        "start": ("en.meeting", "time", "noun"),
        "knows": ("en.person", "en.person", "verb"),
        "student": ("en.student_record", "en.person", "role"),
        "passed": ("en.student_record", "boolean", "flag"),
    }
    assert {one.phrase for one in schema.constants} == {"standup", "bob", "10am"}
    for short in shorts:
        check_types(form(short), schema)


def test_inference_sides_with_the_facts_and_then_the_majority(form, facts):
    wrong = form("[filter MEETINGS 'attendee '= ( number 2 )]")
    right = [form(ALICE), form("[filter MEETINGS 'attendee '!= en.person.bob]")]
    hopeless = form("[concat en.person.bob ( time 1 0 )]")
    assert signatures(infer_schema([hopeless, wrong, *right]))["attendee"][1] == "en.person"
    assert signatures(infer_schema([wrong], facts))["attendee"][1] == "en.person"
    assert infer_schema([]) == infer_schema([hopeless]) == Schema()


def test_facts_give_named_entities_and_not_numbered_ones(facts):
    names = {constant.name for constant in infer_schema([], facts).constants}
    assert "en.person.carol" in names
    assert "en.meeting.7" not in names


def test_a_new_domain_notes_new_names(spell, form):
    review = review_form(spell(ALICE), Domain("new"), [])
    assert (review.english, review.answer) == ("meeting whose attendee is alice", None)
    assert len(review.notes) == 4
    assert review_form(spell(ALICE), Domain("new"), [form(ALICE)]).notes == ()
    slip = review_form(spell("[filter MEETINGS 'atendee '= en.person.alicee]"), Domain("new"), [form(ALICE)])
    assert [note.partition("; ")[2] for note in slip.notes] == [
        "did you mean attendee?",
        "did you mean en.person.alice?",
    ]


def test_review_holds_a_form_to_the_known_ones_and_learns_nothing_from_it(spell, form):
    with pytest.raises(InputError, match=r"expected en\.person to compare with attendee"):
        review_form(spell("[filter MEETINGS 'attendee '= ( time 1 0 )]"), Domain("new"), [form(ALICE)])
    known = [form("[superlative MEETINGS 'max 'cost]")]
    for unit in ("en.euro", "en.dollar"):
        assert review_form(spell(f"[filter MEETINGS 'cost '= ( number 1 {unit} )]"), Domain("new"), known).notes == ()


def test_a_declared_schema_refuses_properties_and_notes_entities(spell, calendar, facts):
    domain = Domain("calendar", facts, calendar)
    assert domain.schema([]) is calendar
    assert review_form(spell(ALICE), domain, []).answer == "(list (name en.meeting.standup))"
    review = review_form(spell("[getProperty en.meeting.party 'length]"), domain, [])
    assert review.answer is None
    assert ["new to this domain" in review.notes[0], "no answer" in review.notes[1]] == [True, True]
    with pytest.raises(InputError, match="a property of this domain"):
        review_form(spell("[filter MEETINGS 'is_fun]"), domain, [])
