"""TOP's scores beyond exact match, as defined by Gupta et al. (2018)."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from corpus.top.tree import Tree


@dataclass(frozen=True)
class BracketScore:
    precision: float
    recall: float
    f1: float
    gold: int
    """How many nodes the true trees have."""


@dataclass(frozen=True)
class TreeScores:
    intent_accuracy: float
    brackets: BracketScore
    """A node is right if its label and span are."""
    subtrees: BracketScore
    """A node is right if all under it is right too."""
    by_label: dict[str, BracketScore]


def score_trees(gold: Sequence[Tree], predicted: Sequence[Tree]) -> TreeScores:
    brackets = _tally(gold, predicted, lambda tree, index: tree.nodes[index].span)
    intents = sum(true.nodes[0].label == guess.nodes[0].label for true, guess in zip(gold, predicted, strict=True))
    labels = sorted(brackets[1] | brackets[2], key=lambda label: (-brackets[1][label], label))
    return TreeScores(
        intents / len(gold),
        _score(counts.total() for counts in brackets),
        _score(counts.total() for counts in _tally(gold, predicted, Tree.outline)),
        {label: _score(counts[label] for counts in brackets) for label in labels},
    )


def _tally(gold: Sequence[Tree], predicted: Sequence[Tree], key: Callable[[Tree, int], Hashable]) -> list[Counter[str]]:
    """By label: the nodes that match, the true nodes and the predicted nodes."""
    tallies: list[Counter[str]] = [Counter(), Counter(), Counter()]
    for pair in zip(gold, predicted, strict=True):
        true, guess = (Counter((node.label, key(tree, i)) for i, node in enumerate(tree.nodes)) for tree in pair)
        for tally, nodes in zip(tallies, (true & guess, true, guess), strict=True):
            tally.update(label for label, _ in nodes.elements())
    return tallies


def _score(counts: Iterable[int]) -> BracketScore:
    right, gold, predicted = counts
    return BracketScore(right / max(predicted, 1), right / max(gold, 1), 2 * right / max(gold + predicted, 1), gold)
