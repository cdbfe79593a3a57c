"""The table of edges between words and label nodes, and which of them a label allows.

A label that occurs several times in a tree has a node for each copy, numbered in pre-order as in the paper. A table
has a row for each child (the words, then the nodes) and a column for each parent (the nodes, ROOT and UNUSED).
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.top.tree import ROOT, Tree, is_intent

ROOT_COLUMN = -2
UNUSED_COLUMN = -1


class Copy(NamedTuple):
    label: str
    number: int

    def __str__(self) -> str:
        return self.label if self.number == 0 else f"{self.label} ({self.number + 1})"


@dataclass(frozen=True)
class EdgeScores:
    nodes: Sequence[Copy]
    """The copies of a label come in order, without gaps."""
    log_probabilities: NDArray[np.float32]
    """[words + nodes, nodes + 2]; minus infinity where no valid tree has the edge."""
    mixing_cost: float = 0.0
    """What a tree pays for each of its `mixings`."""

    @property
    def words(self) -> int:
        return len(self.log_probabilities) - len(self.nodes)


def copies_of(tree: Tree) -> list[Copy]:
    """The copy that each node of the tree is."""
    seen: dict[str, int] = {}
    copies = []
    for node in tree.nodes:
        seen[node.label] = seen.get(node.label, -1) + 1
        copies.append(Copy(node.label, seen[node.label]))
    return copies


def mixings(tree: Tree) -> int:
    """How often, in a full tree, a slot's intent has a word or another intent next to it in that slot.

    In TOP itself a slot holds either words or one intent. Edges are scored one by one, so they cannot learn that.
    """
    count = 0
    for node, children in zip(tree.nodes, tree.children, strict=True):
        if children and node.span and not is_intent(node.label):
            spans = [tree.nodes[child].span or node.span for child in children]
            following = [start for start, _ in spans[1:]] + [node.span[1]]
            count += len(spans) - (spans[0][0] == node.span[0])
            count += sum(end < start for (_, end), start in zip(spans, following, strict=True))
    return count


def least_counts(known: Tree) -> Counter[str]:
    """How many copies of each label every agreeing tree has."""
    return Counter(node.label for node in known.nodes) | Counter({label for label in known.word_labels if label})


def parent_columns(tree: Tree, nodes: Sequence[Copy]) -> list[int]:
    """The column of each row's parent in a full tree, all of whose copies are among `nodes`."""
    words = len(tree.word_labels)
    column_of = {copy: column for column, copy in enumerate(nodes)}
    columns = [column_of[copy] for copy in copies_of(tree)]
    parents = [columns[index] for index in tree.word_parents] + [len(nodes) + 1] * len(nodes)
    for node, column in zip(tree.nodes, columns, strict=True):
        parents[words + column] = len(nodes) if node.parent is None or node.parent == ROOT else columns[node.parent]
    return parents


def allowed_edges(known: Tree, nodes: Sequence[Copy]) -> NDArray[np.bool_]:
    """[words + nodes, nodes + 2]: false on edges that no tree agreeing with `known` has.

    An annotator does not say which copy is meant, so a row allows every copy that it could be. A row about which
    nothing is known allows everything, and so adds nothing to the loss.
    """
    words = len(known.word_labels)
    allowed = np.zeros((words + len(nodes), len(nodes) + 2), dtype=np.bool_)
    if known.mode == "full":
        allowed[np.arange(len(allowed)), parent_columns(known, nodes)] = True
        return allowed
    counts = least_counts(known)
    columns: dict[str, list[int]] = {}
    for column, (label, number) in enumerate(nodes):
        if not known.complete or number < counts[label]:
            columns.setdefault(label, []).append(column)
    for row, word_label in enumerate(known.word_labels):
        allowed[row, slice(None) if word_label is None else columns[word_label]] = True
    root = next((Copy(node.label, 0) for node in known.nodes if node.parent == ROOT), None)
    for row, copy in enumerate(nodes, words):
        used = copy.number < counts[copy.label]
        if copy == root:
            allowed[row, ROOT_COLUMN] = True
        elif not known.complete:
            allowed[row] = True
            allowed[row, ROOT_COLUMN:] = root is None, not used
        elif used:
            for label, parent, _ in known.nodes:
                if label == copy.label and parent is not None and parent != ROOT:
                    allowed[row, columns[known.nodes[parent].label]] = True
        else:
            allowed[row, UNUSED_COLUMN] = True
    return allowed
