"""Where the network runs, and in what precision."""

from __future__ import annotations

import torch

from hybrid.errors import UsageError


def find_device(name: str) -> torch.device:
    kind, _, index = str(name).partition(":")
    if kind not in ("cpu", "cuda") or not (index or "0").isdecimal():
        raise UsageError.unknown("device", name, ("cpu", "cuda", "cuda:N"))
    if kind == "cuda" and int(index or 0) >= torch.cuda.device_count():
        raise UsageError(f"torch finds no device {name}; use cpu, or install a CUDA build of torch")
    return torch.device(name)


def fastest_type(device: torch.device) -> torch.dtype:
    """For training: bf16 where the hardware multiplies it natively."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    features = torch.cpu.get_capabilities()
    return torch.bfloat16 if features.get("avx512_bf16") or features.get("amx_bf16") else torch.float32


def parses_in_int8(device: torch.device) -> bool:
    """Torch has fast int8 products only for AVX-512 VNNI. On a GPU, the products are not what takes the time."""
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_vnni"))
