import pytest
import torch

from corpus.overnight.published import published_schemas
from parsers.damp.network import DampConfig, DampNetwork
from parsers.damp.steps import Step
from parsers.encoder import Encoder


@pytest.fixture(scope="session")
def schemas():
    return published_schemas()


@pytest.fixture
def network(tiny_encoder, schemas, monkeypatch):
    """Untrained, with two domains, and in float32 so that results can be compared closely."""
    monkeypatch.setenv("PARSELOOM_FLOAT32", "1")
    torch.manual_seed(0)
    config = DampConfig(
        target="calendar",
        schemas={name: schemas[name] for name in ("basketball", "calendar")},
        shared=(Step("comparator", "="), Step("count", "2")),
        longest=12,
        size=32,
        dropout=0.0,
    )
    network = DampNetwork(Encoder.pretrained(tiny_encoder), config)
    network.embed_names()
    return network.eval()


@pytest.fixture(scope="session")
def steps():
    """Steps from a short spelling: `flagged, all, type:en.meeting, property`."""
    return lambda short: tuple(Step(*part.strip().split(":")) for part in short.split(","))
