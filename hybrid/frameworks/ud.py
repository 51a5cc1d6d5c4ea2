"""Universal Dependencies, the companion parse, as a graph with one node for each token."""

from __future__ import annotations

from collections.abc import Sequence

from hybrid.frameworks.anchoring import CONTINUATION, covered_tokens
from hybrid.graph import Edge, Graph, Node
from hybrid.resolve.fragments import MAIN, OUTER, ROOT, STEM, Analysis, Arc, Fragment, Link, Part, Shape, Word
from hybrid.syntax import NO_HEAD, Lexeme, Syntax
from hybrid.tokens import Token


def to_graph(syntax: Syntax) -> Graph:
    words = list(enumerate(syntax.words))
    nodes = (Node(id, word.lemma, (("upos", word.upos), ("xpos", word.xpos)), (word[1:3],)) for id, word in words)
    edges = (Edge(word.head, id, word.relation) for id, word in words if word.head != NO_HEAD)
    return Graph("ud", tuple(nodes), tuple(edges), tuple(syntax.children()[NO_HEAD]), syntax.id, syntax.text)


def analyse(graph: Graph, tokens: Sequence[Token]) -> Analysis:
    """A word sits on its first token, and its further tokens continue it. Of words in one token, the highest stays."""
    covered = {node: own for node, own in covered_tokens(graph, tokens).items() if own}
    heads = {edge.target: edge for edge in graph.edges}
    fragments: list[Fragment | None] = [None] * len(tokens)
    links = []
    for node in graph.nodes:
        own, edge = covered.get(node.id), heads.get(node.id)
        head = covered.get(edge.source, own)[0] if own and edge else ROOT
        if not own or head in own or any(fragments[token] for token in own):
            continue
        shape = Shape((Part(MAIN, None, node.properties),))
        for token in own:
            stem = tokens[token].form if len(own) > 1 else node.label or ""
            fragments[token] = Fragment(shape, Word(STEM), stem, [(token, token)])
        links.append(Link(head, own[0], (Arc(MAIN, OUTER, edge.label) if edge else Arc("", OUTER, None),)))
        links += [Link(own[0], token, (Arc(MAIN, OUTER, CONTINUATION),)) for token in own[1:]]
    return Analysis(fragments, [link for link in links if link.source == ROOT or fragments[link.source]])


def to_syntax(text: str, tokens: Sequence[Token], tree: Analysis) -> Syntax:
    """The words of a predicted analysis, in which every token has a fragment and a head."""
    heads = {target: (source, arcs[0].label or "root") for source, target, arcs in tree.links}
    owners: list[int] = []  # for each token, its word
    firsts: list[int] = []  # for each word, its first token
    for index, token in enumerate(tokens):
        head, relation = heads[index]
        if not (
            relation == CONTINUATION and firsts and firsts[-1] <= head < index and tokens[index - 1].end == token.start
        ):
            firsts.append(index)
        owners.append(len(firsts) - 1)
    owners.append(NO_HEAD)  # the root's, at index -1

    words = []
    for first, after in zip(firsts, [*firsts[1:], len(tokens)], strict=False):
        fragment = tree.fragments[first]
        (_, upos), (_, xpos) = fragment.shape.parts[0].properties if fragment else (("", "X"), ("", "XX"))
        form = "".join([token.form for token in tokens[first:after]])
        lemma = fragment.stem if fragment and after == first + 1 else form
        head, relation = heads[first]
        place = tokens[first].start, tokens[after - 1].end
        relation = "goeswith" if relation == CONTINUATION else relation
        words.append(Lexeme(form, *place, lemma, str(upos), str(xpos), owners[head], relation))
    return Syntax(text, tuple(words))
