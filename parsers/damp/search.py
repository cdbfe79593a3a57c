"""Beam search over sketches and then over their fillings. Each choice keeps the form well typed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from parsers.damp.grammar import Grammar
from parsers.damp.layers import State
from parsers.damp.linking import Floats
from parsers.damp.masks import fillers, token_mask
from parsers.damp.network import DampNetwork, Reading
from parsers.damp.sketches import START, Pending, advance, is_blank
from parsers.damp.steps import Steps


class Beam(NamedTuple):
    sketches: int = 6
    """For each utterance."""
    fillings: int = 3
    """For each sketch."""
    margin: float = 5.5
    """A hypothesis is dropped once its log probability is this far below the best for its utterance."""


class _Hypothesis(NamedTuple):
    score: float
    group: int
    """The beam that it competes in: its utterance in the coarse stage, and its sketch in the fine stage."""
    steps: Steps
    last: int = -1
    """The token or symbol that it chose last."""
    parent: int = 0
    pending: Pending = START


def search(network: DampNetwork, reading: Reading, domain: str, beam: Beam) -> list[dict[Steps, float]]:
    """For each utterance, complete steps with the log probability of their sketch and filling together."""
    grammar = network.grammars[domain]
    sketches = _sketch(network, reading, grammar, beam)
    found: list[dict[Steps, float]] = [{} for _ in reading.links]
    for one in _fill(network, reading, grammar, sketches, beam) if sketches else ():
        found[sketches[one.group].group][one.steps] = one.score
    return found


def _sketch(network: DampNetwork, reading: Reading, grammar: Grammar, beam: Beam) -> list[_Hypothesis]:
    """Complete sketches that the domain can fill."""
    language, device = network.language, reading.coarse.mask.device
    live = [_Hypothesis(0.0, row, ()) for row in range(len(reading.links))]
    done: list[_Hypothesis] = []
    floors: dict[int, float] = {}
    state = None
    while live:
        rows, previous = torch.tensor([(one.group, one.last) for one in live], device=device).unbind(1)
        scores, decoded = network.sketch_scores(reading.coarse.select(rows), previous[:, None], state)
        room = network.config.longest - len(live[0].steps)
        grown = []
        for parent, (one, own) in enumerate(zip(live, scores[:, 0].cpu().numpy(), strict=True)):
            logs = own - np.logaddexp.reduce(own[token_mask(language, grammar, one.pending)])
            short_enough = token_mask(language, grammar, one.pending, room).nonzero()[0].tolist()
            for score, token in _best(logs, short_enough, beam.sketches, beam.margin):
                step = language.tokens[token]
                after = advance(one.pending, step.kind) or ()
                grown.append(_Hypothesis(one.score + score, one.group, (*one.steps, step), token, parent, after))
        for one in grown:
            if not one.pending and grammar.choices(one.steps):
                done.append(one)
                floors[one.group] = max(floors.get(one.group, -np.inf), one.score - beam.margin)
        unfinished = [one for one in grown if one.pending and one.score >= floors.get(one.group, -np.inf)]
        live = _prune(unfinished, beam.sketches, beam.margin)
        state = _follow(decoded.state, live)
    return _prune(done, beam.sketches, beam.margin)


def _fill(
    network: DampNetwork, reading: Reading, grammar: Grammar, sketches: Sequence[_Hypothesis], beam: Beam
) -> list[_Hypothesis]:
    encoded = network.encode_sketches([sketch.steps for sketch in sketches])
    utterances = torch.tensor([sketch.group for sketch in sketches], device=encoded.device)
    live = [_Hypothesis(sketch.score, number, sketch.steps) for number, sketch in enumerate(sketches)]
    done: list[_Hypothesis] = []
    state, position = None, 0
    while live:
        groups, previous = torch.tensor([(one.group, one.last) for one in live], device=encoded.device).unbind(1)
        rows, inputs = utterances[groups], encoded[groups, position][:, None]
        scores, decoded = network.symbol_scores(
            reading.fine.select(rows), reading.symbols.select(rows), inputs, previous[:, None], state
        )
        grown = []
        for parent, (one, own) in enumerate(zip(live, scores[:, 0].cpu().numpy(), strict=True)):
            if not is_blank(one.steps[position]):
                grown.append(one._replace(last=-1, parent=parent))
                continue
            allowed = fillers(network.language, grammar, one.steps, position)
            logs = own - np.logaddexp.reduce(own[allowed])
            for score, symbol in _best(logs, allowed, beam.fillings, beam.margin):
                steps = (*one.steps[:position], grammar.symbols[symbol].step, *one.steps[position + 1 :])
                grown.append(_Hypothesis(one.score + score, one.group, steps, symbol, parent))
        position += 1
        best: dict[int, float] = {}
        for one in sorted((*done, *grown), key=lambda one: one.score):
            best[sketches[one.group].group] = one.score
        close = [one for one in grown if one.score >= best[sketches[one.group].group] - beam.margin]
        kept = _prune(close, beam.fillings, beam.margin)
        done += [one for one in kept if len(one.steps) == position]
        live = [one for one in kept if len(one.steps) > position]
        state = _follow(decoded.state, live)
    return done


def _best(logs: Floats, allowed: list[int], count: int, margin: float) -> list[tuple[float, int]]:
    ranked = sorted(zip(logs[allowed].tolist(), allowed, strict=True), reverse=True)[:count]
    return [(score, choice) for score, choice in ranked if score >= ranked[0][0] - margin]


def _prune(hypotheses: Sequence[_Hypothesis], width: int, margin: float) -> list[_Hypothesis]:
    beams: dict[int, list[_Hypothesis]] = defaultdict(list)
    for one in sorted(hypotheses, key=lambda one: -one.score):
        beam = beams[one.group]
        if not beam or (len(beam) < width and one.score >= beam[0].score - margin):
            beam.append(one)
    return [one for beam in beams.values() for one in beam]


def _follow(state: State, live: Sequence[_Hypothesis]) -> State:
    parents: Tensor = torch.tensor([one.parent for one in live], dtype=torch.long, device=state[0].device)
    return state[0][:, parents].float(), state[1][:, parents].float()
