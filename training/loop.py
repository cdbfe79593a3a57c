"""The one training loop. A recipe calls it once for each stage of a run."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor, nn

from corpus.errors import ParseloomError
from parsers.device import autocast, best_device
from parsers.encoder import Encoder
from training.progress import Progress, Report
from training.settings import Settings

E = TypeVar("E")

_WARM_UP = 0.08
_REPORT_SECONDS = 0.5
_CHECKS = 6
_SETTLED = 15
_WRAP_UP_SECONDS = 4
"""Kept back from `max_seconds` for scoring and saving the model."""
_LEAST_SHARE = 0.3


@dataclass(frozen=True)
class Stage:
    """A stretch of training with its own warm-up and linear decay."""

    name: str
    steps: int
    encoder_rate: float
    rate: float
    """The peak learning rate outside the encoder."""
    until: float = 1.0
    """The fraction of the whole run that is done when this stage ends. It also shares out `max_seconds`."""
    mixed_precision: bool = True


class Trainer:
    """A run's clock, device and randomness. `started` is the `time.monotonic()` from which `max_seconds` counts."""

    def __init__(self, settings: Settings, report: Report = lambda _: None, started: float | None = None) -> None:
        torch.manual_seed(settings.seed)
        self.rng = random.Random(settings.seed)
        self.device = best_device()
        self._report = report
        self._started = time.monotonic() if started is None else started
        self._limit = settings.max_seconds or math.inf
        self.done = 0.0
        """The fraction of the whole run that is behind."""
        self._slices = 1

    def announce(self, stage: str, note: str | None = None) -> None:
        """Report work between stages. Like every report, it is a chance to cancel."""
        self._report(Progress(stage, self.done, time.monotonic() - self._started, note=note))

    def fit(
        self,
        network: nn.Module,
        loss: Callable[[Sequence[E]], Tensor],
        batches: Iterator[Sequence[E]],
        stage: Stage,
        check: Callable[[], float] | None = None,
    ) -> None:
        """Take `stage.steps` steps, or run the same schedule in fewer if time is short.

        `loss` gives a batch's mean loss, and `batches` never ends. `check` gives exact match on a few dev items, for
        the curve alone. The network is left on the device, in evaluation mode.
        """
        network.to(self.device).train()
        optimizer = _optimizer(network, stage)
        peaks = [group["lr"] for group in optimizer.param_groups]
        parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
        begun = reported = time.monotonic()
        first, share = self.done, stage.until - self.done
        allowed = self._seconds_left(begun) * share / (1 - first)
        step, position, checks, losses = 0, 0.0, 0, []
        while position < 1:
            ahead = position + 0.5 / stage.steps
            for group, peak in zip(optimizer.param_groups, peaks, strict=True):
                group["lr"] = peak * max(0.0, min(ahead / _WARM_UP, (1 - ahead) / (1 - _WARM_UP)))
            losses.append(self._backward(network, loss, next(batches), stage))
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            step += 1
            now = time.monotonic()
            position = min(1.0, max(step / stage.steps, (now - begun) / allowed))
            self.done = first + share * position
            score = None
            if check is not None and int(position * _CHECKS) > checks:
                checks, score = int(position * _CHECKS), check()
            if score is not None or now - reported >= _REPORT_SECONDS or position == 1:
                mean = torch.stack(losses).mean()
                if not mean.isfinite():
                    raise ParseloomError("Training diverged: the loss is no longer a number. Try another seed.")
                # The first steps are several times slower than the rest, and would mislead.
                left = (now - begun) / (share * position) * (1 - self.done) if step >= _SETTLED else None
                self._report(Progress(stage.name, self.done, now - self._started, left, mean.item(), score))
                reported, losses = now, []
        network.zero_grad()
        network.eval()

    def _seconds_left(self, now: float) -> float:
        """Loading may use up a short limit, or a download a long one. A run that overruns beats an untrained model."""
        left = 0.98 * self._limit - _WRAP_UP_SECONDS - (now - self._started)
        return max(left, _LEAST_SHARE * self._limit * (1 - self.done))

    def _backward(
        self, network: nn.Module, loss: Callable[[Sequence[E]], Tensor], batch: Sequence[E], stage: Stage
    ) -> Tensor:
        """Leave the batch's gradient on the network, in smaller slices once the GPU has run out of memory."""
        while True:
            network.zero_grad()
            size = -(-len(batch) // self._slices)
            total = torch.zeros((), device=self.device)
            try:
                for start in range(0, len(batch), size):
                    rows = batch[start : start + size]
                    with autocast(self.device, stage.mixed_precision):
                        part = loss(rows) * (len(rows) / len(batch))
                    part.backward()
                    total += part.detach()
            except torch.OutOfMemoryError:
                if size == 1:
                    raise
                self._slices *= 2
            else:
                return total


def _optimizer(network: nn.Module, stage: Stage) -> torch.optim.Optimizer:
    encoders = [module for module in network.modules() if isinstance(module, Encoder)]
    pretrained = {parameter for encoder in encoders for parameter in encoder.parameters()}
    learning = [parameter for parameter in network.parameters() if parameter.requires_grad]
    groups = [
        {"params": [parameter for parameter in learning if parameter in pretrained], "lr": stage.encoder_rate},
        {"params": [parameter for parameter in learning if parameter not in pretrained], "lr": stage.rate},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
