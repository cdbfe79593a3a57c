"""Taking a snapshot from the database."""

from dataclasses import dataclass

from corpus.errors import InputError, excerpt
from corpus.labels import Label
from corpus.store.database import Store
from corpus.store.domains import load_domains
from corpus.store.examples import scored_examples, training_examples
from corpus.store.projects import Project
from corpus.store.runs import get_run, trained_revisions
from corpus.store.status import project_status
from training.models import model_folder
from training.snapshot import Earlier, Snapshot

DEV_ITEMS = 1_000
"""The most that a run is scored on. More would take a good part of a short run."""


@dataclass(frozen=True)
class Taken:
    snapshot: Snapshot[Label]
    train_revisions: list[int]
    dev_revisions: list[int]


def checked_target(store: Store, project: Project, target: str | None) -> str:
    """The target of a run that can start. By default it is the labelled domain that has the fewest labels."""
    status = project_status(store, project)
    if not status.items(split="train", labelled=True):
        raise InputError(f"{excerpt(project.name)} has no labels in its training split yet; annotate or import some")
    if project.kind == "top":
        if target:
            raise InputError("only an OVERNIGHT project has a target domain")
        return ""
    if target is None:
        return next(name for name in status.domains if status.items(name, "train", labelled=True))
    status.check_domain(target)
    return target


def take_snapshot(store: Store, project: Project, target: str, start_from: int | None = None) -> Taken:
    train = training_examples(store, project)
    dev = scored_examples(store, project, "dev", target or None, DEV_ITEMS)
    used = {target} | {example.domain for example in train.values()}
    domains = {name: domain for name, domain in load_domains(store, project).items() if name in used}
    if not train:
        raise InputError("every labelled item of the training split is marked out of scope")
    earlier = None
    if start_from is not None:
        run = get_run(store, project, start_from)
        seen = trained_revisions(store, run)
        earlier = Earlier(
            model_folder(store, run), tuple(at for at, revision in enumerate(train) if revision not in seen)
        )
    snapshot = Snapshot(tuple(train.values()), tuple(dev.values()), target, domains, earlier)
    return Taken(snapshot, list(train), list(dev))
