"""From the answers to a graph of EDS or DM."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from hybrid.graph import Edge, Graph, Node, Properties
from hybrid.resolve.edits import Edit
from hybrid.resolve.fragments import MAIN, ROOT, STEM
from hybrid.symbolic.projection.erg.fragments import AS_LEMMA
from hybrid.symbolic.projection.erg.links import top_candidates
from hybrid.symbolic.projection.erg.work import ErgWork, read_shape
from hybrid.symbolic.projection.questions import NONE
from hybrid.tokens import spell


def _nodes(work: ErgWork, framework: str) -> dict[tuple[int, str], Node]:
    tokens, facts, covered = work.skeleton.tokens, work.facts, 0
    words, stems = work.answers["word"], work.answers["stem"]
    nodes: dict[tuple[int, str], Node] = {}
    for key, answer in work.answers["span"].items():
        word, port = key
        first, last = (word, word) if answer == "word word" else work.phrases.span(word, *answer.split())
        start, end = tokens[first].start, tokens[last].end
        if framework == "dm":  # where nodes share no text
            start, end = max(start, covered), tokens[word].end
            covered = max(covered, end)
        if start >= end:
            continue
        if port != MAIN:
            nodes[key] = Node(len(nodes), port.partition("#")[0] or port, (), ((start, end),))
            continue
        stem = facts[word].lemma or facts[word].form
        if (edit := stems.get(word, AS_LEMMA)) != AS_LEMMA:
            stem = Edit(*edit.split(",")).apply(tokens[word].form, spell(tokens, first, last)) or stem
        label, properties = _spelt(words[word], stem)
        tag = (("pos", facts[word].tag),) if framework == "dm" else ()
        nodes[key] = Node(len(nodes), label, tag + properties, ((start, end),))
    return nodes


@lru_cache(maxsize=8192)
def _spelt(answer: str, stem: str) -> tuple[str, Properties]:
    """The label and the properties of a word's main node."""
    label, *pairs = answer.split()
    properties = (pair.split("=") for pair in pairs)
    return label.replace(STEM, stem), tuple((name, value.replace(STEM, stem)) for name, value in properties)


def _arcs(work: ErgWork) -> Iterator[tuple[tuple[int, str], str, tuple[int, str]]]:
    for word, shape in work.answers.get("shape", {}).items():
        for source, label, target in read_shape(shape)[1]:
            yield (word, source), label, (word, target)
    for (lower, upper), answer in work.answers["link"].items():
        for arc in answer.split() if answer != NONE else ():
            source, label, target = arc[1:].split(",")
            start, end = (lower, upper) if arc[0] == "^" else (upper, lower)
            yield (start, source), label, (end, target)


def assemble(framework: str, unique_roles: frozenset[str], work: ErgWork) -> Graph:
    nodes = _nodes(work, framework)
    edges: dict[tuple[int, str, int | None], Edge] = {}
    for source, label, target in _arcs(work):
        if source in nodes and target in nodes and source != target:
            edge = Edge(nodes[source].id, nodes[target].id, label)
            edges.setdefault((edge.source, label, None if label in unique_roles else edge.target), edge)

    candidates = top_candidates(work)
    name, port = work.answers["top"].get(ROOT, "root *").split()
    choices = [(candidates.get(name), port), *((word, MAIN) for word in candidates.values()), *nodes]
    tops = [next(nodes[key].id for key in choices if key in nodes)] if nodes else []
    kept = list(nodes.values())
    if framework == "dm":  # where a word without an edge is no node
        linked = {*tops, *[end for edge in edges.values() for end in edge[:2]]}
        kept = [node for node in kept if node.id in linked]
    syntax = work.skeleton.syntax
    return Graph(framework, tuple(kept), tuple(edges.values()), tuple(tops), syntax.id, syntax.text)
