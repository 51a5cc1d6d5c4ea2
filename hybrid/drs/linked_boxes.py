"""The Parallel Meaning Bank lists its boxes flat, with links between them. This nests them."""

from __future__ import annotations

import re
from collections import defaultdict

from hybrid.drs.structure import Box, Condition, Constant, Operator, OperatorName, Referent, Relation, Words
from hybrid.errors import DrsError
from hybrid.limits import check_nesting
from hybrid.partition import Partition

SCOPES: dict[str, OperatorName] = {
    **dict.fromkeys(("NEGATION", "NOT"), "not"),
    **dict.fromkeys(("POSSIBILITY", "POS"), "pos"),
    **dict.fromkeys(("NECESSITY", "NEC"), "nec"),
}
DISCOURSE_RELATIONS = frozenset(
    """ALTERNATION ATTRIBUTION BACKGROUND COMMENTARY CONDITION CONJUNCTION CONSEQUENCE CONTINUATION CONTRAST ELABORATION
    EXPLANATION INSTANCE NARRATION PARALLEL PRECONDITION RESULT SOURCE TOPIC""".split()
)
DOCUMENT_ID = re.compile(r"\bp\d\d/d\d{4}\b")


class LinkedBoxes:
    def __init__(self) -> None:
        self.referents: dict[str, list[Referent]] = defaultdict(list)
        self.conditions: dict[str, list[Condition]] = defaultdict(list)
        self._inner: dict[str, list[tuple[OperatorName, tuple[str, ...], str | None, Words]]] = defaultdict(list)
        self._relations: list[Relation] = []
        self._arguments: dict[str, str] = {}
        self._followers: dict[str | Constant, list[Relation]] = defaultdict(list)
        self._embedded: set[str] = set()
        self._unnamed: set[str] = set()
        self._same: Partition[str] = Partition()
        self._presupposed: set[str] = set()
        self._open: set[str] = set()
        self._placed: set[str] = set()

    def embed(
        self, outer: str, name: OperatorName, inner: tuple[str, ...], referent: str | None = None, words: Words = ()
    ) -> None:
        self._inner[outer].append((name, inner, referent, words))

    def argument(self, outer: str, inner: str) -> str:
        """Note that a role in one box points at another box; return the name of that proposition."""
        self._arguments.setdefault(inner, outer)
        return inner

    def link(self, relation: str, first: str, second: str, words: Words = ()) -> None:
        if relation in SCOPES:
            self.embed(first, SCOPES[relation], (second,), None, words)
        elif relation == "CONJUNCTION":
            self._same.join(first, second)
        elif relation == "PRESUPPOSITION":
            self._presupposed.add(first)
        else:
            self._relations.append(Relation(relation, first, second, words))

    def nest(self, top: str | None = None) -> Box:
        """The main box, which presupposes any that no link reaches."""
        if len(self.conditions) == 1 and top in self.conditions and not (self._inner or self._arguments):
            return self._box(top, 1)  # most DRSs are one box
        labels = self._merge_conjunctions()
        self._place_arguments()
        reached = self._embedded | {relation.second for relation in self._relations}
        roots = [label for label in dict.fromkeys([*labels, *map(str, self._followers)]) if label not in reached]
        roots.sort(key=lambda label: (label != top, label in self._presupposed, -self._weight(label)))
        main, *others = [self._discourse(label, 1) for label in roots if label not in self._placed] or [Box()]
        if unplaced := [label for label in labels if label not in self._placed]:
            raise DrsError(f"the box {unplaced[0]} lies within itself")
        return main.presupposing(*others)

    def _merge_conjunctions(self) -> list[str]:
        """Return the labels that are left."""
        find = self._same.find
        labels = dict.fromkeys([*self.conditions, *self.referents, *self._inner])
        for label in labels:
            if find(label) != label:
                self.referents[find(label)] += self.referents.pop(label, ())
                self.conditions[find(label)] += self.conditions.pop(label, ())
                self._inner[find(label)] += self._inner.pop(label, ())
        self._relations = [Relation(name, find(str(a)), find(str(b)), words) for name, a, b, words in self._relations]
        return list(dict.fromkeys(map(find, labels)))

    def _place_arguments(self) -> None:
        """Put each box that a role points at inside the role's box, unless it has a place already."""
        find = self._same.find
        parents = {find(label): outer for outer, items in self._inner.items() for item in items for label in item[1]}
        self._embedded = set(parents)
        arguments = set(map(find, self._arguments))
        # The role says all that such a relation would.
        self._relations = [
            item for item in self._relations if item.name != "ATTRIBUTION" or item.second not in arguments
        ]
        joined = Partition([*parents.items(), *((str(item.first), str(item.second)) for item in self._relations)])
        placed = {*parents, *(item.second for item in self._relations)}
        for inner, outer in self._arguments.items():
            if find(inner) not in placed and joined.join(find(inner), find(outer)):
                self.embed(find(outer), "prop", (inner,), inner)
                self._embedded.add(find(inner))
            else:
                self._unnamed.add(find(inner))
        for relation in self._relations:
            self._followers[relation.first].append(relation)

    def _weight(self, label: str) -> int:
        """Clause format 2 marks no presuppositions; the main box is the one with structure or an event."""
        has_event = any(getattr(condition, "pos", "") == "v" for condition in self.conditions[label])
        return 2 * bool(self._inner[label] or self._followers[label]) + has_event

    def _discourse(self, label: str, depth: int) -> Box:
        """A box, or a box of segments if discourse relations lead on from it."""
        if not self._followers[label]:
            box = self._box(label, depth)
            # A role may point at a box that stands elsewhere, which then needs its name there.
            return Box((), (Operator("prop", (box,), label),)) if label in self._unnamed else box
        segments, relations = {label: None}, []
        for segment in (queue := [label]):
            for relation in self._followers.pop(segment, ()):
                relations.append(relation)
                if (second := str(relation.second)) not in segments and second not in self._embedded:
                    segments[second] = None
                    queue.append(second)
        return Box(
            (), (*(Operator("prop", (self._box(segment, depth + 1),), segment) for segment in segments), *relations)
        )

    def _box(self, label: str, depth: int) -> Box:
        check_nesting(depth)
        if label in self._open:
            raise DrsError(f"the box {label} lies within itself")
        if label in self._placed:
            return Box()
        self._open.add(label)
        self._placed.add(label)
        conditions = self.conditions[label]
        for name, inner, referent, words in self._inner[label]:
            boxes = [self._discourse(self._same.find(each), depth + 1) for each in inner]
            conditions.append(Operator(name, tuple(boxes), referent, words))
        self._open.remove(label)
        return Box(tuple(self.referents[label]), tuple(conditions))
