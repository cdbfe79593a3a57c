"""From edge scores to the best valid tree that agrees with what is known."""

from collections.abc import Sequence

import numpy as np

from corpus.errors import InputError
from corpus.top.tree import CLOSE, WORD, Tree
from parsers.gbp.costs import edge_costs
from parsers.gbp.edges import Copy, EdgeScores, allowed_edges, least_counts, mixings
from parsers.gbp.search import BEAM, best_tree


def decode(scores: EdgeScores, known: Tree | None = None, beam: int = BEAM) -> tuple[Tree, float]:
    """The tree, and its log-probability given what is known."""
    if found := decode_above(-np.inf, scores, known, beam):
        return found
    raise InputError("no valid tree was found that agrees with all the known parts of the label")


def decode_above(least: float, scores: EdgeScores, known: Tree | None, beam: int = BEAM) -> tuple[Tree, float] | None:
    """The same, if its log-probability is above `least`. The higher that is, the less there is to search."""
    if known is not None and known.mode == "full":
        return known, 0.0
    if found := _best_parents(scores, known):
        return found if found[1] > least else None
    found = best_tree(edge_costs(scores, known), known or Tree.terminal_only([None] * scores.words), beam, -least)
    return found and (found[0], -found[1])


def _best_parents(scores: EdgeScores, known: Tree | None) -> tuple[Tree, float] | None:
    """Each row's best allowed parent. If they form a valid tree that agrees, as they mostly do, none is better."""
    table = scores.log_probabilities
    if known is not None:
        if any(node.span for node in known.nodes) or (known.nodes and not known.complete):
            return None
        if not {Copy(label, count - 1) for label, count in least_counts(known).items()} <= set(scores.nodes):
            return None
        table = np.where(allowed_edges(known, scores.nodes), table, -np.inf)
    best = table.max(axis=1)
    tree = tree_of_parents(table.argmax(axis=1).tolist(), scores.nodes) if np.isfinite(best).all() else None
    if tree is None or (scores.mixing_cost and mixings(tree)):
        return None
    if known is None:
        return tree, float(best.sum())
    if known.complete and Tree.nonterminal_only(tree.nodes, scores.words).outline(0) != known.outline(0):
        return None
    return tree, float((best - np.logaddexp.reduce(table, axis=1)).sum())


def tree_of_parents(parents: Sequence[int], nodes: Sequence[Copy]) -> Tree | None:
    """The tree in which each row has the given column as its parent, if that is a valid tree."""
    words, root, unused = len(parents) - len(nodes), len(nodes), len(nodes) + 1
    steps: list[str] = []
    stack = [root]
    counts: dict[str, int] = {}
    for parent in parents[:words]:
        chain: list[int] = []
        while parent not in stack:
            if parent == unused or len(chain) == len(nodes):
                return None
            chain.append(parent)
            parent = parents[words + parent]
        if parent == root and steps:
            return None
        while stack[-1] != parent:
            stack.pop()
            steps.append(CLOSE)
        for column in reversed(chain):
            label, number = nodes[column]
            if number != counts.get(label, 0):  # out of order, or opened before
                return None
            counts[label] = number + 1
            stack.append(column)
            steps.append(label)
        steps.append(WORD)
    if sum(counts.values()) != sum(parent != unused for parent in parents[words:]):
        return None
    return Tree.from_steps(steps + [CLOSE] * (len(stack) - 1))
