"""Sketches: the steps of a form, with blanks for all that the source domains do not share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from corpus.overnight.forms import WORDS
from parsers.damp.steps import LEAVES, OPERATORS, Step, Steps

Pending = tuple[str, ...]
"""The sorts of the arguments that a sketch still lacks, the next one first."""

START: Pending = ("answer",)

_READINGS = {
    "all": "all {0}",
    "get": "{1} of {0}",
    "only": "{0}",
    "records": "records of {0}",
    "flagged": "{0} that {1}",
    "filter": "{0} where {1} {2} {3}",
    "superlative": "{0} with {1} {2}",
    "count superlative": "{0} with {1} count of {2}",
    "count superlative among": "{0} with {1} count of {2} among {3}",
    "count comparative": "{0} where count of {1} {2} {3}",
    "count comparative among": "{0} where count of {1} among {4} {2} {3}",
    "aggregate": "{0} of {1}",
    "either": "{0} or {1}",
    "union": "{0} or {1}",
    "size": "count of {0}",
}


def shared_leaves(sources: Sequence[Iterable[Steps]]) -> Steps:
    """The leaves that occur in more than half of the source domains, each given as its forms.

    One domain shares nothing with another, so with fewer than two only the language's comparators and modes stay.
    """
    if len(sources) < 2:
        return tuple(Step(kind, word) for kind, words in WORDS.items() for word in words)
    counts = Counter(step for forms in sources for step in {step for steps in forms for step in steps if step.text})
    return tuple(sorted(step for step, count in counts.items() if count > len(sources) / 2))


class SketchLanguage:
    """The tokens of the coarse stage: the operators, a blank for each kind of leaf, and the shared leaves."""

    def __init__(self, shared: Steps) -> None:
        self.tokens: Steps = (*map(Step, OPERATORS), *map(Step, LEAVES), *shared)
        self.index = {token: number for number, token in enumerate(self.tokens)}

    def sketch(self, steps: Steps) -> Steps:
        return tuple(step if step in self.index else Step(step.kind) for step in steps)


def is_blank(step: Step) -> bool:
    return not step.text and step.kind in LEAVES


@lru_cache(maxsize=65_536)
def advance(pending: Pending, kind: str) -> Pending | None:
    """What is pending after a step of this kind, or None if the step cannot come next."""
    sort = pending[0]
    if kind in LEAVES:
        return pending[1:] if kind == sort or (kind == "constant" and sort in ("answer", "values")) else None
    fits = sort == "answer" or (sort in ("list", "values") and kind != "size")
    return OPERATORS[kind][1] + pending[1:] if fits else None


def shortest_ending(pending: Pending) -> int:
    """The fewest steps that complete a sketch."""
    return len(pending) + pending.count("list")


def step_name(step: Step) -> str:
    """A step for the user: `filter`, `<property>`, `>=`, `attendee (reversed)`."""
    if not step.text:
        return f"<{step.kind}>" if is_blank(step) else step.kind
    if step.kind == "property" and step.text.startswith("!"):
        return f"{step.text[1:]} (reversed)"
    return step.text.strip("( )")


def sketch_text(sketch: Steps) -> str:
    """A sketch for the user: `all <type> where <property> >= <constant>`."""
    return _text(iter(sketch), nested=False)


def _text(steps: Iterator[Step], nested: bool) -> str:
    step = next(steps)
    if step.kind in LEAVES:
        return step_name(step)
    chained = step.kind not in ("get", "union")
    parts = [_text(steps, nested=bool(place) or not chained) for place in range(len(OPERATORS[step.kind][1]))]
    text = _READINGS[step.kind].format(*parts)
    return f"({text})" if nested and len(parts) > 1 else text
