"""How GBP is trained."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from corpus.example import Example
from corpus.top.tree import Tree
from parsers.batching import training_batches
from parsers.encoder import Encoder
from parsers.gbp.edges import least_counts
from parsers.gbp.loss import edge_loss
from parsers.gbp.network import Shape
from parsers.gbp.parser import GbpConfig, GbpParser
from training.loop import Stage, Trainer
from training.settings import Settings
from training.snapshot import Snapshot


def train_gbp(snapshot: Snapshot[Tree], settings: Settings, trainer: Trainer) -> GbpParser:
    counts: Counter[str] = Counter()
    for example in snapshot.train:
        counts |= least_counts(example.label)
    encoder = Encoder.pretrained(settings.encoder_name)
    parser = GbpParser(encoder, GbpConfig(copies={k: v + 2 for k, v in sorted(counts.items())}, shape=Shape(layers=1)))
    parser.network.read_names()

    def batches() -> Iterator[Sequence[Example[Tree]]]:
        while True:
            yield from training_batches(snapshot.train, lambda e: len(e.utterance.tokens), 32, trainer.rng)

    stage = Stage("Training", int(15 * len(snapshot.train) ** 0.5), 3e-4, 1e-3)
    trainer.fit(parser, partial(edge_loss, parser.network), batches(), stage)
    return parser
