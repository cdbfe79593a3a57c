"""The one type for TOP labels: what is known about a tree. Everything else is unknown, which differs from absent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from corpus.utterance import Span

Mode = Literal["full", "terminal", "nonterminal", "partial"]

ROOT = -1

# A tree read from left to right is a list of steps: a label opens a node, and these two do the rest.
WORD = "."
CLOSE = "]"


def is_intent(label: str) -> bool:
    return label.startswith("IN:")


class Node(NamedTuple):
    label: str
    parent: int | None = None
    """The index of an earlier node, ROOT, or None if unknown."""
    span: Span | None = None
    """The words that the node covers, or None if unknown."""


@dataclass(frozen=True)
class Tree:
    """Build one from outside input with `corpus.top.validity.checked_tree`; this class checks nothing."""

    nodes: tuple[Node, ...]
    """In pre-order when the tree is full."""
    word_labels: tuple[str | None, ...]
    """The label directly above each word, or None if unknown."""
    complete: bool
    """Whether the tree has no nodes but these."""

    @cached_property
    def mode(self) -> Mode:
        if not self.nodes:
            return "partial" if None in self.word_labels else "terminal"
        spans = [node.span is not None for node in self.nodes]
        if self.complete and all(spans):
            return "full"
        return "nonterminal" if self.complete and not any(spans) and not any(self.word_labels) else "partial"

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        """For each node, the nodes that are known to be directly under it."""
        children: list[list[int]] = [[] for _ in self.nodes]
        for index, node in enumerate(self.nodes):
            if node.parent is not None and node.parent != ROOT:
                children[node.parent].append(index)
        return tuple(map(tuple, children))

    @property
    def labels(self) -> set[str]:
        return {node.label for node in self.nodes} | {label for label in self.word_labels if label}

    @cached_property
    def word_parents(self) -> tuple[int, ...]:
        """In a full tree, the node directly above each word."""
        parents = [0] * len(self.word_labels)
        for index, node in enumerate(self.nodes):
            start, end = node.span or (0, 0)
            parents[start:end] = [index] * (end - start)
        return tuple(parents)

    def outline(self, index: int) -> str:
        """All that is known of a node and those under it, the same for any order of sisters."""
        node = self.nodes[index]
        inside = sorted(self.outline(child) for child in self.children[index])
        return f"[{node.label} {node.span} {' '.join(inside)}]"

    def steps(self) -> list[str]:
        """A full tree, or a skeleton without its words, from left to right."""
        steps: list[str] = []

        def visit(index: int) -> None:
            steps.append(self.nodes[index].label)
            at, end = self.nodes[index].span or (0, 0)
            for child in self.children[index]:
                start, stop = self.nodes[child].span or (0, 0)
                steps.extend([WORD] * (start - at))
                visit(child)
                at = stop
            steps.extend([*[WORD] * (end - at), CLOSE])

        visit(0)
        return steps

    @classmethod
    def from_steps(cls, steps: Iterable[str]) -> "Tree":
        """The full tree of balanced steps."""
        nodes: list[Node] = []
        word_labels: list[str] = []
        stack: list[tuple[int, int]] = []
        for step in steps:
            if step == WORD:
                word_labels.append(nodes[stack[-1][0]].label)
            elif step == CLOSE:
                index, start = stack.pop()
                nodes[index] = Node(nodes[index].label, nodes[index].parent, (start, len(word_labels)))
            else:
                nodes.append(Node(step, stack[-1][0] if stack else ROOT))
                stack.append((len(nodes) - 1, len(word_labels)))
        return cls(tuple(nodes), tuple(word_labels), complete=True)

    @classmethod
    def terminal_only(cls, word_labels: Sequence[str | None]) -> "Tree":
        return cls((), tuple(word_labels), complete=False)

    @classmethod
    def nonterminal_only(cls, nodes: Sequence[Node], words: int) -> "Tree":
        return cls(tuple(Node(node.label, node.parent) for node in nodes), (None,) * words, complete=True)
