"""How tokens and labels are spelled inside a column, and how many rows one query may name."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from pydantic_core import from_json, to_json

from corpus.labels import Label
from corpus.overnight.forms import read_form
from corpus.top.tree import Node, Tree
from corpus.utterance import Utterance

T = TypeVar("T")

_CHUNK = 5_000


def chunks(values: Sequence[T]) -> Iterator[Sequence[T]]:
    return (values[start : start + _CHUNK] for start in range(0, len(values), _CHUNK))


def pack_tokens(utterance: Utterance) -> str:
    return to_json(utterance.tokens).decode()


def unpack_utterance(text: str, tokens: str) -> Utterance:
    return Utterance(text, tuple(map(tuple, from_json(tokens))))


def pack_label(label: Label) -> str:
    """A form as it is printed, or a tree as the JSON list of its nodes, its word labels and whether it is complete."""
    return to_json([label.nodes, label.word_labels, label.complete]).decode() if isinstance(label, Tree) else str(label)


def unpack_label(content: str) -> Label:
    if not content.startswith("["):
        return read_form(content)
    nodes, word_labels, complete = from_json(content)
    unpacked = tuple(Node(label, parent, span and tuple(span)) for label, parent, span in nodes)
    return Tree(unpacked, tuple(word_labels), complete)
