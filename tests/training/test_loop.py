import itertools

import pytest
import torch

from corpus.errors import ParseloomError
from parsers.device import compute_dtype
from training.loop import Stage, Trainer
from training.settings import Settings

BATCHES = itertools.repeat([1.0, 2.0, 3.0, 4.0])


def fitting(network):
    return lambda rows: (network.weight.sum() - network.weight.new_tensor(rows)).square().mean()


def test_a_time_limit_runs_the_whole_schedule_in_fewer_steps():
    events = []
    network = torch.nn.Linear(1, 1, bias=False)
    trainer = Trainer(Settings(max_seconds=2), events.append)
    trainer.fit(network, fitting(network), BATCHES, Stage("Only", 10**9, 0, 0.1), check=lambda: 0.5)
    fractions = [event.fraction for event in events]
    assert fractions == sorted(fractions)
    assert (fractions[-1], events[-1].dev_exact_match) == (1, 0.5)


def test_goes_on_in_smaller_slices_when_memory_runs_out():
    network = torch.nn.Linear(1, 1, bias=False)

    def loss(rows):
        if len(rows) > 1:
            raise torch.OutOfMemoryError
        return fitting(network)(rows)

    Trainer(Settings()).fit(network, loss, BATCHES, Stage("Only", 200, 0, 0.1))
    assert network.weight.item() == pytest.approx(2.5, abs=0.05)


def test_a_loss_that_is_no_number_fails_the_run():
    network = torch.nn.Linear(1, 1, bias=False)
    with pytest.raises(ParseloomError, match="diverged"):
        Trainer(Settings()).fit(network, lambda _: network.weight.sum() * torch.nan, BATCHES, Stage("Only", 2, 0, 0.1))


@pytest.mark.parametrize(("capabilities", "dtype"), [({"avx512_bf16": True}, torch.bfloat16), ({}, torch.float32)])
def test_a_cpu_uses_bfloat16_only_if_it_has_it(monkeypatch, capabilities, dtype):
    monkeypatch.delenv("PARSELOOM_FLOAT32", raising=False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities)
    assert compute_dtype(torch.device("cpu")) == dtype


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
def test_uses_cuda_with_mixed_precision():
    network, seen = torch.nn.Linear(1, 1), set()

    def loss(rows):
        output = network(network.weight.new_tensor(rows)[:, None])
        seen.add((output.device.type, output.dtype))
        return output.float().square().mean()

    Trainer(Settings()).fit(network, loss, BATCHES, Stage("Only", 2, 0, 0.1))
    assert seen == {("cuda", compute_dtype(torch.device("cuda")))}
