"""The tabular format of SemEval's Semantic Dependency Parsing tasks. 2014 and 2015 are read, and 2015 is written."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial
from operator import itemgetter

from hybrid.errors import GraphError, LimitError, Place
from hybrid.formats import bilexical
from hybrid.formats.escapes import escaper, one_line, unescape
from hybrid.formats.items import Row, Scan, attempt, blocks, only_graph, rows_of
from hybrid.formats.words import BLANK, loose_word, spell_text, text_of, words_around
from hybrid.graph import Edge, Graph, Node
from hybrid.limits import MOST_CHARACTERS
from hybrid.syntax import Syntax

HEADER = "#SDP 2015\n"

_VERSION = re.compile(r"#SDP 20\d\d")
_ID = re.compile(r"#[\w\\]\S*")
_FIXED_COLUMNS = 6
"""ID, FORM, LEMMA, POS, TOP and PRED. 2015 adds FRAME."""
_SIGNS = {"+", "-"}
_END = itemgetter(1)
_escape_id = escaper(r"\s|^[^\w\U00010000-\U0010ffff]")
_escape_form = escaper(r"^\s|\s$")
_escape = escaper(r"^\s|\s$|^_$")


def decode(text: str, framework: str | None = None) -> Graph:
    """Read one sentence."""
    return only_graph(partial(scan, framework=framework), text)


def encode(graph: Graph) -> str:
    """Write one sentence, with the blank line that ends it. A file starts with `HEADER`."""
    bilexical.check_edges(graph)
    for node in graph.nodes:
        if not node.anchors:
            raise GraphError(f"node {node.id} has no anchor")
    spans = [(min(node.anchors)[0], max(map(_END, node.anchors))) for node in graph.nodes]
    words = words_around(graph, spans)
    nodes = {start: node for (start, _), node in zip(spans, graph.nodes, strict=True)}

    # A node without edges is marked as a predicate, since nothing else would show that it is a node.
    mere_arguments = {*graph.tops, *(edge.target for edge in graph.edges)} - {edge.source for edge in graph.edges}
    predicates = [node.id for _, node in sorted(nodes.items()) if node.id not in mere_arguments]
    columns = {node: column for column, node in enumerate(predicates)}
    if len(words) * len(columns) > MOST_CHARACTERS:
        raise LimitError(f"its {len(columns):,} columns would be past the limit of {MOST_CHARACTERS:,} characters")
    arguments = {node.id: [BLANK] * len(columns) for node in graph.nodes}
    for source, target, label, _, _, _ in graph.edges:
        if arguments[target][columns[source]] != BLANK:
            raise GraphError(f"two edges run from node {source} to node {target}")
        arguments[target][columns[source]] = _escape(label or "")

    text, tops, lines = text_of(graph), set(graph.tops), [f"#{_escape_id(graph.id or '1')}"]
    for number, word in enumerate(words, 1):
        if own := nodes.get(word.start):
            tag, frame = bilexical.tag_and_frame(own)
            top, predicate = "-+"[own.id in tops], "-+"[own.id in columns]
            cells = [_escape(own.label or ""), _escape(tag) or BLANK, top, predicate, _escape(frame) or BLANK]
            cells += arguments[own.id]
        else:
            cells = [_escape_form(word.lemma), _escape_form(word.xpos), "-", "-", *[BLANK] * (len(columns) + 1)]
        lines.append("\t".join([str(number), _escape_form(one_line(text[word.start : word.end])), *cells]))
    return "\n".join(lines) + "\n"


def scan(lines: Iterable[str], file: str | None = None, framework: str | None = None) -> Scan:
    """Each graph with its place, or the error in its stead."""
    return bilexical.tell_frameworks(_scan(lines, file), framework)


def _scan(lines: Iterable[str], file: str | None) -> Scan:
    for number, block in blocks(lines):
        comments = [line for line in block if line[0] == "#" and not _VERSION.fullmatch(line)]
        # An id alone is a graph without words; other comments alone are a header.
        if any(line[0] != "#" for line in block) or (len(comments) == 1 and _ID.fullmatch(block[-1])):
            id = unescape(comments[-1][1:].strip()) or None if comments else None
            yield attempt(Place(file, number, item=id), _graph, block, id)


def _graph(block: list[str], id: str | None) -> Graph:
    rows = rows_of(block)
    _check_rows(rows)
    predicates = [index for index, row in enumerate(rows) if row.cells[5] == "+"]
    fixed = len(rows[0].cells) - len(predicates) if rows else _FIXED_COLUMNS
    if fixed not in (_FIXED_COLUMNS, _FIXED_COLUMNS + 1):
        cause = f"{len(predicates)} predicates need {_FIXED_COLUMNS + 1 + len(predicates)} columns, or one less in 2014"
        raise rows[0].error(f"{cause}; found {len(rows[0].cells)}")
    edges = tuple(
        Edge(source, target, unescape(label))
        for target, row in enumerate(rows)
        for source, label in zip(predicates, row.cells[fixed:], strict=True)
        if label != BLANK
    )
    tops = tuple(index for index, row in enumerate(rows) if row.cells[4] == "+")
    text, anchors = spell_text(unescape(row.cells[1]) for row in rows)
    nodes = []
    for index in sorted({*predicates, *tops, *(edge.target for edge in edges)}):
        _, form, lemma, tag, _, _, frame = [*rows[index].cells[:fixed], BLANK][: _FIXED_COLUMNS + 1]
        label = unescape(form if lemma == BLANK else lemma)
        nodes.append(Node(index, label, bilexical.properties_of(tag, frame), (anchors[index],)))
    words = (loose_word(text, *at, *map(unescape, row.cells[2:4])) for row, at in zip(rows, anchors, strict=True))
    syntax = Syntax(text, tuple(words), id=id)
    return Graph(bilexical.UNTOLD, tuple(nodes), edges, tops, id, text, syntax=syntax, textless=True)


def _check_rows(rows: list[Row]) -> None:
    width = max(len(rows[0].cells), _FIXED_COLUMNS) if rows else 0
    for number, row in enumerate(rows, 1):
        if len(row.cells) != width:
            raise row.error(f"expected {width} columns between tabs, found {len(row.cells)}")
        if row.cells[0] != str(number):
            raise row.error(f"expected word {number}, found {row.cells[0][:30]!r}")
        if not _SIGNS.issuperset(row.cells[4:6]):
            raise row.error("the columns TOP and PRED must be + or -")
        if not all(map(str.strip, row.cells)):
            raise row.error(f"a column is empty; write {BLANK} for no value")
