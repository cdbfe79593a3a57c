"""How good a parser is, and how sure that is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

from corpus.example import Example
from corpus.labels import Label
from corpus.overnight.forms import Form
from corpus.top.scoring import TreeScores, score_trees
from corpus.top.tree import Tree
from parsers.damp.steps import to_steps
from parsers.parser import Parser, Prediction

_Z = NormalDist().inv_cdf(0.975)
_BINS = 10


@dataclass(frozen=True)
class Score:
    exact_match: float
    items: int
    interval: tuple[float, float]
    """Wilson's 95% interval of exact match."""
    calibration_error: float
    """The mean gap between confidence and exact match, over ten equal ranges of confidence."""
    trees: TreeScores | None


def predict(parser: Parser[Label], examples: Sequence[Example[Label]]) -> Sequence[Prediction[Label]]:
    return parser.parse([example.utterance for example in examples])


def same(label: Label, parse: Label) -> bool:
    """Forms match whether or not they spell out the wrappers that their structure implies."""
    if isinstance(label, Form) and isinstance(parse, Form):
        return label == parse or to_steps(label) == to_steps(parse)
    return label == parse


def matches(examples: Sequence[Example[Label]], predictions: Sequence[Prediction[Label]]) -> list[bool]:
    return [same(example.label, prediction.label) for example, prediction in zip(examples, predictions, strict=True)]


def score(examples: Sequence[Example[Label]], predictions: Sequence[Prediction[Label]]) -> Score:
    right = matches(examples, predictions)
    gaps = [0.0] * _BINS
    for hit, prediction in zip(right, predictions, strict=True):
        gaps[min(int(prediction.confidence * _BINS), _BINS - 1)] += hit - prediction.confidence
    gold = [example.label for example in examples if isinstance(example.label, Tree)]
    trees = [prediction.label for prediction in predictions if isinstance(prediction.label, Tree)]
    return Score(
        sum(right) / len(right),
        len(right),
        wilson_interval(sum(right), len(right)),
        sum(map(abs, gaps)) / len(right),
        score_trees(gold, trees) if gold else None,
    )


def wilson_interval(right: int, items: int) -> tuple[float, float]:
    centre = (right + _Z**2 / 2) / (items + _Z**2)
    reach = _Z * math.sqrt(right * (items - right) / items + _Z**2 / 4) / (items + _Z**2)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def clearly_worse(new: Mapping[str, bool], old: Mapping[str, bool]) -> bool:
    """A one-sided sign test at 5%, on the items that both runs were scored on and only one got right."""
    fixed = sum(new[item] > old[item] for item in new.keys() & old.keys())
    broken = sum(new[item] < old[item] for item in new.keys() & old.keys())
    return 20 * sum(math.comb(fixed + broken, count) for count in range(fixed + 1)) < 1 << fixed + broken


def describe_interval(score: Mapping[str, Any]) -> str:
    low, high = score["interval"]
    return f"{score['items']:,} items, 95% interval {100 * low:.1f} to {100 * high:.1f}"


def describe_score(score: Mapping[str, Any]) -> str:
    return f"{score['exact_match']:.1%} exact match ({describe_interval(score)})"
