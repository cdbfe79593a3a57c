"""A* over the steps of a tree, from left to right.

Reading from left to right keeps every node's words contiguous and meets copies in pre-order, so a path is a valid tree
that uses no node twice, which a dynamic programme over spans cannot promise. The estimate of what remains is each
pending row's cheapest parent among the nodes that are not closed. It never overestimates, so the first finished path
is the best, as long as no bucket of states has reached the beam's width.
"""

import heapq
from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from corpus.limits import MAX_DEPTH
from corpus.top.tree import CLOSE, ROOT, WORD, Tree
from parsers.gbp.constraints import FREE, Constraints
from parsers.gbp.costs import Costs
from parsers.gbp.edges import ROOT_COLUMN, UNUSED_COLUMN

BEAM = 16
_MOST_STATES = 200_000
_LONGEST_CHAIN = 8
"""Of nodes that the parser starts at one word by itself. TOP has none longer than five."""
_MARGINS = (8.0, 20.0, inf)
"""The best tree is seldom much dearer than each row's cheapest edge, and a tight limit saves most of the work."""

_Path = tuple["_Path", str] | None


class _State(NamedTuple):
    at: int
    stack: tuple[tuple[int, int], ...]
    """The column and the role of each open node."""
    bare: int
    """How many nodes have been opened in a row, counting from the last known one."""
    after_node: bool
    """Whether the last step closed a node."""
    opened: int
    """A bit for each scored node, like `closed`."""
    closed: int
    found: int
    """A bit for each known node, like `unclosed`."""
    unclosed: int


class _Estimate(NamedTuple):
    from_word: list[float]
    nodes: list[float]


def best_tree(costs: Costs, known: Tree, beam: int, most: float) -> tuple[Tree, float] | None:
    """The cheapest valid tree that agrees with `known` and costs less than `most`, with its cost."""
    floor = float(costs.words.min(axis=1).sum() + costs.parents.min(axis=1).sum())
    if floor >= most:
        return None
    moves = _Moves(costs, known)
    for limit in sorted({min(floor + margin, most) for margin in _MARGINS}):
        if found := _search(moves, limit, beam):
            return found
    return None


def _search(moves: "_Moves", limit: float, beam: int) -> tuple[Tree, float] | None:
    """The best tree that costs less than `limit`."""
    start = _State(0, (), 0, False, 0, 0, 0, 0)
    # Estimated total, minus the serial number (so the newest wins a tie), cost, steps since a word, state, path.
    frontier: list[tuple[float, int, float, int, _State, _Path]] = [(0.0, 0, 0.0, 0, start, None)]
    deferred = []
    expanded: set[_State] = set()
    buckets: Counter[tuple[int, int]] = Counter()
    serial = front = 0
    while frontier and len(expanded) < _MOST_STATES:
        entry = heapq.heappop(frontier)
        _, _, cost, idle, state, path = entry
        if path and not state.stack:
            return Tree.from_steps(_steps(path)), cost
        if state in expanded:
            pass
        elif state.at < front or buckets[state.at, idle] >= beam:
            deferred.append(entry)
        else:
            buckets[state.at, idle] += 1
            if buckets[state.at, 0] >= beam:
                front = state.at  # whatever is further back can only lead into this full bucket
            expanded.add(state)
            for step, price, remaining, following in moves.after(state, limit - cost):
                if (total := cost + price + remaining) < limit:
                    serial -= 1
                    waited = 0 if step == WORD else idle + 1
                    heapq.heappush(frontier, (total, serial, cost + price, waited, following, (path, step)))
        if not frontier and limit == inf:  # the beam held only dead ends
            frontier, deferred, beam, front = sorted(deferred), [], 2 * beam, 0
    return None


def _steps(path: _Path) -> list[str]:
    steps = []
    while path:
        path, step = path
        steps.append(step)
    return steps[::-1]


class _Moves:
    def __init__(self, costs: Costs, known: Tree) -> None:
        self._costs = costs
        self._constraints = Constraints(known)
        self._words: list[list[float]] = costs.words.tolist()
        self._parents: list[list[float]] = costs.parents.tolist()
        self._columns: dict[str, list[int]] = {}
        for column, node in enumerate(costs.nodes):
            self._columns.setdefault(node.label, []).append(column)
        self._estimates: dict[int, _Estimate] = {}
        self._scored = (1 << costs.scored) - 1

    def after(self, state: _State, budget: float) -> Iterator[tuple[str, float, float, _State]]:
        """Each legal step, with its price, an estimate of the cost after it, and the state that it leads to."""
        at, stack, bare, after_node, opened, closed, found, unclosed = state
        top, role = stack[-1] if stack else (ROOT_COLUMN, ROOT)
        mixing = self._costs.mixing if stack and len(stack) % 2 == 0 else 0.0  # slots are at even depths
        estimate = self._estimate(closed)
        pending = self._pending(estimate, opened)
        slack = budget - estimate.from_word[at] - pending if stack else inf
        for label, columns in self._columns.items() if len(stack) < MAX_DEPTH else ():
            for column in columns:
                if not opened >> column & 1:
                    break
            price = self._parents[column][top] + (0.0 if bare else mixing)
            if price == inf or price - estimate.nodes[column] >= slack:
                continue
            now_opened = opened | (1 << column & self._scored)
            rest = pending - estimate.nodes[column] if stack else self._pending(estimate, now_opened)
            for new_role in self._constraints.roles(label, at, role, found, unclosed):
                bit, chain = (0, bare + 1) if new_role == FREE else (1 << new_role, 1)
                if chain > _LONGEST_CHAIN:
                    continue
                pushed = (*stack, (column, new_role))
                following = _State(at, pushed, chain, False, now_opened, closed, found | bit, unclosed | bit)
                yield label, price, estimate.from_word[at] + rest, following
        if not stack:
            return
        if at < len(self._words) and self._constraints.may_take_word(at, found, unclosed):
            following = _State(at + 1, stack, 0, False, opened, closed, found, unclosed)
            yield WORD, self._words[at][top] + after_node * mixing, estimate.from_word[at + 1] + pending, following
        if self._constraints.may_close(role, at, found, has_content=not bare):
            closed |= 1 << top & self._scored
            unclosed &= ~(0 if role == FREE else 1 << role)
            following = _State(at, stack[:-1], 0, True, opened, closed, found, unclosed)
            if len(stack) > 1:
                estimate = self._estimate(closed)
                yield CLOSE, 0.0, estimate.from_word[at] + self._pending(estimate, opened), following
            elif at == len(self._words) and found == self._constraints.everything:
                unused = sum(row[UNUSED_COLUMN] for node, row in enumerate(self._parents) if not opened >> node & 1)
                yield CLOSE, unused, 0.0, following

    def _pending(self, estimate: _Estimate, opened: int) -> float:
        return sum([estimate.nodes[node] for node in range(self._costs.scored) if not opened >> node & 1])

    def _estimate(self, closed: int) -> _Estimate:
        if closed not in self._estimates:
            columns = [column for column in range(len(self._parents)) if not closed >> column & 1] + [UNUSED_COLUMN]
            words = self._costs.words[::-1, columns].min(axis=1)
            from_word = np.concatenate([[0.0], words.cumsum()])[::-1]
            self._estimates[closed] = _Estimate(from_word.tolist(), self._costs.parents[:, columns].min(1).tolist())
        return self._estimates[closed]
