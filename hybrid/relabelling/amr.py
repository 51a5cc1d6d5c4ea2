"""Counting AMR's relabel tables: the Smatch matcher pairs our nodes with gold, and what differs is counted."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from hybrid.graph import Graph
from hybrid.inversion import amr_inverse, directed
from hybrid.roles import is_amr_role
from hybrid.scoring.facts import SmatchOptions
from hybrid.scoring.metrics import score_item
from hybrid.symbolic.relabel import ANYWHERE, RelabelTables, concept_contexts, relabel, role_contexts
from hybrid.symbolic.tables import write_table
from hybrid.symbolic.templates import is_frame, split_sense

Counts = dict[tuple[str, str], Counter[str]]
Row = tuple[str, str, str, int, int]

# A difference is consistent if it is seen this often, and in this share of the cases. A count of 2 gains half a
# point on the development set, but that is more of the same book, and the tables must serve other text too.
_LEAST_COUNT = 3
_LEAST_SHARE = 0.6
_UNPAIRED = ""
# These carry the structure of a graph, or stand for the user's own words.
_FIXED = re.compile(
    r"name|op\d+|snt\d+|and|or|multi-sentence|amr-\w+|.*-(?:entity|quantity|91)|i|you|he|she|it|we|they"
)


def learn_amr_tables(pairs: Iterable[tuple[Graph, Graph]], out: Path) -> dict[str, int]:
    """Write the tables for pairs of our AMR, before relabelling, and its gold."""
    paired = [(ours, gold, score_item(ours, gold, "smatch", SmatchOptions(wiki=False)).pairing) for ours, gold in pairs]
    concepts: Counts = defaultdict(Counter)
    for ours, gold, pairing in paired:
        _count_concepts(ours, gold, pairing, concepts)
    concept_rows = list(filter(_keeps_word, _consistent(concepts)))
    first_step = RelabelTables.of((row[:3] for row in concept_rows), ())
    roles: Counts = defaultdict(Counter)
    for ours, gold, pairing in paired:
        _count_roles(relabel(ours, first_step), gold, pairing, roles)
    role_rows = [row for row in _consistent(roles) if is_amr_role(row[2]) and _suits(row)]

    tables = {"concepts": concept_rows, "roles": role_rows}
    for name, rows in tables.items():
        summary = f"{name.capitalize()} to replace. In this context, ours was gold in count of total cases."
        write_table(out / f"{name}.tsv", summary, ("ours", "context", "gold", "count", "total"), rows)
    return {name: len(rows) for name, rows in tables.items()}


def _count_concepts(ours: Graph, gold: Graph, pairing: dict[int, int], counts: Counts) -> None:
    labels = {node.id: node.label or "" for node in gold.nodes}
    gold_edges = {frozenset(edge[:2]) for edge in gold.edges}
    # The matcher pairs spare nodes at random; a pairing counts only if an edge or the top bears it out.
    borne_out = {
        end for edge in ours.edges if frozenset(pairing.get(end) for end in edge[:2]) in gold_edges for end in edge[:2]
    }
    borne_out.update(top for top in ours.tops if pairing.get(top) in gold.tops)
    for node, contexts in concept_contexts(ours):
        theirs = labels.get(pairing.get(node.id, -1), _UNPAIRED)
        if node.id not in borne_out and theirs != node.label:
            theirs = _UNPAIRED
        for context in set(contexts):
            counts[node.label or "", context][theirs] += 1


def _count_roles(ours: Graph, gold: Graph, pairing: dict[int, int], counts: Counts) -> None:
    between = defaultdict(list)
    for head, role, dependent in map(directed, gold.edges):
        between[head, dependent].append(role)
        between[dependent, head].append(amr_inverse(role))
    for edge, contexts in role_contexts(ours):
        head, role, dependent = directed(edge)
        if theirs := between.get((pairing.get(head, -1), pairing.get(dependent, -1))):
            for context in contexts:
                counts[role, context][role if role in theirs else theirs[0]] += 1


def _consistent(counts: Counts) -> Iterator[Row]:
    for (ours, context), seen in counts.items():
        gold, count = min(seen.items(), key=lambda item: (-item[1], item[0]))
        is_consistent = count >= _LEAST_COUNT and count >= _LEAST_SHARE * seen.total()
        if is_consistent and gold not in (ours, _UNPAIRED) and not (_FIXED.fullmatch(ours) or _FIXED.fullmatch(gold)):
            yield ours, context, gold, count, seen.total()


def _keeps_word(row: Row) -> bool:
    """A neighbour may decide a word's sense, but not turn it into another word."""
    ours, context, gold, _, _ = row
    return context == ANYWHERE or split_sense(ours)[0] == split_sense(gold)[0]


def _suits(row: Row) -> bool:
    """A numbered argument belongs to a frame, so a row that names either end must name that one."""
    ours, context, gold, _, _ = row
    if not gold.startswith("ARG"):
        return True
    ends = dict(
        re.findall(r"(?:^| )(from|to) (\S+)", context.partition(" by ")[0] if not context.startswith("by ") else "")
    )
    if not ends:
        return ours.startswith("ARG") and not gold.endswith("-of")
    return is_frame(ends.get("to" if gold.endswith("-of") else "from", ""))
