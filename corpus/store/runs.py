"""The record of each run, and which one is active."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any, Literal
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from corpus.errors import InputError, NotFoundError
from corpus.store.database import Store
from corpus.store.projects import Project
from corpus.store.tables import active_runs, runs

RunStatus = Literal["queued", "running", "done", "failed", "cancelled"]

_UNFINISHED = runs.c.status.in_(["queued", "running"])


@dataclass(frozen=True)
class Run:
    id: int
    project_id: int
    target: str
    """The target domain; empty in a TOP project."""
    status: RunStatus
    settings: dict[str, Any]
    folder: str
    """The name of its model's folder."""
    created_at: datetime
    finished_at: datetime | None
    trained_on: int | None
    device: str | None
    progress: dict[str, Any] | None
    curve: list[dict[str, Any]]
    scores: dict[str, dict[str, Any]]
    """By split."""
    notes: list[str]
    """What the user should know about the result."""
    error: str | None
    cancel_requested: bool
    has_model: bool
    """False also when its folder has been deleted. Such a run is neither active nor pinned."""
    active: bool
    pinned: bool

    @property
    def unfinished(self) -> bool:
        return self.status in ("queued", "running")


def _runs(store: Store, *conditions: ColumnElement[bool]) -> list[Run]:
    own = [runs.c[field.name] for field in fields(Run) if field.name in runs.c]
    query = select(*own, active_runs.c.pinned).outerjoin(active_runs, active_runs.c.run_id == runs.c.id)
    with store.read() as connection:
        rows = connection.execute(query.where(*conditions).order_by(runs.c.id.desc())).mappings().all()
    found = []
    for row in rows:
        there = row["status"] == "done" and (store.models_folder / row["folder"]).is_dir()
        state = {
            "has_model": there,
            "active": there and row["pinned"] is not None,
            "pinned": there and bool(row["pinned"]),
        }
        found.append(Run(**{str(name): value for name, value in row.items()} | state))
    return found


def list_runs(store: Store, project: Project) -> list[Run]:
    """Newest first."""
    return _runs(store, runs.c.project_id == project.id)


def list_active_runs(store: Store, project: Project) -> list[Run]:
    """One for each target, newest first."""
    return [run for run in _runs(store, active_runs.c.project_id == project.id) if run.active]


def unfinished_runs(store: Store) -> list[Run]:
    return _runs(store, _UNFINISHED)


def get_run(store: Store, project: Project, run: int) -> Run:
    if 0 < run < 2**63 and (found := _runs(store, runs.c.project_id == project.id, runs.c.id == run)):
        return found[0]
    raise NotFoundError(f"the project has no run {run}")


def create_run(store: Store, project: Project, target: str, settings: dict[str, Any]) -> Run:
    values = {"project_id": project.id, "target": target, "settings": settings, "created_at": datetime.now(UTC)}
    blank = {"status": "queued", "folder": "", "cancel_requested": False, "curve": [], "scores": {}, "notes": []}
    with store.write() as connection:
        same = select(runs.c.id).where(runs.c.project_id == project.id, runs.c.target == target, _UNFINISHED)
        if (other := connection.execute(same).scalar()) is not None:
            raise InputError(f"run {other} is still training this parser; wait for it, or cancel it on the Train page")
        run = connection.execute(insert(runs).values(values | blank).returning(runs.c.id)).scalar_one()
        # The suffix keeps the models apart when a restored backup gives out a run's number again.
        connection.execute(update(runs).where(runs.c.id == run).values(folder=f"run-{run}-{uuid4().hex[:6]}"))
    return get_run(store, project, run)


def update_run(store: Store, run: Run, **values: Any) -> bool:
    """Change a run that has not finished. The result is whether it should stop."""
    change = update(runs).where(runs.c.id == run.id, _UNFINISHED).values(values).returning(runs.c.cancel_requested)
    with store.write() as connection:
        return connection.execute(change).scalar() is not False


def record_revisions(store: Store, run: Run, revisions: Iterable[int], **values: Any) -> None:
    """Note the labels that a run trains on, as half-open ranges of their ids."""
    ranges: list[list[int]] = []
    for revision in sorted(revisions):
        if ranges and ranges[-1][1] == revision:
            ranges[-1][1] += 1
        else:
            ranges.append([revision, revision + 1])
    update_run(store, run, revisions=ranges, trained_on=sum(end - start for start, end in ranges), **values)


def trained_revisions(store: Store, run: Run) -> set[int]:
    with store.read() as connection:
        ranges = connection.execute(select(runs.c.revisions).where(runs.c.id == run.id)).scalar() or []
    return {revision for start, end in ranges for revision in range(start, end)}


def end_run(store: Store, run: Run, status: RunStatus, error: str | None = None) -> None:
    update_run(store, run, status=status, error=error, finished_at=datetime.now(UTC))


def dev_results(store: Store, run: Run) -> dict[str, bool]:
    """Whether the run parsed each dev label right, by the label's revision."""
    with store.read() as connection:
        return connection.execute(select(runs.c.dev_results).where(runs.c.id == run.id)).scalar() or {}


def complete_run(store: Store, run: Run, scores: dict[str, Any], results: dict[str, bool], take_over: bool) -> None:
    """Mark a run as done, and with `take_over` make it the active one."""
    values = {"status": "done", "scores": scores, "dev_results": results, "finished_at": datetime.now(UTC)}
    with store.write() as connection:
        connection.execute(update(runs).where(runs.c.id == run.id).values(values))
        if take_over:
            _activate(connection, run, pinned=False)


def record_score(store: Store, run: Run, split: str, score: dict[str, Any]) -> None:
    with store.write() as connection:
        scores = connection.execute(select(runs.c.scores).where(runs.c.id == run.id)).scalar_one()
        connection.execute(update(runs).where(runs.c.id == run.id).values(scores=scores | {split: score}))


def activate_run(store: Store, run: Run, pinned: bool) -> None:
    with store.write() as connection:
        _activate(connection, run, pinned)


def _activate(connection: Connection, run: Run, pinned: bool) -> None:
    connection.execute(
        delete(active_runs).where(active_runs.c.project_id == run.project_id, active_runs.c.target == run.target)
    )
    values = {"project_id": run.project_id, "target": run.target, "run_id": run.id, "pinned": pinned}
    connection.execute(insert(active_runs).values(values))
