"""What GBP is shown: the labels, the parser's own completions of the partial ones, and variations on both.

Completions live for one run. They are never stored, and never count as anyone's label.
"""

from collections.abc import Iterator, Sequence

from corpus.errors import InputError
from corpus.example import Example
from corpus.top.tree import Tree
from parsers.batching import training_batches
from parsers.gbp.decoding import decode_above
from parsers.gbp.edges import least_counts
from parsers.gbp.parser import GbpParser
from training.loop import Trainer
from training.snapshot import Snapshot
from training.swaps import Swaps

_ROUND = 512
"""Rows that are prepared at a time."""
_FULL_SHARE = 0.2
"""Full labels are repeated until they are this share of the rows."""
_COMPLETE_FROM = (0.2, 0.6)
"""The fractions of the run from which each partial label is completed anew, the next time that it comes up."""
_SURE = -12.0
"""The least log-probability of a completion that is used."""
_SWAP = 0.5
_SWAP_FADES = 3_000
"""The number of full labels at which swaps are half as frequent: real trees teach more, where there are enough."""


class Lessons:
    def __init__(self, snapshot: Snapshot[Tree], parser: GbpParser, trainer: Trainer, augment: bool) -> None:
        self._examples = snapshot.train
        self._parser, self._trainer, self._augment = parser, trainer, augment
        self._full = [index for index, example in enumerate(self._examples) if example.label.mode == "full"]
        self._swaps = Swaps(self._examples[index] for index in self._full)
        # Of a label that no whole tree or skeleton has, the parser cannot know where it belongs. It would only guess.
        placed = {label for example in self._examples if example.label.complete for label in example.label.labels}
        self._completable = {
            index for index, example in enumerate(self._examples) if example.label.labels <= placed
        } - set(self._full)
        self._unseen = snapshot.earlier.unseen if snapshot.earlier else ()
        self._complete_from = (0.0,) if snapshot.earlier else _COMPLETE_FROM
        self._completed: dict[int, tuple[int, Example[Tree]]] = {}

    def batches(self, size: int) -> Iterator[Sequence[Example[Tree]]]:
        """Endless."""
        rng = self._trainer.rng
        partial = len(self._examples) - len(self._full)
        repeats = int(partial * _FULL_SHARE / (1 - _FULL_SHARE) / max(len(self._full), 1)) if self._augment else 0
        epoch = [*range(len(self._examples)), *self._full * max(repeats - 1, 0)]
        epoch *= -(-_ROUND // len(epoch))
        while True:
            rng.shuffle(epoch)
            rounds = len(epoch) // _ROUND
            for start in range(rounds):
                unseen = rng.choices(self._unseen, k=min(_ROUND // 3, 4 * len(self._unseen))) if self._unseen else []
                rows = self._prepare(epoch[start::rounds] + unseen)
                yield from training_batches(rows, lambda example: len(example.utterance.tokens), size, rng)

    def _prepare(self, indices: list[int]) -> list[Example[Tree]]:
        if not self._augment:
            return [self._examples[index] for index in indices]
        self._complete(indices)
        rows = [self._completed.get(index, (0, self._examples[index]))[1] for index in indices]
        return [self._vary(row) if row.label.mode == "full" else row for row in rows]

    def _complete(self, indices: list[int]) -> None:
        phase = sum(self._trainer.done >= start for start in self._complete_from)
        due = [
            index
            for index in dict.fromkeys(indices)
            if index in self._completable and self._completed.get(index, (0, None))[0] < phase
        ]
        given = [self._examples[index] for index in due]
        scored = self._parser.score([example.utterance for example in given], [example.label for example in given])
        for index, example, scores in zip(due, given, scored, strict=True):
            found = decode_above(_SURE, scores, example.label, beam=4)
            label = found[0] if found and self._fits(found[0]) else example.label
            self._completed[index] = phase, Example(example.utterance, label)

    def _vary(self, example: Example[Tree]) -> Example[Tree]:
        chance = _SWAP / (1 + len(self._full) / _SWAP_FADES)
        try:
            varied = self._swaps.vary(example, chance, self._trainer.rng)
        except InputError:  # the variation is past the limits of an utterance
            return example
        return varied if self._fits(varied.label) else example

    def _fits(self, tree: Tree) -> bool:
        copies = self._parser.config.copies
        return all(count <= copies.get(label, 0) for label, count in least_counts(tree).items())
