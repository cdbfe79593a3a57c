"""Utterances, and the one tokeniser that serves import, the editor and parsing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from corpus.errors import InputError, excerpt
from corpus.limits import MAX_CHARACTERS, MAX_WORDS

Span = tuple[int, int]
"""A half-open range."""

# Scripts written without spaces get one token for each character, so that any stretch of them can be labelled.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"
_LETTER = rf"[[\p{{L}}\p{{N}}_]--[{_UNSPACED}]]"
_RUN = rf"{_LETTER}(?:{_LETTER}|[\p{{M}}\u200c\u200d])*"
_INK = r"[^\s\x1c-\x1f]"  # what `str.split` does not split on
_MERIDIEM = rf"(?:[ap]m(?!{_LETTER})|[ap]\.m)"
_TOKEN = regex.compile(
    rf"""
      \d+(?={_MERIDIEM})                            # 7 of 7am
    | (?<={_LETTER})['’]s(?!{_LETTER})              # 's stands alone; I'm and don't stay whole
    | \d+(?:[.,]\d+)+(?={_MERIDIEM}|(?!{_LETTER}))  # 2.5 and 1,000
    | [ap]\.m(?!{_LETTER})
    | {_RUN}(?:['’](?!s(?!{_LETTER})){_RUN})*
    | (?={_INK})(?:(?!\p{{GCB=Prepend}})\X|.)        # anything else: one character as a reader sees it
    """,
    regex.VERBOSE | regex.IGNORECASE | regex.V1,
)


@dataclass(frozen=True)
class Utterance:
    """A text as it was given, with its tokens as offsets in code points."""

    text: str
    tokens: tuple[Span, ...]

    def __post_init__(self) -> None:
        _check_text(self.text)
        if len(self.tokens) > MAX_WORDS:
            raise InputError(f"the utterance has {len(self.tokens)} words; the limit is {MAX_WORDS}")

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(self.text[start:end] for start, end in self.tokens)

    @classmethod
    def tokenize(cls, text: str) -> "Utterance":
        """Split raw text as TOP's own tokens are split: `what 's`, `7 : 20 am`."""
        _check_text(text)
        return cls(text, tuple(match.span() for match in _TOKEN.finditer(text)))

    @classmethod
    def from_words(cls, words: Sequence[str]) -> "Utterance":
        return cls.align(" ".join(words), words)

    @classmethod
    def align(cls, text: str, words: Iterable[str]) -> "Utterance":
        """Keep the given words as the tokens of `text`. They must spell all of it, apart from white space."""
        _check_text(text)
        tokens = []
        at = 0
        for word in words:
            if word.split() != [word]:
                raise InputError(f"the token {excerpt(word)} is empty or has white space in it")
            while at < len(text) and text[at].isspace():
                at += 1
            if text[at : at + len(word)].lower() != word.lower():
                rest = f"goes on with {excerpt(text[at:], 20)}" if at < len(text) else "has ended"
                raise InputError(f"the label has the word {excerpt(word)} where the text {rest}")
            tokens.append((at, at + len(word)))
            at += len(word)
        if text[at:].strip():
            raise InputError(f"the label leaves out the end of the text, {excerpt(text[at:].strip())}")
        return cls(text, tuple(tokens))


def _check_text(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the utterance has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    if not text.strip():
        raise InputError("the utterance is empty")
    if not text.isprintable() and regex.search(r"[\x00\p{Cs}]", text):
        raise InputError("the utterance has a NUL or half a surrogate pair in it, so it is not text")
