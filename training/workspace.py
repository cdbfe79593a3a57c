"""A database with its models: all that the pages, the routes and the commands ask of a trained parser."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import lru_cache
from typing import Protocol, runtime_checkable

from corpus.errors import InputError, NotFoundError, excerpt
from corpus.labels import Label
from corpus.splits import Split
from corpus.store.database import Store
from corpus.store.examples import scored_examples
from corpus.store.projects import Project
from corpus.store.queue import Item
from corpus.store.runs import Run, get_run, list_active_runs, record_score
from corpus.store.status import project_status
from corpus.top.tree import Tree
from corpus.utterance import Utterance
from parsers.parser import Explanation, Parser, Prediction
from training.evaluation import Score, score
from training.models import load_parser, model_folder

_LOADED_MODELS = 3
_TURN = 2_000
"""Utterances parsed before the next caller gets its turn, so that a long evaluation does not hold up the editor."""


@runtime_checkable
class _Completer(Protocol):
    def complete(self, utterances: Sequence[Utterance], known: Sequence[Tree | None]) -> list[Prediction[Tree]]: ...


class Workspace:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._load = lru_cache(_LOADED_MODELS)(load_parser)
        self._lock = threading.Lock()

    def active_run(self, project: Project, domain: str | None = None) -> Run | None:
        """The run that suggests and parses: in an OVERNIGHT project that of the domain, or else the newest."""
        runs = list_active_runs(self.store, project)
        return next((run for run in runs if project.kind == "top" or domain in (None, run.target)), None)

    def choose_run(self, project: Project, run: int | None = None, domain: str | None = None) -> Run:
        """The named run, or the active one. A domain that was no run's target is parsed as a source of the newest."""
        if domain is not None:
            project_status(self.store, project).check_domain(domain)
        chosen = (
            self.active_run(project, domain) or self.active_run(project)
            if run is None
            else get_run(self.store, project, run)
        )
        if chosen is None:
            raise NotFoundError(
                f"{excerpt(project.name)} has no trained parser in {self.store.models_folder}; train one"
            )
        if not chosen.has_model:
            why = "its folder is missing" if chosen.status == "done" else f"it is {chosen.status}"
            raise InputError(f"run {chosen.id} has no model: {why}")
        return chosen

    def parse(
        self, project: Project, run: Run, utterances: Sequence[Utterance], domain: str | None = None
    ) -> list[Prediction[Label]]:
        predictions: list[Prediction[Label]] = []
        for start in range(0, len(utterances), _TURN):
            with self._parser(project, run) as parser:
                predictions += parser.parse(utterances[start : start + _TURN], domain)
        return predictions

    def explain(
        self, project: Project, run: Run, utterance: Utterance, domain: str | None = None
    ) -> Explanation[Label]:
        with self._parser(project, run) as parser:
            return parser.explain(utterance, domain)

    def evaluate(self, project: Project, run: Run, split: Split, domain: str | None = None) -> Score:
        """Score a run on a whole split. The test score of its own target is kept with it."""
        domain = domain or run.target or None
        examples = list(scored_examples(self.store, project, split, domain).values())
        if not examples:
            where = f" of {excerpt(domain)}" if domain else ""
            raise InputError(f"the {split} split{where} has no fully labelled item to score on")
        result = score(examples, self.parse(project, run, [example.utterance for example in examples], domain))
        if split == "test" and domain == (run.target or None):
            record_score(self.store, run, split, asdict(result))
        return result

    def suggest(
        self, project: Project, run: Run, items: Sequence[Item], known: Sequence[Tree | None]
    ) -> list[Prediction[Label] | None]:
        """Held-out items get no suggestion: a label made from one would flatter the parser."""
        asked = [index for index, item in enumerate(items) if not item.held_out and run.target in ("", item.domain)]
        utterances = [items[index].utterance for index in asked]
        predictions: Sequence[Prediction[Label]] = []
        if asked:
            with self._parser(project, run) as parser:
                if isinstance(parser, _Completer):
                    predictions = parser.complete(utterances, [known[index] for index in asked])
                else:
                    predictions = parser.parse(utterances)
        found = dict(zip(asked, predictions, strict=True))
        return [found.get(index) for index in range(len(items))]

    @contextmanager
    def _parser(self, project: Project, run: Run) -> Iterator[Parser[Label]]:
        with self._lock:
            yield self._load(project.kind, model_folder(self.store, run))
