"""PENMAN, the notation of AMR.

A graph of another framework says so in a comment, gives its anchors as `:lnk "<0:4>"`, and stars its remote edges.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import penman

from hybrid.errors import GraphError, HybridError, LimitError, Place
from hybrid.formats.comments import from_comments, take_text, to_comments
from hybrid.formats.escapes import one_line, unescape, unquote
from hybrid.formats.items import Scan, only_graph
from hybrid.formats.trees import ANCHOR_ROLE, REMOTE_MARK, arrange, format_tree
from hybrid.graph import FLAVORS, REMOTE, Edge, Graph, Node
from hybrid.inversion import directed, normal_role
from hybrid.limits import MOST_NESTING, check_nesting, check_size
from hybrid.tokens import tokenize

# One that is not closed runs to the end of its line; to search on from each quote in it would take quadratic time.
_STRING = re.compile(r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?')
_NOT_GRAPH = re.compile(rf"{_STRING.pattern}|(?<![^\s()])#.*")
_ALIGNMENT = re.compile(r"~(?:[a-z]\.?)?[0-9]+(?:,[0-9]+)*$")
_ANCHOR = re.compile(r"<([0-9]{1,18}):([0-9]{1,18})>")
_METADATA_KEY = re.compile(r"(?:^|\s)::(?=\S)")
# Keys whose value is the user's text, and so runs to the end of its line whatever it holds.
_TEXT_KEY = re.compile(r"(?:^|\s)::(snt|tok)(?:\s|$)")
_DOUBLE_COLON = re.compile(r":(?=:)")


def decode(text: str) -> Graph:
    """Read one graph, with its metadata comments."""
    return only_graph(scan, text)


def encode(graph: Graph, *, alignments: bool = False) -> str:
    """Write one tree under comments with the id and the sentence.

    With `alignments`, each anchored node names its tokens, which a `::tok` comment lists.
    """
    is_aligned = alignments and any(node.anchors for node in graph.nodes) and graph.layout is None
    tokens = tokenize(graph.input or "") if is_aligned else []
    trees = arrange(graph, tokens, anchors=graph.framework != "amr")
    if len(trees) > 1:
        raise GraphError(f"it is in {len(trees)} parts", Place(item=graph.id))
    if len(graph.tops) != bool(graph.nodes):
        raise GraphError(f"it has {len(graph.tops) or 'no'} tops", Place(item=graph.id))
    if tokens:
        graph = replace(graph, extras={**graph.extras, "tok": " ".join(token.form for token in tokens)})
    lines = [f"# ::{key} {value}" if value else f"# ::{key}" for key, value in _metadata(graph).items()]
    lines.append(format_tree(trees[0], MOST_NESTING))
    return "\n".join(lines)


def show(graph: Graph) -> str:
    """A tree for each connected part, without comments or anchors."""
    try:
        return "\n".join(format_tree(tree, len(graph.nodes) + 1) for tree in arrange(graph))
    except RecursionError:
        raise LimitError("the graph is too deep to write as PENMAN; write it as MRP", Place(item=graph.id)) from None


def scan(lines: Iterable[str], file: str | None = None) -> Scan:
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
    first, *others = (penman.interpret(penman.Tree(tree)) for tree in arrange(graph))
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
    concepts, branches = _read_tree(tree)
    ids = {variable: number for number, variable in enumerate(concepts)}
    fields = from_comments(metadata, _flatten)
    framework = fields.pop("framework") if fields.get("framework") in tuple(FLAVORS) else "amr"
    properties, anchors = defaultdict(list), defaultdict(list)
    edges = []
    for variable, role, target in branches:
        if target in ids:
            edges.append(_edge(ids[variable], ids[target], role, framework))
        elif framework != "amr" and role == ANCHOR_ROLE and (span := _ANCHOR.fullmatch(_constant(target))):
            anchors[variable].append((int(span[1]), int(span[2])))
        else:
            properties[variable].append((unescape(role), _constant(target)))
    nodes = tuple(
        Node(ids[variable], concept, tuple(properties.get(variable, ())), tuple(anchors.get(variable, ())))
        for variable, concept in concepts.items()
    )
    id, text = take_text(fields, "id") or None, take_text(fields, "snt")
    graph = Graph(framework, nodes, tuple(edges), (0,) if nodes else (), id, text, None, fields)
    object.__setattr__(graph, "layout", penman.Tree(tree.node))
    return graph


def _read_tree(tree: penman.Tree) -> tuple[dict[str, str | None], list[tuple[str, str, str]]]:
    """Each variable's concept, and the other branches as variable, role and value."""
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
    return concepts, branches


def _edge(source: int, target: int, role: str, framework: str) -> Edge:
    """An AMR edge keeps its written direction; any other was turned only to make a tree, and is turned back."""
    if framework == "amr":
        return Edge(source, target, unescape(role), (), normal_role(unescape(role)))
    source, label, target = directed(Edge(source, target, role.removesuffix(REMOTE_MARK)))
    return Edge(source, target, unescape(label) or None, REMOTE if role.endswith(REMOTE_MARK) else ())


def _unaligned(text: str) -> str:
    return _ALIGNMENT.sub("", text) if "~" in text else text


def _constant(text: object) -> str:
    atom = _unaligned(str(text))
    return unquote(atom) if atom.startswith('"') else atom


def _metadata(graph: Graph) -> dict[str, str]:
    own = {"id": graph.id, "snt": graph.input}
    return to_comments(graph, own if graph.framework == "amr" else own | {"framework": graph.framework}, _flatten)


def _flatten(text: str) -> str:
    """`penman` takes a double colon anywhere in a comment for the start of a key."""
    return _DOUBLE_COLON.sub(": ", one_line(text)) if "::" in text else one_line(text)
