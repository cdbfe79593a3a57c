"""Adding labels. They are append-only revisions: one is replaced only by an edit of it, and never overwritten."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, insert, or_, select, update

from corpus.labels import Label, fingerprint, mode_of
from corpus.row import Row
from corpus.store.columns import chunks, pack_label, pack_tokens, unpack_label
from corpus.store.projects import Project
from corpus.store.tables import items, label_types, labels
from corpus.top.tree import Tree


@dataclass(frozen=True)
class Revision:
    """A label ready to be written. Making it is the slow part, so that happens before the transaction."""

    label: Label
    values: dict[str, Any]
    base: str | None = None
    """The key of the label that this one is an edit of."""

    @classmethod
    def of(cls, row: Row, label: Label, key: str, base: str | None = None, run: int | None = None) -> "Revision":
        values = {
            "key": key,
            "mode": mode_of(label),
            "tokens": pack_tokens(row.utterance),
            "content": pack_label(label),
            "fingerprint": fingerprint(label, row.utterance),
            "author": row.annotator,
            "origin": row.origin,
            "suggested_by": run,
            "seconds": row.seconds,
            "created_at": row.labelled_at or datetime.now(UTC),
        }
        return cls(label, values, base)


class Recorded(NamedTuple):
    added: int
    disputed: int
    """Items that now have labels that differ, and did not before."""
    unscorable: int
    """Held-out items whose labels are all partial."""


class _Stored(NamedTuple):
    id: int
    key: str
    author: str
    fingerprint: str
    current: bool


def record_labels(connection: Connection, project: Project, revisions: Sequence[tuple[int, Revision]]) -> Recorded:
    """Write each item's revision, in order.

    An edit replaces its base if that is still current. Any other label is kept beside those that the item has. An
    imported label that its author has given before is dropped, so importing a file again does not undo later edits.
    """
    history: dict[int, list[_Stored]] = {item: [] for item, _ in revisions}
    for chunk in chunks(list(history)):
        query = select(*labels.c["item_id", "id", "key", "author", "fingerprint", "current"])
        for item, *stored in connection.execute(query.where(labels.c.item_id.in_(chunk))):
            history[item].append(_Stored(*stored))
    was_disputed = {item for item, stored in history.items() if _differ(stored)}

    last = connection.execute(select(func.coalesce(func.max(labels.c.id), 0))).scalar_one()
    added: list[dict[str, Any]] = []
    replaced: list[int] = []
    uses: Counter[str] = Counter()
    for item, revision in revisions:
        values, stored = revision.values, history[item]
        same = [old for old in stored if (old.author, old.fingerprint) == (values["author"], values["fingerprint"])]
        if same and values["key"].startswith(IMPORTED):
            continue
        # A repeat of the author's current label takes its place too, so the next edit finds its base.
        bases = [old for old in stored if old.current and (old.key == revision.base or old in same)]
        replaced += [old.id for old in bases]
        stored[:] = [old._replace(current=False) if old in bases else old for old in stored]
        stored.append(_Stored(last + len(added) + 1, values["key"], values["author"], values["fingerprint"], True))
        place = {"id": stored[-1].id, "project_id": project.id, "item_id": item, "current": True}
        added.append({**values, **place, "replaces": bases[0].id if bases else None})
        uses.update(_label_types(revision.label))
    if added:
        connection.execute(insert(labels), added)
    if replaced:
        retire = update(labels).where(labels.c.id.in_(replaced)).values(current=False).returning(labels.c.content)
        for content in connection.execute(retire).scalars():
            uses.subtract(_label_types(unpack_label(content)))

    disputed = {item for item, stored in history.items() if _differ(stored)}
    # A held-out item can only be scored with a full label, so without one it still waits for the annotator.
    has_full = exists().where(labels.c.item_id == items.c.id, labels.c.current, labels.c.mode == "full")
    unscorable = 0
    for chunk in chunks(list(history)):
        settle = update(items).where(items.c.id.in_(chunk)).values(labelled=or_(items.c.split == "train", has_full))
        unscorable += connection.execute(settle.returning(items.c.labelled)).scalars().all().count(False)
    if changes := [{"item": item, "differ": item in disputed} for item in disputed ^ was_disputed]:
        mark = update(items).where(items.c.id == bindparam("item")).values(disputed=bindparam("differ"))
        connection.execute(mark, changes)
    _count_uses(connection, project, uses)
    return Recorded(len(added), len(disputed - was_disputed), unscorable)


IMPORTED = "import-"
"""The start of an imported label's key. An edit's key is the id of its operation."""


def _differ(stored: Sequence[_Stored]) -> bool:
    return len({label.fingerprint for label in stored if label.current}) > 1


def _label_types(label: Label) -> set[str]:
    return label.labels if isinstance(label, Tree) else set()


def _count_uses(connection: Connection, project: Project, uses: Counter[str]) -> None:
    for name, change in uses.items():
        row = (label_types.c.project_id == project.id, label_types.c.name == name)
        if not connection.execute(update(label_types).where(*row).values(uses=label_types.c.uses + change)).rowcount:
            connection.execute(insert(label_types).values(project_id=project.id, name=name, uses=change))
