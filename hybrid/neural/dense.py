"""Linear layers: in floats for training, and for parsing in int8 where the CPU multiplies that."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

_GELU_DIP = 0.17
"""No value of gelu lies further below zero."""


class Dense(nn.Linear):
    """Leaves its weights unset: loading is quicker, and draws on no random state.

    In int8, each row of the input gets a scale of its own. So it needs no calibration, and no row depends on its batch.
    """

    scales: Tensor | None
    """One for each row of the weights, while they are int8."""

    def __init__(self, inputs: int, outputs: int, *, follows_gelu: bool = False) -> None:
        """A layer that `follows_gelu` may overwrite its input, whose negative values are small."""
        super().__init__(inputs, outputs)
        self._follows_gelu = follows_gelu
        self.register_buffer("scales", None, persistent=False)

    def reset_parameters(self) -> None:
        pass

    def hold_int8(self, codes: Tensor, scales: Tensor) -> None:
        self.weight, self.scales = nn.Parameter(codes, requires_grad=False), scales.flatten()

    def forward(self, rows: Tensor) -> Tensor:
        if self.scales is None:
            return functional.linear(rows, self.weight, self.bias)
        codes, row_scales = quantised(rows.flatten(0, -2), after_gelu=self._follows_gelu)
        sums = torch._int_mm(padded(codes), self.weight.T)[: len(codes)]
        # The passes over the rows cost half as much as the product, so they are few, and in place.
        result = sums.view(torch.float32).copy_(sums).mul_(row_scales)
        return torch.addcmul(self.bias, result, self.scales, out=result).view(*rows.shape[:-1], self.out_features)


def quantised(matrix: Tensor, *, after_gelu: bool = False) -> tuple[Tensor, Tensor]:
    """Int8 codes, and the scale of each row."""
    if after_gelu:
        scales = matrix.amax(1, keepdim=True).clamp_(min=_GELU_DIP).div_(127)
        return matrix.div_(scales).round_().to(torch.int8), scales
    scales = matrix.abs().amax(1, keepdim=True).clamp_(min=1e-4).div_(127)
    return (matrix / scales).round_().to(torch.int8), scales


def padded(rows: Tensor) -> Tensor:
    """A CPU compiles and keeps a kernel for each shape, and many of them fragment the heap. So shapes are few."""
    spare = -len(rows) % (8 if len(rows) < 64 else 32 if len(rows) < 256 else 64)
    return functional.pad(rows, (0, 0) * (rows.dim() - 1) + (0, spare)) if spare else rows


def gelu(rows: Tensor) -> Tensor:
    """In place, unless a gradient needs the input."""
    return functional.gelu(rows) if rows.requires_grad else torch.ops.aten.gelu_(rows)
