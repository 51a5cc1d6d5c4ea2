"""Laying a graph out as PENMAN trees."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from hybrid.errors import LimitError
from hybrid.formats.escapes import UNWRITABLE, escaper, quote
from hybrid.graph import Graph, Node
from hybrid.inversion import orient, root_candidates
from hybrid.tokens import Token

ANCHOR_ROLE = "lnk"
REMOTE_MARK = "*"

Tree = tuple[str | None, list[tuple[str, Any]]]
"""As in `penman`: a variable and its branches, each a role and a tree, a variable or a constant."""

_SYMBOL = re.compile(rf'(?!#)[^\s"()/:~\\{UNWRITABLE}]+')
_LETTER = re.compile("[a-z]")
_BARE_CONSTANT = re.compile(r"[+-]|-?[0-9]+(?:\.[0-9]+)?")
_MODES = ("imperative", "interrogative", "expressive")
_INDENT = "    "
_START, _END = attrgetter("start"), attrgetter("end")
_escape_role = escaper(r'[\s"()/:~]|\*$')


def arrange(graph: Graph, tokens: Sequence[Token] = (), *, anchors: bool = False) -> list[Tree]:
    """A tree for each connected part. Nodes are aligned to the `tokens`, and with `anchors` they give their own."""
    if graph.layout is not None:
        return [graph.layout.node]
    if not graph.nodes:
        return [("a", [("/", "amr-empty")]) if graph.framework == "amr" else (None, [])]
    nodes = {node.id: node for node in graph.nodes}
    roots, edges = orient(graph.edges, root_candidates(graph), amr=graph.framework == "amr")
    outgoing = defaultdict(list)
    for edge in edges:
        outgoing[edge.source].append(edge)

    # Breadth first, so that a re-entrant node is spelt out where it is shallowest.
    letters: dict[str, int] = {}
    trees: dict[int, Tree] = {}
    queue: list[int] = []

    def start(id: int) -> Tree:
        node = nodes[id]
        letter, concept = _concept(node.label)
        count = letters[letter] = letters.get(letter, 0) + 1
        branches = [] if concept is None else [("/", concept)]
        if node.properties:
            branches += [(_role(name), _constant(node, name, str(value))) for name, value in node.properties]
        if tokens:
            branches = _aligned(branches, node, tokens)
        if anchors:
            branches += [(f":{ANCHOR_ROLE}", f'"<{first}:{last}>"') for first, last in node.anchors]
        trees[id] = (letter if count == 1 else f"{letter}{count}", branches)
        queue.append(id)
        return trees[id]

    tops = list(map(start, roots))
    for id in queue:
        for edge in outgoing.get(id, ()):
            role = _role(edge.label) + REMOTE_MARK if edge.is_remote else _role(edge.label)
            trees[id][1].append((role, trees[edge.target][0] if edge.target in trees else start(edge.target)))
    return tops


def format_tree(tree: Tree, most_levels: int, indent: str = "\n" + _INDENT) -> str:
    """What `penman.format` gives with an indent of four, but faster, and with a limit on nesting."""
    variable, branches = tree
    if not most_levels:
        raise LimitError(f"it would be nested more than {len(indent) // len(_INDENT) - 1} levels deep")
    if not branches:
        return f"({variable or ''})"
    parts = []
    for role, target in branches:
        if isinstance(target, tuple):
            target = format_tree(target, most_levels - 1, indent + _INDENT)
        parts.append(f"{role} {target}" if target else role)
    return f"({variable} {indent.join(parts)})"


@lru_cache(maxsize=8192)
def _concept(label: str | None) -> tuple[str, str | None]:
    """The letter of its variable, and its written form."""
    if label is None:
        return "x", None
    letter = _LETTER.search(label.lower())
    return letter[0] if letter else "x", label if _SYMBOL.fullmatch(label) else quote(label)


@lru_cache(maxsize=1024)
def _role(label: str | None) -> str:
    return ":" + _escape_role(label or "")


def _constant(node: Node, role: str, text: str) -> str:
    is_bare = (_BARE_CONSTANT.fullmatch(text) and node.label != "name") or (role == "mode" and text in _MODES)
    return text if is_bare or (role, text) == ("wiki", "-") else quote(text)


def _aligned(branches: list[tuple[str, str]], node: Node, tokens: Sequence[Token]) -> list[tuple[str, str]]:
    """The concept gets all of the node's tokens, and a constant the one of them that spells it."""
    runs = (range(bisect_right(tokens, a, key=_END), bisect_left(tokens, b, key=_START)) for a, b in node.anchors)
    own = sorted(set().union(*runs))
    unused = own.copy()
    aligned = []
    for role, target in branches:
        indices = own
        if role != "/":
            spellers = (index for index in unused if target in (tokens[index].form, quote(tokens[index].form)))
            indices = [] if role == ":wiki" or (index := next(spellers, None)) is None else [index]
            unused = [index for index in unused if index not in indices]
        aligned.append((role, f"{target}~e.{','.join(map(str, indices))}" if indices else target))
    return aligned
