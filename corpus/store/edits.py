"""Writing what an annotator did to one item."""

from datetime import UTC, datetime

from sqlalchemy import exists, insert, select, update

from corpus.row import Row, State
from corpus.store.database import Store
from corpus.store.domains import extend_domains
from corpus.store.items import place_items
from corpus.store.projects import Project
from corpus.store.revisions import Revision, record_labels
from corpus.store.tables import items, operations, runs


def add_item(store: Store, project: Project, row: Row) -> int:
    with store.write() as connection:
        if project.kind == "overnight":
            extend_domains(connection, project, [row.domain], {}, {})
        return place_items(connection, project, [row]).ids[0]


def was_applied(store: Store, operation: str) -> bool:
    with store.read() as connection:
        return bool(connection.execute(select(exists().where(operations.c.id == operation))).scalar())


def apply_edit(
    store: Store, project: Project, operation: str, item: int, author: str, change: Revision | State, comment: str
) -> None:
    """Give the item a label or a state. An operation that arrives again does nothing."""
    with store.write() as connection:
        if connection.execute(select(exists().where(operations.c.id == operation))).scalar():
            return
        action = "label" if isinstance(change, Revision) else change
        entry = {"id": operation, "item_id": item, "action": action, "author": author, "created_at": datetime.now(UTC)}
        connection.execute(insert(operations).values(entry))
        if isinstance(change, Revision):
            run = select(runs.c.id).where(runs.c.id == change.values["suggested_by"], runs.c.project_id == project.id)
            change.values["suggested_by"] = connection.execute(run).scalar()
            record_labels(connection, project, [(item, change)])
        state = {"state": "open" if isinstance(change, Revision) else change}
        connection.execute(
            update(items).where(items.c.id == item).values(state | ({"comment": comment} if comment else {}))
        )
