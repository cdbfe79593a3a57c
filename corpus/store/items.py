"""Adding items. An item is a text in one domain and split; the same text again is the same item."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, func, insert, select

from corpus.row import Row
from corpus.splits import Split, split_by_key, text_key
from corpus.store.columns import chunks, pack_tokens
from corpus.store.projects import Project
from corpus.store.tables import items


@dataclass(frozen=True)
class Placed:
    ids: list[int]
    """The item of each row."""
    new: dict[Split, int]
    """How many items were made, in each split."""
    in_two_splits: list[str]
    """Texts of these rows that are now in several splits, near-copies included."""


def place_items(connection: Connection, project: Project, rows: Sequence[Row]) -> Placed:
    """Find or make each row's item. A row without a split joins a copy or near-copy of its text, if there is one."""
    keys = [text_key(row.utterance.text) for row in rows]
    known: dict[tuple[str, int], dict[tuple[str, Split], int]] = {}
    for chunk in chunks(sorted(set(keys))):
        query = select(*items.c["domain", "text_key", "text", "split", "id"]).where(
            items.c.project_id == project.id, items.c.text_key.in_(chunk)
        )
        for domain, key, text, split, item in connection.execute(query):
            known.setdefault((domain, key), {})[text, split] = item
    # Given splits come first, wherever they are in the file.
    given: dict[tuple[str, int], Split] = {}
    for row, key in zip(rows, keys, strict=True):
        if row.split and given.get((row.domain, key), "train") == "train":
            given[row.domain, key] = row.split

    last = connection.execute(select(func.coalesce(func.max(items.c.id), 0))).scalar_one()
    ids: list[int] = []
    added: list[dict[str, Any]] = []
    new: dict[Split, int] = {"train": 0, "dev": 0, "test": 0}
    for row, key in zip(rows, keys, strict=True):
        text, copies = row.utterance.text, known.setdefault((row.domain, key), {})
        split = row.split or _split_beside(copies, text) or given.get((row.domain, key)) or split_by_key(key)
        if (text, split) not in copies:
            copies[text, split] = last + len(added) + 1
            new[split] += 1
            added.append(
                {
                    "id": copies[text, split],
                    "project_id": project.id,
                    "domain": row.domain,
                    "split": split,
                    "text": text,
                    "text_key": key,
                    "tokens": pack_tokens(row.utterance),
                    "state": row.state,
                    "comment": row.comment,
                    "labelled": row.label is not None,
                    "disputed": False,
                }
            )
        ids.append(copies[text, split])
    if added:
        connection.execute(insert(items), added)
    shared = [next(iter(copies))[0] for copies in known.values() if len({split for _, split in copies}) > 1]
    return Placed(ids, new, shared)


def _split_beside(copies: dict[tuple[str, Split], int], text: str) -> Split | None:
    """The split of the same text, or else of a near-copy. A held-out one comes first, so that nothing leaks."""
    ranked = sorted(copies, key=lambda copy: (copy[0] != text, copy[1] == "train"))
    return ranked[0][1] if ranked else None
