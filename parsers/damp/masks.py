"""What each stage may choose next. Training and search normalise over the same choices."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from corpus.limits import MAX_NODES
from parsers.damp.grammar import Grammar
from parsers.damp.sketches import Pending, SketchLanguage, advance, shortest_ending
from parsers.damp.steps import Step, Steps

Mask = NDArray[np.bool_]

_ANY_LENGTH = 2 * MAX_NODES
"""More steps than any form within the limits has."""

_NEEDED_TRAITS = {"records": "role", "flagged": "flag"}


@lru_cache(maxsize=20_000)
def token_mask(language: SketchLanguage, grammar: Grammar, pending: Pending, room: int = _ANY_LENGTH) -> Mask:
    """[tokens]: those that can come next in a sketch of this domain that must end within `room` more steps."""
    traits = {symbol.trait for symbol in grammar.symbols}

    def fits(token: Step) -> bool:
        after = advance(pending, token.kind)
        if after is None or shortest_ending(after) >= room:
            return False
        return token in grammar.index if token.text else _NEEDED_TRAITS.get(token.kind, "word") in traits

    return np.array([fits(token) for token in language.tokens])


def fillers(language: SketchLanguage, grammar: Grammar, steps: Steps, position: int) -> list[int]:
    """The symbols that fit the blank at `position`. A shared leaf is not among them: it has a sketch of its own."""
    choices = grammar.choices(steps)
    return [one for one in choices[position] if grammar.symbols[one].step not in language.index] if choices else []
