"""More full trees from a few: what a slot holds is replaced by what another slot held."""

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


def _content(steps: _Steps, start: int) -> _Steps:
    """What lies between the brackets of the node that is opened at `start`."""
    depth = 0
    for index in range(start, len(steps)):
        step = steps[index][0]
        depth += -1 if step == CLOSE else step != WORD
        if not depth:
            break
    return steps[start + 1 : index]


def _gist(content: _Steps) -> str:
    """The intent that a slot holds, or else its words."""
    return " ".join(word for _, word in content).lower() if content[0][0] == WORD else content[0][0]


class Swaps:
    def __init__(self, examples: Iterable[Example[Tree]]) -> None:
        self._contents: dict[str, list[_Steps]] = {}
        self._holders: dict[str, list[str]] = {}
        for steps in map(_spelled, examples):
            for start, (step, _) in enumerate(steps):
                if step not in (WORD, CLOSE) and not is_intent(step) and (content := _content(steps, start)):
                    self._contents.setdefault(step, []).append(content)
                    self._holders.setdefault(_gist(content), []).append(step)

    def vary(self, example: Example[Tree], chance: float, rng: random.Random) -> Example[Tree]:
        """Refill each slot of a full tree with the given chance."""
        steps = _spelled(example)
        varied: list[tuple[str, str]] = []
        at = 0
        while at < len(steps):
            varied.append(steps[at])
            if steps[at][0] in self._contents and rng.random() < chance:
                varied += self._draw(steps[at][0], chance, rng)
                at += len(_content(steps, at))
            at += 1
        words = [word for _, word in varied if word]
        return Example(Utterance.from_words(words), Tree.from_steps(step for step, _ in varied))

    def _draw(self, slot: str, reach: float, rng: random.Random) -> _Steps:
        """Slots that have held the same thing, as SOURCE and DESTINATION do, lend to each other."""
        content = rng.choice(self._contents[slot])
        if rng.random() < reach and (kin := [other for other in self._holders[_gist(content)][:50] if other != slot]):
            return rng.choice(self._contents[rng.choice(kin)])
        return content
