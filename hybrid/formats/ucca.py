"""UCCA's standard XML: a `<root>` element for each passage, with a layer of words and a layer of units.

Each `<root>` is parsed alone. The parser so never sees a document type, and can neither expand an entity nor fetch
anything; and passages may follow one another in a stream, as they do when we write them, one a line.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from hybrid.errors import GraphError, HybridError, Place
from hybrid.formats import passages
from hybrid.formats.comments import extras_of
from hybrid.formats.escapes import escaper, unescape
from hybrid.formats.items import Scan, attempt, only_graph
from hybrid.formats.words import spell_text, text_of, words_around
from hybrid.graph import REMOTE, Anchor, Edge, Graph, Node
from hybrid.limits import Block, check_size

_BOUNDARY = re.compile(r"<!--|-->|<root(?![^\s>])|</root\s*>")
_PASSAGE_ID = re.compile(r"""<root[^<>]*?\spassageID=["']([^"'<>]*)""")
_XML_NAME = re.compile(r"(?!xml)[A-Za-z_][A-Za-z0-9_.-]*")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_ROOT_UNIT = "1.1"
_IMPLICIT = (("implicit", True),)
_escape = escaper(r"\ufeff")


class Passage(NamedTuple):
    graph: Graph
    """All of it, with its implicit units but without linkages."""
    words: list[Anchor]
    paragraph_ends: list[int]

    def sentences(self) -> list[Graph]:
        """Their ids add 000, 001 and so on to the passage's, as in the `ucca` package; a lone sentence keeps it."""
        graph = self.graph
        if not graph.textless:
            return [graph]
        ends = set(passages.sentence_ends(graph, self.words, self.paragraph_ends))
        lasts = [index + 1 for index, (_, end) in enumerate(self.words) if end in ends]
        spans = [(self.words[first][0], self.words[last - 1][1]) for first, last in pairwise([0, *lasts])] or [(0, 0)]
        ids = [graph.id and f"{graph.id}{number:03}" for number in range(len(spans))] if spans[1:] else [graph.id]
        return passages.cut(graph, spans, ids)


def decode(text: str) -> Graph:
    """Read a passage of one sentence."""
    return only_graph(scan, text)


def encode(graph: Graph) -> str:
    """Write a passage, which is a whole XML document, on one line."""
    if len(graph.tops) != bool(graph.nodes):
        raise GraphError(f"it has {len(graph.tops)} tops")
    text = text_of(graph)
    words = words_around(graph, (anchor for node in graph.nodes for anchor in node.anchors))
    terminals = {word.start: f"0.{number}" for number, word in enumerate(words, 1)}
    # A sign that is a unit of its own, as the connector & is, counts as a word.
    meaningful = {edge.target for edge in graph.edges if edge.label != "U"}
    signs = {node.anchors[0][0] for node in graph.nodes if len(node.anchors) == 1 and node.id in meaningful}
    marks = {word.start for word in words if not any(map(str.isalnum, word.form))} - signs
    # The `ucca` package reads the values of <extra> as JSON.
    extra = {key: value for key, value in extras_of(graph).items() if _XML_NAME.fullmatch(key)} | {"text": text}
    parts = [
        f'<root annotationID="0" passageID={_attribute(graph.id or "1")}><attributes /><extra',
        *(f' {key}="{json.dumps(value).translate(_ENTITIES)}"' for key, value in extra.items()),
        ' /><layer layerID="0"><attributes />',
    ]
    for number, word in enumerate(words, 1):
        parts.append(
            f'<node ID="0.{number}" type="{"Punctuation" if word.start in marks else "Word"}"><attributes paragraph="1"'
            f' paragraph_position="{number}" text={_attribute(text[word.start : word.end])} /></node>'
        )
    parts += ['</layer><layer layerID="1"><attributes />', *_unit_elements(graph, terminals, marks), "</layer></root>"]
    return "".join(parts)


def scan(lines: Iterable[str], file: str | None = None) -> Scan:
    """Each sentence's graph with its passage's place, or a passage's error in their stead."""
    for place, passage in scan_passages(lines, file):
        if isinstance(passage, HybridError):
            yield place, passage
        else:
            yield from ((place._replace(item=graph.id), graph) for graph in passage.sentences())


def scan_passages(lines: Iterable[str], file: str | None = None) -> Iterator[tuple[Place, Passage | HybridError]]:
    is_empty = True
    for number, text in _elements(lines):
        is_empty, id = False, _PASSAGE_ID.match(text)
        yield attempt(Place(file, number, item=id[1] if id else None), _passage, text)
    if is_empty:
        yield Place(file), GraphError("expected UCCA's standard XML, but found no <root> element", Place(file))


@lru_cache(maxsize=8192)
def _attribute(value: str) -> str:
    return f'"{_escape(value).translate(_ENTITIES)}"'


def _unit_elements(graph: Graph, terminals: dict[int, str], marks: set[int]) -> Iterator[str]:
    nodes = sorted(graph.nodes, key=lambda node: node.id not in graph.tops) or [Node(0)]
    ids = {node.id: f"1.{number}" for number, node in enumerate(nodes, 1)}
    # Parallel edges are one edge with several categories.
    categories: dict[int, dict[tuple[int, bool], list[str]]] = defaultdict(lambda: defaultdict(list))
    for edge in graph.edges:
        if not edge.label or (edge.attributes and any(name != "remote" for name, _ in edge.attributes)):
            raise GraphError(f"the edge {edge.source} -> {edge.target} has no label, or another attribute than remote")
        categories[edge.source][edge.target, edge.is_remote].append(edge.label)
    punctuation = {edge.target for edge in graph.edges if edge.label == "U"} - {*graph.tops, *categories}
    for node in nodes:
        if node.label is not None or node.properties not in ((), _IMPLICIT):
            raise GraphError(f"node {node.id} has a label or a property")
        is_mark = node.id in punctuation and node.anchors and all(start in marks for start, _ in node.anchors)
        yield f'<node ID="{ids[node.id]}" type="{"PNCT" if is_mark else "FN"}">'
        yield '<attributes implicit="True" />' if node.properties else "<attributes />"
        for start, _ in node.anchors:
            yield f'<edge toID="{terminals[start]}"{_rest_of_edge(False, "Terminal")}'
        for (unit, is_remote), tags in categories.get(node.id, {}).items():
            yield f'<edge toID="{ids[unit]}"{_rest_of_edge(is_remote, *tags)}'
        yield "</node>"


@lru_cache(maxsize=256)
def _rest_of_edge(is_remote: bool, *tags: str) -> str:
    attributes = '<attributes remote="True" />' if is_remote else "<attributes />"
    categories = "".join(f"<category tag={_attribute(tag)} />" for tag in tags)
    return f" type={_attribute(tags[0])}>{attributes}{categories}</edge>"


def _elements(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The first line and the text of each `<root>`. One that lacks a tag, or an open comment, comes out too."""
    parts: Block[str] | None = None
    first, comment = 1, 0  # the line on which the open comment starts
    for number, line in enumerate(lines, 1):
        start = 0
        for mark in _BOUNDARY.finditer(line):
            if comment or mark[0] in ("<!--", "-->"):
                comment = 0 if mark[0] == "-->" else comment or number
            elif mark[0] == "<root":
                if parts is not None:
                    yield first, "\n".join([*parts, line[start : mark.start()]])
                parts, first, start = Block(), number, mark.start()
            else:
                yield (number, mark[0]) if parts is None else (first, "\n".join([*parts, line[start : mark.end()]]))
                parts = None
        if parts is not None:
            parts.append(line[start:].rstrip("\r\n"))
    if parts is not None:
        yield first, "\n".join(parts)
    elif comment:
        yield comment, "<!--"


def _passage(xml: str) -> Passage:
    check_size(xml)
    try:
        root = fromstring(xml)
    except ParseError as error:
        line, column = error.position
        raise GraphError(f"not XML: {ErrorString(error.code)}", Place(line=line, column=column + 1)) from None
    except UnicodeError:
        raise GraphError("not XML: it holds half of a surrogate pair") from None
    terminals, units = (root.findall(f"layer[@layerID='{layer}']/node") for layer in "01")
    if not any(unit.get("ID") == _ROOT_UNIT for unit in units):
        raise GraphError(f"expected UCCA's standard XML, with the unit {_ROOT_UNIT} in layer 1")
    extras = {key: _json_or_text(value) for key, value in _attributes(root, "extra").items()}
    text = extras.pop("text", None)
    forms = [unescape(_attributes(terminal).get("text", "")) for terminal in terminals]
    if not all(map(str.strip, forms)):
        raise GraphError("a terminal has no text")
    paragraphs = [_attributes(terminal).get("paragraph") for terminal in terminals]
    stops = [index for index, (this, next) in enumerate(pairwise([*paragraphs, -1]), 1) if this != next]
    words = _find_words(text, forms) if isinstance(text, str) else None
    if textless := words is None:
        text, words = _spell_paragraphs(forms, stops)
    anchors = {terminal.get("ID"): anchor for terminal, anchor in zip(terminals, words, strict=True)}
    graph = _unit_graph(units, anchors)
    graph = replace(graph, id=unescape(root.get("passageID", "")) or None, input=text, extras=extras, textless=textless)
    return Passage(graph, words, [words[stop - 1][1] for stop in stops])


def _unit_graph(units: list[Element], anchors: dict[str | None, Anchor]) -> Graph:
    linkages = {unit.get("ID") for unit in units if unit.get("type") == "LKG"} - {_ROOT_UNIT}
    units = [unit for unit in units if unit.get("ID") not in linkages]
    ids = {unit.get("ID"): number for number, unit in enumerate(units)}
    if len(ids) < len(units):
        raise GraphError("two units have the same ID")
    nodes: list[Node] = []
    edges: list[Edge] = []
    for number, unit in enumerate(units):
        own = []
        for edge in unit.findall("edge"):
            target = edge.get("toID")
            if target in anchors:
                own.append(anchors[target])
            elif target in ids:
                tags = [category.get("tag") for category in edge.findall("category")] or [edge.get("type")]
                attributes = REMOTE if _attributes(edge).get("remote") == "True" else ()
                edges += (Edge(number, ids[target], tag and unescape(tag), attributes) for tag in dict.fromkeys(tags))
            elif target not in linkages:
                raise GraphError(f"an edge of unit {unit.get('ID')} leads to {target}, which does not exist")
        properties = _IMPLICIT if _attributes(unit).get("implicit") == "True" else ()
        nodes.append(Node(number, None, properties, tuple(sorted(own))))
    if len(nodes) == 1 and nodes[0] == Node(0):
        return Graph("ucca")
    return Graph("ucca", tuple(nodes), tuple(edges), (ids[_ROOT_UNIT],))


def _attributes(element: Element, tag: str = "attributes") -> dict[str, str]:
    child = element.find(tag)
    return {} if child is None else child.attrib


def _json_or_text(value: str) -> Any:
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        return value


def _find_words(text: str, forms: list[str]) -> list[Anchor] | None:
    words, end = [], 0
    for form in forms:
        if (start := text.find(form, end)) < 0:
            return None
        words.append((start, end := start + len(form)))
    return words


def _spell_paragraphs(forms: list[str], stops: list[int]) -> tuple[str, list[Anchor]]:
    texts, words, offset = [], [], 0
    for start, stop in pairwise([0, *stops]):
        text, anchors = spell_text(forms[start:stop])
        texts.append(text)
        words += [(offset + first, offset + last) for first, last in anchors]
        offset += len(text) + 1
    return "\n".join(texts), words
