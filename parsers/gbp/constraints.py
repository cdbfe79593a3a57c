"""The known nodes of a label, as tests on the decoder's moves. Sets of known nodes are bit masks."""

from collections.abc import Iterator

from corpus.top.tree import ROOT, Tree

FREE = -2
"""In place of a known node's index, for a node that the label does not list."""


class Constraints:
    def __init__(self, known: Tree) -> None:
        self._known = known
        self.everything = (1 << len(known.nodes)) - 1
        self._starting = [0] * (len(known.word_labels) + 1)
        self._ending = list(self._starting)
        self._by_label: dict[str, list[int]] = {}
        self._children = [sum(1 << child for child in children) for children in known.children]
        self._leaves = self._empty = 0
        self._before = []
        twins: dict[tuple[int | None, str], int] = {}
        for index, (label, parent, span) in enumerate(known.nodes):
            self._by_label.setdefault(label, []).append(index)
            # Nodes that cannot be told apart are taken in order, or the search would try all their orders.
            twin = (parent, known.outline(index))
            before = twins.get(twin, 0)
            twins[twin] = 1 << index
            if span:
                self._starting[span[0]] |= 1 << index
                self._ending[span[1]] |= 1 << index
                self._empty |= (span[0] == span[1]) << index
                wider = (other.span and other.span[0] == span[0] < span[1] < other.span[1] for other in known.nodes)
                before |= sum(bool(is_wider) << other for other, is_wider in enumerate(wider))
            self._before.append(before)
            if known.complete and not known.children[index]:
                self._leaves |= 1 << index
        self._leaves &= ~self._empty
        self._has_root = any(node.parent == ROOT for node in known.nodes)

    def roles(self, label: str, at: int, parent: int, found: int, unclosed: int) -> Iterator[int]:
        """Each known node that a node opened before word `at` may be, and FREE if it may be none of them."""
        room = at < len(self._known.word_labels) and not self._ending[at] & unclosed
        for index in self._by_label.get(label, ()):
            node = self._known.nodes[index]
            if (
                not found >> index & 1
                and not self._before[index] & ~found
                and (node.parent == parent or (node.parent is None and not (parent == ROOT and self._has_root)))
                and (node.span is None or node.span[0] == at)
                and (room or self._empty >> index & 1)
            ):
                yield index
        if room and not self._known.complete and not (parent == ROOT and self._has_root):
            yield FREE

    def may_take_word(self, at: int, found: int, unclosed: int) -> bool:
        return (
            not self._starting[at] & ~found
            and not self._ending[at] & unclosed
            and (self._leaves & ~found).bit_count() < len(self._known.word_labels) - at
        )

    def may_close(self, role: int, at: int, found: int, has_words: bool) -> bool:
        if role == FREE:
            return has_words
        span = self._known.nodes[role].span
        return not self._children[role] & ~found and (has_words if span is None else span[1] == at)
