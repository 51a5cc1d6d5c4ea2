"""Nouns, names and third-person pronouns."""

from __future__ import annotations

from hybrid.symbolic.adaptation.pmb.constants import THIRD_PERSON
from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.sketch import GROUP, Sketch

_PLURAL_ENDINGS = ("", "s", "es")


def roles_and_titles(sketch: Sketch, lexicon: Lexicon) -> None:
    """A teacher is a person with a Role."""
    for person in sketch.terms:
        for link in person.labelled("Role", "Title"):
            role = link.target
            link.cut()
            if link.label == "Title" and lexicon.word("title", role.lemma) == NOTHING:
                sketch.drop(role)
            elif person.names or person.concept or person.lemma not in ("person", "entity"):
                role.say_of(person)
            else:
                person.lemma, person.sense = role.lemma, role.sense
                sketch.merge(person, role)


def containers(sketch: Sketch, lexicon: Lexicon) -> None:
    """The bank makes *a cup of tea* a group of two."""
    for term in sketch.terms if sketch.text and not sketch.wording.said("and") else ():
        members = sorted((link.target for link in term.labelled("Sub")), key=lambda member: member.order)
        if term.lemma == "entity" and len(members) == 2:
            container, content = members
            if any(sketch.wording.find(f"{container.lemma}{ending} of") is not None for ending in _PLURAL_ENDINGS):
                for link in term.labelled("Sub"):
                    link.cut()
                sketch.merge(content, term)
                content.link(":quant", container)


def groups(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        links = term.labelled("Sub") + term.incoming("SubOf") if term.lemma in ("entity", "person") else []
        if len(links) > 1 and not term.concept:
            term.operator, term.lemma = GROUP, ""
            term.settle("or" if sketch.wording.said("or") and not sketch.wording.said("and") else "and", "coordination")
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
                kept.modify(f":mod {sketch.wording.said('another') or 'other'}")


def pronouns(sketch: Sketch, lexicon: Lexicon) -> None:
    terms = sketch.terms
    holders = {term.holder for term in terms}
    readings: dict[str, str | None] = {}
    for term in terms:
        if term.concept or term.names or term.synset not in THIRD_PERSON or term in holders:
            continue
        if not lexicon.word("reading", term.lemma):
            term.settle(THIRD_PERSON[term.synset], "pronoun")
            continue
        if term.lemma not in readings:
            readings[term.lemma] = _reading(sketch, lexicon, term.lemma)
        is_noun = sketch.text or term.values or term.links
        usual = term.lemma.replace("entity", "thing") if is_noun else THIRD_PERSON[term.synset]
        term.settle(readings[term.lemma] or usual, "pronoun")


def _reading(sketch: Sketch, lexicon: Lexicon, lemma: str) -> str | None:
    """The bank has one entry for *they*, *people* and *someone*, and one for *it*, *this* and *something*."""
    readings = (lexicon.word("reading", lemma) or "").split()
    for word in sketch.wording.words:
        if (concept := lexicon.word("pronoun", word) or word.replace("people", "person")) in readings:
            return concept
    return None


def partitives(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *all of us* and *some of the bread*, the whole is the head."""
    says_some = "some of" in sketch.wording.lower
    for part in sketch.terms:
        if part.lemma not in ("person", "entity") or part.names or part.operator or len(part.links) != 1:
            continue
        is_universal = any(role in (":mod all", ":mod both", ":mod each") for role, _ in part.values)
        is_some = not part.values and says_some
        if part.links[0].label == "SubOf" and (is_universal or is_some):
            whole = part.links[0].target
            if is_some:
                whole.modify(":quant some")
            elif whole.value("quant") == "2":
                whole.take_values("quant")
            sketch.merge(whole, part)


def demonstratives(sketch: Sketch, lexicon: Lexicon) -> None:
    """Each goes to the first noun that is the word after it, or the word after that if one of its modifiers is."""
    words, determiners = sketch.wording.words, lexicon.words("demonstrative")
    if determiners.isdisjoint(words):
        return
    nouns = [term for term in sketch.terms if term.pos == "n" and not term.concept and not term.names]
    openings: dict[tuple[str, ...], int] = {}
    for index, noun in enumerate(nouns):
        stem = noun.lemma.split("-")[0]
        for ending in _PLURAL_ENDINGS:
            openings.setdefault((stem + ending,), index)
            for link in noun.links:
                openings.setdefault((link.target.lemma, stem + ending), index)
    for at, word in enumerate(words, 1):
        if word in determiners and (template := lexicon.word("determiner", word)):
            phrases = (tuple(words[at : at + 1]), tuple(words[at : at + 2]))
            if found := [openings[phrase] for phrase in phrases if phrase in openings]:
                nouns[min(found)].modify(template)


def names(sketch: Sketch, lexicon: Lexicon) -> None:
    """Clause format and XML lower-case their names; the text has the spelling."""
    for term in sketch.terms:
        if not term.names:
            continue
        if (name := " ".join(term.names)).islower():
            found = _spelling(sketch, name)
            term.names = (found or name.title()).split()
            # A country that the text does not name stands for its adjective.
            for link in term.backlinks if sketch.text and not found and term.lemma == "country" else ():
                link.slot = "modifier" if link.source.pos == "n" else link.slot
        term.kind = "person" if term.lemma in ("male", "female") else ""
        if term.lemma in ("male", "female", "entity"):
            term.lemma = ""


def _spelling(sketch: Sketch, name: str) -> str | None:
    """A name as the text first has it, whole or with a dot after each letter."""
    variants = (name, ".".join(name) + ".")
    spans = [(at, at + len(variant)) for variant in variants if (at := sketch.wording.find(variant)) is not None]
    return sketch.text[slice(*min(spans))] if spans and sketch.text else None


def compounds(sketch: Sketch, lexicon: Lexicon) -> None:
    """The bank guesses a role inside *job market*; AMR mostly says no more than that one noun modifies the other."""
    has_pair = sketch.wording.has_pair
    for head in sketch.terms:
        for link in head.links if head.pos == "n" and not head.operator else ():
            noun = link.target
            is_open = noun.pos == "n" and not link.slot and link.label not in ("MadeOf", "Quantity")
            if is_open and (has_pair(noun.lemma, head.lemma) or has_pair(noun.lemma, f"{head.lemma}s")):
                link.slot = "modifier"


def compound_synsets(sketch: Sketch, lexicon: Lexicon) -> None:
    """WordNet has compounds, such as living_room, that AMR takes apart."""
    for term in sketch.terms:
        if "-" not in term.lemma or term.pos != "n" or term.concept or term.names:
            continue
        first, _, head = term.lemma.partition("-")
        has_entry = lexicon.concept(f"{term.lemma}.n") or lexicon.concept(term.synset) or lexicon.units.get(term.lemma)
        if lexicon.noun_class(head) and not has_entry and term.lemma not in sketch.wording.lower:
            modifier = sketch.add()
            modifier.lemma, modifier.words = first, term.words
            modifier.pos = "a" if lexicon.classes.get(f"{first}.pos") == "a" else "n"
            term.lemma, term.sense = head, 0
            term.add_modifier(modifier)
