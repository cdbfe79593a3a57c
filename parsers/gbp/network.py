"""GBP's network: the encoder, a choice of candidate nodes, the node encoder and biaffine edge scores."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import torch
from pydantic import BaseModel, ConfigDict
from torch import Tensor, nn
from torch.nn import functional as F

from corpus.top.tree import is_intent
from parsers.dropout import Dropout
from parsers.encoder import Encoder
from parsers.gbp.edges import ROOT_COLUMN, UNUSED_COLUMN, Copy

_NUMBERED_COPIES = 8
"""Later copies share the last one's embedding."""
_SHAPES = 4


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    width: int = 256
    layers: int = 2
    heads: int = 4
    feed_forward: int = 512
    biaffine: int = 256
    dropout: float = 0.1
    pruned: bool = True
    """Whether only the likeliest nodes reach the node encoder. A tree uses few, and the rest are most of the work."""


class Scores(NamedTuple):
    presence: Tensor
    """[batch, all nodes]: the logit that a node is in the tree."""
    candidates: Tensor
    """[batch, nodes]: ascending indices into all nodes."""
    edges: Tensor
    """[batch, words + nodes, nodes + 2]: log-probabilities of each row's parent. Rows of padding mean nothing."""


class _Layer(nn.Module):
    """A Transformer layer with plain attention, whose backward pass is the quicker one on a CPU."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.attend = nn.Sequential(nn.LayerNorm(shape.width), nn.Linear(shape.width, 3 * shape.width))
        self.merge = nn.Linear(shape.width, shape.width)
        self.feed = nn.Sequential(
            nn.LayerNorm(shape.width),
            nn.Linear(shape.width, shape.feed_forward),
            nn.ReLU(),
            nn.Linear(shape.feed_forward, shape.width),
        )

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        query, key, value = self.attend(states).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        weights = (query @ key.mT * query.shape[-1] ** -0.5 + bias).softmax(-1)
        states = states + self.merge((weights @ value).transpose(1, 2).flatten(2))
        return torch.add(states, self.feed(states))


class GbpNetwork(nn.Module):
    label_of: Tensor
    number_of: Tensor
    intent: Tensor
    names: Tensor

    def __init__(self, encoder: Encoder, copies: Mapping[str, int], shape: Shape) -> None:
        super().__init__()
        self.encoder = encoder
        self.shape = shape
        ends = zip(copies.items(), accumulate(copies.values()), strict=True)
        self.copies = {label: range(end - count, end) for (label, count), end in ends}
        """Where each label's copies are in `nodes`."""
        self.nodes = [Copy(label, number) for label, count in copies.items() for number in range(count)]
        for name, values in {
            "label_of": [index for index, count in enumerate(copies.values()) for _ in range(count)],
            "number_of": [min(node.number, _NUMBERED_COPIES - 1) for node in self.nodes],
            "intent": [is_intent(node.label) for node in self.nodes],
        }.items():
            self.register_buffer(name, torch.tensor(values), persistent=False)
        self.register_buffer("names", torch.zeros(len(copies), encoder.width))
        width = shape.width
        self.dropout = Dropout(shape.dropout)
        self.word = nn.Linear(encoder.width, width)
        self.word_shape = nn.Embedding(_SHAPES, width)
        self.position = nn.Linear(3, width)
        self.name = nn.Linear(encoder.width, 2 * width)
        self.label = nn.Parameter(torch.randn(len(copies), 2 * width) * 0.1)
        self.number = nn.Parameter(torch.randn(_NUMBERED_COPIES, 2 * width) * 0.3)
        self.presence_bias = nn.Parameter(-4.0 - 2.0 * self.number_of)
        self.root_and_unused = nn.Parameter(torch.randn(2, width) * 0.3)
        self.layers = nn.ModuleList(_Layer(shape) for _ in range(shape.layers))
        self.norm = nn.LayerNorm(width)
        self.as_child = nn.Linear(width, shape.biaffine)
        self.as_parent = nn.Linear(width, shape.biaffine)
        self.bilinear = nn.Linear(shape.biaffine, shape.biaffine + 1, bias=False)
        nn.init.normal_(self.word_shape.weight, std=0.1)

    @torch.no_grad()
    def read_names(self) -> None:
        """Start each label from the meaning of its name, so that DATE_TIME_ARRIVAL begins near DATE_TIME."""
        meanings = self.encoder([label[3:].lower().replace("_", " ").split() or ["_"] for label in self.copies]).summary
        self.names.copy_(F.normalize(meanings - meanings.mean(0), dim=-1) * self.encoder.width**0.5 * 0.5)

    @torch.no_grad()
    def inherit(self, earlier: "GbpNetwork") -> None:
        """Take over the weights of a network that had some of these labels and copies. Call `read_names` first."""
        labels = [list(self.copies).index(label) for label in earlier.copies]
        rows = {"names": labels, "label": labels, "presence_bias": [self.nodes.index(node) for node in earlier.nodes]}
        weights = self.state_dict()
        for name, learned in earlier.state_dict().items():
            weights[name][rows.get(name, ...)] = learned

    def forward(self, sentences: Sequence[Sequence[str]], forced: Tensor | None = None) -> Scores:
        """`forced` is [batch, all nodes], true on nodes that must be candidates."""
        words, mask = self._words(sentences)
        length = words.shape[1]
        labels = self.label + self.name(self.names)
        probes, embeddings = (labels[self.label_of] + self.number[self.number_of]).chunk(2, dim=-1)
        affinity = (probes @ words.mT).float() * words.shape[-1] ** -0.5 * 2
        affinity = affinity.masked_fill(~mask[:, None], -torch.inf)
        presence = affinity.logsumexp(-1) + self.presence_bias
        candidates = self._candidates(presence.detach(), forced, length)

        affinity = affinity.gather(1, candidates[..., None].expand(-1, -1, length))
        nodes = embeddings[candidates]
        if self.shape.pruned:
            nodes = nodes + affinity.softmax(-1) @ words
        states = torch.cat(
            [words, nodes.to(words.dtype), self.root_and_unused.to(words.dtype).expand(len(words), -1, -1)], dim=1
        )
        bias = F.pad(torch.where(mask, 0.0, -torch.inf), (0, states.shape[1] - length))[:, None, None].to(words.dtype)
        for layer in self.layers:
            states = layer(states, bias)
        states = self.norm(states)

        children = F.gelu(self.as_child(states[:, :ROOT_COLUMN]))
        parents = self.bilinear(F.gelu(self.as_parent(states[:, length:])))
        edges = (children @ parents[..., 1:].mT + parents[:, None, :, 0]).float() * self.shape.biaffine**-0.25
        return Scores(
            presence, candidates, edges.masked_fill(~self._legal(candidates, length), -torch.inf).log_softmax(-1)
        )

    def _words(self, sentences: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor]:
        """The encoder's words with their capitals, which an uncased encoder drops, and their place in the sentence."""
        encoded, mask, _ = self.encoder(sentences)
        length = mask.shape[1]
        shapes = [[_shape(word) for word in words] + [0] * (length - len(words)) for words in sentences]
        place = torch.arange(length, device=mask.device) / mask.sum(1, keepdim=True)
        waves = torch.stack([2 * place - 1, (place * torch.pi).sin(), (place * 2 * torch.pi).sin()], dim=-1)
        words = self.word(self.dropout(encoded)) + self.position(waves)
        return words + self.word_shape(torch.tensor(shapes, device=mask.device)).to(words.dtype), mask

    def _candidates(self, presence: Tensor, forced: Tensor | None, length: int) -> Tensor:
        count = 8 + length // 2 if self.shape.pruned else len(self.nodes)
        if forced is not None:
            presence = presence.masked_fill(forced, 1e4)
            count = max(count, int(forced.sum(1).max()) + 3)
        # A copy never outranks an earlier one, and the likeliest intent is always there to be the root.
        for number in range(1, int(self.number_of.max()) + 1):
            presence = torch.where(self.number_of >= number, presence.minimum(presence.roll(1, 1) - 0.01), presence)
        root = presence.masked_fill(~self.intent, -torch.inf).argmax(1, keepdim=True)
        return presence.scatter(1, root, torch.inf).topk(min(count, len(self.nodes))).indices.sort().values

    def _legal(self, candidates: Tensor, length: int) -> Tensor:
        intent = self.intent[candidates]
        legal = intent.new_zeros(len(intent), length + intent.shape[1], intent.shape[1] + 2)
        legal[:, :length, :ROOT_COLUMN] = True
        legal[:, length:, :ROOT_COLUMN] = intent[:, :, None] != intent[:, None]
        legal[:, length:, ROOT_COLUMN] = intent
        legal[:, length:, UNUSED_COLUMN] = True
        return legal


def _shape(word: str) -> int:
    return 3 if word[0].isdigit() else 2 if word.isupper() else 1 if word[0].isupper() else 0
