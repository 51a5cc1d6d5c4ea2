"""Choose the links of a batch, and the projective tree along which the machine makes them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from hybrid.frameworks import Framework
from hybrid.neural.labelling import LinkLabeller
from hybrid.neural.scorers import IMPOSSIBLE, Scorers, Views
from hybrid.neural.vocabulary import NO_FRAGMENT, Vocabulary
from hybrid.resolve.chart import Indices, Scores, best_trees
from hybrid.resolve.fragments import Link

_CERTAIN = 100.0
"""The log odds given to the chosen top, so that the tree holds it."""
_SHAPES_WEIGHED = 4


class Linking(NamedTuple):
    shapes: Indices  # [sentence, position]
    links: list[list[Link]]
    heads: Indices  # [sentence, position]
    doubts: NDArray[np.floating]


class GraphLinker:
    """The links of the best tree, and all others above even odds."""

    def __init__(self, framework: Framework, vocabulary: Vocabulary, scorers: Scorers) -> None:
        self._framework, self._scorers = framework, scorers
        self._labeller = LinkLabeller(vocabulary, framework)

    def __call__(self, views: Views, shapes: Indices, shape_scores: Scores) -> Linking:
        live, slack = shapes != NO_FRAGMENT, self._framework.slack
        raw = self._scorers.links(views).cpu().numpy()
        odds = _admissible(raw, live)
        doubts = (1 / (1 + np.exp(np.minimum(np.abs(odds), 30)))).sum((1, 2)) / np.maximum(live.sum(-1), 1)
        if self._framework.several_tops:
            odds[:, 0] = np.where(live & (raw[:, 0] > 0), np.maximum(raw[:, 0], odds[:, 0]), odds[:, 0])
        # Two items are joined by the likelier of their two links, or by an empty link.
        weights = np.maximum(np.maximum(odds, odds.mT), np.float32(-slack))
        weights[:, 0] = np.where(odds[:, 0] > 0, odds[:, 0], -slack - 1e-3)
        heads = _best_heads(weights, live)

        in_tree = (heads[:, :, None] == np.arange(live.shape[1])) & live[:, :, None]
        wanted = (odds > 0) | ((in_tree | in_tree.mT) & (odds > -slack))
        pairs = np.argwhere(wanted)[np.argsort(-odds[wanted], kind="stable")]
        chosen = _like(views, pairs)
        scores = self._scorers.labels(views, chosen) + self._scorers.misfits(_like(views, shapes), chosen)
        return Linking(shapes, self._labeller(shapes, pairs, odds[tuple(pairs.T)], scores.cpu().numpy()), heads, doubts)


class TreeLinker:
    """One head for each fragment, and remote links above even odds."""

    def __init__(self, framework: Framework, vocabulary: Vocabulary, scorers: Scorers) -> None:
        self._slack, self._vocabulary, self._scorers = framework.slack, vocabulary, scorers

    def __call__(self, views: Views, shapes: Indices, shape_scores: Scores) -> Linking:
        live, in_tree = shapes != NO_FRAGMENT, self._vocabulary.in_tree
        scores = self._scorers.heads(views, _like(views, live)).cpu().numpy()
        weights = _admissible(scores, live)
        projective = _best_heads(weights, live, self._reaches(views, shapes) if self._scorers.size.span else None)
        heads = _with_crossings(projective, weights, live, self._slack)
        sentence, token = live.nonzero()
        pairs = np.column_stack((sentence, heads[live], token))
        doubts = np.bincount(sentence, 1 - np.exp(scores[tuple(pairs.T)]), len(live)) / np.maximum(live.sum(-1), 1)

        if not in_tree.all():
            remote = (self._scorers.links(views).cpu().numpy() > 0) & (weights > IMPOSSIBLE / 2)
            remote[:, 0] = remote[tuple(pairs.T)] = False
            pairs = np.concatenate((pairs, np.argwhere(remote)))
        labels = self._scorers.labels(views, _like(views, pairs))
        labels = labels.masked_fill(_like(views, (np.arange(len(pairs)) < len(token))[:, None] != in_tree), IMPOSSIBLE)
        if len(self._vocabulary.ports) > 1:
            shapes = self._fitted(views, shapes, shape_scores, pairs[: len(token)], labels[: len(token)])
        labels = labels + self._scorers.misfits(_like(views, shapes), _like(views, pairs))

        links: list[list[Link]] = [[] for _ in shapes]
        best, bundles = (array.cpu().numpy() for array in labels.max(-1))
        table = np.column_stack((pairs - (0, 1, 1), bundles))[best > IMPOSSIBLE / 2]
        for row, source, target, bundle in table.tolist():
            links[row].append(Link(source, target, self._vocabulary.bundles[bundle]))
        return Linking(shapes, links, projective, doubts)

    def _reaches(self, views: Views, shapes: Indices) -> Scores:
        """[sentence, token, position]: how much likelier than the token itself a position is to end its descendants."""
        live = shapes != NO_FRAGMENT
        first, last = self._scorers.spans(views, _like(views, shapes), _like(views, live)).cpu().numpy().swapaxes(0, 1)
        rows, (_, token) = np.arange(len(first)), live.nonzero()
        reaches = np.zeros((*live.shape, live.shape[1]), np.float32)
        reaches[live] = np.maximum(first - first[rows, token, None], last - last[rows, token, None])
        return reaches

    def _fitted(self, views: Views, shapes: Indices, shape_scores: Scores, pairs: Indices, labels: Tensor) -> Indices:
        """Of each token's likeliest shapes, the one that is likeliest together with the links of its dependents."""
        own = torch.from_numpy(shape_scores[..., 1:])
        totals, candidates = (array.numpy() for array in own.topk(min(_SHAPES_WEIGHED, own.shape[-1])))
        candidates += 1
        inner = pairs[:, 1] > 0
        sources = tuple(pairs[inner, :2].T)
        misfits = self._scorers.bundle_penalty[0][_like(views, candidates[sources])]
        np.add.at(totals, sources, (labels[_like(views, inner)][:, None] + misfits).amax(-1).cpu().numpy())
        best = np.take_along_axis(candidates, totals.argmax(-1)[..., None], -1)[..., 0]
        return np.where(shapes == NO_FRAGMENT, NO_FRAGMENT, best)


def _like(views: Views, array: NDArray[np.generic]) -> Tensor:
    return torch.from_numpy(array).to(views.source.device)


def _admissible(scores: Scores, live: NDArray[np.bool_]) -> Scores:
    """Bar the links of ignored tokens and from a token to itself, and give the root one link: the top."""
    sentences, length = live.shape
    top = np.where(live, scores[:, 0], -np.inf).argmax(-1)
    possible = live[:, :, None] & live[:, None, :] & ~np.eye(length, dtype=bool)
    scores = np.where(possible, scores, np.float32(IMPOSSIBLE))
    scores[np.arange(sentences), 0, top] = np.where(live.any(-1), _CERTAIN, IMPOSSIBLE)
    return scores


def _best_heads(weights: Scores, live: NDArray[np.bool_], reaches: Scores | None = None) -> Indices:
    """[sentence, position]: the heads in the best projective tree over the root and the live tokens."""
    items = live.copy()
    items[:, 0] = True
    sizes = items.sum(-1)
    positions = np.argsort(~items, axis=-1, kind="stable")[:, : sizes.max()]
    rows = np.arange(len(live))[:, None]
    pairs = rows[:, :, None], positions[:, :, None], positions[:, None, :]
    trees = best_trees(weights[pairs], sizes, None if reaches is None else reaches[pairs])
    heads = np.zeros(live.shape, np.intp)
    heads[rows, positions] = positions[rows, trees]
    return heads


def _with_crossings(projective: Indices, weights: Scores, live: NDArray[np.bool_], slack: float) -> Indices:
    """Move each token to a head that is much likelier than its head in the chart, unless that makes a cycle."""
    heads, best = projective.copy(), weights.argmax(1)
    gain = weights.max(1) - np.take_along_axis(weights, projective[:, None], 1)[:, 0]
    for sentence, token in np.argwhere(live & (gain > slack)).tolist():
        above = best[sentence, token]
        while above not in (0, token):
            above = heads[sentence, above]
        if not above:
            heads[sentence, token] = best[sentence, token]
    return heads
