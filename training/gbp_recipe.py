"""How GBP is trained: the presets, and the number of steps that the data calls for."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from corpus.top.tree import Tree
from parsers.encoder import Encoder
from parsers.gbp.edges import least_counts, mixings
from parsers.gbp.loss import edge_loss
from parsers.gbp.network import Shape
from parsers.gbp.parser import GbpConfig, GbpParser
from training.evaluation import matches, predict
from training.gbp_lessons import Lessons
from training.loop import Stage, Trainer
from training.settings import Preset, Settings
from training.snapshot import Snapshot

_SPARE_COPIES = 2
_GROWTH = 0.55
_BATCH = 32
_MIXING_COST = 10.0
_RARE = 0.002
"""Slots that mix words and intents are discouraged if no more than this share of the full labels have one."""
_GOING_ON_EFFORT = 400
"""Like `Recipe.effort`, counting only the labels that the earlier model has not seen."""
_GOING_ON_PACE = 0.4
_CURVE_ITEMS = 150
_CALIBRATION_ITEMS = 600


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    encoder_rate: float
    rate: float
    effort: float
    """The utterances that a run is shown are this times the number of labels to the power `_GROWTH`."""


RECIPES: dict[Preset, Recipe] = {
    "fast": Recipe(Shape(layers=1, dropout=0.2), 2.5e-4, 2e-3, 700),
    "accurate": Recipe(Shape(layers=2, dropout=0.3), 6e-5, 1e-3, 600),
    "paper": Recipe(
        Shape(width=768, layers=4, feed_forward=3072, biaffine=1024, dropout=0.3, pruned=False), 1e-4, 1e-4, 2_270
    ),
}


def new_parser(snapshot: Snapshot[Tree], settings: Settings) -> GbpParser:
    """Its labels, and how many copies each has, come from the training labels alone."""
    recipe = RECIPES[settings.preset]
    counts: Counter[str] = Counter()
    for example in snapshot.train:
        counts |= least_counts(example.label)
    # Words may all be labelled with slots, yet every tree needs an intent.
    if not any(label.startswith("IN:") for label in counts):
        counts["IN:UNKNOWN"] = 1
    copies = {label: counts[label] + _SPARE_COPIES for label in sorted(counts)}
    earlier = GbpParser.load(snapshot.earlier.folder).cpu() if snapshot.earlier else None
    if earlier:
        copies = dict(sorted((Counter(copies) | Counter(earlier.config.copies)).items()))
    encoder = earlier.network.encoder if earlier else Encoder.pretrained(settings.encoder_name)
    encoder.set_dropout(0.1)
    shape = earlier.config.shape if earlier else recipe.shape
    published = settings.preset == "paper"
    full = [example.label for example in snapshot.train if example.label.mode == "full"]
    unmixed = not published and sum(mixings(tree) > 0 for tree in full) <= _RARE * len(full)
    config = GbpConfig(copies=copies, shape=shape, as_published=published, mixing_cost=_MIXING_COST * unmixed)
    parser = GbpParser(encoder, config)
    parser.network.read_names()
    if earlier:
        parser.network.inherit(earlier.network)
    return parser


def train_gbp(snapshot: Snapshot[Tree], settings: Settings, trainer: Trainer) -> GbpParser:
    recipe = RECIPES[settings.preset]
    parser = new_parser(snapshot, settings)
    utterances = recipe.effort * len(snapshot.train) ** _GROWTH
    pace = 1.0
    if snapshot.earlier:
        utterances = min(utterances, _GOING_ON_EFFORT * max(len(snapshot.earlier.unseen), 10) ** _GROWTH)
        pace = _GOING_ON_PACE
    # A larger batch is cheaper for each utterance, above all on a GPU, but a short run needs its steps.
    batch = int(min(max(utterances / 1_500, _BATCH), 64 if trainer.device.type == "cpu" else 128))
    published = parser.config.as_published
    stage = Stage(
        "Training",
        int(utterances / batch),
        pace * recipe.encoder_rate,
        pace * recipe.rate,
        mixed_precision=not published,
    )
    lessons = Lessons(snapshot, parser, trainer, augment=not published)
    shown = snapshot.dev[:_CURVE_ITEMS]

    def check() -> float:
        return sum(matches(shown, predict(parser, shown))) / len(shown)

    trainer.fit(parser, partial(edge_loss, parser.network), lessons.batches(batch), stage, check if shown else None)
    if snapshot.dev:
        parser.calibrate(snapshot.dev[:_CALIBRATION_ITEMS])
    return parser
