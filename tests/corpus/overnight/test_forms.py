import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.overnight.facts import Fact, read_fact
from corpus.overnight.forms import read_form

PRINTED = (
    "( call SW.listValue ( call SW.filter ( call SW.getProperty ( call SW.singleton en.meeting ) ( string !type ) ) "
    "( string length ) ( string != ) ( number 3 en.hour ) ) )"
)
WITH_LAMBDA = (
    "( call SW.listValue ( call SW.getProperty ( ( lambda s ( call SW.filter ( var s ) ( string season ) ( string = ) "
    "( date 2004 -1 -1 ) ) ) ( call SW.domain ( string player ) ) ) ( string player ) ) )"
)


def test_three_spellings_are_one_form():
    tight = (
        PRINTED.replace("( ", "(").replace(" )", ")").replace("SW.", "edu.stanford.nlp.sempre.overnight.SimpleWorld.")
    )
    forms = {read_form(text) for text in (PRINTED, PRINTED.replace("!", "! "), tight)}
    assert [str(form) for form in forms] == [PRINTED]


def test_a_lambda_is_kept_in_print_and_substituted_in_meaning():
    form = read_form(WITH_LAMBDA)
    assert str(form) == WITH_LAMBDA
    assert "( call SW.filter ( call SW.domain ( string player ) ) ( string season )" in str(form.expanded)


def test_equal_numbers_are_one_form(form):
    assert form("( number 03.50 en.hour )") == form("( number 3.5 en.hour )")
    assert str(form("( number 1e3 )")) == "( call SW.listValue ( number 1000 ) )"


@pytest.mark.parametrize(
    ("short", "message"),
    [
        ("[filtre MEETINGS 'is_important]", "did you mean SW.filter?"),
        ("( call java.lang.System.exit ( number 1 ) )", "expected an operator"),
        ("[filter MEETINGS 'length '=]", "expected 2 or 4 arguments to SW.filter, but found 3"),
        ("[filter en.meeting.standup 'is_important]", "expected a list as argument 1 of SW.filter"),
        ("[filter MEETINGS 'length '~ ( number 1 )]", "one of = != < > <= >="),
        ("[countComparative MEETINGS 'attendee '!= ( number 2 )]", "one of = < > <= >="),
        ("[superlative MEETINGS 'length 'max]", "one of min max as argument 2"),
        ("[getProperty MEETINGS '>=]", "expected a property"),
        ("[aggregate 'sum [.size MEETINGS]]", "expected a list"),
        ("[concat en.person.bob en.person.bob]", "two different values"),
        ("[concat en.person.bob PEOPLE]", "two different lists"),
        ("( time 24 0 )", "the hour to be 0 to 23"),
        ("( date 2015 0 1 )", "the month to be 1 to 12, or -1"),
        ("( number nan )", "expected a number"),
        ("( var s )", "expected a lambda around"),
        ("( ( lambda s PEOPLE ) MEETINGS )", "expected ( var s ) in the body"),
        ("PEOPLE )", "expected the form to end"),
        ("[.size PEOPLE", "the form has ended"),
    ],
)
def test_errors_say_what_was_expected(spell, short, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_form(spell(short))


def test_the_root_is_list_value():
    with pytest.raises(InputError, match="listValue"):
        read_form("en.person.alice")


def test_oversized_forms_are_refused(spell):
    with pytest.raises(InputError, match="nested more than"):
        read_form(spell("[filter " * 1500 + "MEETINGS" + " 'is_important]" * 1500))
    doubling = "PEOPLE"
    for _ in range(24):
        doubling = f"( ( lambda s [filter ( var s ) 'friend '= ( var s )] ) {doubling} )"
    with pytest.raises(InputError, match="more than 400 parts"):
        read_form(spell(doubling))


@given(st.sampled_from([PRINTED, WITH_LAMBDA]), st.data())
def test_a_damaged_form_is_read_or_refused(text, data):
    tokens = text.split()
    other = st.sampled_from([*PRINTED.split(), *WITH_LAMBDA.split(), "", "!", ".size"]) | st.text(max_size=4)
    for position in data.draw(st.lists(st.integers(0, len(tokens) - 1), max_size=3)):
        tokens[position] = data.draw(other)
    with suppress(InputError):
        form = read_form(" ".join(tokens))
        assert read_form(str(form)) == form


def test_facts_are_normalised():
    assert read_fact(" en.a.b", "size ", "( number 2.50 en.m )") == Fact("en.a.b", "size", "(number 2.5 en.m)")
    assert read_fact("en.a.b", "next", "en.a.c").value == "(name en.a.c)"


@pytest.mark.parametrize(
    "row",
    [
        ("alice", "age", "(number 3)"),
        ("en.a.b", "!age", "(number 3)"),
        ("en.a.b", "age", "3"),
        ("en.a.b", "age", "()"),
        ("en.a.b", "type", "(name en.c)"),
        ("en.a.b", "next", "(name en.a)"),
    ],
)
def test_bad_facts_are_refused(row):
    with pytest.raises(InputError, match="expected"):
        read_fact(*row)
