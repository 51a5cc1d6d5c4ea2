"""EDS, Elementary Dependency Structures (Oepen and Lønning 2006): nodes for words and for constructions."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from hybrid.frameworks.anchoring import token_spans
from hybrid.frameworks.semi import SURFACE_PREDICATE, read_synopses
from hybrid.graph import Graph, Node, Properties
from hybrid.resolve.fragments import MAIN, STEM, Analysis, Seat, Span, Word, decompose
from hybrid.tokens import Token

# A construction sits with its dependent: a head may have many compounds, but each modifier has one.
_HOST_ROLES = ("BV", "ARG2", "ARG1", "ARG", "ARG3")
# In a list, each implicit conjunction has a left conjunct of its own.
_LIST_HOST_ROLES = ("ARG1", "L-INDEX", "L-HNDL", "ARG2")


def analyse(graph: Graph, tokens: Sequence[Token]) -> Analysis:
    """Seat a word's nodes on the word, and a construction's nodes with one of their arguments."""
    spans = token_spans(graph, tokens)
    nodes = [node for node in graph.nodes if node.id in spans]
    lexical = _smallest(set(spans.values()))
    hosts = {node.id: _own_token(node, spans[node.id], tokens) for node in nodes if spans[node.id] in lexical}
    _host_constructions(graph, spans, hosts)

    def rank(node: Node) -> tuple[bool, bool, bool, bool, int, str]:
        label, (first, last) = node.label or "", spans[node.id]
        is_quantifier = label.endswith("_q") or "_q_" in label
        has_stem = label.startswith("_") or bool(node.properties)
        is_affix = "-_" in label
        return (first, last) not in lexical, is_affix, not has_stem, is_quantifier, last - first, label

    seats: dict[int, Seat] = {}
    taken: dict[int, Counter[str]] = defaultdict(Counter)
    for node in sorted(nodes, key=rank):
        ports = taken[hosts[node.id]]
        name = (node.label or "") if ports else MAIN
        ports[name] += 1
        seats[node.id] = Seat(hosts[node.id], name if ports[name] == 1 else f"{name}#{ports[name]}", spans[node.id])
    return decompose(graph, len(tokens), seats, _split_main)


def read_inventory(archive: Path) -> Iterator[tuple[Word, str]]:
    """Every surface predicate of a SEM-I, as a word and a stem."""
    for synopsis in read_synopses(archive):
        yield _split_main(Node(0, synopsis.predicate))[:2]


def _split_main(node: Node) -> tuple[Word, str, Properties]:
    """The stem is the constant, or else the lemma of a surface predicate."""
    properties = dict(node.properties)
    if "carg" in properties:
        return Word(node.label, tuple({**properties, "carg": STEM}.items())), str(properties["carg"]), ()
    if match := SURFACE_PREDICATE.fullmatch(node.label or ""):
        return Word(f"_{STEM}{match['rest']}"), match["lemma"], node.properties
    return Word(node.label), "", node.properties


def _smallest(spans: set[Span]) -> set[Span]:
    """The spans with no other inside them."""
    return {
        span
        for span in spans
        if span[0] == span[1]
        or not any(other != span and span[0] <= other[0] <= other[1] <= span[1] for other in spans)
    }


def _own_token(node: Node, span: Span, tokens: Sequence[Token]) -> int:
    first, last = span
    # Both nodes of "isn't" span all of it, but the verb's stem comes from the first half.
    return first if tokens[last].form.lower() in ("n't", "not") and node.label != "neg" else last


def _host_constructions(graph: Graph, spans: dict[int, Span], hosts: dict[int, int]) -> None:
    arguments: dict[int, dict[str | None, int]] = defaultdict(dict)
    governors = defaultdict(list)
    for edge in graph.edges:
        arguments[edge.source][edge.label] = edge.target
        governors[edge.target].append(edge.source)
    labels = {node.id: node.label for node in graph.nodes}
    visiting: set[int] = set()

    def host(node: int) -> int | None:
        if node in hosts or node in visiting or node not in spans:
            return hosts.get(node)
        visiting.add(node)
        first, last = spans[node]
        roles = _LIST_HOST_ROLES if labels[node] == "implicit_conj" else _HOST_ROLES
        for neighbour in [*(arguments[node][role] for role in roles if role in arguments[node]), *governors[node]]:
            token = host(neighbour)
            if token is not None and first <= token <= last:
                hosts[node] = token
                break
        visiting.remove(node)
        if not visiting:
            hosts.setdefault(node, first)
        return hosts.get(node)

    for node in spans:
        host(node)
