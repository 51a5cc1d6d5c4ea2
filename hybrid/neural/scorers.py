"""One framework's scorers: fragments for tokens, spans for nodes, and links and their labels for pairs."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hybrid.neural.encoder import Dense, Dropout, Table, no_dropout
from hybrid.neural.vocabulary import Vocabulary

IMPOSSIBLE = -1e4
_REACH = 16
"""Distances up to this are told apart."""
_DISTANCES = 2 * _REACH + 1


class ScorerSize(NamedTuple):
    fragment: int = 256
    link: int = 192
    label: int = 128
    span: int = 64


class Views(NamedTuple):
    """Each position as each scorer sees it: [sentence, position, width]."""

    fragment: Tensor
    source: Tensor
    target: Tensor
    label_source: Tensor
    label_target: Tensor
    span: Tensor
    boundary: Tensor


class Scorers(nn.Module):
    shape_ports: Tensor
    bundle_penalty: Tensor

    def __init__(self, width: int, size: ScorerSize, vocabulary: Vocabulary) -> None:
        super().__init__()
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
        self.register_buffer("bundle_penalty", torch.from_numpy(~vocabulary.bundle_fit) * IMPOSSIBLE, persistent=False)

    def forward(self, states: Tensor, dropout: Dropout = no_dropout) -> Views:
        return Views(*dropout(functional.gelu(self.project(states))).split(self._widths, dim=-1))

    def fragments(self, views: Views) -> list[Tensor]:
        """Scores for the shape, the word and the edit: each [sentence, position, class]."""
        return list(self.fragment(views.fragment).float().split(self._classes, dim=-1))

    def links(self, views: Views) -> Tensor:
        """[sentence, source, target]: the log odds of a link."""
        positions = torch.arange(views.source.shape[1], device=views.source.device)
        bias: Tensor = self.link_distance(_distance(positions[:, None], positions)).squeeze(-1)
        scores: Tensor = self.link(views.source) @ views.target.mT
        return scores.float() + bias

    def labels(self, views: Views, shapes: Tensor, pairs: Tensor) -> Tensor:
        """[pair, bundle], for `pairs` given as rows of sentence, source and target. Only bundles that fit score."""
        sentence, source, target = pairs.unbind(1)
        starts, ends = (sentence * shapes.shape[1] + position for position in (source, target))
        mixed = _rows(views.label_source, starts) + _rows(views.label_target, ends)
        mixed = functional.relu(mixed - self.label_distance(_distance(source, target)))
        scores: Tensor = self.label(torch.cat((mixed, _rows(views.source, starts) * _rows(views.target, ends)), -1))
        source_shapes = shapes.flatten()[starts].masked_fill(source == 0, self.bundle_penalty.shape[1] - 1)
        source_fit, target_fit = self.bundle_penalty
        return scores.float() + (_rows(source_fit, source_shapes) + _rows(target_fit, shapes.flatten()[ends]))

    def spans(self, views: Views, shapes: Tensor, mask: Tensor) -> Tensor:
        """[node, first or last, position], for the parts of `shapes` in order. A span holds its node's token."""
        sentences, length = shapes.shape
        ports = self.shape_ports[shapes]
        sentence, position, part = (ports >= 0).nonzero().unbind(1)
        nodes = _rows(views.span, sentence * length + position) + self.port(ports[sentence, position, part])
        nodes = functional.gelu(nodes)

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
        scores = torch.stack([_rows(query @ keys.mT, slot) for query, keys in sides], dim=1).float()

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
