"""DAMP on OVERNIGHT's four few-shot domains: `PARSELOOM_DATA=... python benchmarks/overnight_accuracy.py`.

Each target trains on its few-shot rows, with the whole training files of the source domains.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from corpus.example import Example
from corpus.overnight.domain import Domain
from corpus.overnight.facts import read_fact
from corpus.overnight.forms import Form, read_form
from corpus.overnight.published import published_schemas
from corpus.utterance import Utterance
from parsers.damp.parser import DampParser
from parsers.damp.steps import to_steps
from training.damp_recipe import train_damp
from training.evaluation import score
from training.loop import Trainer
from training.settings import Settings
from training.snapshot import Snapshot

TARGETS = ("recipes", "publications", "calendar", "housing")
KNOWLEDGE = {
    "examples": "the target's examples alone",
    "facts": "its examples and its facts",
    "schema": "its examples and its published schema",
    "schema-only": "its published schema, and no example",
}


def read_rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def read_examples(path: Path, domain: str) -> tuple[Example[Form], ...]:
    return tuple(Example(Utterance.tokenize(text), read_form(form), domain) for text, form in read_rows(path))


def make_snapshot(data: Path, target: str, sources: list[str], knowledge: str) -> Snapshot[Form]:
    train = [example for name in sources for example in read_examples(data / f"{name}_train.tsv", name)]
    if knowledge != "schema-only":
        train += read_examples(data / "few-shot" / f"{target}_train.tsv", target)
    rows = read_rows(data / "answers" / f"{target}.triples.tsv") if knowledge == "facts" else []
    declared = published_schemas()[target] if knowledge.startswith("schema") else None
    domains = {name: Domain(name) for name in sources}
    domains[target] = Domain(target, tuple(read_fact(*row) for row in rows), declared)
    return Snapshot(tuple(train), target=target, domains=domains)


def measure(parser: DampParser, examples: tuple[Example[Form], ...]) -> tuple[float, str]:
    """Exact match, and a line with it and the other figures."""
    started = time.monotonic()
    candidates = parser.candidates([example.utterance for example in examples])
    rate = len(examples) / (time.monotonic() - started)
    result = score(examples, [ranked[0] for ranked in candidates])
    pairs = [(example.label, [one.label for one in own]) for example, own in zip(examples, candidates, strict=True)]
    sketch = parser.network.language.sketch
    sketches = statistics.mean(sketch(to_steps(gold)) == sketch(to_steps(forms[0])) for gold, forms in pairs)
    among_five = statistics.mean(gold in forms[:5] for gold, forms in pairs)
    low, high = result.interval
    return result.exact_match, (
        f"exact match {result.exact_match:.1%} ({low:.0%} to {high:.0%}, {result.items} items), "
        f"sketch {sketches:.1%}, among five {among_five:.1%}, {rate:.0f} utterances a second"
    )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--targets", nargs="+", choices=TARGETS, default=TARGETS)
    options.add_argument(
        "--knowledge",
        nargs="+",
        choices=KNOWLEDGE,
        default=["examples", "facts"],
        help="; ".join(f"{name}: {meaning}" for name, meaning in KNOWLEDGE.items()),
    )
    options.add_argument("--split", choices=["dev", "test"], default="test", help="tune on dev; test only reports")
    options.add_argument(
        "--sources",
        type=int,
        choices=[7, 4, 0],
        default=7,
        help="7: all other domains; 4: those that are never a target, which are trained once for all targets",
    )
    options.add_argument("--seed", type=int, default=0)
    options.add_argument("--cache", type=Path, help="a folder that keeps the trained sources between commands")
    chosen = options.parse_args()
    if not os.environ.get("PARSELOOM_DATA"):
        sys.exit("Set PARSELOOM_DATA to the folder that holds overnight/.")
    data = Path(os.environ["PARSELOOM_DATA"]) / "overnight"
    settings = Settings(seed=chosen.seed)

    results: dict[str, list[float]] = {knowledge: [] for knowledge in chosen.knowledge}
    with tempfile.TemporaryDirectory() as scratch:
        for target in chosen.targets:
            others = [name for name in published_schemas() if name != target]
            sources = {7: others, 4: [name for name in others if name not in TARGETS], 0: []}[chosen.sources]
            held_out = data / f"{target}_test.tsv" if chosen.split == "test" else data / f"few-shot/{target}_dev.tsv"
            for knowledge, scores in results.items():
                snapshot = make_snapshot(data, target, sources, knowledge)
                started = time.monotonic()
                parser = train_damp(snapshot, settings, Trainer(settings), chosen.cache or Path(scratch))
                seconds = time.monotonic() - started
                exact_match, line = measure(parser, read_examples(held_out, target))
                scores.append(exact_match)
                print(f"{target}, {knowledge}: {line}, trained in {seconds:.0f} s", flush=True)
    for knowledge, scores in results.items():
        print(f"mean, {knowledge}: {statistics.mean(scores):.1%}")


if __name__ == "__main__":
    main()
