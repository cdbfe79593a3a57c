"""The rules of a TOP tree, applied to as much of it as is known."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from corpus.errors import InputError, excerpt
from corpus.limits import MAX_DEPTH, MAX_NAME, MAX_NODES
from corpus.top.tree import ROOT, Node, Tree, is_intent
from corpus.utterance import Span

_LABEL = re.compile(r"(IN|SL):[^\s\[\]\\]+", re.IGNORECASE)


@lru_cache(maxsize=4096)
def checked_label(label: str) -> str:
    """A label as it is stored. One written all in lower case, as in some releases of TOPv2, is put in capitals."""
    if len(label) > MAX_NAME:
        raise InputError(f"the label {excerpt(label)} has {len(label)} characters; the limit is {MAX_NAME}")
    if not _LABEL.fullmatch(label) or not label.isprintable():
        raise InputError(f"{excerpt(label)} is not a label: write IN:NAME or SL:NAME, without spaces or brackets")
    return label if label[:2].isupper() else label.upper()


def checked_tree(words: int, nodes: Sequence[Node], word_labels: Sequence[str | None] | None, complete: bool) -> Tree:
    """The tree with these parts known, over this many words, or an error that names the broken rule."""
    if len(nodes) > MAX_NODES:
        raise InputError(f"the tree has {len(nodes):,} nodes; the limit is {MAX_NODES}")
    if word_labels is not None and len(word_labels) != words:
        raise InputError(f"there are {len(word_labels)} word labels for {words} words")
    tree = Tree(
        tuple(Node(checked_label(label), parent, span) for label, parent, span in nodes),
        tuple(None if label is None else checked_label(label) for label in word_labels or [None] * words),
        complete,
    )
    if not tree.labels:
        raise InputError("the label says nothing about the tree")
    _check_parents(tree)
    _check_spans(tree)
    if tree.mode == "full":
        return _in_reading_order(tree)
    if complete:
        _check_skeleton(tree)
    return tree


def _check_parents(tree: Tree) -> None:
    depths: list[int] = []
    for index, (label, parent, _) in enumerate(tree.nodes):
        if parent is None and tree.complete:
            raise InputError(f"{label} has no parent, though all nodes are said to be known")
        if parent is None or parent == ROOT:
            depths.append(1)
            if parent == ROOT and not is_intent(label):
                raise InputError(f"the root is the slot {label}; it must be an intent")
            continue
        if not 0 <= parent < index:
            raise InputError(f"the parent of {label} must be a node listed before it")
        above = tree.nodes[parent].label
        if is_intent(above) == is_intent(label):
            raise InputError(f"{label} is directly under {above}; slots go under intents, and intents under slots")
        depths.append(depths[parent] + 1)
        if depths[-1] > MAX_DEPTH:
            raise InputError(f"the tree is deeper than the limit of {MAX_DEPTH} levels")
    roots = sum(node.parent == ROOT for node in tree.nodes)
    if roots > 1 or (tree.complete and not roots):
        raise InputError(f"the tree has {roots} roots; it needs exactly one intent over all its words")


def _inside(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _check_spans(tree: Tree) -> None:
    whole = (0, len(tree.word_labels))
    placed: list[tuple[Node, Span]] = []
    for node in tree.nodes:
        if node.span is None:
            continue
        if node.span[0] > node.span[1] or not _inside(node.span, whole):
            raise InputError(f"the span {list(node.span)} of {node.label} is not within the {whole[1]} words")
        if node.parent == ROOT and node.span != whole:
            raise InputError(f"the root {node.label} must cover all the words")
        if not _inside(node.span, _parent_span(tree, node) or whole):
            raise InputError(f"{node.label} covers words outside its parent")
        placed.append((node, node.span))
    for (one, first), (other, second) in combinations(placed, 2):
        if first[1] <= second[0] or second[1] <= first[0]:
            continue
        sisters = one.parent is not None and one.parent == other.parent
        if sisters or not (_inside(first, second) or _inside(second, first)):
            raise InputError(f"{one.label} and {other.label} overlap")
        for inner, span, between in ((one, first, second), (other, second, first)):
            outer = _parent_span(tree, inner)
            if outer and span != between != outer and _inside(span, between) and _inside(between, outer):
                raise InputError(f"another node lies between {inner.label} and its parent")


def _parent_span(tree: Tree, node: Node) -> Span | None:
    return None if node.parent is None or node.parent == ROOT else tree.nodes[node.parent].span


def _check_skeleton(tree: Tree) -> None:
    leaves = sum(not children and node.span is None for node, children in zip(tree.nodes, tree.children, strict=True))
    if leaves > len(tree.word_labels):
        raise InputError(f"the skeleton needs at least {leaves} words, and the utterance has {len(tree.word_labels)}")
    if strays := tree.labels - {node.label for node in tree.nodes}:
        raise InputError(f"a word is labelled {min(strays)}, which is not a node of the tree")


def _in_reading_order(tree: Tree) -> Tree:
    order = [0]
    nodes = [tree.nodes[0]]
    for position, index in enumerate(order):  # grows as it goes, level by level
        for child in sorted(tree.children[index], key=lambda child: tree.nodes[child].span or ()):
            order.append(child)
            nodes.append(tree.nodes[child]._replace(parent=position))
    full = Tree.from_steps(Tree(tuple(nodes), tree.word_labels, complete=True).steps())
    for given, actual in zip(tree.word_labels, full.word_labels, strict=True):
        if given not in (None, actual):
            raise InputError(f"a word is labelled {given} but lies directly under {actual}")
    return full
