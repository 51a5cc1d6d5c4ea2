"""PENMAN, the notation of AMR.

A graph of another framework says so in a comment, gives its anchors as `:lnk "<0:4>"`, and stars its remote edges.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

import penman

from hybrid.errors import GraphError, HybridError, LimitError, Place
from hybrid.formats import brackets
from hybrid.formats.comments import from_comments, take_text, to_comments
from hybrid.formats.escapes import one_line, unescape, unquote
from hybrid.formats.items import Scan, only_graph
from hybrid.formats.trees import ANCHOR_ROLE, REMOTE_MARK, Tree, arrange, format_tree
from hybrid.graph import FLAVORS, REMOTE, Anchor, Edge, Graph, Node, Properties
from hybrid.inversion import directed, normal_role
from hybrid.limits import MOST_NESTING, check_size
from hybrid.tokens import tokenize

_ALIGNMENT = re.compile(f"{brackets.ALIGNMENT}$")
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
    with _within_stack(graph):
        return "\n".join(format_tree(tree, len(graph.nodes) + 1) for tree in arrange(graph))


def scan(lines: Iterable[str], file: str | None = None) -> Scan:
    """Each graph with its place, or the error in its stead."""
    for number, comments, text in brackets.split(lines):
        metadata: dict[str, str] = {}
        for found in map(_read_comment, comments):
            # A second id means that the comments so far were a file's header, or lost their graph.
            if "id" in found and "id" in metadata:
                metadata.clear()
            metadata |= found
        place = Place(file, number, item=metadata.get("id"))
        try:
            check_size("".join(comments))
            for tree in brackets.parse(text):
                yield place, _from_tree(tree, metadata)
                metadata = {}
        except HybridError as error:
            yield place, error.within(place)


def to_penman(graph: Graph) -> penman.Graph:
    with _within_stack(graph):
        first, *others = (penman.interpret(penman.Tree(tree)) for tree in arrange(graph))
    for other in others:
        first |= other
    first.metadata = _metadata(graph)
    return first


def from_penman(graph: penman.Graph) -> Graph:
    try:
        return _from_tree(penman.configure(graph).node, dict(graph.metadata))
    except RecursionError:
        raise LimitError("the graph is nested too deeply", Place(item=graph.metadata.get("id"))) from None
    except penman.exceptions.LayoutError as error:
        raise GraphError(f"not one connected graph: {error}", Place(item=graph.metadata.get("id"))) from None


@contextmanager
def _within_stack(graph: Graph) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise LimitError("the graph is too deep to write as PENMAN; write it as MRP", Place(item=graph.id)) from None


def _read_comment(comment: str) -> dict[str, str]:
    """The `::key value` pairs of one comment line."""
    head, *text = _TEXT_KEY.split(comment.strip().lstrip("#"), maxsplit=1)
    pairs = (field.partition(" ") for field in _METADATA_KEY.split(head)[1:])
    metadata = {key: value.strip() for key, _, value in pairs}
    return metadata | ({text[0]: text[1].strip()} if text else {})


def _from_tree(tree: Tree, metadata: dict[str, str]) -> Graph:
    fields = from_comments(metadata, _flatten)
    framework = fields.pop("framework") if fields.get("framework") in tuple(FLAVORS) else "amr"
    ids: dict[str, int] = {}
    concepts: dict[int, str | None] = {}
    branches: list[tuple[int, str, str]] = []
    if tree != (None, []):
        _visit(tree, ids, concepts, branches)
    properties: dict[int, list[tuple[str, str]]] = defaultdict(list)
    anchors: dict[int, list[Anchor]] = defaultdict(list)
    edges = []
    for source, written, target in branches:
        name, is_turned, rest = _read_role(written, framework)
        if target in ids:
            edges.append(Edge(ids[target], source, *rest) if is_turned else Edge(source, ids[target], *rest))
        elif framework != "amr" and name == ANCHOR_ROLE and (span := _ANCHOR.fullmatch(_constant(target))):
            anchors[source].append((int(span[1]), int(span[2])))
        else:
            properties[source].append((unescape(name), _constant(target)))
    nodes = [
        Node(id, concepts.get(id), tuple(properties.get(id, ())), tuple(anchors.get(id, ()))) for id in ids.values()
    ]
    id, text = take_text(fields, "id") or None, take_text(fields, "snt")
    graph = Graph(framework, tuple(nodes), tuple(edges), (0,) if nodes else (), id, text, None, fields)
    object.__setattr__(graph, "layout", penman.Tree(tree))
    return graph


def _visit(
    tree: Tree, ids: dict[str, int], concepts: dict[int, str | None], branches: list[tuple[int, str, str]]
) -> None:
    """Number the variables, and gather their concepts and their other branches, each with its role and value."""
    variable, children = tree
    if variable is None:
        raise GraphError("a node has no variable")
    id = ids.setdefault(variable, len(ids))
    for role, target in children:
        if role == "/":
            concept = None if target is None else _constant(target)
            if concepts.get(id) not in (None, concept):
                raise GraphError(f"the variable {variable} stands for both {concepts[id]} and {concept}")
            concepts[id] = concept
        elif isinstance(target, tuple):
            branches.append((id, role, target[0]))
            _visit(target, ids, concepts, branches)
        elif target is None:
            raise GraphError(f"the role {role} of {variable} has no value")
        else:
            branches.append((id, role, _unaligned(str(target))))


@lru_cache(maxsize=4096)
def _read_role(written: str, framework: str) -> tuple[str, bool, tuple[str | None, Properties, str | None]]:
    """Its name; whether its edge is to be turned back; and that edge's label, attributes and normal label.

    An AMR edge keeps its written direction. Any other was turned only to make a tree.
    """
    name = _unaligned(written)[1:]
    if framework == "amr":
        return name, False, (unescape(name), (), normal_role(unescape(name)))
    source, label, _ = directed(Edge(0, 1, name.removesuffix(REMOTE_MARK)))
    return name, source == 1, (unescape(label) or None, REMOTE if name.endswith(REMOTE_MARK) else (), None)


def _unaligned(text: str) -> str:
    return _ALIGNMENT.sub("", text) if "~" in text else text


@lru_cache(maxsize=8192, typed=True)
def _constant(text: object) -> str:
    atom = _unaligned(str(text))
    return unquote(atom) if atom.startswith('"') else atom


def _metadata(graph: Graph) -> dict[str, str]:
    own = {"id": graph.id, "snt": graph.input}
    return to_comments(graph, own if graph.framework == "amr" else own | {"framework": graph.framework}, _flatten)


def _flatten(text: str) -> str:
    """`penman` takes a double colon anywhere in a comment for the start of a key."""
    return _DOUBLE_COLON.sub(": ", one_line(text)) if "::" in text else one_line(text)
