"""What each edge costs the decoder, given the network's scores and what is known."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpus.top.tree import ROOT, Tree, is_intent
from parsers.gbp.edges import ROOT_COLUMN, UNUSED_COLUMN, Copy, EdgeScores, allowed_edges, least_counts

_SPARE_NODE = 10.0
_SPARE_EDGE = 2.0
_UNSCORED = 12.0


@dataclass(frozen=True)
class Costs:
    """Negative log-probabilities, laid out like `EdgeScores`. A tree costs the sum of one entry from each row.

    After the scored nodes comes one spare node for each label. It stands for all further copies, at a penalty, and can
    be used any number of times. So there is a tree for any label, seen in training or not, and any number of copies.
    """

    nodes: list[Copy]
    scored: int
    """How many of the nodes are not spares."""
    words: NDArray[np.float64]
    """[words, nodes + 2]"""
    parents: NDArray[np.float64]
    """[nodes, nodes + 2]"""
    mixing: float


def edge_costs(scores: EdgeScores, known: Tree | None) -> Costs:
    words, scored = scores.words, len(scores.nodes)
    copies: dict[str, list[int]] = {label: [] for label in sorted(known.labels)} if known else {}
    for column, node in enumerate(scores.nodes):
        copies.setdefault(node.label, []).append(column)
    # Known parts may need a node of the other kind between or above them, though the model has none.
    for placeholder in ("IN:UNKNOWN", "SL:UNKNOWN") if known else ("IN:UNKNOWN",):
        if not any(is_intent(label) == is_intent(placeholder) for label in copies):
            copies[placeholder] = []
    nodes = [*scores.nodes, *(Copy(label, len(columns)) for label, columns in copies.items())]

    table = np.full((words + len(nodes), len(nodes) + 2), _UNSCORED)
    table[: words + scored, :scored] = -scores.log_probabilities[:, :scored]
    table[: words + scored, ROOT_COLUMN:] = -scores.log_probabilities[:, ROOT_COLUMN:]
    seen = [(spare, columns) for spare, columns in enumerate(copies.values(), scored) if columns]
    for spare, columns in seen:
        table[:, spare] = table[:, columns].min(axis=1) + _SPARE_EDGE
    for spare, columns in seen:
        table[words + spare] = table[words:][columns].min(axis=0) + _SPARE_NODE
    intent = np.array([is_intent(node.label) for node in nodes])
    table[words:, : len(nodes)][intent[:, None] == intent] = np.inf
    table[words:, ROOT_COLUMN][~intent] = np.inf

    if known is not None:
        allowed = allowed_edges(known, nodes)
        if (root := next((node.label for node in known.nodes if node.parent == ROOT), None)) and not copies[root]:
            # The root's spare stands for its label's later copies too.
            row = words + nodes.index(Copy(root, 0))
            allowed[row, : len(nodes)] = not known.complete or least_counts(known)[root] > 1
        table[~allowed] = np.inf
        # Conditioning each row on what is allowed changes no choice, and leaves the doubt that remains.
        table[: words + scored] += np.logaddexp.reduce(-table[: words + scored], axis=1, keepdims=True)
    table[words + scored :, UNUSED_COLUMN] = 0.0
    return Costs(nodes, scored, table[:words], table[words:], scores.mixing_cost)
