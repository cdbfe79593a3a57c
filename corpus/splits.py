"""Which split a text is in when the user does not say."""

import hashlib
import unicodedata
from typing import Literal

Split = Literal["train", "dev", "test"]


def text_key(text: str) -> int:
    """A 63-bit hash that ignores case, spacing and punctuation, so near-copies share it."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    letters = "".join(filter(str.isalnum, folded)) or folded
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=8).digest()) >> 1


def split_by_key(key: int) -> Split:
    """A tenth each for dev and test. It depends on the text alone, so nothing moves as the data grows."""
    return "dev" if key % 10 == 0 else "test" if key % 10 == 1 else "train"
