"""From edge scores to the best valid tree that agrees with what is known."""

from collections.abc import Sequence

from corpus.top.tree import CLOSE, WORD, Tree
from parsers.gbp.costs import edge_costs
from parsers.gbp.edges import Copy, EdgeScores
from parsers.gbp.search import BEAM, best_tree


def decode(scores: EdgeScores, known: Tree | None = None, beam: int = BEAM) -> tuple[Tree, float]:
    """The tree and its log-probability."""
    if known is None:
        tree = tree_of_parents(scores.log_probabilities.argmax(axis=1).tolist(), scores.nodes)
        if tree is not None:
            return tree, float(scores.log_probabilities.max(axis=1).sum())
    elif known.mode == "full":
        return known, 0.0
    tree, cost = best_tree(edge_costs(scores, known), known or Tree.terminal_only([None] * scores.words), beam)
    return tree, -cost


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
