"""Reading items one screen at a time."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from corpus.errors import NotFoundError
from corpus.labels import Label, Origin
from corpus.row import State
from corpus.splits import Split
from corpus.store.columns import unpack_label, unpack_utterance
from corpus.store.database import Store
from corpus.store.projects import Project
from corpus.store.tables import items, labels
from corpus.utterance import Utterance


@dataclass(frozen=True)
class Item:
    id: int
    utterance: Utterance
    """With the tokens of the label, if there is one."""
    domain: str
    split: Split
    state: State
    comment: str
    label: Label | None
    """The newest current label."""
    label_key: str | None = None
    origin: Origin | None = None
    suggested_by: int | None = None

    @property
    def held_out(self) -> bool:
        return self.split != "train"


def next_items(
    store: Store, project: Project, state: State, domain: str | None, exclude: Collection[int], count: int
) -> list[Item]:
    """In the order of import: the open items that have no label, or all that were set aside in another way."""
    waiting = ~items.c.labelled if state == "open" else items.c.labelled.in_([False, True])
    conditions = [waiting, items.c.state == state, items.c.id.not_in(exclude)]
    return _items(store, project, conditions + ([] if domain is None else [items.c.domain == domain]), count)


def search_items(store: Store, project: Project, words: str, domain: str | None, count: int) -> list[Item]:
    conditions = [items.c.text.icontains(word, autoescape=True) for word in words.split()]
    return _items(store, project, conditions + ([] if domain is None else [items.c.domain == domain]), count)


def get_items(store: Store, project: Project, ids: Collection[int]) -> dict[int, Item]:
    return {item.id: item for item in _items(store, project, [items.c.id.in_(ids)], len(ids))}


def get_item(store: Store, project: Project, item: int) -> Item:
    if found := get_items(store, project, [item] if 0 < item < 2**63 else []):
        return found[item]
    raise NotFoundError(f"the project has no item {item}")


def _items(store: Store, project: Project, conditions: list[ColumnElement[bool]], count: int) -> list[Item]:
    query = select(items).where(items.c.project_id == project.id, *conditions).order_by(items.c.id).limit(count)
    with store.read() as connection:
        rows = connection.execute(query).all()
        current = select(labels).where(labels.c.item_id.in_([row.id for row in rows]), labels.c.current)
        newest = {label.item_id: label for label in connection.execute(current.order_by(labels.c.id))}
    found = []
    for row in rows:
        label = newest.get(row.id)
        utterance = unpack_utterance(row.text, label.tokens if label else row.tokens)
        content = unpack_label(label.content) if label else None
        made = (label.key, label.origin, label.suggested_by) if label else ()
        found.append(Item(row.id, utterance, row.domain, row.split, row.state, row.comment, content, *made))
    return found
