"""A BERT encoder in plain torch, so that parsing needs no `transformers`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hybrid.neural.inputs import CASES, ENDINGS, Batch

Dropout = Callable[[Tensor], Tensor]


def no_dropout(states: Tensor) -> Tensor:
    return states


class EncoderSize(NamedTuple):
    pieces: int
    positions: int
    width: int
    inner_width: int
    layers: int
    attention_heads: int
    norm_epsilon: float


class Table(nn.Module):
    """An embedding that starts at zero."""

    def __init__(self, rows: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(int(rows), int(width)))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.embedding(rows, self.weight)


class Dense(nn.Linear):
    """A linear layer that leaves its weights unset: loading is quicker, and draws on no random state."""

    def reset_parameters(self) -> None:
        pass

    def forward(self, rows: Tensor) -> Tensor:
        count = rows.shape[:-1].numel()
        if self.weight.dtype == torch.float32 or not _spare_rows(count):
            return functional.linear(rows, self.weight, self.bias)
        result = functional.linear(padded(rows.flatten(0, -2)), self.weight, self.bias)
        return result[:count].view(*rows.shape[:-1], self.out_features)


def padded(rows: Tensor) -> Tensor:
    spare = _spare_rows(len(rows))
    return functional.pad(rows, (0, 0, 0, spare)) if spare else rows


def _spare_rows(count: int) -> int:
    """A CPU compiles and keeps a kernel for each shape, and many of them fragment the heap. So shapes are few."""
    return -count % (8 if count < 64 else 64 if count < 512 else 128)


class Layer(nn.Module):
    def __init__(self, size: EncoderSize) -> None:
        super().__init__()
        self.attention_heads = size.attention_heads
        self.query_key_value = Dense(size.width, 3 * size.width)
        self.attention_out = Dense(size.width, size.width)
        self.attention_norm = nn.LayerNorm(size.width, size.norm_epsilon)
        self.widen = Dense(size.width, size.inner_width)
        self.narrow = Dense(size.inner_width, size.width)
        self.out_norm = nn.LayerNorm(size.width, size.norm_epsilon)

    def forward(self, states: Tensor, padding: Tensor, dropout: Dropout) -> Tensor:
        """`states` is [row, width]: the pieces of each window in turn, and then spare rows."""
        windows, length = len(padding), padding.shape[-1]
        projected = self.query_key_value(states)[: windows * length].view(windows, length, 3, self.attention_heads, -1)
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind()
        if self.training:
            # The fused kernel's backward pass is slow on a CPU.
            scores = torch.add(padding, query @ key.mT, alpha=query.shape[-1] ** -0.5)
            mixed = scores.softmax(-1) @ value
        else:
            mixed = functional.scaled_dot_product_attention(query, key, value, padding)
        mixed = padded(mixed.transpose(1, 2).reshape(windows * length, -1))
        states = self.attention_norm(states + dropout(self.attention_out(mixed)))
        result: Tensor = self.out_norm(states + dropout(self.narrow(functional.gelu(self.widen(states)))))
        return result


class Encoder(nn.Module):
    """Word embeddings are frozen and held as int8, with a scale for each row."""

    piece_codes: Tensor
    piece_scales: Tensor

    def __init__(self, size: EncoderSize) -> None:
        super().__init__()
        self.size = size
        self.register_buffer("piece_codes", torch.empty(size.pieces, size.width, dtype=torch.int8))
        self.register_buffer("piece_scales", torch.empty(size.pieces, 1))
        self.positions = Table(size.positions, size.width)
        self.norm = nn.LayerNorm(size.width, size.norm_epsilon)
        self.cases = Table(CASES, size.width)
        self.endings = Table(ENDINGS, size.width)
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))

    def forward(self, batch: Batch, dropout: Dropout = no_dropout) -> Encoding:
        words = functional.embedding(batch.pieces, self.piece_codes) * self.piece_scales[batch.pieces]
        states: Tensor = self.norm(words + self.positions.weight[: batch.pieces.shape[1]])
        states = dropout(states + self.cases(batch.cases) + self.endings(batch.endings))
        return Encoding(self, batch, padded(states.flatten(0, 1)), dropout)


class Encoding:
    """One batch on its way up the encoder. Each shared layer runs at most once, and only if it is needed."""

    def __init__(self, encoder: Encoder, batch: Batch, embedded: Tensor, dropout: Dropout) -> None:
        self.batch, self._layers, self._dropout = batch, encoder.layers, dropout
        self._levels = [embedded]
        self._padding = (~batch.piece_mask[:, None, None, :]).to(embedded.dtype) * -1e4

    def states(self, own_layers: Sequence[nn.Module] | nn.ModuleList = ()) -> Tensor:
        """[sentence, position, width]: each token's first piece, with `own_layers` in place of the top layers."""
        depth = len(self._layers) - len(own_layers)
        while len(self._levels) <= depth:
            self._levels.append(self._layers[len(self._levels) - 1](self._levels[-1], self._padding, self._dropout))
        states = self._levels[depth]
        for layer in own_layers:
            states = layer(states, self._padding, self._dropout)
        return functional.embedding(self.batch.first_pieces, states)
