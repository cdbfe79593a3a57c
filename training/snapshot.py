"""The data of a run, fixed when the run starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic

from corpus.example import Example, L_co
from corpus.overnight.domain import Domain


@dataclass(frozen=True)
class Earlier:
    """The model that a run goes on from."""

    folder: Path
    unseen: tuple[int, ...]
    """The indices of the training examples that it has not learned from."""


@dataclass(frozen=True)
class Snapshot(Generic[L_co]):
    """Test labels are not in it, and dev labels only measure: no parser learns from them."""

    train: tuple[Example[L_co], ...]
    dev: tuple[Example[L_co], ...] = ()
    """Fully labelled; for OVERNIGHT, those of the target domain."""
    target: str = ""
    domains: Mapping[str, Domain] = field(default_factory=dict)
    """For OVERNIGHT, the target and every domain that has an example in `train`."""
    earlier: Earlier | None = None
