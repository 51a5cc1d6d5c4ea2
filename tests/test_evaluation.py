import json
import re
from dataclasses import replace

import pytest
from helpers import FIGURE_2A, anchored

import hybrid
from hybrid import Graph, Parser, formats
from hybrid.errors import GraphError, LimitError, UsageError
from hybrid.scoring import Counts
from hybrid.sentence import Parse

BARK = replace(anchored("dm", "Dogs bark.", [("dog", "Dogs"), ("bark", "bark")], [(1, 0, "ARG1")], [1]), id="bark")
LONG = "A boy " + "really " * 9 + "wants <b>tea</b>."
GOLD = f"""
# ::id right
# ::snt Dogs bark.
(b / bark-01 :ARG0 (d / dog))

# ::id confused
# ::snt {LONG}
(w / want-01 :ARG0 (b / boy :quant 1) :ARG1 (t / tea))

# ::id refused
# ::snt Too much.
(m / much)

# ::id silent
(s / silence)
"""
PARSES = {
    "Dogs bark.": "(b / bark-01 :ARG0 (d / dog))",
    LONG: "(w / want-01 :ARG0 (b / boy :quant 2) :ARG2 (t / <coffee>))",
}


class Scripted:
    """A pipeline whose errors are known."""

    def check(self, request):
        pass

    def run(self, sentences, request):
        for each in sentences:
            if each.text in PARSES:
                yield Parse(each, {"amr": replace(formats.penman.decode(PARSES[each.text]), input=each.text)})
            else:
                yield LimitError("too long", each.place)


@pytest.fixture
def result(write):
    return hybrid.evaluate(write("gold.amr", GOLD), model=Parser(pipeline=Scripted()))


def test_a_refused_sentence_counts_against_the_score_and_is_named(result):
    assert result.score.counts == Counts(gold=15, system=11, matched=8)
    assert [error.place.item for error in result.refused] == ["refused", "silent"] == list(result.score.missing)
    assert re.search("item refused.*too long.*\n.*item silent.*no sentence", result.to_html())


def test_the_analysis(result):
    assert result.by_label["relations", "ARG0"] == Counts(2, 2, 2)
    assert result.by_label["relations", "ARG2"] == Counts(0, 1, 0)
    assert result.by_label["instances", "tea"] == Counts(1, 0, 0)
    assert Counts.sum(result.by_label.values()) == result.score.counts
    assert {band: score.counts[:3] for band, score in result.by_length.items()} == {
        "1–10": (8, 4, 4),
        "11–20": (7, 7, 4),
    }
    assert result.confusions == {
        ("relations", "ARG1", "ARG2"): 1,
        ("instances", "tea", "<coffee>"): 1,
        ("attributes", "quant 1", "quant 2"): 1,
    }
    assert [item.id for item in result.worst()] == ["confused"]
    assert result.by_part["relations"].counts == Counts(3, 3, 2)


def test_the_report_is_whole_safe_and_the_same_each_time(result):
    page = result.to_html("<i>")
    for expected in ("61.54", "95% interval", "11–20", "By label", "&lt;coffee&gt;", "+ tea", "× ARG2"):
        assert expected in page
    assert not re.search(r"<i>|<b>tea|<coffee|\b(?:src|href)=|url\(", page)
    assert page == result.to_html("<i>")


@pytest.mark.parametrize("metric", ["sdp", "mrp", "edm", "smatch"])
def test_it_scores_what_parsing_and_then_scoring_would(metric):
    gold = [FIGURE_2A, replace(BARK, edges=(hybrid.Edge(1, 0, "ARG3"),))]
    parsed = [replace(hybrid.parse(graph.input, "dm"), id=graph.id) for graph in gold]
    result = hybrid.evaluate(gold, metric=metric)
    assert result.score.to_json() == hybrid.score(gold, parsed, metric).to_json()
    assert Counts.sum(result.by_label.values()) == result.score.counts
    assert ("ARG3", "ARG1") in [confusion[1:] for confusion in result.confusions]


def test_the_command(command, write, tmp_path):
    graphs = [BARK, replace(BARK, id="endless", input="Dogs bark. " * 400), replace(BARK, framework="eds")]
    gold = write("gold.mrp", "\n".join(map(formats.mrp.encode, graphs)))
    code, out, messages = command("evaluate", gold, "-f", "dm", "--json", "-o", tmp_path / "report.html")
    record = json.loads(out)
    assert (code, record["precision"], record["recall"], record["refused"][0]["id"]) == (1, 1, 0.5, "endless")
    assert "line 2 (item endless)" in messages
    assert "66.67" in (tmp_path / "report.html").read_text()
    assert "66.67" in command("evaluate", gold, "-f", "dm")[1]
    assert command("evaluate", gold, "-f", "dm", "-o", gold)[0] == 2


@pytest.mark.parametrize(
    ("gold", "options", "error", "cause"),
    [
        ([], {}, GraphError, "no gold graphs"),
        ([BARK], {"framework": "eds"}, GraphError, "the gold is dm, not eds"),
        ([BARK], {"framework": "all"}, UsageError, "unknown framework"),
        ([BARK, Graph("eds")], {}, UsageError, "choose one"),
        ([BARK], {"metric": "ucca"}, GraphError, "use sdp"),
        ([BARK], {"metric": "bleu"}, UsageError, "unknown metric"),
        ([BARK], {"mode": "fast"}, UsageError, "unknown mode"),
        ("(a / b)", {}, GraphError, "no gold graph has a sentence"),
        ("(a / b", {}, GraphError, "closing bracket"),
    ],
)
def test_wrong_input_is_refused_before_a_model_is_read(gold, options, error, cause):
    with pytest.raises(error, match=cause):
        hybrid.evaluate(gold, model="no such folder", **options)
