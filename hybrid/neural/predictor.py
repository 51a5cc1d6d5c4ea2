"""Run a model over tokenised sentences, in batches by length."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cache

import numpy as np
import torch

from hybrid.frameworks import LEARNT
from hybrid.hints import PAIR_SLOTS, TOKEN_SLOTS, Hints
from hybrid.neural.dense import quantised
from hybrid.neural.device import parses_in_int8
from hybrid.neural.encoder import Encoding
from hybrid.neural.inputs import Batch, by_length, piece_count
from hybrid.neural.model import Model
from hybrid.neural.scorers import HintBatch
from hybrid.neural.search import Prediction, Search
from hybrid.tokens import Token

_BATCH_PIECES = 1024  # half as many again would gain 3% in speed, for 45 MB
# Attention is twice as fast over whole vectors of keys. And since a sentence is padded alike in any batch, it has the
# same states there, to the bit.
_VECTOR = 16


class Predictor:
    """Takes the model over, and converts it to the hardware's fastest type."""

    def __init__(self, model: Model) -> None:
        self.model = model.eval().requires_grad_(False)
        for layer in model.dense_layers().values():
            if layer.scales is None and parses_in_int8(model.device):
                layer.hold_int8(*quantised(layer.weight))
        self._search = cache(lambda name: Search(LEARNT[name], model.vocabularies[name], model.scorers[name]))

    def batches(self, sentences: Sequence[Sequence[Token]]) -> Iterator[tuple[list[int], Batch]]:
        """Each batch, with the indices of its sentences."""
        codes = [self.model.inputs.encode(tokens) for tokens in sentences]
        for indices in by_length(list(map(piece_count, codes)), _BATCH_PIECES, _VECTOR):
            batch = self.model.inputs.collate([codes[index] for index in indices], _VECTOR)
            yield indices, batch.to(self.model.device)

    @torch.inference_mode()
    def encode(self, batch: Batch) -> Encoding:
        return self.model.encoder.forward(batch)

    @torch.inference_mode()
    def predict(
        self,
        name: str,
        encoding: Encoding,
        sentences: Sequence[Sequence[Token]],
        hints: Sequence[Hints] | None = None,
        left_out: Sequence[Collection[int]] = (),
    ) -> list[Prediction]:
        """One framework for one batch. The tokens that are `left_out` of a sentence get no fragment."""
        mask = encoding.batch.mask
        wanted = mask.cpu().numpy().copy()
        wanted[:, 0] = False
        for row, tokens in zip(wanted, left_out, strict=False):
            row[1:][list(tokens)] = False
        views = self.model.scorers[name](encoding, hint_batch(hints, encoding.batch) if hints else None)
        return list(self._search(name)(views, mask, wanted, sentences))


def hint_batch(hints: Sequence[Hints], batch: Batch) -> HintBatch:
    sentences, length = batch.mask.shape
    tokens = np.zeros((sentences, length, TOKEN_SLOTS), np.int64)
    pairs = np.zeros((sentences, length, length, PAIR_SLOTS), np.int64)
    for row, own in enumerate(hints):
        tokens[row, : len(own.tokens)] = own.tokens
        source, target, slot, feature = own.pairs.T
        pairs[row, source, target, slot] = feature
    return HintBatch(*(torch.from_numpy(array).to(batch.mask.device) for array in (tokens, pairs)))
