"""SEMPRE's `.examples` files: a lisp list with an utterance and a target formula for each example."""

import re
from collections.abc import Iterator, Sequence

from corpus.formats.lines import LineError

_START = re.compile(r"^\s*\(example\b", re.MULTILINE)
_UTTERANCE = re.compile(r'\(utterance\s+"((?:[^"\\]|\\.)*)"\s*\)')
_FORMULA = re.compile(r"\(targetFormula\s+")


def has_examples(lines: Sequence[str]) -> bool:
    return any(map(_START.match, lines[:50]))


def read_examples(lines: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    starts = [index for index, line in enumerate(lines) if _START.match(line)]
    if not starts:
        raise LineError(1, "expected (example")
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        example = " ".join(lines[start:end])
        utterance = _UTTERANCE.search(example)
        if utterance is None:
            raise LineError(start + 1, 'the example has no (utterance "...")')
        formula = _FORMULA.search(example, utterance.end()) or _FORMULA.search(example, 0, utterance.start())
        form = _first_list(example[formula.end() :]) if formula else ""
        yield start + 1, {"text": re.sub(r"\\(.)", r"\1", utterance[1]), "form": form}


def _first_list(text: str) -> str:
    depth = 0
    for bracket in re.finditer(r"[()]", text):
        depth += 1 if bracket[0] == "(" else -1
        if depth <= 0:
            return text[: bracket.end()]
    return text
