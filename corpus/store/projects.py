"""Projects."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, insert, select

from corpus.errors import InputError, NotFoundError, excerpt
from corpus.labels import Kind
from corpus.names import checked_name
from corpus.store.database import Store
from corpus.store.tables import projects

KIND_NAMES: dict[Kind, str] = {"top": "TOP", "overnight": "OVERNIGHT"}


@dataclass(frozen=True)
class Project:
    id: int
    name: str
    kind: Kind


_ALL = select(projects.c.id, projects.c.name, projects.c.kind).order_by(projects.c.id)


def list_projects(store: Store) -> list[Project]:
    with store.read() as connection:
        return [Project(*row) for row in connection.execute(_ALL)]


def get_project(store: Store, name: str) -> Project:
    known = list_projects(store)
    for project in known:
        if project.name == name.strip():
            return project
    others = f"the projects are {', '.join(project.name for project in known)}" if known else "there are none yet"
    raise NotFoundError(f"there is no project {excerpt(name)}; {others}")


def create_project(store: Store, name: str, kind: Kind) -> Project:
    with store.write() as connection:
        if _find(connection, name):
            raise InputError(f"there is a project {excerpt(name)} already")
        return ensure_project(connection, name, kind)


def ensure_project(connection: Connection, name: str, kind: Kind | None) -> Project:
    """The project of this name, made if need be. Without a kind, any will do, and a new one is TOP."""
    project = _find(connection, name)
    if project is None:
        values = {"name": checked_name(name, "project"), "kind": kind or "top", "created_at": datetime.now(UTC)}
        return Project(*connection.execute(insert(projects).values(values).returning(*_ALL.selected_columns)).one())
    if kind not in (None, project.kind):
        raise InputError(
            f"{excerpt(name)} is a {KIND_NAMES[project.kind]} project; this data needs a project of its own"
        )
    return project


def _find(connection: Connection, name: str) -> Project | None:
    row = connection.execute(_ALL.where(projects.c.name == name.strip())).first()
    return row and Project(*row)
