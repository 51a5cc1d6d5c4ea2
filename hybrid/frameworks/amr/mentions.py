"""A node for every pronoun, so that each link is a short one. `finish` merges them again.

In *I lost my way* both `lose-02` and `way` point at one `i`. Here *my* gets an `i` of its own, and the edge from `way`.
"""

from __future__ import annotations

from collections import defaultdict
from math import inf

from hybrid.frameworks.amr.alignment import Alignment
from hybrid.frameworks.amr.notation import COREFERENCE, PRONOUNS, is_constant
from hybrid.frameworks.amr.words import closed_class
from hybrid.symbolic.templates import split_sense

_SUBJECTS = frozenset({"i", "he", "she", "we", "they"})
_OBJECTS = frozenset({"me", "him", "us", "them", "her"})
_SPEAKERS = frozenset({"i", "you", "we"})
_MOST_COST = 4
"""Of the edge by which a pronoun is taken to stand for a noun."""
_SAME_PRONOUN_BONUS = 2
_POSSESSIVE_REACH = 5


def split_mentions(alignment: Alignment) -> None:
    mentions: dict[int, list[int]] = defaultdict(list)
    for position, word in alignment.free_words():
        pronoun = closed_class("pronoun", word)
        if pronoun in PRONOUNS and (node := _referent(alignment, position, str(pronoun))) is not None:
            mentions[node].append(position)
    for node, positions in mentions.items():
        _share_edges(alignment, node, positions)


def _referent(alignment: Alignment, position: int, pronoun: str) -> int | None:
    """The node with an edge that suits the pronoun better than it suits the node's own word."""
    best: tuple[float, int | None] = (inf, None)
    for node, (_, own) in alignment.spans.items():
        label = alignment.labels[node]
        is_same = label == pronoun
        if is_same or (len(alignment.parents[node]) + (node == alignment.top) > 1 and _may_stand_for(pronoun, label)):
            for role, head in _heads(alignment, node):
                cost = _cost(alignment, position, role, head)
                if is_same or cost < min(_MOST_COST + 1, _cost(alignment, own, role, head)):
                    best = min(best, (cost - _SAME_PRONOUN_BONUS * is_same, node), key=lambda pair: pair[0])
    return best[1]


def _may_stand_for(pronoun: str, label: str) -> bool:
    if label in PRONOUNS:
        return pronoun in _SPEAKERS and label not in _SPEAKERS
    return not is_constant(label) and (pronoun in ("it", "they") or not split_sense(label)[1])


def _heads(alignment: Alignment, node: int) -> list[tuple[str, int]]:
    """The edges into a node from other words."""
    spans = alignment.spans
    return [
        (role, head)
        for role, head in alignment.parents[node]
        if head in spans and spans[head] != spans[node] and role != COREFERENCE
    ]


def _is_possessive(alignment: Alignment, position: int) -> bool:
    word = alignment.words[position]
    return word != "her" and bool(closed_class("possessive", word))


def _cost(alignment: Alignment, position: int, role: str, head: int) -> float:
    """How badly a mention suits an edge: subjects and possessives come before their heads, and objects after."""
    word, ahead = alignment.words[position], alignment.spans[head][1] - position
    as_possessive = ahead - 0.5 if 0 < ahead <= _POSSESSIVE_REACH else inf
    if _is_possessive(alignment, position):
        return as_possessive
    as_subject = ahead if ahead > 0 else -3 * ahead
    as_object = -ahead if ahead < 0 else 2 * ahead + 1
    if word.endswith(("self", "selves")):
        return as_object + (inf if role == "ARG0" else 0)
    if word in _OBJECTS:
        return min(as_object + 3 * (role == "ARG0" and ahead < 0), as_possessive if word == "her" else inf)
    if word in _SUBJECTS or role == "ARG0":
        return as_subject + _POSSESSIVE_REACH * (role in ("poss", "part-of"))
    return abs(ahead)


def _share_edges(alignment: Alignment, node: int, positions: list[int]) -> None:
    own = alignment.spans[node][1]
    shares = _shares(alignment, _heads(alignment, node), sorted([own, *positions]), own)
    is_pronoun = alignment.labels[node] in PRONOUNS and node not in alignment.implied
    if is_pronoun and shares and own not in shares and not _is_shared(alignment, node):
        alike = [one for one in shares if closed_class("pronoun", alignment.words[one]) == alignment.labels[node]]
        own = min(alike, default=own)
        alignment.place(node, (own, own))
    for position, edges in shares.items():
        if position != own:
            mention = alignment.add(closed_class("pronoun", alignment.words[position]) or "")
            alignment.place(mention, (position, position))
            for role, head in edges:
                alignment.disconnect(head, role, node)
                alignment.connect(head, role, mention)
            if alignment.labels[mention] != alignment.labels[node]:
                alignment.connect(mention, COREFERENCE, node)


def _is_shared(alignment: Alignment, node: int) -> bool:
    return any(alignment.spans.get(other) == alignment.spans[node] for other in alignment.implied)


def _shares(
    alignment: Alignment, edges: list[tuple[str, int]], positions: list[int], own: int
) -> dict[int, list[tuple[str, int]]]:
    """Each edge goes to the mention that suits it best. A possessive takes one, and no mention two from a head."""
    shares: dict[int, list[tuple[str, int]]] = defaultdict(list)
    options = sorted((_cost(alignment, position, *edge), position, edge) for position in positions for edge in edges)
    left = set(edges)
    for cost, position, edge in options:
        is_full = any(head == edge[1] or _is_possessive(alignment, position) for _, head in shares.get(position, ()))
        if edge in left and cost < inf and not is_full:
            shares[position].append(edge)
            left.remove(edge)
    if left:
        shares[own] += sorted(left)
    return shares
