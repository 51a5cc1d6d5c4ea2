"""The native text of EDS, as the LKB and PyDelphin write it. It holds anchors, but not the sentence."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hybrid.errors import GraphError, HybridError, Place
from hybrid.formats.escapes import escaper, quote, unescape, unquote
from hybrid.formats.items import Scan, only_graph
from hybrid.graph import Edge, Graph, Node
from hybrid.limits import Block, check_size

_SYMBOL = r"[^\s:,<(\[\]{}]++"
_OPENING = re.compile(r"\s*+(?:#[^\s{]++\s*+)?\{")
_ID = re.compile(r"#[^\s{]+")
_HEAD = re.compile(
    rf"""\s*+ (?:\#(?P<id>[^\s{{]++) \s*+)? \{{ \s*+
    (?: (?P<top>{_SYMBOL})? \s*+ : (?= \s*+ (?: [(|}}] | {_SYMBOL} : ) | [ \t]*\n ) )?
    \s*+ (?: \( [a-z ]* \) )?  # "(cyclic fragmented)"
    """,
    re.VERBOSE,
)
_FEATURES = re.compile(rf"{_SYMBOL}(?:,? {_SYMBOL} {_SYMBOL})*")
_NODE = re.compile(
    rf"""\s*+ \|? \s*+ (?P<name>{_SYMBOL}) : (?P<label>[^\s<(\[{{]++)
    (?: < (?: (?P<start>\d{{1,18}}) : (?P<end>\d{{1,18}}) | [^<>\n]* ) > )?
    (?: \( (?P<constant> " (?:[^"\\\n]|\\.)*+ " ) \) )?
    (?: \{{ (?P<variable>[^{{}}]*+) \}} )?
    \[ (?P<arguments>[^\[\]]*+) \]
    """,
    re.VERBOSE,
)
_END = re.compile(r"\s*+\}\s*+")
_escape = escaper(r"[\s:,<(\[\]{}]|^[#|]")
_escape_id = escaper(r"[\s{]")


def decode(text: str) -> Graph:
    """Read one graph."""
    return only_graph(scan, text)


def encode(graph: Graph) -> str:
    """Write one graph under its id, with the blank line that ends it."""
    if len(graph.tops) > 1:
        raise GraphError(f"it has {len(graph.tops)} tops")
    arguments: dict[int, dict[str, int]] = defaultdict(dict)
    for source, target, role, attributes, _, _ in graph.edges:
        if not role or attributes:
            raise GraphError(f"the edge {source} -> {target} has {'attributes' if role else 'no label'}")
        if role in arguments[source]:
            raise GraphError(f"node {source} has two {role} edges")
        arguments[source][role] = target
    # As in DELPH-IN's files, quantifiers are _1, what they bind is x2, and the rest e3.
    bound = {source: own["BV"] for source, own in arguments.items() if "BV" in own}
    sorts = dict.fromkeys(bound.values(), "x") | dict.fromkeys(bound, "_")
    names = {node.id: f"{sorts.get(node.id, 'e')}{number}" for number, node in enumerate(graph.nodes, 1)}
    lines = [f"#{_escape_id(graph.id)}"] if graph.id else []
    lines.append(f"{{{names[graph.tops[0]] if graph.tops else ''}:")
    for node in graph.nodes:
        own = arguments.get(node.id)
        edges = ", ".join([f"{_escape(role)} {names[target]}" for role, target in own.items()]) if own else ""
        lines.append(f" {names[node.id]}:{_predication(node, sorts.get(node.id, 'e'))}[{edges}]")
    return "\n".join(lines) + "\n}\n"


def scan(lines: Iterable[str], file: str | None = None) -> Scan:
    """Each graph with its place, or the error in its stead."""
    for number, text in _blocks(lines):
        place, position, counted = Place(file, number), 0, 0
        try:
            check_size(text)
            while position < len(text):
                line = (place.line or number) + text.count("\n", counted, position)
                head = _HEAD.match(text, counted := position)
                place = Place(file, line, item=unescape(head["id"]) if head and head["id"] else None)
                if head is None:
                    raise _unexpected("an EDS that starts with '{'", text, position)
                graph, position = _graph(text, head, place.item)
                yield place, graph
        except HybridError as error:
            yield place, error.within(place._replace(line=number))


def _predication(node: Node, sort: str) -> str:
    if not node.label or len(node.anchors) > 1:
        raise GraphError(f"node {node.id} has {'several anchors' if node.label else 'no label'}")
    text = _escape(node.label)
    for start, end in node.anchors:
        text += f"<{start}:{end}>"
    if not (node.properties or node.extras):
        return text
    properties = {name: str(value) for name, value in node.properties}
    if len(properties) < len(node.properties) or not all(name == "carg" or value for name, value in properties.items()):
        raise GraphError(f"node {node.id} has a property twice, or without a value")
    if "carg" in properties:
        text += f"({quote(properties.pop('carg'))})"
    if properties:
        features = ", ".join(f"{_escape(name)} {_escape(value)}" for name, value in properties.items())
        return f"{text}{{{sort} {features}}}"
    variable = dict(node.extras).get("variable")
    return f"{text}{{{variable}}}" if isinstance(variable, str) and _FEATURES.fullmatch(variable) else text


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The first line and the text of each graph, with its id but no comments. A missing brace swallows nothing."""
    block: Block[str] = Block()
    start, previous = 1, ""
    for number, line in enumerate(map(str.rstrip, lines), 1):
        bare = line.lstrip()
        if opens := bare[:1] in "#{" and _OPENING.match(bare):
            if any(block):
                yield start, "\n".join(block)
            has_id = _ID.fullmatch(previous) and bare[0] == "{"
            start, block = (number - 1, Block([previous])) if has_id else (number, Block())
        previous = bare or previous
        block.append("" if bare[:1] == "#" and not opens else line)
    if any(block):
        yield start, "\n".join(block)


def _graph(text: str, head: re.Match[str], id: str | None) -> tuple[Graph, int]:
    matches: dict[str, re.Match[str]] = {}
    position = head.end()
    while not (end := _END.match(text, position)):
        match = _NODE.match(text, position)
        if match is None:
            raise _unexpected("a node such as e2:_bark_v_1<5:9>[ARG1 x3], or '}'", text, position)
        if matches.setdefault(match["name"], match) is not match:
            raise GraphError(f"two nodes are called {match['name']}", Place.at(text, match.start("name")))
        position = match.end()
    ids = {name: number for number, name in enumerate(matches)}
    if head["top"] and head["top"] not in ids:
        raise GraphError(f"the top {head['top']} is not a node", Place.at(text, head.start("top")))
    edges = []
    for source, match in enumerate(matches.values()):
        for argument in filter(None, map(str.split, match["arguments"].split(","))):
            if len(argument) != 2 or argument[1] not in ids:
                cause = f"expected a role and a node of the graph, found {' '.join(argument)[:30]!r}"
                raise GraphError(cause, Place.at(text, match.start("arguments")))
            edges.append(Edge(source, ids[argument[1]], unescape(argument[0])))
    nodes = tuple(_node(number, match) for number, match in enumerate(matches.values()))
    tops = (ids[head["top"]],) if head["top"] else ()
    return Graph("eds", nodes, tuple(edges), tops, id, textless=True), end.end()


def _node(id: int, match: re.Match[str]) -> Node:
    return Node(
        id,
        unescape(match["label"]),
        (("carg", unquote(match["constant"])),) if match["constant"] else (),
        ((int(match["start"]), int(match["end"])),) if match["start"] else (),
        # Tense, number and the like are no properties in MRP 2019, and would count against its gold.
        (("variable", " ".join(match["variable"].split())),) if match["variable"] else (),
    )


def _unexpected(expected: str, text: str, position: int) -> GraphError:
    rest = text[position:].lstrip()
    found = repr(rest.partition("\n")[0][:40]) if rest else "nothing"
    return GraphError(
        f"expected {expected}, found {found}", Place.at(text, len(text) - len(rest) if rest else position)
    )
