"""The parts that both stages have: a decoder with domain-relevance attention, and a domain discriminator."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

State = tuple[Tensor, Tensor]
"""An LSTM's hidden and cell state, each [1, batch, size]."""


class Words(NamedTuple):
    """A batch of utterances as one stage sees them."""

    vectors: Tensor
    """[batch, words, size]"""
    mask: Tensor
    """[batch, words]: true on real words."""
    prior: Tensor
    """[batch, words]: relevance to the domain, from 0 to 1."""
    summary: Tensor
    """[batch, size]: the mean of the vectors."""

    def select(self, rows: Tensor) -> "Words":
        return Words(*(tensor.index_select(0, rows) for tensor in self))


class Decoded(NamedTuple):
    output: Tensor
    """[batch, steps, size]"""
    plain: Tensor
    """[batch, steps, words]: attention by the scores alone."""
    relevance: Tensor
    """[batch, steps, words]: attention by the scores and the prior."""
    state: State


class Decoder(nn.Module):
    """An LSTM that attends twice at each step. `lean` is added to the score of a word that is fully relevant.

    Attention does not feed back into the LSTM, so training takes all steps in one call.
    """

    def __init__(self, size: int, dropout: float, lean: float) -> None:
        super().__init__()
        self.lean = lean
        self.start = nn.Linear(size, size)
        self.lstm = nn.LSTM(size, size, batch_first=True)
        self.query = nn.Linear(size, size)
        self.join = nn.Linear(3 * size, size)
        self.dropout = nn.Dropout(dropout)

    def forward(self, inputs: Tensor, words: Words, state: State | None) -> Decoded:
        """`inputs` is [batch, steps, size]."""
        vectors = words.vectors
        hidden, after = self.lstm((inputs + self.start(words.summary)[:, None]).float(), state)
        scores = (self.query(hidden) @ vectors.mT).float() * vectors.shape[-1] ** -0.5
        scores = scores.masked_fill(~words.mask[:, None], -torch.inf)
        plain, relevance = scores.softmax(-1), (scores + self.lean * words.prior[:, None]).softmax(-1)
        output = self.join(torch.cat([hidden, plain @ vectors, relevance @ vectors], dim=-1)).tanh()
        return Decoded(self.dropout(output), plain, relevance, after)


class SketchEncoder(nn.Module):
    """A BiLSTM. It reverses each row within its length, which on a CPU is much quicker than packing."""

    def __init__(self, tokens: int, size: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(tokens, size // 2)
        self.forwards = nn.LSTM(size // 2, size // 2, batch_first=True)
        self.backwards = nn.LSTM(size // 2, size // 2, batch_first=True)

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        """[batch, steps] and [batch] to [batch, steps, size]."""
        mirror = (lengths[:, None] - 1 - torch.arange(tokens.shape[1], device=tokens.device)).clamp(min=0)
        left = self.forwards(self.embedding(tokens))[0]
        right = self.backwards(self.embedding(tokens.gather(1, mirror)))[0]
        return torch.cat([left, right.gather(1, mirror[..., None].expand_as(right))], dim=-1)


class Discriminator(nn.Module):
    """Tells target utterances from source ones. The gradient that reaches the words is multiplied by `pull`.

    A negative `pull` is gradient reversal: the discriminator still learns, and the encoder learns to defeat it.
    """

    def __init__(self, size: int, pull: float) -> None:
        super().__init__()
        self.pull = pull
        self.pool = nn.Linear(size, 1, bias=False)
        self.decide = nn.Linear(size, 1)

    def forward(self, words: Words) -> Tensor:
        """[batch]: the log odds of the target domain."""
        vectors = words.vectors.detach() + self.pull * (words.vectors - words.vectors.detach())
        weights = self.pool(vectors).float().masked_fill(~words.mask[..., None], -torch.inf).softmax(1)
        odds: Tensor = self.decide((weights * vectors).sum(1))
        return odds[:, 0].float()
