"""Choose what `auto` does, on a development set."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from hybrid.graph import Graph
from hybrid.neural.model import Policy
from hybrid.pipeline import Pipeline
from hybrid.scoring import Score
from hybrid.sentence import Request
from hybrid.training.development import own_score, parse_gold

# Text of another domain raises the network's doubt, but hurts the rules as much. So a threshold that only fits the
# accidents of a development set costs many points there.
_STANDARD_ERRORS = 2
# The neural mode takes half the time, so it wins when it is within this F1 of the best.
_TIE = 0.0005


def calibrate(pipeline: Pipeline, name: str, gold: Sequence[Graph]) -> tuple[Policy, dict[str, float]]:
    """The policy, and the F1 of each mode in per cent."""
    scores, doubts = {}, {}
    for mode in ("neural", "hybrid", "symbolic"):
        parses = parse_gold(pipeline, gold, Request((name,), mode))
        scores[mode] = own_score(gold, [parse.graphs[name] for parse in parses])
        doubts[mode] = [(parse.doubts or {}).get(name, 0) for parse in parses]
    best = max(scores, key=lambda mode: scores[mode].f1 + _TIE * (mode == "neural"))
    policy = Policy(best, most_doubt(doubts[best], scores[best], scores["symbolic"]))
    return policy, {mode: 100 * result.f1 for mode, result in scores.items()}


def most_doubt(doubts: Sequence[float], network: Score, rules: Score) -> float | None:
    """The doubt above which giving way to the rules gains the most F1, if it gains more than chance would."""
    order = np.argsort(doubts, kind="stable")[::-1]
    own, other = (np.array([item.counts[:3] for item in side.items])[order] for side in (network, rules))
    gold, system, matched = (other - own)[:-1].T
    gains = 2 * matched - network.f1 * (gold + system)  # in proportion to the change in F1
    totals = np.where(gains.cumsum() > _STANDARD_ERRORS * np.sqrt((gains**2).cumsum()), gains.cumsum(), 0)
    if not totals.any():
        return None
    last = int(totals.argmax())
    return round(float(np.take(doubts, order[last : last + 2]).mean()), 4)
