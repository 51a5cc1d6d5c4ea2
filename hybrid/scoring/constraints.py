"""mtool's limits on a pairing: it keeps the order of the words in DM and PSD, and dominance in UCCA."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from hybrid.graph import FLAVORS, Graph
from hybrid.scoring.problem import MOST_NODES, Constraint, Indices
from hybrid.scoring.yields import dominated


def structure_constraint(gold: Graph, system: Graph) -> Constraint | None:
    width = len(system.nodes)
    if max(len(gold.nodes), width) > MOST_NODES:  # the matcher refuses these, so build no square tables
        return None
    if FLAVORS.get(gold.framework) == 0:
        above = [_precedence(gold), _precedence(system)]
        allowed = np.ones((len(gold.nodes), width), bool)
    elif gold.framework == "ucca":
        above = [_dominance(gold), _dominance(system)]
        allowed = np.equal.outer(above[0].any(axis=1), above[1].any(axis=1))
    else:
        return None

    # [node, node]: 1 where the first is above the second, and 2 where it is below.
    gold_order, system_order = (np.uint8(1) * own | np.uint8(2) * own.T for own in above)
    np.fill_diagonal(gold_order, 0)

    def clash(first: Indices, second: Indices) -> NDArray[np.bool_]:
        (gold_a, system_a), (gold_b, system_b) = np.divmod(first, width), np.divmod(second, width)
        lost = gold_order.take(gold_a, 0).take(gold_b, 1) & ~system_order.take(system_a, 0).take(system_b, 1)
        return lost.astype(bool)

    return Constraint(allowed, clash)


def _precedence(graph: Graph) -> NDArray[np.bool_]:
    """[node, node]: whether the first comes earlier, by anchor and then by id."""
    order = sorted(
        range(len(graph.nodes)), key=lambda index: (sorted(graph.nodes[index].anchors), graph.nodes[index].id)
    )
    rank = np.argsort(order)
    return np.asarray(rank[:, None] < rank)


def _dominance(graph: Graph) -> NDArray[np.bool_]:
    """[node, node]: whether the first is above the second."""
    below, above = dominated(graph), np.zeros((len(graph.nodes), len(graph.nodes)), bool)
    position = {node.id: index for index, node in enumerate(graph.nodes)}
    columns = [position[node.id] for node in graph.nodes]
    for row, node in zip(above, graph.nodes, strict=True):
        row[[position[other] for other in below[node.id]]] = True
    return above[:, columns]  # a node that is listed twice has two
