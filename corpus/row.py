"""What goes into and comes out of the database, whatever the file format."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from corpus.labels import Label, Origin
from corpus.overnight.facts import Fact
from corpus.overnight.schema import Schema
from corpus.splits import Split
from corpus.utterance import Utterance

State = Literal["open", "skipped", "flagged", "out_of_scope"]

IMPORT_AUTHOR = "import"


@dataclass(frozen=True, slots=True)
class Row:
    """One label with its item, or one unlabelled item."""

    utterance: Utterance
    label: Label | None = None
    split: Split | None = None
    domain: str = ""
    annotator: str = IMPORT_AUTHOR
    origin: Origin = "imported"
    seconds: float | None = None
    """The time that the annotator spent."""
    labelled_at: datetime | None = None
    state: State = "open"
    comment: str = ""


@dataclass
class Contents:
    """All that some files hold. Facts and schemas are keyed by their domain."""

    rows: list[Row] = field(default_factory=list)
    facts: dict[str, list[Fact]] = field(default_factory=dict)
    schemas: dict[str, Schema] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What was left out, for the user to know."""
