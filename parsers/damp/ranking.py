"""The final order and confidence of the beam's forms.

Each stage normalises over its own choices, so neither notices that a form leaves out something that the utterance
names, or has a constant that it never mentions. A few penalties on the whole form do.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from corpus.overnight.forms import Form
from parsers.damp.copying import copy_literals, literals_in
from parsers.damp.grammar import Grammar
from parsers.damp.linking import Links
from parsers.damp.steps import Step, Steps, to_form

# The weights of a log-linear model, fitted on the dev rows of the four few-shot domains.
_NETWORK = 0.75
_LEFT_OUT = {"constant": 4.8, "property": 3.5}
_UNMENTIONED = 2.1
_UNCONVENTIONAL = 5.0
_NONE_OF_THESE = -3.5


class Candidate(NamedTuple):
    form: Form
    confidence: float
    steps: Steps
    """As the network chose them, before any literal was copied from the utterance."""


def rank(found: Mapping[Steps, float], words: Sequence[str], links: Links, grammar: Grammar) -> list[Candidate]:
    """Distinct well-typed forms, best first, from steps with their log probabilities.

    If there is none, the domain's simplest form stands in, with no confidence.
    """
    said = literals_in(words)
    named = {kind: links.relevance[:, grammar.matching(Step(kind))].max(1, initial=0) for kind in _LEFT_OUT}
    ways: dict[Form, list[tuple[float, Steps]]] = defaultdict(list)
    for steps, score in found.items():
        copied = copy_literals(steps, said, grammar) if said else steps
        if form := grammar.form(copied):
            used = links.relevance[:, [grammar.index[step] for step in steps if step.text]].max(1)
            penalty = sum(weight * float((named[kind] - used).clip(0).sum()) for kind, weight in _LEFT_OUT.items())
            listed = [step for step, now in zip(steps, copied, strict=True) if step == now and step.kind == "constant"]
            penalty += _UNMENTIONED * sum(1 - float(links.coverage[grammar.index[step]]) for step in listed)
            penalty += _UNCONVENTIONAL * _counts_unconventionally(form, grammar)
            ways[form].append((_NETWORK * score - penalty, steps))
    if not ways:
        first = grammar.symbols[0].step
        simplest = (Step("all"), first) if first.kind == "type" else (first,)
        return [Candidate(to_form(simplest), 0.0, simplest)]
    scores = {form: np.logaddexp.reduce([score for score, _ in own]) for form, own in ways.items()}
    total = np.logaddexp.reduce([_NONE_OF_THESE, *scores.values()])
    ranked = sorted(scores, key=lambda form: -scores[form])
    return [Candidate(form, float(np.exp(scores[form] - total)), max(ways[form])[1]) for form in ranked]


def _counts_unconventionally(form: Form, grammar: Grammar) -> bool:
    """A count lists all things of a type after a verb or a reversed property, and never after a plain noun."""
    for part in form.expanded.parts():
        match part.head, part.arguments:
            case ("countSuperlative", (_, _, relation, *among)) | ("countComparative", (_, relation, _, _, *among)):
                name, backwards = relation.relation
                needs_list = backwards or grammar.schema.properties_by_name[name].kind == "verb"
                if (needs_list and not among) or (not needs_list and among and among[0].listed_type):
                    return True
    return False
