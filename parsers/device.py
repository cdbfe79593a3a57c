"""Where a network runs, and in what precision."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import nn


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def device_of(network: nn.Module) -> torch.device:
    return next(network.parameters()).device


def compute_dtype(device: torch.device, mixed: bool = True) -> torch.dtype:
    """bfloat16 where the hardware multiplies it natively. Emulated, it is slower than float32."""
    if not mixed or os.environ.get("PARSELOOM_FLOAT32"):
        return torch.float32
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        capabilities = torch.cpu.get_capabilities()
        native = device.type == "cpu" and bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def autocast(device: torch.device, mixed: bool = True) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=compute_dtype(device, mixed) == torch.bfloat16)


@contextmanager
def inference(network: nn.Module, mixed: bool = True) -> Iterator[None]:
    """Run without dropout or gradients, also in the middle of training."""
    was_training = network.training
    if was_training:
        network.eval()
    try:
        with torch.no_grad(), autocast(device_of(network), mixed):
            yield
    finally:
        if was_training:
            network.train()


def describe_device() -> str:
    device = best_device()
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type.upper()
    return f"{name}, {str(compute_dtype(device)).removeprefix('torch.')}"
