import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice
from xml.etree import ElementTree

import pytest
from helpers import DATA, FIGURE_2A, anchored, needs_data
from hypothesis import given, settings
from hypothesis import strategies as st

import hybrid
from hybrid import Edge, Graph, Node, formats
from hybrid.drawing import layout, learning_curve_svg, sheets, to_html, to_svg
from hybrid.drawing.figure import figure
from hybrid.drawing.pictures import draw
from hybrid.errors import GraphError, LimitError, UsageError
from hybrid.graph import FLAVORS
from hybrid.limits import MOST_NESTING

SVG = "{http://www.w3.org/2000/svg}"
FORTY = (
    "When the old lighthouse keeper finally retired last winter, his three grandchildren, who had never once seen the "
    "sea, persuaded a reluctant neighbour to drive them across the frozen mountains so that they could help him pack "
    "his books."
)
HOSTILE = "</text><script>alert(1)</script> & \"q\" 'a' ]]> \x00\x0b\ud800"


def placed(element, x=0.0, y=0.0):
    if move := re.fullmatch(r"translate\((\S+) (\S+)\)", element.get("transform", "")):
        x, y = x + float(move[1]), y + float(move[2])
    yield element, x, y
    for child in element:
        yield from placed(child, x, y)


def text_boxes(root):
    for element, x, y in placed(root):
        if element.tag == f"{SVG}text":
            left, base, size = x + float(element.get("x")), y + float(element.get("y")), float(element.get("font-size"))
            yield element.text, left, base - 0.8 * size, left + float(element.get("textLength")), base + 0.25 * size


def node_boxes(root):
    for element, x, y in placed(root):
        if element.get("class", "").startswith("node"):
            left = x + float(element[0].get("x", 0))
            yield "node", left, y, left + float(element[0].get("width")), y + float(element[0].get("height"))


def assert_readable(picture):
    root = ElementTree.fromstring(picture)
    for boxes in (list(text_boxes(root)), list(node_boxes(root))):
        for name, left, top, right, bottom in boxes:
            assert 0 <= left < right <= int(root.get("width")), name
            assert 0 <= top < bottom <= int(root.get("height")), name
        for a, b in combinations(boxes, 2):
            assert min(a[3], b[3]) - max(a[1], b[1]) < 0.3 or min(a[4], b[4]) <= max(a[2], b[2]), (a, b)


def texts(picture, kind=None):
    root = ElementTree.fromstring(picture)
    groups = [root] if kind is None else [each for each in root.iter() if each.get("class") == kind]
    return [text.text for group in groups for text in group.iter(f"{SVG}text")]


@st.composite
def graphs(draw, framework, most_words=40):
    """Any edges at all: crossing, repeated, in cycles, or none."""
    words = [match.span() for match in re.finditer(r"\w+", FORTY)][:most_words]
    spans = sorted(draw(st.sets(st.sampled_from(words), min_size=min(most_words, 2))))
    labels = st.sampled_from([None] if framework == "ucca" else ["a", "_lighthouse_n_1", "have-org-role-91", "漢字"])
    properties = st.sampled_from([()] if framework == "ucca" else [(), (("carg", "W" * 9),), (("a", "1"), ("b", "2"))])
    nodes = tuple(Node(3 * n, draw(labels), draw(properties), (span,)) for n, span in enumerate(spans))
    ids = st.sampled_from([node.id for node in nodes])
    edges = st.tuples(ids, ids, st.sampled_from(["A", "ARG1", "a-very-long-label"])).map(lambda ends: Edge(*ends))
    edges = draw(st.lists(edges, max_size=2 * len(nodes), unique=True))
    return Graph(framework, nodes, tuple(edges), (draw(ids),), "1", FORTY)


def forty_words(framework):
    spans = [match.span() for match in re.finditer(r"\w+", FORTY)]
    nodes = tuple(Node(n, f"_{FORTY[slice(*span)]}_n_1", (), (span,)) for n, span in enumerate(spans))
    edges = [Edge(n // 3, n, "compound") for n in range(1, len(nodes))] + [Edge(n, n + 9, "BV") for n in (4, 15, 27)]
    return Graph(framework, nodes, tuple(edges), (0,), "1", FORTY)


@pytest.mark.parametrize("framework", FLAVORS)
def test_forty_words_fit_a_page_with_every_label_clear(framework):
    graph = forty_words(framework)
    picture = to_svg(graph)
    assert_readable(picture)
    assert int(ElementTree.fromstring(picture).get("width")) <= 1400
    assert {node.label for node in graph.nodes} <= set(texts(picture, "node"))
    assert {int(number) for number in re.findall(r'data-edge="(\d+)"', picture)} == set(range(len(graph.edges)))
    assert "".join(texts(picture, "word")) == FORTY.replace(" ", "")


@settings(max_examples=40)
@given(st.sampled_from(["dm", "eds", "ucca"]).flatmap(graphs), st.sampled_from([300, 1100]))
def test_no_labels_overlap_in_any_graph(graph, width):
    assert_readable(to_svg(graph, width=width))


@needs_data
@pytest.mark.parametrize(
    "name",
    [
        "dm/redwoods-derived/wsj00.mrp.xz",
        "mrp-sample/sample/psd/wsj.mrp",
        "eds/redwoods/wsj00.mrp.xz",
        "ucca/ewt/train.mrp.xz",
        "amr/little-prince/train.amr.xz",
    ],
)
def test_the_longest_sentences_of_a_corpus_are_readable(name):
    for graph in sorted(islice(formats.load(DATA / name), 150), key=lambda graph: len(graph.input))[-4:]:
        assert_readable(to_svg(graph))


def test_the_geometric_check_can_fail():
    with pytest.raises(AssertionError):
        assert_readable(re.sub(r"translate\(\S+ ", "translate(20 ", to_svg(FIGURE_2A)))


def test_an_arc_that_leaves_its_row_names_its_other_end():
    graph = anchored("dm", FORTY, [("retire", "retired"), ("book", "books")], [(0, 1, "ARG2")], [0])
    assert texts(to_svg(graph), "label") == ["ARG2 to “books”", "ARG2 from “retired”"]


@pytest.mark.parametrize("framework", ["dm", "amr"])
@pytest.mark.parametrize("edge", [(0, 1), (1, 0)])
def test_an_arrow_points_at_its_target(framework, edge):
    graph = anchored(framework, "Dogs bark", [("dog", "Dogs"), ("bark", "bark")], [(*edge, "ARG1")], [0])
    root = ElementTree.fromstring(to_svg(graph))
    ((group, x, y),) = [each for each in placed(root) if each[0].get("class") == "edge"]
    tip = [float(value) + move for value, move in zip(group[1].get("d").split()[1:3], (x, y), strict=True)]
    distances = [abs((box[1] + box[3]) / 2 - tip[0]) + abs(box[2] - tip[1]) for box in node_boxes(root)]
    assert distances.index(min(distances)) == edge[1]


def test_a_ucca_tree_keeps_its_words_in_order_and_its_units_cover_them():
    words = [(None, word) for word in ("Ann", "tried", "to", "sing")]
    edges = [(4, 5, "A"), (4, 1, "P"), (4, 0, "A"), (5, 3, "P"), (5, 2, "F"), (5, 0, "A", (("remote", True),))]
    picture = to_svg(anchored("ucca", "Ann tried to sing", [*words, (None, None), (None, None)], edges, [4]))
    left = [box[1] for box in node_boxes(ElementTree.fromstring(picture))]
    assert left[0] < left[1] < left[5]
    assert left[2] < left[3]
    assert 'data-node="5" data-anchors="10:12 13:17"' in picture
    assert "A*" in texts(picture, "label")


@pytest.mark.parametrize("framework", [*FLAVORS, "ptg"])
@pytest.mark.parametrize("text", [None, "", "Hi"])
def test_degenerate_graphs(framework, text):
    assert "The graph is empty" in texts(to_svg(Graph(framework, input=text)))
    nodes = (Node(0, "a", (), ((5, 99), (0, 0))), Node(1), Node(1))
    graph = Graph(framework, nodes, (Edge(0, 0, "mod"), Edge(0, 1), Edge(1, 0)), input=text)
    assert "mod itself" in texts(to_svg(graph))
    assert_readable(to_svg(graph, gold=Graph(framework)))
    assert_readable(to_svg(Graph(framework), gold=graph))


@pytest.mark.parametrize("framework", ["dm", "eds"])
def test_users_text_stays_text(framework):
    nodes = (Node(0, HOSTILE, ((HOSTILE, HOSTILE),), ((0, 20),)), Node(1, "<b>", (), ((20, 40),)))
    graph = Graph(framework, nodes, (Edge(0, 1, HOSTILE),), (0,), HOSTILE, HOSTILE)
    picture = to_svg(graph)
    assert {each.tag.removeprefix(SVG) for each in ElementTree.fromstring(picture).iter()} == {
        *"svg g rect path text".split()
    }
    assert "<b>" in texts(picture)
    assert to_html([graph], title=HOSTILE).encode().count(b"<script") == 1


def test_marks_show_in_signs_as_well_as_colours():
    gold = formats.penman.decode("(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :polarity - :ARG0 b))")
    ours = formats.penman.decode("(g / go-02 :ARG1 (b / girl :ARG0-of (w / want-01 :ARG1 g)) :mod (f / fast))")
    picture = to_svg(ours, gold=gold)
    signed = Counter(text for text in texts(picture) if text[0] in "×+" and ":" not in text)
    assert signed == Counter("× top,+ top,× girl,+ boy,+ polarity -,× fast,× mod,× ARG1,+ ARG0".split(","))
    assert_readable(picture)
    assert "The same as the gold graph" in texts(to_svg(gold, gold=gold))


@settings(max_examples=40)
@given(st.sampled_from(["eds", "ucca"]).flatmap(lambda name: st.tuples(graphs(name, 4), graphs(name, 4))))
def test_the_marks_are_what_the_scorer_misses_and_adds(pair):
    gold, ours = pair
    (item,) = hybrid.score(gold, ours, "mrp").items
    merged = figure(ours, gold)
    marks = Counter(part.mark for part in [*merged.arrows, *(line for node in merged.vertices for line in node.lines)])
    assert (marks["missing"], marks["wrong"]) == (len(item.missed), len(item.added))


def test_words_pair_by_their_anchors():
    ours = replace(FIGURE_2A, edges=(Edge(0, 3, "ARG1"), *FIGURE_2A.edges[1:]), nodes=FIGURE_2A.nodes[::-1])
    picture = to_svg(ours, gold=FIGURE_2A)
    assert (texts(picture, "label wrong"), texts(picture, "label missing")) == (["× ARG1"], ["+ BV"])
    assert not texts(picture, "node wrong")


def test_a_graph_without_text_is_drawn_over_its_golds():
    assert "four-color" in texts(to_svg(replace(FIGURE_2A, input=None), gold=FIGURE_2A), "word")


def test_a_drs_is_drawn_as_boxes():
    drs = hybrid.read_drs("([],[(([x],[farmer(x)]) -> ([y],[donkey(y),-([],[beat(x,y)])]))])")
    picture = drs._repr_svg_()
    assert texts(picture) == ["x", "farmer(x)", "⇒", "y", "donkey(y)", "¬", "beat(x, y)"]
    assert picture.count('class="box"') == 4
    assert_readable(picture)


def test_a_long_drs_and_a_deep_one():
    assert_readable(to_svg(hybrid.read_drs("entity.n.01 " + "lighthouse.n.01 PartOf -1 " * 40)))
    deep = hybrid.read_drs("dog.n.01 " + "NEGATION <1 " * (MOST_NESTING - 1) + "bark.v.01")
    assert to_svg(deep).count('class="box"') == MOST_NESTING


def test_refusals(monkeypatch):
    with pytest.raises(UsageError, match="not str"):
        to_svg("(a / b)")
    with pytest.raises(GraphError, match="its gold graph is eds"):
        to_svg(FIGURE_2A, gold=Graph("eds"))
    monkeypatch.setattr(layout, "MOST_SLOTS", 20)
    with pytest.raises(LimitError):
        to_svg(forty_words("eds"))
    assert "too large to draw" in to_html([forty_words("eds"), FIGURE_2A])
    assert to_html(FIGURE_2A) == to_html([FIGURE_2A])


@pytest.mark.parametrize(
    "series",
    [{}, {"dm": []}, {"dm": [(0, 0)]}, {"<a>": [(1, 0.91), (2, float("nan")), (3, 0.912)], "b": [(1e6, -3), (0, 5)]}],
)
def test_learning_curves_of_any_series(series):
    picture = learning_curve_svg(series, "minutes", "F1")
    assert_readable(picture)
    assert {*series, "minutes", "F1"} <= set(texts(picture))


def test_a_learning_curve_puts_points_on_their_ticks():
    picture = learning_curve_svg({"dm": [(10, 90), (0, 60), (5, 75)]}, "minutes", "F1")
    assert re.findall(r'd="([^"]*)"[^>]*class="series"', picture) == ["M 52 310 312 170 572 30"]


AMRS = "# ::id a\n(d / dog)\n\n# ::id b\n(c / cat)\n"


@pytest.mark.parametrize(
    ("content", "label"),
    [
        (AMRS, "cat"),
        (formats.mrp.encode(replace(FIGURE_2A, id="dog.n.01 x")), "Newsweek"),
        ("dog.n.01 bark.v.04 Agent -1", "Agent(x2, x1)"),
        ("([x],[dog(x)])", "dog(x)"),
    ],
)
def test_the_command_tells_graphs_from_drss(command, write, content, label):
    code, out, _ = command("draw", write("in", content))
    assert (code, label in texts(out)) == (0, True)


def test_the_command_draws_against_gold_by_id_and_outlives_a_bad_graph(command, write, tmp_path):
    ours = write("ours", "# ::id b\n(c / cow)\n\n# ::id x\n(b / bad\n\n# ::id z\n(e / eel)\n")
    code, _, messages = command("draw", ours, "--gold", write("gold", AMRS), "-o", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text()
    assert (code, page.count("<figure>"), "+ cat" in page, ">dog<" in page) == (1, 2, True, False)
    assert re.search(r"item x.*closing bracket.*\n.*item z.*no gold", messages)


def test_the_command_selects(command, write):
    assert texts(command("draw", write("in", AMRS), "--id", "b")[1]) == ["top", "cat"]
    assert texts(command("draw", write("in", AMRS), "--first", 1)[1]) == ["top", "dog"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", (), "nothing to draw"),
        ("Dogs bark.", (), "expected graphs or DRSs"),
        ("(a / b", (), "closing bracket"),
        (AMRS, ("--id", "z"), "no item has the id 'z'"),
        (AMRS, ("-o", "out.png"), "name a .svg or a .html"),
        (AMRS, ("--first", "-1"), "at least 1"),
        ("dog.n.01", ("--gold", "in"), "not DRSs"),
    ],
)
def test_the_command_refuses_and_leaves_no_file(command, write, tmp_path, monkeypatch, content, options, cause):
    monkeypatch.chdir(tmp_path)
    code, _, messages = command("draw", write("in", content), "-o", "out.svg", *options)
    assert (code, cause in messages, [path.name for path in tmp_path.iterdir()]) == (2, True, ["in"])


def test_files_made_in_pieces_hold_every_picture_in_order():
    graphs = [Graph("amr", (Node(0, label),), tops=(0,), id="\0") for label in ("chat", "кошка", "猫")]
    drawn = [(graph, draw(graph)) for graph in graphs]
    assert "".join(sheets.page(iter(drawn), "\0")) == to_html(graphs, title="\0")
    assert "".join(sheets.sheet(iter(drawn[:1]), "cats")) == to_svg(graphs[0])
    texts = [text.strip() for text in ElementTree.fromstring("".join(sheets.sheet(iter(drawn), "\0"))).itertext()]
    assert [text for text in texts if text.isalpha() and text != "top"] == ["chat", "кошка", "猫"]
