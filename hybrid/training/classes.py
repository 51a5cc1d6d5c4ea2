"""Counting a corpus into a vocabulary, and turning its analyses into class numbers."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from hybrid.neural.vocabulary import EMPTY_SHAPE, Vocabulary
from hybrid.resolve.edits import LISTED, Edit
from hybrid.resolve.fragments import MAIN, OUTER, Analysis, Arc, Fragment, Shape, Word
from hybrid.tokens import Token, spell

T = TypeVar("T")

UNKNOWN = -100
"""A class that the vocabulary lacks; torch's losses pass over it."""
_MOST_PARTS_DROPPED = 3


class Targets(NamedTuple):
    """One graph in class numbers and positions: token t is position t + 1, and the root is 0."""

    fragments: NDArray[np.int32]  # [token, (shape, word, edit)]
    spans: NDArray[np.int32]  # [node, (first, last)]
    links: NDArray[np.int32]  # [link, (source, target, bundle)]


_edit_between = cache(Edit.between)


def _edit(tokens: Sequence[Token], token: int, fragment: Fragment) -> Edit:
    return _edit_between(tokens[token].form, spell(tokens, *fragment.spans[0]), fragment.stem)


def count_vocabulary(
    corpus: Iterable[tuple[Sequence[Token], Analysis]], inventory: Iterable[tuple[Word, str]], least_count: int
) -> Vocabulary:
    shapes: Counter[Shape] = Counter()
    edits: Counter[Edit] = Counter()
    stems: dict[Word, Counter[str]] = defaultdict(Counter)
    bundles: Counter[tuple[Arc, ...]] = Counter()
    irregular, partners = defaultdict(set), defaultdict(set)
    for tokens, (fragments, links) in corpus:
        bundles.update(link.arcs for link in links)
        for token, fragment in enumerate(fragments):
            if fragment:
                shapes[fragment.shape] += 1
                partners[fragment.shape].add(fragment.word)
                stems[fragment.word][fragment.stem] += 1
                if fragment.word.takes_stem:
                    edit = _edit(tokens, token, fragment)
                    edits[edit] += 1
                    if edit.spelling == LISTED:
                        irregular[tokens[token].form.lower()].add(fragment.stem)
    listed = defaultdict(set)
    for word, stem in inventory:
        listed[word].add(stem)

    def common(counts: Counter[T]) -> list[T]:
        return [item for item, count in counts.most_common() if count >= least_count]

    def novelty(word: Word) -> float:
        rare = [stem for stem, count in stems[word].items() if count == 1]
        return round(math.log((len(set(rare) - listed[word]) + 0.1) / (len(rare) + 2)), 2)

    words = common(Counter({word: counts.total() for word, counts in stems.items()}))
    # Beside words that have labels, one without is a label that its corpus does not give.
    words = [word for word in words if word.label is not None] or words or list(stems)[:1] or [Word(None)]
    numbers = _index(words)
    kept_shapes = common(shapes) or list(shapes)
    ports = {"", OUTER, *(part.port for shape in kept_shapes for part in shape.parts)}
    return Vocabulary(
        shapes=[EMPTY_SHAPE, *kept_shapes],
        words=words,
        edits=common(edits),
        bundles=[arcs for arcs in common(bundles) if all({arc.source, arc.target} <= ports for arc in arcs)],
        stems=[frozenset(stems[word].keys() | listed[word]) for word in words],
        novelty=list(map(novelty, words)),
        irregular={form: sorted(irregular[form]) for form in sorted(irregular)},
        partners=[
            frozenset(numbers[word] for word in partners[shape] if word in numbers)
            for shape in (EMPTY_SHAPE, *kept_shapes)
        ],
    )


class Numbering:
    """Turns analyses into targets. Of a shape or a link that has no class, it keeps the largest piece that has one."""

    def __init__(self, vocabulary: Vocabulary, *, tree: bool) -> None:
        self._in_tree = vocabulary.in_tree if tree else None
        self._shapes = _index(vocabulary.shapes)
        self._words = _index(vocabulary.words)
        self._edits = _index(vocabulary.edits)
        self._bundles = _index(vocabulary.bundles)

    def targets(self, tokens: Sequence[Token], analysis: Analysis) -> Targets:
        classes, spans = [], []
        ports: list[set[str]] = []
        for token, whole in enumerate(analysis.fragments):
            fragment = whole and self._known_piece(whole)
            ports.append({OUTER, *(part.port for part in fragment.shape.parts)} if fragment else set())
            if fragment is None:
                classes.append((self._shapes[EMPTY_SHAPE], UNKNOWN, UNKNOWN))
                continue
            edit = self._edits.get(_edit(tokens, token, fragment), UNKNOWN) if fragment.word.takes_stem else UNKNOWN
            classes.append((self._shapes[fragment.shape], self._words.get(fragment.word, UNKNOWN), edit))
            spans += [(first + 1, last + 1) for first, last in fragment.spans]
        ports.append({""})  # the root's, at index -1

        links = []
        for source, target, bundle in analysis.links:
            arcs = [arc for arc in bundle if arc.source in ports[source] and arc.target in ports[target]]
            pieces = (piece for size in range(len(arcs), 0, -1) for piece in combinations(arcs, size))
            if known := next((piece for piece in pieces if piece in self._bundles), None):
                links.append((source + 1, target + 1, self._bundles[known]))
        if self._in_tree is not None:
            heads = {target: source for source, target, bundle in links if self._in_tree[bundle]}
            spans = _reaches([position for position, own in enumerate(ports[:-1], 1) if own], heads)
        return Targets(_matrix(classes, 3), _matrix(spans, 2), _matrix(links, 3))

    def _known_piece(self, fragment: Fragment) -> Fragment | None:
        if fragment.shape in self._shapes:
            return fragment
        parts, arcs, outer = fragment.shape
        others = range(1, len(parts))
        sizes = [*range(len(others) - 1, max(len(others) - _MOST_PARTS_DROPPED, 0) - 1, -1), 0]
        for kept in ((0, *chosen) for size in sizes for chosen in combinations(others, size)):
            ports = {parts[index].port for index in kept}
            inner = tuple(arc for arc in arcs if arc.source in ports and arc.target in ports)
            shape = Shape(tuple(parts[index] for index in kept), inner, outer if outer in ports else MAIN)
            if shape in self._shapes:
                return fragment._replace(shape=shape, spans=[fragment.spans[index] for index in kept])
        return None


def _reaches(positions: list[int], heads: dict[int, int]) -> list[tuple[int, int]]:
    """The first and the last descendant of each position."""
    reaches = {position: (position, position) for position in positions}
    for position in positions:
        above = [position]
        while (head := heads.get(above[-1], 0)) and head not in above:
            above.append(head)
            reaches[head] = min(reaches[head][0], position), max(reaches[head][1], position)
    return list(reaches.values())


def _index(items: Sequence[T]) -> dict[T, int]:
    return {item: number for number, item in enumerate(items)}


def _matrix(rows: Sequence[tuple[int, ...]], width: int) -> NDArray[np.int32]:
    return np.array(rows, np.int32).reshape(-1, width)
