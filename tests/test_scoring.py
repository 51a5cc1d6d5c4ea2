import json
from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import penman
import pytest
from helpers import anchored
from hypothesis import given
from hypothesis import strategies as st

import hybrid
from hybrid import Edge, Graph, HybridError, Node, formats
from hybrid.scoring import matcher, program
from hybrid.scoring.problem import Constraint, Problem

WANT = "(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b :polarity -))"


def random_tree(size, labels, random, order=None):
    order = order or list(range(size))
    nodes = sorted(Node(order[node], f"c{random.randrange(labels)}") for node in range(size))
    edges = [Edge(order[random.randrange(node)], order[node], "ARG1") for node in range(1, size)]
    return Graph("amr", tuple(nodes), tuple(edges), (order[0],))


@pytest.mark.parametrize(
    ("gold", "system", "counts"),
    [
        (WANT, WANT, (8, 8, 8)),
        ("(a / b :ARG0 (c / d) :ARG0 c :quant 1 :quant 1)", "(a / b :ARG0 (c / d) :quant 1)", (5, 5, 5)),
        ("(a / boy :mod (b / tall))", "(a / boy :domain-of (b / tall))", (4, 4, 4)),
        ('(a / b :quant 61 :op1 "Al_")', '(a / B :quant "61" :op1 al)', (4, 4, 4)),
        ("(a / b :quant-of 5)", "(a / b :quant 5)", (3, 3, 2)),
        ("(a / boy :mod (b / tall))", "(b / tall :domain (a / boy))", (4, 4, 3)),
        ("(a / x :consist-of (b / y))", "(a / x :consist-of-of (b / y))", (4, 4, 3)),
        ("(a / cat)", "(b / dog)", (2, 2, 1)),
        ("(a :ARG0 (b))", "(c :ARG0 (d))", (4, 4, 4)),
        ("(a / x :ARG0 a)", "(a / x :ARG0 (b / x))", (3, 4, 2)),
    ],
)
def test_smatch_counts(gold, system, counts):
    assert hybrid.score(gold, system, "smatch").counts == (*counts, 0)


@pytest.mark.parametrize("labels", [1, 50])
def test_a_large_graph_scores_1_against_itself_in_another_order(labels):
    order = Random(1).sample(range(600), 600)
    assert hybrid.score(random_tree(600, labels, Random(0)), random_tree(600, labels, Random(0), order)).f1 == 1


def test_wiki_and_top_options():
    gold, system = '(a / city :wiki "Rome")', "(a / town :wiki -)"
    assert hybrid.score(gold, system).counts[:3] == (3, 3, 1)
    assert hybrid.score(gold, system, wiki=False).counts[:3] == (2, 2, 1)
    assert hybrid.score(gold, system, top_concept=True).counts.matched == 0


def test_breakdown_and_detail():
    result = hybrid.score(WANT, "(w / want-02 :ARG0 (b / boy) :ARG2 (g / go-02))", breakdown=True)
    found = {
        name: result.parts[name][:3]
        for name in ("unlabelled", "no senses", "concepts", "negation", "re-entrancies", "roles")
    }
    assert found == {
        "unlabelled": (8, 6, 5),
        "no senses": (8, 6, 5),
        "concepts": (3, 3, 2),
        "negation": (1, 0, 0),
        "re-entrancies": (5, 0, 0),
        "roles": (6, 5, 3),
    }
    assert sorted(map(str, result.items[0].added)) == ["want-02#0 :arg2 go-02#2", "want-02#0 :instance want-02"]
    assert "go-02#2 :polarity -" in map(str, result.items[0].missed)
    assert result.items[0].pairing == {0: 0, 1: 1, 2: 2}


FACTS = st.sets(st.tuples(st.sampled_from("ab"), st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=12).map(
    sorted
)


def in_order(first, second):
    return (first[:, None] // 5 - second // 5) * (first[:, None] % 5 - second % 5) < 0


def brute_force(gold, system, ordered):
    best = 0
    for image in permutations([0, 1, 2, 3, 4]):
        for kept in range(32) if ordered else [31]:
            pairs = {node: image[node] for node in range(5) if kept >> node & 1}
            if not ordered or list(pairs.values()) == sorted(pairs.values()):
                best = max(best, sum((key, pairs.get(a), pairs.get(b)) in system for key, a, b in gold))
    return best


@given(FACTS, FACTS, st.booleans())
def test_the_matcher_and_the_program_alone_equal_brute_force(gold, system, ordered):
    constraint = Constraint(np.ones((5, 5), bool), in_order) if ordered else None
    best = brute_force(gold, system, ordered)
    assert matcher.match(gold, system, (5, 5), constraint)[1:] == (best, best)
    if best:
        problem = Problem(gold, system, (5, 5), constraint)
        cells, upper = program.solve_program(problem, np.array([], int), len(gold))
        assert (problem.value(cells), upper) == (best, best)


def test_past_its_limit_the_search_gives_bounds(monkeypatch):
    gold, system = random_tree(14, 2, Random(1)), random_tree(14, 2, Random(2))
    true = hybrid.score(gold, system)
    monkeypatch.setattr(matcher, "_MOST_ROUNDS", 1)
    monkeypatch.setattr(program, "_MOST_VARIABLES", 0)
    bounded = hybrid.score(gold, system)
    assert (true.exact, bounded.exact) == (True, False)
    assert bounded.f1 <= true.f1 <= bounded.counts.f1_upper
    assert "lower bound" in str(bounded)


def test_anchors_compare_without_punctuation_spaces_or_splits():
    def graph(*anchors):
        return Graph("eds", (Node(0, "x", (), anchors),), input='"New York," he said')

    assert hybrid.score(graph((0, 11)), graph((1, 3), (3, 4), (5, 9)), "edm").f1 == 1
    assert hybrid.score(graph((0, 11)), graph((1, 4)), "edm").f1 == 0


def test_mrp_keeps_the_order_of_words_in_dm():
    gold = anchored("dm", "a b", [("x", "a"), ("y", "b")], [(0, 1, "R"), (1, 0, "S")], [])
    system = anchored("dm", "a b", [("y", "a"), ("x", "b")], [(1, 0, "R"), (0, 1, "S")], [])
    assert hybrid.score(gold, system, "mrp").counts.matched == 2
    assert hybrid.score(*(replace(graph, framework="eds") for graph in (gold, system)), "mrp").counts.matched == 4


def test_ucca_scores_primary_and_remote_edges_apart():
    nodes = [(None, "Al"), (None, "left"), (None, "")]
    gold = anchored("ucca", "Al left", nodes, [(2, 0, "A"), (2, 1, "P"), (2, 0, "D", (("remote", True),))], [2])
    result = hybrid.score(gold, anchored("ucca", "Al left", nodes, [(2, 0, "A"), (2, 1, "S")], [2]))
    assert (result.metric, result.counts[:3], result.parts["remote"][:3]) == ("ucca", (2, 2, 1), (1, 0, 0))


@pytest.mark.parametrize(
    ("framework", "metric"),
    [("amr", "smatch"), ("ucca", "mrp"), ("dm", "mrp"), ("eds", "edm"), ("dm", "sdp"), ("ucca", "ucca")],
)
def test_empty_graphs_score_0(framework, metric):
    full = anchored(framework, "a b", [("x", "a"), ("y", "b")], [(0, 1, "A")], [0])
    assert [hybrid.score(*pair, metric).f1 for pair in permutations([full, Graph(framework)])] == [0, 0]
    assert hybrid.score(Graph(framework), Graph(framework), metric).f1 == 0


def corpus(*items):
    return "\n\n".join(f"# ::id {name}\n{graph}" if name else graph for name, graph in items)


def test_graphs_pair_by_id_and_those_without_a_partner_are_reported():
    result = hybrid.score(
        corpus(("a", WANT), ("b", "(c / cat)"), ("c", "(d / dog)")),
        corpus(("b", "(c / cat)"), ("z", WANT), ("a", WANT)),
    )
    assert ([item.f1 for item in result.items], result.missing, result.surplus) == ([1, 1, 0], ["c"], ["z"])


def test_penman_graphs_pair_by_order():
    graphs = [penman.decode(WANT), penman.decode("(c / cat)")]
    assert [item.f1 for item in hybrid.score(graphs, graphs[:1]).items] == [1, 0]


@pytest.mark.parametrize(
    ("gold", "system", "metric", "cause"),
    [
        (
            corpus(("a", WANT), ("a", WANT)),
            WANT,
            None,
            r"line 5 \(item a\): the id a is repeated; it is also at <gold>, line 2",
        ),
        (WANT, Graph("eds"), None, "the system graph is eds, but the gold is amr"),
        (corpus(("a", WANT)), corpus(("b", WANT)), None, "no system graph has the id"),
        (WANT, "(a / b", None, "<system>, line 1, column 7"),
        (WANT, WANT, "sdp", "use smatch"),
        (WANT, WANT, "bleu", "smatch, mrp, edm, sdp, ucca"),
        ([], WANT, None, "no gold graphs"),
    ],
)
def test_bad_input(gold, system, metric, cause):
    with pytest.raises(HybridError, match=cause):
        hybrid.score(gold, system, metric)


def test_interval_and_paired_test():
    gold, near, far = (
        formats.penman.decode(WANT.replace("boy", "girl", n).replace("go", "run", m))
        for n, m in ((0, 0), (1, 0), (1, 1))
    )
    first, second = hybrid.score([gold] * 40, [gold, near] * 20), hybrid.score([gold] * 40, [near, far] * 20)
    assert first.interval[0] < first.f1 < first.interval[1]
    assert first.interval == hybrid.score([gold] * 40, [gold, near] * 20).interval
    assert hybrid.compare(first, second).difference == pytest.approx(1 / 8)
    assert hybrid.compare(first, second).p_value < 0.01
    assert hybrid.compare(first, first).p_value == 1


def test_the_command(command, write):
    gold, system = (
        write("gold", corpus((None, WANT), (None, WANT), (None, WANT))),
        write("system", corpus((None, "(a / b"), (None, WANT))),
    )
    code, out, err = command("score", gold, system, "--metric", "smatch", "--json", "--against", gold)
    record = json.loads(out)
    assert (code, record["precision"], record["f1"], record["missing"], record["against"]["f1"]) == (
        1,
        1,
        0.5,
        ["#1", "#3"],
        1,
    )
    assert "system, line 1" in err
    assert command("score", system, gold)[0] == 2
    assert "missed go-02#2 :polarity -" in command("score", gold, system, "--items")[1]


def test_the_reference_scorer(command, write):
    files = write("gold", "(a / x :quant-of 5 :quant 3)"), write("system", "(a / x :quant 3)")
    assert [json.loads(command("score", *files, "--json", *flag)[1])["gold"] for flag in ([], ["--reference"])] == [
        4,
        3,
    ]


@pytest.mark.parametrize(
    ("metric", "size", "parent", "cause"),
    [
        ("mrp", 50_000, lambda node: 0, "the limit for scoring is 5,000"),
        ("smatch", 4000, lambda node: 0, "pairs of like labels"),
        ("ucca", 300, lambda node: node - 1, "nested too deeply"),
    ],
)
def test_graphs_that_would_take_gigabytes_are_refused(monkeypatch, metric, size, parent, cause):
    monkeypatch.setattr("hybrid.scoring.yields._MOST_DESCENDANTS", 10_000)
    edges = tuple(Edge(parent(node), node, "A") for node in range(1, size))
    gold = Graph("ucca", tuple(map(Node, range(size))), edges, (0,))
    with pytest.raises(HybridError, match=cause):
        hybrid.score(gold, Graph("ucca", gold.nodes, edges[1:], (0,)), metric)
