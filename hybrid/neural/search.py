"""From the scorers' output to the best analysis and tree of each sentence in a batch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from hybrid.frameworks import Framework
from hybrid.neural.labelling import StemChooser
from hybrid.neural.linking import GraphLinker, Linking, TreeLinker
from hybrid.neural.scorers import IMPOSSIBLE, Scorers, Views
from hybrid.neural.vocabulary import NO_FRAGMENT, Vocabulary
from hybrid.resolve.fragments import ROOT, Analysis, Fragment, Span
from hybrid.resolve.tree import Heads, without_isolated
from hybrid.tokens import Token


class Prediction(NamedTuple):
    analysis: Analysis
    tree: Heads
    doubt: float
    """The expected number of wrong links for each fragment."""


class Search:
    """Decodes one framework."""

    def __init__(self, framework: Framework, vocabulary: Vocabulary, scorers: Scorers) -> None:
        self._framework, self._vocabulary, self._scorers = framework, vocabulary, scorers
        self._stems = StemChooser(vocabulary)
        self._shape_sizes = [len(shape.parts) for shape in vocabulary.shapes]
        linker = {"graph": GraphLinker, "tree": TreeLinker, "tags": None}[framework.structure]
        self._linker = linker(framework, vocabulary, scorers) if linker else None

    def __call__(
        self, views: Views, mask: Tensor, wanted: NDArray[np.bool_], sentences: Sequence[Sequence[Token]]
    ) -> Iterator[Prediction]:
        """Only the `wanted` positions may get a fragment."""
        shape_scores, word_scores, edit_scores = (scores.cpu().numpy() for scores in self._scorers.fragments(views))
        self._keep(shape_scores, sentences)
        shapes = np.where(wanted, shape_scores.argmax(-1), NO_FRAGMENT)
        if self._linker:
            shapes, links, heads, doubts = self._linker(views, shapes, shape_scores)
        else:
            _, links, heads, doubts = Linking(
                shapes, [[] for _ in shapes], np.zeros_like(shapes), np.zeros(len(shapes))
            )
        fragments = self._fragments(sentences, shapes, word_scores, edit_scores, self._spans(views, shapes, mask))

        drops_isolated = self._framework.bilexical and self._linker
        for own, own_links, row, doubt in zip(fragments, links, (heads + ROOT).tolist(), doubts.tolist(), strict=True):
            analysis = Analysis(own, own_links)
            tree = {token: row[token + 1] for token, fragment in enumerate(own) if fragment}
            if drops_isolated:
                analysis, tree = without_isolated(analysis, tree)
            yield Prediction(analysis, tree, doubt)

    def _keep(self, shape_scores: NDArray[np.float32], sentences: Sequence[Sequence[Token]]) -> None:
        ignoring = shape_scores[:, 1:, NO_FRAGMENT]
        if self._framework.keeps == "all":
            ignoring[:] = IMPOSSIBLE
        elif self._framework.keeps == "words":
            for row, tokens in zip(ignoring, sentences, strict=True):
                row[[index for index, token in enumerate(tokens) if token.form[-1].isalnum()]] = IMPOSSIBLE

    def _spans(self, views: Views, shapes: NDArray[np.intp], mask: Tensor) -> Iterator[Span]:
        """The span of each part of each fragment, in order."""
        if self._scorers.size.tree:
            tokens = np.repeat(np.indices(shapes.shape)[1] - 1, np.take(self._shape_sizes, shapes).ravel()).tolist()
            return zip(tokens, tokens, strict=True)
        scores = self._scorers.spans(views, torch.from_numpy(shapes).to(mask.device), mask)
        spans = scores.cpu().numpy().argmax(-1) - 1
        if self._framework.bilexical:
            spans = _disjoint(spans, shapes != NO_FRAGMENT)
        return zip(*spans.T.tolist(), strict=True)

    def _fragments(
        self,
        sentences: Sequence[Sequence[Token]],
        shapes: NDArray[np.intp],
        word_scores: NDArray[np.float32],
        edit_scores: NDArray[np.float32],
        spans: Iterator[Span],
    ) -> list[list[Fragment | None]]:
        vocabulary, sizes, stems = self._vocabulary, self._shape_sizes, self._stems
        fragments: list[list[Fragment | None]] = [[None] * len(tokens) for tokens in sentences]
        live = shapes.nonzero()
        edits = edit_scores.argmax(-1)[live] if vocabulary.edits else live[0]
        choices = np.stack((*live, shapes[live], word_scores.argmax(-1)[live], edits))
        for sentence, position, shape, word, edit in zip(*choices.tolist(), strict=True):
            own_spans = list(islice(spans, sizes[shape]))
            form, text = stems.spellings(sentences[sentence], position - 1, own_spans[0])
            stem = stems.known(shape, word, edit, form, text)
            if stem is None:
                scores = word_scores[sentence, position], edit_scores[sentence, position]
                word, stem = stems.best(shape, *scores, form, text)
            fragments[sentence][position - 1] = Fragment(
                vocabulary.shapes[shape], vocabulary.words[word], stem, own_spans
            )
        return fragments


def _disjoint(spans: NDArray[np.intp], live: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Trim the spans of one-node fragments so that no two share a token."""
    sentence, position = live.nonzero()
    follows = sentence[1:] == sentence[:-1]
    first, last = spans.T
    last[:-1] = np.where(follows, np.minimum(last[:-1], position[1:] - 2), last[:-1])
    first[1:] = np.where(follows, np.maximum(first[1:], last[:-1] + 1), first[1:])
    return spans
