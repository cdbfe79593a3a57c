"""Stored models: where each run's is, and loading it."""

from pathlib import Path

from corpus.labels import Kind, Label
from corpus.store.database import Store
from corpus.store.runs import Run
from parsers.parser import Parser


def model_folder(store: Store, run: Run) -> Path:
    return store.models_folder / run.folder


def unfinished_folder(store: Store, run: Run) -> Path:
    return store.models_folder / f"{run.folder}.partial"


def load_parser(kind: Kind, folder: Path) -> Parser[Label]:
    # These imports load torch, which takes seconds.
    if kind == "top":
        from parsers.gbp.parser import GbpParser

        return GbpParser.load(folder).for_parsing()
    from parsers.damp.parser import DampParser

    return DampParser.load(folder)
