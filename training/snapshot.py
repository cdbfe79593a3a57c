"""The data of a run, fixed when the run starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from corpus.example import Example, L_co
from corpus.overnight.domain import Domain
from corpus.utterance import Utterance


@dataclass(frozen=True)
class Snapshot(Generic[L_co]):
    """Test labels are not in it, and dev labels only measure: no parser learns from them."""

    train: tuple[Example[L_co], ...]
    dev: tuple[Example[L_co], ...] = ()
    """Fully labelled; for OVERNIGHT, those of the target domain."""
    unlabelled: tuple[Utterance, ...] = ()
    """Of the training split; for OVERNIGHT, those of the target domain."""
    target: str = ""
    domains: Mapping[str, Domain] = field(default_factory=dict)
    """For OVERNIGHT, the target and every domain that has an example in `train`."""
