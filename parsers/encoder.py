"""The pretrained encoder that both parsers share: words in, one vector a word out."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F

from corpus.errors import ParseloomError
from parsers.device import device_of
from parsers.dropout import Dropout

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()

_CACHED_WORDS = 200_000
_ROW = 64
_FIRST_POSITIONS = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
"""The kinds of model that are known to accept packed rows, and the position id of their first piece."""


class Encoding(NamedTuple):
    words: Tensor
    """[batch, words, width]: the mean of each word's pieces, and zero on padding."""
    mask: Tensor
    """[batch, words]: true on real words."""
    summary: Tensor
    """[batch, width]: the mean of all pieces, which is a sentence encoder's embedding."""


class Encoder(nn.Module):
    """A Hugging Face encoder with its tokeniser. The table of piece embeddings is frozen."""

    def __init__(self, body: transformers.PreTrainedModel, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.body = body
        self.width: int = body.config.hidden_size
        body.get_input_embeddings().requires_grad_(False)
        if getattr(body, "pooler", None) is not None:
            body.register_module("pooler", None)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "[SEP]" in an utterance is text
        self._tokenizer = tokenizer
        frame = tokenizer.encode("a")
        first = frame.special_tokens_mask.index(0)
        last = len(frame.ids) - frame.special_tokens_mask[::-1].index(0)
        self._opening: list[int] = frame.ids[:first]
        self._closing: list[int] = frame.ids[last:]
        self._padding: int = body.config.pad_token_id or 0
        self._packs = body.config.model_type in _FIRST_POSITIONS
        self._first_position = _FIRST_POSITIONS.get(body.config.model_type, 0)
        self._room: int = getattr(body.config, "max_position_embeddings", 512) - 2 - first - len(self._closing)
        self._pieces: dict[str, list[int]] = {}

    @classmethod
    def pretrained(cls, name: str) -> "Encoder":
        """Load a model from a local folder, or by its Hugging Face name. Only the first use of a name downloads."""
        if name.startswith(("~", ".")) or Path(name).is_absolute():
            name = str(Path(name).expanduser())
            if not Path(name).is_dir():
                raise ParseloomError(f"The encoder's folder {name} does not exist.")
        for offline in (True, False):
            try:
                tokenizer = transformers.AutoTokenizer.from_pretrained(name, local_files_only=offline)
                body = transformers.AutoModel.from_pretrained(
                    name, local_files_only=offline, attn_implementation="eager", dtype=torch.float32
                )
                return cls(body, tokenizer.backend_tokenizer)
            except Exception as error:  # each library on the way to the hub raises its own kinds
                cause = str(error).strip().partition("\n")[0]
        raise ParseloomError(
            f"The encoder {name} could not be loaded or downloaded ({cause}). Copy its folder from a machine that "
            "has it, and give that folder as the encoder: on the Train page, with --encoder, or in PARSELOOM_ENCODER. "
            "Annotation works without it."
        )

    @classmethod
    def untrained(cls, folder: Path) -> "Encoder":
        """Rebuild what `save_shape` wrote. The weights are not set: they come with the parser's."""
        config = transformers.AutoConfig.from_pretrained(folder, local_files_only=True)
        with transformers.initialization.no_init_weights():
            body = transformers.AutoModel.from_config(config, attn_implementation="eager")
        return cls(body, Tokenizer.from_file(str(folder / "tokenizer.json")))

    def save_shape(self, folder: Path) -> None:
        self.body.config.save_pretrained(folder)
        self._tokenizer.save(str(folder / "tokenizer.json"))

    def set_dropout(self, rate: float) -> None:
        for name, module in list(self.body.named_modules()):
            if isinstance(module, nn.Dropout):
                self.body.set_submodule(name, Dropout(rate).train(self.body.training))

    def pieces(self, word: str) -> list[int]:
        """The word's piece ids: at least one, even for a word that the tokeniser drops."""
        if word not in self._pieces:
            if len(self._pieces) >= _CACHED_WORDS:
                self._pieces.clear()
            self._pieces[word] = self._tokenizer.encode(" " + word, add_special_tokens=False).ids or [self._padding]
        return self._pieces[word]

    def forward(self, sentences: Sequence[Sequence[str]]) -> Encoding:
        laid_out = [self._lay_out(words) for words in sentences]
        lengths = [len(pieces) for pieces, _ in laid_out]
        places, shape = _pack(lengths) if self._packs else _pad(lengths)
        ids, positions, sentence_of = np.full(shape, self._padding), np.zeros(shape, np.int64), np.full(shape, -1)
        slots = np.zeros((len(sentences), max(lengths)), np.int64)
        owners = np.full(slots.shape, -2)
        for index, ((row, start), (pieces, owner)) in enumerate(zip(places, laid_out, strict=True)):
            steps = np.arange(len(pieces))
            here = row, slice(start, start + len(pieces))
            ids[here], positions[here], sentence_of[here] = pieces, steps + self._first_position, index
            slots[index, : len(pieces)], owners[index, : len(pieces)] = row * shape[1] + start + steps, owner
        device = device_of(self)
        input_ids, position_ids, sentence, slot, owner_of = (
            torch.from_numpy(array).to(device) for array in (ids, positions, sentence_of, slots, owners)
        )
        if self._packs:
            apart = torch.where(sentence[:, None, :, None] == sentence[:, None, None, :], 0.0, -torch.inf)
            output = self.body(input_ids=input_ids, position_ids=position_ids, attention_mask=apart)
        else:
            output = self.body(input_ids=input_ids, attention_mask=sentence >= 0)
        states = F.embedding(slot, output.last_hidden_state.flatten(0, 1))
        belongs = owner_of[:, None, :] == torch.arange(max(map(len, sentences)), device=device)[None, :, None]
        pooling = torch.cat([owner_of[:, None, :] > -2, belongs], dim=1).to(states.dtype)
        pooled = (pooling / pooling.sum(-1, keepdim=True).clamp(min=1)) @ states
        return Encoding(pooled[:, 1:], belongs.any(-1), pooled[:, 0])

    def _lay_out(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """Piece ids, and the word that each belongs to (-1 for the markers around the sentence)."""
        split = [self.pieces(word) for word in words]
        if sum(map(len, split)) > self._room:
            # Every word keeps its first pieces, so no word is lost.
            split = [pieces[: max(1, self._room // len(words))] for pieces in split]
        ids, owners = list(self._opening), [-1] * len(self._opening)
        for index, pieces in enumerate(split):
            ids += pieces
            owners += [index] * len(pieces)
        return ids + self._closing, owners + [-1] * len(self._closing)


_Layout = tuple[list[tuple[int, int]], tuple[int, int]]
"""The row and the offset of each sentence, and the shape of the whole batch."""


def _pad(lengths: Sequence[int]) -> _Layout:
    return [(row, 0) for row in range(len(lengths))], (len(lengths), max(lengths))


def _pack(lengths: Sequence[int]) -> _Layout:
    """Several sentences to a row. There is little padding, and the CPU compiles kernels for only a few shapes."""
    if len(lengths) < 4:
        return _pad(lengths)
    width = -(-max(lengths) // _ROW) * _ROW
    filled: list[int] = []
    places = [(0, 0)] * len(lengths)
    for index in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        row = next((row for row, used in enumerate(filled) if used + lengths[index] <= width), len(filled))
        if row == len(filled):
            filled.append(0)
        places[index] = row, filled[row]
        filled[row] += lengths[index]
    return places, (len(filled), width)
