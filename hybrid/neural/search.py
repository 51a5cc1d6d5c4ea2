"""From the scorers' output to the best analysis and tree of each sentence in a batch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from hybrid.frameworks import Framework
from hybrid.neural.labelling import LinkLabeller, StemChooser
from hybrid.neural.scorers import IMPOSSIBLE, Scorers
from hybrid.neural.vocabulary import NO_FRAGMENT, Vocabulary
from hybrid.resolve.chart import best_trees
from hybrid.resolve.fragments import ROOT, Analysis, Fragment
from hybrid.resolve.tree import Heads, without_isolated
from hybrid.tokens import Token

_CERTAIN = 100.0
"""The log odds given to the chosen top, so that the tree holds it."""


class Search:
    """Decodes one framework."""

    def __init__(self, framework: Framework, vocabulary: Vocabulary, scorers: Scorers) -> None:
        self._framework, self._vocabulary, self._scorers = framework, vocabulary, scorers
        self._stems = StemChooser(vocabulary)
        self._labeller = LinkLabeller(vocabulary, framework)
        self._shape_sizes = [len(shape.parts) for shape in vocabulary.shapes]

    def __call__(
        self, states: Tensor, mask: Tensor, sentences: Sequence[Sequence[Token]]
    ) -> Iterator[tuple[Analysis, Heads]]:
        views = self._scorers(states)
        shape_scores, word_scores, edit_scores = map(_array, self._scorers.fragments(views))
        shapes = np.where(mask.cpu().numpy(), shape_scores.argmax(-1), NO_FRAGMENT)
        shapes[:, 0] = NO_FRAGMENT
        chosen_shapes = torch.from_numpy(shapes).to(states.device)
        live = shapes != NO_FRAGMENT

        spans = _array(self._scorers.spans(views, chosen_shapes, mask)).argmax(-1) - 1
        if self._framework.bilexical:
            spans = _disjoint(spans, live)
        fragments = self._fragments(sentences, shapes, word_scores, edit_scores, spans)

        odds = _admissible(_array(self._scorers.links(views)), live)
        heads = _best_heads(odds, live, self._framework.slack)
        pairs = _candidates(odds, heads, live, self._framework.slack)
        label_scores = _array(self._scorers.labels(views, chosen_shapes, torch.from_numpy(pairs).to(states.device)))
        links = self._labeller(shapes, pairs, odds[tuple(pairs.T)], label_scores)

        for own_fragments, own_links, row in zip(fragments, links, (heads - 1).tolist(), strict=True):
            analysis = Analysis(own_fragments, own_links)
            tree = {token: row[token + 1] for token, fragment in enumerate(own_fragments) if fragment}
            yield without_isolated(analysis, tree) if self._framework.bilexical else (analysis, tree)

    def _fragments(
        self,
        sentences: Sequence[Sequence[Token]],
        shapes: NDArray[np.intp],
        word_scores: NDArray[np.float32],
        edit_scores: NDArray[np.float32],
        spans: NDArray[np.intp],
    ) -> list[list[Fragment | None]]:
        vocabulary, sizes, stems = self._vocabulary, self._shape_sizes, self._stems
        fragments: list[list[Fragment | None]] = [[None] * len(tokens) for tokens in sentences]
        live = shapes.nonzero()
        choices = np.stack((*live, shapes[live], word_scores.argmax(-1)[live], edit_scores.argmax(-1)[live]))
        unread = zip(*spans.T.tolist(), strict=True)
        for sentence, position, shape, word, edit in zip(*choices.tolist(), strict=True):
            own_spans = list(islice(unread, sizes[shape]))
            form, text = stems.spellings(sentences[sentence], position - 1, own_spans[0])
            stem = stems.known(word, edit, form, text)
            if stem is None:
                word, stem = stems.best(word_scores[sentence, position], edit_scores[sentence, position], form, text)
            fragments[sentence][position - 1] = Fragment(
                vocabulary.shapes[shape], vocabulary.words[word], stem, own_spans
            )
        return fragments


def _array(scores: Tensor) -> NDArray[np.float32]:
    return scores.cpu().numpy()


def _disjoint(spans: NDArray[np.intp], live: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Trim the spans of one-node fragments so that no two share a token."""
    sentence, position = live.nonzero()
    follows = sentence[1:] == sentence[:-1]
    first, last = spans.T
    last[:-1] = np.where(follows, np.minimum(last[:-1], position[1:] - 2), last[:-1])
    first[1:] = np.where(follows, np.maximum(first[1:], last[:-1] + 1), first[1:])
    return spans


def _admissible(odds: NDArray[np.float32], live: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Bar the links of ignored tokens and from a token to itself, and give the root one link: the top."""
    sentences, length = live.shape
    top = np.where(live, odds[:, 0], IMPOSSIBLE).argmax(-1)
    odds = np.where(live[:, :, None] & live[:, None, :] & ~np.eye(length, dtype=bool), odds, np.float32(IMPOSSIBLE))
    odds[np.arange(sentences), 0, top] = np.where(live.any(-1), _CERTAIN, IMPOSSIBLE)
    return odds


def _best_heads(odds: NDArray[np.float32], live: NDArray[np.bool_], slack: float) -> NDArray[np.intp]:
    """[sentence, position]: the heads in the best tree over the root and the live tokens.

    Two items are joined by the likelier of their two links, or by an empty link, which has odds of `-slack`.
    """
    items = live.copy()
    items[:, 0] = True
    sizes = items.sum(-1)
    positions = np.argsort(~items, axis=-1, kind="stable")[:, : sizes.max()]
    rows = np.arange(len(live))[:, None]
    weights = odds[rows[:, :, None], positions[:, :, None], positions[:, None, :]]
    trees = best_trees(np.maximum(np.maximum(weights, weights.mT), np.float32(-slack)), sizes)
    heads = np.full(live.shape, ROOT + 1, np.intp)
    heads[rows, positions] = positions[rows, trees]
    return heads


def _candidates(
    odds: NDArray[np.float32], heads: NDArray[np.intp], live: NDArray[np.bool_], slack: float
) -> NDArray[np.intp]:
    """Rows of sentence, source and target, likeliest first: the tree's links, and minor links above even odds."""
    in_tree = (heads[:, :, None] == np.arange(live.shape[1])) & live[:, :, None]
    wanted = (odds > 0) | ((in_tree | in_tree.mT) & (odds > -slack))
    return np.argwhere(wanted)[np.argsort(-odds[wanted], kind="stable")]
