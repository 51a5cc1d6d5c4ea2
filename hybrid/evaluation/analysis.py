"""A score, taken apart."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hybrid.errors import HybridError
from hybrid.scoring.facts import SmatchOptions
from hybrid.scoring.metrics import METRICS, facts_of
from hybrid.scoring.results import NODE_LABELS, Confusion, Counts, ItemScore, label_of
from hybrid.scoring.totals import Score

_LONGEST = (10, 20, 30, 40, 60)
"""The most words in each band of sentence lengths but the last."""
_BANDS = ("1–10", "11–20", "21–30", "31–40", "41–60", "over 60")
_CONFUSIONS = 20
_WORST = 10


@dataclass(frozen=True, repr=False)
class Evaluation:
    framework: str
    mode: str
    score: Score
    """Its items hold the gold graphs and the parser's."""
    refused: Sequence[HybridError]
    options: SmatchOptions

    @cached_property
    def by_part(self) -> dict[str, Score]:
        return {
            part: Score(self.score.metric, [replace(item, counts=item.parts[part]) for item in self.score.items])
            for part in self.score.parts
        }

    @cached_property
    def by_label(self) -> dict[tuple[str, str], Counts]:
        """By part of the metric, and by label or property name; the commonest first. They add up to the score."""
        _, parts, totalled = METRICS[self.score.metric]
        gold: Counter[tuple[str, str]] = Counter()
        system, missed = gold.copy(), gold.copy()
        for item in self.score.items:
            for graph, tally in ((item.gold, gold), (item.system, system)):
                keys = (key for key, _, _ in facts_of(graph, self.score.metric, self.options))
                tally.update((key[0], label_of(key)) for key in keys if key[0] in parts[:totalled])
            missed.update((key[0], label_of(key)) for key in item.missed_keys)
        return {
            (key[0], self._written(*key)): Counts(gold[key], system[key], gold[key] - missed[key])
            for key in sorted({*gold, *system}, key=lambda key: (-gold[key], -system[key], key))
        }

    @cached_property
    def by_length(self) -> dict[str, Score]:
        """By the number of words between spaces."""
        bands = defaultdict(list)
        for item in self.score.items:
            bands[bisect_left(_LONGEST, len((item.gold.input or "").split()))].append(item)
        return {_BANDS[band]: Score(self.score.metric, bands[band]) for band in sorted(bands)}

    @cached_property
    def confusions(self) -> Counter[Confusion]:
        """How often the parser put one label or value where the gold has another."""
        found = (confusion for item in self.score.items for confusion in item.confusions)
        return Counter(
            Confusion(part, self._written(part, gold), self._written(part, system)) for part, gold, system in found
        )

    def commonest_confusions(self, count: int = _CONFUSIONS) -> list[tuple[Confusion, int]]:
        return self.confusions.most_common(count)

    def worst(self, count: int = _WORST) -> list[ItemScore]:
        """The parsed sentences with the lowest F1; among equals, those with the most errors first."""
        refused = set(self.score.missing)
        faulty = [item for item in self.score.items if _errors(item) and (item.system.nodes or item.id not in refused)]
        return sorted(faulty, key=lambda item: (item.f1, -_errors(item)))[:count]

    def to_json(self) -> dict[str, Any]:
        """What `Score.to_json` gives, and the analysis."""
        return self.score.to_json() | {
            "framework": self.framework,
            "mode": self.mode,
            "refused": [{"id": error.place.item, "error": str(error)} for error in self.refused],
            "by_label": [
                {"part": part, "label": label, **counts.to_json()} for (part, label), counts in self.by_label.items()
            ],
            "by_length": [
                {"words": band, "graphs": len(score.items), **score.counts.to_json(), "interval": list(score.interval)}
                for band, score in self.by_length.items()
            ],
            "confusions": [{**confusion._asdict(), "count": count} for confusion, count in self.commonest_confusions()],
            "worst": [{"id": item.id, "input": item.gold.input, "f1": item.f1} for item in self.worst()],
        }

    def to_html(self, title: str = "Evaluation") -> str:
        """A report that needs no other file."""
        from hybrid.evaluation.report import report  # it imports this module

        return report(self, title)

    def __str__(self) -> str:
        return str(self.score)

    def __repr__(self) -> str:
        return f"<Evaluation {self.framework}: {self.score.metric} F1 {self.score.f1:.4f}>"

    def _written(self, part: str, label: str) -> str:
        """The metrics ignore case, but a reader knows `ARG1` better than `arg1`."""
        return label if part in NODE_LABELS else self._spellings.get(label, label)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        edges = (edge for item in self.score.items for graph in (item.system, item.gold) for edge in graph.edges)
        return {label.lower(): label for edge in edges for label in (edge.label, edge.normal) if label}


def _errors(item: ItemScore) -> int:
    return item.counts.gold + item.counts.system - 2 * item.counts.matched
