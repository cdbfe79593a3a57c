"""The commands that train and use a parser."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from app.cli.options import (
    DEFAULT_DATABASE,
    AsJson,
    Database,
    DomainName,
    ModelFolder,
    ProjectName,
    RunId,
    remark,
    result,
    result_json,
)
from corpus.errors import InputError, ParseloomError, excerpt, invalid
from corpus.formats.lines import filled, read_utterances
from corpus.formats.sources import Source
from corpus.labels import write_label
from corpus.splits import Split
from corpus.store.database import Store
from corpus.store.projects import Project, get_project
from corpus.store.status import project_status
from corpus.utterance import Utterance
from training import exporting
from training.evaluation import describe_score
from training.jobs import going_on, train_here
from training.progress import Progress, Report, duration
from training.settings import Preset, Settings
from training.workspace import Workspace


def _open(db: str, project: str) -> tuple[Workspace, Project]:
    store = Store(db, create=False)
    return Workspace(store), get_project(store, project)


@contextmanager
def _progress_bar() -> Iterator[Report]:
    """A bar on a terminal, and a line for each tenth elsewhere."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn()
    with bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=1)
        said = set()

        def show(progress: Progress) -> None:
            left = "" if progress.seconds_left is None else f", {duration(progress.seconds_left)} left"
            bar.update(task, description=progress.stage + left, completed=progress.fraction)
            if not console.is_terminal and (mark := (progress.stage, int(progress.fraction * 10))) not in said:
                said.add(mark)
                remark(f"{progress.fraction:4.0%} {progress.stage}{left}")

        yield show


def train(
    project: ProjectName,
    target: Annotated[str | None, typer.Option(help="The target domain. Default: the one with fewest labels.")] = None,
    preset: Annotated[Preset, typer.Option()] = "fast",
    seed: int = 0,
    max_seconds: Annotated[float | None, typer.Option(help="Fit the whole run into this time.")] = None,
    encoder: Annotated[
        str | None, typer.Option(envvar="PARSELOOM_ENCODER", help="A Hugging Face name or a local folder.")
    ] = None,
    go_on: Annotated[bool, typer.Option("--continue", help="Go on briefly from the active run. TOP only.")] = False,
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Train a parser, in the foreground."""
    workspace, chosen = _open(db, project)
    try:
        settings = Settings(preset=preset, seed=seed, max_seconds=max_seconds, encoder=encoder)
    except ValidationError as error:
        raise invalid(error) from error
    if go_on:
        settings = going_on(settings, chosen, workspace.choose_run(chosen))
    with _progress_bar() as show:
        run = train_here(workspace.store, chosen, target, settings, show)
    if run.status != "done":
        raise ParseloomError(run.error or f"run {run.id} was cancelled")
    seconds = duration((run.progress or {})["seconds"])
    result(f"Run {run.id}{run.target and f' for {run.target}'}: {run.trained_on:,} labels, {seconds} on {run.device}.")
    for note in run.notes:
        result(note)
    if "dev" in run.scores:
        result(f"Dev: {describe_score(run.scores['dev'])}.")
    if not run.active:
        result("The earlier run stays active: it is pinned, or this one is clearly worse on dev.")


def evaluate(
    project: ProjectName,
    split: Annotated[Split | None, typer.Option(help="Default: test, or dev if test has no labels.")] = None,
    domain: DomainName = None,
    run: RunId = None,
    as_json: AsJson = False,
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Score a parser on the fully labelled items of a split."""
    workspace, chosen = _open(db, project)
    counts = project_status(workspace.store, chosen)
    used = workspace.choose_run(chosen, run, domain)
    split = split or ("test" if counts.items(domain or used.target or None, "test", labelled=True) else "dev")
    score = workspace.evaluate(chosen, used, split, domain)
    if as_json:
        fields = asdict(score)
        result_json({"run": used.id, "split": split, **(fields.pop("trees") or {}), **fields})
        return
    result(f"Run {used.id} on {split}: {describe_score(asdict(score))}.")
    if score.trees:
        trees = score.trees
        result(f"Intent accuracy: {trees.intent_accuracy:.1%}")
        result(f"Bracket F1: {trees.brackets.f1:.1%}, and {trees.subtrees.f1:.1%} for whole subtrees")
        width = max(map(len, trees.by_label))
        result(f"\n{'label':{width}}  nodes  precision  recall      F1")
        for label, row in trees.by_label.items():
            result(f"{label:{width}} {row.gold:6} {row.precision:10.1%} {row.recall:7.1%} {row.f1:7.1%}")


def parse(
    file: Annotated[Path, typer.Argument(help="One utterance a line; - is standard input.")],
    project: Annotated[str | None, typer.Option("--project", "-p", metavar="NAME", help="The project.")] = None,
    model: ModelFolder = None,
    domain: DomainName = None,
    run: RunId = None,
    tokenized: Annotated[bool, typer.Option("--tokenized", help="Split on spaces only.")] = False,
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Print one tree or form for each line. A blank line stays blank."""
    source = Source.at(file)
    lines = source.lines()
    try:
        utterances = read_utterances(filled(lines), tokenized)
    except InputError as error:
        raise InputError(f"{source.name}, {error}") from error
    if model is not None and project is None and run is None:
        predictions = exporting.open_model(model)[1].parse(utterances, domain)
    elif model is None and project is not None:
        workspace, chosen = _open(db, project)
        predictions = workspace.parse(chosen, workspace.choose_run(chosen, run, domain), utterances, domain)
    else:
        raise InputError("say which parser to use: either --project, with --run if need be, or --model")
    written = (write_label(guess.label, utterance) for guess, utterance in zip(predictions, utterances, strict=True))
    for line in lines if lines[-1] else lines[:-1]:
        result(next(written) if line.strip() else "")


def export_model(
    folder: Path, project: ProjectName, domain: DomainName = None, run: RunId = None, db: Database = DEFAULT_DATABASE
) -> None:
    """Write a parser, with its model card, to a folder that `parse --model` and `serve --model` load."""
    workspace, chosen = _open(db, project)
    used = workspace.choose_run(chosen, run, domain)
    if domain not in (None, used.target):
        raise InputError(f"no parser has {excerpt(domain or '')} as its target; train one with --target")
    exporting.export_model(workspace.store, chosen, used, folder)
    remark(f"Wrote run {used.id} to {folder}")


def inspect(
    text: str,
    project: ProjectName,
    domain: DomainName = None,
    run: RunId = None,
    as_json: AsJson = False,
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Print the numbers behind the heatmaps of one utterance."""
    workspace, chosen = _open(db, project)
    utterance = Utterance.tokenize(text)
    explanation = workspace.explain(chosen, workspace.choose_run(chosen, run, domain), utterance, domain)
    parsed, confidence = write_label(explanation.prediction.label, utterance), explanation.prediction.confidence
    if as_json:
        own = (
            {"tree": parsed}
            if chosen.kind == "top"
            else {"form": parsed, "sketch": explanation.sketch, "prior": explanation.prior}
        )
        matrices = list(map(asdict, explanation.matrices))
        result_json({"tokens": explanation.words, **own, "confidence": confidence, "matrices": matrices})
        return
    result(f"{parsed}\nConfidence: {confidence:.0%}")
    for matrix in explanation.matrices:
        result(f"\n{matrix.name}")
        width = max(map(len, matrix.rows))
        for row, values in zip(matrix.rows, matrix.values, strict=True):
            best = sorted(zip(values, matrix.columns, strict=True), reverse=True)[:3]
            result(f"  {row:{width}}  " + ", ".join(f"{column} {value:.2f}" for value, column in best if value >= 0.01))
