"""Grammatical functions, in place of the thematic roles that Boxer guesses."""

from __future__ import annotations

from collections import defaultdict

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Link, Sketch, Term

_AGENTS = frozenset({"Actor", "Agent"})
_RECEIVERS = frozenset({"Recipient", "Beneficiary", "Goal", "Destination"})


def assign_slots(sketch: Sketch, lexicon: Lexicon) -> None:
    """Boxer looks roles up without a word sense, so the order of the arguments says more than their names."""
    for term in sketch.terms:
        if term.pos not in ("v", "a") or term.operator:
            continue
        columns: dict[tuple[str, int], list[Link]] = defaultdict(list)
        rank: dict[tuple[str, str], int] = defaultdict(int)
        for link in sorted(term.links, key=lambda link: abs(link.order - term.order)):
            if link.label[0].isupper() and not link.word and not link.slot:
                # A copy of the verb has the same roles again, for another conjunct.
                columns[link.label, rank[link.owner, link.label]].append(link)
                rank[link.owner, link.label] += 1
        arguments = list(columns.values())
        if arguments:
            for links, slot in zip(*_slots(sketch, lexicon, term, arguments), strict=True):
                for link in links:
                    link.slot = slot
        for link in term.links:
            if (
                link.word == "by"
                and term.pos == "v"
                and not term.slot("subject")
                and (_is_passive(sketch, lexicon, term) or not term.words)
            ):
                link.slot = "subject"


def _slots(
    sketch: Sketch, lexicon: Lexicon, term: Term, arguments: list[list[Link]]
) -> tuple[list[list[Link]], list[str]]:
    """The arguments in order, nearest to the predicate first, with the slot of each."""
    agent = next((links for links in arguments if links[0].label in _AGENTS), None)
    if agent is None and not term.tag and term.pos == "v":
        return [], []
    if term.pos == "a":
        subject = agent or next((links for links in arguments if not links[0].target.boxes), arguments[0])
    else:
        subject = agent or arguments[0]
    rest = [links for links in arguments if links is not subject]
    rest.sort(
        key=lambda links: (
            links[0].target.is_predicate,
            links[0].label not in _RECEIVERS if not term.tag else links[0].target.at,
        )
    )
    # In *a thing to do*, the one argument is the object.
    is_gapped = (
        not rest
        and sketch.form(term.at - 1) == "to"
        and subject[0].target.at == term.at - 2
        and subject[0].target.pos == "n"
    )
    passive = (
        term.pos == "v"
        and subject[0].label != "Actor"
        and (_is_passive(sketch, lexicon, term) or (is_gapped and not agent))
    )
    complements = [subject, *rest] if passive else rest
    if len(complements) == 1:
        slots = ["clause" if complements[0][0].target.is_predicate else "object"]
    elif len(complements) == 2 and not complements[1][0].target.is_predicate:
        slots = ["indirect", "object"]
    else:
        slots = ["first", *["second"] * (len(complements) - 1)][: len(complements)]
    if passive:
        return complements, slots
    return [subject, *rest], ["subject" if rest or term.pos == "a" else "sole", *slots]


def _is_passive(sketch: Sketch, lexicon: Lexicon, verb: Term) -> bool:
    if verb.tag in ("VBN", "VBD") and any(link.word == "by" and link.label in _AGENTS for link in verb.links):
        return True
    at = verb.at - 1
    while sketch.tag(at) in ("RB", "PRP") or sketch.form(at) == "n't":
        at -= 1
    if verb.tag == "VBD":
        return sketch.tokens[at].lemma == "be" and sketch.tag(verb.at - 1) != "PRP" if at >= 0 else False
    return verb.tag == "VBN" and sketch.form(at) not in lexicon.words("have") and sketch.tag(verb.at - 1) != "PRP"


def undo_quotative_inversion(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *Good morning, said the prince*, what comes first is not the subject."""
    for term in sketch.terms:
        if term.pos == "v" and sketch.form(term.at - 1) in (",", "?", "!") and lexicon.word("speech", term.lemma):
            subject, other = term.slot("subject"), term.slot("object")
            if (
                subject
                and other
                and subject.target.at < term.at < other.target.at
                and not lexicon.word("pronoun", subject.target.word)
            ):
                subject.slot, other.slot = "object", "subject"
