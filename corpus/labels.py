"""What the two kinds of label have in common."""

import hashlib
from typing import Literal

from corpus.overnight.forms import Form
from corpus.top.brackets import write_tree
from corpus.top.tree import ROOT, Mode, Tree
from corpus.utterance import Utterance

Label = Tree | Form
Kind = Literal["top", "overnight"]
Origin = Literal["imported", "typed", "accepted", "edited"]
"""How a label came to be. The last two are a parser's suggestion that a person accepted, or changed."""


def kind_of(label: Label) -> Kind:
    return "top" if isinstance(label, Tree) else "overnight"


def mode_of(label: Label) -> Mode:
    return label.mode if isinstance(label, Tree) else "full"


def write_label(label: Label, utterance: Utterance) -> str:
    """A full label on one line."""
    return write_tree(label, utterance.words) if isinstance(label, Tree) else str(label)


def fingerprint(label: Label, utterance: Utterance) -> str:
    """Equal for two labels of one text if and only if they say the same."""
    if isinstance(label, Form):
        meaning: object = str(label)
    elif label.mode == "full":
        meaning = utterance.tokens, label.steps()
    else:
        tops = [
            (node.parent == ROOT, label.outline(i)) for i, node in enumerate(label.nodes) if node.parent in (None, ROOT)
        ]
        tokens = () if label.mode == "nonterminal" else utterance.tokens
        meaning = tokens, sorted(tops), label.word_labels if tokens else (), label.complete
    return hashlib.blake2b(repr(meaning).encode(), digest_size=12).hexdigest()
