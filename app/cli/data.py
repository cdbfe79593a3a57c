"""The commands that move data in and out."""

import sys
from pathlib import Path
from typing import Annotated, get_args

import typer

from app.cli.options import DEFAULT_DATABASE, AsJson, Database, DomainName, ProjectName, remark, result, result_json
from corpus.errors import InputError
from corpus.formats.reading import Format, Options, read_files
from corpus.formats.writing import Export, ExportFormat
from corpus.labels import Kind
from corpus.names import checked_name
from corpus.splits import Split
from corpus.store.database import Store
from corpus.store.examples import iter_rows
from corpus.store.importing import store_contents
from corpus.store.projects import KIND_NAMES, get_project
from corpus.store.runs import list_active_runs
from corpus.store.status import project_status


def import_files(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Files, folders or zips; - is standard input.")
    ],
    project: ProjectName,
    split: Annotated[Split | None, typer.Option(help="For rows that give none. Default: from the file's name.")] = None,
    domain: DomainName = None,
    annotator: Annotated[str | None, typer.Option(help="The author of labels that name none.")] = None,
    layout: Annotated[Format | None, typer.Option("--format", help="Default: recognised from the content.")] = None,
    kind: Annotated[Kind | None, typer.Option(help="Of a new project. Default: what the labels show, or top.")] = None,
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Import files, all or nothing. The project is made if need be."""
    checked_name(project, "project")
    contents = read_files(files, Options(split, domain, annotator, layout, kind))
    result("\n".join(store_contents(Store(db), project, contents, kind).sentences()))


def fetch(
    data_set: Annotated[Kind, typer.Argument()],
    project: Annotated[str | None, typer.Option("--project", "-p", help="Default: the data set's name.")] = None,
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Download a public data set and import it."""
    from corpus.public import fetch_data_set

    contents = fetch_data_set(data_set, lambda name: remark(f"Downloading {name}"))
    result("\n".join(store_contents(Store(db), project or data_set, contents).sentences()))


def export(
    project: ProjectName,
    split: Annotated[Split | None, typer.Option(help="Default: all.")] = None,
    domain: DomainName = None,
    layout: Annotated[ExportFormat, typer.Option("--format")] = "jsonl",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")] = None,
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Write a project's items and current labels."""
    store = Store(db, create=False)
    chosen = get_project(store, project)
    project_status(store, chosen).check_domain(domain)
    lines = Export(iter_rows(store, chosen, split, domain), layout, chosen.kind)
    if output is None or str(output) == "-":
        sys.stdout.writelines(lines)
    elif output.exists() and output.samefile(store.path):
        raise InputError(f"{output} is the database itself; name another file")
    else:
        with output.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(lines)
    for note in lines.notes:
        remark(note)


def status(project: ProjectName, as_json: AsJson = False, db: Database = DEFAULT_DATABASE) -> None:
    """Count a project's items and labels."""
    store = Store(db, create=False)
    chosen = get_project(store, project)
    counts = project_status(store, chosen)
    groups = {
        "labels": counts.labels,
        "splits": {split: counts.items(split=split) for split in get_args(Split)},
        "domains": {name: counts.items(name) for name in sorted(counts.domains)},
    }
    totals = {
        "items": counts.items(),
        "labelled": counts.items(labelled=True),
        "disputed": counts.items(disputed=True),
        **{state: counts.items(state=state) for state in ("skipped", "flagged", "out_of_scope")},
    }
    active = [run.id for run in list_active_runs(store, chosen)]
    if as_json:
        result_json({"project": chosen.name, "kind": chosen.kind, **totals, **groups, "active_runs": active})
        return
    result(f"{chosen.name} ({KIND_NAMES[chosen.kind]})")
    for title, group in {"items": totals, **groups}.items():
        if parts := [f"{count:,} {name.replace('_', ' ')}" for name, count in group.items() if count]:
            result(f"  {title}: {', '.join(parts)}")
    result(f"  active runs: {', '.join(map(str, active)) or 'none'}")


def backup(file: Path, db: Database = DEFAULT_DATABASE) -> None:
    """Write a consistent copy of the database, even while the app runs. Models are not in it."""
    Store(db, create=False).back_up(file)
    remark(f"Wrote {file}")
