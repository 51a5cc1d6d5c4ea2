"""From the symbolic graph to DM, PSD, EDS and UCCA, and the tables behind it."""

import json
import random
import shutil
from dataclasses import replace
from functools import cache

import pytest
from trees import edges, tree

import hybrid
from hybrid import Edge, Graph, HybridError, Node
from hybrid.drs.builder import build_drs
from hybrid.files import shipped
from hybrid.relabelling import learn_tables
from hybrid.symbolic.anchoring import anchored
from hybrid.symbolic.projection import PROJECTIONS, load_tables, project
from hybrid.symbolic.projection.ucca_kinds import with_sound_units
from hybrid.syntax import Lexeme, Syntax

CHASED = tree(
    "The/DT/2/det dog/NN/3/nsubj chased/VBD/0/root/chase a/DT/5/det cat/NN/3/obj "
    "in/IN/8/case the/DT/8/det garden/NN/3/obl ~././3/punct"
)
WORDS = """dog/NN/NOUN Rome/NNP/PROPN May/NNP/PROPN I/PRP/PRON me/PRP/PRON what/WP/PRON there/EX/PRON say/VB/VERB
    seem/VBN/VERB have/VBP/VERB go/VBG/VERB want/VB/VERB be/VBZ/AUX can/MD/AUX not/RB/PART more/RBR/ADV so/RB/ADV
    far/RB/ADV ago/RB/ADV when/WRB/ADV red/JJ/ADJ such/JJ/ADJ as/IN/ADP than/IN/ADP of/IN/ADP to/TO/PART the/DT/DET
    and/CC/CCONJ 3/CD/NUM ,/,/PUNCT -/HYPH/PUNCT (/-LRB-/PUNCT "/``/PUNCT {}/SYM/SYM =/_/_""".split()
RELATIONS = """nsubj nsubj:pass nsubj:outer obj iobj obl obl:agent obl:unmarked nmod nmod:poss nmod:desc amod advmod
    nummod det case mark cop aux aux:pass cc cc:preconj conj appos parataxis list flat fixed compound compound:prt
    xcomp ccomp advcl acl acl:relcl expl punct root _""".split()
shipped_tables = cache(load_tables)


def symbolic(syntax, drs=None):
    converter = hybrid.Converter(wiki=False)
    return anchored(converter.explain(drs or build_drs(syntax, converter.lexicon)).relabelled, syntax)


def projected(framework, syntax, drs=None):
    return project(framework, symbolic(syntax, drs), syntax, shipped_tables(framework))


def scenes(graph):
    """A UCCA graph's primary edges, each as its category and the words under it."""

    def words(unit):
        own = next(node.anchors for node in graph.nodes if node.id == unit)
        return [*own, *(span for edge in graph.edges if edge.source == unit for span in words(edge.target))]

    graph = replace(graph, edges=tuple(edge for edge in graph.edges if not edge.is_remote))
    return {
        " ".join([edge.label, *(graph.input[start:end] for start, end in sorted(words(edge.target)))])
        for edge in graph.edges
    }


def random_case(rng):
    """Any words, in any forest, under any graph."""
    count = rng.randint(1, 12)
    order = rng.sample(range(count), count)
    text, words = "", []
    for index in range(count):
        form, tag, upos = rng.choice(WORDS).split("/")
        # The words of a multi-word token share its text.
        if not words or rng.random() > 0.05:
            text += " " * (rng.random() < 0.8) + form
            span = len(text) - len(form), len(text)
        above = order[: order.index(index)]
        head = rng.choice(above) if above and rng.random() > 0.03 else -1
        words.append(Lexeme(form, *span, rng.choice([form, form, "", "a b"]), upos, tag, head, rng.choice(RELATIONS)))
    labels = ["dog", "i", "and", "say-01", "name"]
    nodes = [
        Node(id, rng.choice(labels), (), tuple(word[1:3] for word in rng.sample(words, min(count, rng.randint(0, 2)))))
        for id in range(count)
    ]
    roles = ["ARG0", "ARG1", "ARG0-of", "mod", "op1", "name", "time"]
    links = [Edge(rng.randrange(count), rng.randrange(count), rng.choice(roles)) for _ in range(2 * count)]
    return Graph("amr", tuple(nodes), tuple(links), (0,), "1", text), Syntax(text, tuple(words), id="1")


@pytest.mark.parametrize("framework", PROJECTIONS)
def test_every_projection_is_valid(framework):
    rng = random.Random(5)
    for _ in range(1500):
        graph, syntax = random_case(rng)
        assert hybrid.validate(project(framework, graph, syntax, shipped_tables(framework))) == [], syntax


def test_no_ucca_unit_mixes_kinds():
    rng = random.Random(6)
    for _ in range(300):
        graph = project("ucca", *random_case(rng), shipped_tables("ucca"))
        for unit in graph.nodes:
            labels = [edge.label for edge in graph.edges if edge.source == unit.id and not edge.is_remote]
            assert sum(not set(kind).isdisjoint(labels) for kind in ("HL", "PSAT", "CEQN")) <= 1, graph.input
            assert labels.count("P") + labels.count("S") <= 1, graph.input
            assert unit.id not in graph.tops or set(labels) <= set("HLFU"), graph.input


@pytest.mark.parametrize(
    ("units", "mended"),
    [
        ("0H1 1A2 1C3", "0H1 1A2 1P3"),
        ("0H1 1A2 1F3", "0H1 1A2 1F3"),
        ("0H1 1P2 1S3", "0H1 1P2 1D3"),
        ("0H1 1H2 1L3 1H4", "0H2 0L3 0H4"),
        ("0H1 1A2 1P3 3D4 3P5", "0H1 1A2 1D4 1P5"),
        ("0H1 1P2 1A3 3A4 3C5", "0H1 1P2 1A3 3E4 3C5"),
    ],
)
def test_ucca_units_are_mended(units, mended):
    def read(text):
        return tuple(Edge(int(parent), int(child), label) for parent, label, child in text.split())

    graph = Graph("ucca", tuple(map(Node, range(6))), read(units), (0,))
    assert with_sound_units(graph).edges == read(mended)


@pytest.mark.parametrize("framework", PROJECTIONS)
def test_no_words_give_an_empty_graph(framework):
    graph = project(framework, Graph("amr"), Syntax("", ()), shipped_tables(framework))
    assert (graph.framework, graph.nodes, graph.tops, hybrid.validate(graph)) == (framework, (), (), [])


@pytest.mark.parametrize("framework", ["dm", "eds"])
def test_function_words_come_back(framework):
    expected = "top chased; chased ARG1 dog; chased ARG2 cat; in ARG1 chased; in ARG2 garden; The BV dog; a BV cat"
    assert edges(projected(framework, CHASED)) == {*expected.split("; "), "the BV garden"}


def test_labels_and_units():
    assert [node.label for node in projected("eds", CHASED).nodes][:3] == ["_the_q", "_dog_n_1", "_chase_v_1"]
    assert dict(projected("dm", CHASED).nodes[1].properties) == {"pos": "NN", "frame": "n:x"}
    assert "chased LOC garden" in edges(projected("psd", CHASED))
    assert scenes(projected("ucca", CHASED)) >= {"A The dog", "P chased", "A a cat", "A in the garden", "R in", "U ."}


@pytest.mark.parametrize(
    ("framework", "expected"),
    [
        ("dm", {"chased ARG1 cat", "chased ARG2 dog"}),
        ("eds", {"chased ARG1 cat", "chased ARG2 dog"}),
        ("psd", {"chased ACT-arg cat", "chased PAT-arg dog"}),
    ],
)
def test_the_roles_of_a_users_drs_overrule_the_tree(framework, expected):
    drs = "dog.n.01 chase.v.01 Theme -1 Agent +1 Location +2 cat.n.01 garden.n.01"
    assert edges(projected(framework, CHASED, drs)) >= expected


def test_the_attachments_of_a_users_drs_overrule_the_tree():
    drs = "dog.n.01 chase.v.01 Agent -1 Theme +1 cat.n.01 Location +1 garden.n.01"
    assert "in ARG1 cat" in edges(projected("dm", CHASED, drs)) & edges(projected("eds", CHASED, drs))
    assert "cat LOC garden" in edges(projected("psd", CHASED, drs))
    assert "A a cat in the garden" in scenes(projected("ucca", CHASED, drs))


def test_each_pronoun_keeps_its_own_edges():
    syntax = tree(
        "I/PRP/2/nsubj/I said/VBD/0/root/say I/PRP/4/nsubj/I tried/VBD/2/ccomp/try to/TO/6/mark go/VB/4/xcomp"
    )
    assert {(edge.source, edge.target) for edge in projected("dm", syntax).edges if edge.label == "ARG1"} == {
        (1, 0),
        (3, 2),
        (4, 2),
    }


@pytest.mark.parametrize("framework", PROJECTIONS)
def test_learnt_tables_follow_their_gold(framework, tmp_path):
    old, new = {"dm": ("BV", "det"), "eds": ("BV", "det"), "psd": ("LOC", "DIR2"), "ucca": ("F", "E")}[framework]
    ours = projected(framework, CHASED)
    gold = replace(ours, edges=tuple(edge._replace(label=new) if edge.label == old else edge for edge in ours.edges))
    sizes = learn_tables(framework, [(symbolic(CHASED), CHASED, gold)] * 3, tmp_path)
    assert sorted(sizes) == sorted(path.stem for path in tmp_path.iterdir())
    relearnt = project(framework, symbolic(CHASED), CHASED, load_tables(framework, tmp_path))
    assert hybrid.score(gold, relearnt, "mrp").f1 == 1 > hybrid.score(gold, ours, "mrp").f1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("01\t=\tcolour=red\tLOC", "unknown feature 'colour'"),
        ("first\t=\tlemma=garden\tLOC", "the number of a pass"),
        ("01\t=\tlemma=garden\tL C", "not an answer"),
        ("01\t=\tlemma=garden", "expected 4 cells"),
        ("# format 2", "upgrade"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(write, row, cause):
    with pytest.raises(HybridError, match=rf"functor.tsv\D+2\b.*{cause}"):
        load_tables("psd", write("psd/functor.tsv", f"\n{row}\n").parent)


def test_a_users_row_counts_however_it_was_saved(write):
    folder = write("psd/functor.tsv", "\ufeff# mine\r\n\r\n1\t=\tlemma=garden marker=in\tDIR2 ").parent
    assert "chased DIR2 garden" in edges(project("psd", symbolic(CHASED), CHASED, load_tables("psd", folder)))


def test_a_folder_of_other_tables_is_refused(tmp_path):
    with pytest.raises(HybridError, match=r"not a folder of eds tables: it lacks shape\.tsv"):
        load_tables("eds", shutil.copytree(shipped("relabel_tables") / "dm", tmp_path / "dm"))


@pytest.mark.parametrize("with_drs", [False, True])
def test_relabel_learns_from_a_gold_file(command, write, tmp_path, with_drs):
    gold = projected("psd", CHASED)
    gold = replace(gold, edges=tuple(edge._replace(label="WHO") if edge.target == 0 else edge for edge in gold.edges))
    lines = [json.dumps(graph.to_mrp()) for graph in (gold, gold, gold, replace(gold, input=None, id="bare"))]
    drs = [write("drs", "dog.n.01 chase.v.01 Agent -1 Theme +1 cat.n.01\n" * 4)] * with_drs
    arguments = ("relabel", *drs, write("gold", "\n".join(lines)), "--out", tmp_path / "psd")
    code, _, err = command(*arguments)
    assert (code, "bare" in err, "no sentence" in err, "3 pairs" in err) == (1, True, True, True)
    assert "\tWHO\t3\t3" in (tmp_path / "psd/functor.tsv").read_text()
    assert "--force" in command(*arguments)[2]
    assert "needs gold ucca graphs" in command(*arguments, "-f", "ucca")[2]


@pytest.mark.parametrize("framework", PROJECTIONS)
def test_a_deep_tree_is_projected(framework):
    syntax = tree("run/VB/0/root " + " ".join(f"or/CC/{at + 2}/cc run/VB/{at}/conj" for at in range(1, 700, 2)))
    assert hybrid.validate(project(framework, Graph("amr"), syntax, shipped_tables(framework))) == []
