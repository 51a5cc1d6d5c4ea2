from itertools import combinations, product

import numpy as np
import pytest
from helpers import FIGURE_2A, anchored
from hypothesis import given
from hypothesis import strategies as st

import hybrid
from hybrid import Edge, Graph, HybridError, Node
from hybrid.frameworks import LEARNT
from hybrid.resolve.chart import best_trees
from hybrid.resolve.derivation import Derivation
from hybrid.resolve.fragments import MAIN, ROOT, Seat, Word, decompose
from hybrid.resolve.machine import IGNORE, Action, Machine
from hybrid.resolve.oracle import oracle
from hybrid.resolve.tree import to_tree
from hybrid.tokens import tokenize


def derive(graph):
    tokens = tokenize(graph.input)
    analysis = LEARNT[graph.framework].analyse(graph, tokens)
    return Derivation(graph.input, tokens, oracle(analysis, to_tree(analysis)))


def test_table_2_of_the_paper():
    derivation = derive(FIGURE_2A)
    steps = " ".join(f"R{action.n}" if action.name == "RESOLVE" else action.name[0] for action in derivation.actions)
    assert steps == "S R1 S R1 I S R1 S S S R1 R2 R5 I S S S R1 R2 R3"
    lines = [" ".join(line.split()) for line in str(derivation).splitlines()]
    assert lines[5] == "SHIFT [A, full, four-color*] [page, in, ...]"
    assert lines[11] == "RESOLVE 2 [A, full, four-color, page*, in] [will, cost, ...] in -ARG2-> Newsweek"
    assert lines[-1] == "RESOLVE 3 [cost] [] cost -ARG1-> page; cost -ARG2-> $; top: cost"
    assert hybrid.score(FIGURE_2A, derivation.build("dm"), "mrp").f1 == 1


def test_eds_with_several_nodes_on_a_token_and_nodes_over_phrases():
    graph = anchored(
        "eds",
        "Two tea cups didn't break.",
        [
            ("udef_q", "Two tea cups"),
            ("card", "Two", ("carg", "2")),
            ("compound", "tea cups"),
            ("udef_q", "tea"),
            ("_tea_n_1", "tea"),
            ("_cup_n_1", "cups"),
            ("neg", "didn't"),
            ("_break_v_1", "break"),
        ],
        [(0, 5, "BV"), (1, 5, "ARG1"), (2, 5, "ARG1"), (2, 4, "ARG2"), (3, 4, "BV"), (6, 7, "ARG1"), (7, 5, "ARG1")],
        [6],
    )
    derivation = derive(graph)
    tea = [action.fragment for action in derivation.actions if action.fragment][1]
    assert ([part.port for part in tea.shape.parts], tea.word.label, tea.stem) == (
        [MAIN, "compound", "udef_q"],
        "_{}_n_1",
        "tea",
    )
    assert hybrid.score(graph, derivation.build("eds"), "mrp").f1 == 1


@given(st.data())
def test_the_oracle_rebuilds_any_graph(data):
    """Crossing edges, cycles, several parts and tops, chains of nodes on a token, and remote edges."""
    hosts = data.draw(st.lists(st.integers(0, 6), min_size=1, max_size=9))
    tokens, node = tokenize("a b c d e f g"), st.integers(0, len(hosts) - 1)
    seats = {n: Seat(host, f"p{n}" if host in hosts[:n] else MAIN, (host, host)) for n, host in enumerate(hosts)}
    nodes = tuple(Node(n, f"n{n}", (), (tokens[host][1:],) if n % 3 else ()) for n, host in enumerate(hosts))
    edges = data.draw(
        st.sets(st.tuples(node, node, st.sampled_from("AB"), st.sampled_from([(), (("remote", True),)])), max_size=12)
    )
    graph = Graph(
        "any", nodes, tuple(Edge(*edge) for edge in edges), tuple(data.draw(st.sets(node))), input="a b c d e f g"
    )
    analysis = decompose(graph, len(tokens), seats, lambda main: (Word(main.label), "", ()))
    heads = to_tree(analysis)
    assert is_projective_tree({token + 1: head + 1 for token, head in heads.items()})
    assert hybrid.score(graph, Derivation(graph.input, tokens, oracle(analysis, heads)).build("any"), "mrp").f1 == 1


def is_projective_tree(heads):
    for node in heads:
        for _ in heads:
            node = heads.get(node, 0)
        if node != ROOT + 1:
            return False
    spans = [sorted(pair) for pair in heads.items()]
    return not any(a < c < b < d or c < a < d < b for (a, b), (c, d) in combinations(spans, 2))


@pytest.mark.parametrize("has_reaches", [False, True])
def test_the_chart_finds_the_best_projective_tree(has_reaches):
    random = np.random.default_rng(0)
    sizes = np.array([1, 2, 3, 4, 5, 6] * 3)
    weights, reaches = random.normal(size=(2, len(sizes), 6, 6)).astype(np.float32)
    reaches *= has_reaches * (1 - np.eye(6, dtype=np.float32))

    def worth(row, heads):
        def farthest(item, choose):
            return choose([item, *(farthest(child, choose) for child, head in heads.items() if head == item)])

        ends = (reaches[row, item, farthest(item, choose)] for item in heads for choose in (min, max))
        return sum(weights[row, head, child] for child, head in heads.items()) + sum(ends)

    for row, found in enumerate(best_trees(weights, sizes, reaches if has_reaches else None)):
        candidates = (dict(enumerate(heads, 1)) for heads in product(range(sizes[row]), repeat=sizes[row] - 1))
        heads = dict(enumerate(found[1 : sizes[row]], 1))
        assert is_projective_tree(heads)
        best = max(worth(row, heads) for heads in candidates if is_projective_tree(heads))
        assert worth(row, heads) == pytest.approx(best, abs=1e-4)


SHIFT = derive(FIGURE_2A).actions[0]


@pytest.mark.parametrize(
    "actions",
    [
        [Action("RESOLVE")],
        [SHIFT, SHIFT, Action("RESOLVE", 2)],
        [SHIFT, Action("RESOLVE", 2)],
        [IGNORE] * 3,
        [Action("SHIFT")],
    ],
)
def test_the_machine_refuses_an_action_that_its_state_does_not_allow(actions):
    with pytest.raises(HybridError):
        Machine(tokenize("a b")).run(actions)
