import dataclasses
import random

import numpy as np
import pytest
import torch

from corpus.errors import ParseloomError
from corpus.example import Example
from corpus.formats.fields import read_row
from corpus.top.brackets import read_skeleton, write_tree
from corpus.top.tree import Tree
from corpus.top.validity import checked_tree
from corpus.utterance import Utterance
from parsers.gbp.loss import edge_loss
from parsers.gbp.parser import GbpParser
from tests.samples import PARTIAL, TREES
from tests.trees import agrees, random_tree
from training import gbp_recipe
from training.gbp_recipe import new_parser, train_gbp
from training.loop import Trainer
from training.settings import Settings
from training.snapshot import Earlier, Snapshot
from training.swaps import Swaps


def examples(rows):
    return tuple(Example(row.utterance, row.label) for row in (read_row(fields, {}, set()) for fields in rows))


def train(rows, encoder, earlier=None, **settings):
    settings = Settings(encoder=encoder, **settings)
    return train_gbp(Snapshot(examples(rows), earlier=earlier), settings, Trainer(settings))


def parse(parser, text):
    utterance = Utterance.tokenize(text)
    return write_tree(parser.parse([utterance])[0].label, utterance.words)


@pytest.fixture(scope="module")
def parser(tiny_encoder):
    return train(TREES + PARTIAL, tiny_encoder)


def test_learns_its_sentences_together_and_alone(parser):
    full = examples(TREES)
    assert [guess.label for guess in parser.parse([one.utterance for one in full])] == [one.label for one in full]
    assert parse(parser, "call my mom") == "[IN:CALL call [SL:WHO [IN:CONTACT my [SL:NAME mom ] ] ] ]"


@pytest.mark.parametrize(
    "rows",
    [
        [{"text": f"play {song}", "token_labels": ["IN:PLAY", "SL:SONG"]} for song in "abc"],
        [{"text": f"play {song}", "skeleton": "[IN:PLAY [SL:SONG ] ]"} for song in "abc"],
    ],
    ids=["terminal", "nonterminal"],
)
def test_learns_labels_that_only_partial_labels_have(tiny_encoder, rows):
    [guess] = train(TREES[:6] + rows, tiny_encoder).parse([Utterance.tokenize("play a")])
    assert [node.label for node in guess.label.nodes] == ["IN:PLAY", "SL:SONG"]


def test_what_is_unknown_adds_no_loss(parser):
    unknown = Example(Utterance.tokenize("call mom"), Tree.terminal_only([None, None]))
    assert edge_loss(parser.network, [unknown]).item() == pytest.approx(0, abs=1e-4)


def test_completes_around_labels_that_it_has_never_seen(parser):
    known = [Tree.terminal_only([None, "SL:NEW"]), read_skeleton("[IN:NEW [SL:WHO ] ]", 2)]
    for guess, label in zip(parser.complete([Utterance.tokenize("call mom")] * 2, known), known, strict=True):
        assert guess.label.mode == "full"
        assert agrees(guess.label, label)


def test_parses_the_longest_utterance(parser):
    [guess] = parser.parse([Utterance.tokenize("call my mom at 7 " * 40)])
    assert checked_tree(200, guess.label.nodes, None, complete=True) == guess.label
    assert 0 <= guess.confidence <= 1


def test_the_explanation_is_the_networks_own_numbers(parser):
    utterance = Utterance.tokenize("call my mom")
    [edges] = parser.explain(utterance).matrices
    [scores] = parser.score([utterance], [None])
    assert np.sum(edges.values, axis=1) == pytest.approx(1, abs=1e-3)
    assert edges.columns[:4] + edges.columns[-2:] == ("IN:CALL", "SL:WHO", "IN:CONTACT", "SL:NAME", "ROOT", "UNUSED")
    assert edges.chosen[:5] == (0, 2, 3, len(edges.columns) - 2, 0)
    for column, node in enumerate(scores.nodes):
        shown = [row[edges.columns.index(str(node))] for row in edges.values[:3]]
        assert shown == pytest.approx(np.exp(scores.log_probabilities[:3, column]))


def test_loads_as_it_was_saved_and_says_when_it_is_damaged(parser, tmp_path):
    parser.save(tmp_path)
    utterances = [Utterance.tokenize("wake my mom at 8")]
    assert GbpParser.load(tmp_path).for_parsing().parse(utterances) == parser.parse(utterances)
    (tmp_path / "weights.safetensors").write_bytes(b"cut short")
    with pytest.raises(ParseloomError, match="missing or damaged"):
        GbpParser.load(tmp_path)


def test_goes_on_from_an_earlier_model_with_a_new_label(parser, tiny_encoder, tmp_path):
    parser.save(tmp_path)
    rows = TREES + [{"tree": f"[IN:BUY play [SL:ALBUM {name} ] ]"} for name in "abc"]
    earlier = Earlier(tmp_path, (9, 10, 11))
    inherited = new_parser(Snapshot(examples(rows), earlier=earlier), Settings()).eval()
    assert parse(inherited, "call my mom") == parse(parser, "call my mom")
    updated = train(rows, tiny_encoder, earlier)
    assert parse(updated, "play a") == "[IN:BUY play [SL:ALBUM a ] ]"
    assert parse(updated, "wake me at 7") == parse(parser, "wake me at 7")


def test_the_same_seed_gives_the_same_model(tiny_encoder, monkeypatch):
    monkeypatch.setitem(gbp_recipe.RECIPES, "fast", dataclasses.replace(gbp_recipe.RECIPES["fast"], effort=100))
    first, again, other = (train(TREES + PARTIAL, tiny_encoder, seed=seed).network.label for seed in (1, 1, 2))
    assert torch.equal(first, again)
    assert not torch.equal(first, other)


def test_the_paper_preset_scores_all_nodes_and_learns(tiny_encoder, monkeypatch):
    paper = gbp_recipe.RECIPES["paper"]
    small = paper.shape.model_copy(update={"width": 64, "layers": 2, "feed_forward": 64, "biaffine": 64})
    changes = {"shape": small, "effort": 2_000, "rate": 3e-3, "encoder_rate": 1e-3}
    monkeypatch.setitem(gbp_recipe.RECIPES, "paper", dataclasses.replace(paper, **changes))
    parser = train(TREES, tiny_encoder, preset="paper")
    assert parser.score([Utterance.tokenize("call")], [None])[0].nodes == parser.network.nodes
    assert parse(parser, "call my bob") == "[IN:CALL call [SL:WHO [IN:CONTACT my [SL:NAME bob ] ] ] ]"


def test_trains_on_one_label_that_has_no_intent(tiny_encoder):
    parser = train([{"text": "noon", "token_labels": ["SL:TIME"]}], tiny_encoder)
    assert parse(parser, "noon") == "[IN:UNKNOWN [SL:TIME noon ] ]"


def test_swapped_trees_are_valid_and_keep_their_root():
    rng = random.Random(0)
    given = [Example(Utterance.from_words("abcdef"), random_tree(rng, 6)) for _ in range(50)]
    swaps = Swaps(given)
    varied = [swaps.vary(example, 0.5, rng) for example in given]
    for old, new in zip(given, varied, strict=True):
        assert checked_tree(len(new.utterance.words), new.label.nodes, None, complete=True) == new.label
        assert new.label.nodes[0].label == old.label.nodes[0].label
    assert varied != given


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
def test_trains_on_cuda_and_loads_on_the_cpu(parser, tmp_path):
    assert parser.network.label.is_cuda
    parser.save(tmp_path)
    assert parse(GbpParser.load(tmp_path).cpu(), "call my mom") == parse(parser, "call my mom")
