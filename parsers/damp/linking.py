"""How much each word of an utterance is like the name of each symbol, by the encoder's frozen piece embeddings."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parsers.damp.symbols import TRAITS, Symbol
from parsers.encoder import Encoder

Floats = NDArray[np.floating]

FUNCTION_WORDS = frozenset(
    [
        "a",
        "an",
        "the",
        "is",
        "are",
        "has",
        "have",
        "of",
        "for",
        "with",
        "in",
        "on",
        "at",
        "to",
        "over",
        "number",
        *"()-.,:'",
    ]
)
"""Words that say nothing about which symbol a phrase names."""

_UNRELATED, _SAME = 0.25, 0.7
"""The cosines at which a word starts to count as relevant to the domain, and counts in full."""


class Links(NamedTuple):
    likeness: Floats
    """[words, symbols]: a word's greatest cosine with a word of the symbol's phrase."""
    relevance: Floats
    """[words, symbols]: the likeness as a share from 0 to 1, and 0 for a function word."""
    coverage: Floats
    """[symbols]: how well the utterance matches the words of the phrase, on average."""
    traits: Floats
    """[words, traits]: a word's relevance to the symbols of each trait, from 0 to 1."""


class Linker:
    """Links utterances to the symbols of one domain."""

    def __init__(self, encoder: Encoder, symbols: Sequence[Symbol]) -> None:
        self._encoder = encoder
        self._table: Floats = encoder.body.get_input_embeddings().state_dict()["weight"].cpu().numpy()
        self._centre = self._table.mean(0)
        phrases = [[word for word in one.words if word not in FUNCTION_WORDS] or one.words for one in symbols]
        self._vectors = np.stack([self._vector(word) for phrase in phrases for word in phrase])
        self._lengths = np.array([len(phrase) for phrase in phrases], dtype=np.float32)
        self._starts = np.cumsum([0, *map(len, phrases[:-1])])
        self._traits = np.array([[one.trait == trait != "word" for one in symbols] for trait in TRAITS])
        self._word = lru_cache(maxsize=8192)(self._match)

    def link(self, words: Sequence[str]) -> Links:
        matches = zip(*(self._word(word.lower()) for word in words), strict=True)
        cosines, likeness, relevance, traits = map(np.stack, matches)
        return Links(likeness, relevance, np.add.reduceat(cosines.max(0), self._starts) / self._lengths, traits)

    def _vector(self, word: str) -> Floats:
        vector: Floats = self._table[self._encoder.pieces(word)].mean(0) - self._centre
        return vector / max(float(np.linalg.norm(vector)), 1e-6)

    def _match(self, word: str) -> tuple[Floats, Floats, Floats, Floats]:
        cosines = self._vectors @ self._vector(word)
        likeness = np.maximum.reduceat(cosines, self._starts)
        relevance = np.clip((likeness - _UNRELATED) / (_SAME - _UNRELATED), 0, 1) * (word not in FUNCTION_WORDS)
        return cosines, likeness, relevance, (self._traits * relevance).max(1)
