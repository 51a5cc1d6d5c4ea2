"""The training loss, and the noise under which it is taken."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hybrid.neural.encoder import Dropout
from hybrid.neural.inputs import Batch
from hybrid.neural.model import Model
from hybrid.neural.predictor import hint_batch
from hybrid.neural.scorers import Scorers, Views
from hybrid.neural.vocabulary import NO_FRAGMENT
from hybrid.training.classes import UNKNOWN, Targets
from hybrid.training.examples import Example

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


def batch_loss(model: Model, batch: Batch, examples: Sequence[Example], dropout: Dropout, *, hinted: bool) -> Tensor:
    """The summed loss of the examples' frameworks, from one pass of the encoder. The examples are of one kind."""
    encoding = model.encoder.forward(batch, dropout)
    hints = [example.hints for example in examples if example.hints and hinted]
    features = hint_batch(hints, batch) if hints else None
    losses: list[Tensor] = []
    for name in examples[0].targets:
        scorers = model.scorers[name]
        views = scorers(encoding, features if scorers.size.hint else None, dropout, derived=name in examples[0].derived)
        classes, spans, links = _stacked([example.targets[name] for example in examples], batch.mask)
        shapes = classes[..., 0].clamp(min=NO_FRAGMENT)
        losses += map(_choice_loss, scorers.fragments(views), classes.unbind(-1))
        if scorers.size.span and len(spans):
            losses.append(_choice_loss(scorers.spans(views, shapes, batch.mask), spans))
        if scorers.size.link:
            in_tree = torch.from_numpy(model.vocabularies[name].in_tree).to(links.device)
            losses += _link_losses(scorers, views, batch.mask, shapes, links, in_tree)
    return torch.stack(losses).sum()


def _stacked(targets: Sequence[Targets], mask: Tensor) -> list[Tensor]:
    grid = np.full((*mask.shape, 3), UNKNOWN)
    for row, graph in zip(grid, targets, strict=True):
        row[1 : len(graph.fragments) + 1] = graph.fragments
    sentence = np.repeat(np.arange(len(targets)), [len(graph.links) for graph in targets])
    arrays = (
        grid,
        np.concatenate([graph.spans for graph in targets]),
        np.column_stack((sentence, np.concatenate([graph.links for graph in targets]))),
    )
    return [torch.from_numpy(array).to(mask.device, torch.long) for array in arrays]


def _choice_loss(scores: Tensor, gold: Tensor) -> Tensor:
    if not scores.numel():
        return scores.sum()
    return functional.cross_entropy(scores.flatten(0, -2), gold.flatten(), reduction="sum")


def _link_losses(
    scorers: Scorers, views: Views, mask: Tensor, shapes: Tensor, links: Tensor, in_tree: Tensor
) -> Iterator[Tensor]:
    pairs, bundles = links[:, :3], links[:, 3]
    labels = scorers.labels(views, pairs)
    if scorers.size.tree:
        # Here the labels are learnt without the shapes, so that the search can let them choose the shapes.
        yield _choice_loss(labels, bundles)
        yield -scorers.heads(views, mask)[pairs[in_tree[bundles]].unbind(1)].sum()
        if in_tree.all():
            return
        pairs = pairs[~in_tree[bundles]]
    else:
        yield _choice_loss(labels + scorers.misfits(shapes, pairs), bundles)
    odds = scorers.links(views)
    linked = torch.zeros_like(odds).index_put_(pairs.unbind(1), odds.new_ones(()))
    possible = (mask[:, :, None] & mask[:, None, :]).float()
    yield functional.binary_cross_entropy_with_logits(odds, linked, possible, reduction="sum")
