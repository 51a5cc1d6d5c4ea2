"""Learning relabel tables: pair our graphs with gold, and count what differs. AMRs pair by the Smatch matcher."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hybrid import formats
from hybrid.conversion import Converter
from hybrid.drs.builder import build_drs
from hybrid.errors import GraphError, HybridError, OnError, Place
from hybrid.files import FilePath, display_name
from hybrid.graph import Graph
from hybrid.inversion import amr_inverse, directed
from hybrid.overlap import normalised
from hybrid.parser import Parser
from hybrid.roles import is_amr_role
from hybrid.scoring.facts import SmatchOptions
from hybrid.scoring.metrics import score_item
from hybrid.sentence import Request, Sentence
from hybrid.streams import successes
from hybrid.symbolic.anchoring import anchored
from hybrid.symbolic.projection import Triple, count_tables
from hybrid.symbolic.relabel import ANYWHERE, RelabelTables, concept_contexts, relabel, role_contexts
from hybrid.symbolic.tables import write_table
from hybrid.symbolic.templates import is_frame
from hybrid.validation import validate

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


def learn_tables(framework: str, triples: Iterable[Triple], out: FilePath) -> dict[str, int]:
    """Write a framework's tables in a folder, and return the number of rows in each.

    Each triple is a symbolic graph, the words that it is anchored to, and the gold graph. For AMR the words are not
    used, and the symbolic graph is the one before relabelling.
    """
    if framework == "amr":
        return learn_amr_tables(((ours, gold) for ours, _, gold in triples), Path(out))
    return count_tables(framework, triples, out)


def read_gold(path: FilePath, framework: str | None, encoding: str = "utf-8") -> tuple[str, list[Graph | HybridError]]:
    """The framework, by default that of the first graph, and its graphs in a file, with errors in their places."""
    results = [result for _, result in formats.scan(path, framework=framework, encoding=encoding)]
    found = [result.framework for result in results if isinstance(result, Graph)]
    framework = framework or next(iter(found), "amr")
    if framework not in found:
        first_error = next((result for result in results if isinstance(result, HybridError)), None)
        raise first_error or GraphError(f"relabelling needs gold {framework} graphs", Place(display_name(path)))
    return framework, [result for result in results if not isinstance(result, Graph) or result.framework == framework]


def pair(
    ours: Sequence[Graph | HybridError], gold: Sequence[Graph | HybridError], on_error: OnError | None = None
) -> list[tuple[Graph, Graph]]:
    """Pair converted DRSs with gold graphs. An item that failed on either side keeps its place in the order."""
    converted, good = (list(successes(side, on_error)) for side in (ours, gold))
    if not converted:
        raise GraphError("relabelling needs at least one DRS")
    # Boxer numbers its input, and gold ids often end in the same number.
    for key in (str, lambda name: re.split(r"\D", name)[-1]):
        by_key = {key(graph.id): graph for graph in good if graph.id is not None}
        pairs = [(graph, by_key[graph.id]) for graph in converted if graph.id in by_key]
        if pairs and len(by_key) == len(good) and _agree(pairs):
            return pairs
    if len(ours) != len(gold):
        raise GraphError(
            f"the ids do not match, and {len(ours)} DRSs cannot pair by order with {len(gold)} gold graphs"
        )
    pairs = [
        (first, second)
        for first, second in zip(ours, gold, strict=True)
        if isinstance(first, Graph) and isinstance(second, Graph)
    ]
    if not _agree(pairs):
        raise GraphError("the ids do not match, and paired by order most DRSs and gold graphs have different sentences")
    return pairs


def _agree(pairs: Sequence[tuple[Graph, Graph]]) -> bool:
    same = [
        normalised(ours.input)[:12] == normalised(gold.input)[:12] for ours, gold in pairs if ours.input and gold.input
    ]
    return 2 * sum(same) >= len(same)


def with_syntax(
    pairs: Sequence[tuple[Graph | None, Graph]], parser: Parser, converter: Converter
) -> Iterator[Triple | HybridError]:
    """Parse each gold graph's sentence. Where a pair has no symbolic graph, the builder makes one."""
    sentences = (Sentence(gold.input or "", gold.id) for _, gold in pairs)
    parses = parser.scan(sentences, Request((), syntax=True))
    for number, ((ours, gold), parse) in enumerate(zip(pairs, parses, strict=True), 1):
        if isinstance(parse, HybridError):
            yield parse
            continue
        try:
            if not gold.input or parse.syntax is None:
                raise GraphError("the gold graph has no sentence")
            if gold.framework != "amr" and (faults := validate(gold)):
                raise GraphError(f"the gold graph is not valid: {faults[0]}")
            ours = ours or converter.explain(build_drs(parse.syntax, converter.lexicon)).relabelled
            yield anchored(ours, parse.syntax), parse.syntax, gold
        except HybridError as error:
            yield error.within(Place(item=gold.id or str(number)))


def learn_amr_tables(pairs: Iterable[tuple[Graph, Graph]], out: Path) -> dict[str, int]:
    """Write the tables for pairs of our AMR, before relabelling, and its gold."""
    paired = [(ours, gold, score_item(ours, gold, "smatch", SmatchOptions(wiki=False)).pairing) for ours, gold in pairs]
    concepts: Counts = defaultdict(Counter)
    for ours, gold, pairing in paired:
        _count_concepts(ours, gold, pairing, concepts)
    concept_rows = [row for row in _consistent(concepts) if row[1] == ANYWHERE or _stem(row[0]) == _stem(row[2])]
    first_step = RelabelTables({row[:2]: row[2] for row in concept_rows}, {})
    roles: Counts = defaultdict(Counter)
    for ours, gold, pairing in paired:
        _count_roles(relabel(ours, first_step), gold, pairing, roles)
    role_rows = [row for row in _consistent(roles) if is_amr_role(row[2]) and _suits(row)]

    header = ("ours", "context", "gold", "count", "total")
    write_table(
        out / "concepts.tsv",
        "Concepts to replace. In this context, ours was gold in count of total cases.",
        header,
        concept_rows,
    )
    write_table(
        out / "roles.tsv",
        "Roles to replace. In this context, ours was gold in count of total cases.",
        header,
        role_rows,
    )
    return {"concepts": len(concept_rows), "roles": len(role_rows)}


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
        for context in set(contexts):
            counts[node.label or "", context][
                theirs if node.id in borne_out or theirs == node.label else _UNPAIRED
            ] += 1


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


def _stem(concept: str) -> str:
    """A neighbour may decide a word's sense, but not turn it into another word."""
    return concept[:-3] if is_frame(concept) else concept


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
