"""Coordination, apposition and control: the constructions that give a word several parents."""

from __future__ import annotations

from hybrid.symbolic.projection.prague.evidence import Evidence
from hybrid.symbolic.projection.prague.tree import SUBJECTS, Item, Tree, listed

_JOINING_MARKS = (",", ";", ":", "-", "--", "---", "—", "–", "/", "(", "...")
_SHARED_FROM_THE_LEFT = ("det", "nmod:poss", "advcl", "obl", "obl:unmarked", "cc", "discourse", "vocative")


def coordinate(tree: Tree) -> None:
    """Put each conjunction, or the mark that stands for one, above its members."""
    used: set[Item] = set()
    for item in tree.bottom_up():
        groups: list[tuple[str, Item, list[Item]]] = []
        waiting: list[Item] = []
        for child in item.having("conj", "appos", "parataxis", "list"):
            joiner = _joiner(tree, child)
            if child.index < item.index or (joiner is not None and joiner in used):
                continue
            if joiner is None:
                waiting += [child] if child.relation == "conj" else []
            elif kind := _kind(joiner, child):
                used.add(joiner)
                members = [*waiting, child]
                waiting = []
                # One conjunction heads the whole of *a, b and c*, and of *a and b and c*.
                if groups and _continues(*groups[-1][:2], kind, joiner):
                    members = groups.pop()[2] + members
                groups.append((kind, joiner, members))
        if groups:
            groups[-1][2].extend(waiting)
        for kind, joiner, members in groups:
            item = _join(item, kind, joiner, members)


def _joiner(tree: Tree, member: Item) -> Item | None:
    conjunctions = [word for word in member.having("cc") if word.index < member.index]
    if member.is_verb and member.relation != "appos":
        conjunctions += [word for word in member.having("advmod")[:1] if word.form == "so"]
    if conjunctions:
        return conjunctions[0]
    mark = tree.before(member)
    if mark.form == '"' and mark.index:
        mark = tree.words[mark.index - 1]
    is_free = mark.head is not None and mark.relation == "punct" and not mark.children and not mark.members
    return mark if is_free and mark.form in _JOINING_MARKS else None


def _kind(joiner: Item, member: Item) -> str | None:
    if member.relation == "appos":
        return "APPS"
    if member.relation == "parataxis" and joiner.relation == "punct":
        return None if joiner.form == "(" else "APPS" if joiner.form == ":" else "CONJ"
    return listed("conjunction", joiner.form) or "CONJ"


def _continues(last_kind: str, last_joiner: Item, kind: str, joiner: Item) -> bool:
    if "APPS" in (last_kind, kind):
        return last_kind == kind
    return last_joiner.form == joiner.form or (last_joiner.form == "," and kind in ("CONJ", "DISJ"))


def _join(first: Item, kind: str, joiner: Item, others: list[Item]) -> Item:
    for member in others:
        member.detach()
        for word in member.having("cc"):
            word.detach()
    joiner.replace(first, [])
    joiner.members, joiner.functor, joiner.children = [first, *others], f"{kind}.member", []
    for word in first.having("cc:preconj"):
        joiner.lemma = f"{word.form}_{joiner.form}"
        word.detach()
    model = first.leaves()[0]
    shared = [(relation, item) for relation, item in model.dependents() if relation not in ("conj", "appos", "punct")]
    subjects = [(relation, item) for relation, item in shared if relation in SUBJECTS]
    for leaf in (leaf for member in others for leaf in member.leaves()):
        has_subject = bool(leaf.filling(*SUBJECTS))
        leaf.marker, leaf.functor = leaf.marker or model.marker, leaf.functor or model.functor
        leaf.is_passive |= model.is_passive and leaf.xpos == "VBN" and not has_subject
        leaf.borrowed += [pair for pair in shared if _is_shared(*pair, model, leaf, others[-1])]
        if has_subject:
            subjects = [pair for pair in leaf.dependents() if pair[0] in SUBJECTS]
        elif leaf.is_verb:
            leaf.borrowed += subjects
    return joiner


def _is_shared(relation: str, item: Item, first: Item, other: Item, last: Item) -> bool:
    if item.index > last.index:
        return relation not in ("parataxis", "list")
    if item.index > first.index or other.filling(relation, *SUBJECTS):
        return relation == "cc" and item.index < first.index
    return relation in _SHARED_FROM_THE_LEFT and other.is_verb == first.is_verb


def control(tree: Tree, evidence: Evidence) -> None:
    """Give each verb without a subject the one that is understood."""
    for head in tree.root.subtree():
        for clause in head.having("xcomp", "advcl"):
            verbs = [verb for verb in clause.leaves() if verb.is_verb and not verb.filling(*SUBJECTS)]
            if not verbs:
                continue
            subjects, objects = head.filling(*SUBJECTS), head.having("obj", "iobj")
            if clause.relation == "advcl":
                controllers = [item for item in subjects if evidence.allows_controller(verbs[0], item.leaves()[0])]
            elif head.is_verb:
                controllers = objects[:1] if objects and head.lemma != "promise" else subjects
                _raise(head, controllers)
            else:
                controllers = head.head.filling(*SUBJECTS) if head.head and head.relation == "predicate" else []
            for verb in verbs:
                verb.borrowed += [("nsubj", item) for item in controllers]


def _raise(verb: Item, controllers: list[Item]) -> None:
    """A raised word is no argument of the verb beside which it stands."""
    takes_clause = listed("control", verb.lemma) == "0"
    for item in controllers:
        is_object = item.relation in ("obj", "iobj")
        if (takes_clause and (is_object or verb.is_passive)) or listed("content", verb.lemma) == "ACT":
            verb.borrowed = [pair for pair in verb.borrowed if pair[1] is not item]
            if item.head is verb:
                verb.raised.append(item)
