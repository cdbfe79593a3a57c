"""Dropout that costs a CPU almost nothing. Torch draws each mask on one thread, which is a sixth of a training step."""

from functools import lru_cache

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_POOL = 2**21


@lru_cache(maxsize=8)
def _pool(rate: float, dtype: torch.dtype) -> Tensor:
    kept = torch.rand(_POOL, generator=torch.Generator().manual_seed(0)) >= rate
    return (kept / (1 - rate)).to(dtype)


class Dropout(nn.Dropout):
    """Each mask is a random stretch of one long mask. `p` stays 0, so attention that reads it drops nothing."""

    def __init__(self, rate: float) -> None:
        super().__init__(0.0)
        self.rate = rate

    def forward(self, states: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return states
        if states.device.type != "cpu" or 2 * states.numel() > _POOL:
            return F.dropout(states, self.rate)
        start = int(torch.randint(_POOL - states.numel(), ()))
        return states * _pool(self.rate, states.dtype)[start : start + states.numel()].view(states.shape)
