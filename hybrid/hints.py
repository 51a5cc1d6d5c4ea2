"""The symbolic graph and the companion parse as features for the scorers.

A feature is a short string, hashed to a row of a table. Row 0 stands for no feature.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from hybrid.graph import Graph, Node
from hybrid.inversion import directed
from hybrid.symbolic.templates import is_frame
from hybrid.syntax import Syntax
from hybrid.tokens import Token

TOKEN_HINTS = 2048
PAIR_HINTS = 512
TOKEN_SLOTS = 8
PAIR_SLOTS = 2
_TAG, _RELATION, _NAME, _CONCEPT, _OTHER_CONCEPT, _ROLE_IN, _ROLES_OUT, _CONSTANTS = range(TOKEN_SLOTS)
_ROLE, _DEPENDENCY = range(PAIR_SLOTS)


class Hints(NamedTuple):
    """The root is position 0, and token t is position t + 1."""

    tokens: NDArray[np.int16]  # [position, slot]
    pairs: NDArray[np.int16]  # [feature, (source, target, slot, row)]


@lru_cache(4096)
def _row(slot: int, feature: str, rows: int = TOKEN_HINTS) -> int:
    return 1 + crc32(f"{slot} {feature}".encode(errors="replace")) % (rows - 1)


def find_hints(tokens: Sequence[Token], syntax: Syntax, symbolic: Graph) -> Hints:
    """Both the syntax and the symbolic AMR point into the text of the tokens."""
    ends = [token.end for token in tokens]
    grid = [[0] * TOKEN_SLOTS for _ in range(len(tokens) + 1)]
    pairs: dict[tuple[int, int, int], int] = {}

    def position(end: int) -> int:
        return min(bisect_left(ends, end) + 1, len(ends))

    def note(at: int, slot: int, feature: str) -> None:
        grid[at][slot] = _row(slot, feature)

    def join(source: int, target: int, slot: int, label: str) -> None:
        pairs[source, target, slot] = _row(slot, label, PAIR_HINTS)
        pairs.setdefault((target, source, slot), _row(slot, f"{label} reversed", PAIR_HINTS))

    words = [*(position(word.end) for word in syntax.words), 0]
    for at, word in zip(words, syntax.words, strict=False):
        note(at, _TAG, word.xpos)
        note(at, _RELATION, word.relation)
        join(words[word.head], at, _DEPENDENCY, word.relation)
    for first, last, kind, _ in syntax.entities:
        for index in range(first, last + 1):
            note(words[index], _NAME, f"{kind} {index == first} {index == last}")

    seats = {node.id: position(node.anchors[-1][1]) for node in symbolic.nodes if node.anchors and tokens}
    roles_out: dict[int, set[str]] = {}
    for head, role, dependent in map(directed, symbolic.edges):
        source, target, role = seats.get(head), seats.get(dependent), _general(role)
        if source and target and source != target:
            join(source, target, _ROLE, role)
            note(target, _ROLE_IN, role)
            roles_out.setdefault(source, set()).update([role] * role.startswith("ARG"))
    for at, roles in roles_out.items():
        note(at, _ROLES_OUT, " ".join(sorted(roles)))
    for node in symbolic.nodes:
        if at := seats.get(node.id, 0):
            note(at, _OTHER_CONCEPT if grid[at][_CONCEPT] else _CONCEPT, _pattern(node, tokens[at - 1].form))
            if node.properties:
                note(at, _CONSTANTS, _general(node.properties[0][0]))
            if node.id in symbolic.tops:
                join(0, at, _ROLE, "top")
    features = [(*key, row) for key, row in pairs.items()]
    return Hints(np.array(grid, np.int16), np.array(features, np.int16).reshape(-1, 4))


def _general(role: str) -> str:
    return role if role.startswith("ARG") else role.rstrip("0123456789")


def _pattern(node: Node, form: str) -> str:
    """A concept without the part that its word spells: the scorers see the word already."""
    label = node.label or ""
    if is_frame(label) and not label.endswith("-91"):
        return label[-3:] if label[:1] == form[:1].lower() else label
    return "word" if label[:3] == form[:3].lower() else label
