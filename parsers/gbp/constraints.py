"""The known nodes of a label, as tests on the decoder's moves. Sets of known nodes are bit masks."""

from collections.abc import Iterable, Iterator

from corpus.top.tree import ROOT, Tree

FREE = -2
"""In place of a known node's index, for a node that the label does not list."""


def _mask(members: Iterable[object]) -> int:
    return sum(1 << index for index, member in enumerate(members) if member)


class Constraints:
    """`found` is the known nodes that a path has opened, and `unclosed` those of them that are still open."""

    def __init__(self, known: Tree) -> None:
        self._known = known
        self._length = len(known.word_labels)
        spans = [node.span for node in known.nodes]
        self.everything = _mask(known.nodes)
        self._empty = _mask(span and span[0] == span[1] for span in spans)
        self._leaves = _mask(known.complete and not children for children in known.children) & ~self._empty
        self._children = [sum(1 << child for child in children) for children in known.children]
        self._has_root = any(node.parent == ROOT for node in known.nodes)
        self._starting = [0] * (self._length + 1)
        self._ending = list(self._starting)
        self._by_label: dict[str, list[int]] = {}
        self._before: list[int] = []
        self._inside: list[int] = []
        self._claimed: dict[int, int] = {}
        twins: dict[tuple[int | None, str], int] = {}
        for index, (label, parent, span) in enumerate(known.nodes):
            self._by_label.setdefault(label, []).append(index)
            # Nodes that cannot be told apart are taken in order, or the search would try all their orders.
            twin = (parent, known.outline(index))
            self._before.append(twins.get(twin, 0))
            self._inside.append(0)
            twins[twin] = 1 << index
            if span:
                start, end = span
                self._starting[start] |= 1 << index
                self._ending[end] |= 1 << index
                self._before[index] |= _mask(other and other[0] == start < end < other[1] for other in spans)
                self._inside[index] = _mask(other and other[0] < end and start < other[1] for other in spans)
                self._inside[index] &= ~(1 << index)

    def roles(self, label: str, at: int, parent: int, found: int, unclosed: int) -> Iterator[int]:
        """Each known node that a node opened before word `at` may be, and FREE if it may be none of them."""
        room = at < self._length and not self._ending[at] & unclosed
        claimed = self._waiting_children(unclosed) & ~found
        root_is_taken = parent == ROOT and self._has_root
        for index in self._by_label.get(label, ()):
            node = self._known.nodes[index]
            if (
                not found >> index & 1
                and not self._before[index] & ~found
                and (node.parent == parent or (node.parent is None and not root_is_taken))
                and (node.span is None or node.span[0] == at)
                and (self._empty >> index & 1 or (room and not self._inside[index] & claimed))
            ):
                yield index
        if not self._known.complete and not root_is_taken:
            due = self._starting[at] & ~found
            if (room and not due & claimed) or due & self._empty & ~claimed:
                yield FREE

    def may_take_word(self, at: int, found: int, unclosed: int) -> bool:
        return (
            not self._starting[at] & ~found
            and not self._ending[at] & unclosed
            and (self._leaves & ~found).bit_count() < self._length - at
        )

    def may_close(self, role: int, at: int, found: int, has_content: bool) -> bool:
        if role == FREE:
            return has_content
        span = self._known.nodes[role].span
        return not self._children[role] & ~found and (has_content if span is None else span[1] == at)

    def _waiting_children(self, unclosed: int) -> int:
        """The children of the open nodes. No other node may come between them and their parents."""
        if unclosed not in self._claimed:
            self._claimed[unclosed] = sum(mask for node, mask in enumerate(self._children) if unclosed >> node & 1)
        return self._claimed[unclosed]
