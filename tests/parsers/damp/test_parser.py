import itertools

import pytest
import torch

from corpus.errors import NotFoundError
from corpus.limits import MAX_WORDS
from corpus.overnight.typecheck import check_types
from corpus.utterance import Utterance
from parsers.damp import loss
from parsers.damp.layers import Discriminator, Words
from parsers.damp.loss import Row, damp_loss, force
from parsers.damp.parser import DampParser
from parsers.damp.ranking import rank
from parsers.damp.search import Beam, search
from parsers.damp.sketches import START, advance
from parsers.damp.steps import LEAVES, OPERATORS, Step, to_form
from parsers.device import inference

TEXTS = ["when is the weekly standup", "?", "meetings that alice attends at 10am or 4pm", "東京 [SEP] \u200b 🙂"]
UTTERANCES = [Utterance.tokenize(text) for text in TEXTS]


def test_a_wide_beam_is_brute_force(network, monkeypatch):
    monkeypatch.setattr(loss, "_SMOOTHING", 0.0)
    network.config = network.config.model_copy(update={"longest": 4})
    grammar, words = network.grammars["calendar"], UTTERANCES[0].words

    def sketches(done, pending):
        if not pending:
            yield done
        elif len(done) < 4:
            for kind in (*OPERATORS, *LEAVES):
                if (after := advance(pending, kind)) is not None:
                    yield from sketches((*done, Step(kind)), after)

    every = [
        filled
        for sketch in sketches((), START)
        for filled in itertools.product(
            *([grammar.symbols[one].step for one in grammar.matching(step)] or [step] for step in sketch)
        )
        if Step("records") not in filled and grammar.form(filled)
    ]
    with inference(network):
        found = search(network, network.read([words], ["calendar"]), "calendar", Beam(10_000, 10_000, 1e9))[0]
        forced = -force(network, [Row(words, filled, "calendar") for filled in every]).loss
    assert {filled for filled in found if grammar.form(filled)} == set(every)
    assert [found[filled] for filled in every] == pytest.approx(forced.tolist(), abs=1e-3)


def test_it_overfits_a_few_sentences_in_two_domains(network, steps):
    rows = [
        Row(("important", "meetings"), steps("flagged, all, type:en.meeting, property:is_important"), "calendar"),
        Row(("how", "many", "people"), steps("size, all, type:en.person"), "calendar"),
        Row(("how", "many", "teams"), steps("size, all, type:en.team"), "basketball"),
        Row(
            ("meetings", "after", "10", "am"),
            steps("filter, all, type:en.meeting, property:start_time, comparator:>, constant:( time 10 0 )"),
            "calendar",
        ),
    ]
    optimizer = torch.optim.Adam(network.parameters(), 1e-2)
    for _ in range(40):
        optimizer.zero_grad()
        damp_loss(network, rows, discriminate=True).backward()
        optimizer.step()
    parser = DampParser(network)
    for row in rows:
        assert parser.parse([Utterance.from_words(row.words)], row.domain)[0].label == to_form(row.steps)
    assert "( time 16 30 )" in str(parser.parse([Utterance.tokenize("meetings after 4:30 pm")])[0].label)


@pytest.mark.parametrize("domain", ["calendar", "basketball"])
def test_any_utterance_gets_distinct_well_typed_forms(network, schemas, domain):
    longest = Utterance.from_words(["meetings9"] * MAX_WORDS)
    for ranked in DampParser(network).candidates([*UTTERANCES, longest], domain):
        confidences = [one.confidence for one in ranked]
        assert confidences == sorted(confidences, reverse=True)
        assert 0 <= sum(confidences) <= 1
        assert len({one.label for one in ranked}) == len(ranked) > 0
        for one in ranked:
            check_types(one.label, schemas[domain])


def test_a_batch_parses_as_its_members_do(network):
    parser = DampParser(network)
    assert parser.parse([]) == []
    for utterance, together in zip(UTTERANCES, parser.parse(UTTERANCES), strict=True):
        alone = parser.parse([utterance])[0]
        assert (alone.label, alone.confidence) == (together.label, pytest.approx(together.confidence, abs=1e-4))


def test_a_loaded_parser_is_the_saved_one(network, tmp_path):
    parser = DampParser(network)
    parser.save(tmp_path)
    loaded = DampParser.load(tmp_path)
    loaded.network.cpu()
    assert loaded.candidates(UTTERANCES, "basketball") == parser.candidates(UTTERANCES, "basketball")
    assert loaded.explain(UTTERANCES[0]) == parser.explain(UTTERANCES[0])
    with pytest.raises(NotFoundError, match="It knows basketball, calendar"):
        loaded.parse(UTTERANCES, "recipes")


def test_the_prior_turns_the_stages_opposite_ways(network):
    parser, utterance = DampParser(network), UTTERANCES[0]
    explanation = parser.explain(utterance)
    assert explanation.prediction == parser.parse([utterance])[0]
    assert explanation.prior[1:] == (0, 0, 1, 1)
    names = [matrix.name for matrix in explanation.matrices]
    assert names == ["coarse plain", "coarse relevance", "fine plain", "fine relevance"]
    weights = torch.tensor([matrix.values for matrix in explanation.matrices])
    assert weights.shape[1:] == (len(explanation.matrices[0].rows), len(utterance.words))
    assert torch.allclose(weights.sum(-1), torch.tensor(1.0))
    relevant = weights @ torch.tensor(explanation.prior)
    assert (relevant[1] < relevant[0]).all()
    assert (relevant[3] > relevant[2]).all()


def test_a_negative_pull_reverses_the_gradient_of_the_words_alone():
    gradients = []
    for pull in (1.0, -0.5):
        torch.manual_seed(0)
        discriminator, vectors = Discriminator(4, pull), torch.randn(2, 3, 4, requires_grad=True)
        mask = torch.ones(2, 3, dtype=torch.bool)
        discriminator(Words(vectors, mask, mask.float(), vectors.mean(1))).sum().backward()
        gradients.append((vectors.grad, discriminator.decide.weight.grad))
    assert torch.allclose(gradients[1][0], -0.5 * gradients[0][0])
    assert torch.equal(gradients[1][1], gradients[0][1])


def test_ranking_prefers_the_form_that_has_what_was_named(network, steps):
    words, grammar = ("alice", "or", "bob"), network.grammars["calendar"]
    with inference(network):
        links = network.read([words], ["calendar"]).links[0]
    one, both = steps("constant:en.person.bob"), steps("either, constant:en.person.alice, constant:en.person.bob")
    assert [found.steps for found in rank({one: -0.5, both: -1.0}, words, links, grammar)] == [both, one]
    [stand_in] = rank({}, words, links, grammar)
    assert (stand_in.confidence, grammar.form(stand_in.steps)) == (0, stand_in.form)
