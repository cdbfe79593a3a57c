"""From a parse's log-probability to the chance that it is right. A network fitted to few labels is far too sure."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict

_PULL = np.array([20.0, 2.0])
"""How hard each parameter is held to its default, so that a handful of dev items cannot throw it far."""


def _log_odds(log_probabilities: ArrayLike) -> NDArray[np.float64]:
    capped = np.clip(np.asarray(log_probabilities, dtype=np.float64), -50, -1e-6)
    return capped - np.log(-np.expm1(capped))


class Calibration(BaseModel):
    """Platt scaling of the log-odds."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    slope: float = 0.3
    intercept: float = 0.3

    def confidence(self, log_probability: float) -> float:
        return float(1 / (1 + np.exp(-self.slope * _log_odds(log_probability) - self.intercept)))

    @classmethod
    def fit(cls, log_probabilities: Sequence[float], right: Sequence[bool]) -> "Calibration":
        default = np.array([cls().slope, cls().intercept])
        features = np.stack([_log_odds(log_probabilities), np.ones(len(right))], axis=1)
        # The logistic loss curves by at most a quarter, so steps of this size always descend.
        step = np.linalg.inv(features.T @ features / 4 + np.diag(_PULL))
        weights = default
        for _ in range(200):
            errors = 1 / (1 + np.exp(-features @ weights)) - np.array(right, dtype=np.float64)
            weights = weights - step @ (features.T @ errors + _PULL * (weights - default))
        return cls(slope=max(float(weights[0]), 0.01), intercept=float(weights[1]))
