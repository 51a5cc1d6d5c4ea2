"""The steps from any prediction to one connected graph, whose leaves have nothing under them."""

from __future__ import annotations

from hybrid.frameworks.amr.draft import Draft, Triple
from hybrid.frameworks.amr.notation import COREFERENCE, NAME, NEGATIVE, NUMBER, PRONOUNS, literal
from hybrid.partition import Partition
from hybrid.roles import is_numbered

_LISTS = ("and", "or")
_OWN_ROLES = {
    NAME: "name",
    NEGATIVE: "polarity",
    literal("+"): "polite",
    literal("imperative"): "mode",
    literal("expressive"): "mode",
}


def merge_mentions(draft: Draft) -> None:
    """A pronoun is the node that it is linked to, or else the first pronoun like it that has no such link."""
    pronouns = [node for node in draft.concepts if draft.labels[node] in PRONOUNS]
    same: Partition[int] = Partition()
    linked = []
    for source, role, target in draft.triples:
        if role == COREFERENCE and source in pronouns and source not in linked and target not in draft.leaves:
            linked.append(source)
            same.join(target, source)
    firsts: dict[str, int] = {}
    for node in pronouns:
        if node not in linked:
            same.join(firsts.setdefault(draft.labels[node], node), node)
    draft.triples = [triple for triple in draft.triples if triple[1] != COREFERENCE]
    draft.merge({node: own for node in pronouns if (own := same.find(node)) != node})


def merge_conjunctions(draft: Draft) -> None:
    """The commas and the *and* of one list may each have been given a node, with some of the same operands."""
    labels = draft.labels
    lists = [(source, target) for source, role, target in draft.triples if role == "op" and labels[source] in _LISTS]
    same: Partition[int] = Partition()
    owners: dict[int, int] = {}
    for source, target in sorted(lists, reverse=True):
        same.join(owners.setdefault(target, source), source)
    draft.merge({source: own for source, _ in lists if (own := same.find(source)) != source})


def settle_leaves(draft: Draft) -> None:
    """Give each leaf an owner, which takes over the edges that no leaf can have."""
    labels, leaves = draft.labels, draft.leaves
    owners: dict[int, int] = {}
    for source, role, target in draft.triples:
        if target in leaves and source not in leaves and (role == "name" or labels[target] != NAME):
            owners.setdefault(target, source)
    for leaf in sorted(leaves - owners.keys()):
        owners[leaf] = _adopt(draft, leaf)
    draft.top = owners.get(draft.top, draft.top)

    def settled(source: int, role: str, target: int) -> Triple:
        label = labels[target]
        if role == "name" and not (label == NAME and source == owners[target]) and label != "amr-unknown":
            role = "mod"
        if label == NAME and role != "name":
            target = owners[target]
        elif not is_numbered(role):
            role = _OWN_ROLES.get(label, role)
        return owners.get(source, source), role, target

    draft.triples = [
        settled(*triple) if triple[0] in leaves or triple[2] in leaves or triple[1] == "name" else triple
        for triple in draft.triples
    ]


def _adopt(draft: Draft, leaf: int) -> int:
    """A stray constant goes to the nearest concept. A name, or a number that heads something, gets a new one."""
    label = draft.labels[leaf]
    is_head = leaf == draft.top or any(source == leaf for source, _, _ in draft.triples)
    if draft.concepts and label != NAME and not (label == NUMBER and is_head):
        owner = draft.nearest(leaf, draft.concepts)
    else:
        owner = draft.add("person" if label == NAME else "thing", leaf)
    draft.triples.append((owner, _OWN_ROLES.get(label, "quant" if label == NUMBER else "mod"), leaf))
    return owner


def connect(draft: Draft) -> None:
    """Drop loops, repeats and cycles of two, and make each part that is left apart a modifier of the rest."""
    kept: dict[Triple, None] = {}
    pairs = set()
    parts: Partition[int] = Partition()
    joins = 0
    for source, role, target in draft.triples:
        if source != target and (target, source) not in pairs:
            kept[source, role, target] = None
            pairs.add((source, target))
            joins += target not in draft.leaves and parts.join(source, target)
    draft.triples = list(kept)
    if joins < len(draft.concepts) - 1:
        reached = [node for node in draft.concepts if parts.find(node) == parts.find(draft.top)]
        targets = {target for _, target in pairs}
        for node in sorted(draft.concepts, key=targets.__contains__):
            if parts.join(draft.top, node):
                draft.triples.append((draft.nearest(node, reached), "mod", node))
