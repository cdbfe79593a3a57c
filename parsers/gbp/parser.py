"""GBP as a parser: utterances in, valid trees with confidences out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ConfigDict
from torch import nn

from corpus.example import Example
from corpus.top.tree import Tree
from corpus.utterance import Utterance
from parsers.batching import map_in_batches
from parsers.calibration import Calibration
from parsers.device import compute_dtype, device_of, inference
from parsers.encoder import Encoder
from parsers.gbp.arborescence import decode_as_published
from parsers.gbp.decoding import decode
from parsers.gbp.edges import EdgeScores, copies_of, parent_columns
from parsers.gbp.loss import known_nodes
from parsers.gbp.network import GbpNetwork, Shape
from parsers.parser import Explanation, Matrix, Prediction
from parsers.storage import load_network, save_network


class GbpConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    copies: dict[str, int]
    """How many nodes each label has."""
    shape: Shape = Shape()
    as_published: bool = False
    """Whether to compute in float32 and decode with Chu-Liu-Edmonds."""
    mixing_cost: float = 0.0
    calibration: Calibration = Calibration()


class GbpParser(nn.Module):
    def __init__(self, encoder: Encoder, config: GbpConfig) -> None:
        super().__init__()
        self.config = config
        self.network = GbpNetwork(encoder, config.copies, config.shape)

    @classmethod
    def load(cls, folder: Path) -> "GbpParser":
        return load_network(folder, GbpConfig, cls)

    def for_parsing(self) -> "GbpParser":
        """Round the weights once, as each call otherwise would. Parses stay the same, but training cannot go on."""
        for module in self.modules():
            if isinstance(module, nn.Linear):
                module.to(compute_dtype(device_of(self), mixed=not self.config.as_published))
        return self

    def save(self, folder: Path) -> None:
        save_network(folder, self, self.network.encoder, self.config)

    def parse(self, utterances: Sequence[Utterance], domain: str | None = None) -> list[Prediction[Tree]]:
        return self.complete(utterances, [None] * len(utterances))

    def complete(self, utterances: Sequence[Utterance], known: Sequence[Tree | None]) -> list[Prediction[Tree]]:
        """For each utterance, the best full tree that agrees with what is known about it."""
        return [self._predict(*pair) for pair in zip(self.score(utterances, known), known, strict=True)]

    def calibrate(self, dev: Sequence[Example[Tree]]) -> None:
        """Fit the confidences to how often the parser is right. Parses stay as they are."""
        scored = self.score([example.utterance for example in dev], [None] * len(dev))
        decoded = [self._decode(scores, None) for scores in scored]
        right = [tree == example.label for (tree, _), example in zip(decoded, dev, strict=True)]
        calibration = Calibration.fit([log_probability for _, log_probability in decoded], right)
        self.config = self.config.model_copy(update={"calibration": calibration})

    def explain(self, utterance: Utterance, domain: str | None = None) -> Explanation[Tree]:
        """The rows are the words, then the tree's nodes in pre-order, then the candidates that it leaves unused."""
        [scores] = self.score([utterance], [None])
        prediction = self._predict(scores, None)
        used = copies_of(prediction.label)
        nodes = used + [node for node in scores.nodes if node not in used]
        # A copy beyond those that were scored has no edges of its own: it shows as certain.
        chosen = parent_columns(prediction.label, nodes)
        table = np.zeros((len(chosen), len(nodes) + 2))
        columns = [*(nodes.index(node) for node in scores.nodes), len(nodes), len(nodes) + 1]
        rows = [*range(scores.words), *(scores.words + column for column in columns[:-2])]
        table[np.arange(len(chosen)), chosen] = 1
        table[rows] = 0
        table[np.ix_(rows, columns)] = np.exp(scores.log_probabilities)
        names = tuple(map(str, nodes))
        values = tuple(map(tuple, table.tolist()))
        matrix = Matrix("edges", utterance.words + names, (*names, "ROOT", "UNUSED"), values, tuple(chosen))
        return Explanation(utterance.words, prediction, (matrix,))

    def score(self, utterances: Sequence[Utterance], known: Sequence[Tree | None]) -> list[EdgeScores]:
        with inference(self, mixed=not self.config.as_published):
            rows = list(zip(utterances, known, strict=True))
            return map_in_batches(rows, lambda row: len(row[0].tokens), self._score_batch)

    def _score_batch(self, rows: list[tuple[Utterance, Tree | None]]) -> list[EdgeScores]:
        known = [tree for _, tree in rows]
        forced = known_nodes(self.network, known) if any(known) else None
        _, candidates, edges = self.network([utterance.words for utterance, _ in rows], forced)
        first_node = edges.shape[1] - candidates.shape[1]
        return [
            EdgeScores(
                [self.network.nodes[index] for index in indices],
                np.concatenate([table[: len(utterance.tokens)], table[first_node:]]),
                self.config.mixing_cost,
            )
            for (utterance, _), indices, table in zip(rows, candidates.tolist(), edges.cpu().numpy(), strict=True)
        ]

    def _predict(self, scores: EdgeScores, known: Tree | None) -> Prediction[Tree]:
        tree, log_probability = self._decode(scores, known)
        return Prediction(tree, self.config.calibration.confidence(log_probability))

    def _decode(self, scores: EdgeScores, known: Tree | None) -> tuple[Tree, float]:
        published = decode_as_published(scores) if self.config.as_published and known is None else None
        return published or decode(scores, known)
