"""PENMAN, the notation of AMR. Any graph can be written in it; what is read is taken to be AMR."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import penman

from hybrid.errors import GraphError, HybridError, LimitError, Place
from hybrid.graph import Edge, Graph, Node, Value
from hybrid.inversion import normal_role, orient, root_candidates
from hybrid.limits import check_nesting, check_size

_STRING = re.compile(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"')
_NOT_GRAPH = re.compile(rf"{_STRING.pattern}|(?<![^\s()])#.*")
_ALIGNMENT = re.compile(r"~(?:[a-z]\.?)?[0-9]+(?:,[0-9]+)*$")
_SYMBOL = re.compile(r'[^\s"()/:~#\\\x00-\x1f][^\s"()/:~\\\x00-\x1f]*')
_NOT_IN_ROLE = re.compile(r'[\s"()/:~]')
_BARE_CONSTANT = re.compile(r"[+-]|-?[0-9]+(?:\.[0-9]+)?")
_MODES = ("imperative", "interrogative", "expressive")
_METADATA_KEY = re.compile(r"(?:^|\s)::(?=\S)")
# Keys whose value is the user's text, and so runs to the end of its line whatever it holds.
_TEXT_KEY = re.compile(r"(?:^|\s)::(snt|tok)(?:\s|$)")
_MRP_FIELDS = ("flavor", "version")


def decode(text: str) -> Graph:
    """Read one graph, with its metadata comments."""
    results = [result for _, result in scan(text.removeprefix("\ufeff").splitlines(keepends=True))]
    for result in results:
        if isinstance(result, HybridError):
            raise result
    if len(results) != 1 or not isinstance(results[0], Graph):
        raise GraphError(f"expected one PENMAN graph, found {len(results)}")
    return results[0]


def encode(graph: Graph, *, metadata: bool = True) -> str:
    """Write one tree for each connected part, by default under comments with the id and the sentence."""
    comments = [f"# ::{key} {value}".rstrip() for key, value in _metadata(graph).items()] if metadata else []
    try:
        return "\n".join([*comments, *(penman.format(tree, indent=4) for tree in _trees(graph))])
    except RecursionError:
        raise LimitError("the graph is too deep to write as PENMAN; write it as MRP", Place(item=graph.id)) from None


def scan(lines: Iterable[str], file: str | None = None) -> Iterator[tuple[Place, Graph | HybridError]]:
    """Each graph with its place, or the error in its stead."""
    for number, metadata, text in _blocks(lines):
        place = Place(file, number, item=metadata.get("id"))
        try:
            for tree in _parse(text):
                yield place, _from_tree(tree, metadata)
                metadata = {}
        except HybridError as error:
            yield place, error.within(place)


def to_penman(graph: Graph) -> penman.Graph:
    first, *others = (penman.interpret(tree) for tree in _trees(graph))
    for other in others:
        first |= other
    first.metadata = _metadata(graph)
    return first


def from_penman(graph: penman.Graph) -> Graph:
    try:
        return _from_tree(penman.configure(graph), dict(graph.metadata))
    except penman.exceptions.LayoutError as error:
        raise GraphError(f"not one connected graph: {error}", Place(item=graph.metadata.get("id"))) from None


def read_metadata(comment: str) -> dict[str, str]:
    """The `::key value` pairs of one comment line."""
    head, *text = _TEXT_KEY.split(comment.strip().lstrip("#"), maxsplit=1)
    pairs = (field.partition(" ") for field in _METADATA_KEY.split(head)[1:])
    metadata = {key: value.strip() for key, _, value in pairs}
    return metadata | ({text[0]: text[1].strip()} if text else {})


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str], str]]:
    """The first line, the metadata and the text of each graph. A missing bracket does not swallow the next one."""
    metadata: dict[str, str] = {}
    block: list[str] = []
    start = depth = 0
    for number, line in enumerate(lines, 1):
        stripped = line.strip()
        after_gap = bool(block) and not block[-1].strip()
        is_next = stripped.startswith("# ::") or (
            stripped[:1] == "(" and (depth <= 0 or (line[0] == "(" and after_gap))
        )
        if block and (is_next or (depth <= 0 and stripped[:1] in ("", "#"))):
            yield start, metadata, "".join(block)
            metadata, block, depth = {}, [], 0
        if not block:
            start = number
            if stripped[:1] in ("", "#"):
                found = read_metadata(stripped) if stripped else {}
                metadata = found if "id" in found and "id" in metadata else metadata | found
                continue
        block.append(line if line.endswith("\n") else line + "\n")
        bare = _NOT_GRAPH.sub("", line) if '"' in line or "#" in line else line
        depth += bare.count("(") - bare.count(")")
    if block:
        yield start, metadata, "".join(block)


def _parse(text: str) -> Iterator[penman.Tree]:
    """`penman` passes over whatever follows a graph, so the brackets are checked here."""
    check_size(text)
    masked = _NOT_GRAPH.sub(lambda match: ("_" if match[0][0] == '"' else " ") * len(match[0]), text)
    ends, depth = [0], 0
    for bracket in re.finditer(r"[()]|\Z", masked):
        if not depth and (stray := masked[ends[-1] : bracket.end()].removesuffix("(").lstrip()):
            offset = masked.index(stray, ends[-1])
            found = text[offset:].split(None, 1)[0][:30]
            raise GraphError(f"expected a graph to start with '(', found {found!r}", Place.at(text, offset))
        if bracket[0]:
            depth += 1 if bracket[0] == "(" else -1
            check_nesting(depth)
            if not depth:
                ends.append(bracket.end())
    if depth:
        raise GraphError(f"the graph lacks {depth} closing bracket(s)", Place.at(text, len(text.rstrip())))
    if "#" in text:
        text = _NOT_GRAPH.sub(lambda match: match[0] if match[0][0] == '"' else " " * len(match[0]), text)
    try:
        yield from list(penman.iterparse(text.split("\n")))
    except penman.DecodeError as error:
        cause = f"not PENMAN: {error.message or 'unexpected text'}"
        raise GraphError(cause, Place(line=error.lineno, column=(error.offset or 0) + 1)) from None


def _from_tree(tree: penman.Tree, metadata: dict[str, str]) -> Graph:
    concepts: dict[str, str | None] = {}
    branches: list[tuple[str, str, str]] = []

    def visit(node: Any) -> None:
        variable, children = node
        if variable is None:
            raise GraphError("a node has no variable")
        concepts.setdefault(variable, None)
        for role, target in children:
            if role == "/":
                concept = None if target is None else _constant(target)
                if concepts[variable] not in (None, concept):
                    raise GraphError(f"the variable {variable} stands for both {concepts[variable]} and {concept}")
                concepts[variable] = concept
            elif target is None:
                raise GraphError(f"the role {role} of {variable} has no value")
            elif isinstance(target, tuple):
                branches.append((variable, _unaligned(role)[1:], target[0]))
                visit(target)
            else:
                branches.append((variable, _unaligned(role)[1:], _unaligned(str(target))))

    if tree.node != (None, []):
        visit(tree.node)
    ids = {variable: number for number, variable in enumerate(concepts)}
    properties = defaultdict(list)
    edges = []
    for variable, role, target in branches:
        if target in ids:
            edges.append(Edge(ids[variable], ids[target], role, (), normal_role(role)))
        else:
            properties[variable].append((role, _constant(target)))
    nodes = tuple(Node(ids[variable], concept, tuple(properties[variable])) for variable, concept in concepts.items())
    extras = {key: value for key, value in metadata.items() if key not in ("id", "snt")}
    graph = Graph(
        "amr", nodes, tuple(edges), (0,) if nodes else (), metadata.get("id") or None, metadata.get("snt"), None, extras
    )
    object.__setattr__(graph, "layout", penman.Tree(tree.node))
    return graph


def _unaligned(text: str) -> str:
    return _ALIGNMENT.sub("", text) if "~" in text else text


def _constant(text: object) -> str:
    atom = _unaligned(str(text))
    if not atom.startswith('"'):
        return atom
    try:
        return str(json.loads(atom, strict=False)) if "\\" in atom else atom[1:-1]
    except ValueError:  # an escape that JSON lacks
        return re.sub(r'\\(["\\])', r"\1", atom[1:-1])


def _metadata(graph: Graph) -> dict[str, str]:
    extras = {key: value for key, value in graph.extras.items() if key not in _MRP_FIELDS and isinstance(value, str)}
    fields = {"id": graph.id, "snt": graph.input, **extras}
    return {key: " ".join(value.splitlines()) for key, value in fields.items() if value is not None}


def _trees(graph: Graph) -> list[penman.Tree]:
    if graph.layout is not None:
        return [graph.layout]
    if not graph.nodes:
        return [penman.Tree(("a", [("/", "amr-empty")]) if graph.framework == "amr" else (None, []))]
    nodes = {node.id: node for node in graph.nodes}
    roots, edges = orient(graph.edges, root_candidates(graph), amr=graph.framework == "amr")
    outgoing = defaultdict(list)
    for edge in edges:
        outgoing[edge.source].append(edge)

    # Breadth first, so that a re-entrant node is spelt out where it is shallowest.
    letters: Counter[str] = Counter()
    written: dict[int, Any] = {}

    def start(node: Node) -> Any:
        letter = next((char for char in (node.label or "").lower() if "a" <= char <= "z"), "x")
        letters[letter] += 1
        concept = (
            [] if node.label is None else [("/", node.label if _SYMBOL.fullmatch(node.label) else _quoted(node.label))]
        )
        written[node.id] = (letter if letters[letter] == 1 else f"{letter}{letters[letter]}", concept)
        queue.append(node)
        return written[node.id]

    queue: list[Node] = []
    trees = [penman.Tree(start(nodes[root])) for root in roots]
    for node in queue:
        branches = written[node.id][1]
        branches += [(_role(name), _written_constant(node, name, value)) for name, value in node.properties]
        for edge in outgoing[node.id]:
            branches.append(
                (_role(edge.label), written[edge.target][0] if edge.target in written else start(nodes[edge.target]))
            )
    return trees


def _role(label: str | None) -> str:
    return ":" + _NOT_IN_ROLE.sub("-", label or "")


def _written_constant(node: Node, role: str, value: Value) -> str:
    text = str(value)
    is_bare = (_BARE_CONSTANT.fullmatch(text) and node.label != "name") or (role == "mode" and text in _MODES)
    return text if is_bare or (role, text) == ("wiki", "-") else _quoted(text)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())
