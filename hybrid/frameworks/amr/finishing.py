"""From what the machine builds to a valid AMR, whatever was predicted."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from hybrid.frameworks.amr.concepts import concept
from hybrid.frameworks.amr.names import name_words
from hybrid.frameworks.amr.notation import COREFERENCE, LIST_ROLES, NAME, NEGATIVE, NUMBER, PRONOUNS, is_constant
from hybrid.frameworks.amr.numerals import read_constant
from hybrid.graph import Edge, Extras, Graph, Node, Value
from hybrid.inversion import normal_role, orient
from hybrid.partition import Partition
from hybrid.resolve.fragments import Span
from hybrid.tokens import Token

_Triple = tuple[int, str, int]


def finish(graph: Graph, tokens: Sequence[Token]) -> Graph:
    """Undo the parser's notation. Nodes keep their anchors, and a pronoun's node has those of all its mentions."""
    if not graph.nodes or not tokens:
        return replace(graph, nodes=(Node(0, "amr-empty"),), edges=(), tops=(0,))
    draft = _Draft(graph, tokens)
    draft.merge_mentions()
    draft.settle_leaves()
    draft.connect()
    nodes, edges = draft.write()
    top = draft.numbers[draft.top]
    return replace(graph, nodes=tuple(nodes), edges=tuple(orient(edges, (top,), amr=True)[1]), tops=(top,))


class _Draft:
    """The graph as triples over positions in its list of nodes. Names and constants are its *leaves*."""

    def __init__(self, graph: Graph, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        index = {node.id: number for number, node in enumerate(graph.nodes)}
        self.labels = [node.label or "thing" for node in graph.nodes]
        self.anchors = [node.anchors for node in graph.nodes]
        starts = [token.start for token in tokens]
        self.spans: list[Span] = [
            (bisect_left(starts, anchors[0][0]), bisect_left(starts, anchors[0][1]) - 1) if anchors else (0, 0)
            for anchors in self.anchors
        ]
        self.triples: list[_Triple] = [(index[edge[0]], edge.label or "mod", index[edge[1]]) for edge in graph.edges]
        self.top = index[graph.tops[0]] if graph.tops else 0
        self.leaves = {node for node, label in enumerate(self.labels) if label == NAME or is_constant(label)}
        self.concepts = [node for node in range(len(self.labels)) if node not in self.leaves]
        self.numbers: dict[int, int] = {}

    def merge_mentions(self) -> None:
        """A pronoun is the node that it is linked to, or else the first pronoun like it."""
        labels = self.labels
        same: Partition[int] = Partition()
        linked = set()
        for source, role, target in self.triples:
            if (
                role == COREFERENCE
                and labels[source] in PRONOUNS
                and target not in self.leaves
                and source not in linked
            ):
                linked.add(source)
                same.join(target, source)
        firsts: dict[str, int] = {}
        for node in self.concepts:
            if labels[node] in PRONOUNS and node not in linked:
                same.join(firsts.setdefault(labels[node], node), node)
        merged = {node: own for node in self.concepts if labels[node] in PRONOUNS and (own := same.find(node)) != node}
        for node, own in merged.items():
            self.anchors[own] = tuple(sorted({*self.anchors[own], *self.anchors[node]}))
        self.concepts = [node for node in self.concepts if node not in merged]
        self.top = merged.get(self.top, self.top)
        self.triples = [
            (merged.get(source, source), role, merged.get(target, target))
            for source, role, target in self.triples
            if role != COREFERENCE
        ]

    def settle_leaves(self) -> None:
        """Give each leaf an owner, which takes over the edges that no leaf can have."""
        owners: dict[int, int] = {}
        for source, role, target in self.triples:
            if (
                target in self.leaves
                and source not in self.leaves
                and (role == "name") == (self.labels[target] == NAME)
            ):
                owners.setdefault(target, source)
        for leaf in sorted(self.leaves - owners.keys()):
            owners[leaf] = self._adopt(leaf)
        self.top = owners.get(self.top, self.top)
        triples = []
        for source, role, target in self.triples:
            if self.labels[target] == NAME and (role != "name" or source != owners[target]):
                role, target = "mod" if role == "name" else role, owners[target]
            triples.append((owners.get(source, source), role, target))
        self.triples = triples

    def _adopt(self, leaf: int) -> int:
        """A stray constant goes to the next concept. A name, or a number that heads something, gets a new one."""
        label = self.labels[leaf]
        role = {NAME: "name", NUMBER: "quant", NEGATIVE: "polarity", '"+"': "polite"}.get(label, "mod")
        is_head = leaf == self.top or any(source == leaf for source, _, _ in self.triples)
        if self.concepts and label != NAME and not (label == NUMBER and is_head):
            owner = self._nearest(leaf, self.concepts)
        else:
            owner = len(self.labels)
            self.labels.append("person" if label == NAME else "thing")
            self.anchors.append(self.anchors[leaf])
            self.spans.append(self.spans[leaf])
            self.concepts.append(owner)
        self.triples.append((owner, role, leaf))
        return owner

    def _nearest(self, node: int, others: Sequence[int]) -> int:
        """Of two as near, the later, since modifiers come first."""
        position = self.spans[node][1] + 0.75
        return min(others, key=lambda other: abs(self.spans[other][1] - position))

    def connect(self) -> None:
        """Drop loops, repeats and cycles of two, and make each part that is left apart a modifier of the rest."""
        kept: dict[_Triple, None] = {}
        pairs = set()
        parts: Partition[int] = Partition()
        joins = 0
        for source, role, target in self.triples:
            if source != target and (target, source) not in pairs:
                kept[source, role, target] = None
                pairs.add((source, target))
                joins += target not in self.leaves and parts.join(source, target)
        self.triples = list(kept)
        if joins < len(self.concepts) - 1:
            reached = [node for node in self.concepts if parts.find(node) == parts.find(self.top)]
            targets = {target for _, target in pairs}
            for node in sorted(self.concepts, key=targets.__contains__):
                if parts.join(self.top, node):
                    self.triples.append((self._nearest(node, reached), "mod", node))

    def write(self) -> tuple[list[Node], list[Edge]]:
        labels, numbers = self.labels, self.numbers
        kept = sorted([*self.concepts, *(leaf for leaf in self.leaves if labels[leaf] == NAME)])
        numbers.update(zip(kept, range(len(kept)), strict=True))
        properties: dict[int, dict[tuple[str, Value], None]] = defaultdict(dict)
        extras: dict[int, Extras] = {}
        edges = []
        for source, role, target in self._numbered():
            if target not in numbers:
                properties[source][role, self._value(target, role)] = None
                continue
            edges.append(Edge(numbers[source], numbers[target], role, (), normal_role(role)))
            if labels[target] == NAME:
                words, is_demonym = name_words(self.tokens, self.spans[target], labels[source])
                properties[target] = {(f"op{number}", word): None for number, word in enumerate(words, 1)}
                if is_demonym:
                    extras[source] = _from_demonym()
        nodes = [
            Node(number, self._concept(node), tuple(properties.get(node, ())), self.anchors[node], extras.get(node, ()))
            for node, number in numbers.items()
        ]
        return nodes, edges

    def _numbered(self) -> list[_Triple]:
        """Operands count up in the order of their words."""
        triples = []
        lists = defaultdict(list)
        for source, role, target in self.triples:
            if role in LIST_ROLES:
                lists[source, role].append(target)
            else:
                triples.append((source, role, target))
        for (source, role), members in lists.items():
            members.sort(key=self.spans.__getitem__)
            # After a leading "And", the first conjunct is in the sentence before.
            start = 2 if len(members) == 1 and self.labels[source] in ("and", "or") else 1
            triples += [(source, f"{role}{number}", member) for number, member in enumerate(members, start)]
        return triples

    def _concept(self, node: int) -> str:
        label = self.labels[node]
        return "name" if label == NAME else concept(label, self.tokens[self.spans[node][1]].form.lower())

    def _value(self, leaf: int, role: str) -> str:
        if self.labels[leaf] != NUMBER:
            return self.labels[leaf][1:-1]
        first, last = self.spans[leaf]
        words = [token.form.lower() for token in self.tokens[first : last + 1]]
        # A span that is too wide still ends in the number.
        readings = (read_constant(words[start:], role) for start in range(len(words)))
        return next(filter(None, readings), self.tokens[last].form)


def _from_demonym() -> Extras:
    """What tells wikification that the name's words are not in the sentence."""
    from hybrid.symbolic.translation.draft import SOURCE  # the translator is slow to import
    from hybrid.symbolic.translation.entities import DEMONYM

    return ((SOURCE, DEMONYM),)
