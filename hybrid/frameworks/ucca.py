"""UCCA (Abend and Rappoport 2013): a token's fragment is the chain of units that it heads.

Punctuation has no fragment. UCCA's own tools attach it by rule, and so does `finish`.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from hybrid.frameworks.anchoring import CONTINUATION, covered_tokens
from hybrid.graph import REMOTE, Anchor, Edge, Graph, Node
from hybrid.resolve.fragments import MAIN, Analysis, Seat, Word, decompose
from hybrid.tokens import Token, is_attached

PUNCTUATION = "U"
_HEAD_ORDER = "CPSHADTEQGNLRF"


def analyse(graph: Graph, tokens: Sequence[Token]) -> Analysis:
    """A unit's port is the category of its head, so that a link names its place on the chain."""
    covered = covered_tokens(graph, tokens)
    edges = [edge._replace(attributes=REMOTE * edge.is_remote) for edge in graph.edges if edge.label != PUNCTUATION]
    children: dict[int, list[Edge]] = defaultdict(list)
    for edge in edges:
        children[edge.source] += [] if edge.is_remote else [edge]
    seats: dict[int, Seat] = {}
    chains: dict[int, Counter[str]] = {}
    nodes = [Node(node.id, anchors=node.anchors) for node in graph.nodes]
    spare = max(covered, default=0) + 1

    def seat(unit: int) -> bool:
        seated = [edge for edge in children.pop(unit, ()) if seat(edge.target)]
        if own := [token for token in covered[unit] if token not in chains]:
            chains.update({token: Counter() for token in own})
            seats[unit] = Seat(own[0], MAIN, (own[0], own[0]), is_outer=True)
            for token in own[1:]:
                nodes.append(Node(spare + token, anchors=(tokens[token][1:],)))
                edges.append(Edge(unit, spare + token, CONTINUATION))
                seats[spare + token] = Seat(token, MAIN, (token, token), is_outer=True)
        elif seated:
            head = min(seated, key=lambda edge: (_HEAD_ORDER.find(edge.label or "") % 99, seats[edge.target].token))
            below = seats[head.target] = seats[head.target]._replace(is_outer=False)
            name = "scene" if head.label in ("P", "S") else "H" if head.label == "H" else "C"
            chains[below.token][name] += 1
            seats[unit] = below._replace(port=f"{name}{chains[below.token][name]}", is_outer=True)
        return unit in seats

    for top in graph.tops[:1]:
        seat(top)
    nodes = [node if node.id in seats and seats[node.id].port == MAIN else Node(node.id) for node in nodes]
    plain = replace(graph, nodes=tuple(nodes), edges=tuple(edges))
    return decompose(plain, len(tokens), seats, lambda node: (Word(None), "", ()))


def finish(graph: Graph, tokens: Sequence[Token], known: Container[str] = ()) -> Graph:
    """Join the words of unanalysable units, drop idle units, and attach the punctuation."""
    if not tokens:
        return graph
    units = _Units(graph)
    units.join_words()
    units.drop_idle()
    units.attach_punctuation(tokens)
    return units.to_graph(graph)


class _Units:
    """The primary tree, open to change."""

    def __init__(self, graph: Graph) -> None:
        self.anchors = {node.id: list(node.anchors) for node in graph.nodes}
        self.remotes = [edge for edge in graph.edges if edge.is_remote]
        self.parents: dict[int, int] = {}
        self.categories: dict[int, list[str]] = defaultdict(list)
        self.successors: dict[int, int] = {}
        for edge in graph.edges:
            if not edge.is_remote and self.parents.setdefault(edge.target, edge.source) == edge.source:
                self.categories[edge.target].append(edge.label or "F")
        self.top = graph.tops[0] if graph.tops else self._add([])
        if self.anchors[self.top]:
            word, self.top = self.top, self._add([])
            self._attach(word, self.top, "H")
        # A link is missing only if no label fitted it.
        for unit in self.anchors.keys() - self.parents.keys() - {self.top}:
            self._attach(unit, self.top, "H")

    def _add(self, anchors: list[Anchor]) -> int:
        unit = len(self.anchors) + len(self.successors)
        self.anchors[unit] = anchors
        return unit

    def _attach(self, unit: int, parent: int, category: str) -> None:
        self.parents[unit], self.categories[unit] = parent, [category]

    def _hand_over(self, unit: int, successor: int) -> None:
        self.anchors[successor] += self.anchors.pop(unit)
        self.successors[unit] = successor
        del self.parents[unit]

    def _current(self, unit: int) -> int:
        while unit in self.successors:
            unit = self.successors[unit]
        return unit

    def _lineage(self, unit: int) -> list[int]:
        """From a unit up to the top."""
        units = [unit]
        while units[-1] in self.parents:
            units.append(self.parents[units[-1]])
        return units

    def join_words(self) -> None:
        for unit in [unit for unit in self.parents if CONTINUATION in self.categories[unit]]:
            host = self._current(self.parents[unit])
            if self.anchors[unit] and self.anchors[host]:
                self._hand_over(unit, host)
            else:
                self.categories[unit] = ["C"]
        self.parents = {unit: self._current(parent) for unit, parent in self.parents.items()}
        # A unit with words of its own holds no further units: its words become its centre.
        for unit in [unit for unit in dict.fromkeys(self.parents.values()) if self.anchors[unit]]:
            self._attach(self._add(self.anchors[unit]), unit, "C")
            self.anchors[unit] = []

    def drop_idle(self) -> None:
        """A unit that holds nothing but its centre, or one scene, is that child."""
        sizes = Counter([*self.parents.values(), *(edge.source for edge in self.remotes)])
        for unit in list(self.parents):
            while (parent := self.parents.get(unit, self.top)) != self.top:
                if sizes[parent] > 1 or self.categories[unit] not in (["C"], ["H"]):
                    break
                self.parents[unit], self.categories[unit] = self.parents[parent], self.categories[parent]
                self._hand_over(parent, unit)

    def attach_punctuation(self, tokens: Sequence[Token]) -> None:
        """A mark goes in the smallest unit that holds the words on both sides of it."""
        holders = {start: unit for unit, anchors in self.anchors.items() for start, _ in anchors}
        before: int | None = None
        marks: list[Token] = []
        for token in [*tokens, Token("", -1, -1)]:
            if token.form and token.start not in holders:
                is_repeat = marks and is_attached(marks[-1], token) and marks[-1].form == token.form
                marks.append(marks.pop()._replace(end=token.end) if is_repeat else token)
                continue
            after = holders.get(token.start)
            if marks:
                above = set(self._lineage(self.top if before is None else before))
                parent = next(unit for unit in self._lineage(self.top if after is None else after) if unit in above)
                for mark in marks:
                    self._attach(self._add([mark[1:]]), parent, PUNCTUATION)
            before, marks = after, []

    def to_graph(self, graph: Graph) -> Graph:
        order = sorted(self.anchors, key=lambda unit: (not self.anchors[unit], sorted(self.anchors[unit])))
        ids = {unit: number for number, unit in enumerate(order)}
        edges = [
            Edge(ids[parent], ids[unit], category)
            for unit, parent in self.parents.items()
            for category in self.categories[unit]
        ]
        for edge in self.remotes:
            source, target = self._current(edge.source), self._current(edge.target)
            if not self.anchors[source] and self.parents.get(target) != source and target not in self._lineage(source):
                edges.append(edge._replace(source=ids[source], target=ids[target]))
        nodes = tuple([Node(ids[unit], anchors=tuple(sorted(self.anchors[unit]))) for unit in order])
        return replace(graph, nodes=nodes, edges=tuple(sorted(set(edges))), tops=(ids[self.top],))
