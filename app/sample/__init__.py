"""The built-in sample: a TOP project and an OVERNIGHT project. Its utterances are invented and model-labelled."""

from pathlib import Path

from corpus.formats.reading import Options, read_files
from corpus.store.database import Store
from corpus.store.importing import store_contents
from corpus.store.projects import Project

_FOLDER = Path(__file__).parent
_FILES = {
    "sample-assistant": [_FOLDER / "assistant.jsonl"],
    "sample-plants": [_FOLDER / "questions.jsonl", *sorted(_FOLDER.glob("*.triples.tsv"))],
}


def add_sample(store: Store) -> list[Project]:
    """Adding it again changes nothing."""
    return [store_contents(store, name, read_files(files, Options())).project for name, files in _FILES.items()]
