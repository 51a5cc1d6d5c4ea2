"""Where the parts of a layered graph go, after Gansner, Koutsofios, North and Vo (1993).

Nodes lie in the even layers. An edge has a slot in each layer that it passes, and one of those is as wide as its
label, so that nothing can overlap. Layers and positions are both found by linear programs.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import LinearConstraint, milp
from scipy.sparse import coo_array

from hybrid.drawing.figure import Figure
from hybrid.errors import LimitError
from hybrid.partition import reachable

MOST_SLOTS = 20_000
_SWEEPS = 8
_NODE_GAP = 12
_EDGE_GAP = 8


class Layering(NamedTuple):
    """What does not depend on the sizes of the parts. The first slots are the figure's vertices."""

    layers: list[list[int]]
    routes: list[list[int]]
    """The slots of each arrow, downwards, its ends included. Its label is in the last but one."""
    weights: list[float]
    """How much it matters that each arrow is straight and uncrossed."""


class Layout(NamedTuple):
    layers: list[list[int]]
    routes: list[list[int]]
    centres: list[float]
    width: float


def layered(figure: Figure, *, ordered: bool) -> Layering:
    """`ordered` asks that the primary edges alone decide the order, which keeps a tree's words in theirs."""
    starts = [vertex.anchors[0][0] if vertex.anchors else 0 for vertex in figure.vertices]
    pairs = _downwards(figure)
    layer_of = [2 * rank for rank in _ranks(len(starts), pairs)]
    if len(layer_of) + sum(layer_of[lower] - layer_of[upper] - 1 for upper, lower in pairs) > MOST_SLOTS:
        raise LimitError(f"the graph is too large to draw: its layout needs more than {MOST_SLOTS:,} places")

    routes = []
    for upper, lower in pairs:
        passed = range(layer_of[upper] + 1, layer_of[lower])
        routes.append([upper, *range(len(layer_of), len(layer_of) + len(passed)), lower])
        layer_of += passed
        starts += [starts[lower]] * len(passed)
    weights = [0.01 if ordered and arrow.is_remote else 1 for arrow in figure.arrows]
    return Layering(_ordered(layer_of, starts, routes, weights), routes, weights)


def lay_out(layering: Layering, node_widths: Sequence[float], label_widths: Sequence[float]) -> Layout:
    layers, routes, weights = layering
    widths = list(node_widths)
    for route, label_width in zip(routes, label_widths, strict=True):
        widths += [0] * (len(route) - 3) + [label_width]
    *centres, width = _positions(layers, widths, routes, weights, len(node_widths))
    return Layout(layers, routes, centres, width)


def _downwards(figure: Figure) -> list[tuple[int, int]]:
    """The ends of each arrow, turned round where it closes a cycle. Remote and missing edges are the first to turn."""
    below: dict[int, list[int]] = defaultdict(list)
    pairs = {}
    arrows = figure.arrows
    for index in sorted(range(len(arrows)), key=lambda index: (arrows[index].is_remote, arrows[index].mark != "")):
        upper, lower = arrows[index].source, arrows[index].target
        if upper in reachable([lower], below):
            upper, lower = lower, upper
        below[upper].append(lower)
        pairs[index] = upper, lower
    return [pairs[index] for index in range(len(arrows))]


def _ranks(count: int, pairs: Sequence[tuple[int, int]]) -> list[int]:
    """The edges as short as they can be, and then everything as high."""
    costs = np.full(count, 0.1 / count)
    for upper, lower in pairs:
        costs[upper] -= 1
        costs[lower] += 1
    return list(map(round, _minimise(costs.tolist(), [({lower: 1, upper: -1}, 1) for upper, lower in pairs])))


def _ordered(
    layer_of: Sequence[int], starts: Sequence[int], routes: Sequence[Sequence[int]], weights: Sequence[float]
) -> list[list[int]]:
    """The fewest crossings that sweeps find, starting from the order of the words and from a walk of the graph."""
    links: list[list[tuple[int, int, float]]] = [[] for _ in range(max(layer_of) + 1)]
    neighbours = defaultdict(list)
    for route, weight in sorted(zip(routes, weights, strict=True), key=lambda pair: starts[pair[0][-1]]):
        for upper, lower in pairwise(route):
            links[layer_of[upper]].append((upper, lower, weight))
            if weight == 1 or lower != route[-1]:
                neighbours[upper].append(lower)
                neighbours[lower].append(upper)
    walk: dict[int, None] = {}
    for slot in sorted(range(len(layer_of)), key=lambda slot: (layer_of[slot], starts[slot])):
        walk |= {} if slot in walk else reachable([slot], neighbours)

    tried = []
    for order in (sorted(walk, key=starts.__getitem__), list(walk)):
        layers: list[list[int]] = [[] for _ in links]
        for slot in order:
            layers[layer_of[slot]].append(slot)
        for sweep in range(_SWEEPS):
            tried.append((_crossings(layers, links), [*layers]))
            if not tried[-1][0]:
                return layers
            _sweep(layers, links, down=sweep % 2 == 0)
    return min(tried, key=lambda pair: pair[0])[1]


def _sweep(layers: list[list[int]], links: Sequence[Sequence[tuple[int, int, float]]], *, down: bool) -> None:
    """Sort each layer by the mean place of its neighbours in the last. A slot with none there keeps its place."""
    for index in range(len(layers) - 1) if down else reversed(range(len(layers) - 1)):
        fixed, free = (index, index + 1) if down else (index + 1, index)
        place = {slot: rank for rank, slot in enumerate(layers[fixed])}
        sums: dict[int, float] = defaultdict(float)
        totals: dict[int, float] = defaultdict(float)
        for upper, lower, weight in links[index]:
            anchor, slot = (upper, lower) if down else (lower, upper)
            sums[slot] += weight * place[anchor]
            totals[slot] += weight
        movable = iter(sorted((slot for slot in layers[free] if slot in sums), key=lambda s: sums[s] / totals[s]))
        layers[free] = [next(movable) if slot in sums else slot for slot in layers[free]]


def _crossings(layers: Sequence[Sequence[int]], links: Sequence[Sequence[tuple[int, int, float]]]) -> float:
    place = {slot: rank for layer in layers for rank, slot in enumerate(layer)}
    total = 0.0
    for between in filter(None, links):
        upper, lower, weight = np.array([(place[a], place[b], weight) for a, b, weight in between]).T
        total += weight @ ((upper[:, None] < upper) & (lower[:, None] > lower)) @ weight
    return total


def _positions(
    layers: Sequence[Sequence[int]],
    widths: Sequence[float],
    routes: Sequence[Sequence[int]],
    weights: Sequence[float],
    nodes: int,
) -> list[float]:
    """The middle of each slot, and last the whole width: a narrow graph with straight edges and centred parents."""
    whole = len(widths)
    costs = [0.0] * whole + [4 + nodes / 4]
    rows: list[tuple[dict[int, float], float]] = []
    for layer in filter(None, layers):
        rows += [({layer[0]: 1}, widths[layer[0]] / 2), ({whole: 1, layer[-1]: -1}, widths[layer[-1]] / 2)]
        for left, right in pairwise(layer):
            gap = _NODE_GAP if min(left, right) < nodes else _EDGE_GAP
            rows.append(({right: 1, left: -1}, (widths[left] + widths[right]) / 2 + gap))

    def keep_near(slot: int, others: Sequence[int], weight: float) -> None:
        for sign in (1, -1):
            rows.append(({len(costs): 1, slot: sign} | dict.fromkeys(others, -sign / len(others)), 0))
        costs.append(weight)

    above, below = defaultdict(list), defaultdict(list)
    for route, weight in zip(routes, weights, strict=True):
        for upper, lower in pairwise(route):
            keep_near(upper, [lower], max(weight, 0.2) * (1 if upper < nodes else 1.5 if lower < nodes else 3))
        if weight == 1:
            below[route[0]].append(route[1])
            above[route[-1]].append(route[-2])
    for slot, others in (*below.items(), *above.items()):
        if len(others) > 1:
            keep_near(slot, others, 0.7)
    return _minimise(costs, rows)[: whole + 1]


def _minimise(costs: Sequence[float], rows: Sequence[tuple[Mapping[int, float], float]]) -> list[float]:
    """The cheapest values, none negative, that bring each row's weighted sum up to its bound."""
    if not rows:
        return [0.0] * len(costs)
    cells = [(-factor, row, column) for row, (factors, _) in enumerate(rows) for column, factor in factors.items()]
    values, *where = zip(*cells, strict=True)
    matrix: Any = coo_array((values, tuple(where)), shape=(len(rows), len(costs)))
    result = milp(costs, constraints=LinearConstraint(matrix, ub=[-bound for _, bound in rows]))
    return list(map(float, np.asarray(result.x)))
