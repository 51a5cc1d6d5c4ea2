"""The transition machine: SHIFT, IGNORE and RESOLVE(n) build a graph from a queue of tokens."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from hybrid.errors import GraphError
from hybrid.graph import Edge, Node
from hybrid.resolve.fragments import OUTER, ROOT, STEM, Fragment, Link
from hybrid.tokens import Token


class Action(NamedTuple):
    """One step.

    SHIFT moves `n` tokens to the stack as one unresolved word (*four-color*), and makes the word's fragment.
    RESOLVE reduces the top `n` items to the one unresolved word among them, and makes the links.
    """

    name: Literal["SHIFT", "IGNORE", "RESOLVE"]
    n: int = 1
    fragment: Fragment | None = None
    links: Sequence[Link] = ()


IGNORE = Action("IGNORE")


class Machine:
    """The parser's state, and the graph built so far. Nodes are numbered in the order of their words."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.position = 0
        """The front of the queue."""
        self.stack: list[int] = []
        self.nodes: list[Node] = []
        self.edges: list[Edge] = []
        self.tops: list[int] = []
        self._unresolved: list[int] = []  # depths in the stack
        self._ports: dict[int, dict[str, int]] = {}

    @property
    def unresolved(self) -> list[int]:
        """The tokens on the stack that still wait for their RESOLVE."""
        return [self.stack[depth] for depth in self._unresolved]

    def run(self, actions: Iterable[Action]) -> None:
        """Apply the actions; one that the state does not allow is an error."""
        stack, unresolved, token_count = self.stack, self._unresolved, len(self.tokens)
        for name, n, fragment, links in actions:
            if name == "RESOLVE":
                bottom = len(stack) - n
                second = unresolved[-2] if len(unresolved) > 1 else -1
                if not unresolved or not second < bottom <= unresolved[-1]:
                    raise GraphError(f"RESOLVE({n}) needs exactly one unresolved word in the top {n} of the stack")
                stack[bottom:] = (stack[unresolved.pop()],)
                self._link(links)
                continue
            self.position += n
            if self.position > token_count:
                raise GraphError(f"{name} on an empty queue")
            if name == "SHIFT":
                unresolved.append(len(stack))
                stack.append(self.position - 1)
                if fragment is None:
                    raise GraphError("SHIFT needs a fragment")
                self._build(self.position - 1, fragment)

    def _build(self, token: int, fragment: Fragment) -> None:
        (parts, arcs, outer), (word_label, word_properties), stem, spans = fragment
        nodes, tokens = self.nodes, self.tokens
        ports = self._ports[token] = {}
        for (port, label, properties, anchored), (first, last) in zip(parts, spans, strict=True):
            if not ports:
                label = word_label and word_label.replace(STEM, stem)
                for name, value in word_properties:
                    properties += ((name, stem if value == STEM else value),)
            node = ports[port] = len(nodes)
            nodes.append(Node(node, label, properties, ((tokens[first].start, tokens[last].end),) if anchored else ()))
        ports[OUTER] = ports[outer]
        for source, target, label, attributes in arcs:
            self.edges.append(Edge(ports[source], ports[target], label, attributes))

    def _link(self, links: Sequence[Link]) -> None:
        ports = self._ports
        try:
            for start, end, arcs in links:
                for source, target, label, attributes in arcs:
                    if start == ROOT:
                        self.tops.append(ports[end][target])
                    else:
                        self.edges.append(Edge(ports[start][source], ports[end][target], label, attributes))
        except KeyError as error:
            raise GraphError(f"a link names the token or port {error}, which has not been shifted") from None
