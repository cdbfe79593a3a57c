"""DAMP's network: scores for the next token of a sketch, and for the symbol that fills each blank."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import torch
import torch.nn.functional as F
from pydantic import BaseModel, ConfigDict
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from corpus.overnight.schema import Schema
from parsers.damp.grammar import Grammar
from parsers.damp.layers import Decoded, Decoder, Discriminator, SketchEncoder, State, Words
from parsers.damp.linking import Linker, Links
from parsers.damp.sketches import SketchLanguage
from parsers.damp.steps import Steps
from parsers.damp.symbols import TRAITS
from parsers.device import device_of, inference
from parsers.encoder import Encoder


class DampConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    target: str
    schemas: dict[str, Schema]
    """Of the target and of each source domain."""
    shared: Steps
    """The leaves that stay in a sketch."""
    longest: int = 24
    """The most steps in a form that the search considers."""
    size: int = 256
    dropout: float = 0.2


class Symbols(NamedTuple):
    """For a batch of utterances, the symbols of each one's domain."""

    keys: Tensor
    """[symbols of all domains, size]"""
    ids: Tensor
    """[batch, symbols]: rows of `keys`."""
    match: Tensor
    """[batch, words, symbols]: positive, and large where the word names the symbol."""
    coverage: Tensor
    """[batch, symbols]"""

    def select(self, rows: Tensor) -> "Symbols":
        return Symbols(self.keys, *(tensor.index_select(0, rows) for tensor in self[1:]))


class Reading(NamedTuple):
    coarse: Words
    fine: Words
    symbols: Symbols
    links: list[Links]


class DampNetwork(nn.Module):
    """No parameter belongs to a domain: a symbol is known by its name and its trait, so weights fit any schema."""

    names: Tensor
    """[symbols of all domains, width]: each phrase's embedding by the encoder before it was fine-tuned."""
    traits: Tensor

    def __init__(self, encoder: Encoder, config: DampConfig) -> None:
        super().__init__()
        self.encoder, self.config = encoder, config
        self.language = SketchLanguage(config.shared)
        self.grammars = {name: Grammar(schema) for name, schema in config.schemas.items()}
        self._linkers: dict[str, Linker] = {}
        self._symbols = [symbol for grammar in self.grammars.values() for symbol in grammar.symbols]
        starts = accumulate((len(grammar.symbols) for grammar in self.grammars.values()), initial=0)
        self._starts = dict(zip(self.grammars, starts, strict=False))
        self.register_buffer("names", torch.zeros(len(self._symbols), encoder.width))
        traits = [2 * TRAITS.index(symbol.trait) + symbol.backwards for symbol in self._symbols]
        self.register_buffer("traits", torch.tensor(traits), persistent=False)

        size, tokens = config.size, len(self.language.tokens)
        self.dropout = nn.Dropout(config.dropout)
        self.project = nn.Linear(encoder.width, 2 * size)
        self.project_traits = nn.Linear(len(TRAITS), 2 * size, bias=False)
        self.norm = nn.LayerNorm(size, elementwise_affine=False)

        self.token_embedding = nn.Embedding(tokens + 1, size)
        self.coarse_decoder = Decoder(size, config.dropout, lean=-3.0)
        self.coarse_discriminator = Discriminator(size, pull=-0.1)
        self.next_token = nn.Linear(size, tokens)

        self.sketch_encoder = SketchEncoder(tokens, size)
        self.name_key = nn.Linear(encoder.width, size)
        self.trait_key = nn.Embedding(2 * len(TRAITS), size)
        self.fine_decoder = Decoder(size, config.dropout, lean=3.0)
        self.fine_discriminator = Discriminator(size, pull=0.2)
        self.symbol_query = nn.Linear(size, size + 1)
        self.match_weights = nn.Parameter(torch.tensor([0.8, 0.4]))

    def embed_names(self) -> None:
        """Call once, before the encoder is fine-tuned."""
        phrases = [symbol.words for symbol in self._symbols]
        with inference(self):
            parts = [self.encoder(phrases[start : start + 128]).summary for start in range(0, len(phrases), 128)]
        self.names.copy_(F.normalize(torch.cat(parts).float(), dim=-1))

    def read(self, sentences: Sequence[Sequence[str]], domains: Sequence[str]) -> Reading:
        device = device_of(self)
        links = [self._linker(domain).link(words) for words, domain in zip(sentences, domains, strict=True)]
        most = max(len(link.coverage) for link in links)
        likeness = torch.zeros(len(links), max(map(len, sentences)), most)
        for row, link in enumerate(links):
            likeness[row, : len(link.likeness), : len(link.coverage)] = torch.from_numpy(link.likeness)
        coverage = pad_sequence([torch.from_numpy(link.coverage) for link in links], batch_first=True).to(device)
        traits = pad_sequence([torch.from_numpy(link.traits) for link in links], batch_first=True).to(device)
        # Past the end of a domain's symbols come those of others, which no mask ever allows.
        ids = torch.tensor([self._starts[domain] for domain in domains])[:, None] + torch.arange(most)
        ids = ids.clamp(max=len(self.names) - 1).to(device)

        words, mask, _ = self.encoder(sentences)
        stages = self.project(self.dropout(words)) + self.project_traits(traits)
        shares = (mask / mask.sum(1, keepdim=True))[..., None]
        coarse, fine = (
            Words(vectors, mask, traits.amax(-1), (shares * vectors).sum(1))
            for vectors in (self.dropout(self.norm(half.float())) for half in stages.chunk(2, dim=-1))
        )
        keys = self.name_key(self.dropout(self.names) * self.names.shape[-1] ** 0.5) + self.trait_key(self.traits) / 2
        in_context = (F.normalize(words, dim=-1) @ self.names[ids].mT).float()
        match = (10 * (self.match_weights[0] * in_context + self.match_weights[1] * likeness.to(device))).exp()
        return Reading(coarse, fine, Symbols(keys, ids, match, coverage), links)

    def sketch_scores(self, words: Words, previous: Tensor, state: State | None = None) -> tuple[Tensor, Decoded]:
        """[batch, steps, tokens] logits, given each step's previous token, [batch, steps]; -1 opens a sketch."""
        decoded = self.coarse_decoder(self.token_embedding(previous + 1), words, state)
        return self.next_token(decoded.output).float(), decoded

    def encode_sketches(self, sketches: Sequence[Steps]) -> Tensor:
        """[batch, steps, size]"""
        lengths = torch.tensor([len(sketch) for sketch in sketches], device=device_of(self))
        vectors: Tensor = self.sketch_encoder(self.token_ids(sketches), lengths)
        return vectors

    def token_ids(self, sketches: Sequence[Steps]) -> Tensor:
        """[batch, steps], padded with 0."""
        longest = max(map(len, sketches))
        ids = [[self.language.index[step] for step in sketch] + [0] * (longest - len(sketch)) for sketch in sketches]
        return torch.tensor(ids, device=device_of(self))

    def symbol_scores(
        self, words: Words, symbols: Symbols, sketches: Tensor, previous: Tensor, state: State | None = None
    ) -> tuple[Tensor, Decoded]:
        """[batch, steps, symbols] logits, given encoded sketches and the symbol of each previous step, or else -1."""
        size = self.config.size
        filled = F.embedding(symbols.ids.gather(1, previous.clamp(min=0)), symbols.keys)
        decoded = self.fine_decoder(3 * sketches + filled * (previous >= 0)[..., None], words, state)
        query, gate = self.symbol_query(decoded.output).split([size, 1], dim=-1)
        learnt = (query @ symbols.keys.T).gather(2, symbols.ids[:, None].expand(-1, previous.shape[1], -1))
        named = (decoded.relevance @ symbols.match).float().log()
        return learnt.float() * size**-0.5 + named + (3 + gate.float()) * symbols.coverage[:, None], decoded

    def _linker(self, domain: str) -> Linker:
        # Made at first use, because a loaded encoder has no weights while the network is being built.
        if domain not in self._linkers:
            self._linkers[domain] = Linker(self.encoder, self.grammars[domain].symbols)
        return self._linkers[domain]
