"""The score of a corpus, with its uncertainty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hybrid.scoring.bootstrap import f1_of, percentile_interval, random_draws
from hybrid.scoring.results import Counts, ItemScore


@dataclass(frozen=True, repr=False)
class Score:
    """A corpus score: counts are summed over the items before any ratio is taken."""

    metric: str
    items: Sequence[ItemScore]
    missing: Sequence[str] = ()
    """The gold graphs that had no system graph, and so were scored against an empty one."""
    surplus: Sequence[str] = ()
    """The system graphs that had no gold graph, and so were not scored."""
    seed: int = 0

    @cached_property
    def counts(self) -> Counts:
        return Counts.sum(item.counts for item in self.items)

    @cached_property
    def parts(self) -> dict[str, Counts]:
        return {name: Counts.sum(item.parts[name] for item in self.items) for name in self.items[0].parts}

    @property
    def precision(self) -> float:
        return self.counts.precision

    @property
    def recall(self) -> float:
        return self.counts.recall

    @property
    def f1(self) -> float:
        return self.counts.f1

    @property
    def exact(self) -> bool:
        """Whether every pairing is proven best. If not, the true F1 lies between `f1` and `counts.f1_upper`."""
        return not self.counts.unproven

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The 95% bootstrap interval of F1, over resampled items."""
        return percentile_interval(self.resampled_f1())

    def resampled_f1(self) -> NDArray[np.float64]:
        """F1 on each resample. Scores with the same seed and number of items draw the same resamples."""
        table = np.array([item.counts[:3] for item in self.items])
        return np.concatenate(
            [f1_of(table[draws].sum(axis=1)) for draws in random_draws(len(table), len(table), self.seed)]
        )

    def to_json(self, *, items: bool = False) -> dict[str, Any]:
        record = {
            "metric": self.metric,
            **self.counts.to_json(),
            "interval": list(self.interval),
            "graphs": len(self.items),
            "exact": self.exact,
            "proven": sum(item.exact for item in self.items),
            "missing": list(self.missing),
            "surplus": list(self.surplus),
            "parts": {name: counts.to_json() for name, counts in self.parts.items()},
        }
        if items:
            record["items"] = [
                {
                    "id": item.id,
                    **item.counts.to_json(),
                    "missed": list(map(str, item.missed)),
                    "added": list(map(str, item.added)),
                }
                for item in self.items
            ]
        return record

    def __repr__(self) -> str:
        return f"<Score {self.metric}: P {self.precision:.4f}, R {self.recall:.4f}, F1 {self.f1:.4f}>"

    def __str__(self) -> str:
        lines = [f"{'':<20}{'precision':>10}{'recall':>8}{'F1':>8}{'gold':>9}{'system':>9}{'matched':>9}"]
        for name, row in [(self.metric, self.counts), *((f"  {name}", row) for name, row in self.parts.items())]:
            ratios = f"{100 * row.precision:>10.2f}{100 * row.recall:>8.2f}{100 * row.f1:>8.2f}"
            bound = f"  (F1 at most {100 * row.f1_upper:.2f})" if row.unproven else ""
            lines.append(f"{name:<20}{ratios}{row.gold:>9}{row.system:>9}{row.matched:>9}{bound}")
        low, high = self.interval
        lines += ["", f"Graphs: {len(self.items)}. 95% interval of F1: {100 * low:.2f} to {100 * high:.2f}."]
        if unproven := sum(not item.exact for item in self.items):
            lines.append(f"The search reached its limit on {unproven} of them, so F1 is a lower bound.")
        return "\n".join(lines + self.remarks())

    def remarks(self) -> list[str]:
        """What a reader must know about graphs that had no partner."""
        kinds = (("No system graph, so counted as empty", self.missing), ("No gold graph, so not scored", self.surplus))
        return [f"{kind}: {len(ids)} ({', '.join(ids[:5])}{', ...' * (len(ids) > 5)})" for kind, ids in kinds if ids]
