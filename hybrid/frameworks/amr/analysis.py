"""From an aligned AMR to fragments and links."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from hybrid.files import read_lines
from hybrid.frameworks.amr.notation import (
    IMPLIED,
    NAME,
    NOMINAL_HEADS,
    NUMBER,
    PRONOUNS,
    USUAL_SENSE,
    is_abstract,
    is_constant,
    literal,
)
from hybrid.frameworks.amr.words import CACHED_WORDS, cues, evoked, lemmas, usual_frame
from hybrid.frameworks.anchoring import token_spans
from hybrid.graph import Anchor, Edge, Graph, Node, Properties
from hybrid.resolve.edits import LISTED, Edit
from hybrid.resolve.fragments import MAIN, OUTER, STEM, Analysis, Arc, Link, Seat, Word, decompose
from hybrid.roles import is_numbered
from hybrid.symbolic.tables import shipped_table
from hybrid.symbolic.templates import split_sense
from hybrid.tokens import Token, spell

_CONCRETE_CLASSES = ("animal", "artifact", "body", "food", "location", "person", "substance")
_WRAPPERS = (
    "-quantity",
    "-entity",
    "multiple",
    "have-degree-91",
    "have-quant-91",
    "rate-entity-91",
    "relative-position",
)


def analyse(graph: Graph, tokens: Sequence[Token]) -> Analysis:
    """Cut up a graph that `align` has made. Each node sits on the last token of its anchor."""
    spans = token_spans(graph, tokens)
    members = defaultdict(list)
    for node in sorted(graph.nodes, key=lambda node: (node.extras == IMPLIED, node.label or "")):
        if node.id in spans:
            members[spans[node.id][1]].append(node)

    seats = {}
    for token, nodes in members.items():
        outer = _outer(nodes, graph.edges)
        taken: Counter[str] = Counter()
        for node in nodes:
            port = MAIN if node is nodes[0] else _port(node.label or "", is_outer=node is outer)
            taken[port] += 1
            port = port if taken[port] == 1 else f"{port}#{taken[port]}"
            seats[node.id] = Seat(token, port, spans[node.id], node is outer)

    def split_main(node: Node) -> tuple[Word, str, Properties]:
        first, last = spans[node.id]
        if any(other.label == NAME for other in members[last]):
            return Word(node.label), "", ()
        return *_word(node.label or "", tokens[last].form, spell(tokens, first, last)), ()

    fragments, links = decompose(graph, len(tokens), seats, split_main)
    outer_ports = {seat.token: seat.port for seat in seats.values() if seat.is_outer}
    return Analysis(fragments, [_from_outer(link, outer_ports.get(link.source)) for link in links])


def named_spans(graph: Graph) -> list[tuple[Anchor, str]]:
    """Where each name of an aligned graph is, with its type."""
    nodes = {node.id: node for node in graph.nodes}
    pairs = ((nodes[edge.source], nodes[edge.target]) for edge in graph.edges if edge.label == "name")
    return sorted({name.anchors[0]: entity.label or "" for entity, name in pairs if name.label == NAME}.items())


def read_inventory(path: Path) -> Iterator[tuple[Word, str]]:
    """Every frame in a list that has one at the start of each line, as a word and a stem.

    A concrete noun that is spelt as a frame comes too, or the parser would take the frame for its only reading.
    """
    for frame in (line.split()[0] for line in read_lines(path) if line.strip()):
        stem, sense = split_sense(frame)
        if sense and not is_abstract(frame):
            verb = stem.split("-")[0]
            yield Word(_generalised(frame, verb)), verb
            if shipped_table("classes").get(verb) in _CONCRETE_CLASSES:
                yield Word(STEM), verb


def _outer(nodes: list[Node], edges: Sequence[Edge]) -> Node:
    """The node that stands for the fragment: follow the heads outwards from the main one."""
    others = {node.id: node for node in nodes[1:]}
    outer, inside = nodes[0], {nodes[0].id}
    while others:
        above = [others[edge.source] for edge in edges if edge.target in inside and edge.source in others]
        arguments = [
            others[edge.target]
            for edge in edges
            if edge.source in inside and edge.target in others and is_numbered(edge.label or "")
        ]
        heads = [node for node in above if node.label in NOMINAL_HEADS or (node.label or "").endswith(_WRAPPERS)]
        heads += [node for node in arguments if node.label in NOMINAL_HEADS]
        role_frames = [node for node in above if (node.label or "").endswith("-role-91")]
        if not heads and not role_frames:
            break
        step = (role_frames or heads)[0]
        outer = outer if role_frames else step
        inside.add(others.pop(step.id).id)
    return outer


def _port(label: str, *, is_outer: bool) -> str:
    """Ports have few names, so that a link means the same from many shapes."""
    if split_sense(label)[1]:
        return "frame"
    return "head" if is_outer else "name" if label == NAME else "constant" if is_constant(label) else "concept"


def _from_outer(link: Link, port: str | None) -> Link:
    """A modifier leaves *teacher* as it leaves *man*, and an argument as it leaves *teach*."""

    def moved(arc: Arc) -> Arc:
        return arc._replace(source=OUTER) if arc.source == port and not is_numbered(arc.label or "") else arc

    return link._replace(arcs=tuple(sorted(map(moved, link.arcs))))


def _generalised(label: str, stem: str) -> str:
    """The label with `STEM` for the stem that it starts with, and without the number of a usual sense."""
    whole, sense = split_sense(label)
    number = USUAL_SENSE if label == usual_frame(whole) else sense
    return STEM + whole[len(stem) :] + (f"-{number}" if sense else "")


@lru_cache(CACHED_WORDS)
def _word(label: str, form: str, text: str) -> tuple[Word, str]:
    """The word and the stem. Only a concept that is a form or a derivation of its token has a stem."""
    if is_constant(label):
        is_copied = label != NUMBER and label[1:-1].lower() == text.lower() and any(map(str.isalnum, text))
        return (Word(literal(STEM)), text) if is_copied else (Word(label), "")
    if is_abstract(label) or label in PRONOUNS or form.lower() in cues(label):
        return Word(label), ""
    whole, sense = split_sense(label)
    if text != form:
        # Edits spell a phrase with plus signs, which `finish` turns into hyphens.
        stem = text.lower().replace("-", "+").replace(".", "").rpartition("+")[0] + "+" + whole.rpartition("-")[2]
        return Word(_generalised(label, whole)), stem
    word = form.lower()
    for stem in dict.fromkeys((whole.split("-")[0] if sense else whole, whole)):
        is_related = stem in lemmas(word) or any(split_sense(concept)[0] == stem for concept in evoked(word))
        if is_related or word.startswith(stem) or Edit.between(form, text, stem).spelling != LISTED:
            return Word(_generalised(label, stem)), stem
    return Word(label), ""
