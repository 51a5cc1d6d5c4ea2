import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import hybrid

spacy = pytest.importorskip("spacy")

TEXT = "  Dr. Lee left at 5 p.m.\n\nShe was\ntired. Dogs bark."


@pytest.fixture(scope="module")
def nlp():
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
    EntryPoint("hybrid", project["entry-points"]["spacy_factories"]["hybrid"], "spacy_factories").load()
    nlp = spacy.blank("en")
    nlp.add_pipe("hybrid", config={"framework": ["dm", "eds"]})
    return nlp


def test_a_blank_pipeline_gets_sentences_and_graphs(nlp):
    doc = nlp(TEXT)
    assert [each.to_mrp() for each in doc._.graphs] == [each.to_mrp() for each in hybrid.parse_document(TEXT, "dm,eds")]
    assert [(span._.graph.input, len(span._.graphs)) for span in doc.sents] == [
        ("Dr. Lee left at 5 p.m.", 2),
        ("She was\ntired.", 2),
        ("Dogs bark.", 2),
    ]


def test_earlier_boundaries_are_kept(nlp):
    doc = spacy.tokens.Doc(nlp.vocab, "dogs bark cats purr".split(), sent_starts=[True, False, True, False])
    assert [(span._.graph.offset, span._.graph.input) for span in nlp(doc).sents] == [
        (0, "dogs bark"),
        (10, "cats purr"),
    ]


def test_a_refused_sentence_costs_no_other(nlp):
    empty, long, short = nlp.pipe(["", "word " * 1001 + ". Dogs bark.", "Hi"])
    assert [len(doc._.graphs) for doc in (empty, long, short)] == [0, 2, 2]
    assert ("1,000 tokens" in long._.graph_errors[0], short._.graph_errors) == (True, [])


def test_graphs_survive_saving(nlp):
    doc = nlp(TEXT)
    assert spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())._.graphs == doc._.graphs


def test_an_amr_keeps_its_anchors(nlp):
    amr = spacy.blank("en")
    amr.add_pipe("hybrid")
    ((graph,), (expected,)) = amr("Dogs bark.")._.graphs, hybrid.parse_document("Dogs bark.")
    assert (graph, graph.to_mrp()) == (expected, expected.to_mrp())
    assert all(node.anchors for node in graph.nodes)


def test_wiki_can_be_left_out(nlp):
    own = spacy.blank("en")
    own.add_pipe("hybrid", config={"wiki": False})
    (graph,) = map(str, own("Ann lives in France.")._.graphs)
    assert (":name" in graph, ":wiki" in graph) == (True, False)
