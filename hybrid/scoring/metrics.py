"""The metrics, and how each compares one system graph with its gold graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import filterfalse
from typing import Any, NamedTuple

from hybrid.errors import GraphError, Place, UsageError
from hybrid.graph import FLAVORS, Graph
from hybrid.scoring import facts
from hybrid.scoring.breakdown import BREAKDOWN
from hybrid.scoring.constraints import structure_constraint
from hybrid.scoring.facts import Fact, Facts, SmatchOptions
from hybrid.scoring.problem import Constraint
from hybrid.scoring.results import Counts, ItemScore


class Metric(NamedTuple):
    frameworks: tuple[str, ...]
    parts: tuple[str, ...]
    totalled: int
    """How many of the first parts add up to the score; the rest are only reported."""


METRICS = {
    "smatch": Metric(tuple(FLAVORS), ("instances", "attributes", "relations", "tops"), 4),
    "mrp": Metric((), ("tops", "labels", "properties", "anchors", "edges", "attributes"), 6),
    "edm": Metric(("eds", "dm", "psd"), ("names", "arguments", "properties", "tops"), 4),
    "sdp": Metric(("dm", "psd"), ("labelled", "unlabelled"), 1),
    "ucca": Metric(("ucca",), ("primary", "remote", "unlabelled primary", "unlabelled remote"), 1),
}
"""A metric that names no frameworks takes any."""
OWN_METRIC = {"amr": "smatch", "dm": "sdp", "psd": "sdp", "eds": "edm", "ucca": "ucca"}

_BY_ANCHOR = {"edm": facts.edm, "sdp": facts.sdp, "ucca": facts.ucca}


def check_name(metric: str | None) -> None:
    if metric is not None and metric not in METRICS:
        raise UsageError.unknown("metric", metric, METRICS)


def check_metric(metric: str, graph: Graph, place: Place, *, reference: bool = False) -> None:
    suited = ("amr",) if reference else METRICS[metric].frameworks
    if suited and graph.framework not in suited:
        own = OWN_METRIC.get(graph.framework, "mrp")
        raise GraphError(
            f"this metric scores {', '.join(suited)}, but the graph is {graph.framework}; use {own}", place
        )


def facts_of(graph: Graph, metric: str, options: SmatchOptions) -> Facts:
    return facts.smatch(graph, options) if metric == "smatch" else _BY_ANCHOR.get(metric, facts.mrp)(graph)


def score_item(
    gold: Graph, system: Graph, metric: str, options: SmatchOptions, *, breakdown: bool = False
) -> ItemScore:
    shape = len(gold.nodes), len(system.nodes)
    pairs: dict[int, int] | None = None
    gold_facts, system_facts, gap = facts_of(gold, metric, options), facts_of(system, metric, options), 0
    if metric not in _BY_ANCHOR:
        pairs, _, gap = _search(
            gold_facts, system_facts, shape, structure_constraint(gold, system) if metric == "mrp" else None
        )

    missed, added = _differences(gold_facts, system_facts, pairs)
    _, names, totalled = METRICS[metric]
    golds, systems, misses = (Counter([fact[0][0] for fact in group]) for group in (gold_facts, system_facts, missed))
    parts = {name: Counts(golds[name], systems[name], golds[name] - misses[name]) for name in names}
    total = Counts.sum(parts[name] for name in names[:totalled])._replace(unproven=gap)
    if breakdown:
        for name, (view, needs_search) in BREAKDOWN.items():
            ours, theirs = view(gold_facts), view(system_facts)
            _, matched, gap = _search(ours, theirs, shape) if needs_search else (None, len(ours.keys() & theirs), 0)
            parts[name] = Counts(len(ours), len(theirs), matched, gap)
    wrong = ([fact for fact in group if fact[0][0] in names[:totalled]] for group in (missed, added))
    return ItemScore(gold, system, total, parts, pairs, *wrong)


def _differences(gold: Facts, system: Facts, pairs: Mapping[Any, int] | None) -> tuple[list[Fact], list[Fact]]:
    """The facts that only the gold has, and those that only the system has."""
    if pairs is None:
        return list(filterfalse(system.__contains__, gold)), list(filterfalse(gold.__contains__, system))
    # Each gold fact as the system would state it. An unpaired node gets a number that the system has not.
    stated = [(key, pairs.get(a, -1), pairs.get(b, -1)) for key, a, b in gold]
    missed = [fact for fact, form in zip(gold, stated, strict=True) if form not in system]
    return missed, list(filterfalse(set(stated).__contains__, system))


def _search(
    gold: Any, system: Any, shape: tuple[int, int], constraint: Constraint | None = None
) -> tuple[dict[int, int], int, int]:
    """The pairing, how many facts it matches, and how many more a better one might."""
    # SciPy takes a third of a second to import, and three of the metrics can do without it.
    from hybrid.scoring.matcher import match

    pairs, matched, upper = match(gold, system, shape, constraint)
    return pairs, matched, upper - matched
