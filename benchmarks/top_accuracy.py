"""GBP's exact match on public data: `PARSELOOM_DATA=... python benchmarks/top_accuracy.py 1/0/0 --seeds 3`.

S/T/N is the percentage of training rows that are full, terminal-only and nonterminal-only. The rows are imported into
a new database and trained on by the `parseloom train` command, whose whole wall time is reported. A partial label holds
only what an annotator could give: no copy numbers, and sisters in random order.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from corpus.example import Example
from corpus.formats.reading import Options, read_files
from corpus.row import Contents, Row
from corpus.store.database import Store
from corpus.store.importing import store_contents
from corpus.top.tree import ROOT, Node, Tree
from training.evaluation import score
from training.workspace import Workspace

FILES = {
    "top": {"train": "top/train.txt", "dev": "top/dev.txt", "test": "top/test.txt"},
    "alarm": {"train": "topv2/alarm_train.tsv", "dev": "topv2/alarm_eval.tsv", "test": "topv2/alarm_test.tsv"},
}


def read_split(data_set: str, split: str) -> list[Row]:
    return read_files([Path(os.environ["PARSELOOM_DATA"]) / FILES[data_set][split]], Options()).rows


def skeleton(tree: Tree, rng: random.Random) -> Tree:
    nodes: list[Node] = []

    def visit(index: int, parent: int) -> None:
        place = len(nodes)
        nodes.append(Node(tree.nodes[index].label, parent))
        for child in rng.sample(tree.children[index], len(tree.children[index])):
            visit(child, place)

    visit(0, ROOT)
    return Tree.nonterminal_only(nodes, len(tree.word_labels))


def training_rows(rows: list[Row], setting: str, seed: int) -> list[Row]:
    """`setting` is S/T/N, or a number of full rows."""
    rng = random.Random(seed)
    rows = rng.sample(rows, len(rows))
    if "/" not in setting:
        return rows[: int(setting)]
    full, terminal, nonterminal = (round(len(rows) * float(share) / 100) for share in setting.split("/"))
    return [
        *rows[:full],
        *(replace(row, label=Tree.terminal_only(row.label.word_labels)) for row in rows[full:][:terminal]),
        *(replace(row, label=skeleton(row.label, rng)) for row in rows[full + terminal :][:nonterminal]),
    ]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("setting", help="S/T/N, or a number of full rows")
    options.add_argument("--data", choices=FILES, default="top")
    options.add_argument("--preset", default="fast")
    options.add_argument("--seeds", type=int, default=1)
    options.add_argument("--max-seconds")
    options.add_argument("--go-on", type=int, default=0, help="add this many of the rows afterwards, with --continue")
    options.add_argument("--split", choices=["dev", "test"], default="test", help="tune on dev; test only reports")
    chosen = options.parse_args()
    train, dev, scored = (read_split(chosen.data, split) for split in ("train", "dev", chosen.split))
    examples = [Example(row.utterance, row.label) for row in scored]

    results = []
    for seed in range(chosen.seeds):
        with tempfile.TemporaryDirectory() as folder:
            store = Store(f"{folder}/annotations.db")
            rows = training_rows(train, chosen.setting, seed)
            first, later = rows[: len(rows) - chosen.go_on], rows[len(rows) - chosen.go_on :]
            project = store_contents(store, "p", Contents([*first, *dev])).project
            command = [Path(sys.executable).with_name("parseloom"), "train", "-p", "p", "--db", store.path]
            command += ["--preset", chosen.preset, "--seed", str(seed)]
            command += ["--max-seconds", chosen.max_seconds] if chosen.max_seconds else []
            if later:
                subprocess.run(command, check=True, stdout=sys.stderr)
                store_contents(store, "p", Contents(later))
                command.append("--continue")
            started = time.monotonic()
            subprocess.run(command, check=True, stdout=sys.stderr)
            seconds = time.monotonic() - started
            workspace = Workspace(store)
            parses = workspace.parse(
                project, workspace.choose_run(project, 2 if later else 1), [row.utterance for row in scored]
            )
        results.append(score(examples, parses))
        low, high = results[-1].interval
        print(
            f"{chosen.setting} {chosen.preset}, seed {seed}: {results[-1].exact_match:.2%} exact match on "
            f"{len(scored)} {chosen.split} rows ({low:.1%} to {high:.1%}), "
            f"calibration error {results[-1].calibration_error:.3f}, trained in {seconds:.0f} s",
            flush=True,
        )
    if len(results) > 1:
        print(f"mean: {statistics.mean(result.exact_match for result in results):.2%}")


if __name__ == "__main__":
    main()
