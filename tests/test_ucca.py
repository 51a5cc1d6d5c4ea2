import pytest
from helpers import anchored
from hypothesis import given
from hypothesis import strategies as st

import hybrid
from hybrid import Edge, Graph, Node
from hybrid.frameworks import rebuild, ucca
from hybrid.tokens import tokenize

REMOTE = (("remote", True),)


def example():
    """A discontinuous process, a remote participant, a unit with two categories, and punctuation at two levels."""
    text = "Ada gave it up, never to return!!"
    nodes = [(None, word) for word in ("Ada", "gave", "it", ",", "never", "to", "return", "!!", "", "", "")]
    edges = [(8, 0, "A"), (8, 1, "P"), (8, 2, "A"), (9, 4, "D"), (9, 4, "T"), (9, 5, "F"), (9, 6, "P")]
    edges += [(9, 0, "A", REMOTE), (10, 8, "H"), (10, 9, "H"), (10, 3, "U"), (10, 7, "U")]
    graph = anchored("ucca", text, nodes, edges, [10])
    nodes = list(graph.nodes)
    nodes[1] = nodes[1]._replace(anchors=((4, 8), (12, 14)))
    return Graph("ucca", tuple(nodes), graph.edges, graph.tops, "1", text)


@pytest.mark.parametrize("metric", ["ucca", "mrp"])
def test_the_oracle_rebuilds_remote_edges_and_discontinuous_units(metric):
    graph = example()
    tokens = tokenize(graph.input)
    assert hybrid.score(graph, rebuild(graph, tokens, ucca.analyse(graph, tokens)), metric).f1 == 1


@given(st.data())
def test_any_tree_of_chains_finishes_as_a_valid_graph(data):
    text = "a b , c d e ."
    tokens, nodes, edges, outers = tokenize(text), [], [], []
    labels = st.sampled_from(["C", "A", "+"])
    for token in data.draw(st.permutations([token for token in tokens if token.form.isalpha()])):
        above = len(nodes)
        nodes.append(Node(len(nodes), anchors=(token[1:],)))
        for _ in range(data.draw(st.integers(0, 2))):
            edges.append(Edge(len(nodes), len(nodes) - 1, data.draw(st.sampled_from("CP"))))
            nodes.append(Node(len(nodes)))
        outers.append(len(nodes) - 1)
        if above and data.draw(st.integers(0, 9)):
            edges.append(Edge(data.draw(st.integers(0, above - 1)), outers[-1], data.draw(labels)))
    ends = st.integers(0, len(nodes) - 1)
    edges += [Edge(*pair, "A", REMOTE) for pair in data.draw(st.lists(st.tuples(ends, ends), max_size=3))]
    graph = ucca.finish(Graph("ucca", tuple(nodes), tuple(edges), (outers[0],), input=text), tokens)
    assert hybrid.validate(graph) == []
    assert sorted(anchor for node in graph.nodes for anchor in node.anchors) == [token[1:] for token in tokens]
