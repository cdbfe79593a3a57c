"""The entry point. Streamlit and torch take seconds to import, so only the commands that use them do."""

import gc
import io
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from app.cli import data, parsing
from app.cli.options import DEFAULT_DATABASE, Database, ModelFolder, remark, result
from corpus.errors import ParseloomError

cli = typer.Typer(
    help="Annotate utterances, train semantic parsers on them, and see why they parse as they do.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="A loopback address.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8501,
    browser: Annotated[bool, typer.Option(help="Open the app in the browser.")] = True,
    model: ModelFolder = None,
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Start the app. This is also what `parseloom` alone does."""
    if model is None:
        from app.server.serve import serve_app

        serve_app(db, host, port, browser)
    else:
        from app.server.model_only import serve_model

        serve_model(model, host, port)


cli.command("import")(data.import_files)
cli.command()(data.export)
cli.command()(data.fetch)
cli.command()(data.status)
cli.command()(data.backup)
cli.command()(parsing.train)
cli.command()(parsing.evaluate)
cli.command()(parsing.parse)
cli.command()(parsing.inspect)
cli.command()(parsing.export_model)


def main() -> None:
    gc.set_threshold(50_000)  # an import makes millions of small objects, and none of them is garbage
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        result(version("parseloom"))
        return
    if arguments[:1] == ["--db"] and len(arguments) > 2 and not arguments[2].startswith("-"):
        arguments = [*arguments[2:], *arguments[:2]]  # parseloom --db FILE status ...
    elif not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        cli(arguments, prog_name="parseloom")
    except ParseloomError as error:
        remark(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        remark(f"Error: {os.fsdecode(error.filename)}: {error.strerror}" if error.filename else f"Error: {error}")
        sys.exit(1)
