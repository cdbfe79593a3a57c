import json
import os
import string
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("PARSELOOM_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("PARSELOOM_DATA does not name the folder of public data")
    return Path(folder)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a random one-layer encoder that knows a few words and spells the others."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    characters = string.ascii_lowercase + string.digits
    words = ["the", "at", "to", "me", "my", "is", "what", "of", "that", "with", "wake", "noon", "play", "call", "mom"]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *(f"##{c}" for c in characters), *words]
    BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces), hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def store(tmp_path):
    from corpus.store.database import Store

    store = Store(str(tmp_path / "annotations.db"))
    yield store
    store.close()


@pytest.fixture
def load(store):
    """Imports rows, given as the objects of JSON Lines, and gives the report."""
    from corpus.formats.reading import Options, read_files
    from corpus.formats.sources import Source
    from corpus.store.importing import store_contents

    def load(rows, project="p", **options):
        source = Source.of_bytes("rows.jsonl", "\n".join(map(json.dumps, rows)).encode())
        return store_contents(store, project, read_files([source], Options(**options)))

    return load
