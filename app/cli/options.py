"""The options that several commands share, and the two streams that they write to."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

Database = Annotated[str, typer.Option("--db", envvar="PARSELOOM_DB", metavar="PATH_OR_URL", help="The database.")]
ProjectName = Annotated[str, typer.Option("--project", "-p", metavar="NAME", help="The project.")]
DomainName = Annotated[str | None, typer.Option("--domain", metavar="NAME", help="The domain.")]
RunId = Annotated[int | None, typer.Option("--run", metavar="ID", help="A run to use in place of the active one.")]
ModelFolder = Annotated[
    Path | None, typer.Option("--model", metavar="FOLDER", help="An exported model, in place of a database.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

DEFAULT_DATABASE = "annotations.db"


def result(line: str) -> None:
    sys.stdout.write(line + "\n")


def result_json(value: object) -> None:
    result(json.dumps(value, ensure_ascii=False))


def remark(line: str) -> None:
    sys.stderr.write(line + "\n")
