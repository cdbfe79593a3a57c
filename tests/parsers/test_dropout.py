import pytest
import torch

from parsers.dropout import Dropout


@pytest.mark.parametrize("size", [50_000, 3_000_000])
def test_drops_its_share_anew_each_time_and_keeps_the_mean(size):
    torch.manual_seed(0)
    dropout, ones = Dropout(0.3), torch.ones(size)
    first, second = dropout(ones), dropout(ones)
    assert ((first == 0).float().mean().item(), first.mean().item()) == pytest.approx((0.3, 1), abs=0.02)
    assert not torch.equal(first, second)
    assert dropout.eval()(ones) is ones
