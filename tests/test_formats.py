import gzip
import io
import json

import penman
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hybrid
from hybrid import Edge, Graph, HybridError, Node, formats
from hybrid.formats import mrp
from hybrid.inversion import inverse, is_inverted, orient

RECORD = {
    "id": "7",
    "flavor": 1,
    "framework": "ucca",
    "version": 1.1,
    "time": "2020-06-01 (10:00)",
    "source": "made up",
    "input": "Go on",
    "tops": [5],
    "nodes": [
        {"id": 0, "anchors": [{"from": 0, "to": 2}, {"from": 3, "to": 5}]},
        {"id": 5, "properties": ["n", "n"], "values": [1, "1"]},
    ],
    "edges": [
        {"id": 0, "source": 5, "target": 0, "label": "P", "attributes": ["remote"], "values": [True]},
        {"source": 5, "target": 0, "label": "A", "properties": ["remote"], "values": [True]},
    ],
}
AMR = """# ::id a.1 ::date 2020
# ::snt He said :: "no" (twice)
(s / say-01~e.1
    :ARG0 h
    :quant "2"
    :ARG1 (n / no
        :poss-of (h / he)
        :mode expressive))"""


def test_mrp_round_trip_loses_nothing():
    assert mrp.decode(json.dumps(RECORD)).to_mrp() == RECORD


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tops": [9]}, "the top 9 is not a node"),
        ({"edges": [{"source": 0, "target": 3}]}, "node 3, which does not exist"),
        ({"nodes": [{"id": 5}, {"id": 5, "label": "x"}]}, "two different nodes"),
        ({"nodes": [{"id": "5"}]}, "must be an integer"),
        ({"nodes": [{"id": 5, "properties": ["a"]}]}, "1 names"),
        ({"framework": None}, '"framework" is missing'),
    ],
)
def test_bad_mrp_names_its_cause(change, cause):
    with pytest.raises(HybridError, match=cause):
        mrp.decode(json.dumps(RECORD | change))


def test_penman_round_trip_keeps_layout_quotes_alignments_and_metadata():
    graph = formats.penman.decode(AMR)
    assert (graph.id, graph.input, graph.extras) == ("a.1", 'He said :: "no" (twice)', {"date": "2020"})
    assert str(graph) == AMR.split("\n", 2)[2]
    assert formats.penman.decode(formats.penman.encode(graph)) == graph
    assert graph.to_penman() == penman.decode(AMR)


def test_amr_survives_mrp():
    graph = formats.penman.decode(AMR)
    assert {"source": 1, "target": 2, "label": "poss-of", "normal": "poss"} in graph.to_mrp()["edges"]
    assert hybrid.score(graph, str(mrp.decode(mrp.encode(graph)))).f1 == 1


def test_a_graph_in_parts_is_a_tree_for_each():
    graph = Graph("dm", (Node(0, "a"), Node(1, "b"), Node(2, "c")), (Edge(0, 1, "BV"),), (1,))
    assert [tree.node[0] for tree in penman.iterparse(str(graph))] == ["b", "c"]
    assert len(graph.to_penman().instances()) == 3


def test_an_empty_amr():
    assert str(Graph("amr")) == "(a / amr-empty)"


@given(st.text(min_size=1), st.text(), st.text())
def test_any_text_stays_text_in_penman(label, value, sentence):
    graph = Graph("amr", (Node(0, label, (("op1", value),)),), (), (0,), input=sentence)
    text = formats.penman.encode(graph)
    assert formats.penman.decode(text).nodes == graph.nodes
    assert len(penman.decode(text).triples) == 2


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("(a / b\n  :ARG0 (c / d)", 2, "lacks 1 closing"),
        ("(a / b))", 1, r"found '\)'"),
        ("(a / b) oops", 1, "found 'oops'"),
        ("(a / b\n :ARG0 (a / c))", 1, "stands for both"),
        ("(a / b :ARG0)", 1, "has no value"),
        ("(a / b\n c d)", 2, "not PENMAN"),
        ("(a / b :x " * 201 + ")" * 201, 1, "200 levels"),
    ],
)
def test_a_bad_graph_costs_no_other(write, text, line, cause):
    graphs = formats.load(write("graphs.amr", f"(x / first)\n\n{text}\n\n(y / last)\n"))
    assert [next(graphs).nodes[0].label for _ in range(2)] == ["first", "last"]
    with pytest.raises(HybridError, match=cause) as caught:
        next(graphs)
    assert caught.value.line == line + 2


@pytest.mark.parametrize("text", [AMR, json.dumps(RECORD)])
def test_files_as_people_save_them(write, text):
    clean = list(formats.load(write("clean", text + "\n")))
    saved = ("\ufeff# a header\n\n" + text).replace("\n", " \r\n")
    assert list(formats.load(write("säved file", saved))) == clean
    assert list(formats.load(write("packed.gz", gzip.compress(text.encode())))) == clean
    assert list(formats.load(write("wide", text.encode("utf-16")), encoding="utf-16")) == clean
    with pytest.raises(HybridError, match="--encoding"):
        list(formats.load(write("wide", text.encode("utf-16"))))


def test_dump_numbers_graphs_without_ids():
    out = io.StringIO()
    formats.dump([Graph("amr"), Graph("amr")], out)
    assert [json.loads(line)["id"] for line in out.getvalue().splitlines()] == ["1", "2"]


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6), st.sampled_from(["ARG0", "ARG1-of", "consist-of"]))))
def test_inversion_reaches_every_node_and_loses_no_edge(triples):
    roots, edges = orient([Edge(*triple) for triple in triples], range(7), amr=True)

    def normal(source, target, role):
        return (target, source, inverse(role)) if is_inverted(role) else (source, target, role)

    assert [normal(*edge[:3]) for edge in edges] == [normal(*triple) for triple in triples]
    reached = set(roots)
    for _ in range(7):
        reached |= {edge.target for edge in edges if edge.source in reached}
    assert reached == set(range(7))


@given(st.integers(0, len(AMR)), st.integers(0, 3), st.sampled_from(["", "~1", " :x ", '""', *'()/:~"\\ \n\xa0']))
def test_the_quick_way_to_a_tree_agrees_with_penman(start, length, damage):
    text = AMR[AMR.index("(s") :]
    text = text[:start] + damage + text[start + length :]
    try:
        trees = formats.brackets.parse(text)
    except HybridError:
        return
    assert trees == [tree.node for tree in penman.iterparse(text.split("\n"))]


@pytest.mark.parametrize("write", [str, Graph.to_penman])
def test_a_graph_too_deep_for_penman_is_refused(write):
    nodes, edges = tuple(Node(id, "cat") for id in range(3000)), tuple(Edge(id, id + 1, "poss") for id in range(2999))
    with pytest.raises(HybridError, match="too deep"):
        write(Graph("amr", nodes, edges, (0,)))
