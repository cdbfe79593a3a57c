import numpy as np
import pytest

from parsers.calibration import Calibration


def test_recovers_how_overconfident_a_parser_is():
    rng = np.random.default_rng(0)
    odds = rng.normal(3, 5, 5_000)
    right = rng.random(5_000) < 1 / (1 + np.exp(-(0.5 * odds - 1)))
    fitted = Calibration.fit((-np.logaddexp(0, -odds)).tolist(), right.tolist())
    assert (fitted.slope, fitted.intercept) == pytest.approx((0.5, -1), abs=0.1)


def test_a_few_items_do_not_throw_it():
    fitted = Calibration.fit([-0.01, -3.0], [False, True])
    assert 0 < fitted.confidence(-1e9) < fitted.confidence(-1) < fitted.confidence(0) < 1
