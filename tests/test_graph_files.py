"""The field's formats as their corpora come, and the commands over them."""

import io
import json
import os
import re
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import conllu
import graph_files as files
import penman
import pygraphviz
import pytest
from delphin.codecs import eds as delphin_eds
from helpers import DATA, FIGURE_2A, anchored, needs_data

import hybrid
from hybrid import Edge, Graph, HybridError, Node, formats
from hybrid.syntax import Lexeme, Syntax

PARSED_AMR = anchored(
    "amr",
    "Kim Lee's big cat",
    [("cat", "cat"), ("big", "big"), ("name", "Kim Lee", ("op1", "Kim"), ("op2", "Lee")), ("person", "")],
    [(0, 1, "mod"), (0, 3, "poss"), (3, 2, "name")],
    [0],
)


def labelled_edges(graph):
    names = {node.id: node.label or " ".join(graph.input[a:b] for a, b in node.anchors) for node in graph.nodes}
    return {(names[edge.source], edge.label + "*" * edge.is_remote, names[edge.target]) for edge in graph.edges}


def test_sdp_2015(write):
    first, second = formats.load(write("a", files.SDP_DM))
    assert (first.framework, first.id, first.input, first.tops) == ("dm", "1", "Cats and dogs don’t sing.", (4,))
    assert first.nodes[0] == Node(0, "cat", (("pos", "NNS"), ("frame", "n:x")), ((0, 4),))
    assert labelled_edges(first) == {("cat", "_and_c", "dog"), ("sing", "ARG1", "cat"), ("don’t", "neg", "sing")}
    formats.dump([first, second], out := io.StringIO(), "sdp")
    assert out.getvalue() == files.SDP_DM + "\n"


@pytest.mark.parametrize("text", [files.SDP_PSD_2014, files.CONLLU_WITHOUT_TREE])
def test_labels_tell_psd_even_for_earlier_graphs_without_edges(write, text):
    graphs = list(formats.load(write("a", text)))
    assert {graph.framework for graph in graphs} == {"psd"}
    assert labelled_edges(graphs[-1]) == {("sing", "ACT-arg", "cat")}
    with pytest.raises(HybridError, match="expected dm"):
        list(formats.load(write("a", text), framework="dm"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (files.SDP_PSD_2014.split("\n\n")[0], "no edges to tell DM from PSD"),
        (files.SDP_PSD_2014.replace("ACT-arg", "verb_ARG1"), "neither DM nor PSD"),
        (files.CONLLU_WITHOUT_TREE.replace("ACT-arg", "nsubj"), "neither DM nor PSD"),
    ],
)
def test_a_framework_that_labels_do_not_tell_must_be_named(write, text, cause):
    with pytest.raises(HybridError, match=f"{cause}.*framework="):
        list(formats.load(write("a", text)))
    assert next(formats.load(write("a", text), framework="psd")).framework == "psd"


def test_native_eds_as_pydelphin_reads_and_writes_it(write):
    first, second = formats.load(write("a", files.EDS))
    assert first.nodes[1][:4] == (1, "named", (("carg", "Kim"),), ((0, 3),))
    assert (first.tops, second.nodes[1].anchors, hybrid.validate(first)) == ((2,), (), [])
    theirs = delphin_eds.loads(files.EDS)
    assert delphin_eds.decode(formats.eds.encode(first)).nodes[2].properties == theirs[0].nodes[2].properties
    assert list(formats.load(write("one line", delphin_eds.dumps(theirs, indent=False)))) == [first, second]


def test_sentences_give_a_file_its_text_and_move_its_anchors(write):
    texts = write("texts", "1\tCats  and dogs don't sing .\n2\tSomething else entirely\n")
    errors = []
    (graph,) = formats.load(write("a", files.SDP_DM), sentences=texts, on_error=errors.append)
    assert [graph.input[slice(*node.anchors[0])] for node in graph.nodes] == ["Cats", "dogs", "n't", "sing"]
    assert "is not the graph's own" in str(*errors)
    assert next(formats.load(write("b", files.EDS), sentences=texts)).input.startswith("Cats")


def test_a_score_does_not_depend_on_how_tokens_were_spaced(write):
    gold = anchored("dm", "Well , cats sing", [("cat", "cats"), ("sing", "sing")], [(1, 0, "ARG1")], [1])
    path = write("system.sdp", formats.sdp.encode(gold))
    assert hybrid.score([gold], path).f1 == hybrid.score(path, [gold]).f1 == 1


def test_conllu_keeps_its_tree_beside_the_graph(write):
    (graph,) = formats.load(write("a", files.CONLLU))
    assert labelled_edges(graph) == {("sing", "ARG1", "cat"), ("don’t", "neg", "sing")}
    (theirs,) = conllu.parse(formats.conllu.encode(graph))
    assert [(word["form"], word["head"], word["deps"]) for word in theirs][:3] == [
        ("Cats", 4, [("ARG1", 4)]),
        ("do", 4, None),
        ("n't", 4, [("root", 0)]),
    ]


def test_a_node_of_several_words_sits_on_their_head():
    graph = anchored("dm", "add-on or kit", [("add-on", "add-on"), ("kit", "kit")], [(0, 1, "_or_c")], [0])
    rows = [("add", 0, 3, -1), ("-", 3, 4, 0), ("on", 4, 6, 0), ("or", 7, 9, 4), ("kit", 10, 13, 0)]
    words = tuple(Lexeme(form, start, end, form, "X", "_", head, "dep") for form, start, end, head in rows)
    text = formats.Writer("conllu").encode(graph, syntax=Syntax(graph.input, words))
    (theirs,) = conllu.parse(text)
    assert (theirs[0]["misc"]["Anchors"], theirs[4]["deps"]) == ("0:6", [("or_c", 1)])
    assert labelled_edges(formats.conllu.decode(text)) == labelled_edges(graph)


def test_a_passage_is_cut_into_sentences(write):
    first, second = formats.load(write("a", files.UCCA))
    assert [(graph.id, graph.input) for graph in (first, second)] == [("7000", "Kim sang and left."), ("7001", "Go!")]
    assert ("", "A*", "Kim") in labelled_edges(first)
    assert labelled_edges(second) == {("", "H", ""), ("", "P", "Go"), ("", "G", "Go"), ("", "U", "!")}
    assert hybrid.validate(first) == hybrid.validate(second) == []


@pytest.mark.parametrize("name", ["xml", "all.zip", "all.tar.xz"])
def test_folders_and_archives_of_passages(write, tmp_path, name):
    contents = {
        "2.xml": files.UCCA.replace('"7"', '"2"'),
        "9.xml": b"\xff",
        "10.xml": files.UCCA,
        "._9.xml": "",
        "list": "",
    }
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as zip, tarfile.open(tmp_path / "all.tar.xz", "w:xz") as tar:
        for member, content in contents.items():
            zip.write(write(f"xml/{member}", content), member)
            tar.add(tmp_path / "xml" / member, member)
    errors = []
    assert [graph.id for graph in formats.load(tmp_path / name, on_error=errors.append)] == [
        "2000",
        "2001",
        "7000",
        "7001",
    ]
    assert re.search(r"9\.xml\b.*: the text is not utf-8", str(*errors))
    with pytest.raises(HybridError, match="cannot read the archive"):
        list(formats.load(write("cut.zip", b"PK")))


@pytest.mark.parametrize("definition", ['"expanded"', 'SYSTEM "{}"'])
def test_xml_entities_are_never_expanded(write, definition):
    doctype = f"<!DOCTYPE root [<!ENTITY e {definition.format(write('other', 'expanded').as_uri())}>]>\n"
    with pytest.raises(HybridError, match=r"line 5.*undefined entity"):
        list(formats.load(write("a", doctype + files.UCCA.replace("Kim", "&e;"))))


def test_the_ucca_package_reads_our_passages(command, write, tmp_path):
    convert = pytest.importorskip("ucca.convert", reason="pip install --no-deps ucca")
    assert command("export", write("a", files.UCCA), "--to", "ucca", "-o", f"{tmp_path}/out/")[0] == 0
    first, second = (convert.xml2passage(str(path)) for path in sorted((tmp_path / "out").iterdir()))
    assert str(first) == "[H [A Kim] [P sang] ] [L and] [H [A* Kim] [P left] ] [U .] "
    assert (second.extra["text"], second.layer("1").top_scenes[0].process.ftags) == ("Go!", ["P", "G"])


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "cause"),
    [
        (files.SDP_DM, "\tCC\t", "\t", 4, "expected 10 columns"),
        (files.SDP_DM, "RB\t+\t+", "RB\t+\t-", 3, "2 predicates need 9 columns"),
        (files.SDP_DM, "6\tsing", "8\tsing", 8, "expected word 6"),
        (files.EDS, "ARG1 x3", "ARG1 x9", 5, "found 'ARG1 x9'"),
        (files.EDS, "x3]\n}", "x3]", 5, "found nothing"),
        (files.EDS, "{e2:\n", "{e7:\n", 2, "the top e7"),
        (files.CONLLU, "4:ARG1", "9:ARG1", 3, "heads in the sentence"),
        (files.CONLLU, "= Cats", "= Dogs", 3, "not in the sentence's text"),
        (files.UCCA, '"0.1" type="Terminal"', '"0.9" type="Terminal"', 1, "0.9, which does not exist"),
        (files.UCCA, 'text="Kim"', "text=Kim", 4, "not XML"),
        (files.UCCA, "</root>", "", None, "not XML"),
        (files.UCCA, "<root ", "<rot ", None, "not XML"),
    ],
)
def test_a_bad_graph_is_located_and_costs_no_other(write, text, old, new, line, cause):
    errors, good = [], list(formats.load(write("good", text)))
    graphs = list(formats.load(write("bad", f"{text.replace(old, new)}\n{text}"), on_error=errors.append))
    assert graphs[-len(good) :] == good
    assert cause in str(*errors)
    assert line in (None, errors[0].line)


@pytest.mark.parametrize("name", files.ALL)
def test_files_as_people_save_them(write, name):
    text = files.ALL[name]
    header = "<!-- a <root> of mine -->" if name == "UCCA" else "# a header"
    saved = f"\ufeff{header}\n\n{text.rstrip()}".replace("\n\n", "\n\n\n").replace("\n", " \r\n")
    assert list(formats.load(write("säved file", saved))) == list(formats.load(write("clean", text)))


@pytest.mark.parametrize(
    ("format", "change", "cause"),
    [
        ("penman", {"edges": ()}, "in 9 parts"),
        ("penman", {"tops": (0, 1)}, "2 tops"),
        ("sdp", {"framework": "eds"}, "SDP holds dm and psd, not eds"),
        ("sdp", {"edges": (Edge(0, 1, "a"), Edge(0, 1, "b"))}, "two edges"),
        ("sdp", {"nodes": (*FIGURE_2A.nodes, Node(9, "x", (), ((0, 4),)))}, "overlap"),
        ("conllu", {"input": None}, "no sentence"),
        ("dot", {"tops": (77,)}, "the top 77 is not a node"),
    ],
)
def test_a_format_names_the_graph_that_it_cannot_hold(command, write, format, change, cause):
    lines = map(formats.mrp.encode, [FIGURE_2A, replace(FIGURE_2A, id="odd", **change), FIGURE_2A])
    code, out, err = command("export", write("a", "\n".join(lines)), "--to", format, "--no-trees")
    assert (code, out.count("BV"), "odd" in out) == (1, 2, False)
    assert "item odd" in err or "top 77" in err
    assert cause in err


def test_too_deep_a_tree_is_not_written_as_penman():
    chain = Graph(
        "amr", tuple(Node(n, "a") for n in range(201)), tuple(Edge(n, n + 1, "mod") for n in range(200)), (0,)
    )
    with pytest.raises(HybridError, match="200 levels"):
        formats.penman.encode(chain)
    shorter = replace(chain, nodes=chain.nodes[:-1], edges=chain.edges[:-1])
    assert len(formats.penman.decode(formats.penman.encode(shorter)).nodes) == 200


def test_a_parsed_amr_is_unanchored_in_mrp_unless_asked():
    record = PARSED_AMR.to_mrp()
    assert ("anchors" in json.dumps(record), record["edges"][0]["normal"]) == (False, "domain")
    aligned = PARSED_AMR.to_mrp(alignments=True)
    assert aligned["nodes"][0]["anchors"] == [{"from": 14, "to": 17}]
    assert formats.mrp.from_dict(aligned).to_mrp() == aligned


def test_alignments_in_penman():
    assert "~" not in formats.penman.encode(PARSED_AMR)
    theirs = penman.decode(formats.penman.encode(PARSED_AMR, alignments=True))
    tokens = theirs.metadata["tok"].split()
    aligned = {
        triple[2]: [tokens[n] for n in mark.indices] for triple, mark in penman.surface.alignments(theirs).items()
    }
    assert aligned == {"cat": ["cat"], "big": ["big"], "name": ["Kim", "Lee"], '"Kim"': ["Kim"], '"Lee"': ["Lee"]}


def test_an_edited_sentence_wins_over_its_exact_copy():
    text = formats.penman.encode(Graph("amr", input="one\ntwo"))
    assert formats.penman.decode(text.replace("snt one two", "snt three")).input == "three"


def test_graphviz_draws_text_as_text():
    label = '\\N "<b>" &amp; \\'
    drawing = pygraphviz.AGraph(string=formats.dot.encode(Graph("amr", (Node(0, label),)))).draw(
        format="svg", prog="dot"
    )
    assert [each.text for each in ElementTree.fromstring(drawing).iterfind(".//{*}text")] == [label]


def test_networkx_and_notebooks():
    graph = replace(FIGURE_2A, edges=(*FIGURE_2A.edges, Edge(0, 3, "again")), extras={"offset": 4})
    theirs = graph.to_networkx()
    assert ([edge["label"] for edge in theirs[0][3].values()], theirs.graph["offset"]) == (["BV", "again"], 4)
    assert ElementTree.fromstring(graph._repr_svg_()).tag.endswith("svg")


def test_export_parses_only_the_sentences_without_a_tree(command, write):
    code, out, _ = command("export", write("a", files.CONLLU), "--to", "conllu", "--model", "absent")
    assert (code, conllu.parse(out)[0][0]["deprel"]) == (0, "nsubj")
    code, out, _ = command("export", write("b", files.MRP), "--to", "conllu", "--no-trees")
    assert [(word["head"], word["deps"]) for word in conllu.parse(out)[0]] == [
        (None, [("ARG1", 2)]),
        (None, [("root", 0)]),
    ]


def test_export_fills_in_a_missing_tree(command, write):
    code, out, _ = command("export", write("b", files.MRP), "--to", "conllu")
    assert code == 0
    assert conllu.parse(out)[0].to_tree().token["form"] in ("Cats", "sing")
    assert labelled_edges(formats.conllu.decode(out)) == {("sing", "ARG1", "cat")}


def test_export_without_wiki(command, write):
    _, out, _ = command("export", write("a", '(c / city :wiki "Rome" :quant 1)'), "--to", "mrp", "--no-wiki")
    assert json.loads(out)["nodes"][0]["properties"] == ["quant"]


def test_score_and_validate_take_a_framework(command, write):
    path = write("a", files.SDP_PSD_2014.split("\n\n")[0])
    assert command("validate", path)[0] == command("score", path, path)[0] == 2
    assert command("validate", path, "-f", "psd")[0] == command("score", path, path, "-f", "psd")[0] == 0


def test_naming_the_framework_changes_nothing_for_a_bad_graph(command, write):
    text = re.sub(r"#\d\n", "", files.SDP_DM)
    good, bad = write("good", text), write("bad", text.replace("2\tand", "9\tand"))
    for sides, code in (((bad, good), 2), ((good, bad), 1)):
        plain = command("score", *sides)
        assert (plain[0], command("score", *sides, "-f", "dm")) == (code, plain)


def test_two_systems_are_scored_against_gold_from_a_pipe(command, write):
    system, (reader, writer) = write("system", "(a / b)"), os.pipe()
    with open(writer, "w") as pipe:
        pipe.write("(a / b)")
    with open(reader):
        assert command("score", f"/dev/fd/{reader}", system, "--against", system)[0] == 0


def test_the_fuzzer_finds_nothing_in_a_second():
    command = [sys.executable, "-m", "fuzz.readers", "--seconds", "1"]
    result = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@needs_data
@pytest.mark.parametrize(("framework", "name"), [("dm", "wsj.sdp"), ("psd", "wsj.sdp"), ("eds", "wsj.eds")])
def test_native_files_agree_with_their_mrp(framework, name):
    folder = DATA / "mrp-sample/sample"
    ours = formats.load(folder / framework / name, sentences=folder / "wsj.txt")
    for graph, theirs in zip(ours, formats.load(folder / framework / "wsj.mrp"), strict=True):
        assert (graph.nodes, set(graph.edges), graph.tops) == (theirs.nodes, set(theirs.edges), theirs.tops)


def test_a_missing_bracket_costs_no_graph_on_the_next_line(write):
    errors = []
    graphs = formats.load(write("a", "(a / b\n(c / d :ARG0\n(e / f))\n(g / h)"), on_error=errors.append)
    assert [len(graph.nodes) for graph in graphs] == [2, 1]
    assert [error.line for error in errors] == [1]


def test_an_open_comment_between_passages_is_reported(write):
    passage = formats.ucca.encode(Graph("ucca", input=""))
    errors = []
    assert len(list(formats.load(write("a", f"{passage}\n<!-- to do\n{passage}\n"), on_error=errors.append))) == 1
    assert [error.line for error in errors] == [2]


def test_comments_count_towards_the_size_limit(monkeypatch):
    monkeypatch.setattr("hybrid.limits.MOST_CHARACTERS", 50)
    with pytest.raises(HybridError, match="past the limit"):
        formats.penman.decode(f"# ::snt {'long ' * 20}\n(a / b)")


def test_a_sign_that_is_a_unit_is_written_as_a_word():
    nodes = (Node(0), Node(1, anchors=((0, 1),)), Node(2, anchors=((1, 2),)))
    graph = Graph("ucca", nodes, (Edge(0, 1, "L"), Edge(0, 2, "U")), (0,), input="&!")
    terminals = ElementTree.fromstring(formats.ucca.encode(graph)).findall("layer[@layerID='0']/node")
    assert [terminal.get("type") for terminal in terminals] == ["Word", "Punctuation"]
