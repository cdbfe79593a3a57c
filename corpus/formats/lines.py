"""Numbered lines, and errors that say which line they are about."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from corpus.errors import InputError
from corpus.utterance import Utterance

T = TypeVar("T")
R = TypeVar("R")


class LineError(InputError):
    def __init__(self, number: int, cause: object) -> None:
        super().__init__(f"line {number}: {cause}")


def filled(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, without the white space around them."""
    return ((number, text) for number, line in enumerate(lines, 1) if (text := line.strip()))


def read_each(numbered: Iterable[tuple[int, T]], read: Callable[[T], R]) -> list[R]:
    results = []
    for number, entry in numbered:
        try:
            results.append(read(entry))
        except InputError as error:
            raise LineError(number, error) from error
    return results


def read_utterances(numbered: Iterable[tuple[int, str]], tokenized: bool) -> list[Utterance]:
    """Texts to parse. Those that are `tokenized` already are split on white space alone."""
    return read_each(numbered, (lambda text: Utterance.align(text, text.split())) if tokenized else Utterance.tokenize)
