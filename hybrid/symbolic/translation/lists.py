"""Coordination: flat lists, and the frames that join two clauses."""

from __future__ import annotations

from collections.abc import Sequence

from hybrid.drs.structure import Words
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.translation.draft import Concept, Draft

DISJUNCTION = "disjunction"


def join_clauses(draft: Draft, lexicon: Lexicon, clauses: Sequence[tuple[str, Concept]], words: Words = ()) -> Concept:
    """Join clauses from left to right. Each comes with the word that joins it to the one before."""
    if len(clauses) == 1:
        return clauses[0][1]
    joiners = {clause: joiner for joiner, clause in reversed(clauses)}
    result, *rest = dict.fromkeys(clause for _, clause in clauses)
    is_open_list = False
    for clause in rest:
        concept, *roles = (lexicon.word("joiner", joiners[clause]) or "and").split()
        if is_open_list and result.label == concept:
            _append(result, clause)
            continue
        joined = draft.new(concept, f"grammar: joiner {joiners[clause]}", words)
        for index, part in enumerate((result, clause)):
            if roles:
                joined.add(roles[min(index, len(roles) - 1)][1:], part, joined.source)
            else:
                _append(joined, part)
        result, is_open_list = joined, not roles
    return result


def flat_list(draft: Draft, concept: str, parts: Sequence[Concept], source: str, words: Words) -> Concept:
    """A DRS's disjunction has two halves, so a longer one comes nested; the inner list is then lengthened."""
    inner = next((part for part in parts if part.source == source == DISJUNCTION and not part.attributes), None)
    if inner and any(not edge.role.startswith("op") for edge in inner.edges):
        inner = None
    members = [
        member for part in parts for member in ([edge.target for edge in part.edges] if part is inner else [part])
    ]
    group = inner or draft.new(concept, source, words)
    group.clear()
    for member in dict.fromkeys(members):
        _append(group, member)
    return group


def _append(group: Concept, part: Concept) -> None:
    prefix = "snt" if group.label == "multi-sentence" else "op"
    group.add(f"{prefix}{len(group.edges) + 1}", part, "coordination")
