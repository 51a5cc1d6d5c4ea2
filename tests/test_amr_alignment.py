import subprocess
import sys
from dataclasses import replace

import pytest

import hybrid
from hybrid.formats import penman
from hybrid.frameworks import amr, rebuild
from hybrid.resolve.fragments import OUTER, ROOT, Word
from hybrid.tokens import tokenize

GRAPHS = {
    "The teacher can't swim.": """(p / possible-01 :polarity -
        :ARG1 (s / swim-01 :ARG0 (p2 / person :ARG0-of (t / teach-01))))""",
    "I washed my hands.": "(w / wash-01 :ARG0 (i / i) :ARG1 (h / hand :part-of i))",
    "The baker sold her shop.": "(s / sell-01 :ARG0 (p / person :ARG0-of (b / bake-01)) :ARG1 (s2 / shop :poss p))",
    "Ada King met Italian pilots on May 4, 1990.": """(m / meet-03
        :ARG0 (p / person :name (n / name :op1 "Ada" :op2 "King"))
        :ARG1 (p2 / pilot :mod (c / country :name (n2 / name :op1 "Italy")))
        :time (d / date-entity :month 5 :day 4 :year 1990))""",
    "It sank on 3/4/2011.": "(s / sink-01 :ARG1 (i / it) :time (d / date-entity :year 2011 :month 3 :day 4))",
    "The boat cost $2.5 million.": """(c / cost-01 :ARG1 (b / boat)
        :ARG2 (m / monetary-quantity :quant 2500000 :unit (d / dollar)))""",
    "Please sit down!": "(s / sit-down-02 :mode imperative :polite + :ARG1 (y / you))",
    "Did the geese fly?": "(f / fly-01 :ARG0 (g / goose) :polarity (a / amr-unknown))",
    "Rain fell; owls, bats and moths hid.": """(m / multi-sentence :snt1 (f / fall-01 :ARG1 (r / rain))
        :snt2 (h / hide-01 :ARG1 (a / and :op1 (o / owl) :op2 (b / bat) :op3 (m2 / moth))))""",
    "the unhappy dog never barks": """(b / bark-01 :polarity - :time (e / ever)
        :ARG0 (d / dog :ARG1-of (h / happy-01 :polarity -)))""",
    "The red cup is taller than the blue cup .": """(h / have-degree-91 :ARG2 (t / tall) :ARG3 (m / more)
        :ARG4 (c / cup :mod (b / blue)) :ARG1 (c2 / cup :ARG1-of (r / red-02)))""",
    "At least ten grown - ups came .": """(c / come-01 :ARG1 (g / grown-up :quant (a / at-least :op1 10)))""",
    "They saw the planet Mars.": '(s / see-01 :ARG0 (t / they) :ARG1 (p / planet :name (n / name :op1 "Mars")))',
}


def gold(text, graph=None):
    return replace(penman.decode(graph or GRAPHS[text]), input=text)


def aligned(text, graph=None):
    return amr.align([gold(text, graph)])[0]


def words_of(graph):
    return {(node.label, graph.input[slice(*node.anchors[0])]) for node in graph.nodes}


def analysis_of(text):
    return amr.analyse(aligned(text), tokenize(text))


@pytest.mark.parametrize("text", GRAPHS)
def test_the_round_trip_loses_nothing(text):
    rebuilt = rebuild(aligned(text), tokenize(text), analysis_of(text))
    assert hybrid.score([gold(text)], [rebuilt]).f1 == 1


@pytest.mark.parametrize(
    ("start", "pairs"),
    [
        ("The teacher", {("possible-01", "ca"), ('"-"', "n't"), ("person", "teacher"), ("teach-01", "teacher")}),
        ("Ada King", {("person", "Ada King"), ("country", "Italian"), ("date-entity", "May"), ("<number>", "1990")}),
        ("The boat", {("monetary-quantity", "$"), ("<number>", "2.5 million")}),
        ("Please", {('"+"', "Please"), ("you", "sit"), ('"imperative"', "sit")}),
        ("Did", {("amr-unknown", "?"), ("goose", "geese")}),
        ("Rain", {("multi-sentence", ";"), ("and", "and")}),
        ("the unhappy", {('"-"', "unhappy"), ('"-"', "never"), ("ever", "never")}),
        ("They saw", {("planet", "planet"), ("<name>", "Mars")}),
        ("I washed", {("i", "I"), ("i", "my")}),
    ],
)
def test_nodes_find_their_words(start, pairs):
    assert pairs <= words_of(aligned(next(text for text in GRAPHS if text.startswith(start))))


def test_a_repeated_word_goes_to_the_node_whose_neighbours_are_near():
    graph = aligned("The red cup is taller than the blue cup .")
    nodes = {node.id: node for node in graph.nodes}
    cups = {edge.label: nodes[edge.target].anchors[0][0] for edge in graph.edges if nodes[edge.target].label == "cup"}
    assert cups["ARG1"] < cups["ARG4"]


def test_co_occurrence_aligns_a_paraphrase_too_far_away_to_guess():
    text, graph = "Sketches, as it were, of the ones of a cat", "(p / picture :topic (c / cat))"
    assert ("picture", "Sketches") not in words_of(aligned(text, graph))
    corpus = [
        gold(text, graph),
        *(gold(f"sketches of a {word}", graph.replace("cat", word)) for word in ("dog", "hen")),
    ]
    assert ("picture", "Sketches") in words_of(amr.align(corpus)[0])


def test_links_do_not_depend_on_the_shape_that_they_reach():
    fragments, links = analysis_of("The baker sold her shop.")
    assert (fragments[1].word, fragments[1].stem, fragments[1].shape.outer) == (Word("{}-00"), "bake", "head")
    assert {arc.target for link in links for arc in link.arcs} == {OUTER}
    assert [(source, arcs[0].label, target) for source, target, arcs in links if source != ROOT] == [
        (2, "ARG0", 1),
        (2, "ARG1", 4),
        (3, "coreference", 1),
        (4, "poss", 3),
    ]


def test_names_are_listed_with_their_types():
    assert amr.named_spans(aligned("Ada King met Italian pilots on May 4, 1990.")) == [
        ((0, 8), "person"),
        ((13, 20), "country"),
    ]


@pytest.mark.parametrize("text", [None, "", "?!"])
def test_a_graph_with_nothing_to_align_comes_back_empty(text):
    assert amr.align([gold(text, "(c / cat :quant 3)")])[0].nodes == ()


def test_an_invalid_role_becomes_a_modifier():
    assert [edge.label for edge in aligned("old cat", "(c / cat :agee (o / old) :quantity 5)").edges] == ["mod"]


def test_the_inventory_has_frames_as_the_analysis_writes_them(tmp_path):
    path = tmp_path / "frames.txt"
    path.write_text("go-01  ARG1: goer\ngo-02\n\nsit-down-02 ARG1: sitter\nhave-degree-91\nbottle-01\n")
    assert [(word.label, stem) for word, stem in amr.read_inventory(path)] == [
        ("{}-01", "go"),
        ("{}-00", "go"),
        ("{}-down-00", "sit"),
        ("{}-00", "bottle"),
        ("{}", "bottle"),
    ]


def test_parsing_does_not_import_the_aligner():
    code = "import sys, hybrid.frameworks.amr; print({'torch', 'hybrid.frameworks.amr.aligner'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
