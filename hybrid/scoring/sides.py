"""Reading the two sides of a score, and pairing their graphs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import penman

from hybrid import formats
from hybrid.errors import GraphError, HybridError, OnError, Place, UsageError
from hybrid.files import FilePath
from hybrid.formats.words import with_text
from hybrid.graph import Graph
from hybrid.overlap import normalised
from hybrid.streams import successes

Graphs: TypeAlias = FilePath | Graph | penman.Graph | Iterable[Graph | penman.Graph]
Key = tuple[str, str]


class Entry(NamedTuple):
    place: Place
    graph: Graph | None
    """None where it could not be read."""

    @property
    def id(self) -> str | None:
        return self.place.item


class Pairs(NamedTuple):
    graphs: list[tuple[Graph, Graph]]
    missing: list[str]
    surplus: list[str]


def read_side(
    side: str, source: Graphs, encoding: str = "utf-8", on_error: OnError | None = None, framework: str | None = None
) -> list[Entry]:
    """All the graphs of one side. An unreadable one keeps its position, so that pairing by order still holds."""
    results = list(_scan(side, source, encoding, framework))
    list(successes((result for _, result in results), on_error))
    return [Entry(place, result if isinstance(result, Graph) else None) for place, result in results]


def pair(gold: Sequence[Entry], system: Sequence[Entry]) -> Pairs:
    """Pair by framework and id or, where ids are absent, by order."""
    golds = [entry.graph for entry in gold if entry.graph]
    if not golds:
        raise GraphError("there are no gold graphs")
    gold_keys, system_keys = keyed(gold, system)
    pairs = Pairs([], [], [entry.id or key[1] for key, entry in system_keys.items() if key not in gold_keys])
    for (key, entry), graph in zip(gold_keys.items(), golds, strict=True):
        place, partner = system_keys.get(key, Entry(Place(), None))
        if partner is None:
            pairs.missing.append(entry.id or key[1])
        elif partner.framework != graph.framework:
            raise GraphError(f"the system graph is {partner.framework}, but its gold graph is {graph.framework}", place)
        pairs.graphs.append((graph, partner or Graph(graph.framework)))
    pairs.graphs[:] = [over_one_text(ours, theirs) for ours, theirs in pairs.graphs]
    return pairs


def keyed(gold: Sequence[Entry], system: Sequence[Entry]) -> tuple[dict[Key, Entry], dict[Key, Entry]]:
    """Both sides, under keys that are equal for partners."""
    frameworks = {graph.framework for _, graph in gold if graph}
    for place, graph in system:
        if graph and graph.framework not in frameworks:
            raise GraphError(
                f"the system graph is {graph.framework}, but the gold is {' and '.join(sorted(frameworks))}", place
            )

    gold_keys, system_keys = (_keys(side, len(frameworks) > 1) for side in (gold, system))
    has_ids = all(entry.id is not None for entry in (*gold, *system) if entry.graph)
    if not has_ids or (system and not gold_keys.keys() & system_keys.keys()):
        _check_order(gold, system, has_ids=has_ids)
        gold_keys, system_keys = (
            {("", f"#{number}"): entry for number, entry in enumerate(side, 1)} for side in (gold, system)
        )
    return gold_keys, system_keys


def _scan(
    side: str, source: Graphs, encoding: str, framework: str | None
) -> Iterator[tuple[Place, Graph | HybridError]]:
    if isinstance(source, str) and source.lstrip().startswith(("(", "# ::")) and not os.path.exists(source):
        yield from formats.penman.scan(source.split("\n"), f"<{side}>")
    elif isinstance(source, str | os.PathLike):
        yield from formats.scan(source, framework=framework, encoding=encoding)
    else:
        for number, item in enumerate(source if isinstance(source, Iterable) else [source], 1):
            graph = formats.penman.from_penman(item) if isinstance(item, penman.Graph) else item
            if not isinstance(graph, Graph):
                raise UsageError(f"{side} item {number} is a {type(item).__name__}; expected a hybrid or penman graph")
            yield Place(f"{side} graph {number}", item=graph.id), graph


def _keys(entries: Sequence[Entry], by_framework: bool) -> dict[Key, Entry]:
    keys: dict[Key, Entry] = {}
    for entry in entries:
        if entry.graph and entry.id is not None:
            first = keys.setdefault((entry.graph.framework if by_framework else "", entry.id), entry)
            if first is not entry:
                raise GraphError(
                    f"the id {entry.id} is repeated; it is also at {first.place._replace(item=None)}", entry.place
                )
    return keys


def _check_order(gold: Sequence[Entry], system: Sequence[Entry], *, has_ids: bool) -> None:
    """Refuse to pair by order where the ids or the sentences speak against it."""
    if has_ids:
        texts = [[_letters(entry.graph) for entry in side] for side in (gold, system)]
        if len(gold) != len(system) or not all(ours and ours == theirs for ours, theirs in zip(*texts, strict=True)):
            cause = (
                f"no system graph has the id of a gold graph (such as {gold[0].id}), and their sentences do not line up"
            )
            raise GraphError(cause, system[0].place)
        return
    gold_ids = {entry.id for entry in gold} - {None}
    for ours, theirs in zip(gold, system, strict=False):
        if theirs.id in gold_ids and theirs.id != ours.id:
            raise GraphError(
                "some graphs have no id, so all pair by order, but this one is out of the gold's order", theirs.place
            )


def _letters(graph: Graph | None) -> str:
    return normalised((graph and graph.input) or "")


def over_one_text(gold: Graph, system: Graph) -> tuple[Graph, Graph]:
    """Anchors compare through the text, so a side whose file had none borrows the other's."""
    system = _with_text(system, gold)
    return _with_text(gold, system), system


def _with_text(graph: Graph, other: Graph) -> Graph:
    if (graph.input is None or graph.textless) and other.input is not None and graph.framework != "amr":
        with suppress(GraphError):  # another sentence altogether, which scores as it is
            return with_text(graph, other.input)
    return graph
