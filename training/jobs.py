"""Starting, stopping and watching runs.

The process that trains a run holds a lock on a file. The system drops it however the process ends, so a run that is
unfinished and unlocked has died.
"""

import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import IO

from filelock import FileLock, Timeout

from corpus.errors import InputError
from corpus.store.database import Store
from corpus.store.projects import Project
from corpus.store.runs import Run, create_run, end_run, unfinished_runs, update_run
from training.models import unfinished_folder
from training.progress import Report
from training.running import execute
from training.settings import Settings
from training.taking import checked_target

_START_UP = timedelta(seconds=30)
"""How long a new worker may take to get its lock."""
_GRACE_SECONDS = 5

_workers: dict[str, subprocess.Popen[bytes]] = {}
"""The workers that this process started and that still run, by their run's folder."""


@contextmanager
def holding(store: Store, run: Run, wait: float = 10) -> Iterator[None]:
    lock = FileLock(store.models_folder / "locks" / f"{run.folder}.lock", timeout=wait)
    with lock:
        yield


def going_on(settings: Settings, project: Project, earlier: Run) -> Settings:
    """The settings of a run that goes on from another. It keeps that run's preset and encoder."""
    if project.kind != "top":
        raise InputError("only a TOP run can go on from another; an OVERNIGHT run reuses its trained sources by itself")
    kept = Settings.model_validate(earlier.settings).model_dump(include={"preset", "encoder"})
    return settings.model_copy(update={**kept, "start_from": earlier.id})


def train_here(store: Store, project: Project, target: str | None, settings: Settings, watch: Report) -> Run:
    run = _new_run(store, project, target, settings)
    with holding(store, run):
        return execute(store, project, run, watch)


def start_worker(store: Store, project: Project, target: str | None, settings: Settings) -> Run:
    """Train in a process of its own, which goes on without the page that asked for it."""
    run = _new_run(store, project, target, settings)
    # -P keeps an app/ or training/ in the user's working folder from hiding Parseloom's.
    command = [sys.executable, "-P", "-m", "training.worker", str(store.path), project.name, str(run.id)]
    errors = tempfile.TemporaryFile()  # noqa: SIM115 (the thread closes it)
    _workers[run.folder] = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=errors, stderr=errors)
    threading.Thread(target=_see_out, args=(store, run, errors), daemon=True).start()
    return run


def cancel(store: Store, run: Run) -> None:
    """The run stops at its next report. A worker that is stuck, in a download say, is ended soon after."""
    update_run(store, run, cancel_requested=True)
    if worker := _workers.get(run.folder):

        def end() -> None:
            end_run(store, run, "cancelled")
            worker.kill()

        timer = threading.Timer(_GRACE_SECONDS, end)
        timer.daemon = True
        timer.start()


def fail_dead_runs(store: Store) -> None:
    for run in unfinished_runs(store):
        if run.folder in _workers or (run.status == "queued" and datetime.now(UTC) - run.created_at < _START_UP):
            continue
        try:
            with holding(store, run, wait=0):
                _fail(store, run, "The process that was training it ended before the run did.")
        except Timeout:
            continue


def _new_run(store: Store, project: Project, target: str | None, settings: Settings) -> Run:
    target = checked_target(store, project, target)
    fail_dead_runs(store)
    return create_run(store, project, target, settings.model_dump())


def _see_out(store: Store, run: Run, errors: IO[bytes]) -> None:
    with errors:
        status = _workers[run.folder].wait()
        errors.seek(0)
        last_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
    if status < 0:
        reason = f"The worker was killed by {signal.Signals(-status).name}, by hand or for lack of memory."
    else:
        reason = f"The worker ended with status {status}. {last_line}"
    _fail(store, run, reason)
    del _workers[run.folder]


def _fail(store: Store, run: Run, reason: str) -> None:
    """A run that has recorded its own end keeps it."""
    shutil.rmtree(unfinished_folder(store, run), ignore_errors=True)
    end_run(store, run, "failed", reason)
