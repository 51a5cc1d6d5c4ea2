"""The Parallel Meaning Bank's entries for pronouns, tense, amounts, dates, degrees and nouns, replaced."""

from __future__ import annotations

import re
from itertools import pairwise

from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import COPULA, GROUP, Link, Sketch, Term

_DEICTIC = {"speaker": "i", "hearer": "you"}
_THIRD_PERSON = {"male.n.02": "he", "female.n.02": "she", "person.n.01": "they", "entity.n.01": "it"}
_TENSES = frozenset({"EQU", "TPR", "TSU", "TPROf", "EQUOf", "TCT", "TIN", "TAB", "EPR"})
_BOUNDS = {
    "EQU": "quant",
    "Quantity": "quant",
    "APX": "about",
    "LES": "less-than",
    "LEQ": "at-most",
    "MOR": "more-than",
    "TOP": "up-to",
    "BOT": "at-least",
    "LESOf": "more-than",
    "LEQOf": "at-least",
}
_DATE_PARTS = {
    "YearOfCentury": "year",
    "MonthOfYear": "month",
    "DayOfMonth": "day",
    "DayOfWeek": "weekday",
    "ClockTime": "time",
    "Decade": "decade",
}
_PASSIVE_AUXILIARIES = "am|is|are|was|were|be|been|being|get|got"
_CONVERSES = {"SZP": "SZN", "SXP": "SXN", "LES": "MOR", "LEQ": "BOT"}
"""Clause format has only one of each pair of operators, and swaps the arguments for the other."""
_OBLIQUE = frozenset(
    "Location Destination Source Instrument Goal Path Co-Agent Co-Theme Co-Patient Material Topic Stimulus Theme Patient Result Recipient".split()
)
_LETTERS_COMPARED = 4
_AMOUNTS = frozenset({"quantity.n.01", "number.n.02", "measure.n.02"})
_INVERSES = {
    "AttributeOf": "Attribute",
    "ColourOf": "Colour",
    "QuantityOf": "Quantity",
    "CauserOf": "Causer",
    "AgentOf": "Agent",
}


def words_of_text(sketch: Sketch) -> list[str]:
    return re.findall(r"\w+", (sketch.text or "").lower().replace("no one", "nobody"))


def tense(sketch: Sketch, lexicon: Lexicon) -> None:
    """Tense is a time compared with now. *Today*, *yesterday* and *tomorrow* are days compared with it."""
    for term in sketch.terms:
        # Release 4 of SBN cannot put a constant first, so it makes a referent of now.
        if not term.lemma and ("EQU", "now") in term.values:
            for link in term.links:
                link.target.values.append((f"{link.label}Of", "now"))
            sketch.drop(term)
    for term in sketch.terms:
        if term.synset == "day.n.03" and term in sketch:
            _name_day(sketch, term)
    for term in sketch.terms if "now" in words_of_text(sketch) else ():
        if sum(("EQU", "now") in link.target.values for link in term.labelled("Time")) > 1:
            term.values.append(("Time", "the present"))
    for term in sketch.terms:
        if term.synset != "time.n.08" or term not in sketch:
            continue
        is_tense = any(role in _TENSES and value == "now" for role, value in term.values)
        term.values = [(role, value) for role, value in term.values if value != "now"]
        for link in term.backlinks:
            link.source.is_tensed = link.source.is_tensed or is_tense
        for link in term.links + term.backlinks:
            other = link.target if link.source is term else link.source
            if link.label in _TENSES and other.synset == "time.n.08" and not _has_date(other):
                link.cut()
            elif link.label in ("TIN", "TCT") and not term.values:
                sketch.merge(other, term)
        if term in sketch and not term.values and not term.links:
            sketch.drop(term)
        elif term in sketch and not term.values and len(term.links) == 1:
            inner = term.links[0]
            for link in term.backlinks.copy():
                link.move(target=inner.target)
                link.word = {"TPR": "before", "TSU": "after"}.get(inner.label, "")
            sketch.drop(term)


def _has_date(term: Term) -> bool:
    return any(role in _DATE_PARTS for role, _ in term.values)


def _name_day(sketch: Sketch, day: Term) -> None:
    if not any(value == "now" for _, value in day.values):
        return
    day.values = []
    later = [link.target for link in day.links if link.label == "TAB"]
    earlier = [link.source for link in day.backlinks if link.label == "TAB"]
    # The bank writes both neighbours of today with TAB, in either direction, so the words decide where they can.
    word = next(
        (word for word in words_of_text(sketch) if word in ("yesterday", "tomorrow")),
        "tomorrow" if later else "yesterday",
    )
    neighbours = later + earlier
    day.settle(word if neighbours else "today", "relative day")
    day.lemma = day.concept or ""
    for neighbour in neighbours:
        sketch.merge(day, neighbour)


def constants(sketch: Sketch, lexicon: Lexicon) -> None:
    """Speaker and hearer become pronouns; numbers, dates and question marks get AMR's roles."""
    deictic: dict[str, Term] = {}
    for term in sketch.terms:
        values, term.values = term.values, []
        for role, value in values:
            if value in _DEICTIC:
                pronoun = "we" if role == "Sub" and value == "speaker" else _DEICTIC[value]
                own = (
                    term
                    if role in ("EQU", "EQUOf", "Sub") and not term.concept and term.lemma in ("person", "entity", "")
                    else sketch.add()
                )
                own.settle(pronoun, "pronoun")
                own.pos = "n"
                if own is not term:
                    (own.link(role[:-2], term) if role.endswith("Of") and role[:-2].isupper() else term.link(role, own))
                if deictic.setdefault(pronoun, own) is not own:
                    sketch.merge(deictic[pronoun], own)
            elif value == "the present":
                sketch.modify(term, ":time now")
            elif value == "?":
                _ask(sketch, term, role)
            elif role in _DATE_PARTS:
                term.values.append((_DATE_PARTS[role], value))
            elif value in ("+", "-"):
                if role in _BOUNDS:
                    term.values.append(("amount", value))
            elif value not in ("now", "unknown_ref"):
                bound = _BOUNDS.get(role) if any(map(str.isdigit, value)) else None
                term.values.append((bound or {"Order": "ordinal", "Unit": "unit"}.get(role, "value"), value))


def _ask(sketch: Sketch, term: Term, role: str) -> None:
    if role in ("Quantity", "EQU") and (role == "Quantity" or term.synset in _AMOUNTS):
        term.values.append(("amount", "?"))
    elif term.pos in ("a", "r"):
        sketch.modify(term, ":degree amr-unknown")
    elif (
        term.synset in _THIRD_PERSON
        or term.lemma in ("time", "location", "manner", "reason")
        or term.synset in _AMOUNTS
    ):
        term.settle("amr-unknown", "question word")
        for link in term.backlinks if term.lemma == "reason" else ():
            link.label, link.word = "because", "because"
    else:
        sketch.modify(term, ":mod amr-unknown")


def roles(sketch: Sketch, lexicon: Lexicon) -> None:
    """Turn inverse roles round, and make modifiers of attributes."""
    for term in sketch.terms:
        for link in term.links.copy():
            if link.label == "AttributeOf" and term.pos in ("a", "r") and (term.is_tensed or _stands_alone(term)):
                link.label, link.slot = "Theme", "subject"
            elif link.label in _INVERSES:
                link.label = _INVERSES[link.label]
                link.move(link.target, link.source)
    for term in sketch.terms:
        for link in term.links.copy():
            adjective = link.target
            if (
                link.label in ("Attribute", "Colour")
                and adjective.is_tensed
                and adjective.pos == "a"
                and term.pos == "n"
            ):
                link.move(adjective, term)
                link.label, link.slot = "Theme", "subject"
            elif (
                link.label in ("Attribute", "Colour", "Manner", "Degree")
                and (adjective.pos in ("a", "r") or link.label == "Colour")
            ) or (
                adjective.pos in ("a", "r")
                and link.label in ("Time", "Location", "Frequency")
                and not adjective.is_tensed
            ):
                link.slot = "modifier"
        if (
            term.pos == "a"
            and not term.slot("subject")
            and (subject := term.labelled("Experiencer", "Theme", "Patient", "Agent", "Stimulus"))
        ):
            first = min(subject, key=lambda link: (link.label != "Experiencer", link.target.order))
            if term.is_tensed or term.backlinks or _stands_alone(term):
                first.slot = "subject"
            else:
                first.move(first.target, term)
                first.slot = "modifier"


def _stands_alone(adjective: Term) -> bool:
    return not any(link.target.scopes == adjective.scopes for link in adjective.links)


def amounts(sketch: Sketch, lexicon: Lexicon) -> None:
    """A quantity or a measure is a referent of its own in the bank, and a value of its noun in AMR."""
    for term in sketch.terms:
        for link in [
            link
            for link in term.backlinks
            if link.label in ("LES", "LEQ") and link.source.value("quant") and not term.values
        ]:
            link.label = _CONVERSES[link.label]
            link.move(term, link.source)
        for link in term.labelled(*_BOUNDS) if term.synset in _AMOUNTS and not term.values else ():
            if link.label != "Quantity" and (number := link.target.value("quant")) and not link.target.links:
                term.values.append((_BOUNDS[link.label], number))
                sketch.drop(link.target)
    for term in sketch.terms:
        for link in term.labelled("Quantity"):
            if (
                link.target.synset in _AMOUNTS
                and len(link.target.backlinks) == 1
                and not link.target.labelled("Unit")
                and not link.target.value("unit")
            ):
                sketch.merge(term, link.target)
        for link in term.labelled("Unit"):
            term.lemma, term.sense = link.target.lemma, link.target.sense
            sketch.merge(term, link.target)
        if unit := term.value("unit"):
            term.lemma = unit.replace("_", "-")
            term.values.remove(("unit", unit))
    words = words_of_text(sketch)
    for term in sketch.terms:
        if sign := term.value("amount"):
            term.values.remove(("amount", sign))
            choices = {"+": ("many", "much", "lot", "several"), "-": ("few", "little"), "?": ("amr-unknown",)}[sign]
            word = next((word for word in choices if word in words), choices[0])
            if term.synset in _AMOUNTS and not term.links:
                term.settle(word, "amount")
            else:
                sketch.modify(term, f":quant {word}")


def places(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Above the trees* is a location with an operator. The text says which of the operator's prepositions it was."""
    text = f" {' '.join(words_of_text(sketch))} "
    for term in sketch.terms:
        for link in [
            link for link in term.backlinks if link.label in _CONVERSES and term.lemma == "location" and not term.links
        ]:
            link.label = _CONVERSES[link.label]
            link.move(term, link.source)
        for link in term.links.copy():
            if choices := lexicon.word("operator", link.label):
                words = choices.split(", ")
                link.word = next((word for word in words if f" {word} " in text), words[0])
                if term.lemma == "location" and len(term.links) == len(term.backlinks) == 1:
                    link.move(source=term.backlinks[0].source)
                    sketch.drop(term)


def split_compounds(sketch: Sketch, lexicon: Lexicon) -> None:
    """WordNet has compounds, such as living_room, that AMR takes apart."""
    for term in sketch.terms:
        first, _, head = term.lemma.partition("-")
        is_known = term.concept or term.names or lexicon.concept(f"{term.lemma}.n") or lexicon.units.get(term.lemma)
        if (
            term.pos == "n"
            and not is_known
            and lexicon.noun_class(head)
            and term.lemma not in (sketch.text or "").lower()
        ):
            modifier = sketch.add()
            modifier.lemma, modifier.pos, modifier.words = (
                first,
                "a" if lexicon.classes.get(f"{first}.pos") == "a" else "n",
                term.words,
            )
            term.lemma, term.sense = head, 0
            term.link("modifier", modifier).slot = "modifier"


def compounds(sketch: Sketch, lexicon: Lexicon) -> None:
    """The bank guesses a role inside *job market*; AMR mostly says no more than that one noun modifies the other."""
    pairs = set(pairwise(words_of_text(sketch)))
    for term in sketch.terms:
        for link in term.links if term.pos == "n" and not term.operator else ():
            if link.target.pos == "n" and not link.slot and link.label not in ("MadeOf", "Quantity"):
                if (link.target.lemma, term.lemma) in pairs or (link.target.lemma, f"{term.lemma}s") in pairs:
                    link.slot = "modifier"


def prepositions(sketch: Sketch, lexicon: Lexicon) -> None:
    """A frame's roles are better known by their prepositions than by the bank's names for them. The text has those."""
    words = words_of_text(sketch)
    for link in [
        link
        for term in sketch.terms
        for link in term.links
        if link.label in _OBLIQUE and not link.word and not link.slot
    ]:
        noun = link.target
        spelling = (noun.names[0].lower() if noun.names else noun.lemma.split("-")[0])[:_LETTERS_COMPARED]
        places = [at for at, word in enumerate(words) if spelling and word.startswith(spelling)]
        if len(places) == 1 and noun.pos == "n" and not noun.concept:
            modifiers = sum(own.slot == "modifier" for own in noun.links) + len(noun.values)
            before = words[max(places[0] - modifiers - 2, 0) : places[0]]
            link.marker = next((word for word in reversed(before) if lexicon.prepositions.get(word)), "")


def subjects(sketch: Sketch, lexicon: Lexicon) -> None:
    """What moves of itself is a Theme in the bank, but usually ARG0 in AMR: being the subject says more."""
    for verb in sketch.terms:
        themes = [
            link
            for link in verb.labelled("Theme")
            if verb.pos == "v" and not verb.operator and link.target.order < verb.order
        ]
        if themes and not verb.labelled("Agent", "Causer", "Experiencer", "Pivot", "Patient") and sketch.text:
            if not re.search(
                rf"\b(?:{_PASSIVE_AUXILIARIES})(?:n't| not)? (?:\w+ ){{0,3}}?{re.escape(verb.lemma[:2])}\w*(?<!ing)\b",
                sketch.text.lower(),
            ):
                themes[0].slot = "subject" if verb.labelled("Co-Theme", "Value", "Attribute", "Result") else "sole"


def nouns(sketch: Sketch, lexicon: Lexicon) -> None:
    """Roles and titles, groups, *other*, and the third-person pronouns."""
    for term in sketch.terms:
        for link in term.labelled("Role", "Title") if term in sketch else ():
            link.cut()
            _bear_role(sketch, lexicon, term, link)
        if (
            term in sketch
            and len(members := term.labelled("Sub") + [link for link in term.backlinks if link.label == "SubOf"]) > 1
            and term.lemma in ("entity", "person")
            and not term.concept
        ):
            term.operator, term.lemma = GROUP, ""
            term.settle(
                "or" if "or" in words_of_text(sketch) and "and" not in words_of_text(sketch) else "and", "coordination"
            )
            for member in sorted(
                (link.source if link.target is term else link.target for link in members),
                key=lambda member: member.order,
            ):
                term.link("member", member)
            for link in members:
                link.cut()
        for link in term.labelled("NEQ"):
            for kept, spare in ((term, link.target), (link.target, term)):
                if spare.links + spare.backlinks == [link] and not spare.names and not spare.concept:
                    sketch.drop(spare)
                    sketch.modify(kept, ":mod another" if "another" in words_of_text(sketch) else ":mod other")
    for term in sketch.terms:
        if (
            term.synset in _THIRD_PERSON
            and not term.concept
            and not term.names
            and not any(other.holder is term for other in sketch.terms)
        ):
            term.settle(_pronoun(sketch, lexicon, term, not term.values and not term.links), "pronoun")


def _bear_role(sketch: Sketch, lexicon: Lexicon, person: Term, link: Link) -> None:
    role = link.target
    if link.label == "Title" and lexicon.word("title", role.lemma) == "0":
        sketch.drop(role)
    elif person.names or person.concept or person.lemma not in ("person", "entity"):
        role.holder = person
    else:
        person.lemma, person.sense = role.lemma, role.sense
        sketch.merge(person, role)


def _pronoun(sketch: Sketch, lexicon: Lexicon, term: Term, is_bare: bool) -> str:
    """The bank has one entry for *they*, *people* and *someone*, and one for *it*, *this* and *something*."""
    if term.lemma in ("male", "female"):
        return _THIRD_PERSON[term.synset]
    choices = (lexicon.word("reading", term.lemma) or "").split()
    said = [
        concept
        for word in words_of_text(sketch)
        if (concept := lexicon.word("pronoun", word) or word.replace("people", "person")) in choices
    ]
    return (
        said[0]
        if said
        else _THIRD_PERSON[term.synset]
        if is_bare and not sketch.text
        else term.lemma.replace("entity", "thing")
    )


def demonstratives(sketch: Sketch, lexicon: Lexicon) -> None:
    """The bank drops determiners, but the text still has them."""
    words = words_of_text(sketch)
    for index, word in enumerate(words):
        if word in ("this", "that", "these", "those", "some"):
            following = words[index + 1 : index + 3]
            for term in sketch.terms:
                stem = term.lemma.split("-")[0]
                at = next((at for at, other in enumerate(following) if other in (stem, f"{stem}s", f"{stem}es")), None)
                is_adjacent = at == 0 or (at == 1 and any(link.target.lemma == following[0] for link in term.links))
                if term.pos == "n" and not term.concept and not term.names and is_adjacent:
                    sketch.modify(term, lexicon.word("determiner", word) or "")
                    break


def names(sketch: Sketch, lexicon: Lexicon) -> None:
    """Clause format and XML lower-case their names; the text has the spelling."""
    for term in sketch.terms:
        if term.names:
            name = " ".join(term.names)
            if name.islower():
                found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sketch.text or "", re.IGNORECASE)
                term.names = (found[0] if found else name.title()).split()
                # A country that the text does not name stands for its adjective.
                for link in term.backlinks if sketch.text and not found and term.lemma == "country" else ():
                    link.slot = "modifier" if link.source.pos == "n" else link.slot
            term.kind = "person" if term.lemma in ("male", "female") else ""
            if term.lemma in ("male", "female", "entity"):
                term.lemma = ""


def verbs(sketch: Sketch, lexicon: Lexicon) -> None:
    """The copula, degrees of adjectives, and commands."""
    for term in sketch.terms:
        if term.lemma == "be" and term.pos == "v":
            term.operator = COPULA
            for link in term.links:
                link.slot = {"Theme": "subject", "Agent": "subject", "Co-Theme": "object", "Attribute": "object"}.get(
                    link.label, link.slot
                )
            there = [link.target for link in term.links if link.label == "modifier" and link.target.lemma == "entity"]
            for expletive in there:
                sketch.drop(expletive)
            is_existential = there or len(term.links) == 1 or "there" in words_of_text(sketch)[:2]
            if is_existential and not term.slot("object") and (subject := term.slot("subject")):
                subject.slot = "object"
        elif term.lemma == "old" and not term.degree and term.slot("subject") and (years := term.labelled("Value")):
            term.settle("age-01", "age")
            years[0].label = ":ARG2"
        elif term.synset == "event.v.01" and len(term.links) == 1:
            term.operator, term.links[0].slot = COPULA, "object"
        for link in term.labelled("Degree") if term in sketch else ():
            if degree := lexicon.word("degree", link.target.lemma) or ("equal" if link.target.lemma == "as" else None):
                if degree != "so":
                    term.degree = degree
                    for own in link.target.links.copy():
                        own.word = "than" if own.label == "Co-Theme" else own.word
                        if own.label == "Theme":
                            own.cut()
                    sketch.merge(term, link.target)
    events = [term for term in sketch.terms if term.pos in ("v", "a")]
    if (
        events
        and not any(term.is_tensed for term in events)
        and not any(term.operator in ("pos", "nec") for term in sketch.terms)
    ):
        if any(link.target.concept in ("you", "we") for link in events[0].links) and "?" not in (sketch.text or ""):
            sketch.modify(events[0], ":mode imperative")
    elif events and words_of_text(sketch)[:2] == ["let", "s"]:
        sketch.modify(events[0], ":mode imperative")
        for link in events[0].links:
            link.target.concept = "we" if link.target.concept == "i" else link.target.concept


RULES = (
    tense,
    constants,
    roles,
    amounts,
    places,
    nouns,
    demonstratives,
    names,
    verbs,
    compounds,
    prepositions,
    subjects,
    split_compounds,
)
