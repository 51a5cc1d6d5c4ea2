"""How much of a corpus the oracle can rebuild: the most that any model could learn of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hybrid.frameworks import rebuild
from hybrid.scoring.results import label_of
from hybrid.training.corpus import Item
from hybrid.training.development import own_score

_SAMPLE = 500
_LOSSES_SHOWN = 5


class Coverage(NamedTuple):
    f1: float
    whole: int
    """How many of the graphs come back exactly."""
    graphs: int
    losses: list[tuple[str, int]]
    """The commonest kinds of fact that are lost."""

    def __str__(self) -> str:
        losses = ", ".join(f"{kind} ({count})" for kind, count in self.losses)
        found = f"the oracle rebuilds {100 * self.f1:.1f}% (F1), and {self.whole} of {self.graphs} graphs whole"
        return f"{found}; most often lost: {losses}" if losses else found


def coverage(items: Sequence[Item]) -> Coverage:
    """Measured on an even sample."""
    sample = spread(items, _SAMPLE)
    rebuilt = [
        rebuild(item.graph, item.tokens, item.analysis, {node.label or "" for node in item.aligned.nodes})
        for item in sample
    ]
    result = own_score([item.graph for item in sample], rebuilt)
    losses = Counter(f"{key[0]} {label_of(key)}".strip() for item in result.items for key in item.missed_keys)
    whole = sum(item.counts.gold == item.counts.system == item.counts.matched for item in result.items)
    return Coverage(result.f1, whole, len(sample), losses.most_common(_LOSSES_SHOWN))


def spread(items: Sequence[Item], most: int) -> Sequence[Item]:
    return items[:: -(-len(items) // most)]
