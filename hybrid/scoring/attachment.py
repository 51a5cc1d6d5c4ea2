"""The labelled attachment score of the CoNLL 2018 shared task (Zeman et al. 2018), for trees over raw text."""

from __future__ import annotations

from collections.abc import Iterable

from hybrid.graph import Graph


def labelled_attachment(gold: Iterable[Graph], system: Iterable[Graph]) -> list[tuple[int, int, int]]:
    """For each pair of UD trees: its gold, system and matched words. Subtypes of relations do not count."""
    pairs = zip(map(_attachments, gold), map(_attachments, system), strict=True)
    return [(len(wanted), len(found), len(wanted & found)) for wanted, found in pairs]


def _attachments(tree: Graph) -> set[tuple[object, ...]]:
    anchors = {node.id: node.anchors for node in tree.nodes}
    arcs = ((anchors[edge.target], anchors[edge.source], (edge.label or "").partition(":")[0]) for edge in tree.edges)
    return {*arcs, *((anchors[top],) for top in tree.tops)}
