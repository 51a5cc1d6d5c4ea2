"""The breakdown of Smatch (Damonte, Cohen and Satta 2017): views of its facts, each scored alone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from hybrid.scoring.facts import Fact, Facts

_SENSE = re.compile(r"-\d\d+$")
_CORE_ROLE = re.compile(r"arg\d+")


def _unlabelled(facts: Facts) -> Facts:
    blank = {"attributes": "attribute", "relations": "relation"}
    return {((part, blank.get(part, role), value), a, b): None for (part, role, value), a, b in facts}


def _without_senses(facts: Facts) -> Facts:
    return {
        ((part, role, _SENSE.sub("", str(value)) if part == "instances" else value), a, b): None
        for (part, role, value), a, b in facts
    }


def _reentrancies(facts: Facts) -> Facts:
    """The edges into nodes with several parents, and the concepts at their ends."""
    parents = Counter(b for key, _, b in facts if key[0] == "relations")
    return _with_concepts(facts, [fact for fact in facts if fact[0][0] == "relations" and parents[fact[2]] > 1])


def _core_roles(facts: Facts) -> Facts:
    """The ARGn edges, and the concepts at their ends."""
    return _with_concepts(
        facts, [fact for fact in facts if fact[0][0] == "relations" and _CORE_ROLE.fullmatch(fact[0][1] or "")]
    )


def _concepts(facts: Facts, having: str = "instance") -> Facts:
    """The bag of concepts, of the nodes that have a given role."""
    nodes = {a for key, a, _ in facts if key[1] == having}
    return _bag(key[2] for key, a, _ in facts if key[0] == "instances" and a in nodes)


def _wiki_links(facts: Facts) -> Facts:
    return _bag(key[2] for key, _, _ in facts if key[1] == "wiki")


def _with_concepts(facts: Facts, edges: list[Fact]) -> Facts:
    nodes = {end for _, *ends in edges for end in ends}
    return dict.fromkeys([*edges, *(fact for fact in facts if fact[0][0] == "instances" and fact[1] in nodes)])


def _bag(values: Iterable[object]) -> Facts:
    return {
        (("bag", str(copy), value), None, None): None
        for value, count in Counter(values).items()
        for copy in range(count)
    }


BREAKDOWN: dict[str, tuple[Callable[[Facts], Facts], bool]] = {
    "unlabelled": (_unlabelled, True),
    "no senses": (_without_senses, True),
    "concepts": (_concepts, False),
    "names": (partial(_concepts, having="name"), False),
    "wiki": (_wiki_links, False),
    "negation": (partial(_concepts, having="polarity"), False),
    "re-entrancies": (_reentrancies, True),
    "roles": (_core_roles, True),
}
"""Each view, and whether it needs a search."""
