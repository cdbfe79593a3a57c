"""Both stages run on known forms: the training loss, and the attention that explains a parse."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from parsers.damp.grammar import Grammar
from parsers.damp.layers import Decoded
from parsers.damp.linking import Links
from parsers.damp.masks import Mask, fillers, token_mask
from parsers.damp.network import DampNetwork, Reading
from parsers.damp.sketches import START, SketchLanguage, advance, is_blank
from parsers.damp.steps import Steps

_SMOOTHING = 0.05
_POINTING = 0.2
"""Types and coverage settle many blanks by themselves. Without this pull, attention there drifts to any word, and its
heatmap misleads."""


class Row(NamedTuple):
    """An utterance with the steps of a form that its domain's grammar allows."""

    words: tuple[str, ...]
    steps: Steps
    domain: str


class Forced(NamedTuple):
    reading: Reading
    coarse: Decoded
    fine: Decoded
    loss: Tensor
    """[batch]: of the sketch and the filling together."""
    symbols: list[list[int]]
    """[batch, steps]: the symbol in each blank, or else -1."""


class _Gold(NamedTuple):
    sketch: Steps
    token_masks: Mask
    """[steps, tokens]"""
    symbols: list[int]
    """For each step, the symbol in its blank, or else -1."""
    symbol_masks: Mask
    """[steps, symbols]"""


def damp_loss(network: DampNetwork, rows: Sequence[Row], discriminate: bool) -> Tensor:
    """The mean loss. The discriminators join in once batches have both source and target rows."""
    reading, _, fine, loss, symbols = force(network, rows)
    loss = loss + _POINTING * _pointing(fine.relevance, reading.links, symbols)
    if discriminate:
        is_target = torch.tensor([float(row.domain == network.config.target) for row in rows], device=loss.device)
        for odds in (network.coarse_discriminator(reading.coarse), network.fine_discriminator(reading.fine)):
            loss = loss + F.binary_cross_entropy_with_logits(odds, is_target, reduction="none")
    return loss.mean()


def force(network: DampNetwork, rows: Sequence[Row]) -> Forced:
    """Run both decoders on the rows' own steps."""
    golds = [_gold(network.language, network.grammars[row.domain], row.steps) for row in rows]
    reading = network.read([row.words for row in rows], [row.domain for row in rows])
    sketches = [gold.sketch for gold in golds]
    tokens = network.token_ids(sketches)
    padded = [gold.symbols + [-1] * (tokens.shape[1] - len(gold.symbols)) for gold in golds]
    symbols = torch.tensor(padded, device=tokens.device)
    token_scores, coarse = network.sketch_scores(reading.coarse, _shifted(tokens))
    encoded = network.encode_sketches(sketches)
    symbol_scores, fine = network.symbol_scores(reading.fine, reading.symbols, encoded, _shifted(symbols))
    loss = _cross_entropy(token_scores, tokens, [gold.token_masks for gold in golds])
    loss = loss + _cross_entropy(symbol_scores, symbols.clamp(min=0), [gold.symbol_masks for gold in golds])
    return Forced(reading, coarse, fine, loss, padded)


def _pointing(attention: Tensor, links: Sequence[Links], symbols: Sequence[Sequence[int]]) -> Tensor:
    """[batch]: how far each blank's attention, [batch, steps, words], is from the words that name its symbol."""
    naming = np.zeros(attention.shape, dtype=np.float32)
    for row, (link, filled) in enumerate(zip(links, symbols, strict=True)):
        naming[row, :, : len(link.relevance)] = link.relevance.T[filled] * (np.array(filled) >= 0)[:, None]
    shares = torch.from_numpy(naming / naming.sum(-1, keepdims=True).clip(min=1)).to(attention.device)
    return -(shares * attention.clamp(min=1e-6).log()).sum((1, 2))


@lru_cache(maxsize=20_000)
def _gold(language: SketchLanguage, grammar: Grammar, steps: Steps) -> _Gold:
    sketch = language.sketch(steps)
    token_masks, symbols = [], []
    symbol_masks = np.zeros((len(steps), len(grammar.symbols)), dtype=np.bool_)
    pending = START
    for position, (token, step) in enumerate(zip(sketch, steps, strict=True)):
        token_masks.append(token_mask(language, grammar, pending))
        pending = advance(pending, token.kind) or ()
        symbols.append(grammar.index[step] if is_blank(token) else -1)
        if is_blank(token):
            symbol_masks[position, fillers(language, grammar, steps[:position] + sketch[position:], position)] = True
    return _Gold(sketch, np.stack(token_masks), symbols, symbol_masks)


def _shifted(ids: Tensor) -> Tensor:
    return F.pad(ids[:, :-1], (1, 0), value=-1)


def _cross_entropy(scores: Tensor, targets: Tensor, masks: Sequence[Mask]) -> Tensor:
    """[batch]: smoothed, over the allowed choices, summed over the steps that have any."""
    padded = np.zeros(scores.shape, dtype=np.bool_)
    for row, mask in enumerate(masks):
        padded[row, : mask.shape[0], : mask.shape[1]] = mask
    allowed = torch.from_numpy(padded).to(scores.device)
    logs = scores.masked_fill(~allowed, -1e4).log_softmax(-1) * allowed
    right = logs.gather(-1, targets[..., None])[..., 0]
    mean = logs.sum(-1) / allowed.sum(-1).clamp(min=1)
    return -((1 - _SMOOTHING) * right + _SMOOTHING * mean).sum(-1)
