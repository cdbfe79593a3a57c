"""A trained DAMP."""

from collections.abc import Sequence
from pathlib import Path

from torch import Tensor

from corpus.errors import NotFoundError, excerpt
from corpus.overnight.forms import Form
from corpus.utterance import Utterance
from parsers.damp.loss import Row, force
from parsers.damp.network import DampConfig, DampNetwork
from parsers.damp.ranking import Candidate, rank
from parsers.damp.search import Beam, search
from parsers.damp.sketches import sketch_text, step_name
from parsers.damp.steps import Steps, to_steps
from parsers.device import inference
from parsers.parser import Explanation, Matrix, Prediction
from parsers.storage import load_network, save_network

_BATCH = 32


class DampParser:
    """Parses in its target domain, or in a source domain that is named."""

    def __init__(self, network: DampNetwork) -> None:
        self.network = network

    @classmethod
    def load(cls, folder: Path) -> "DampParser":
        return cls(load_network(folder, DampConfig, DampNetwork))

    def save(self, folder: Path) -> None:
        save_network(folder, self.network, self.network.encoder, self.network.config)

    def parse(self, utterances: Sequence[Utterance], domain: str | None = None) -> list[Prediction[Form]]:
        return [ranked[0] for ranked in self.candidates(utterances, domain)]

    def candidates(self, utterances: Sequence[Utterance], domain: str | None = None) -> list[list[Prediction[Form]]]:
        """For each utterance, one or more distinct well-typed forms, best first."""
        return [list(map(_prediction, ranked)) for ranked in self._search(utterances, self._domain(domain))]

    def explain(self, utterance: Utterance, domain: str | None = None) -> Explanation[Form]:
        domain = self._domain(domain)
        best = self._search([utterance], domain)[0][0]
        sketch = self.network.language.sketch(best.steps)
        with inference(self.network):
            reading, coarse, fine, *_ = force(self.network, [Row(utterance.words, best.steps, domain)])

        def matrix(name: str, steps: Steps, weights: Tensor) -> Matrix:
            return Matrix(name, tuple(map(step_name, steps)), utterance.words, tuple(map(tuple, weights[0].tolist())))

        filled = to_steps(best.form)
        matrices = (
            matrix("coarse plain", sketch, coarse.plain),
            matrix("coarse relevance", sketch, coarse.relevance),
            matrix("fine plain", filled, fine.plain),
            matrix("fine relevance", filled, fine.relevance),
        )
        prior = tuple(reading.fine.prior[0].tolist())
        return Explanation(utterance.words, _prediction(best), matrices, sketch_text(sketch), prior)

    def _domain(self, name: str | None) -> str:
        config = self.network.config
        if name and name not in config.schemas:
            raise NotFoundError(
                f"This model was not trained on the domain {excerpt(name)}. It knows {', '.join(config.schemas)}."
            )
        return name or config.target

    def _search(self, utterances: Sequence[Utterance], domain: str) -> list[list[Candidate]]:
        order = sorted(range(len(utterances)), key=lambda index: len(utterances[index].words))
        found: dict[int, list[Candidate]] = {}
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            sentences = [utterances[index].words for index in batch]
            with inference(self.network):
                reading = self.network.read(sentences, [domain] * len(batch))
            # The beam has a new shape at every step, and in bfloat16 a CPU compiles kernels for each.
            with inference(self.network, mixed=False):
                beams = search(self.network, reading, domain, Beam())
            for index, words, links, beam in zip(batch, sentences, reading.links, beams, strict=True):
                found[index] = rank(beam, words, links, self.network.grammars[domain])
        return [found[index] for index in range(len(utterances))]


def _prediction(candidate: Candidate) -> Prediction[Form]:
    return Prediction(candidate.form, candidate.confidence)
