"""Examples for the target domain, made from its schema and the patterns of the training examples."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from corpus.overnight.english import english
from corpus.utterance import Span
from parsers.damp.grammar import Grammar
from parsers.damp.linking import FUNCTION_WORDS
from parsers.damp.loss import Row
from parsers.damp.steps import Step, Steps
from parsers.damp.symbols import Symbol

_NAMED = ("property", "type", "constant")
"""The leaves that belong to a domain, the most constraining first."""

_TRIES = 8
"""Attempts for each example asked for. A domain cannot express every pattern of another."""


class Generator:
    """Refills the form of a training row with symbols of the target domain that have the same traits.

    The new form gets its canonical English, or else the row's own utterance with the names exchanged.
    """

    def __init__(self, grammars: Mapping[str, Grammar], target: str, rows: Sequence[Row], rng: random.Random) -> None:
        self._grammars, self._target, self._rng = grammars, target, rng
        self._grammar = grammars[target]
        spread = Counter(word for word, _ in {(word.lower(), row.domain) for row in rows for word in row.words})
        domains = len({row.domain for row in rows})
        self._general = {word for word, count in spread.items() if count >= max(2, domains / 2)}

    def canonical(self, patterns: Sequence[Row], count: int) -> list[Row]:
        """At most `count` rows in canonical English."""
        made: list[Row] = []
        for row in self._draw(patterns, count, made):
            steps = self._refill(row, kept=set(), exact=False)
            if steps and (form := self._grammar.form(steps)):
                made.append(Row(tuple(english(form, self._grammar.schema).split()), steps, self._target))
        return made

    def reworded(self, patterns: Sequence[Row], count: int) -> list[Row]:
        """At most `count` rows in people's words."""
        mentions = {row: found for row in patterns if (found := self._mentions(row))}
        made: list[Row] = []
        for row in self._draw(list(mentions), count, made):
            unsaid = {step for step in row.steps if _forwards(step) not in mentions[row].values()}
            steps = self._refill(row, kept=unsaid if row.domain == self._target else set(), exact=True)
            if steps and steps != row.steps and self._grammar.form(steps):
                made.append(Row(self._reword(row, mentions[row], steps), steps, self._target))
        return made

    def _draw(self, patterns: Sequence[Row], count: int, made: list[Row]) -> Iterator[Row]:
        for _ in range(_TRIES * count if patterns else 0):
            if len(made) == count:
                return
            yield self._rng.choice(patterns)

    def _symbol(self, domain: str, step: Step) -> Symbol:
        return self._grammars[domain].symbols[self._grammars[domain].index[step]]

    def _refill(self, row: Row, kept: set[Step], exact: bool) -> Steps | None:
        """The row's pattern in the target domain. Equal leaves stay equal, and different ones different."""
        steps = [Step(step.kind) if step.kind in _NAMED and step not in kept else step for step in row.steps]
        chosen = {_forwards(step): _forwards(step) for step in kept}
        for kind in _NAMED:
            for position in [place for place, step in enumerate(steps) if step == Step(kind)]:
                old = self._symbol(row.domain, row.steps[position])
                choices = self._grammar.choices(tuple(steps)) or {}
                symbols = [self._grammar.symbols[one] for one in choices.get(position, ())]
                alike = [symbol.step for symbol in symbols if _alike(old, symbol, exact)]
                if same := chosen.get(_forwards(old.step)):
                    options = [step for step in alike if _forwards(step) == same]
                else:
                    options = [step for step in alike if _forwards(step) not in chosen.values()]
                if not options:
                    return None
                steps[position] = self._rng.choice(options)
                chosen[_forwards(old.step)] = _forwards(steps[position])
        return tuple(steps)

    def _mentions(self, row: Row) -> dict[Span, Step]:
        """Where the utterance names its leaves. Empty if renaming them would not move it to the target domain."""
        words = [word.lower() for word in row.words]
        named = list(dict.fromkeys(_forwards(step) for step in row.steps if step.kind in _NAMED))
        phrases = {step: _core(self._symbol(row.domain, step).words) for step in named}
        found: dict[Span, Step] = {}
        free = set(range(len(words)))
        for step in sorted(named, key=lambda step: (-len(phrases[step]), step.kind)):
            for start in range(len(words)):
                span = range(start, start + len(phrases[step]))
                if free.issuperset(span) and all(map(_same_word, words[start:], phrases[step])):
                    found[span.start, span.stop] = step
                    free.difference_update(span)
        if row.domain == self._target:
            return found
        all_said = all(step in found.values() for step in named if step.kind != "type")
        return found if all_said and all(words[place] in self._general for place in free) else {}

    def _reword(self, row: Row, mentions: Mapping[Span, Step], steps: Steps) -> tuple[str, ...]:
        renamed = {_forwards(old): new for old, new in zip(row.steps, steps, strict=True)}
        words = list(row.words)
        for (start, end), old in sorted(mentions.items(), reverse=True):
            if row.domain != self._target or _forwards(renamed[old]) != old:
                *first, last = _core(self._symbol(self._target, renamed[old]).words)
                plural = words[end - 1].lower() == _core(self._symbol(row.domain, old).words)[-1] + "s"
                words[start:end] = [*first, last + "s" * (plural and not last.endswith("s"))]
        return tuple(words)


def _forwards(step: Step) -> Step:
    return Step(step.kind, step.text.removeprefix("!")) if step.kind == "property" else step


def _alike(old: Symbol, new: Symbol, exact: bool) -> bool:
    """Dates are worded unlike numbers (before, less than), so only canonical English may exchange the two."""
    if old.step.kind == "constant":
        return True
    measures = {old.trait, new.trait} == {"numeric noun", "date noun"}
    return old.backwards == new.backwards and (old.trait == new.trait or (measures and not exact))


def _core(phrase: tuple[str, ...]) -> tuple[str, ...]:
    """A phrase without its opening `is`, `has` or article, which an utterance words in its own way."""
    while len(phrase) > 1 and phrase[0] in FUNCTION_WORDS and phrase[0] != "number":
        phrase = phrase[1:]
    return phrase


def _same_word(said: str, listed: str) -> bool:
    return said.removesuffix("s") == listed.removesuffix("s")
