"""Random trees and partial labels, and a plain statement of when they agree."""

from hypothesis import strategies as st

from corpus.top.tree import CLOSE, ROOT, WORD, Node, Tree
from corpus.top.validity import checked_tree

INTENTS = ["IN:A", "IN:B", "IN:C"]
SLOTS = ["SL:X", "SL:Y", "SL:Z"]

words = st.text(st.characters(exclude_categories=["Cs", "Cc", "Z"]), min_size=1, max_size=5) | st.sampled_from(
    ["[", "]", "\\", "[IN:A", "a]", "\\]", '"', "null", "=1", "👩‍👩‍👧", "e\u0301"]
)


def random_tree(rng, length, empty_nodes=False, intents=INTENTS, slots=SLOTS):
    def node(size, depth):
        steps = [rng.choice(slots if depth % 2 else intents)]
        while size:
            if empty_nodes and rng.random() < 0.1:
                steps += node(0, depth + 1)
            taken = rng.randint(1, min(size, 6))
            steps += node(taken, depth + 1) if depth < 6 and rng.random() < 0.45 else [WORD] * taken
            size -= taken
        return [*steps, CLOSE]

    return Tree.from_steps(node(length, 0))


def forget(rng, tree, mode):
    """What an annotator might know of a full tree."""
    length = len(tree.word_labels)
    if mode == "terminal":
        return Tree.terminal_only(tree.word_labels)
    if mode == "nonterminal":
        return Tree.nonterminal_only(tree.nodes, length)
    kept = [index for index in range(len(tree.nodes)) if rng.random() < 0.5]
    nodes = []
    for label, parent, span in (tree.nodes[index] for index in kept):
        known = parent if parent == ROOT else kept.index(parent) if parent in kept else None
        nodes.append(Node(label, known if rng.random() < 0.7 else None, span))
    word_labels = [label if rng.random() < 0.4 or not nodes else None for label in tree.word_labels]
    return checked_tree(length, nodes, word_labels, complete=False)


@st.composite
def labelled(draw):
    """Words with a label of any mode."""
    rng = draw(st.randoms(use_true_random=False))
    sentence = draw(st.lists(words, min_size=1, max_size=8))
    mode = draw(st.sampled_from(["full", "terminal", "nonterminal", "partial"]))
    tree = random_tree(rng, len(sentence), empty_nodes=mode in ("full", "partial"))
    return sentence, tree if mode == "full" else forget(rng, tree, mode)


def agrees(tree, known):
    if any(label not in (None, actual) for label, actual in zip(known.word_labels, tree.word_labels, strict=True)):
        return False
    if known.complete and len(known.nodes) != len(tree.nodes):
        return False

    def extend(images):
        if len(images) == len(known.nodes):
            return True
        label, parent, span = known.nodes[len(images)]
        wanted = parent if parent in (None, ROOT) else images[parent]
        return any(
            extend([*images, index])
            for index, node in enumerate(tree.nodes)
            if index not in images
            and node.label == label
            and span in (None, node.span)
            and wanted in (None, node.parent)
        )

    return extend([])
