r"""TOP's bracket notation: `[IN:CREATE_ALARM wake me [SL:DATE_TIME at noon ] ]`.

A bracket or backslash that belongs to a word is written `\[`, `\]` or `\\`.
"""

import re
from collections.abc import Sequence

from corpus.errors import InputError, excerpt
from corpus.limits import MAX_CHARACTERS
from corpus.top.tree import CLOSE, WORD, Tree
from corpus.top.validity import checked_tree

_OPENING = r"\[(?:IN|SL):"
_PART = re.compile(rf"(\])|(?={_OPENING})\[([^\s\[\]]*)|((?:\\[\[\]\\]|(?!{_OPENING})[^\s\]])+)", re.IGNORECASE)
_LONGEST = 25 * MAX_CHARACTERS


def looks_like_tree(text: str) -> bool:
    return re.match(rf"\s*{_OPENING}", text, re.IGNORECASE) is not None


def read_tree(text: str) -> tuple[list[str], Tree]:
    """The words and the full tree."""
    words, tree = _read(text)
    if not words:
        raise InputError("the tree has no words")
    return words, checked_tree(len(words), tree.nodes, None, complete=True)


def read_skeleton(text: str, words: int) -> Tree:
    """A nonterminal-only label for an utterance of this many words."""
    inside, tree = _read(text)
    if inside:
        raise InputError(f"a skeleton has only nodes, and this one has the word {excerpt(inside[0])}")
    return checked_tree(words, Tree.nonterminal_only(tree.nodes, words).nodes, None, complete=True)


def write_tree(tree: Tree, words: Sequence[str]) -> str:
    """A full tree with its words, or a skeleton."""
    escaped = (re.sub(r"[\[\]\\]", r"\\\g<0>", word) for word in words)
    return " ".join(next(escaped) if step == WORD else step if step == CLOSE else f"[{step}" for step in tree.steps())


def _read(text: str) -> tuple[list[str], Tree]:
    if len(text) > _LONGEST:
        raise InputError(f"the tree has {len(text):,} characters; the limit is {_LONGEST:,}")
    if not looks_like_tree(text):
        raise InputError(f"a tree starts with [IN:NAME, and this starts with {excerpt(text.strip(), 20)}")
    steps: list[str] = []
    words: list[str] = []
    depth = 0
    for close, label, word in _PART.findall(text):
        if steps and not depth:
            extra = close or label or word
            raise InputError(rf"{excerpt(extra)} comes after the root has closed; a bracket in a word is written \]")
        steps.append(close or label or WORD)
        depth += -1 if close else 1 if label else 0
        if word:
            words.append(re.sub(r"\\([\[\]\\])", r"\1", word) if "\\" in word else word)
    if depth:
        raise InputError(f"the tree lacks {depth} closing bracket{'s' * (depth > 1)}")
    return words, Tree.from_steps(steps)
