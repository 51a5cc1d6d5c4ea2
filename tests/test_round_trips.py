"""Whatever the text, our readers and the field's get back what we write."""

import csv
import io
import json
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import conllu
import penman
import pygraphviz
import pytest
from delphin.codecs import eds as delphin_eds
from hypothesis import given, settings
from hypothesis import strategies as st

from hybrid import Edge, Graph, Node, formats
from hybrid.formats.escapes import one_line, unescape, unquote
from hybrid.syntax import Lexeme, Syntax
from hybrid.tokens import tokenize

NOTATION = [
    *"""24/7 " ' ( ) [ ] { } : :: ::id # ~ ~e.1 \\ \\n \\N \\u0041 imperative _ - + * | = , < > & &amp; <!-- </root>
    0 1-2 1.1 -of _and_c and_c root é 😀""".split(),
    *"\x00\x07\x1b\x7f\ufeff\uffff\udc80",
]
BLANKS = [" ", "  ", *"\t\n\r\x0b\x1c\x85\xa0\u2028"]


def strings(pieces, least=1):
    return st.lists(st.sampled_from(pieces) | st.text(min_size=1, max_size=2), min_size=least, max_size=3).map("".join)


texts = strings(NOTATION + BLANKS)
words = texts.filter(lambda word: tokenize(word[0]) and word == word.strip())
roles = texts.filter(lambda role: not role.endswith("-of"))
few = settings(max_examples=40)


@st.composite
def graphs(draw, framework):
    """Connected, with one top, and a node on most words."""
    text, anchors = draw(st.sampled_from(["", " ", "\n"])), []
    for word in draw(st.lists(words, min_size=1, max_size=5)):
        if not anchors or draw(st.integers(0, 3)):
            anchors.append((len(text), len(text) + len(word)))
        text += word + draw(st.sampled_from(["", *BLANKS]))
    names = {"dm": ["pos", "frame"], "psd": ["pos"], "eds": ["carg"], "ucca": [], "amr": ["op1", "mode"]}[framework]
    nodes = tuple(
        Node(
            number,
            None if framework == "ucca" else draw(texts),
            tuple((name, draw(texts)) for name in names if draw(st.booleans())),
            (anchor,),
        )
        for number, anchor in enumerate(anchors)
    )
    labels = iter(draw(st.lists(roles, min_size=len(nodes), max_size=len(nodes), unique_by=str.upper)))
    edges = [Edge(draw(st.integers(0, node.id - 1)), node.id, next(labels)) for node in nodes[1:]]
    if len(nodes) > 2 and framework != "amr":
        edges.append(Edge(2, 0, next(labels), (("remote", True),) if framework == "ucca" else ()))
    extras = {"mode": "hybrid", "offset": 12, "document": draw(texts)}
    return Graph(framework, nodes, tuple(edges), (0,), draw(texts), text, extras=extras)


def any_graphs(*frameworks):
    return st.sampled_from(frameworks).flatmap(graphs)


def shape(graph, place=lambda graph, node: node.anchors):
    """The graph apart from its numbering."""
    nodes = {node.id: (node.label, node.properties, place(graph, node)) for node in graph.nodes}
    edges = Counter((nodes[edge.source], nodes[edge.target], edge.label, edge.attributes) for edge in graph.edges)
    return graph.framework, Counter(nodes.values()), edges, [nodes[top] for top in graph.tops]


def written(graph, format, **options):
    formats.dump([graph, graph], out := io.StringIO(), format, **options)
    return out.getvalue()


def read_back(graph, format, **options):
    """Through UTF-8 and the strictest idea of a line."""
    lines = written(graph, format, **options).encode().decode().splitlines()
    hint = {"framework": graph.framework} if format == "sdp" else {}
    first, second = (result for _, result in getattr(formats, format).scan(lines, **hint))
    assert isinstance(first, Graph), first
    assert first == second
    return first


def assert_same_header(ours, theirs):
    assert (theirs.id, theirs.input) == (ours.id, ours.input)
    assert ours.extras.items() <= theirs.extras.items()


@few
@given(any_graphs("dm", "psd", "eds", "ucca", "amr"))
def test_mrp(graph):
    back = read_back(graph, "mrp", alignments=True)
    assert_same_header(graph, back)
    assert shape(back) == shape(graph)


@few
@given(any_graphs("dm", "eds", "ucca", "amr"), st.booleans())
def test_penman(graph, alignments):
    back = read_back(graph, "penman", alignments=alignments)
    assert_same_header(graph, back)

    def place(graph, node):
        return () if graph.framework == "amr" else node.anchors

    assert shape(back, place) == shape(graph, place)
    theirs, _ = penman.loads(written(graph, "penman", alignments=alignments))
    for key, value in (("id", graph.id), ("snt", graph.input)):
        exact = theirs.metadata.get(f"{key}-json")
        assert (json.loads(exact) if exact else theirs.metadata[key]) == value
    concepts = [unquote(name) if name and name[0] == '"' else name for _, _, name in theirs.instances()]
    assert Counter(concepts) == Counter(node.label for node in graph.nodes)
    assert len(theirs.edges()) == len(graph.edges)


@pytest.mark.parametrize("text", ['24/7 " (a) [b] c: d # ~e.1 \\ imperative', "a\tb\x00c\x1b", ":-) \\u0041"])
def test_penman_itself_reads_the_sentence_from_its_usual_comment(text):
    assert penman.decode(formats.penman.encode(Graph("amr", input=text))).metadata == {"snt": text}


@few
@given(any_graphs("dm", "psd"))
def test_sdp(graph):
    def form(graph, node):
        return one_line(graph.input[slice(*node.anchors[0])])

    graph = replace(graph, edges=tuple(edge._replace(label=f"x{edge.label}") for edge in graph.edges))
    back = read_back(graph, "sdp")
    assert (back.id, shape(back, form)) == (graph.id, shape(graph, form))


@settings(max_examples=60)
@given(any_graphs("dm", "psd"), st.booleans())
def test_conllu(graph, has_tree):
    if has_tree:
        # The tokeniser knows nothing of the nodes, so these words match them any way but one to one.
        chain = [Lexeme(*token, "a", "X", "FW", index - 1, "dep") for index, token in enumerate(tokenize(graph.input))]
        graph = replace(graph, syntax=Syntax(graph.input, tuple(chain)))
    back = read_back(graph, "conllu")
    assert_same_header(graph, back)
    assert shape(back) == shape(graph)
    assert not has_tree or back.syntax.words == graph.syntax.words
    theirs, _ = conllu.parse(written(graph, "conllu"))
    dependencies = [dependency for token in theirs for dependency in token["deps"] or ()]
    assert len(dependencies) == len(graph.edges) + 1


@few
@given(graphs("eds"))
def test_eds(graph):
    back = read_back(graph, "eds")
    assert (back.id, shape(back)) == (graph.id, shape(graph))
    theirs, _ = delphin_eds.loads(written(graph, "eds"))
    assert (unescape(theirs.identifier), len(theirs.edges)) == (graph.id, len(graph.edges))
    for ours, node in zip(graph.nodes, theirs.nodes, strict=True):
        assert ((node.cfrom, node.cto),) == ours.anchors
        assert (node.carg and unquote(f'"{node.carg}"')) == dict(ours.properties).get("carg")


@few
@given(graphs("ucca"))
def test_ucca(graph):
    back = read_back(graph, "ucca")
    assert_same_header(graph, back)
    assert shape(back) == shape(graph)
    for line in written(graph, "ucca").splitlines():
        assert json.loads(ElementTree.fromstring(line).find("extra").get("text")) == graph.input


@few
@given(any_graphs("dm", "ucca", "amr"))
def test_dot(graph):
    theirs = pygraphviz.AGraph(string=formats.dot.encode(graph))
    assert (theirs.number_of_nodes(), theirs.number_of_edges()) == (len(graph.nodes), len(graph.edges))
    assert theirs.graph_attr["offset"] == "12"


@few
@given(any_graphs("dm", "ucca"))
def test_triples(graph):
    rows = list(csv.DictReader(io.StringIO(written(graph, "triples"), newline=""), dialect="excel-tab"))
    assert {row["id"] for row in rows} == {graph.id}
    triples = {(row["kind"], row["source"], row["relation"], row["target"]) for row in rows}
    assert {("graph", "", "input", graph.input), ("graph", "", "offset", "12"), ("top", "", "top", "0")} < triples
    assert {("node", str(node.id), "instance", node.label or "") for node in graph.nodes} < triples
    assert {("edge", str(edge.source), edge.label, str(edge.target)) for edge in graph.edges} < triples


@pytest.mark.parametrize(
    ("framework", "format"),
    [("eds", "mrp"), ("eds", "penman"), ("dm", "sdp"), ("psd", "conllu"), ("eds", "eds"), ("ucca", "ucca")],
)
def test_an_empty_graph(framework, format):
    back = read_back(Graph(framework, id="7", input=""), format)
    assert (back.framework, back.id, back.nodes, back.tops) == (framework, "7", (), ())
