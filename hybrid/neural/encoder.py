"""A BERT encoder in plain torch, so that parsing needs no `transformers`."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hybrid.neural.inputs import CASES, ENDINGS, Batch

Dropout = Callable[[Tensor], Tensor]

# Longer input is encoded a window at a time: fine-tuning has seen few positions past this.
_WINDOW = 256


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
        self.weight = nn.Parameter(torch.zeros(rows, width))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.embedding(rows, self.weight)


class Dense(nn.Linear):
    """A linear layer that leaves its weights unset: loading is quicker, and draws on no random state."""

    def reset_parameters(self) -> None:
        pass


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
        sentences, length, _ = states.shape
        projected = self.query_key_value(states).view(sentences, length, 3, self.attention_heads, -1)
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind()
        if self.training:
            # The fused kernel's backward pass is slow on a CPU.
            scores = torch.add(padding, query @ key.mT, alpha=query.shape[-1] ** -0.5)
            mixed = scores.softmax(-1) @ value
        else:
            mixed = functional.scaled_dot_product_attention(query, key, value, padding)
        states = self.attention_norm(states + dropout(self.attention_out(mixed.transpose(1, 2).flatten(2))))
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

    def forward(self, batch: Batch, dropout: Dropout = no_dropout) -> Tensor:
        """[sentence, position, width]: the state of each token's first piece."""
        window = min(_WINDOW, self.size.positions)
        columns = (tensor.split(window, dim=1) for tensor in batch[:4])
        windows = [self._encode(dropout, *tensors) for tensors in zip(*columns, strict=True)]
        states = torch.cat(windows, dim=1) if len(windows) > 1 else windows[0]
        return functional.embedding(batch.first_pieces, states.flatten(0, 1))

    def _encode(self, dropout: Dropout, pieces: Tensor, endings: Tensor, cases: Tensor, mask: Tensor) -> Tensor:
        words = functional.embedding(pieces, self.piece_codes) * self.piece_scales[pieces]
        states: Tensor = self.norm(words + self.positions.weight[: pieces.shape[1]])
        states = dropout(states + self.cases(cases) + self.endings(endings))
        padding = (~mask[:, None, None, :]).to(states.dtype) * -1e4
        for layer in self.layers:
            states = layer(states, padding, dropout)
        return states
