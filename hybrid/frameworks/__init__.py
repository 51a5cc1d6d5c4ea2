"""What is particular to each framework. The parser knows a framework only through `Framework`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from hybrid.frameworks import dm, eds
from hybrid.graph import Graph
from hybrid.resolve.fragments import Analysis, Word
from hybrid.roles import DM_UNIQUE_ROLES, EDS_UNIQUE_ROLES
from hybrid.tokens import Token


class Framework(NamedTuple):
    analyse: Callable[[Graph, Sequence[Token]], Analysis]
    """Cut a graph into fragments and links."""
    read_inventory: Callable[[Path], Iterable[tuple[Word, str]]]
    """The labels or frames that the framework allows, beyond those seen in training."""
    unique_roles: frozenset[str]
    """Labels that at most one edge out of a node may have."""
    bilexical: bool
    """Whether nodes are words: they share no token, each has an edge or is a top, and two share at most one edge."""
    slack: float
    """How far below even odds, in log odds, a link may be and still join two parts of a graph."""


PARSED = {
    "dm": Framework(dm.analyse, dm.read_inventory, DM_UNIQUE_ROLES, bilexical=True, slack=1.0),
    "eds": Framework(eds.analyse, eds.read_inventory, EDS_UNIQUE_ROLES, bilexical=False, slack=3.0),
}
"""The frameworks that the parser can learn."""
