"""The steps as a whole, the user's own tables, and the command."""

import json
import shutil
import sys
from itertools import count
from unittest.mock import patch

import notations
import penman
import pytest
from helpers import FIXTURES, assert_same_amr
from hypothesis import given
from hypothesis import strategies as st
from penman.constant import evaluate

import hybrid
from hybrid import Edge, Graph, HybridError, Node
from hybrid.files import shipped
from hybrid.symbolic.adaptation import adapt, pmb
from hybrid.symbolic.invert import invert
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.tables import Table
from hybrid.symbolic.translation import translate

BARK = "dog.n.01 bark.v.04 Agent -1"


def test_each_step_leaves_its_input_alone():
    drs, lexicon = hybrid.read_drs(notations.PROLOG), Lexicon()
    sketch = adapt(drs, lexicon)
    before = str(sketch)
    assert translate(sketch, lexicon) == translate(sketch, lexicon)
    assert str(sketch) == before == str(adapt(drs, lexicon))


def test_the_steps_are_anchored_and_name_their_sources():
    steps = hybrid.Converter().explain(notations.PROLOG)
    (verb,) = [node for node in steps.wikified.nodes if node.label == "own-01"]
    assert steps.drs.text[slice(*verb.anchors[0])] == "own"
    assert dict(verb.extras) == {"source": "concepts: own.v"}
    assert not any(node.extras or node.anchors for node in steps.result.nodes)


@given(
    st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)).filter(lambda pair: pair[0] < pair[1])), st.integers(0, 5)
)
def test_inversion_gives_one_root_and_drops_nothing(pairs, top):
    graph = Graph(
        "amr", tuple(Node(n, f"c{n}") for n in range(6)), tuple(Edge(*pair, "ARG0") for pair in pairs), (top,)
    )
    rooted = invert(graph)
    assert hybrid.validate(rooted) == []
    assert hybrid.score(graph, str(rooted)).parts["relations"].matched == len(pairs)


SYNSETS = """person.n.01 entity.n.01 male.n.02 time.n.08 be.v.01 see.v.01 old.a.01 more.r.01 quantity.n.01 location.n.01
    day.n.03 proposition.n.01 sales_person.n.01""".split()
ROLES = """Agent Theme Co-Theme Time Role Sub SubOf Quantity QuantityOf AttributeOf ColourOf Degree EQU NEQ NEQOf LES
    LESOf TAB TIN SZP Location Unit Value""".split()
SEPARATORS = ["NEGATION <1", "NECESSITY <1", "CONTRAST <2", "CONSEQUENCE <1", "CONJUNCTION <2", "ATTRIBUTION <1"]
CONSTANTS = ["now", "speaker", "?", "3", "+", '"A :b)"']


@st.composite
def well_formed_sbn(draw):
    size, parts = draw(st.integers(1, 7)), [draw(st.sampled_from(["", "Is this person now over some of it?\t"]))]
    for at in range(size):
        argument = st.integers(-at, size - at - 1).map("{:+}".format) | st.sampled_from(CONSTANTS)
        parts += draw(st.lists(st.sampled_from(SEPARATORS), max_size=2))
        parts.append(draw(st.sampled_from(SYNSETS)))
        parts += map(" ".join, draw(st.lists(st.tuples(st.sampled_from(ROLES), argument), max_size=3)))
    return " ".join(parts)


@given(well_formed_sbn())
def test_any_well_formed_sbn_gives_a_valid_amr(sbn):
    graph = hybrid.convert(sbn)
    assert hybrid.validate(graph) == []
    assert len(penman.decode(str(graph)).instances()) == len(graph.nodes)


@given(well_formed_sbn())
def test_the_rules_that_are_skipped_would_have_changed_nothing(sbn):
    chosen = hybrid.convert(sbn)
    with patch.dict(pmb.RULES, dict.fromkeys(pmb.RULES)):
        assert hybrid.convert(sbn) == chosen


@pytest.mark.parametrize(
    "drs",
    [
        "Is it?\tdog.n.01 NECESSITY <1 cat.n.01 Theme +1 ATTRIBUTION <1 proposition.n.01 Theme -1",
        "([p],[prop(p,([x],[dog(x),rumour(p)]))])",
    ],
)
def test_a_box_that_speaks_of_itself_is_converted(drs):
    graph = hybrid.convert(drs)
    assert hybrid.validate(graph) == []
    assert "dog" in [node.label for node in graph.nodes]


LONG = {
    "clauses": lambda size: "dog.n.01 chase.v.01 Agent -1 Theme +1 cat.n.01 " * size,
    "text": lambda size: (
        "This cook went under a bed. " * size
        + "\t"
        + "person.n.01 Role +1 cook.n.01 go.v.01 Theme -2 Goal +1 location.n.01 SZN +1 bed.n.01 " * size
    ),
    "nltk": lambda size: f"([x],[{','.join(f'dog(x{n}),sees(x{n},x)' for n in range(size))}])",
}


@pytest.mark.parametrize("shape", LONG)
def test_the_work_on_one_drs_grows_with_its_size_and_no_faster(shape):
    def lines_run(size):
        lines = count()

        def trace(*_):
            next(lines)
            return trace

        hybrid.convert(text := LONG[shape](size))  # fills the caches
        before = sys.gettrace()
        sys.settrace(trace)
        try:
            hybrid.convert(text)
        finally:
            sys.settrace(before)
        return next(lines)

    assert lines_run(200) < 10.5 * lines_run(20)


def test_a_name_stays_text():
    graph = hybrid.convert(r'city.n.01 Name "a) :ARG0 \ ~1 #b"')
    values = [evaluate(attribute.target) for attribute in penman.decode(str(graph)).attributes()]
    assert values == ["-", "a)", ":ARG0", "\\", "~1", "#b"]


def test_a_users_rows_lie_over_the_lexicon(write):
    folder = write("lexicon/concepts.tsv", "\ufeff# mine\r\ndog.n\tanimal :mod canine\r\nbark.v\tyell-01\r\n").parent
    write("lexicon/roles.tsv", "yell-01 Agent\t:ARG2\n")
    assert_same_amr(
        hybrid.convert("dog.n.01 bark.v.04 Agent -1", lexicon=folder),
        "(y / yell-01 :ARG2 (a / animal :mod (c / canine)))",
    )


def test_the_shipped_tables_pass_the_checks_on_a_users(tmp_path):
    for table in vars(Lexicon()).values():
        if isinstance(table, Table):
            shutil.copy(shipped("lexicon") / f"{table.name}.tsv", tmp_path)
    assert Lexicon(tmp_path).concepts.own_rows["dog.v"][0][0] == Lexicon().concepts.get("dog.v")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("concepts", "dog.n canine", "line 1: expected 2 cells with tabs"),
        ("concepts", "\ndog.n\tanimal :colour red", "line 2: :colour is not an AMR role"),
        ("concepts", "dog\tanimal", "needs a part of speech"),
        ("roles", "go-02 to\tARG4", "expected a role"),
        ("concepts", "# format 2\n", "format 2"),
        ("words", "a\tb", "not a table of the lexicon"),
    ],
)
def test_a_bad_lexicon_is_refused(write, name, text, cause):
    with pytest.raises(HybridError, match=cause):
        hybrid.Converter(lexicon=write(f"lexicon/{name}.tsv", text).parent)


def test_relabelling_learns_what_differs_consistently(command, write, tmp_path):
    rooms = ["kitchen", "garden", "cellar", "attic"]
    drs = write(
        "drs", "\n".join([*(f"{BARK} Location +1 {room}.n.01" for room in rooms), "dog.n.01 bark.v.04 Agent +9"])
    )
    golds = [f"(b / bark-01 :ARG0 (h / hound) :source (r / {room}))" for room in (*rooms[:3], "loft", "loft")]
    arguments = ("relabel", drs, write("gold", "\n\n".join(golds)), "--out", tmp_path / "tables")
    assert command(*arguments)[0] == 1
    assert "dog\tanywhere\thound\t4\t4" in (tmp_path / "tables/concepts.tsv").read_text()
    code, out, _ = command("convert", "--text", f"{BARK} Location +1 attic.n.01", "--tables", tmp_path / "tables")
    assert code == 0
    assert_same_amr(hybrid.formats.penman.decode(out), "(b / bark-01 :ARG0 (h / hound) :source (a / attic))")
    assert "--force" in command(*arguments)[2]


def test_relabelling_refuses_files_that_do_not_pair(command, write, tmp_path):
    code, _, err = command(
        "relabel", write("drs", BARK), write("gold", "(a / b)\n\n(c / d)"), "--out", tmp_path / "out"
    )
    assert (code, "cannot pair by order" in err) == (2, True)


def test_tables_of_format_1_open():
    graph = hybrid.convert(
        BARK, tables=FIXTURES / "tables-format-1/relabel", lexicon=FIXTURES / "tables-format-1/lexicon"
    )
    assert_same_amr(graph, "(b / yell-01 :ARG1 (h / hound))")


def test_the_other_items_of_a_file_still_come_out(command, write):
    path = write("in.sbn", f"{BARK}\ncat.n.01 purr.v.01 Agent -5\n{BARK}\n")
    code, out, err = command("convert", path, "--to", "mrp")
    assert (code, [json.loads(line)["id"] for line in out.splitlines()]) == (1, ["1", "3"])
    assert err == f"hybrid: {path}, line 2, column 26: malformed SBN: Agent -5 points before the first concept\n"
    graphs = []
    with pytest.raises(HybridError, match="line 2, column 26"):
        graphs.extend(hybrid.convert_file(path))
    assert len(graphs) == 2


def test_a_prolog_clause_that_never_ends_costs_no_other(write):
    errors = []
    text = f"id(1,1).\n{notations.PROLOG[:-9]}\nid(2,2).\n{notations.PROLOG}\n"
    assert [graph.id for graph in hybrid.convert_file(write("in", text), on_error=errors.append)] == ["2"]
    assert [(error.line, error.place.item) for error in errors] == [(2, "1")]


def test_explain(command):
    code, out, _ = command("convert", "--explain", "--text", notations.SBN)
    assert code == 0
    for expected in ("1. Lexical adaptation", "3. Role inversion", "5. Wikification", "roles: own-01 Pivot"):
        assert expected in out


@pytest.mark.parametrize(
    "arguments", [["missing.sbn"], ["--from", "fol", "--text", BARK], ["--tables", "nowhere", "--text", BARK]]
)
def test_wrong_usage_exits_with_2(command, arguments):
    code, out, err = command("convert", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
