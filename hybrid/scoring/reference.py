"""Smatch by the `smatch` package, for figures that must match a paper's. Its search is random."""

from __future__ import annotations

import contextlib
import io

import amr
import smatch

from hybrid.errors import GraphError, Place
from hybrid.graph import Graph, without_wiki
from hybrid.scoring.results import Counts, ItemScore


def reference_item(gold: Graph, system: Graph, *, wiki: bool) -> ItemScore:
    texts = [_line(graph, side, wiki=wiki) for graph, side in ((system, "system"), (gold, "gold")) if graph.nodes]
    if not texts:
        return ItemScore(gold, system, Counts(), {}, None, (), ())
    # The package keeps a cache that is valid for one pair only.
    smatch.match_triple_dict.clear()
    matched, in_system, in_gold = smatch.get_amr_match(texts[0], texts[-1])
    if len(texts) == 1:
        matched, in_system, in_gold = 0, in_system * bool(system.nodes), in_gold * bool(gold.nodes)
    return ItemScore(gold, system, Counts(in_gold, in_system, matched), {}, None, (), ())


def _line(graph: Graph, side: str, *, wiki: bool) -> str:
    line = " ".join(map(str.strip, str(graph if wiki else without_wiki(graph)).splitlines()))
    with contextlib.suppress(IndexError, KeyError):
        complaints, amr.ERROR_LOG = amr.ERROR_LOG, io.StringIO()
        try:
            if amr.AMR.parse_AMR_line(line) is not None:
                return line
        finally:
            amr.ERROR_LOG = complaints
    raise GraphError(f"the smatch package cannot read the {side} graph", Place(item=graph.id))
