import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.overnight.forms import read_form
from corpus.overnight.inference import infer_schema
from corpus.overnight.published import published_schemas
from parsers.damp.grammar import Grammar
from parsers.damp.masks import token_mask
from parsers.damp.sketches import START, SketchLanguage, advance, is_blank, shared_leaves, sketch_text
from parsers.damp.steps import Step, to_form, to_steps

GRAMMARS = {name: Grammar(schema) for name, schema in published_schemas().items()}
LANGUAGE = SketchLanguage(())


@pytest.mark.parametrize("name", GRAMMARS)
def test_public_forms_survive_as_steps_and_the_well_typed_are_reachable(public_data, name):
    lines = (public_data / "overnight" / "answers" / f"{name}.forms.tsv").read_text(encoding="utf-8").splitlines()
    for form in (read_form(line.partition("\t")[0]) for line in lines):
        steps = to_steps(form)
        assert to_form(steps) == form
        assert bool(GRAMMARS[name].choices(steps)) == (GRAMMARS[name].form(steps) is not None)


def test_wrappers_and_lambdas_are_restored(steps):
    form = to_form(steps("get, superlative, records, property:player, extreme:max, property:season, property:player"))
    assert str(form) == (
        "( call SW.listValue ( call SW.getProperty ( ( lambda s ( call SW.superlative ( var s ) ( string max ) "
        "( call SW.ensureNumericProperty ( string season ) ) ) ) ( call SW.domain ( string player ) ) ) "
        "( string player ) ) )"
    )


@pytest.mark.parametrize(
    "short",
    [
        "filter, all, type, property, comparator, constant",
        "aggregate, total, get, all, type, property",
        "count superlative among, all, type, extreme, property, flagged, all, type, property",
        "get, superlative, only, constant, extreme, property, property",
    ],
)
def test_choices_are_those_of_brute_force(steps, short):
    grammar, sketch = GRAMMARS["publications"], steps(short)
    options = [[grammar.symbols[one].step for one in grammar.matching(step)] or [step] for step in sketch]
    typed = [filled for filled in itertools.product(*options) if grammar.form(filled)]
    expected = {place: {filled[place] for filled in typed} for place, step in enumerate(sketch) if is_blank(step)}
    choices = grammar.choices(sketch) or dict.fromkeys(expected, ())
    assert {place: {grammar.symbols[one].step for one in own} for place, own in choices.items()} == expected


@given(st.sampled_from(sorted(GRAMMARS)), st.integers(0, 10**6))
def test_allowed_choices_never_reach_a_dead_end(name, seed):
    rng = random.Random(seed)
    grammar, steps, pending = GRAMMARS[name], [], START
    while pending:
        allowed = token_mask(LANGUAGE, grammar, pending, 14 - len(steps)).nonzero()[0]
        steps.append(LANGUAGE.tokens[rng.choice(allowed)])
        pending = advance(pending, steps[-1].kind)
    assert len(steps) <= 14
    if Step("union") in steps or not grammar.choices(tuple(steps)):
        return
    for place in [place for place, step in enumerate(steps) if is_blank(step)]:
        steps[place] = grammar.symbols[rng.choice(grammar.choices(tuple(steps))[place])].step
    assert to_steps(grammar.form(tuple(steps))) == tuple(steps)


def test_an_open_type_is_compared_with_no_constant(steps):
    known = ["superlative, all, type:en.a, extreme:max, property:cost", "constant:( date 2004 -1 -1 )"]
    grammar = Grammar(infer_schema(to_form(steps(short)) for short in known))
    assert grammar.choices(steps("filter, all, type, property, comparator:<, get, all, type, property"))
    assert grammar.choices(steps("filter, all, type, property, comparator, constant")) is None


def test_a_sketch_keeps_what_most_sources_share(steps):
    first = steps("filter, all, type:en.a, property:date, comparator:<, constant:en.b.c")
    second = steps("filter, all, type:en.d, property:date, comparator:=, constant:en.b.c")
    third = steps("filter, all, type:en.e, property:size, comparator:<, constant:en.f.g")
    language = SketchLanguage(shared_leaves([[first], [second, second], [third], [third, first[1:3], second[3:4]]]))
    assert sketch_text(language.sketch(first)) == "all <type> where date < <constant>"
    assert sketch_text(language.sketch(second)) == "all <type> where date <comparator> <constant>"


@pytest.mark.parametrize("sources", [0, 1])
def test_without_two_sources_only_the_words_of_the_language_stay(steps, sources):
    form = steps("superlative, all, type:en.a, extreme:max, property:cost")
    assert (
        sketch_text(SketchLanguage(shared_leaves([[form]] * sources)).sketch(form)) == "all <type> with max <property>"
    )
