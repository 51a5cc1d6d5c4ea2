"""Reading gold graphs, and pairing converted DRSs with them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from hybrid import formats
from hybrid.errors import GraphError, HybridError, OnError, Place
from hybrid.files import FilePath, display_name
from hybrid.graph import Graph
from hybrid.overlap import normalised
from hybrid.streams import successes


def read_gold(path: FilePath, framework: str | None, encoding: str = "utf-8") -> tuple[str, list[Graph | HybridError]]:
    """The framework, by default that of the first graph, and its graphs in a file, with errors in their places."""
    results = [result for _, result in formats.scan(path, framework=framework, encoding=encoding)]
    found = [result.framework for result in results if isinstance(result, Graph)]
    framework = framework or next(iter(found), "amr")
    if framework not in found:
        first_error = next((result for result in results if isinstance(result, HybridError)), None)
        raise first_error or GraphError(f"relabelling needs gold {framework} graphs", Place(display_name(path)))
    return framework, [result for result in results if not isinstance(result, Graph) or result.framework == framework]


def pair(
    ours: Sequence[Graph | HybridError], gold: Sequence[Graph | HybridError], on_error: OnError | None = None
) -> list[tuple[Graph, Graph]]:
    """Pair converted DRSs with gold graphs. An item that failed on either side keeps its place in the order."""
    converted, good = (list(successes(side, on_error)) for side in (ours, gold))
    if not converted:
        raise GraphError("relabelling needs at least one DRS")
    # Boxer numbers its input, and gold ids often end in the same number.
    for key in (str, lambda name: re.split(r"\D", name)[-1]):
        by_key = {key(graph.id): graph for graph in good if graph.id is not None}
        pairs = [(graph, by_key[graph.id]) for graph in converted if graph.id in by_key]
        if pairs and len(by_key) == len(good) and _agree(pairs):
            return pairs
    if len(ours) != len(gold):
        raise GraphError(
            f"the ids do not match, and {len(ours)} DRSs cannot pair by order with {len(gold)} gold graphs"
        )
    pairs = [
        (first, second)
        for first, second in zip(ours, gold, strict=True)
        if isinstance(first, Graph) and isinstance(second, Graph)
    ]
    if not _agree(pairs):
        raise GraphError("the ids do not match, and paired by order most DRSs and gold graphs have different sentences")
    return pairs


def _agree(pairs: Sequence[tuple[Graph, Graph]]) -> bool:
    same = [
        normalised(ours.input)[:12] == normalised(gold.input)[:12] for ours, gold in pairs if ours.input and gold.input
    ]
    return 2 * sum(same) >= len(same)
