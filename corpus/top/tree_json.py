"""Any tree, whole or partly known, as JSON. The editor and JSON Lines share this shape."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from corpus.top.tree import Node, Tree
from corpus.top.validity import checked_tree


class NodeJson(BaseModel):
    model_config = ConfigDict(extra="forbid")

    label: str
    parent: int | None = None
    span: tuple[int, int] | None = None


class TreeJson(BaseModel):
    model_config = ConfigDict(extra="forbid")

    nodes: list[NodeJson] = []
    word_labels: list[str | None] | None = None
    complete: bool = False

    def checked(self, words: int) -> Tree:
        nodes = [Node(node.label, node.parent, node.span) for node in self.nodes]
        return checked_tree(words, nodes, self.word_labels, self.complete)


def tree_to_json(tree: Tree) -> dict[str, Any]:
    nodes = [{"label": label, "parent": parent, "span": span} for label, parent, span in tree.nodes]
    return {"nodes": nodes, "word_labels": list(tree.word_labels), "complete": tree.complete}
