"""The five frameworks in the four modes, with the shipped model."""

import json
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from helpers import assert_same_amr
from hypothesis import given, settings
from hypothesis import strategies as st

import hybrid
from hybrid import HybridError, formats
from hybrid.files import shipped
from hybrid.formats.conllu import scan_syntax
from hybrid.graph import FLAVORS
from hybrid.sentence import MODES

WANT = "The boy wants to leave."
WANT_AMR = "(w / want-01 :ARG0 (b / boy) :ARG1 (l / leave-11 :ARG0 b))"
WILD = [
    "",
    " ",
    '"',
    "?!",
    "Open 24/7 (really): #1 ~ \\ imperative",
    "see https://example.org/a?b=c @ada 😀",
    "Привет 世界 ﬁne cafe\u0301\u00a0\x00\x07",
    "1 2 3 4.5 6,000 7% | 8 | 9",
    "if (x[0] >= 3) { return -1; }",
]


def assert_valid(graphs):
    for graph in graphs:
        assert hybrid.validate(graph) == [], (graph.framework, graph.input)
        if graph.framework == "amr":
            assert hybrid.score(graph, formats.penman.decode(formats.penman.encode(graph))).f1 == 1


@pytest.mark.parametrize("mode", MODES)
def test_wild_text_gives_valid_graphs(mode):
    graphs = list(hybrid.parse_many(WILD, "all", mode=mode))
    assert [graph.input for graph in graphs] == [text for text in WILD for _ in FLAVORS]
    assert_valid(graphs)
    assert [len(graph.nodes) for graph in graphs[:5]] == [0, 0, 0, 0, 1]


PIECES = st.sampled_from(["not", "Ada", "the", "and", "said", "5", "who", "May", "'s", "-", '"', "(", ")", ",", "to"])


@settings(max_examples=25)
@given(st.lists(st.lists(PIECES | st.text(max_size=4), max_size=12).map(" ".join), min_size=4, max_size=4))
def test_any_string_gives_valid_graphs(texts):
    for mode in ("neural", "hybrid", "symbolic"):
        assert_valid(hybrid.parse_many(texts, "all", mode=mode))


def test_a_sentence_longer_than_the_window_gets_its_whole_graph():
    text = "The dog barked and " * 90 + "the zebra slept."
    graphs = hybrid.parse(text, "all")
    assert_valid(graphs.values())
    for graph in graphs.values():
        assert any("zebra" in text[start:end] for node in graph.nodes for start, end in node.anchors), graph.framework


@pytest.mark.parametrize("mode", ["neural", "hybrid", "symbolic"])
def test_each_mode_names_itself_and_finds_the_control(mode):
    graphs = hybrid.parse(WANT, "all", mode=mode)
    assert {graph.to_mrp()["mode"] for graph in graphs.values()} == {mode}
    assert hybrid.score(WANT_AMR, graphs["amr"]).f1 > 0.8
    assert sum(edge.label == "ARG0" for edge in graphs["amr"].edges) == 2


def test_the_symbolic_amr_is_the_conversion_of_the_built_drs():
    assert_same_amr(hybrid.parse(WANT, mode="symbolic"), hybrid.convert(hybrid.drs_of(WANT)))


def test_the_rules_take_over_from_a_doubtful_network(tmp_path):
    folder = shutil.copytree(shipped("models") / "english", tmp_path / "model")
    description = json.loads((folder / "model.json").read_text())
    description["frameworks"]["amr"]["auto"] = {"mode": "neural", "most_doubt": 0.15}
    (folder / "model.json").write_text(json.dumps(description))
    salad = "Of whether green the slowly had nine between argue than table why so under"
    parser = hybrid.load(folder)
    sure, unsure = parser.parse_many(["The boy slept.", salad])
    assert (sure.extras["mode"], unsure.extras["mode"]) == ("neural", "symbolic")
    assert unsure == parser.parse(salad, mode="symbolic")
    assert parser.parse(salad, mode="neural").extras["mode"] == "neural"


def test_a_users_drs_takes_the_place_of_the_built_one():
    text, drs = "Dogs chase cats.", "dog.n.01 chase.v.01 Theme -1 Agent +1 cat.n.01"
    graph = hybrid.parse(text, mode="symbolic", drs=drs)
    assert_same_amr(graph, "(c / chase-01 :ARG0 (a / cat) :ARG1 (d / dog))")
    assert {node.label: text[slice(*node.anchors[0])] for node in graph.nodes}["cat"] == "cats"
    assert hybrid.parse(text, "dm", drs=drs).extras["mode"] == "hybrid"
    with pytest.raises(HybridError, match="no use for a DRS"):
        hybrid.parse(text, mode="neural", drs=drs)


def test_a_users_tree_takes_the_place_of_the_predicted_one():
    rows = [("Dogs", "dog", "NOUN", "NNS", 2, "obj"), ("chase", "chase", "VERB", "VBP", 0, "root")]
    rows.append(("cats", "cat", "NOUN", "NNS", 2, "nsubj"))
    lines = ["{}\t{}\t{}\t{}\t{}\t_\t{}\t{}\t_\t_\n".format(number, *row) for number, row in enumerate(rows, 1)]
    ((_, syntax),) = scan_syntax(lines, "tree")
    assert_same_amr(hybrid.parse(syntax, mode="symbolic"), "(c / chase-01 :ARG0 (a / cat) :ARG1 (d / dog))")


def test_names_numbers_and_dates_come_from_the_text():
    graph = hybrid.parse("Zelda Quorn paid 4,317 dollars on March 3, 1987.")
    values = {(role, str(value)) for node in graph.nodes for role, value in node.properties}
    assert values >= {("op1", "Zelda"), ("op2", "Quorn"), ("quant", "4317"), ("year", "1987"), ("wiki", "-")}


@pytest.mark.parametrize("mode", MODES)
def test_unit_conversions_leave_no_trace_in_the_amr(mode):
    assert "kilometer" not in str(hybrid.parse("We walked 5 miles (8 km).", mode=mode))


def test_the_spelling_of_quotes_spaces_and_accents_changes_no_graph():
    text = '"Renée didn\'t like the well-known café," he said.'
    variants = [
        "“Renée didn’t like the well-known café,” he said.",
        unicodedata.normalize("NFD", text),
        "`` Renée did n't like the well-known café , '' he said .",
    ]

    def unanchored(graph):
        return [node._replace(anchors=()) for node in graph.nodes], graph.edges, graph.tops

    first, *others = ([unanchored(graph) for graph in hybrid.parse(own, "all").values()] for own in (text, *variants))
    assert others == [first] * len(variants)


def test_a_graph_is_the_same_alone_in_a_batch_and_in_threads():
    texts = [f"{'The very ' * count}old man did not see why we left." for count in range(8)]
    state = torch.get_num_threads(), torch.get_default_dtype(), torch.is_grad_enabled(), torch.get_rng_state().tolist()
    parser = hybrid.load()
    with ThreadPoolExecutor(4) as pool:
        alone = [
            graph for graphs in pool.map(lambda text: parser.parse(text, "all"), texts) for graph in graphs.values()
        ]
    assert alone == list(parser.parse_many(texts, "all"))
    assert state == (
        torch.get_num_threads(),
        torch.get_default_dtype(),
        torch.is_grad_enabled(),
        torch.get_rng_state().tolist(),
    )
