"""Adding items. An item is a text in one domain and split; the same text again is the same item."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, insert, select

from corpus.row import Row
from corpus.splits import Split, split_by_key, text_key
from corpus.store.columns import chunks, pack_tokens
from corpus.store.projects import Project
from corpus.store.tables import items


class _Copy(NamedTuple):
    text: str
    domain: str
    split: Split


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

    def family(domain: str, key: int) -> tuple[str, int]:
        """GBP learns from all domains at once, so there a text's copies in other domains count too."""
        return domain if project.kind == "overnight" else "", key

    known: dict[tuple[str, int], dict[_Copy, int]] = {}
    for chunk in chunks(sorted(set(keys))):
        query = select(*items.c["domain", "text_key", "text", "split", "id"])
        for domain, key, text, split, item in connection.execute(
            query.where(items.c.project_id == project.id, items.c.text_key.in_(chunk))
        ):
            known.setdefault(family(domain, key), {})[_Copy(text, domain, split)] = item
    # Given splits come first, wherever they are in the file.
    given: dict[tuple[str, int], Split] = {}
    for row, key in zip(rows, keys, strict=True):
        if row.split and given.get(family(row.domain, key), "train") == "train":
            given[family(row.domain, key)] = row.split

    last = connection.execute(select(func.coalesce(func.max(items.c.id), 0))).scalar_one()
    ids: list[int] = []
    added: list[dict[str, Any]] = []
    new: dict[Split, int] = {"train": 0, "dev": 0, "test": 0}
    for row, key in zip(rows, keys, strict=True):
        text, copies = row.utterance.text, known.setdefault(family(row.domain, key), {})
        split = row.split or _split_beside(copies, row) or given.get(family(row.domain, key)) or split_by_key(key)
        if (copy := _Copy(text, row.domain, split)) not in copies:
            copies[copy] = last + len(added) + 1
            new[split] += 1
            added.append(
                {
                    "id": copies[copy],
                    "project_id": project.id,
                    "domain": row.domain,
                    "split": split,
                    "text": text,
                    "text_key": key,
                    "tokens": pack_tokens(row.utterance),
                    "state": row.state,
                    "comment": row.comment,
                    "labelled": False,
                    "disputed": False,
                }
            )
        ids.append(copies[copy])
    if added:
        connection.execute(insert(items), added)
    shared = [next(iter(copies)).text for copies in known.values() if len({copy.split for copy in copies}) > 1]
    return Placed(ids, new, shared)


def _split_beside(copies: dict[_Copy, int], row: Row) -> Split | None:
    """The split of the same item, or else of a near-copy. A held-out one comes first, so that nothing leaks."""
    ranked = sorted(copies, key=lambda copy: (copy[:2] != (row.utterance.text, row.domain), copy.split == "train"))
    return ranked[0].split if ranked else None
