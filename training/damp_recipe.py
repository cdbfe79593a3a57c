"""How DAMP is trained: on the source domains once, then on the target beside a replay of the sources."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import torch

from corpus.errors import InputError, excerpt
from corpus.example import Example
from corpus.overnight.domain import Domain
from corpus.overnight.forms import Form
from corpus.overnight.inference import constants_of
from corpus.overnight.schema import Constant, Schema, default_phrase
from corpus.overnight.values import LITERALS
from parsers.damp.grammar import Grammar
from parsers.damp.loss import Row, damp_loss
from parsers.damp.network import DampConfig, DampNetwork
from parsers.damp.parser import DampParser
from parsers.damp.sketches import shared_leaves
from parsers.damp.steps import to_steps
from parsers.encoder import Encoder
from training.damp_generation import Generator
from training.damp_sources import SourceCache
from training.loop import Stage, Trainer
from training.settings import Settings
from training.snapshot import Snapshot

_BATCH = 32
_MOST_CONSTANTS = 1_000
"""Of a domain's constants that no example uses. Each one is scored against each word, at every step."""
_CHECKED = 48
"""Dev items behind each point of the curve."""
_MIXTURE = {"own": 0.2, "own reworded": 0.15, "sources reworded": 0.25, "canonical": 0.2, "sources": 0.2}
"""The share of each kind of row while adapting."""


def train_damp(snapshot: Snapshot[Form], settings: Settings, trainer: Trainer, cache: Path) -> DampParser:
    """Every domain but `snapshot.target` is a source. `cache` is a folder for the weights trained on the sources."""
    trainer.announce("Reading the domains")
    schemas = _schemas(snapshot)
    rows, misfits = _rows(snapshot, schemas)
    if misfits:
        trainer.announce("Reading the domains", _left_out(misfits, snapshot.target, any(rows[snapshot.target])))
    own = rows.pop(snapshot.target)
    sources = [row for domain in rows.values() for row in domain]
    config = DampConfig(
        target=snapshot.target,
        schemas={name: schema for name, schema in schemas.items() if name == snapshot.target or rows[name]},
        shared=shared_leaves([[row.steps for row in domain] for domain in rows.values() if domain]),
        longest=max(20, *(len(row.steps) + 4 for row in (*own, *sources))),
    )
    trainer.announce("Loading the encoder")
    torch.manual_seed(settings.seed)
    network = DampNetwork(_encoder(settings), config).to(trainer.device)
    network.embed_names()
    parser = DampParser(network)

    first, second = _stages(len(sources), len(own), network.encoder.width)
    if sources:
        kept = SourceCache(cache, network, sources, first, settings)
        if not kept.restore():
            batches = _batches([(sources, 1.0)], random.Random(settings.seed))
            trainer.fit(network, partial(damp_loss, network, discriminate=False), batches, first)
            kept.keep()

    # Seeded again, so that the result is the same whether the sources were trained or restored.
    torch.manual_seed(settings.seed)
    trainer.announce("Generating examples from the schema")
    generator = Generator(network.grammars, snapshot.target, [*sources, *own], trainer.rng)
    count = second.steps * _BATCH // 5
    pools = {
        "own": own,
        "own reworded": generator.reworded(own, count),
        "sources reworded": generator.reworded(sources, count),
        "canonical": generator.canonical([*sources, *own], count),
        "sources": sources,
    }
    mixture = [(pools[name], share) for name, share in _MIXTURE.items()]
    loss = partial(damp_loss, network, discriminate=bool(sources))
    trainer.fit(network, loss, _batches(mixture, trainer.rng), second, _check(parser, snapshot.dev))
    return parser


def _encoder(settings: Settings) -> Encoder:
    """Without dropout, and with its lowest third frozen where its layers can be found: both save time on a CPU."""
    encoder = Encoder.pretrained(settings.encoder_name)
    encoder.set_dropout(0.0)
    layers = getattr(getattr(encoder.body, "encoder", None), "layer", ())
    if frozen := layers[: len(layers) // 3]:
        for part in (encoder.body.get_submodule("embeddings"), *frozen):
            part.requires_grad_(False)
    return encoder


def _stages(sources: int, own: int, width: int) -> tuple[Stage, Stage]:
    """The work grows with the data, more slowly than it, up to what two cores do in about three minutes and one."""
    encoder_rate = 2e-4 if width <= 512 else 5e-5
    first = min(1_900, 40 + round(1.7 * sources**0.75))
    second = min(400, 120 + own + sources // 40)
    return (
        Stage("Learning the source domains", first, encoder_rate, 2e-3, until=first / (first + second)),
        Stage("Adapting to the target domain", second, encoder_rate / 2, 1e-3),
    )


def _schemas(snapshot: Snapshot[Form]) -> dict[str, Schema]:
    """From the training examples alone. A declared schema gains the constants that they use."""
    schemas = {}
    for name in sorted({snapshot.target, *(example.domain for example in snapshot.train)}):
        forms = sorted((example.label for example in snapshot.train if example.domain == name), key=str)
        schema = snapshot.domains.get(name, Domain(name)).schema(forms)
        types = {entry.name for entry in schema.types}
        used = {value for form in forms for value in constants_of(form)}
        constants = {one.value: one for one in schema.constants}
        for value in [value for value in constants if value not in used][_MOST_CONSTANTS:]:
            del constants[value]
        for value in sorted(used - constants.keys(), key=str):
            if value.kind in LITERALS or value.type in types:
                constants[value] = Constant(name=value.spelling, phrase=default_phrase(value))
        schemas[name] = Schema(types=schema.types, properties=schema.properties, constants=tuple(constants.values()))
    if not schemas[snapshot.target].types and not schemas[snapshot.target].constants:
        raise InputError(
            f"Nothing is known about the domain {excerpt(snapshot.target)} yet. "
            "Give it a well-typed training example, facts or a schema."
        )
    return schemas


def _rows(snapshot: Snapshot[Form], schemas: dict[str, Schema]) -> tuple[dict[str, list[Row]], list[Example[Form]]]:
    """Each domain's examples, and apart from them those that the parser could never give, such as ill-typed ones."""
    grammars = {name: Grammar(schema) for name, schema in schemas.items()}
    rows: dict[str, list[Row]] = {name: [] for name in schemas}
    misfits = []
    for example in snapshot.train:
        steps = to_steps(example.label)
        if grammars[example.domain].choices(steps):
            rows[example.domain].append(Row(example.utterance.words, steps, example.domain))
        else:
            misfits.append(example)
    if not any(rows.values()):
        raise InputError("There is no well-typed training example in any domain. Label a few, then train.")
    return {name: sorted(own) for name, own in rows.items()}, misfits


def _left_out(misfits: Sequence[Example[Form]], target: str, others_fit: bool) -> str:
    own = [example for example in misfits if example.domain == target]
    if own and not others_fit:
        raise InputError(f"No form of {excerpt(target)} fits its schema. Correct the schema or the forms, then train.")
    first = (own or misfits)[0]
    return (
        f"Forms that do not fit their domain's schema were left out: {len(misfits):,}, {len(own):,} of them the "
        f"target's. One is that of {excerpt(first.utterance.text)} in {first.domain}."
    )


def _batches(mixture: Sequence[tuple[Sequence[Row], float]], rng: random.Random) -> Iterator[list[Row]]:
    """Endless batches of like length, drawn from each pool in proportion to its weight."""

    def endless(pool: Sequence[Row]) -> Iterator[Row]:
        while True:
            yield from rng.sample(pool, len(pool))

    streams = [endless(pool) for pool, _ in mixture if pool]
    weights = [weight for pool, weight in mixture if pool]
    while True:
        drawn = sorted(map(next, rng.choices(streams, weights, k=6 * _BATCH)), key=lambda row: len(row.words))
        yield from rng.sample([drawn[start : start + _BATCH] for start in range(0, len(drawn), _BATCH)], 6)


def _check(parser: DampParser, dev: Sequence[Example[Form]]) -> Callable[[], float] | None:
    checked = dev[:: max(1, len(dev) // _CHECKED)][:_CHECKED]

    def exact_match() -> float:
        predictions = parser.parse([example.utterance for example in checked])
        return sum(one.label == example.label for one, example in zip(predictions, checked, strict=True)) / len(checked)

    return exact_match if checked else None
