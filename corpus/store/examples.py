"""Reading a project's items and current labels in bulk."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, and_, select

from corpus.example import Example
from corpus.labels import Label
from corpus.row import Row
from corpus.splits import Split
from corpus.store.columns import unpack_label, unpack_utterance
from corpus.store.database import Store
from corpus.store.projects import Project
from corpus.store.tables import items, labels

_CURRENT = and_(labels.c.item_id == items.c.id, labels.c.current)


def _where(project: Project, split: Split | None, domain: str | None) -> list[ColumnElement[bool]]:
    chosen = [items.c.split == split] if split else []
    return [items.c.project_id == project.id, *chosen, *([] if domain is None else [items.c.domain == domain])]


def iter_rows(store: Store, project: Project, split: Split | None = None, domain: str | None = None) -> Iterator[Row]:
    """Each current label and each unlabelled item, in the order of import."""
    query = (
        select(*items.c["text", "tokens", "split", "domain", "state", "comment"])
        .add_columns(
            labels.c.tokens.label("own_tokens"), *labels.c["content", "author", "origin", "seconds", "created_at"]
        )
        .outerjoin(labels, _CURRENT)
        .where(*_where(project, split, domain))
        .order_by(items.c.id, labels.c.id)
    )
    with store.read() as connection:
        for found in connection.execute(query):
            utterance = unpack_utterance(found.text, found.own_tokens or found.tokens)
            item = {"split": found.split, "domain": found.domain, "state": found.state, "comment": found.comment}
            if found.content is None:
                yield Row(utterance, **item)
                continue
            made = {"annotator": found.author, "origin": found.origin, "seconds": found.seconds}
            yield Row(utterance, unpack_label(found.content), labelled_at=found.created_at, **item, **made)


def training_examples(store: Store, project: Project, domain: str | None = None) -> dict[int, Example[Label]]:
    """The training split's labels, by revision. Each version of a disputed label is there once."""
    return _examples(store, _where(project, "train", domain), one_an_item=False, most=None)


def scored_examples(
    store: Store, project: Project, split: Split, domain: str | None = None, most: int | None = None
) -> dict[int, Example[Label]]:
    """Each item's first full label, by revision. With `most`, a sample that changes little as the split grows."""
    return _examples(store, [*_where(project, split, domain), labels.c.mode == "full"], one_an_item=True, most=most)


def _examples(
    store: Store, conditions: list[ColumnElement[bool]], one_an_item: bool, most: int | None
) -> dict[int, Example[Label]]:
    query = (
        select(*labels.c["id", "item_id", "fingerprint", "tokens", "content"], *items.c["text", "domain"])
        .join(labels, _CURRENT)
        .where(*conditions, items.c.state != "out_of_scope")
        .order_by(items.c.text_key if most else items.c.id, labels.c.id)
    )
    examples: dict[int, Example[Label]] = {}
    seen: set[tuple[int, str]] = set()
    with store.read() as connection:
        for revision, item, meaning, tokens, content, text, domain in connection.execute(query):
            if len(examples) == most:
                break
            if (identity := (item, "" if one_an_item else meaning)) not in seen:
                seen.add(identity)
                examples[revision] = Example(unpack_utterance(text, tokens), unpack_label(content), domain)
    return examples
