"""Weights trained on the source domains, kept so that adapting to a target does not train them again."""

import hashlib
import json
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from parsers.damp.loss import Row
from parsers.damp.network import DampNetwork
from training.loop import Stage
from training.settings import Settings

_VERSION = 1
"""Raise it when the network or the recipe changes what the weights mean."""
_KEPT = 4


class SourceCache:
    """The entry for one set of source rows, schemas and settings. Make it before the network has been trained."""

    def __init__(
        self, folder: Path, network: DampNetwork, rows: Sequence[Row], stage: Stage, settings: Settings
    ) -> None:
        config = network.config
        described = [
            _VERSION,
            sorted(rows),
            config.model_dump(mode="json", exclude={"target": True, "longest": True, "schemas": {config.target}}),
            [settings.preset, settings.seed, settings.encoder_name],
            [stage.steps, stage.encoder_rate, stage.rate],
        ]
        digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode())
        # A local encoder's folder can change under the same name.
        for weights in network.encoder.parameters():
            digest.update(weights.detach().flatten()[:256].cpu().numpy().tobytes())
        self._network = network
        self._folder = folder / "damp-sources"
        self._complete = self._folder / f"{digest.hexdigest()[:32]}.safetensors"
        # A schedule that a time limit may have shortened serves only runs with the same limit.
        limit = f"-{settings.max_seconds:g}s" if settings.max_seconds else ""
        self._own = self._complete.with_stem(self._complete.stem + limit)

    def restore(self) -> bool:
        """Put the kept weights into the network, if there are any. A damaged entry counts as none."""
        shapes = {name: weights.shape for name, weights in self._weights().items()}
        for path in (self._complete, self._own):
            with suppress(OSError, SafetensorError):
                kept = load_file(path)
                if {name: weights.shape for name, weights in kept.items()} == shapes:
                    os.utime(path)
                    self._network.load_state_dict(kept, strict=False)
                    return True
        return False

    def keep(self) -> None:
        """Store the network's weights, and drop the entries that were used least recently."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            save_file({name: weights.cpu() for name, weights in self._weights().items()}, Path(scratch, "weights"))
            Path(scratch, "weights").replace(self._own)
        with suppress(FileNotFoundError):  # another run is pruning too
            for path in sorted(self._folder.glob("*.safetensors"), key=lambda path: path.stat().st_mtime)[:-_KEPT]:
                path.unlink()

    def _weights(self) -> dict[str, Tensor]:
        return {name: weights.detach() for name, weights in self._network.named_parameters() if weights.requires_grad}
