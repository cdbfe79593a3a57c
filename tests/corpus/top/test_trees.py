import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.labels import fingerprint
from corpus.top.brackets import read_skeleton, read_tree, write_tree
from corpus.top.scoring import score_trees
from corpus.top.tree import ROOT, Node, Tree
from corpus.top.tree_json import TreeJson, tree_to_json
from corpus.top.validity import checked_tree
from corpus.utterance import Utterance
from tests.trees import labelled, random_tree, words


def test_reads_a_chain_over_the_same_words():
    sentence, tree = read_tree("[IN:GO to [SL:PLACE [IN:FIND [SL:KIND the beach]]] now ]")
    assert sentence == ["to", "the", "beach", "now"]
    assert tree.nodes == (
        Node("IN:GO", ROOT, (0, 4)),
        Node("SL:PLACE", 0, (1, 3)),
        Node("IN:FIND", 1, (1, 3)),
        Node("SL:KIND", 2, (1, 3)),
    )
    assert tree.word_labels == ("IN:GO", "SL:KIND", "SL:KIND", "IN:GO")


def test_lower_case_labels_are_the_same_labels():
    assert read_tree("[in:go to [sl:place Rome ] ]") == read_tree("[IN:GO to [SL:PLACE Rome ] ]")


@given(st.lists(words, min_size=1, max_size=8), st.randoms(use_true_random=False))
def test_any_words_and_empty_nodes_survive_brackets(sentence, rng):
    tree = random_tree(rng, len(sentence), empty_nodes=True)
    assert read_tree(write_tree(tree, sentence)) == (sentence, tree)


@given(labelled())
def test_any_label_survives_json(pair):
    sentence, tree = pair
    assert TreeJson.model_validate(tree_to_json(tree)).checked(len(sentence)) == tree


@given(st.lists(st.sampled_from(["[IN:A", "[SL:B", "[IN:", "[", "]", "]]", "x", "\\", " ", " ", "[sl:c"])).map("".join))
def test_the_reader_gives_a_tree_or_a_clear_error(text):
    with contextlib.suppress(InputError):
        sentence, tree = read_tree("[IN:A " + text)
        assert read_tree(write_tree(tree, sentence)) == (sentence, tree)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[IN:A x", "lacks 1 closing bracket"),
        ("[IN:A x ] y", "after the root has closed"),
        ("[IN:A x ] [IN:B y ]", "after the root has closed"),
        ("[SL:A x ]", "must be an intent"),
        ("[IN:A [IN:B x ] ]", "directly under"),
        ("[IN:A ]", "no words"),
        ("[IN: x ]", "not a label"),
        ("[IN:A [SL:B " * 20 + "x" + " ]" * 40, "limit of 32"),
        ("[IN:A " + "[SL:B ] " * 500 + "x ]", "limit is 400"),
    ],
)
def test_names_what_is_wrong_with_brackets(text, cause):
    with pytest.raises(InputError, match=cause):
        read_tree(text)


@pytest.mark.parametrize(
    ("nodes", "word_labels", "complete", "cause"),
    [
        ([Node("SL:A", None, (0, 2)), Node("SL:B", None, (1, 3))], None, False, "overlap"),
        ([Node("IN:A", ROOT, (0, 2))], None, False, "cover all the words"),
        ([Node("SL:A", None, (2, 4))], None, False, "not within"),
        ([Node("SL:A", None, (0, 1)), Node("IN:B", 0, (0, 2))], None, False, "outside its parent"),
        ([Node("IN:A", ROOT, (0, 3)), Node("SL:B", 0, (0, 1)), Node("SL:C", None, (0, 2))], None, False, "between"),
        ([Node("IN:A", ROOT), Node("IN:B", ROOT)], None, False, "2 roots"),
        ([Node("IN:A", 0)], None, False, "listed before"),
        ([Node("IN:A", ROOT), *[Node("SL:B", 0)] * 4], None, True, "at least 4 words"),
        ([Node("IN:A", ROOT, (0, 3))], ["SL:B", None, None], True, "directly under IN:A"),
        ([Node("IN:A", ROOT)], ["SL:B", None, None], True, "not a node"),
        ([], [None] * 3, False, "says nothing"),
        ([], ["IN:A"], False, "1 word labels for 3 words"),
    ],
)
def test_names_what_is_wrong_with_a_partial_label(nodes, word_labels, complete, cause):
    with pytest.raises(InputError, match=cause):
        checked_tree(3, nodes, word_labels, complete)


def test_modes():
    assert Tree.terminal_only(["IN:A", "SL:B"]).mode == "terminal"
    assert Tree.terminal_only(["IN:A", None]).mode == "partial"
    assert read_skeleton("[IN:A [SL:B ] ]", 2).mode == "nonterminal"
    assert checked_tree(2, [Node("IN:A", ROOT, (0, 2))], None, complete=False).mode == "partial"


def test_the_order_of_sisters_in_a_skeleton_says_nothing():
    utterance = Utterance.tokenize("a b")
    texts = "[IN:A [SL:B ] [SL:C ] ]", "[IN:A [SL:C ] [SL:B ] ]", "[IN:A [SL:C ] ]"
    first, swapped, other = (fingerprint(read_skeleton(text, 2), utterance) for text in texts)
    assert first == swapped != other


def test_bracket_scores():
    gold = read_tree("[IN:A a [SL:X b ] [SL:Y c d ] ]")[1]
    guess = read_tree("[IN:A a [SL:X b ] c [SL:Y d ] ]")[1]
    scores = score_trees([gold], [guess])
    assert (scores.intent_accuracy, scores.brackets.f1, scores.subtrees.f1) == pytest.approx((1, 2 / 3, 1 / 3))
    assert (scores.by_label["SL:X"].f1, scores.by_label["SL:Y"].f1) == (1, 0)


def test_every_public_tree_is_written_back_as_it_was(public_data):
    for line in (public_data / "top/dev.txt").read_text("utf-8").splitlines():
        sentence, tree = read_tree(line)
        assert write_tree(tree, sentence) == line
