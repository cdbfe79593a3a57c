"""A parser on disk: `parser.json`, `weights.safetensors` and `encoder/`. Nothing is pickled."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from corpus.errors import ParseloomError
from parsers.device import best_device
from parsers.encoder import Encoder

FORMAT = 1

C = TypeVar("C", bound=BaseModel)
N = TypeVar("N", bound=nn.Module)


def save_network(folder: Path, network: nn.Module, encoder: Encoder, config: BaseModel) -> None:
    """Write a network, which holds `encoder`, with the configuration that rebuilds it."""
    encoder.save_shape(folder / "encoder")
    weights = {name: tensor.detach().cpu().contiguous() for name, tensor in network.state_dict().items()}
    save_file(weights, folder / "weights.safetensors")
    description = {"format": FORMAT, "config": config.model_dump(mode="json")}
    (folder / "parser.json").write_text(json.dumps(description, indent=1), encoding="utf-8")


def load_network(folder: Path, config_type: type[C], build: Callable[[Encoder, C], N]) -> N:
    """Read what `save_network` wrote, onto the best device and ready to parse."""
    try:
        description = json.loads((folder / "parser.json").read_text(encoding="utf-8"))
        if description["format"] > FORMAT:
            raise ParseloomError(f"The model in {folder} was made by a newer Parseloom. Upgrade to use it.")
        network = build(Encoder.untrained(folder / "encoder"), config_type.model_validate(description["config"]))
        network.load_state_dict(load_file(folder / "weights.safetensors"))
    except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
        cause = str(error).partition("\n")[0]
        raise ParseloomError(f"The model in {folder} is missing or damaged ({cause}). Train again.") from error
    return network.to(best_device()).eval()
