"""One framework's scorers: fragments for tokens, spans for nodes, and links and their labels for pairs."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from hybrid.hints import PAIR_HINTS, TOKEN_HINTS
from hybrid.neural.dense import Dense, gelu, padded
from hybrid.neural.encoder import Dropout, EncoderSize, Encoding, Layer, Table, no_dropout
from hybrid.neural.vocabulary import Vocabulary

IMPOSSIBLE = -1e4
_REACH = 16
"""Distances up to this are told apart."""
_DISTANCES = 2 * _REACH + 1


class ScorerSize(NamedTuple):
    """Widths. A scorer that a framework has no use for has none."""

    fragment: int
    link: int
    label: int
    span: int
    tree: bool = False
    """Whether each token chooses one head."""
    hint: int = 0
    own_layers: int = 0
    """How many of the encoder's top layers it has its own copy of."""


class HintBatch(NamedTuple):
    tokens: Tensor  # [sentence, position, slot]
    pairs: Tensor  # [sentence, source, target, slot]


class Views(NamedTuple):
    """Each position as each scorer sees it: [sentence, position, width]."""

    fragment: Tensor
    source: Tensor
    target: Tensor
    label_source: Tensor
    label_target: Tensor
    span: Tensor
    boundary: Tensor
    pair_hints: Tensor | None


class Scorers(nn.Module):
    shape_ports: Tensor
    bundle_penalty: Tensor

    def __init__(self, encoder: EncoderSize, size: ScorerSize, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.size, width = size, encoder.width
        self.layers = nn.ModuleList(Layer(encoder) for _ in range(size.own_layers))
        self.derived = Table(bool(size.hint), width)
        self.token_hints = Table(TOKEN_HINTS, size.hint)
        self.hint = Dense(size.hint, width * bool(size.hint))
        self.link_hints = Table(PAIR_HINTS * bool(size.hint), 2)
        self.label_hints = Table(PAIR_HINTS * bool(size.hint), size.label)
        self.head = Dense(size.link, size.link * size.tree)
        self.head_distance = Table(_DISTANCES, size.tree)
        self._widths = [size.fragment, size.link, size.link, size.label, size.label, 2 * size.span, 2 * size.span]
        self._classes = [len(vocabulary.shapes), len(vocabulary.words), len(vocabulary.edits)]
        self.project = Dense(width, sum(self._widths))
        self.fragment = Dense(size.fragment, sum(self._classes))
        self.link = Dense(size.link, size.link)
        self.link_distance = Table(_DISTANCES, 1)
        self.label_distance = Table(_DISTANCES, size.label)
        self.label = Dense(size.label + size.link, len(vocabulary.bundles))
        self.port = Table(len(vocabulary.ports), 2 * size.span)
        self.span = Dense(2 * size.span, 2 * size.span)
        self.span_distance = Dense(2 * size.span, 2 * (_REACH + 1))
        self.register_buffer("shape_ports", torch.from_numpy(vocabulary.shape_ports), persistent=False)
        penalty = ~vocabulary.bundle_fit * np.float32(IMPOSSIBLE)
        self.register_buffer("bundle_penalty", torch.from_numpy(penalty), persistent=False)

    def forward(
        self,
        encoding: Encoding,
        hints: HintBatch | None = None,
        dropout: Dropout = no_dropout,
        *,
        derived: bool = False,
    ) -> Views:
        """`derived` marks training data that follows other conventions than the ones to learn."""
        states = encoding.states(self.layers)
        if derived:
            states = states + self.derived.weight
        if hints:
            states = states + self.hint(self.token_hints(hints.tokens).sum(-2))
        # The kernel of gelu is kept for each shape too, so it also takes the rows padded.
        projected = gelu(self.project(padded(states.flatten(0, 1))))
        projected = dropout(projected[: states.shape[:2].numel()]).view(*states.shape[:2], -1)
        views = projected.split(self._widths, dim=-1)
        return Views._make((*views, hints.pairs if hints else None))

    def fragments(self, views: Views) -> list[Tensor]:
        """Scores for the shape, the word and the edit: each [sentence, position, class]."""
        return list(self.fragment(views.fragment).float().split(self._classes, dim=-1))

    def links(self, views: Views) -> Tensor:
        """[sentence, source, target]: the log odds of a link; beside a tree, of a link that is not in it."""
        return self._pairs(views, self.link, self.link_distance, 0)

    def heads(self, views: Views, live: Tensor) -> Tensor:
        """[sentence, head, token]: the log probability of each head, among the root and the `live` positions."""
        barred = ~live[:, :, None] | torch.eye(live.shape[1], dtype=torch.bool, device=live.device)
        barred[:, 0] = False
        return self._pairs(views, self.head, self.head_distance, 1).masked_fill(barred, IMPOSSIBLE).log_softmax(1)

    def _pairs(self, views: Views, transform: Dense, distance: Table, hint: int) -> Tensor:
        positions = torch.arange(views.source.shape[1], device=views.source.device)
        products = transform(views.source).float() @ views.target.float().mT
        scores: Tensor = products + distance(_distance(positions[:, None], positions)).squeeze(-1)
        if views.pair_hints is not None:
            scores = scores + self.link_hints.weight[:, hint].float().take(views.pair_hints).sum(-1)
        return scores

    def labels(self, views: Views, pairs: Tensor) -> Tensor:
        """[pair, bundle], for `pairs` given as rows of sentence, source and target."""
        sentence, source, target = pairs.unbind(1)
        starts, ends = (sentence * views.source.shape[1] + position for position in (source, target))
        mixed = _rows(views.label_source, starts) + _rows(views.label_target, ends)
        if views.pair_hints is not None:
            mixed = mixed + self.label_hints(views.pair_hints[sentence, source, target]).sum(-2)
        mixed = functional.relu(mixed - self.label_distance(_distance(source, target)))
        scores: Tensor = self.label(torch.cat((mixed, _rows(views.source, starts) * _rows(views.target, ends)), -1))
        return scores.float()

    def misfits(self, shapes: Tensor, pairs: Tensor) -> Tensor:
        """[pair, bundle]: `IMPOSSIBLE` where a bundle names a port that its end's shape lacks."""
        sentence, source, target = pairs.unbind(1)
        source_shapes = shapes[sentence, source].masked_fill(source == 0, self.bundle_penalty.shape[1] - 1)
        source_fit, target_fit = self.bundle_penalty
        return _rows(source_fit, source_shapes) + _rows(target_fit, shapes[sentence, target])

    def spans(self, views: Views, shapes: Tensor, mask: Tensor) -> Tensor:
        """[node, first or last, position], for the parts of `shapes` in order. A span holds its node's token.

        In a tree each fragment has one span, which is that of all its descendants.
        """
        sentences, length = shapes.shape
        ports = self.shape_ports[shapes, : 1 if self.size.tree else None]
        sentence, position, part = (ports >= 0).nonzero().unbind(1)
        nodes = _rows(views.span, sentence * length + position) + self.port(ports[sentence, position, part])
        nodes = gelu(padded(nodes))[: len(nodes)]

        # Lay the nodes out by sentence, so that one batched product scores them against their own tokens.
        counts = torch.bincount(sentence, minlength=sentences)
        most = int(counts.max())
        slot = (
            sentence * most + torch.arange(len(sentence), device=shapes.device) - (counts.cumsum(0) - counts)[sentence]
        )
        queries: Tensor = self.span(nodes)
        queries = queries.new_zeros(sentences * most, queries.shape[1]).index_copy(0, slot, queries)
        sides = zip(
            queries.view(sentences, most, queries.shape[1]).chunk(2, -1), views.boundary.chunk(2, -1), strict=True
        )
        scores = torch.stack([_rows(query.float() @ keys.float().mT, slot) for query, keys in sides], dim=1)

        offset = torch.arange(length, device=shapes.device) - position[:, None]
        outward = torch.stack((-offset, offset), dim=1)
        near: Tensor = self.span_distance(nodes).float().unflatten(1, (2, _REACH + 1))
        barred = (outward < 0) | ~mask[sentence, None]
        barred[:, :, 0] = True
        return (scores + near.gather(2, outward.clamp(0, _REACH))).masked_fill(barred, IMPOSSIBLE)


def _rows(table: Tensor, rows: Tensor) -> Tensor:
    return table.flatten(0, -2).index_select(0, rows)


def _distance(source: Tensor, target: Tensor) -> Tensor:
    return (target - source).clamp(-_REACH, _REACH) + _REACH
