"""What is particular to each framework. The parser knows a framework only through `Framework`."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from hybrid.frameworks import amr, dm, eds, names, psd, ucca, ud
from hybrid.graph import Graph
from hybrid.resolve.derivation import Derivation
from hybrid.resolve.fragments import Analysis, Word
from hybrid.resolve.oracle import oracle
from hybrid.resolve.tree import to_tree
from hybrid.roles import DM_UNIQUE_ROLES, EDS_UNIQUE_ROLES
from hybrid.tokens import Token


class Framework(NamedTuple):
    analyse: Callable[[Graph, Sequence[Token]], Analysis]
    """Cut a graph into fragments and links."""
    structure: Literal["graph", "tree", "tags"] = "graph"
    """In a tree each fragment has one head, and perhaps further links; tags have no links."""
    finish: Callable[[Graph, Sequence[Token], Container[str]], Graph] = lambda graph, tokens, known: graph
    """Make a valid graph of what the machine has built, given the labels that the model has learnt."""
    align: Callable[[Sequence[Graph]], Sequence[Graph]] = lambda graphs: graphs
    """Give a corpus the anchors that `analyse` needs."""
    read_inventory: Callable[[Path], Iterable[tuple[Word, str]]] = lambda path: ()
    """The labels or frames that the framework allows, beyond those seen in training."""
    unique_roles: frozenset[str] = frozenset()
    """Labels that at most one edge out of a node may have."""
    bilexical: bool = False
    """Whether nodes are words: they share no token, each has an edge or is a top, and two share at most one edge."""
    keeps: Literal["some", "words", "all"] = "some"
    """The tokens that must have a fragment."""
    several_tops: bool = False
    slack: float = 1.0
    """In a graph, how far below even odds, in log odds, a link may be and still join two parts. In a tree, how much
    likelier than its head in the chart a token's crossing head must be."""


LEARNT = {
    "dm": Framework(dm.analyse, read_inventory=dm.read_inventory, unique_roles=DM_UNIQUE_ROLES, bilexical=True),
    "psd": Framework(psd.analyse, finish=psd.finish, bilexical=True, several_tops=True),
    "eds": Framework(eds.analyse, read_inventory=eds.read_inventory, unique_roles=EDS_UNIQUE_ROLES, slack=3.0),
    "ucca": Framework(ucca.analyse, "tree", ucca.finish, keeps="words", slack=6.0),
    "amr": Framework(amr.analyse, "graph", amr.finish, amr.align, amr.read_inventory, amr.UNIQUE_ROLES, slack=1000),
    "ud": Framework(ud.analyse, "tree", keeps="all", slack=6.0),
    "names": Framework(names.analyse, "tags", bilexical=True),
}
"""What the network can learn: the five frameworks, and the two companions."""
COMPANIONS = ("ud", "names")


def rebuild(graph: Graph, tokens: Sequence[Token], analysis: Analysis, known: Container[str] = ()) -> Graph:
    """What the oracle's actions make of the analysis of a graph."""
    derivation = Derivation(graph.input or "", tokens, oracle(analysis, to_tree(analysis)))
    return LEARNT[graph.framework].finish(derivation.build(graph.framework, graph.id), tokens, known)
