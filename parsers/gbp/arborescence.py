"""The paper's decoder: Chu-Liu-Edmonds with its rules for UNUSED and for several roots (section 4)."""

import numpy as np
from numpy.typing import NDArray

from corpus.top.tree import Tree
from parsers.gbp.decoding import tree_of_parents
from parsers.gbp.edges import ROOT_COLUMN, UNUSED_COLUMN, EdgeScores


def decode_as_published(scores: EdgeScores) -> tuple[Tree, float] | None:
    """None where the arborescence cannot be written as TOP, because a node's words are not contiguous."""
    parents = best_arborescence(scores)
    tree = parents and tree_of_parents(parents, scores.nodes)
    if not parents or not tree:
        return None
    return tree, float(scores.log_probabilities[np.arange(len(parents)), parents].sum())


def best_arborescence(scores: EdgeScores) -> list[int] | None:
    """The column of each row's parent."""
    import networkx as nx  # slow to import, and only this decoder needs it

    words = scores.words
    table = _settle_unused(scores.log_probabilities.astype(np.float64), words)
    parents: list[int] = table.argmax(axis=1).tolist()
    root_column, unused_column = len(scores.nodes), len(scores.nodes) + 1
    used = [node for node in range(len(scores.nodes)) if parents[words + node] != unused_column]
    roots = [node for node in used if parents[words + node] == root_column]
    best, best_score = None, -np.inf
    for root in roots or [node for node in used if np.isfinite(table[words + node, ROOT_COLUMN])]:
        graph = nx.DiGraph()
        graph.add_nodes_from(used)
        edges = ((parent, child, table[words + child, parent]) for parent in used for child in used if child != root)
        graph.add_weighted_edges_from(edge for edge in edges if np.isfinite(edge[2]))
        try:
            chosen = {child: parent for parent, child in nx.maximum_spanning_arborescence(graph).edges}
        except nx.NetworkXException:
            continue
        chosen[root] = root_column
        if (total := sum(table[words + child, parent] for child, parent in chosen.items())) > best_score:
            best, best_score = [chosen.get(row - words, parent) for row, parent in enumerate(parents)], total
    return best


def _settle_unused(table: NDArray[np.float64], words: int) -> NDArray[np.float64]:
    """While an unused node has children, either it or they give up their best edge, whichever loses less."""
    unused_column = table.shape[1] - 1
    while True:
        parents = table.argmax(axis=1)
        ranked = np.sort(table, axis=1)
        with np.errstate(invalid="ignore"):
            regret = ranked[:, -1] - ranked[:, -2]
        unused = np.flatnonzero(parents[words:] == unused_column)
        children = ((node, (parents == node) & np.isfinite(ranked[:, -1])) for node in np.intersect1d(unused, parents))
        clash = next(((node, rows) for node, rows in children if rows.any()), None)
        if clash is None:
            table[:, unused] = -np.inf
            return table
        node, rows = clash
        if regret[words + node] < regret[rows].sum():
            table[words + node, UNUSED_COLUMN] = -np.inf
        else:
            table[rows, node] = -np.inf
