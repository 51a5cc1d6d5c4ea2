"""The training loss, and the noise under which it is taken."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hybrid.neural.encoder import Dropout
from hybrid.neural.inputs import Batch
from hybrid.neural.model import Model
from hybrid.neural.scorers import Scorers, Views
from hybrid.neural.vocabulary import NO_FRAGMENT
from hybrid.training.classes import UNKNOWN, Targets
from hybrid.training.corpus import Example

_POOL_SIZE = 1 << 22


class PooledDropout:
    """Dropout that cuts its masks from one pool: on a CPU, drawing fresh ones costs as much as the matrix products."""

    def __init__(self, rate: float, seed: int, like: Tensor) -> None:
        kept = torch.rand(_POOL_SIZE, generator=torch.Generator().manual_seed(seed)) >= rate
        self._pool = (kept / (1 - rate)).to(like)
        self.random = Random(seed)

    def __call__(self, states: Tensor) -> Tensor:
        while len(self._pool) < 2 * states.numel():
            self._pool = self._pool.repeat(2)
        start = self.random.randrange(_POOL_SIZE // 2)
        return states * self._pool[start : start + states.numel()].view(states.shape)


def batch_loss(model: Model, batch: Batch, examples: Sequence[Example], dropout: Dropout) -> Tensor:
    """The summed loss of all frameworks, from one pass of the encoder."""
    states = model.encoder(batch, dropout)
    losses = []
    for name, scorers in model.scorers.items():
        rows = [row for row, example in enumerate(examples) if name in example.targets]
        if rows:
            own_states, mask = (states, batch.mask) if len(rows) == len(examples) else (states[rows], batch.mask[rows])
            targets = [examples[row].targets[name] for row in rows]
            losses.append(_framework_loss(scorers, scorers(own_states, dropout), mask, targets))
    return torch.stack(losses).sum()


def _framework_loss(scorers: Scorers, views: Views, mask: Tensor, targets: Sequence[Targets]) -> Tensor:
    grid = np.full((*mask.shape, 3), UNKNOWN)
    for row, graph in zip(grid, targets, strict=True):
        row[1 : len(graph.fragments) + 1] = graph.fragments
    sentence = np.repeat(np.arange(len(targets)), [len(graph.links) for graph in targets])
    arrays = (
        grid,
        np.concatenate([graph.spans for graph in targets]),
        np.column_stack((sentence, np.concatenate([graph.links for graph in targets]))),
    )
    classes, spans, links = (torch.from_numpy(array).to(mask.device, torch.long) for array in arrays)
    shapes = classes[..., 0].clamp(min=NO_FRAGMENT)
    pairs, bundles = links[:, :3], links[:, 3]

    choices = [
        *zip(scorers.fragments(views), classes.unbind(-1), strict=True),
        (scorers.spans(views, shapes, mask), spans),
        (scorers.labels(views, shapes, pairs), bundles),
    ]
    losses = [
        functional.cross_entropy(scores.flatten(0, -2), gold.flatten(), reduction="sum") for scores, gold in choices
    ]

    odds = scorers.links(views)
    linked = torch.zeros_like(odds).index_put_(pairs.unbind(1), odds.new_ones(()))
    possible = (mask[:, :, None] & mask[:, None, :]).float()
    losses.append(functional.binary_cross_entropy_with_logits(odds, linked, possible, reduction="sum"))
    return torch.stack(losses).sum()
