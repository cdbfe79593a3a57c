"""One run from start to end, in the process that trains it: the worker, or the `train` command."""

import os
import shutil
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from corpus.errors import ParseloomError
from corpus.labels import Kind, Label
from corpus.store.database import Store
from corpus.store.projects import Project
from corpus.store.runs import (
    Run,
    complete_run,
    dev_results,
    end_run,
    get_run,
    list_active_runs,
    record_revisions,
    update_run,
)
from parsers.parser import Parser
from training.evaluation import clearly_worse, matches, predict, score
from training.models import model_folder, unfinished_folder
from training.progress import Progress, Report
from training.settings import Settings
from training.snapshot import Snapshot
from training.taking import take_snapshot

_CURVE_POINTS = 200


class Cancelled(Exception):  # noqa: N818
    """Raised through the training loop when the user has asked for the run to stop."""


def train(
    kind: Kind, snapshot: Snapshot[Any], settings: Settings, report: Report, started: float, cache: Path
) -> Parser[Label]:
    """A function from a snapshot and settings to a model. It knows no database."""
    from training.loop import Trainer  # torch is imported only by a process that trains or parses

    trainer = Trainer(settings, report, started)
    if kind == "top":
        from training.gbp_recipe import train_gbp

        return train_gbp(snapshot, settings, trainer)
    from training.damp_recipe import train_damp

    return train_damp(snapshot, settings, trainer, cache)


def execute(store: Store, project: Project, run: Run, watch: Report = lambda _: None) -> Run:
    """Train a queued run and record how it ended. The caller holds the run's lock."""
    try:
        _execute(store, project, run, watch)
    except Cancelled:
        end_run(store, run, "cancelled")
    except KeyboardInterrupt:
        end_run(store, run, "cancelled", "It was stopped with Ctrl+C, in the terminal that started it or the app.")
    except (ParseloomError, OSError, MemoryError) as error:
        end_run(store, run, "failed", str(error) or "The machine ran out of memory.")
    except Exception as error:
        end_run(store, run, "failed", f"{type(error).__name__}: {error}")
        raise
    finally:
        shutil.rmtree(unfinished_folder(store, run), ignore_errors=True)
    return get_run(store, project, run.id)


def _execute(store: Store, project: Project, run: Run, watch: Report) -> None:
    started = time.monotonic()
    curve: list[dict[str, Any]] = []
    notes: list[str] = []

    def report(progress: Progress) -> None:
        moved = not curve or progress.fraction - curve[-1]["fraction"] >= 1 / _CURVE_POINTS
        if progress.loss is not None and (moved or progress.dev_exact_match is not None):
            curve.append(asdict(progress))
        notes.extend([progress.note] if progress.note else [])
        watch(progress)
        if update_run(store, run, status="running", progress=asdict(progress), curve=curve, notes=notes):
            raise Cancelled

    report(Progress("Reading the labels", 0.0, 0.0))
    settings = Settings.model_validate(run.settings)
    taken = take_snapshot(store, project, run.target, settings.start_from)
    report(Progress("Loading the encoder", 0.0, time.monotonic() - started))
    from parsers.device import describe_device

    record_revisions(store, run, taken.train_revisions, device=describe_device())
    cache = store.models_folder / f"sources-{store.id[:6]}-{project.id}"
    parser = train(project.kind, taken.snapshot, settings, report, started, cache)

    report(Progress("Scoring and saving", 1.0, time.monotonic() - started))
    dev = taken.snapshot.dev
    predictions = predict(parser, dev)
    results = dict(zip(map(str, taken.dev_revisions), matches(dev, predictions), strict=True))
    _save(parser, unfinished_folder(store, run), model_folder(store, run))
    rivals = [other for other in list_active_runs(store, project) if other.target == run.target]
    stays = any(other.pinned or clearly_worse(results, dev_results(store, other)) for other in rivals)
    update_run(store, run, progress=asdict(Progress("Done", 1.0, time.monotonic() - started)))
    complete_run(store, run, {"dev": asdict(score(dev, predictions))} if dev else {}, results, take_over=not stays)


def _save(parser: Parser[Label], unfinished: Path, final: Path) -> None:
    """A model's folder appears under its name only when it is whole and on disk."""
    unfinished.mkdir(parents=True)
    parser.save(unfinished)
    for file in unfinished.rglob("*.*"):
        with file.open("rb+") as written:
            os.fsync(written.fileno())
    unfinished.rename(final)
