"""More full trees from a few: a slot is replaced by another of the same label."""

import random
from collections.abc import Iterable

from corpus.example import Example
from corpus.top.tree import CLOSE, WORD, Tree, is_intent
from corpus.utterance import Utterance

_Steps = tuple[tuple[str, str], ...]
"""Each step of a tree with its word, which is empty for a bracket."""


def _spelled(example: Example[Tree]) -> _Steps:
    words = iter(example.utterance.words)
    return tuple((step, next(words) if step == WORD else "") for step in example.label.steps())


def _end(steps: _Steps, start: int) -> int:
    """Just past the step that closes the node opened at `start`."""
    depth = 0
    for index in range(start, len(steps)):
        step = steps[index][0]
        depth += -1 if step == CLOSE else step != WORD
        if not depth:
            break
    return index + 1


def _is_slot(step: str) -> bool:
    return step not in (WORD, CLOSE) and not is_intent(step)


class Swaps:
    def __init__(self, examples: Iterable[Example[Tree]]) -> None:
        self._slots: dict[str, list[_Steps]] = {}
        for steps in map(_spelled, examples):
            for start, (step, _) in enumerate(steps):
                if _is_slot(step):
                    self._slots.setdefault(step, []).append(steps[start : _end(steps, start)])

    def vary(self, example: Example[Tree], chance: float, rng: random.Random) -> Example[Tree]:
        """Replace each slot of a full tree with the given chance."""
        steps = _spelled(example)
        varied: list[tuple[str, str]] = []
        at = 0
        while at < len(steps):
            if steps[at][0] in self._slots and rng.random() < chance:
                varied += rng.choice(self._slots[steps[at][0]])
                at = _end(steps, at)
            else:
                varied.append(steps[at])
                at += 1
        words = [word for _, word in varied if word]
        return Example(Utterance.from_words(words), Tree.from_steps(step for step, _ in varied))
