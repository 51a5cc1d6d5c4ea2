"""Which of several finite clauses a box asserts, where no tags show the relative clauses."""

from __future__ import annotations

from collections import defaultdict
from heapq import heappop, heappush

from hybrid.symbolic.sketch import Sketch, Term


def main_clauses(sketch: Sketch, clauses: list[Term]) -> list[Term]:
    """Of two clauses that share a participant, one is a relative clause, unless the text joins them."""
    may_be_coordinated = sketch.wording.said("and", "but") and not sketch.wording.said("who", "that", "which")
    main = _MainClauses()
    for clause in clauses:
        seat, shared = main.first_sharing(clause)
        if shared is None:
            main.add(clause)
            continue
        rival = main.clauses[seat]
        if shared.order < rival.order and may_be_coordinated and clause.is_tensed and rival.is_tensed:
            main.add(clause)
        elif shared.order < rival.order and not shared.concept and not shared.names:
            main.put(seat, clause)
    return list(main.clauses.values())


class _MainClauses:
    """Clauses in numbered seats, indexed by their participants. A box has none."""

    def __init__(self) -> None:
        self.clauses: dict[int, Term] = {}
        self._participants: dict[int, dict[Term, int]] = {}
        self._seats: dict[Term, list[int]] = defaultdict(list)
        """Heaps, from which a seat that has since changed hands is cleared only once it comes first."""

    def add(self, clause: Term) -> None:
        self.put(len(self.clauses), clause)

    def put(self, seat: int, clause: Term) -> None:
        self.clauses[seat], self._participants[seat] = clause, _participants(clause)
        for participant in self._participants[seat]:
            heappush(self._seats[participant], seat)

    def first_sharing(self, clause: Term) -> tuple[int, Term | None]:
        """The first seat whose clause has a participant of this one, and the earliest that they share."""
        found = []
        for participant in _participants(clause):
            seats = self._seats[participant]
            while seats and participant not in self._participants[seats[0]]:
                heappop(seats)
            if seats:
                found.append((seats[0], participant.order, self._participants[seats[0]][participant], participant))
        seat, *_, shared = min(found) if found else (0, None)
        return seat, shared


def _participants(clause: Term) -> dict[Term, int]:
    """Each with its rank among the clause's links."""
    targets = dict.fromkeys(() if clause.boxes else [link.target for link in clause.links])
    return {target: rank for rank, target in enumerate(targets)}
