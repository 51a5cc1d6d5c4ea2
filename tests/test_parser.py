import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice
from types import SimpleNamespace

import numpy as np
import penman
import pytest
import torch
from helpers import FIGURE_2A, FIXTURES
from hypothesis import given, settings
from hypothesis import strategies as st

import hybrid
from hybrid import HybridError
from hybrid.frameworks import LEARNT
from hybrid.graph import FLAVORS
from hybrid.neural.labelling import LinkLabeller
from hybrid.neural.vocabulary import Vocabulary
from hybrid.pipeline import Pipeline
from hybrid.resolve.fragments import MAIN, Arc, Shape
from hybrid.sentence import Parse

SENTENCE = "A full, four-color page in Newsweek will cost $100,980."


def triples(graph):
    labels = {node.id: node.label for node in graph.nodes}
    return {(labels[edge.source], edge.label, labels[edge.target]) for edge in graph.edges}


def test_dm_of_the_papers_sentence():
    graph = hybrid.parse(SENTENCE, framework="dm")
    assert hybrid.score(FIGURE_2A, graph).f1 == 1
    assert [node.label for node in graph.nodes] == [node.label for node in FIGURE_2A.nodes]
    assert dict(graph.nodes[5].properties) == {"pos": "NNP", "frame": "named:x-c"}


def test_eds_of_the_papers_sentence():
    graph = hybrid.parse(SENTENCE, framework="eds")
    assert graph.nodes[graph.tops[0]].label == "_cost_v_1"
    assert triples(graph) >= {
        ("_cost_v_1", "ARG1", "_page_n_1"),
        ("_cost_v_1", "ARG2", "_dollar_n_1"),
        ("compound", "ARG2", "_color_n_1"),
        ("proper_q", "BV", "named"),
    }
    assert {value for node in graph.nodes for _, value in node.properties} == {"4", "Newsweek", "100,980"}
    assert [SENTENCE[slice(*node.anchors[0])] for node in graph.nodes if node.label == "compound"] == [
        "four-color page"
    ]


def test_multi_word_expressions_and_unseen_words():
    assert ("such+as", "mwe", "such+as") in triples(hybrid.parse("They grow crops such as rice.", "dm"))
    assert "_blorf_v_unknown" in [node.label for node in hybrid.parse("The dogs blorfed the cake.", "eds").nodes]


@pytest.mark.parametrize("variant", ['the critic called it "a triumph"', "The critic called it “a triumph”!"])
def test_case_quotes_and_final_punctuation_change_no_edge(variant):
    assert triples(hybrid.parse(variant, "eds")) == triples(hybrid.parse('The critic called it "a triumph".', "eds"))


WILD = [
    *"the dog 's n't and ( \" 24/7 - ran to # ~ \\ :ARG0 ::id imperative Mr. @me 😀 世界 ﬁ e\u0301".split(),
    *"\0\n\xa0",
]


@settings(max_examples=20)
@given(st.lists(st.text() | st.lists(st.sampled_from(WILD)).map(" ".join), min_size=3, max_size=3))
def test_any_text_gives_a_valid_graph(texts):
    graphs = list(hybrid.parse_many(texts, "all"))
    assert [graph.input for graph in graphs] == [text for text in texts for _ in FLAVORS]
    for graph in graphs:
        assert hybrid.validate(graph) == []
        covered = [graph.input[start:end] for node in graph.nodes for start, end in node.anchors]
        assert all(words and words == words.strip() for words in covered)
        instances = sum(len(penman.interpret(tree).instances()) for tree in penman.iterparse(str(graph)))
        assert instances == max(len(graph.nodes), 1)
        if graph.framework == "amr":
            back = hybrid.formats.penman.decode(hybrid.formats.penman.encode(graph))
            assert (back.input, hybrid.score(graph, back).f1) == (graph.input, 1)


def test_a_sentence_longer_than_the_encoders_window_is_parsed_to_its_end():
    graph = hybrid.parse("the cat slept and " * 150 + "the zebra laughed", "dm")
    assert ("laugh", "ARG1", "zebra") in triples(graph)


def test_parse_many_is_lazy_and_keeps_the_order():
    sentences = (f"{number} dogs barked{' loudly' * (number % 5)}." for number in count(2))
    graphs = list(islice(hybrid.parse_many(sentences, "dm"), 100))
    assert [graph.nodes[0].label for graph in graphs] == [str(number) for number in range(2, 102)]


def test_a_refused_sentence_costs_no_other():
    errors = []
    graphs = hybrid.parse_many(["One.", "word " * 1001, None, "Two."], "dm", on_error=errors.append)
    assert [graph.input for graph in graphs] == ["One.", "Two."]
    assert [str(error)[:30] for error in errors] == ["item 2: the sentence has more ", "item 3: a sentence must be a s"]


@pytest.mark.parametrize("when", [list, iter])
def test_a_sentence_that_breaks_its_batch_fails_alone(when):
    def run(sentences, request):
        return when(Parse(each, {"dm": 1 / len(each.text)}) for each in sentences)

    parser, errors = hybrid.Parser(pipeline=SimpleNamespace(check=len, run=run)), []
    assert list(parser.parse_many(["a", "", "ab", "abcd", ""], "dm", on_error=errors.append)) == [1, 0.5, 0.25]
    assert [(error.place.item, type(error.__cause__)) for error in errors] == [(n, ZeroDivisionError) for n in "25"]


def test_several_frameworks():
    graphs = hybrid.parse("Dogs bark.", ["eds", "dm"])
    assert [(name, graph.framework) for name, graph in graphs.items()] == [("eds", "eds"), ("dm", "dm")]
    assert list(hybrid.parse("Dogs bark.", ["dm"])) == ["dm"]
    assert [(graph.input, graph.framework) for graph in hybrid.parse_many(["One.", "Two."], "all")] == [
        (text, name) for text in ("One.", "Two.") for name in ("dm", "psd", "eds", "ucca", "amr")
    ]


def test_a_documents_graphs_know_their_offsets():
    text = "\ufeffDr. Lee\r\nleft.  It rained.\r\n\r\nThe End"
    graphs = list(hybrid.parse_document(text, "dm"))
    assert [graph.id for graph in graphs] == ["1", "2", "3"]
    assert all(text[graph.offset :].startswith(graph.input) for graph in graphs)


def test_a_users_syntax_or_drs_takes_the_place_of_ours():
    syntax = hybrid.syntax_of("Dogs bark.")
    assert [word.relation for word in syntax.words] == ["nsubj", "root", "punct"]
    changed = syntax._replace(words=(syntax.words[0]._replace(lemma="cat"), *syntax.words[1:]), id="own")
    (graph,) = hybrid.parse_many([changed], mode="symbolic")
    assert (graph.id, triples(graph)) == ("own", {("bark-01", "ARG0", "cat")})
    assert triples(hybrid.parse("Dogs bark.", mode="symbolic", drs=hybrid.drs_of(changed))) == triples(graph)


def test_threads_share_one_parser_which_loads_once(monkeypatch):
    loads, load = [], Pipeline.load
    monkeypatch.setattr(Pipeline, "load", lambda *arguments: loads.append(arguments) or load(*arguments))
    parser, texts = hybrid.Parser(), [f"{number} dogs barked." for number in range(2, 18)]
    with ThreadPoolExecutor(8) as pool:
        graphs = list(pool.map(lambda text: parser.parse(text, "dm"), texts))
    assert (len(loads), graphs) == (1, [parser.parse(text, "dm") for text in texts])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hybrid.parse("Hi.", "mrs"), "dm, psd, eds, ucca, amr"),
        (lambda: hybrid.parse("Hi.", []), "unknown framework"),
        (lambda: hybrid.parse("Hi.", "eds", erg="2020"), "2025, 1214"),
        (lambda: hybrid.load(FIXTURES / "model-format-1").parse("Hi.", "ucca"), "parses dm, not ucca"),
        (lambda: hybrid.load(device="tpu"), "unknown device"),
        (lambda: hybrid.parse_many(["Hi."], executor=2), "Executor"),
        (lambda: hybrid.parse("Hi.", "dm", mode="fast"), "unknown mode"),
        (lambda: hybrid.parse_many("Hi.", "dm"), "not one str"),
        (lambda: hybrid.load(3), "path of a model folder"),
        (lambda: hybrid.convert_file(3), "path of a file"),
        (lambda: hybrid.load("nowhere"), "not a model folder"),
    ],
)
def test_wrong_usage(call, cause):
    with pytest.raises(HybridError, match=cause):
        call()


def test_parsing_leaves_torchs_global_state_alone():
    def state():
        return (
            torch.get_rng_state().tolist(),
            torch.get_num_threads(),
            torch.is_grad_enabled(),
            torch.get_default_dtype(),
        )

    before = state()
    hybrid.load().parse(SENTENCE, "eds")
    assert state() == before


@pytest.mark.parametrize(("inner", "roles"), [((), ["ARG1", "ARG2"]), ((Arc(MAIN, "neg", "ARG1"),), ["ARG2"])])
def test_a_verb_does_not_get_one_role_twice(inner, roles):
    bundles = [(Arc(MAIN, MAIN, role),) for role in ("ARG1", "ARG2")]
    labeller = LinkLabeller(Vocabulary([Shape((), inner)], [], [], bundles, [], [], {}, []), LEARNT["eds"])
    pairs, scores = np.array([[0, 2, 1], [0, 2, 3]]), np.array([[5, 4], [2, 1]], np.float32)
    (links,) = labeller(np.zeros((1, 4), int), pairs, np.array([4, 3], np.float32), scores)
    assert [link.arcs[0].label for link in links] == roles


def test_the_command(command, write):
    code, out, err = command(
        "parse", write("in.txt", "Dogs bark.\n\n" + "a " * 1001 + "\nCats purr.\n"), "-f", "eds,dm", "--from", "lines"
    )
    records = [json.loads(line) for line in out.splitlines()]
    assert [(record["id"], record["framework"]) for record in records] == [
        ("1", "eds"),
        ("1", "dm"),
        ("3", "eds"),
        ("3", "dm"),
    ]
    assert code == 1
    assert "in.txt, line 3: the sentence has more than 1,000 tokens" in err

    code, out, _ = command("parse", write("in.mrp", out.splitlines()[2]), "--from", "mrp", "-f", "dm", "--to", "penman")
    metadata = penman.decode(out).metadata
    assert (code, metadata["id"], metadata["snt"]) == (0, "3", "Cats purr.")


def test_the_command_prints_actions(command):
    code, out, _ = command("parse", "--text", "Dogs bark.", "-f", "dm", "--to", "actions")
    assert (code, [line.split()[0] for line in out.splitlines()]) == (
        0,
        ["SHIFT", "RESOLVE", "SHIFT", "RESOLVE", "IGNORE"],
    )


def test_the_command_reads_running_text_from_several_files(command, write):
    paths = write("a é.txt", "\ufeffDogs\r\nbark. Cats purr.\r\n"), write("b.txt", "It rains")
    code, out, _ = command("parse", *paths, "-f", "dm")
    records = [json.loads(line) for line in out.splitlines()]
    assert (code, [(each["id"], each["document"], each["offset"], each["input"]) for each in records]) == (
        0,
        [
            ("1", str(paths[0]), 0, "Dogs\nbark."),
            ("2", str(paths[0]), 11, "Cats purr."),
            ("3", str(paths[1]), 0, "It rains"),
        ],
    )


@pytest.mark.parametrize("mode", ["auto", "symbolic"])
def test_wiki_can_be_left_out(command, mode):
    text = "Ann lives in France."
    assert ":wiki" in str(hybrid.parse(text, mode=mode))
    (graph,) = hybrid.parse_document(text, mode=mode, wiki=False)
    for shown in (graph, hybrid.parse(text, mode=mode, wiki=False), command("parse", "--text", text, "--no-wiki")[1]):
        assert (":name" in str(shown), ":wiki" in str(shown)) == (True, False)


def test_the_command_reads_the_conllu_that_it_writes(command, write):
    _, trees, _ = command("parse", "--text", "Dogs bark.", "--to", "conllu")
    path = write("in.conllu", trees.replace("sent_id = 1", "sent_id = own") + "1\tbroken\n")
    code, out, err = command("parse", path, "--from", "conllu")
    assert (code, penman.decode(out).metadata["id"], "columns" in err) == (1, "own", True)


def test_the_command_prints_drss_and_writes_a_folder_of_passages(command, tmp_path):
    text = command("parse", "--text", "Dogs bark.", "--to", "drs")[1]
    assert text.startswith("# 1 Dogs bark.\n")
    assert hybrid.read_drs(text) == replace(hybrid.drs_of("Dogs bark."), id="1")
    command("parse", "--text", "Dogs bark. Cats purr.", "--to", "ucca", "-o", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1.xml", "2.xml"]
