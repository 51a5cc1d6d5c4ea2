"""The choices that must agree with each other: a word with its stem, and the labels of one node's links."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hybrid.frameworks import Framework
from hybrid.neural.scorers import IMPOSSIBLE
from hybrid.neural.vocabulary import Vocabulary
from hybrid.partition import Partition
from hybrid.resolve.fragments import Arc, Link, Span
from hybrid.tokens import Token, spell

# Log probabilities, chosen on the development set.
_NEW_STEM_COST = 3.0
_NEW_PARTNER_COST = 2.0
_BEAM = 12.0
_SECOND_CHOICE_FLOOR = -1.5
_MOST_CANDIDATES = 12
_CACHED_STEMS = 1 << 13


class StemChooser:
    """Prefers a word and a stem that training or the framework's inventory has seen together."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._takes_stem = [word.takes_stem for word in vocabulary.words]
        self.known = lru_cache(_CACHED_STEMS)(self._known)

    @staticmethod
    def spellings(tokens: Sequence[Token], token: int, span: Span) -> tuple[str, str]:
        """What edits start from: the token's form, and the text of its node's span."""
        form = tokens[token].form
        return form, form if span[0] == span[1] else spell(tokens, *span)

    def _misfit(self, shape: int, word: int) -> float:
        partners = self._vocabulary.partners[shape]
        return _NEW_PARTNER_COST if partners and word not in partners else 0

    def _known(self, shape: int, word: int, edit: int, form: str, text: str) -> str | None:
        """The stem that the edit gives, if the word is known to take it and to go with the shape."""
        if self._misfit(shape, word) or (self._takes_stem[word] and not self._vocabulary.edits):
            return None
        if not self._takes_stem[word]:
            return ""
        stem = self._vocabulary.stem(self._vocabulary.edits[edit], form, text)
        return stem if stem in self._vocabulary.stems[word] else None

    def best(
        self, shape: int, word_scores: NDArray[np.float32], edit_scores: NDArray[np.float32], form: str, text: str
    ) -> tuple[int, str]:
        """The likeliest word and stem, where a stem new to its word pays for being so."""
        vocabulary = self._vocabulary
        stems: dict[str, float] = {}
        for edit, score in _likeliest(edit_scores):
            if stem := vocabulary.stem(vocabulary.edits[edit], form, text):
                stems.setdefault(stem, score)
        stems.setdefault(text, -_BEAM)

        candidates: list[tuple[float, int, str]] = []
        for word, likelihood in _likeliest(word_scores):
            if candidates and likelihood < max(candidates)[0]:
                break  # all else only costs
            score = likelihood - self._misfit(shape, word)
            if not self._takes_stem[word]:
                candidates.append((score - _NEW_STEM_COST, word, ""))
                continue
            known, new = vocabulary.stems[word], vocabulary.novelty[word] - _NEW_STEM_COST
            candidates += [(score + fit + (0 if stem in known else new), word, stem) for stem, fit in stems.items()]
        return max(candidates)[1:]


class LinkLabeller:
    """Labels the links of each node together, so that no node has one of the framework's unique roles twice."""

    def __init__(self, vocabulary: Vocabulary, framework: Framework) -> None:
        self._bundles = vocabulary.bundles
        self._bilexical = framework.bilexical
        bits: dict[tuple[str, str | None], int] = {}

        def roles(arcs: Sequence[Arc]) -> int:
            unique = {(arc.source, arc.label) for arc in arcs if arc.label in framework.unique_roles}
            return sum(1 << bits.setdefault(role, len(bits)) for role in unique)

        self._roles = [roles(arcs) for arcs in vocabulary.bundles]
        self._inner_roles = [roles(shape.arcs) for shape in vocabulary.shapes]

    def __call__(
        self, shapes: NDArray[np.intp], pairs: NDArray[np.intp], odds: NDArray[np.float32], scores: NDArray[np.float32]
    ) -> list[list[Link]]:
        """The links of each sentence. `pairs` come likeliest first, and have first pick of the roles."""
        links: list[list[Link]] = [[] for _ in shapes]
        if not len(pairs):
            return links
        best = scores.argmax(-1)
        rows = np.arange(len(pairs))
        fits = scores[rows, best] > IMPOSSIBLE / 2
        taken: dict[tuple[int, int], int] = {}
        joined = set()
        parts: dict[int, Partition[int]] = {}
        table = np.column_stack((rows, pairs - (0, 1, 1), shapes[pairs[:, 0], pairs[:, 1]], best, odds <= 0))[fits]
        for row, sentence, source, target, shape, bundle, is_weak in zip(*table.T.tolist(), strict=True):
            if self._bilexical:
                if (sentence, target, source) in joined:
                    continue
                joined.add((sentence, source, target))
            used = taken.get((sentence, source), self._inner_roles[shape])
            if used & self._roles[bundle] and (bundle := self._second_choice(scores[row], used)) is None:
                continue
            if is_weak:
                # Below even odds, a link is worth having only if it joins two parts.
                if sentence not in parts:
                    parts[sentence] = Partition(link[:2] for link in links[sentence])
                if not parts[sentence].join(source, target):
                    continue
            taken[sentence, source] = used | self._roles[bundle]
            links[sentence].append(Link(source, target, self._bundles[bundle]))
        return links

    def _second_choice(self, scores: NDArray[np.float32], used: int) -> int | None:
        free = (
            bundle
            for bundle, score in _likeliest(scores)
            if score > _SECOND_CHOICE_FLOOR and not used & self._roles[bundle]
        )
        return next(free, None)


def _likeliest(scores: NDArray[np.float32]) -> list[tuple[int, float]]:
    """The best few classes, best first, each with its score relative to the best."""
    relative = scores - scores.max(initial=IMPOSSIBLE)
    classes = (relative > -_BEAM).nonzero()[0]
    ranked = classes[(-relative[classes]).argsort(kind="stable")[:_MOST_CANDIDATES]]
    return list(zip(ranked.tolist(), relative[ranked].tolist(), strict=True))
