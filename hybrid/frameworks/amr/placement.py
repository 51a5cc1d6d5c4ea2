"""Choosing among candidates: the best match first, and of equal ones the nearest to the node's neighbours."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations
from math import inf, log

from hybrid.frameworks.amr.alignment import Alignment
from hybrid.frameworks.amr.candidates import Candidate
from hybrid.frameworks.amr.notation import NEGATIVE
from hybrid.resolve.fragments import Span

COORDINATORS = frozenset({"and", "or", "multi-sentence", "slash", "amr-choice"})
_UNKNOWN_COST = 2.5
_MISPLACED_COST = 3.0


def place(alignment: Alignment, candidates: Iterable[Candidate], *, reach: float = inf) -> None:
    """Give each node at most one span and each token at most one node, within `reach` tokens of a neighbour."""
    pending = list(candidates)
    options: dict[int, set[Span]] = defaultdict(set)
    for _, node, span in pending:
        options[node].add(span)
    if reach == inf:
        _place_uncontested(alignment, options)
    while pending := [one for one in pending if one.node not in alignment.spans and alignment.is_free(one.span)]:
        # A conjunction is found between its conjuncts, so it waits for them.
        ready = [one for one in pending if alignment.labels[one.node] not in COORDINATORS] or pending
        best = max(ready, key=lambda one: one.score - _cost(alignment, one.node, one.span[1]))
        if reach == inf or _is_near(alignment, best.node, best.span[1], reach):
            alignment.place(best.node, best.span)
        pending.remove(best)
    _swap_twins(alignment, options)


def _place_uncontested(alignment: Alignment, options: dict[int, set[Span]]) -> None:
    claims = Counter(at for spans in options.values() for first, last in spans for at in range(first, last + 1))
    for node, (span, *others) in options.items():
        is_alone = not others and all(claims[position] == 1 for position in range(span[0], span[1] + 1))
        if is_alone and alignment.is_free(span):
            alignment.place(node, span)


def _swap_twins(alignment: Alignment, options: dict[int, set[Span]]) -> None:
    """Two nodes with the same words may have been placed before their neighbours were."""
    spans = alignment.spans
    for one, other in combinations([node for node in options if len(options[node]) > 1 and node in spans], 2):
        if options[one] == options[other]:
            before = _cost(alignment, one, spans[one][1]) + _cost(alignment, other, spans[other][1])
            spans[one], spans[other] = spans[other], spans[one]
            if _cost(alignment, one, spans[one][1]) + _cost(alignment, other, spans[other][1]) >= before:
                spans[one], spans[other] = spans[other], spans[one]


def _cost(alignment: Alignment, node: int, position: int) -> float:
    label = alignment.labels[node]
    if label in COORDINATORS and (cost := _conjunction_cost(alignment, node, position)) is not None:
        return cost
    landmarks = alignment.landmarks(node)
    if not landmarks:
        return _UNKNOWN_COST
    # Negation comes before what it negates, or right after a modal.
    late = 2 if label == NEGATIVE else 1
    distances = [mark - position if mark > position else late * (position - mark) - 0.5 for mark in landmarks]
    return sum(log(1 + abs(distance)) for distance in distances) / len(distances)


def _is_near(alignment: Alignment, node: int, position: int, reach: float) -> bool:
    if alignment.labels[node] in COORDINATORS:
        cost = _conjunction_cost(alignment, node, position)
        return cost is not None and cost < _MISPLACED_COST
    return any(abs(mark - position) <= reach for mark in alignment.landmarks(node))


def _conjunction_cost(alignment: Alignment, node: int, position: int) -> float | None:
    """Least just before the last conjunct. None if no conjunct has words."""
    marks = sorted(mark for operand in alignment.operands(node) if (mark := _position(alignment, operand)) is not None)
    if not marks:
        return None
    is_between = position < marks[-1] and (len(marks) == 1 or marks[-2] < position)
    is_inside = marks[0] < position < marks[-1]
    return 0.3 * log(1 + abs(marks[-1] - position)) + (0 if is_between else 1 if is_inside else _MISPLACED_COST)


def _position(alignment: Alignment, node: int) -> int | None:
    """Where a node is, or else the nearest thing under it."""
    queue = [node]
    for other in queue:
        if other in alignment.spans:
            return alignment.spans[other][1]
        around = [child for _, child in alignment.children[other]] or [
            parent for role, parent in alignment.parents[other] if role.startswith("ARG")
        ]
        queue += [each for each in around if each not in queue]
    return None
