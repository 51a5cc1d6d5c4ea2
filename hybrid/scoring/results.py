"""Scores, for one item and for a corpus, with their uncertainty."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hybrid.graph import Graph
from hybrid.scoring.facts import End, Fact, Key

_RESAMPLES = 1000
_RESAMPLES_AT_ONCE = 50
NODE_LABELS = ("instances", "labels", "names")


class Counts(NamedTuple):
    """A zero denominator gives a score of 0."""

    gold: int = 0
    system: int = 0
    matched: int = 0
    unproven: int = 0
    """How many more a better pairing might match. It is 0 where the search is proven best."""

    @classmethod
    def sum(cls, counts: Iterable[Counts]) -> Counts:
        return cls(*map(sum, zip(*counts, strict=True)))

    @property
    def precision(self) -> float:
        return self.matched / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return self.matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.matched / (self.gold + self.system) if self.matched else 0.0

    @property
    def f1_upper(self) -> float:
        return self._replace(matched=self.matched + self.unproven).f1

    def to_json(self) -> dict[str, Any]:
        names = ("precision", "recall", "f1", "f1_upper", "gold", "system", "matched")
        return {name: getattr(self, name) for name in names}


class Difference(NamedTuple):
    """A fact that one side has and the other lacks, in words."""

    part: str
    source: str
    relation: str
    target: str

    def __str__(self) -> str:
        return " ".join(filter(None, (self.source, f":{self.relation}", self.target)))


class Confusion(NamedTuple):
    part: str
    gold: str
    system: str


@dataclass(frozen=True, repr=False)
class ItemScore:
    gold: Graph
    system: Graph
    counts: Counts
    parts: Mapping[str, Counts]
    _positions: Mapping[int, int] | None
    _missed: Sequence[Fact]
    _added: Sequence[Fact]

    @property
    def id(self) -> str | None:
        return self.gold.id

    @property
    def f1(self) -> float:
        return self.counts.f1

    @property
    def exact(self) -> bool:
        return not self.counts.unproven

    @property
    def pairing(self) -> dict[int, int]:
        """From gold node ids to system node ids. Empty for the metrics that go by anchors."""
        return {self.gold.nodes[a].id: self.system.nodes[b].id for a, b in (self._positions or {}).items()}

    @property
    def missed(self) -> list[Difference]:
        return [_describe(self.gold, *fact) for fact in self._missed]

    @property
    def added(self) -> list[Difference]:
        return [_describe(self.system, *fact) for fact in self._added]

    @property
    def confusions(self) -> list[Confusion]:
        """The places where the gold has one label or value and the system another.

        Where several facts differ in one place, as on nodes that share an anchor, none is taken for another.
        """
        places: dict[object, tuple[list[Key], list[Key]]] = defaultdict(lambda: ([], []))
        for key, *ends in self._missed:
            if self._positions is not None:
                ends = [self._positions.get(end, -1) if isinstance(end, int) else end for end in ends]
            places[_kind(key), *ends][0].append(key)
        for key, *ends in self._added:
            places[_kind(key), *ends][1].append(key)
        return [
            Confusion(gold[0][0], _reading(gold[0]), _reading(system[0]))
            for gold, system in places.values()
            if len(gold) == len(system) == 1 and gold[0][1] != "anchor"
        ]

    @property
    def missed_keys(self) -> list[Key]:
        return [key for key, _, _ in self._missed]

    def __repr__(self) -> str:
        return f"<ItemScore {self.id!r}: F1 {self.f1:.4f}>"


def _kind(key: Key) -> tuple[str, str | None]:
    """What two facts must share to be rivals: edges their kind, and values their name too."""
    part, relation, value = key
    return part, None if value is None else relation


def label_of(key: Key) -> str:
    """A node's label, an edge's, or the name of a property."""
    part, relation, value = key
    return str(value) if part in NODE_LABELS else relation or ""


def _reading(key: Key) -> str:
    part, _, value = key
    return label_of(key) if value is None or part in NODE_LABELS else f"{label_of(key)} {value}"


def _describe(graph: Graph, key: Key, source: End, target: End) -> Difference:
    def name(end: Any) -> str:
        if isinstance(end, int):
            return f"{graph.nodes[end].label or 'node'}#{graph.nodes[end].id}"
        if not end:
            return ""
        return f"{' '.join((graph.input or '')[start:stop] for start, stop in end)}<{end[0][0]}:{end[-1][1]}>"

    part, relation, value = key
    is_edge = part in ("relations", "edges", "arguments", "labelled", "primary") or source != target
    shown = "" if value is None else name(value) if isinstance(value, tuple) else str(value)
    return Difference(part, name(source), relation or "", f"{name(target)} {shown}".strip() if is_edge else shown)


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


def random_draws(limit: int, size: int, seed: int) -> Iterator[NDArray[np.int64]]:
    """Rows of `size` random numbers below `limit`, a few rows at a time to keep memory small."""
    random = np.random.default_rng(seed)
    return (random.integers(limit, size=(_RESAMPLES_AT_ONCE, size)) for _ in range(_RESAMPLES // _RESAMPLES_AT_ONCE))


def f1_of(totals: NDArray[np.int64]) -> NDArray[np.float64]:
    """For rows of gold, system and matched counts."""
    return np.asarray(2 * totals[..., 2] / np.maximum(totals[..., 0] + totals[..., 1], 1))


def percentile_interval(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.quantile(values, (0.025, 0.975))
    return float(low), float(high)
