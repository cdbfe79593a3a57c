"""The worker process: `python -P -m training.worker DATABASE PROJECT RUN` trains one queued run."""

import os
import sys

from filelock import FileLock, Timeout

from corpus.store.database import Store
from corpus.store.projects import get_project
from corpus.store.runs import end_run, get_run
from training.jobs import holding
from training.running import execute


def main(database: str, project_name: str, run_id: str) -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # annotation comes first
    store = Store(database)
    project = get_project(store, project_name)
    run = get_run(store, project, int(run_id))
    # Runs take turns: two at once would each be less than half as fast.
    turn = FileLock(store.models_folder / "locks" / "turn.lock", timeout=0.5)
    with holding(store, run):
        while not get_run(store, project, run.id).cancel_requested:
            try:
                turn.acquire()
            except Timeout:
                continue
            execute(store, project, run)
            return
        end_run(store, run, "cancelled")


if __name__ == "__main__":
    main(*sys.argv[1:])
