"""GBP beside the paper's shape and a t5-small decoder: `PARSELOOM_DATA=... python benchmarks/gbp_speed.py MODEL`.

MODEL is an exported `fast` model of TOP, since decoding takes longer the worse a model is. The two baselines keep their
untrained heads, which costs them nothing: the paper's shape is timed without decoding, and t5-small is made to write as
many tokens as the true tree has. Set PARSELOOM_FLOAT32=1 for the figures of a processor without bfloat16.
"""

import argparse
import random
import resource
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from corpus.example import Example
from corpus.top.tree import Tree
from parsers.batching import map_in_batches
from parsers.device import describe_device, inference
from parsers.gbp.decoding import decode
from parsers.gbp.loss import edge_loss
from training.exporting import open_model
from training.gbp_lessons import Lessons
from training.gbp_recipe import new_parser
from training.loop import Stage, Trainer
from training.settings import Preset, Settings
from training.snapshot import Snapshot

from top_accuracy import read_split  # isort: skip


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def training_rate(snapshot: Snapshot[Tree], preset: Preset, warm_up: int, steps: int) -> float:
    settings = Settings(preset=preset)
    trainer, parser = Trainer(settings), new_parser(snapshot, settings)
    marks: list[tuple[float, int]] = []

    def timed() -> Iterator[Sequence[Example[Tree]]]:
        for batch in Lessons(snapshot, parser, trainer, augment=preset != "paper").batches(32):
            marks.append((time.perf_counter(), len(batch)))
            yield batch

    stage = Stage("", warm_up + steps, 1e-4, 1e-4, mixed_precision=preset != "paper")
    trainer.fit(parser, partial(edge_loss, parser.network), timed(), stage)
    return sum(size for _, size in marks[warm_up:]) / (time.perf_counter() - marks[warm_up][0])


def t5_rate(examples: Sequence[Example[Tree]]) -> float:
    """Greedy and in batches, with one token for each word and bracket: fewer than T5's own pieces would need."""
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained("google-t5/t5-small")
    model = AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small").eval()

    def write(batch: list[Example[Tree]]) -> list[object]:
        length = round(statistics.mean(len(example.label.steps()) for example in batch))
        encoded = tokenizer([example.utterance.text for example in batch], padding=True, return_tensors="pt")
        return list(model.generate(**encoded, min_new_tokens=length, max_new_tokens=length))

    with inference(model):
        return len(examples) / seconds(lambda: map_in_batches(examples, lambda one: len(one.label.steps()), write))


def p95(times: Sequence[float]) -> str:
    return f"{1000 * statistics.quantiles(times, n=20)[-1]:.1f} ms (p95)"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("model", type=Path)
    _, fast = open_model(options.parse_args().model)
    train, dev = ([Example(row.utterance, row.label) for row in read_split("top", split)] for split in ("train", "dev"))
    random.Random(0).shuffle(dev)
    snapshot, utterances = Snapshot(tuple(train)), [example.utterance for example in dev]
    print(describe_device())

    fast.parse(utterances[-500:])
    parsing = len(utterances) / seconds(lambda: fast.parse(utterances))
    print(f"one utterance: {p95([seconds(partial(fast.parse, [one])) for one in utterances[:500]])}")
    edits = []
    for example, scores in zip(dev[:500], fast.score(utterances[:500], [None] * 500), strict=False):
        fixed = example.label.nodes[-1]._replace(parent=None)
        edits.append(seconds(partial(decode, scores, Tree((fixed,), (None,) * scores.words, complete=False))))
    print(f"decoding again around one fixed node: {p95(edits)}")

    training = training_rate(snapshot, "fast", warm_up=60, steps=200)
    print(f"peak memory so far: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB", flush=True)
    baseline = training_rate(snapshot, "paper", warm_up=1, steps=4)
    print(f"training: fast {training:.0f} a second, paper {baseline:.1f} ({training / baseline:.0f} times)")

    paper = new_parser(snapshot, Settings(preset="paper")).eval()
    paper.score(utterances[:4], [None] * 4)
    scoring = 128 / seconds(lambda: paper.score(utterances[:128], [None] * 128))
    t5 = t5_rate(dev[:1000])
    print(f"parsing: fast {parsing:.0f} a second, paper {scoring:.1f} ({parsing / scoring:.0f} times), ", end="")
    print(f"t5-small {t5:.0f} ({parsing / t5:.0f} times)")


if __name__ == "__main__":
    main()
