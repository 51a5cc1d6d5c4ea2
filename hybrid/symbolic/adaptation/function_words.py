"""Boxer's entries for function words, replaced: pronouns, determiners, question words, degrees and connectives."""

from __future__ import annotations

from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.sketch import COPULA, GROUP, UNPLACED, Scope, Sketch, Term

_STAND_INS = {
    "male": "he",
    "female": "she",
    "thing": "it",
    "neuter": "it",
    "person": "person",
    "group": "they",
    "pro": "it",
}
_PERSONAL = ("i", "you", "he", "she", "it", "we", "they")
_NOUN_PHRASE_TAGS = ("JJ", "JJR", "JJS", "NN", "NNP", "CD", "RB", "VBN", "VBG")


def question_words(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        if ("Name", "?") not in term.values:
            continue
        term.values.remove(("Name", "?"))
        amounts = [link.target for link in term.links if link.target.lemma in ("quantity", "amount")]
        role = lexicon.word("question", term.word) or (
            lexicon.word("question", term.lemma) if term.sense or not term.words else None
        )
        for amount in amounts:
            sketch.drop(amount)
        if amounts or (role is None and term.lemma):
            sketch.modify(term, ":quant amr-unknown" if amounts else ":mod amr-unknown")
            term.values = [pair for pair in term.values if pair[0] != "determiner"]
            continue
        # Without a question mark it is a free relative, as in *what they are looking for*.
        is_relative = sketch.is_tagged and "?" not in sketch.forms[max(term.at, 0) :] and term.at > 0
        term.settle("thing" if is_relative else "amr-unknown", "question word")
        for link in term.backlinks if role and role != NOTHING else ():
            if link.slot in ("", "modifier") and not link.word:
                link.label, link.slot = role or "", ""


def pronouns(sketch: Sketch, lexicon: Lexicon) -> None:
    """Boxer has one symbol for *I*, *you* and *we*, and `male` even for *my*. The token tells them apart."""
    for term in sketch.terms:
        if term.concept or term.names or term.operator or term.pos not in ("n", "a"):
            continue
        word = (
            term.word
            if term.words
            else next((link.word for link in term.backlinks if lexicon.word("pronoun", link.word)), "")
        )
        if (
            not word
            and term.lemma in _STAND_INS
            and sketch.tokens
            and len(term.backlinks) == 1
            and term.backlinks[0].label == "of"
        ):
            owned = term.backlinks[0].source
            word = next(
                (form for form in reversed(sketch.forms[: max(owned.at, 0)]) if lexicon.word("possessive", form)), ""
            )
        is_modifier = term.pos == "a" and any(
            link.slot == "modifier" and link.label == "modifier" for link in term.backlinks
        )
        is_stand_in = (
            term.lemma in _STAND_INS
            and not is_modifier
            and bool(term.sense or (not term.words and term.lemma in ("male", "female", "pro")))
        )
        concept = lexicon.word("pronoun", word) if term.pos == "n" or is_stand_in else None
        if concept is None and is_stand_in and not term.values and (not sketch.tokens or term.lemma != "thing"):
            concept = _STAND_INS[term.lemma]
        if term.lemma == "thing" and sketch.is_tagged and not (concept or term.words or term.values or term.links):
            term.lemma = ""  # the unspoken subject of an infinitive
        if concept:
            term.settle(concept, f"grammar: pronoun {word}" if word else "pronoun")
            term.pos, term.word = "n", word
            term.values = [pair for pair in term.values if pair[0] != "determiner"]
            if term.at == UNPLACED:
                term.at = max([link.at for link in term.backlinks], default=UNPLACED)
    for term in sketch.terms:
        for link in term.labelled("of"):
            if (
                (link.target.concept in _PERSONAL and (link.word != "of" or link.at == UNPLACED))
                or link.word in ("'s", "'")
                or lexicon.word("possessive", link.word)
            ):
                link.word, link.slot = "'s", ""


def expletives(sketch: Sketch, lexicon: Lexicon) -> None:
    """*There* in *there is*, and *it* in *it is hard to see*, stand for nothing."""
    for term in sketch.terms:
        subject = term.slot("subject")
        if subject is None:
            continue
        is_there = (subject.target.is_blank and not subject.target.links) or subject.target.word == "there"
        if term.operator == COPULA and is_there and term.slot("object"):
            subject.cut()
            for link in subject.target.links.copy():
                link.move(source=term)
            if not subject.target.backlinks:
                sketch.drop(subject.target)
        elif term.operator == COPULA and (other := term.slot("object")) and other.target.is_blank:
            sketch.merge(term, other.target)
            subject.slot = "object"
        elif (
            subject.target.word == "it"
            and (clause := term.slot("clause"))
            and (term.pos == "a" or lexicon.word("raising", term.lemma))
        ):
            subject.cut()
            clause.slot = "subject" if term.pos == "a" else "clause"
            if not subject.target.backlinks:
                sketch.drop(subject.target)


def corefer(sketch: Sketch, lexicon: Lexicon) -> None:
    """Like pronouns of one sentence are one node, and a third person takes an earlier subject that fits it."""
    seen: dict[str, Term] = {}
    for term in sorted(sketch.terms, key=lambda term: term.at):
        if term.concept in _PERSONAL and term.rule != "imperative" and term.word:
            first = seen.get(term.concept) or _antecedent(sketch, lexicon, term) or term
            seen[term.concept] = first
            sketch.merge(first, term)


def _antecedent(sketch: Sketch, lexicon: Lexicon, pronoun: Term) -> Term | None:
    if pronoun.concept in ("i", "you", "we") or (pronoun.word in ("it", "him", "them")):
        return None
    fitting = []
    for term in sketch.terms:
        if term.pos == "n" and (not term.concept or term.operator == GROUP) and UNPLACED < term.at < pronoun.at:
            is_plural = term.tag in ("NNS", "NNPS") or term.operator == GROUP
            is_person = lexicon.noun_class(term.lemma) in ("person", "animal") or term.kind == "per"
            fits = is_plural if pronoun.concept == "they" else not is_plural and is_person == (pronoun.concept != "it")
            gender = lexicon.word("gender", term.lemma)
            is_object = (
                any(link.slot in ("object", "first") for link in pronoun.backlinks) and "self" not in pronoun.word
            )
            if (
                fits
                and not is_object
                and gender in (None, pronoun.concept)
                and any(link.slot in ("subject", "sole") for link in term.backlinks)
            ):
                fitting.append(term)
    return max(fitting, key=lambda term: term.at, default=None)


def determiners(sketch: Sketch, lexicon: Lexicon) -> None:
    """Articles vanish; demonstratives and quantifiers become modifiers."""
    for term in sketch.terms:
        words = [word for role, word in term.values if role == "determiner"]
        term.values = [pair for pair in term.values if pair[0] != "determiner"]
        if term.pos != "n" or (term.concept and term.operator != GROUP):
            continue
        at = (term.words[0] if term.words else term.at) - 1
        while sketch.tag(at) in _NOUN_PHRASE_TAGS and not words:
            at -= 1
        if (
            not words
            and sketch.tag(at) == "DT"
            and not term.operator
            and not any(link.slot == "modifier" for link in term.backlinks)
        ):
            words = [sketch.form(at)]
        for link in [
            link
            for link in term.links
            if link.target.lemma in ("quantity", "amount") and link.target.word != link.target.lemma
        ]:
            words.append(link.target.word or "many")
            sketch.drop(link.target)
        for word in words:
            is_said_already = word == term.word or any(link.target.word == word for link in term.links)
            if word == "no":
                _negate_noun(sketch, term)
            elif (template := lexicon.word("determiner", word)) and not is_said_already:
                sketch.modify(term, template)


def _negate_noun(sketch: Sketch, noun: Term) -> None:
    """*No* negates a box in Boxer. Where the box has no verb to bear that, the noun does."""
    for scope in noun.scopes:
        if scope.owner and scope.owner.operator == "not" and scope.owner.word in ("no", ""):
            if any(
                term.pos == "v"
                and not term.operator
                and (term.tag not in ("VBG", "VBN") or sketch.tag(term.at - 1)[:2] == "VB")
                for term in scope.terms
            ):
                return
            scope.owner.operator = "prop"
    sketch.modify(noun, ":polarity -")


def negative_words(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Nothing* and *nobody* are concepts in AMR, and *other* is no inequality."""
    for term in sketch.terms:
        if term.operator != "not":
            continue
        inside = term.boxes[0].terms
        if lexicon.word("pronoun", term.word) and term.word != "neither":
            term.operator = "prop"
        elif len(inside) == 1 and inside[0].operator == COPULA and not inside[0].words and sketch.tokens:
            subject, other = (link.target for link in inside[0].links)
            for gone in (inside[0], term, *([] if other.words or other.links else [other])):
                sketch.drop(gone)
            if subject.word == "others":
                subject.settle("other", "grammar: pronoun others")


def degrees(sketch: Sketch, lexicon: Lexicon) -> None:
    """Comparatives and superlatives, by ending or by adverb."""
    for term in sketch.terms:
        if term.pos not in ("a", "r") or term not in sketch:
            continue
        if (
            term.tag in ("JJR", "RBR", "JJS", "RBS")
            and not lexicon.word("degree", term.word)
            and not lexicon.word("adverb", term.word)
        ):
            term.degree = "more" if term.tag.endswith("R") else "most"
            term.lemma = lexicon.word("positive", term.word) or term.lemma
        for link in term.links.copy():
            degree = lexicon.word("degree", link.target.lemma) if link.slot == "modifier" else None
            needs_clause = degree == "so" and not term.slot("clause")
            if degree and not needs_clause and term.lemma not in ("much", "many"):
                term.degree = degree
                sketch.merge(term, link.target)
        if not term.degree and sketch.form(term.at - 1) == "too" and term.pos == "a":
            term.degree = "too"
        if (
            not term.degree
            and any(link.word == "than" for link in term.links)
            and term.lemma not in ("more", "less", "other", "rather")
        ):
            term.degree = "more"


def amounts(sketch: Sketch, lexicon: Lexicon) -> None:
    """*More than*, *about* and the like operate on the number after them."""
    for term in sketch.terms:
        if term not in sketch:
            continue
        for link in term.links.copy():
            word = link.target
            if link.slot != "modifier":
                continue
            bound = next((own for own in word.links if own.word == "than" and own.target.value("quant")), None)
            if bound and bound.target.lemma in ("", "thing") and not term.value("quant"):
                term.values += bound.target.values
                sketch.drop(bound.target)
            phrase = f"{word.lemma}-than" if "than" in (sketch.form(word.at + 1),) else word.lemma
            if (concept := lexicon.word("bound", phrase)) and (number := term.value("quant")) and word.at <= term.at:
                term.values.remove(("quant", number))
                term.values.append((concept, number))
                sketch.merge(term, word)
        for link in term.links.copy():
            number = link.target.value("quant")
            if link.word == "than" and number and term.lemma in ("more", "less", "fewer"):
                counted = link.target
                counted.values[counted.values.index(("quant", number))] = (
                    "more-than" if term.lemma == "more" else "less-than",
                    number,
                )
                for scope in term.scopes:
                    sketch.put(counted, scope)
                sketch.merge(counted, term)


def ages(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Six years old* is an age, whichever of its words Boxer makes the head."""
    for old in sketch.terms:
        years = (
            next((term for term in sketch.terms if term.at == old.at - 1), None)
            if old.lemma == "old" and not old.degree
            else None
        )
        if years is None or not (lexicon.units.get(years.lemma) or "").startswith("temporal"):
            continue
        for link in years.backlinks.copy():
            link.cut()
        if subject := old.slot("subject"):
            old.settle("age-01", "age")
            subject.label, subject.slot = ":ARG1", ""
            old.link(":ARG2", years)
        elif old.backlinks:
            old.backlinks[0].source.link(":age", years)
            sketch.drop(old)


def partitives(sketch: Sketch, lexicon: Lexicon) -> None:
    """In *a lot of birds* and *a kind of bird*, the second noun is the head."""
    for term in sketch.terms:
        role = lexicon.word("partitive", term.lemma) if term.pos == "n" and not term.names else None
        inner = next((link for link in term.links if link.word == "of" and link.target.pos == "n"), None)
        if role and inner and not inner.target.concept:
            head = inner.target
            inner.cut()
            for link in term.backlinks.copy():
                link.move(target=head)
            for link in [link for link in term.links if link.word]:
                link.move(source=head)
            for scope in term.scopes:
                sketch.put(head, scope)
            head.link(role, term)
            term.settle(
                term.lemma
                if term.tag != "NNS" or not lexicon.word("multiple", term.lemma)
                else f"multiple :op1 {lexicon.word('multiple', term.lemma)}",
                "partitive",
            )


def connectives(sketch: Sketch, lexicon: Lexicon) -> None:
    """A conjunction that opens a sentence is an adverb in Boxer; in AMR it stands over the whole sentence."""
    for term in sketch.terms:
        if term.pos in ("r", "a") and term.backlinks and not term.links and lexicon.word("conjunction", term.lemma):
            if term.lemma == "so" and (
                sketch.form(term.at - 1) not in ("", ",", "and", ";") or term.backlinks[0].source.pos != "v"
            ):
                continue
            if term.lemma == "yet" and sketch.form(term.at - 1) not in ("", ",", "and", ";"):
                continue
            host = min((link.source for link in term.backlinks), key=lambda source: source.at)
            scope = _clause_scope(host.scopes[0] if host.scopes else sketch.top, sketch)
            if any(other.is_predicate and UNPLACED < other.at < term.at for other in scope.terms):
                host.joiner = term.lemma
            else:
                scope.connective = term.lemma
            sketch.drop(term)


def _clause_scope(scope: Scope, sketch: Sketch) -> Scope:
    while scope.owner and not (scope.owner.operator == "prop" and scope.owner.backlinks) and scope.parent:
        scope = scope.parent
    return sketch.top if scope is sketch.presupposed else scope


def auxiliaries(sketch: Sketch, lexicon: Lexicon) -> None:
    """Modal verbs, *going to* and *used to* take a clause in Boxer, and at most wrap it in AMR."""
    for term in sketch.terms:
        clause = next(
            (link for link in term.links if link.label[0].isupper() and not link.word and link.target.boxes), None
        )
        if clause is None or term.pos not in ("v", "a") or term.boxes or not clause.target.boxes:
            continue
        before_to = "to" in sketch.forms[term.at + 1 : term.at + 3] or not term.words
        key = f"{term.word or term.lemma}-to" if term.lemma in ("go", "use") else f"{term.lemma}-to"
        word = key if before_to and lexicon.word("modal", key) else term.word if term.tag == "MD" else term.lemma
        if lexicon.word("modal", word):
            inner = clause.target
            clause.cut()
            for link in [
                link for link in term.links if link.label[0].isupper() and not link.word and link.slot != "modifier"
            ]:
                link.cut()
            term.operator, term.word, term.lemma, term.pos = "pos", word, "", ""
            term.boxes = [Scope(term)]
            for scope in inner.scopes:
                scope.terms.remove(inner)
            inner.scopes = []
            sketch.put(inner, term.boxes[0])


RULES = (
    question_words,
    pronouns,
    expletives,
    negative_words,
    determiners,
    amounts,
    partitives,
    degrees,
    ages,
    corefer,
    connectives,
    auxiliaries,
)
