import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.overnight.values import read_value
from corpus.utterance import Utterance
from parsers.damp.copying import copy_literals, literals_in
from parsers.damp.grammar import Grammar


def said(text):
    return literals_in(Utterance.tokenize(text).words)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("between 1,200 and 2.50 or three", "(number 1200) (number 2.5) (number 3)"),
        ("at 7:20pm, 12 a.m, 15:00 or noon", "(time 19 20) (time 0 0) (time 15 0) (time 12 0)"),
        ("Jan. 2nd, 3 of March 2020", "(date -1 1 2) (date 2020 3 3)"),
        ("May 2019 or 2021-06-30 or June 5, 2001", "(date 2019 5 -1) (date 2021 6 30) (date 2001 6 5)"),
        ("which one may have 5 amps at 31:75", "(number 5)"),
    ],
)
def test_literals_are_found(text, values):
    assert " ".join(map(str, said(text))) == values


@given(st.lists(st.sampled_from(["1", "45", "2020", "9" * 30, ":", "-", ",", ".", "am", "may", "of", "٣", "2nd"])))
def test_any_words_give_valid_literals(words):
    assert all(read_value(str(value)) == value for value in literals_in(words))


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("rent of 1750", "constant:( number 1500 en.dollar )", "constant:( number 1750 en.dollar )"),
        ("posted march 9", "constant:( date 2015 1 2 )", "constant:( date 2015 3 9 )"),
        ("posted in 1999", "constant:( date 2015 1 2 )", "constant:( date 1999 -1 -1 )"),
        ("posted on the 2", "constant:( date 2015 1 2 )", None),
        (
            "2000 or 900",
            "either, constant:( number 1500 en.dollar ), constant:( number 2000 en.dollar )",
            "either, constant:( number 900 en.dollar ), constant:( number 2000 en.dollar )",
        ),
        ("123 sesame", "constant:( number 1500 en.dollar ), constant:en.housing_unit.123_sesame_street", None),
        ("two cheap ones", "constant:( number 1500 en.dollar ), count:2", None),
    ],
)
def test_only_an_unexplained_literal_replaces_an_unsaid_one(schemas, steps, text, before, after):
    assert copy_literals(steps(before), said(text), Grammar(schemas["housing"])) == steps(after or before)
