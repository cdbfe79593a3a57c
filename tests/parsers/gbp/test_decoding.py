import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from corpus.errors import InputError
from corpus.top.brackets import read_skeleton, read_tree
from corpus.top.tree import CLOSE, ROOT, WORD, Node, Tree, is_intent
from corpus.top.validity import checked_tree
from parsers.gbp.arborescence import best_arborescence, decode_as_published
from parsers.gbp.decoding import decode, tree_of_parents
from parsers.gbp.edges import Copy, EdgeScores, allowed_edges, copies_of, mixings, parent_columns
from tests.trees import agrees, forget, random_tree

NODES = [Copy("IN:A", 0), Copy("IN:A", 1), Copy("IN:B", 0), Copy("SL:X", 0), Copy("SL:X", 1), Copy("SL:Y", 0)]
MODES = ["terminal", "nonterminal", "partial"]


def random_scores(seed, words, nodes=NODES, favour=None, spread=2.0):
    logits = np.random.default_rng(seed).normal(0, spread, (words + len(nodes), len(nodes) + 2))
    if favour:
        logits[np.arange(len(logits)), parent_columns(favour, nodes)] += 3 * spread
    logits[:words, -2:] = -np.inf
    for row, child in enumerate(nodes, words):
        logits[row, :-2][[is_intent(parent.label) == is_intent(child.label) for parent in nodes]] = -np.inf
        logits[row, -2] = logits[row, -2] if is_intent(child.label) else -np.inf
    return EdgeScores(nodes, (logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)).astype(np.float32))


@cache
def all_trees(words):
    """Every valid tree that uses each of NODES at most once."""

    def grow(steps, stack, left, unused):
        if steps and not stack:
            yield from [] if left else [Tree.from_steps(steps)]
            return
        for label in unused:
            if left and (is_intent(label) != is_intent(stack[-1]) if stack else is_intent(label)):
                yield from grow([*steps, label], [*stack, label], left, unused - Counter([label]))
        if stack and left:
            yield from grow([*steps, WORD], stack, left - 1, unused)
        if stack and steps[-1] in (WORD, CLOSE):
            yield from grow([*steps, CLOSE], stack[:-1], left, unused)

    return list(grow([], [], words, Counter(node.label for node in NODES)))


def total(scores, tree):
    edges = scores.log_probabilities[np.arange(len(scores.log_probabilities)), parent_columns(tree, NODES)]
    return edges.sum() - scores.mixing_cost * mixings(tree)


@pytest.mark.parametrize("mode", [None, *MODES])
def test_finds_the_best_agreeing_tree_of_all(mode):
    rng = random.Random(0)
    compared = 0
    for seed in range(60):
        trees = all_trees(1 + seed % 3)
        truth = rng.choice(trees)
        scores = random_scores(seed, len(truth.word_labels), favour=truth if seed % 2 else None, spread=1.5)
        scores = replace(scores, mixing_cost=rng.choice([0, 2]))
        known = mode and forget(rng, truth, mode)
        found, _ = decode(scores, known, beam=10**6)
        assert known is None or agrees(found, known)
        if set(copies_of(found)) <= set(NODES):  # otherwise a spare copy was cheaper still
            best = max(total(scores, tree) for tree in trees if known is None or agrees(tree, known))
            assert total(scores, found) == pytest.approx(best, abs=1e-4)
            compared += 1
    assert compared > 50


@pytest.mark.parametrize(
    ("inside", "count"),
    [("a b", 0), ("[IN:B a b ]", 0), ("a [IN:B b ]", 1), ("[IN:B a ] [IN:B b ]", 1), ("a [IN:B b ] c", 2)],
)
def test_counts_what_a_slot_mixes(inside, count):
    assert mixings(read_tree(f"[IN:A x [SL:X {inside} ] [SL:Y y ] ]")[1]) == count


def test_the_default_beam_is_exact_on_small_cases():
    for seed in range(40):
        scores = random_scores(seed, 3)
        assert decode(scores)[1] == pytest.approx(decode(scores, beam=10**6)[1], abs=1e-4)


@pytest.mark.parametrize("mode", [None, *MODES])
@pytest.mark.parametrize("words", [1, 7, 25, 100])
def test_always_gives_a_valid_tree_that_agrees(mode, words):
    """The labels include some that the scores lack, and far more copies than there are nodes."""
    for seed in range(2 if words == 100 else 8):
        rng = random.Random(seed)
        known = mode and forget(rng, random_tree(rng, words, empty_nodes=mode == "partial"), mode)
        tree, log_probability = decode(random_scores(seed, words), known)
        assert checked_tree(words, tree.nodes, tree.word_labels, complete=True) == tree
        assert known is None or agrees(tree, known)
        assert -np.inf < log_probability <= 1e-4


def test_a_node_is_not_used_twice_for_its_gain():
    tree = read_tree("[IN:B [SL:Y a ] b c ]")[1]
    scores = random_scores(0, 3, favour=tree, spread=4)
    scores.log_probabilities[2] = -9
    scores.log_probabilities[2, [2, 5]] = -1.0, -0.5
    assert decode(scores)[0] == tree


def test_invents_the_slot_that_two_intents_need_between_them():
    tree, _ = decode(random_scores(0, 2, NODES[:3]), Tree.terminal_only(["IN:A", "IN:B"]))
    assert "SL:UNKNOWN" in tree.labels


def test_a_label_that_contradicts_itself_is_a_clear_error():
    known = checked_tree(2, [Node("IN:A", ROOT), Node("SL:X", 0)], ["IN:A", "IN:A"], complete=True)
    with pytest.raises(InputError, match="no valid tree"):
        decode(random_scores(0, 2), known)


@pytest.mark.parametrize("mode", MODES)
def test_a_partial_label_allows_every_edge_of_the_tree_that_it_came_from(mode):
    rng = random.Random(1)
    for tree in rng.sample(all_trees(3), 200):
        allowed = allowed_edges(forget(rng, tree, mode), NODES)
        assert allowed[np.arange(len(allowed)), parent_columns(tree, NODES)].all()


def test_unknown_edges_are_all_allowed():
    skeleton = allowed_edges(read_skeleton("[IN:B [SL:Y ] ]", 2), NODES)
    assert skeleton[:2].all()
    assert skeleton[2:].sum(axis=1).tolist() == [1] * 6
    terminal = allowed_edges(Tree.terminal_only(["SL:X", None]), NODES)
    assert np.flatnonzero(terminal[0]).tolist() == [3, 4]
    assert terminal[[1, 2, 3, 4, 6, 7]].all()
    assert not terminal[5, -1]


def test_parents_and_trees_convert_both_ways():
    for tree in all_trees(2):
        assert tree_of_parents(parent_columns(tree, NODES), NODES) == tree


def test_chu_liu_edmonds_finds_the_best_arborescence_over_the_used_nodes():
    nodes = [NODES[0], NODES[2], NODES[3], NODES[5]]
    for seed in range(40):
        scores = random_scores(seed, 2, nodes)
        table = scores.log_probabilities
        table[:, -1] = -np.inf
        table[2:4, -2] = (0.1, -np.inf) if seed % 2 else (0.1, 0.1)

        def rooted(parents):
            reach = [parents.index(4)] if parents.count(4) == 1 else []
            for node in reach:
                reach += [child for child, parent in enumerate(parents) if parent == node]
            return len(reach) == 4

        best = max(table[range(2, 6), parents].sum() for parents in product(range(5), repeat=4) if rooted(parents))
        assert table[range(2, 6), best_arborescence(scores)[2:]].sum() == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize(("cost_of_using", "expected"), [(-1.0, "[IN:B a [SL:Y b ] ]"), (-6.0, "[IN:B a b ]")])
def test_an_unused_node_with_children_is_settled_the_cheaper_way(cost_of_using, expected):
    inf = np.inf
    table = [[0, -9, -inf, -inf], [-3, 0, -inf, -inf], [-inf, -9, 0, -9], [cost_of_using, -inf, -inf, 0]]
    scores = EdgeScores([Copy("IN:B", 0), Copy("SL:Y", 0)], np.array(table, dtype=np.float32))
    assert decode_as_published(scores)[0] == read_tree(expected)[1]
