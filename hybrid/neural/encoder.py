"""A BERT encoder in plain torch, so that parsing needs no `transformers`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from hybrid.neural.dense import Dense, gelu, padded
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
        self.weight = nn.Parameter(torch.from_numpy(np.zeros((int(rows), int(width)), np.float32)))

    def forward(self, rows: Tensor) -> Tensor:
        return functional.embedding(rows, self.weight)


class Packing(NamedTuple):
    """States are [row, width], a row for each piece of the batch. Only attention sees windows of equal length."""

    places: Tensor  # [row]: its place in the flattened windows
    rows: Tensor  # [place]: its row; any, for padding
    padding: Tensor  # [window, 1, 1, piece]: what attention adds to its scores


class Layer(nn.Module):
    def __init__(self, size: EncoderSize) -> None:
        super().__init__()
        self.attention_heads = size.attention_heads
        self.query_key_value = Dense(size.width, 3 * size.width)
        self.attention_out = Dense(size.width, size.width)
        self.attention_norm = nn.LayerNorm(size.width, size.norm_epsilon)
        self.widen = Dense(size.width, size.inner_width)
        self.narrow = Dense(size.inner_width, size.width, follows_gelu=True)
        self.out_norm = nn.LayerNorm(size.width, size.norm_epsilon)

    def forward(self, states: Tensor, packing: Packing, dropout: Dropout) -> Tensor:
        places, rows, padding = packing
        projected = self.query_key_value(states).index_select(0, rows)
        heads = projected.view(len(padding), padding.shape[-1], 3, self.attention_heads, -1)
        query, key, value = heads.permute(2, 0, 3, 1, 4).unbind()
        if self.training:
            # The fused kernel's backward pass is slow on a CPU.
            scores = torch.add(padding, query @ key.mT, alpha=query.shape[-1] ** -0.5)
            mixed = scores.softmax(-1) @ value
        else:
            mixed = functional.scaled_dot_product_attention(query, key, value, padding)
        mixed = mixed.transpose(1, 2).reshape(len(rows), -1).index_select(0, places)
        states = self.attention_norm(states + dropout(self.attention_out(mixed)))
        result: Tensor = self.out_norm(states + dropout(self.narrow(gelu(self.widen(states)))))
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
        is_piece = batch.piece_mask.flatten()
        places = padded(is_piece.nonzero().flatten())
        pieces = batch.pieces.take(places)
        words = functional.embedding(pieces, self.piece_codes) * functional.embedding(pieces, self.piece_scales)
        states: Tensor = self.norm(words + self.positions(places % batch.pieces.shape[1]))
        states = dropout(states + self.cases(batch.cases.take(places)) + self.endings(batch.endings.take(places)))
        padding = (~batch.piece_mask[:, None, None, :]).to(states.dtype) * -1e4
        return Encoding(self, batch, states, Packing(places, is_piece.cumsum(0) - 1, padding), dropout)


class Encoding:
    """One batch on its way up the encoder. Each shared layer runs at most once, and only if it is needed."""

    def __init__(self, encoder: Encoder, batch: Batch, embedded: Tensor, packing: Packing, dropout: Dropout) -> None:
        self.batch, self._layers, self._packing, self._dropout = batch, encoder.layers, packing, dropout
        self._levels = [embedded]

    def states(self, own_layers: Sequence[nn.Module] | nn.ModuleList = ()) -> Tensor:
        """[sentence, position, width]: each token's first piece, with `own_layers` in place of the top layers."""
        depth = len(self._layers) - len(own_layers)
        while len(self._levels) <= depth:
            self._levels.append(self._layers[len(self._levels) - 1](self._levels[-1], self._packing, self._dropout))
        states = self._levels[depth]
        for layer in own_layers:
            states = layer(states, self._packing, self._dropout)
        return functional.embedding(self._packing.rows.take(self.batch.first_pieces), states)
