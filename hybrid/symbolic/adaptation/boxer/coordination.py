"""Coordination as flat lists."""

from __future__ import annotations

from collections import defaultdict

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import GROUP, UNPLACED, Link, Sketch, Term


def sets(sketch: Sketch, lexicon: Lexicon) -> None:
    """Coordinated nouns are subsets of a group."""
    for term in sketch.terms:
        links = term.incoming("subset_of", "member_of")
        if not links:
            continue
        first = min((link.source for link in links), key=lambda member: member.at)
        if term.names and first.names and not term.lemma:
            # In *New Zealand and Australia* the first word is taken to modify both.
            first.names, first.words, term.names = [*term.names, *first.names], term.words + first.words, ()
        if term.lemma in ("", "group", "thing") and not term.names and not term.boxes:
            _make_group(sketch, term, [link.source for link in links])
            for link in links:
                link.cut()
        for link in links:
            link.label = ":ARG1-of (include-91 :ARG2 *)"
    groups: dict[tuple[Term, ...], Term] = {}
    for term in sketch.terms:
        if term.operator == GROUP:
            sketch.merge(groups.setdefault(tuple(link.target for link in term.labelled("member")), term), term)


def copies(sketch: Sketch, lexicon: Lexicon) -> None:
    """Boxer copies a word for each conjunct. With the copies merged, one function has several fillers."""
    for term in sketch.terms:
        for first, *others in _rivals(term) if len(term.links) > 1 else ():
            fillers = [link.target for link in (first, *others)]
            is_copied = first.word or any(link.owner != first.owner or link.scope is not first.scope for link in others)
            if others and is_copied and not any(filler.is_blank for filler in fillers):
                group = sketch.add("", next(iter(first.target.scopes), None))
                _make_group(sketch, group, fillers)
                first.move(target=group)
                for link in others:
                    link.cut()


def _rivals(term: Term) -> list[list[Link]]:
    """A term's links by function, once those that merely repeat another are cut."""
    rivals: dict[tuple[str, str, int], dict[Term, Link]] = defaultdict(dict)
    seen: dict[tuple[str, Term], Link] = {}
    for link in term.links.copy():
        first = seen.setdefault((link.label, link.target), link)
        if link.slot != "modifier" and link.label != "member" and (link.slot or link.at != UNPLACED):
            first = rivals[link.slot, link.word, link.at].setdefault(link.target, link)
        if first is not link:
            link.cut()
    return [list(links.values()) for links in rivals.values()]


def _make_group(sketch: Sketch, group: Term, members: list[Term]) -> None:
    flat: list[Term] = []
    for member in dict.fromkeys(members):
        if member.operator == GROUP and member is not group and not member.backlinks and member.concept != "or":
            for link in member.labelled("member"):
                flat.append(link.target)
                link.cut()
            sketch.merge(group, member)
        else:
            flat.append(member)
    flat.sort(key=lambda member: (member.at, -member.order))
    for member in flat:
        if member is not group:
            group.link("member", member)
    first, last = (flat[0].at, flat[-1].at) if flat else (UNPLACED, UNPLACED)
    is_choice = sketch.has_form("or", first + 1, last) or sketch.has_form("nor", first + 1, last)
    group.operator, group.lemma, group.pos, group.at = GROUP, "", "n", first
    group.settle("or" if is_choice else "and", "coordination")
