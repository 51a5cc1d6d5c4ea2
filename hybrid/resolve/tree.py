"""DAG to tree: the projective skeleton along which the machine builds a graph."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise

from hybrid.partition import Partition
from hybrid.resolve.fragments import ROOT, Analysis

Heads = dict[int, int]
"""Each token that has a fragment, with its head: another such token, or `ROOT`."""


def to_tree(analysis: Analysis) -> Heads:
    """Kruskal's algorithm over the links, tops first and then shortest first, refusing any that cross.

    No action sequence builds a tree that crosses itself. What stays apart is joined by empty links, and a
    link left out of the tree is *minor*: the machine adds it once both its ends are resolved.
    """
    tokens = [ROOT, *(index for index, fragment in enumerate(analysis.fragments) if fragment)]
    pairs = {(min(link.source, link.target), max(link.source, link.target)) for link in analysis.links}
    parts: Partition[int] = Partition()
    chosen: list[tuple[int, int]] = []
    for left, right in sorted(pairs, key=lambda pair: (pair[0] != ROOT, pair[1] - pair[0], pair[0])):
        crosses = any(a < left < b < right or left < a < right < b for a, b in chosen)
        if not crosses and parts.join(left, right):
            chosen.append((left, right))
    # A link between neighbours crosses nothing.
    chosen += [pair for pair in pairwise(tokens) if parts.join(*pair)]

    neighbours = defaultdict(list)
    for left, right in chosen:
        neighbours[left].append(right)
        neighbours[right].append(left)
    heads: Heads = {}
    pending = [ROOT]
    while pending:
        head = pending.pop()
        children = [child for child in neighbours[head] if child != heads.get(head)]
        heads.update(dict.fromkeys(children, head))
        pending += children
    return heads


def without_isolated(analysis: Analysis, heads: Heads) -> tuple[Analysis, Heads]:
    """Ignore the tokens that no link touches; their children move up to their heads."""
    isolated = heads.keys() - {token for link in analysis.links for token in link[:2]}
    if not isolated:
        return analysis, heads
    kept = {}
    for token in heads.keys() - isolated:
        kept[token] = heads[token]
        while kept[token] in isolated:
            kept[token] = heads[kept[token]]
    fragments = [fragment if token in kept else None for token, fragment in enumerate(analysis.fragments)]
    return Analysis(fragments, analysis.links), kept
