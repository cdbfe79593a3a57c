"""Batches of utterances of like length, so that little of the work is padding."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_POOL = 16
"""Batches that are sorted together in training. More would pad less, but make each batch more alike."""
_WORDS_A_BATCH = 1_500


def training_batches(rows: Sequence[T], length: Callable[[T], int], size: int, rng: random.Random) -> list[list[T]]:
    """One epoch, shuffled."""
    shuffled = rng.sample(rows, len(rows))
    batches = []
    for start in range(0, len(shuffled), size * _POOL):
        pool = sorted(shuffled[start : start + size * _POOL], key=length)
        count = max(1, round(len(pool) / size))
        batches += [pool[len(pool) * i // count : len(pool) * (i + 1) // count] for i in range(count)]
    rng.shuffle(batches)
    return batches


def map_in_batches(rows: Sequence[T], length: Callable[[T], int], work: Callable[[list[T]], Sequence[R]]) -> list[R]:
    """Apply `work` to batches of a bounded number of words, and give the results in the order of `rows`."""
    results: dict[int, R] = {}
    for indices in _by_length([length(row) for row in rows]):
        results.update(zip(indices, work([rows[index] for index in indices]), strict=True))
    return [results[index] for index in range(len(rows))]


def _by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > _WORDS_A_BATCH:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
