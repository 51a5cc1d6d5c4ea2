"""Tokens as the encoder sees them: word pieces, each with its token's letter case and ending."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from hybrid.tokens import Token

CASES = 8
ENDINGS = 2048
_MOST_PIECES = 8
_CACHED_FORMS = 1 << 14
# Longer input is encoded a window at a time: fine-tuning has seen few positions past this.
_WINDOW = 256

Codes = tuple[int, ...]
"""The pieces of one token. A code is `(piece * ENDINGS + ending) * CASES + case`."""


class Batch(NamedTuple):
    """Sentences as padded tensors. Position 0 of a sentence is the root; token t stands at t + 1."""

    pieces: Tensor  # [window, piece]; most sentences are one window
    endings: Tensor
    cases: Tensor
    piece_mask: Tensor
    first_pieces: Tensor  # [sentence, position], indices into the flattened pieces
    mask: Tensor  # [sentence, position]

    def to(self, device: torch.device) -> Batch:
        return Batch(*(tensor.to(device) for tensor in self))


class Inputs:
    def __init__(self, tokenizer: Tokenizer, positions: int) -> None:
        self._window = min(_WINDOW, positions)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        opening, closing = tokenizer.encode("").ids
        self._opening, self._closing = (opening * ENDINGS * CASES,), (closing * ENDINGS * CASES,)
        self._codes = lru_cache(_CACHED_FORMS)(self._encode_form)

    def encode(self, tokens: Sequence[Token]) -> list[Codes]:
        """The codes of each position, and last of the closing mark."""
        forms = [token.form for token in tokens]
        if "-" in forms:
            # A hyphen after a space is a dash.
            for index in range(1, len(forms)):
                if forms[index] == "-" and tokens[index].start > tokens[index - 1].end:
                    forms[index] = "–"
        return [self._opening, *map(self._codes, forms), self._closing]

    def collate(self, sentences: Sequence[list[Codes]], multiple: int = 1) -> Batch:
        """Windows are padded to a `multiple` of pieces."""
        return _collate(sentences, multiple, self._window)

    def _encode_form(self, form: str) -> Codes:
        pieces = self._split(form) or self._split("?")
        if len(pieces) > _MOST_PIECES:
            del pieces[_MOST_PIECES // 2 : -_MOST_PIECES // 2]
        ending = crc32(form[-3:].lower().encode()) % ENDINGS
        return tuple((piece * ENDINGS + ending) * CASES + _case(form) for piece in pieces)

    def _split(self, form: str) -> list[int]:
        return list(self.tokenizer.encode(form, add_special_tokens=False).ids)


def _case(form: str) -> int:
    if form.islower():
        return 1
    if form.istitle():
        return 2
    if form.isupper():
        return 3
    if any(map(str.isupper, form)):
        return 4
    if form.isdigit():
        return 5
    return 6 if any(map(str.isdigit, form)) else 7


def _collate(sentences: Sequence[list[Codes]], multiple: int, window: int) -> Batch:
    tokens = list(chain.from_iterable(sentences))
    widths = np.fromiter(map(len, tokens), np.int64, len(tokens))
    token_counts = np.fromiter(map(len, sentences), np.int64, len(sentences))
    token_mask = np.arange(token_counts.max()) < token_counts[:, None]
    grid = np.zeros(token_mask.shape, np.int64)
    grid[token_mask] = widths
    ends = grid.cumsum(axis=1)

    length = int(ends.max())
    length += -length % multiple
    if length > window:
        length += -length % window
    piece_mask = np.arange(length) < ends[:, -1:]
    codes = np.zeros(piece_mask.shape, np.int64)
    codes[piece_mask] = np.fromiter(chain.from_iterable(tokens), np.int64)
    mask = token_mask[:, 1:].copy()  # one short, since the closing mark is no position
    first_pieces = (ends - grid)[:, :-1] * mask + np.arange(len(sentences))[:, None] * length
    pieces = (codes // (ENDINGS * CASES), codes // CASES % ENDINGS, codes % CASES, piece_mask)
    windows = (array.reshape(-1, min(length, window)) for array in pieces)
    return Batch(*map(torch.from_numpy, (*windows, first_pieces, mask)))


def by_length(lengths: Sequence[float], budget: int, band: float = math.inf) -> Iterator[list[int]]:
    """Group indices, shortest first, into batches of at most `budget` padded pieces.

    The lengths in a batch round up to the same multiple of `band`.
    """
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        is_full = (len(batch) + 1) * lengths[index] > budget
        if batch and (is_full or -lengths[index] // band < -lengths[batch[0]] // band):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def piece_count(sentence: list[Codes]) -> int:
    return sum(map(len, sentence))
