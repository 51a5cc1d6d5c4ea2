"""Boxer's own devices: its tense, its copula, its groups, and grammatical functions in place of its guessed roles."""

from __future__ import annotations

from collections import defaultdict

from hybrid.symbolic.adaptation.parts_of_speech import verb_stem
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, GROUP, UNPLACED, Link, Sketch, Term

_AGENTS = frozenset({"Actor", "Agent"})
_RECEIVERS = frozenset({"Recipient", "Beneficiary", "Goal", "Destination"})
_LOWER_CASE_ROLES = {
    "agent": "Actor",
    "subj": "Actor",
    "patient": "Theme",
    "theme": "Theme",
    "obj": "Theme",
    "topic": "Topic",
    "recipient": "Recipient",
}
_HAVE = frozenset({"have", "has", "had", "having", "'ve", "'d"})
_SPECIAL_RELATIONS = {
    "loc_rel": ":location",
    "time_rel": ":time",
    "manner_rel": ":manner",
    "manner": ":manner",
    "nn": "of",
}
_NO_WORDS = frozenset(
    {"rel", "name", "modifier", "subset_of", "member_of", "superset_of", "continuation", "parallel", "contrast"}
)


def drop_tense(sketch: Sketch, lexicon: Lexicon) -> None:
    """AMR has no tense. A time that two clauses share is the trace of *when*."""
    for term in sketch.terms:
        tense = [link for link in term.backlinks if link.label.startswith("temp_")]
        if (
            term.lemma == "time"
            and len(
                events := sorted(
                    {link.source for link in tense if link.source.is_predicate},
                    key=lambda event: (event.at, event.order),
                )
            )
            > 1
        ):
            at = (
                term.at
                if term.at != UNPLACED
                else next((at for at in range(events[-1].at, -1, -1) if sketch.form(at) == "when"), UNPLACED)
            )
            subordinate = next((event for event in events if event.at > at), events[-1])
            main = next((event for event in events if event is not subordinate and event.at < at), None)
            main = main or next(event for event in reversed(events) if event is not subordinate)
            main.link("when", subordinate, "when", at)
        for link in tense:
            link.source.is_tensed = True
            link.cut()
        is_now = term.lemma == "now" and not term.words and term.pos != "r" and not term.backlinks
        if is_now or (term.lemma == "time" and not term.backlinks and not term.links and term.word != "time"):
            sketch.drop(term)


def name_relations(sketch: Sketch, lexicon: Lexicon) -> None:
    """A role that stands on a preposition is that preposition; one on no word is an argument."""
    for term in sketch.terms:
        for link in term.links.copy():
            link.label = _LOWER_CASE_ROLES.get(link.label) or _SPECIAL_RELATIONS.get(link.label, link.label)
            if link.label[0].islower() and not link.word and link.label not in _NO_WORDS:
                link.word = link.label
            if (
                link.label == "of"
                and link.at == UNPLACED
                and (sketch.tokens or link.target.lemma not in ("male", "female", "person"))
            ):
                if not lexicon.word("pronoun", link.target.word) and link.target.lemma != "male":
                    link.slot, link.word = "modifier", ""
            elif link.label in ("Manner", "Time") and not link.word:
                link.slot = "modifier"
            elif link.label == "for" and link.at == UNPLACED and sketch.tokens and link.target.pos in ("a", "v"):
                link.label, link.word = "Result", ""
            elif not sketch.tokens and _is_plain_verb(link, lexicon):
                _reify(sketch, link)


def _is_plain_verb(link: Link, lexicon: Lexicon) -> bool:
    return (
        link.word == link.label
        and not lexicon.prepositions.get(link.word)
        and link.source.pos != "v"
        and bool(verb_stem(link.word, lexicon))
    )


def _reify(sketch: Sketch, link: Link) -> None:
    """A DRS written by hand says `chases(x, y)`, with no event."""
    event = sketch.add("", link.scope)
    event.lemma, event.pos, event.order = link.label, "v", link.order
    event.link("Actor", link.source)
    event.link("Theme", link.target)
    link.cut()


def order_clauses(sketch: Sketch, lexicon: Lexicon) -> None:
    """Between two clauses, a subordinator belongs to the one after it, whichever way Boxer's relation runs."""
    for link in [
        link for term in sketch.terms if term.boxes for link in term.links if link.target.boxes and link.at != UNPLACED
    ]:
        if link.at < _start(link.source) < _start(link.target) and not lexicon.word("discourse", link.label):
            link.move(link.target, link.source)


def _start(term: Term) -> int:
    starts = (_start(inner) for box in term.boxes for inner in box.terms)
    return min((start for start in starts if start != UNPLACED), default=UNPLACED if term.boxes else term.at)


def stem_verbs(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        if term.pos == "v" and not lexicon.concept(f"{term.lemma}.v"):
            term.lemma = verb_stem(term.lemma, lexicon) or term.lemma


def _is_passive(sketch: Sketch, verb: Term) -> bool:
    if verb.tag in ("VBN", "VBD") and any(link.word == "by" and link.label in _AGENTS for link in verb.links):
        return True
    at = verb.at - 1
    while sketch.tag(at) in ("RB", "PRP") or sketch.form(at) == "n't":
        at -= 1
    if verb.tag == "VBD":
        return sketch.tokens[at].lemma == "be" and sketch.tag(verb.at - 1) != "PRP" if at >= 0 else False
    return verb.tag == "VBN" and sketch.form(at) not in _HAVE and sketch.tag(verb.at - 1) != "PRP"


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
            for links, slot in zip(*_slots(sketch, term, arguments), strict=True):
                for link in links:
                    link.slot = slot
        for link in term.links:
            if (
                link.word == "by"
                and term.pos == "v"
                and not term.slot("subject")
                and (_is_passive(sketch, term) or not term.words)
            ):
                link.slot = "subject"


def _slots(sketch: Sketch, term: Term, arguments: list[list[Link]]) -> tuple[list[list[Link]], list[str]]:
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
        term.pos == "v" and subject[0].label != "Actor" and (_is_passive(sketch, term) or (is_gapped and not agent))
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


def attach_adjectives(sketch: Sketch, lexicon: Lexicon) -> None:
    """An adjective is a state of its own in Boxer. One that stands by its noun becomes the noun's modifier."""
    for term in sketch.terms:
        subject = term.slot("subject") if term.pos == "a" and term.lemma != "identical" else None
        if subject is None or term.backlinks:
            continue
        noun = subject.target
        if term.words:
            is_attributive = not term.is_tensed and (
                term.at < noun.at or (term.scopes == noun.scopes and not _follows_copula(sketch, term))
            )
        else:
            is_attributive = (
                not term.is_tensed
                and term.scopes == noun.scopes
                and (len(noun.backlinks) > 1 or term.scopes[0] is not sketch.top)
            )
        if is_attributive:
            for link in [link for link in term.links if link.slot == "subject"]:
                link.cut()
                link.target.link("modifier", term).slot = "modifier"


def attach_adverbs(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *the most beautiful thing* and *turned more rapidly*, Boxer gives the adverb to the noun or the verb."""
    by_token = {term.at: term for term in sketch.terms if term.pos in ("a", "r") and term.words}
    for at, adverb in by_token.items():
        following = by_token.get(at + 1)
        for link in adverb.backlinks.copy() if following and following.tag[:2] in ("JJ", "RB") else ():
            is_degree = lexicon.word("degree", adverb.lemma) or (lexicon.word("adverb", adverb.lemma) or "").startswith(
                ":degree"
            )
            if link.slot == "modifier" and (is_degree or (link.source.pos == "n" and adverb.word.endswith("ly"))):
                if link.source is not following:
                    link.move(source=following)


def _follows_copula(sketch: Sketch, term: Term) -> bool:
    at = term.at - 1
    while sketch.tag(at) in ("RB", "RBR", "RBS", "JJ", "CC", ",", "PRP"):
        at -= 1
    return at >= 0 and sketch.tokens[at].lemma == "be"


def make_copulas(sketch: Sketch, lexicon: Lexicon) -> None:
    """The copula comes as an equality, as `identical`, as a verb, or as a proposition that only holds a relation."""
    for term in sketch.terms:
        if (term.lemma == "identical" and term.word != "identical" and len(term.links) > 1) or (
            term.lemma == "be" and not term.operator
        ):
            arguments = [
                link for link in term.links if link.label[0].isupper() and not link.word and link.slot != "modifier"
            ]
            if term.lemma == "identical" or not term.words:
                for link, slot in zip(
                    sorted(arguments, key=lambda link: link.label not in ("Pivot", *_AGENTS)),
                    ("subject", "object"),
                    strict=False,
                ):
                    link.slot = slot
            term.operator, term.lemma, term.pos = COPULA, "be", "v"
            for link in arguments:
                link.slot = (
                    "subject" if link.slot == "sole" or len(arguments) == 1 else link.slot.replace("clause", "object")
                )
        elif term.operator == "prop" and not any(inner.is_predicate for inner in term.boxes[0].terms):
            box = term.boxes[0]
            links = [
                link for link in box.links if link.word and link in link.source.links and box not in link.source.scopes
            ]
            if links:
                copula = sketch.add("", box, links[0].at)
                copula.operator, copula.lemma, copula.pos, copula.is_tensed = COPULA, "be", "v", term.is_tensed
                subject = links[0].source
                for link in links:
                    link.move(source=copula)
                copula.link("Pivot", subject).slot = "subject"


def make_groups(sketch: Sketch, lexicon: Lexicon) -> None:
    """Coordination as flat lists, from Boxer's sets and from the copies of a word that it makes for each conjunct."""
    for term in sketch.terms:
        members = [link for link in term.backlinks if link.label in ("subset_of", "member_of")]
        if members and term.names and not term.lemma:
            # In *New Zealand and Australia* the first word is taken to modify both.
            first = min((link.source for link in members), key=lambda member: member.at)
            if first.names:
                first.names, first.words, term.names = term.names + first.names, term.words + first.words, []
        if members and term.lemma in ("", "group", "thing") and not term.names and not term.boxes and term in sketch:
            term.operator, term.lemma, term.pos = GROUP, "", "n"
            _fill(sketch, term, [link.source for link in members])
            for link in members:
                link.cut()
        for link in members:
            link.label = ":ARG1-of (include-91 :ARG2 *)"
    groups: dict[tuple[Term, ...], Term] = {}
    for term in sketch.terms:
        if term.operator == GROUP:
            sketch.merge(groups.setdefault(tuple(link.target for link in term.labelled("member")), term), term)
    for term in sketch.terms:
        rivals: dict[tuple[str, str, int], dict[Term, Link]] = defaultdict(dict)
        for link in term.links.copy():
            if link.slot != "modifier" and link.label != "member" and (link.slot or link.at != UNPLACED):
                if rivals[link.slot, link.word, link.at].setdefault(link.target, link) is not link:
                    link.cut()
            elif any(
                other.target is link.target and other.label == link.label
                for other in term.links[: term.links.index(link)]
            ):
                link.cut()
        for links in rivals.values():
            first, *others = links.values()
            is_copied = any(link.owner != first.owner or link.scope is not first.scope for link in others) or first.word
            if others and is_copied and not any(target.is_blank for target in links):
                group = sketch.add("", first.target.scopes[0] if first.target.scopes else None)
                group.operator, group.pos = GROUP, "n"
                _fill(sketch, group, list(links))
                first.move(target=group)
                for link in others:
                    link.cut()


def _fill(sketch: Sketch, group: Term, members: list[Term]) -> None:
    flat: list[Term] = []
    for member in dict.fromkeys(members):
        if member.operator == GROUP and member is not group and not member.backlinks and member.concept != "or":
            flat += [link.target for link in member.labelled("member")]
            member.links = [
                link for link in member.links if link.label != "member" or link.target.backlinks.remove(link)
            ]
            sketch.merge(group, member)
        else:
            flat.append(member)
    flat.sort(key=lambda member: (member.at, -member.order))
    for member in flat:
        if member is not group:
            group.link("member", member)
    between = sketch.forms[flat[0].at + 1 : max(flat[-1].at, 0)]
    group.at = flat[0].at
    group.settle("or" if "or" in between or "nor" in between else "and", "coordination")


RULES = (
    drop_tense,
    name_relations,
    order_clauses,
    stem_verbs,
    assign_slots,
    undo_quotative_inversion,
    attach_adjectives,
    attach_adverbs,
    make_copulas,
    make_groups,
)
