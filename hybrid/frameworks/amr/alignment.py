"""One graph on its way to being aligned."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from hybrid.frameworks.amr.notation import IMPLIED, LIST_ROLES, NAME, literal
from hybrid.graph import Edge, Graph, Node
from hybrid.inversion import directed
from hybrid.resolve.fragments import Span
from hybrid.roles import is_amr_role
from hybrid.tokens import tokenize

_NUMBERED = re.compile(rf"({'|'.join(LIST_ROLES)})(\d+)")


class Alignment:
    """The graph with its constants as nodes, and the words found for them so far. Nodes are indices."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.text = graph.input or ""
        self.tokens = tokenize(self.text)
        self.words = [token.form.lower() for token in self.tokens]
        self.free = [True] * len(self.tokens)
        self.labels: list[str] = []
        self.children: list[list[tuple[str, int]]] = []
        self.parents: list[list[tuple[str, int]]] = []
        self.names: dict[int, list[str]] = {}
        """The operands of each `name`."""
        self.spans: dict[int, Span] = {}
        """A node sits on the last token of its span."""
        self.implied: set[int] = set()
        """Nodes that have, or will have, only the words of another."""
        self.dropped: set[int] = set()

        index = {node.id: self.add(node.label or "thing") for node in graph.nodes}
        self.top = index[graph.tops[0]] if graph.tops else 0
        for source, role, target in dict.fromkeys(map(directed, graph.edges)):
            if role == "part":
                source, role, target = target, "part-of", source
            if source != target:
                self.connect(index[source], role if is_amr_role(role) else "mod", index[target])
        for node in graph.nodes:
            self._add_constants(index[node.id], node)

    def _add_constants(self, owner: int, node: Node) -> None:
        for role, value in node.properties:
            if node.label == "name" and role.startswith("op"):
                self.labels[owner] = NAME
                self.names.setdefault(owner, []).append(str(value))
            elif (role, value) == ("mode", "interrogative"):  # as the guidelines had it before AMR 3.0
                self.connect(owner, "polarity", self.add("amr-unknown"))
            elif role != "wiki" and is_amr_role(role):
                self.connect(owner, role, self.add(literal(value)))

    def add(self, label: str) -> int:
        self.labels.append(label)
        self.children.append([])
        self.parents.append([])
        return len(self.labels) - 1

    def connect(self, source: int, role: str, target: int) -> None:
        self.children[source].append((role, target))
        self.parents[target].append((role, source))

    def disconnect(self, source: int, role: str, target: int) -> None:
        self.children[source].remove((role, target))
        self.parents[target].remove((role, source))

    def neighbours(self, node: int) -> list[int]:
        return [other for _, other in self.children[node] + self.parents[node]]

    def operands(self, node: int) -> list[int]:
        numbered = ((_NUMBERED.fullmatch(role), child) for role, child in self.children[node])
        return [child for _, child in sorted((int(match[2]), child) for match, child in numbered if match)]

    def unplaced(self) -> list[int]:
        return [node for node in range(len(self.labels)) if node not in self.spans and node not in self.dropped]

    def seeking(self) -> list[int]:
        """The nodes that may yet get words of their own."""
        return [node for node in self.unplaced() if node not in self.implied]

    def free_words(self) -> Iterator[tuple[int, str]]:
        return ((position, word) for position, word in enumerate(self.words) if self.free[position])

    def is_free(self, span: Span) -> bool:
        return all(self.free[span[0] : span[1] + 1])

    def place(self, node: int, span: Span) -> None:
        self.spans[node] = span
        self.free[span[0] : span[1] + 1] = [False] * (span[1] - span[0] + 1)

    def join(self, node: int, host: int) -> None:
        self.spans[node] = self.spans[host]
        self.implied.add(node)

    def landmarks(self, node: int) -> list[int]:
        """The tokens of a node's neighbours, or of the next nodes beyond those that have none."""
        found = []
        for neighbour in self.neighbours(node):
            beyond = (neighbour,) if neighbour in self.spans else self.neighbours(neighbour)
            found += [self.spans[other][1] for other in beyond if other != node and other in self.spans]
        return found

    def to_graph(self) -> Graph:
        spans, tokens = self.spans, self.tokens
        nodes = tuple(
            Node(
                node,
                self.labels[node],
                (),
                ((tokens[first].start, tokens[last].end),),
                IMPLIED * (node in self.implied),
            )
            for node, (first, last) in sorted(spans.items())
        )
        edges = tuple(
            Edge(node.id, child, match[1] if (match := _NUMBERED.fullmatch(role)) else role)
            for node in nodes
            for role, child in self.children[node.id]
            if child in spans
        )
        tops = (self.top if self.top in spans else nodes[0].id,) if nodes else ()
        return replace(self._graph, nodes=nodes, edges=edges, tops=tops)
