"""Nouns, names and third-person pronouns."""

from __future__ import annotations

import re
from itertools import pairwise

from hybrid.symbolic.adaptation.pmb.constants import THIRD_PERSON
from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.sketch import GROUP, Sketch, Term


def roles_and_titles(sketch: Sketch, lexicon: Lexicon) -> None:
    """A teacher is a person with a Role."""
    for person in sketch.terms:
        for link in person.labelled("Role", "Title"):
            role = link.target
            link.cut()
            if link.label == "Title" and lexicon.word("title", role.lemma) == NOTHING:
                sketch.drop(role)
            elif person.names or person.concept or person.lemma not in ("person", "entity"):
                role.holder = person
            else:
                person.lemma, person.sense = role.lemma, role.sense
                sketch.merge(person, role)


def containers(sketch: Sketch, lexicon: Lexicon) -> None:
    """The bank makes *a cup of tea* a group of two."""
    for term in sketch.terms if sketch.text and not sketch.said("and") else ():
        members = sorted((link.target for link in term.labelled("Sub")), key=lambda member: member.order)
        if term.lemma == "entity" and len(members) == 2:
            container, content = members
            if re.search(rf"\b{re.escape(container.lemma)}(?:e?s)? of\b", (sketch.text or "").lower()):
                for link in term.labelled("Sub"):
                    link.cut()
                sketch.merge(content, term)
                content.link(":quant", container)


def groups(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        links = term.labelled("Sub") + term.incoming("SubOf") if term.lemma in ("entity", "person") else []
        if len(links) > 1 and not term.concept:
            term.operator, term.lemma = GROUP, ""
            term.settle("or" if sketch.said("or") and not sketch.said("and") else "and", "coordination")
            members = [link.source if link.target is term else link.target for link in links]
            for link in links:
                link.cut()
            for member in sorted(members, key=lambda member: member.order):
                term.link("member", member)


def others(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Other dogs* are dogs unequal to some dog of which nothing more is said."""
    for link in sketch.links:
        for kept, spare in ((link.source, link.target), (link.target, link.source)) if link.label == "NEQ" else ():
            if spare.links + spare.backlinks == [link] and not spare.names and not spare.concept:
                sketch.drop(spare)
                kept.modify(f":mod {sketch.said('another') or 'other'}")


def pronouns(sketch: Sketch, lexicon: Lexicon) -> None:
    holders = {term.holder for term in sketch.terms}
    for term in sketch.terms:
        if not term.concept and not term.names and term.synset in THIRD_PERSON and term not in holders:
            term.settle(_pronoun(sketch, lexicon, term), "pronoun")


def _pronoun(sketch: Sketch, lexicon: Lexicon, term: Term) -> str:
    """The bank has one entry for *they*, *people* and *someone*, and one for *it*, *this* and *something*."""
    readings = (lexicon.word("reading", term.lemma) or "").split()
    for word in sketch.text_words if readings else ():
        if (concept := lexicon.word("pronoun", word) or word.replace("people", "person")) in readings:
            return concept
    if readings and (sketch.text or term.values or term.links):
        return term.lemma.replace("entity", "thing")
    return THIRD_PERSON[term.synset]


def partitives(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *all of us* and *some of the bread*, the whole is the head."""
    for part in sketch.terms:
        if part.lemma not in ("person", "entity") or part.names or part.operator or len(part.links) != 1:
            continue
        is_universal = any(role in (":mod all", ":mod both", ":mod each") for role, _ in part.values)
        is_some = not part.values and "some of" in (sketch.text or "").lower()
        if part.links[0].label == "SubOf" and (is_universal or is_some):
            whole = part.links[0].target
            if is_some:
                whole.modify(":quant some")
            elif whole.value("quant") == "2":
                whole.take_values("quant")
            sketch.merge(whole, part)


def demonstratives(sketch: Sketch, lexicon: Lexicon) -> None:
    words = sketch.text_words
    for index, word in enumerate(words):
        if word in ("this", "that", "these", "those", "some") and (template := lexicon.word("determiner", word)):
            nouns = (term for term in sketch.terms if term.pos == "n" and not term.concept and not term.names)
            if noun := next((term for term in nouns if _opens(words[index + 1 : index + 3], term)), None):
                noun.modify(template)


def _opens(words: list[str], noun: Term) -> bool:
    """Whether the words begin with the noun, or with one of its modifiers and then the noun."""
    stem = noun.lemma.split("-")[0]
    skipped = bool(words) and any(link.target.lemma == words[0] for link in noun.links)
    return any(word in (stem, f"{stem}s", f"{stem}es") for word in words[: 1 + skipped])


def names(sketch: Sketch, lexicon: Lexicon) -> None:
    """Clause format and XML lower-case their names; the text has the spelling."""
    for term in sketch.terms:
        if not term.names:
            continue
        if (name := " ".join(term.names)).islower():
            dotted = "".join(rf"{re.escape(letter)}\." for letter in name)
            found = re.search(rf"(?<!\w)(?:{re.escape(name)}|{dotted})(?!\w)", sketch.text or "", re.IGNORECASE)
            term.names = (found[0] if found else name.title()).split()
            # A country that the text does not name stands for its adjective.
            for link in term.backlinks if sketch.text and not found and term.lemma == "country" else ():
                link.slot = "modifier" if link.source.pos == "n" else link.slot
        term.kind = "person" if term.lemma in ("male", "female") else ""
        if term.lemma in ("male", "female", "entity"):
            term.lemma = ""


def compounds(sketch: Sketch, lexicon: Lexicon) -> None:
    """The bank guesses a role inside *job market*; AMR mostly says no more than that one noun modifies the other."""
    adjacent = set(pairwise(sketch.text_words))
    for link in sketch.links if adjacent else ():
        head, noun = link.source, link.target
        is_open = not (head.operator or link.slot or link.label in ("MadeOf", "Quantity"))
        is_adjacent = (noun.lemma, head.lemma) in adjacent or (noun.lemma, f"{head.lemma}s") in adjacent
        if head.pos == noun.pos == "n" and is_open and is_adjacent:
            link.slot = "modifier"


def compound_synsets(sketch: Sketch, lexicon: Lexicon) -> None:
    """WordNet has compounds, such as living_room, that AMR takes apart."""
    for term in sketch.terms:
        first, _, head = term.lemma.partition("-")
        if term.pos != "n" or not head or term.concept or term.names or not lexicon.noun_class(head):
            continue
        has_entry = lexicon.concept(f"{term.lemma}.n") or lexicon.concept(term.synset) or lexicon.units.get(term.lemma)
        if not has_entry and term.lemma not in (sketch.text or "").lower():
            modifier = sketch.add()
            modifier.lemma, modifier.words = first, term.words
            modifier.pos = "a" if lexicon.classes.get(f"{first}.pos") == "a" else "n"
            term.lemma, term.sense = head, 0
            term.add_modifier(modifier)
