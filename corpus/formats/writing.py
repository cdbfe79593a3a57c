"""Rows as the lines of an exported file."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from corpus.errors import InputError
from corpus.formats.jsonl import write_row
from corpus.labels import Kind, mode_of, write_label
from corpus.row import Row

ExportFormat = Literal["jsonl", "top", "overnight", "text"]

SUFFIXES: dict[ExportFormat, str] = {"jsonl": ".jsonl", "top": ".txt", "overnight": ".tsv", "text": ".txt"}

_SPECIAL_FIRST = ("=", "+", "-", "@", '"')


def formats_for(kind: Kind) -> tuple[ExportFormat, ...]:
    return "jsonl", kind, "text"


class Export:
    """Once its lines have been read, `notes` says what the format could not hold."""

    def __init__(self, rows: Iterable[Row], layout: ExportFormat, kind: Kind) -> None:
        if layout not in formats_for(kind):
            raise InputError(f"this project cannot be written as {layout}; choose from {', '.join(formats_for(kind))}")
        self._rows, self._layout = rows, layout
        self._left_out: Counter[str] = Counter()
        self._places: set[tuple[str | None, str]] = set()

    def __iter__(self) -> Iterator[str]:
        previous = None
        for row in self._rows:
            if self._layout == "jsonl":
                yield write_row(row) + "\n"
            elif self._layout == "text":
                if previous != (previous := (row.utterance.text, row.split, row.domain)):
                    yield _cell(row.utterance.text) + "\n"
            elif row.label is None or mode_of(row.label) != "full":
                self._left_out["unlabelled items" if row.label is None else "partial labels"] += 1
            else:
                self._places.add((row.split, row.domain))
                label = write_label(row.label, row.utterance)
                yield f"{label}\n" if self._layout == "top" else f"{_cell(row.utterance.text)}\t{label}\n"

    @property
    def notes(self) -> list[str]:
        notes = [f"Left out {what}: {count:,}. The jsonl format holds them." for what, count in self._left_out.items()]
        if len(self._places) > 1:
            notes.append("This format does not say which split or domain a line is in. Export one at a time, or jsonl.")
        return notes


def _cell(text: str) -> str:
    """Text on one line. A space in front keeps a spreadsheet from running it, and import drops that space."""
    line = " ".join(text.split()) if any(mark in text for mark in "\t\r\n") else text.strip()
    return f" {line}" if line.startswith(_SPECIAL_FIRST) else line
