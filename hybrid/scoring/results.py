"""The score of one item, and its differences in words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hybrid.graph import Graph
from hybrid.scoring.facts import End, Fact, Key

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
