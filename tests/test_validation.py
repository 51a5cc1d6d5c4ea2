import pytest
from helpers import anchored

import hybrid
from hybrid import Edge, Graph, Node, formats

WORDS = [("a", "a"), ("b", "b"), ("c", "c")]
UNITS = [(None, "a"), (None, "b"), (None, "")]


@pytest.mark.parametrize(
    ("graph", "faults"),
    [
        (anchored("dm", "a b c", WORDS, [(0, 1, "ARG1")], []), []),
        (anchored("psd", "a b c", WORDS, [], [0, 1]), []),
        (anchored("dm", "a b c", WORDS, [], [0, 1]), ["graph: has 2 tops, but dm allows one"]),
        (anchored("dm", "a b c", WORDS, [(0, 1, "ARG1"), (0, 2, "ARG1")], [0]), ["node 0: has 2 ARG1 edges"]),
        (anchored("dm", "a b", [("x", "a b"), ("y", "b")], [], []), ["node 1: its anchor overlaps that of node 0"]),
        (
            anchored("eds", "a", [(None, "")], [], []),
            ["node 0: has no label", "node 0: has no anchor", "graph: has no top"],
        ),
        (
            Graph("eds", (Node(0, "x", (), ((0, 9),)),), (), (0,), input="a"),
            ["node 0: the anchor 0:9 runs past the input's 1 characters"],
        ),
        (anchored("ucca", "a b", UNITS, [(2, 0, "A"), (2, 1, "P"), (1, 0, "A", (("remote", True),))], [2]), []),
        (
            anchored("ucca", "a b", UNITS, [(2, 0, "A"), (2, 1, "Z")], [2]),
            ["edge 2 -Z-> 1: its label is not a UCCA category"],
        ),
        (Graph("amr", (Node(0, "x"),), (Edge(0, 4, "mod"),), (0,)), ["edge 0 -mod-> 4: one of its ends is not a node"]),
        (formats.penman.decode("(g / go-02 :in (t / town))"), ["edge g -in-> t: its label is not an AMR role"]),
    ],
)
def test_faults(graph, faults):
    assert list(map(str, hybrid.validate(graph))) == faults


def test_a_ucca_unit_has_one_primary_parent_and_no_cycle():
    graph = anchored("ucca", "a b", UNITS, [(2, 0, "A"), (0, 1, "P"), (1, 0, "A")], [2])
    assert [fault.cause[:21] for fault in hybrid.validate(graph)] == ["has 2 primary parents", "lies on a cycle of pr"]


def test_the_command_names_each_faults_place(command, write):
    code, out, err = command("validate", write("g.amr", "# ::id a\n(a / b)\n\n# ::id a\n(c / d :on 1)\n\n(e / f\n"))
    assert (code, out) == (1, "1 of 3 graphs are valid\n")
    assert "line 5 (item a): node c: :on is not an AMR role" in err
    assert "also on line 2" in err
    assert "line 7, column 7: the graph lacks" in err
