"""Relabelling (Bjerva et al. 2016, section 3.4): replace the labels that differ consistently from a gold corpus."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hybrid.errors import ModelError, Place
from hybrid.files import FilePath
from hybrid.graph import Edge, Extras, Graph, Node
from hybrid.inversion import amr_inverse, directed, normal_role
from hybrid.roles import is_amr_role
from hybrid.symbolic.lexicon import OWN_ROW
from hybrid.symbolic.tables import Row, read_table
from hybrid.symbolic.translation.draft import CUE, SOURCE

ANYWHERE = "anywhere"


class RelabelTables(NamedTuple):
    """From our label and a context to the gold label."""

    concepts: Mapping[str, Mapping[str, str]]
    roles: Mapping[str, Mapping[str, str]]

    @classmethod
    def of(cls, concept_rows: Iterable[Row], role_rows: Iterable[Row]) -> RelabelTables:
        tables: list[dict[str, dict[str, str]]] = [{}, {}]
        for table, rows in zip(tables, (concept_rows, role_rows), strict=True):
            for ours, context, gold, *_ in rows:
                table.setdefault(ours, {})[context] = gold
        return cls(*tables)

    @classmethod
    def load(cls, folder: FilePath) -> RelabelTables:
        paths = [Path(folder) / f"{name}.tsv" for name in cls._fields]
        if not all(path.is_file() for path in paths):
            raise ModelError("not a folder of relabel tables: it needs concepts.tsv and roles.tsv", Place(str(folder)))
        concepts, roles = (read_table(path, 3, check) for path, check in zip(paths, (len, _check_role), strict=True))
        return cls.of(concepts, roles)


def relabel(graph: Graph, tables: RelabelTables) -> Graph:
    """Concepts first, then roles, each by its most specific row. The shape of the graph stays as it is."""
    if not tables.concepts.keys().isdisjoint([node.label for node in graph.nodes]):
        nodes = list(graph.nodes)
        for index, (node, contexts) in enumerate(concept_contexts(graph)):
            if found := _row(tables.concepts, node.label or "", contexts, node.extras):
                nodes[index] = node._replace(label=found[0], extras=found[1])
        graph = replace(graph, nodes=tuple(nodes))

    edges = list(graph.edges)
    labels = {node.id: node.label for node in graph.nodes}
    taken: set[tuple[int, str, int | None]] = set()
    for index, edge in enumerate(graph.edges):
        head, role, dependent = directed(edge)
        if role not in tables.roles:
            continue
        if found := _row(tables.roles, role, _contexts(edge, labels[head], labels[dependent]), edge.extras):
            label = found[0] if head == edge.source else amr_inverse(found[0])
            new = edge._replace(label=label, normal=normal_role(label), extras=found[1])
            taken = taken or set(map(_claim, edges))
            if _claim(new) not in taken:
                edges[index] = new
                taken.add(_claim(new))
    return replace(graph, edges=tuple(edges)) if taken else graph


def _claim(edge: Edge) -> tuple[int, str, int | None]:
    """What no second edge may have: a numbered role of a node, or any other role between the same two nodes."""
    head, role, dependent = directed(edge)
    if role == "mod":
        return dependent, "domain", head
    return head, role, None if role.startswith(("ARG", "op", "snt")) else dependent


def concept_contexts(graph: Graph) -> Iterator[tuple[Node, list[str]]]:
    """Each node with its contexts, the most specific first."""
    labels = {node.id: node.label for node in graph.nodes}
    near = defaultdict(list)
    for head, role, dependent in map(directed, graph.edges):
        near[head].append(f":{role} {labels[dependent]}")
        near[dependent].append(f":{role}-of {labels[head]}")
    return ((node, [*near[node.id], ANYWHERE]) for node in graph.nodes)


def role_contexts(graph: Graph) -> Iterator[tuple[Edge, list[str]]]:
    labels = {node.id: node.label for node in graph.nodes}
    for edge in graph.edges:
        head, _, dependent = directed(edge)
        yield edge, _contexts(edge, labels[head], labels[dependent])


def _contexts(edge: Edge, head: str | None, dependent: str | None) -> list[str]:
    by = f"by {dict(edge.extras).get(CUE) or '-'}"
    return [f"from {head} to {dependent}", f"from {head} {by}", f"to {dependent} {by}", by, ANYWHERE]


def _row(
    table: Mapping[str, Mapping[str, str]], label: str, contexts: Sequence[str], extras: Extras
) -> tuple[str, Extras] | None:
    rows = table.get(label, {})
    for context in contexts:
        if (gold := rows.get(context)) is not None:
            notes = dict(extras)
            if gold == label or notes.get(SOURCE, "").startswith(OWN_ROW):
                return None
            return gold, tuple((notes | {SOURCE: f"relabelled from {label}, {context}"}).items())
    return None


def _check_role(row: Row) -> None:
    if not is_amr_role(row[2]):
        raise ModelError(f"{row[2]} is not an AMR role; write it without its colon")
