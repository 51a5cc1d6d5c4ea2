"""Exact, repeatable scores for all five frameworks."""

from __future__ import annotations

from hybrid.errors import HybridError, OnError, Place, UsageError
from hybrid.scoring.facts import SmatchOptions
from hybrid.scoring.metrics import METRICS, OWN_METRIC, check_metric, check_name, score_item
from hybrid.scoring.results import Counts, Difference, ItemScore
from hybrid.scoring.sides import Graphs, pair, read_side
from hybrid.scoring.significance import Comparison, compare
from hybrid.scoring.totals import Score

__all__ = ["METRICS", "Comparison", "Counts", "Difference", "ItemScore", "Score", "compare", "score"]


def score(
    gold: Graphs,
    system: Graphs,
    metric: str | None = None,
    *,
    wiki: bool = True,
    top_concept: bool = False,
    breakdown: bool = False,
    reference: bool = False,
    seed: int = 0,
    framework: str | None = None,
    encoding: str = "utf-8",
    on_error: OnError | None = None,
) -> Score:
    """Score system graphs against gold ones. Each side is a path, a graph, PENMAN text, or a list of graphs.

    `metric` is smatch, mrp, edm, sdp or ucca; by default, the gold framework's own. For Smatch alone: `wiki`
    counts `:wiki`; `top_concept` ties the top to its concept, as mtool does; `breakdown` adds the usual eight
    parts; and `reference` runs the `smatch` package in place of the exact search.

    `framework` names that of SDP or CoNLL-U files whose labels do not tell it.

    An unreadable graph is an error. With `on_error`, an unreadable system graph is reported there instead, and
    counts as empty.

    >>> score("(w / want-01 :ARG0 (b / boy))", "(w / want-01 :ARG0 (g / girl))").f1
    0.75
    """
    check_name(metric)
    golds = read_side("gold", gold, encoding, framework=framework)
    pairs = pair(golds, read_side("system", system, encoding, on_error, framework))
    frameworks = {graph.framework for graph, _ in pairs.graphs}
    metric = metric or (OWN_METRIC.get(min(frameworks), "mrp") if len(frameworks) == 1 else "mrp")
    if metric != "smatch" and (top_concept or breakdown or reference):
        raise UsageError(f"the top convention, the breakdown and the reference scorer belong to smatch, not {metric}")
    if reference and (top_concept or breakdown):
        raise UsageError("the reference scorer has no breakdown, and only its own top convention")
    for place, graph in golds:
        if graph:
            check_metric(metric, graph, place, reference=reference)

    items = []
    for ours, theirs in pairs.graphs:
        try:
            if reference:
                from hybrid.scoring.reference import reference_item

                items.append(reference_item(ours, theirs, wiki=wiki))
            else:
                items.append(score_item(ours, theirs, metric, SmatchOptions(wiki, top_concept), breakdown=breakdown))
        except HybridError as error:
            raise error.within(Place(item=ours.id)) from None
    return Score(metric, items, pairs.missing, pairs.surplus, seed)
