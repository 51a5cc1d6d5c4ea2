"""Tie the AMR of a user's DRS to the words of a sentence, which the DRS may spell otherwise or not at all."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from hybrid.graph import Graph, Node
from hybrid.symbolic.templates import split_sense
from hybrid.syntax import Syntax
from hybrid.tokens import tokenize


def anchored(graph: Graph, syntax: Syntax) -> Graph:
    """Each node takes the next unused word that has its DRS's form, its name or its concept's stem."""
    if graph.input == syntax.text and any(node.anchors for node in graph.nodes):
        return graph
    places: dict[str, list[int]] = defaultdict(list)
    for index, word in enumerate(syntax.words):
        for spelling in {word.form.lower(), word.lemma.lower()}:
            places[spelling].append(index)
    used: set[int] = set()
    words: dict[object, list[int]] = {}
    names = {edge.source: edge.target for edge in graph.edges if edge.label == "name"}

    def find(spellings: list[str]) -> list[int]:
        found = []
        for own in filter(None, map(places.get, spellings)):
            found.append(next((index for index in own if index not in used), own[-1]))
            used.add(found[-1])
        return sorted(set(found))

    own_words = {}
    for node in sorted(graph.nodes, key=lambda node: (node.anchors, node.id)):
        # The nodes of one word share it.
        key = node.anchors or node.id
        if node.id not in names and key not in words:
            words[key] = find(_spellings(node, graph.input or "")) or find(_stems(node))
        own_words[node.id] = key
    anchors = {node: words.get(own_words[names.get(node, node)], []) for node in own_words}
    nodes = (node._replace(anchors=tuple([syntax.words[at][1:3] for at in anchors[node.id]])) for node in graph.nodes)
    return replace(graph, nodes=tuple(nodes), input=syntax.text)


def _spellings(node: Node, text: str) -> list[str]:
    spelt = " ".join(text[start:end] for start, end in node.anchors)
    return [token.form.lower() for token in tokenize(spelt)]


def _stems(node: Node) -> list[str]:
    label = node.label or ""
    if label == "name":
        return [str(value).lower() for _, value in node.properties]
    return split_sense(label)[0].split("-")[:1]
