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
from hybrid.roles import is_numbered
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
    sheet = _Sheet(tokens)
    sheet.add_syntax(syntax)
    if tokens:
        sheet.add_graph(symbolic)
    pairs = [(*key, row) for key, row in sheet.pairs.items()]
    return Hints(np.array(sheet.grid, np.int16), np.array(pairs, np.int16).reshape(-1, 4))


class _Sheet:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens, self._ends = tokens, [token.end for token in tokens]
        self.grid = [[0] * TOKEN_SLOTS for _ in range(len(tokens) + 1)]
        self.pairs: dict[tuple[int, int, int], int] = {}

    def add_syntax(self, syntax: Syntax) -> None:
        words = [*(self._position(word.end) for word in syntax.words), 0]
        for at, word in zip(words, syntax.words, strict=False):
            self._note(at, _TAG, word.xpos)
            self._note(at, _RELATION, word.relation)
            self._join(words[word.head], at, _DEPENDENCY, word.relation)
        for first, last, kind, _ in syntax.entities:
            for index in range(first, last + 1):
                self._note(words[index], _NAME, f"{kind} {index == first} {index == last}")

    def add_graph(self, graph: Graph) -> None:
        seats = {node.id: self._seat(node) for node in graph.nodes if node.anchors}
        roles_out: dict[int, set[str]] = {}
        for head, role, dependent in map(directed, graph.edges):
            source, target = seats.get(head), seats.get(dependent)
            if source and target and source != target:
                self._join(source, target, _ROLE, _general(role))
                self._note(target, _ROLE_IN, _general(role))
                roles_out.setdefault(source, set()).update([role] * is_numbered(role))
        for at, roles in roles_out.items():
            self._note(at, _ROLES_OUT, " ".join(sorted(roles)))
        for node in graph.nodes:
            if at := seats.get(node.id, 0):
                slot = _OTHER_CONCEPT if self.grid[at][_CONCEPT] else _CONCEPT
                self._note(at, slot, _pattern(node, self._tokens[at - 1].form))
                if node.properties:
                    self._note(at, _CONSTANTS, _general(node.properties[0][0]))
                if node.id in graph.tops:
                    self._join(0, at, _ROLE, "top")

    def _seat(self, node: Node) -> int:
        """As in the aligner: a phrasal verb sits on its verb, and a name or a phrase on its last word."""
        return self._position(node.anchors[0 if is_frame(node.label or "") else -1][1])

    def _position(self, end: int) -> int:
        return min(bisect_left(self._ends, end) + 1, len(self._ends))

    def _note(self, at: int, slot: int, feature: str) -> None:
        self.grid[at][slot] = _row(slot, feature)

    def _join(self, source: int, target: int, slot: int, label: str) -> None:
        self.pairs[source, target, slot] = _row(slot, label, PAIR_HINTS)
        self.pairs.setdefault((target, source, slot), _row(slot, f"{label} reversed", PAIR_HINTS))


def _general(role: str) -> str:
    return role if is_numbered(role) else role.rstrip("0123456789")


def _pattern(node: Node, form: str) -> str:
    """A concept without the part that its word spells: the scorers see the word already."""
    label = node.label or ""
    if is_frame(label) and not label.endswith("-91"):
        return label[-3:] if label[:1] == form[:1].lower() else label
    return "word" if label[:3] == form[:3].lower() else label
