"""`hybrid corpus`, on sources written for these tests."""

import json
import re
import tarfile

import graph_files as files
import pytest
from helpers import DATA, needs_data

import hybrid
from hybrid import Graph, formats
from hybrid.corpora.unknown_words import known_form

SCHEMA = {
    "item": ["i-id :integer :key", "i-input :string", "i-wf :integer"],
    "parse": ["parse-id :integer :key", "i-id :integer :key", "p-input :string"],
    "preference": ["parse-id :integer :key", "t-version :integer", "result-id :integer"],
    "result": ["parse-id :integer :key", "result-id :integer", "derivation :string", "mrs :string"],
}
SEMI = """predicates:
  _sing_v_1 : ARG0 e, ARG1 i, ARG2 h.
  _sing_v_1 : ARG0 e, ARG1 i.
  _cat_n_1 : ARG0 x.
  _at+once_a_1 : ARG0 e, ARG1 e.
"""
TEXT = "Her ⌊/stay-at-home/⌋  cats and zorks didn't sing at once."
TAGS = "Her/PRP$ stay/VB -/: at/IN -/: home/NN cats/NNS and/CC zorks/NNS did/VBD n't/RB sing/VB at/IN once/RB ./."
MRS = """[ LTOP: h0 INDEX: e2 RELS: <
[ def_explicit_q<Her> LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ] [ poss<Her> LBL: h7 ARG0: e8 ARG1: x3 ARG2: x9 ]
[ pronoun_q<Her> LBL: h10 ARG0: x9 RSTR: h11 BODY: h12 ] [ pron<Her> LBL: h13 ARG0: x9 ]
[ _stay+at+home_a_1<⌊/stay-at-home/⌋> LBL: h15 ARG0: e14 ARG1: x16 ] [ _cat_n_1<cats> LBL: h15 ARG0: x16 ]
[ _and_c<and> LBL: h7 ARG0: x3 ARG1: x16 ARG2: x17 ] [ _zorks/NNS_u_unknown<zorks> LBL: h18 ARG0: x17 ]
[ neg<didn't> LBL: h1 ARG0: e19 ARG1: h20 ] [ _sing_v_1<sing> LBL: h21 ARG0: e2 ARG1: x3 ]
[ _at+once_a_1<at once> LBL: h21 ARG0: e22 ARG1: e2 ]
> HCONS: < h0 qeq h1 h5 qeq h7 h11 qeq h13 h20 qeq h21 > ]"""


def span(part, start=0):
    return TEXT.index(part, start), TEXT.index(part, start) + len(part)


@pytest.fixture
def profile(write):
    lattice, end = [], 0
    for number, (form, tag) in enumerate(word.split("/") for word in TAGS.split()):
        start, end = span(form, end)
        lattice.append(f'({number}, {number}, {number + 1}, <{start}:{end}>, 1, "{form}", 0, "null", "{tag}" 1.0)')
    start, end = span("at once")
    entry = " ".join(rf'1 "[ +FROM \\"{a}\\" +TO \\"{b}\\" ]"' for a, b in ((start, start + 2), (end - 4, end)))
    tree = f'(root (0 at_once 0.0 0 2 ("at once" {entry})))'
    mrs = re.sub(r"(?<=\w)<(.*?)>", lambda match: "<{}:{}>".format(*span(match[1])), MRS.replace("\n", " "))
    tables = {
        "item": [f"1@{TEXT}@1", f"2@{TEXT}@0", f"3@{TEXT}@1", f"4@{TEXT.replace('cats', 'dogs')}@1", "5@Unparsed@1"],
        "parse": [f"{id}@{id}@{' '.join(lattice)}" for id in range(1, 6)],
        "preference": ["1@2@1", "1@1@0"],
        "result": [f"1@0@{tree}@[", f"1@1@{tree}@{mrs}", f"2@0@{tree}@{mrs}", f"3@0@{tree}@[", f"4@0@{tree}@{mrs}"],
        "relations": [
            "".join(f"{line}\n" for line in (f"{name}:", *(f"  {each}" for each in SCHEMA[name]))) for name in SCHEMA
        ],
    }
    paths = [write(f"profile/{name}", "\n".join(rows) + "\n") for name, rows in tables.items()]
    return paths[0].parent


def packed(path):
    with tarfile.open(archive := path.parent / f"{path.name}.tar.gz", "w:gz") as tar:
        tar.add(path, path.name)
    return archive


def test_eds_is_the_preferred_analysis_over_clean_text(command, profile):
    code, out, err = command("corpus", "eds", profile)
    graph = formats.mrp.decode(out)
    assert (code, graph.id, graph.input) == (0, "1", "Her stay-at-home cats and zorks didn't sing at once.")
    covered = {node.label: graph.input[slice(*node.anchors[0])] for node in graph.nodes}
    assert (covered["_stay+at+home_a_1"], covered["_zork_n_unknown"]) == ("stay-at-home", "zorks")
    assert hybrid.validate(graph) == []
    assert all(reason in err for reason in ("ungrammatical", "cannot convert", "do not match"))
    assert command("corpus", "eds", packed(profile))[1] == out
    assert [json.loads(line)["id"] for line in command("corpus", "eds", profile, profile)[1].splitlines()] == [
        "profile/1"
    ] * 2


def test_dm_follows_the_rules(command, profile, write):
    graph = formats.mrp.decode(command("corpus", "dm", profile, "--semi", packed(write("surface.smi", SEMI)))[1])
    assert [(node.id, node.label, *dict(node.properties).values()) for node in graph.nodes] == [
        (0, "her", "PRP$", "q:i-h-h"),
        (1, "stay-at-home", "JJ", "a:e-u"),
        (2, "cat", "NNS", "n:x"),
        (4, "zork", "NNS", "n:x"),
        (6, "didn’t", "RB", "neg:i-h"),
        (7, "sing", "VB", "v:e-i"),
        (8, "at+once", "IN", "a:e-e"),
        (9, "at+once", "RB", "a:e-e"),
    ]
    edges = {
        (0, 2, "poss"),
        (1, 2, "ARG1"),
        (2, 4, "_and_c"),
        (6, 7, "neg"),
        (7, 2, "ARG1"),
        (9, 7, "ARG1"),
        (9, 8, "mwe"),
    }
    assert ({edge[:3] for edge in graph.edges}, graph.tops) == (edges, (6,))


@pytest.mark.parametrize(
    ("word", "predicate"),
    [("flurbies/NNS", "flurby_n"), ("blipped/VBD", "blip_v"), ("zorkizing/VBG", "zorkize_v"), ("24/7/RB", "24/7_a")],
)
def test_unknown_words_get_a_lemma(word, predicate):
    assert known_form(f"_{word}_u_unknown") == f"_{predicate}_unknown"


def treebank(write, *texts):
    blocks = (
        f"# sent_id = reviews-7-000{number}\n# text = {text}\n"
        + "".join(f"{n}\t{form}\t_\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, form in enumerate(text.split(), 1))
        for number, text in enumerate(texts, 1)
    )
    return write("ud.conllu", "\n".join(blocks))


def test_ucca_is_cut_like_the_treebank_or_else_by_rule(command, write):
    write("xml/a.xml", files.UCCA)
    folder = write("xml/b.xml", files.UCCA.replace('"7"', '"6"')).parent
    arguments = ("corpus", "ucca", folder, "--ud", treebank(write, "Kim  sang", "and left . Go!"))
    graphs = list(map(formats.mrp.decode, command(*arguments)[1].splitlines()))
    assert [graph.id for graph in graphs] == ["6000", "6001", "7-0001", "7-0002"]
    assert [graph.input for graph in graphs[2:]] == ["Kim  sang", "and left . Go!"]
    assert not any(map(hybrid.validate, graphs))
    assert not any(edge.is_remote for edge in graphs[3].edges)
    listed = command(*arguments, "--ids", write("ids", "6\r\n7-0002\r\n"))[1]
    assert [json.loads(line)["id"] for line in listed.splitlines()] == ["6000", "6001", "7-0002"]


def test_ucca_v2_relabels_as_the_reference_does(command, write):
    def cats(category):
        return files.passage("1", "the cat", ["H:2", f"{category}:3 C:4", "1", "2"])

    code, out, _ = command("corpus", "ucca-v2", write("old", cats("E")), "--reference", write("new", cats("F") * 2))
    assert (code, sorted(edge.label for edge in formats.mrp.decode(out).edges)) == (0, ["C", "F", "H"])
    assert command("corpus", "ucca-v2", write("old", cats("E")), "--reference", write("new", files.MRP))[0] == 2


def test_propbank_is_joined_by_document_and_number_and_feeds_psd(command, write):
    rows = ["NN * - - (ARG1*", "NN * - - *)", "VBD * fall fall.01 (V*)", "RB * - - (ARGM-TMP*)"]
    skeleton = "a 0 0 [WORD] UH * - -\n\n" + "".join(f"a  1  {n}  [WORD]  {row}\n" for n, row in enumerate(rows))
    ud = treebank(write, "Two words", "The tree fell today")
    code, out, _ = command("corpus", "propbank", write("pb/7.xml.gold_skel", skeleton).parent, "--ud", ud)
    arguments = [{"role": "ARG1", "first": 1, "last": 2}, {"role": "ARGM-TMP", "first": 4, "last": 4}]
    assert (code, json.loads(out)["sent_id"]) == (0, "reviews-7-0002")
    assert json.loads(out)["predicates"] == [{"token": 3, "roleset": "fall.01", "args": arguments}]
    code, out, _ = command("corpus", "psd", ud, "--propbank", write("pb.jsonl", out))
    assert (code, [json.loads(line)["framework"] for line in out.splitlines()]) == (0, ["psd"] * 2)


def test_a_bad_sentence_costs_psd_no_other(command, write):
    text = treebank(write, "café " * 1001, "Kim sings", "The tree fell").read_text().replace("2\tsings", "7\tsings")
    code, out, err = command("corpus", "psd", write("ud", text.encode("latin-1")), "--encoding", "latin-1")
    assert (code, json.loads(out)["input"]) == (1, "The tree fell")
    assert all(cause in err for cause in ("0001): the sentence has more", "0002): expected word 2"))


def test_a_damaged_side_file_is_named(command, profile, write):
    code, _, err = command("corpus", "psd", treebank(write, "Hi"), "--propbank", write("pb", '\n{"sent_id": 1}'))
    assert (code, "pb, line 2: expected" in err) == (2, True)
    whole = packed(write("surface.smi", "".join(map(str, range(50_000))))).read_bytes()
    code, _, err = command("corpus", "dm", profile, "--semi", write("cut.tar.gz", whole[: len(whole) // 2]))
    assert (code, "cannot read the SEM-I" in err) == (2, True)


def test_names_labels_each_distinct_sentence(command, write, monkeypatch):
    monkeypatch.setattr(
        "hybrid.training.silver_names.label", lambda texts: (Graph("names", input=text) for text in texts)
    )
    out = command(
        "corpus",
        "names",
        treebank(write, "Kim sings.", "Hi"),
        write("a.amr", files.PENMAN + files.PENMAN.replace("Kim", "Lee")),
    )[1]
    assert [json.loads(line)["input"] for line in out.splitlines()] == ["Kim sings.", "Hi", "Lee sings."]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["eds"], "cannot read an [incr tsdb()] profile"),
        (["dm"], "dm needs --semi"),
        (["eds", "--ud", "x"], "--ud is for ucca and propbank"),
        (["ucca"], "no .xml file"),
    ],
)
def test_wrong_sources_leave_no_file(command, tmp_path, arguments, cause):
    code, _, err = command("corpus", *arguments, tmp_path, "-o", tmp_path / "out.mrp")
    assert (code, list(tmp_path.iterdir())) == (2, [])
    assert cause in err


@needs_data
def test_a_real_profile_gives_the_training_file(command):
    ours = map(formats.mrp.decode, command("corpus", "eds", DATA / "eds/raw-profiles/esd.tar.xz")[1].splitlines())
    for graph, theirs in zip(ours, formats.load(DATA / "eds/redwoods/esd.mrp.xz"), strict=True):
        assert (graph.input, graph.nodes, set(graph.edges)) == (theirs.input, theirs.nodes, set(theirs.edges))
