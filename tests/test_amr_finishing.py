from random import Random

import pytest

import hybrid
from hybrid.formats import penman
from hybrid.frameworks import amr
from hybrid.graph import Edge, Graph, Node
from hybrid.inversion import directed
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.wikify import wikify
from hybrid.tokens import tokenize

WORDS = [
    *"the sailor friend unable I my he French May 3 2.5 million twenty - 4:30 p.m. 1/2/03 1/0 and not , . ? 's".split(),
    *'" ( ) / : ~e.1 # \\ + {} ::snt 😀 é 北京 ٣ a"b \x00 \u2028 \ud800 c2'.split(" "),
]
LABELS = [
    *'<name> <name> <number> <number> "-" "+" "imperative" "1" i he you and date-entity country amr-unknown'.split(),
    *'{} {} {}-00 {}-07 {}-up-00 "{}" have-degree-91 name multi-sentence'.split(),
    None,
]
ROLES = [*"ARG0 ARG1 op op snt mod domain name polarity quant time month part-of coreference nonsense".split(), None]


def finished(text, nodes, edges="", top=0):
    """Nodes are `label@token` or `label@first-last`, and edges `source role target`."""
    tokens = tokenize(text)
    built = []
    for number, node in enumerate(nodes.split()):
        label, span = node.split("@")
        positions = [int(position) for position in span.split("-")]
        built.append(Node(number, label, (), ((tokens[positions[0]].start, tokens[positions[-1]].end),)))
    triples = (edge.split() for edge in edges.split(",") if edge)
    links = tuple(Edge(int(source), int(target), role) for source, role, target in triples)
    return amr.finish(Graph("amr", tuple(built), links, (top,), input=text), tokens)


def line(graph):
    return " ".join(str(graph).split())


def nonsense(random):
    text = "".join(word + random.choice(["", " ", " "]) for word in random.choices(WORDS, k=random.randint(0, 12)))
    tokens = tokenize(text)
    nodes = []
    for number in range(random.randint(0, 10) if tokens else 0):
        first, last = sorted(random.choices(tokens, k=2), key=lambda token: token.start)
        label = random.choice(LABELS)
        nodes.append(Node(number, label and label.replace("{}", last.form), (), ((first.start, last.end),)))
    edges = (
        Edge(*random.choices(range(len(nodes)), k=2), random.choice(ROLES))
        for _ in range(random.randint(0, 2 * len(nodes)))
    )
    tops = random.sample(range(len(nodes)), min(len(nodes), random.choice([0, 1, 1, 1, 2])))
    return Graph("amr", tuple(nodes), tuple(edges), tuple(tops), input=text), tokens


def facts(graph):
    labels = {node.id: node.label for node in graph.nodes}
    return (
        sorted((node.label, sorted(node.properties)) for node in graph.nodes),
        sorted((labels[source], role, labels[target]) for source, role, target in map(directed, graph.edges)),
        labels[graph.tops[0]],
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_prediction_becomes_a_valid_amr_that_penman_keeps(seed):
    random = Random(seed)
    for _ in range(400):
        graph = amr.finish(*nonsense(random))
        assert hybrid.validate(graph) == []
        assert facts(penman.decode(str(graph))) == facts(graph)
        assert not {"<name>", "<number>", '"-"'} & {node.label for node in graph.nodes}
        assert all(node.anchors or node.label == "amr-empty" for node in graph.nodes)


def test_no_nodes_make_the_empty_amr():
    assert line(amr.finish(Graph("amr", input="..."), tokenize("..."))) == "(a / amr-empty)"


@pytest.mark.parametrize(
    ("text", "nodes", "edges", "expected"),
    [
        ("seven", "<number>@0", "", "(t / thing :quant 7)"),
        ("not here", '"-"@0 here@1', "0 mod 1", "(h / here :polarity -)"),
        ("cats , two", "cat@0 <number>@2", "", "(c / cat :quant 2)"),
        ("only two cats", "cat@2 <number>@1 only@0", "0 quant 1, 1 mod 2", "(c / cat :quant 2 :mod (o / only))"),
        ("not big", 'big@1 "-"@0', "0 degree 1", "(b / big :polarity -)"),
        ("died 2003", "die-00@0 <number>@1", "0 time 1", "(d / die-01 :time 2003)"),
        ("Ann Lee", "<name>@0-1", "", '(p / person :name (n / name :op1 "Ann" :op2 "Lee"))'),
        ("X - 15", "ship@0-2 <name>@0-2", "0 name 1", '(s / ship :name (n / name :op1 "X-15"))'),
        ("French", "language@0 <name>@0", "0 name 1", '(l / language :name (n / name :op1 "French"))'),
        ("French", "country@0 <name>@0", "0 name 1", '(c / country :name (n / name :op1 "France"))'),
        ("Turks", "country@0 <name>@0", "0 name 1", '(c / country :name (n / name :op1 "Turkey"))'),
        ("Kurds", "ethnic-group@0 <name>@0", "0 name 1", '(e / ethnic-group :name (n / name :op1 "Kurd"))'),
        ("sailors", "sailor@0", "", "(p / person :ARG0-of (s / sail-01))"),
        ("sailor", "person@0 sailor@0", "1 ARG0 0", "(p / person :ARG0-of (s / sail-01))"),
        ("uncertain", "uncertain@0", "", "(c / certain :polarity -)"),
        ("we dance", "dance@1 we@0", "0 ARG0 1", "(d / dance-01 :ARG0 (w / we))"),
        (
            "x , y and z",
            "and@3 and@1 x@0 y@2 z@4",
            "1 op 2, 1 op 3, 0 op 3, 0 op 4",
            "(a / and :op1 (x / x) :op2 (y / y) :op3 (z / z))",
        ),
        ("tea or jam", "or@1 jam@2 tea@0", "0 op 1, 0 op 2", "(o / or :op1 (t / tea) :op2 (j / jam))"),
        ("And tea", "and@0 tea@1", "0 op 1", "(a / and :op2 (t / tea))"),
        ("big tea", "tea@1 big@0", "", "(t / tea :mod (b / big))"),
        ("big tea", "tea@1 big@0", "0 mod 1, 0 mod 1, 1 ARG1 0, 1 mod 1", "(t / tea :mod (b / big))"),
    ],
)
def test_a_prediction_is_mended(text, nodes, edges, expected):
    assert line(finished(text, nodes, edges)) == expected


@pytest.mark.parametrize(
    ("word", "label", "concept"),
    [
        ("went", "go-00", "go-02"),
        ("went", "go-01", "go-01"),
        ("sleeps", "sleep-57", "sleep-01"),
        ("strove", "strove-00", "strive-01"),
        ("woke up", "woke-up-00", "wake-up-02"),
        ("admonishment", "admonishment-00", "admonish-02"),
        ("zorbing", "zorb-00", "zorb-01"),
        ("flown", "flow-00", "fly-01"),
        ("laughter", "laughter", "laugh-01"),
        ("went", "go-over-00", "go-02"),
        ("explanation", "explanate", "explain-01"),
        ("mice", "mice", "mouse"),
        ("data", "data", "data"),
        ("dive", "dive", "dive"),
    ],
)
def test_the_lexicon_mends_a_concept(word, label, concept):
    assert finished(word, f"{label}@0").nodes[0].label == concept


def test_a_merged_pronoun_keeps_the_anchors_of_its_mentions():
    graph = finished("I fed my cat", "feed-00@1 i@0 i@2 cat@3", "0 ARG0 1, 0 ARG2 3, 3 poss 2")
    assert [node.anchors for node in graph.nodes if node.label == "i"] == [((0, 1), (6, 8))]


def test_the_speaker_of_a_quotation_is_not_the_narrator():
    nodes = "tell-00@1 he@0 i@2 i@4 win-00@5"
    graph = finished('He told me "I won"', nodes, "0 ARG0 1, 0 ARG2 2, 0 ARG1 4, 4 ARG0 3, 3 coreference 1")
    assert {("tell-01", "ARG2", "i"), ("win-01", "ARG0", "he")} <= set(facts(graph)[1])


def test_a_demonym_is_linked_as_its_place_and_not_as_its_word():
    graph = wikify(finished("French", "country@0 <name>@0", "0 name 1"), Lexicon(), {"France Inter": "France_Inter"})
    assert graph.nodes[0].properties == (("wiki", "France"),)
