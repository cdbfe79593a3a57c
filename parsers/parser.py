"""The contract between a parser and everything that trains, stores or shows it. Importing it does not load torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from corpus.utterance import Utterance

L_co = TypeVar("L_co", covariant=True)


@dataclass(frozen=True)
class Prediction(Generic[L_co]):
    """A parser's tree or form. It is never stored as a person's label."""

    label: L_co
    confidence: float
    """The estimated probability that the whole label is right."""


@dataclass(frozen=True)
class Matrix:
    """The numbers behind one heatmap. Each row is a distribution over the columns."""

    name: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: tuple[tuple[float, ...], ...]
    chosen: tuple[int, ...] = ()
    """For each row, the column that the parse uses, where the matrix stands for a choice."""


@dataclass(frozen=True)
class Explanation(Generic[L_co]):
    """A prediction with the numbers that led to it.

    GBP has one matrix, `edges`. DAMP has `coarse plain`, `coarse relevance`, `fine plain` and `fine relevance`.
    """

    words: tuple[str, ...]
    prediction: Prediction[L_co]
    matrices: tuple[Matrix, ...]
    sketch: str | None = None
    prior: tuple[float, ...] = ()
    """How relevant each word is to the domain, from 0 to 1."""


class Parser(Protocol[L_co]):
    """A trained parser. `domain` matters to DAMP alone, and defaults to its target domain."""

    def parse(self, utterances: Sequence[Utterance], domain: str | None = None) -> Sequence[Prediction[L_co]]:
        """Parse any number of utterances, in batches of the parser's choosing."""

    def explain(self, utterance: Utterance, domain: str | None = None) -> Explanation[L_co]: ...

    def save(self, folder: Path) -> None:
        """Write all that the class's `load(folder)` needs into an existing folder."""
