"""What a parser learns from."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from corpus.utterance import Utterance

L_co = TypeVar("L_co", covariant=True)


@dataclass(frozen=True)
class Example(Generic[L_co]):
    """An utterance with its label, a tree or a form."""

    utterance: Utterance
    label: L_co
    domain: str = ""
