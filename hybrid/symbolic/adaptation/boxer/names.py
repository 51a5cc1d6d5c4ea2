"""Boxer's names: titles, dates, and the nouns that stand beside a name."""

from __future__ import annotations

from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.sketch import GROUP, UNPLACED, Link, Sketch, Term

_DATE_PARTS = ("year", "month", "day", "weekday")


def sort_names(sketch: Sketch, lexicon: Lexicon) -> None:
    """Boxer takes any capitalised word for a name. Some are dates, titles or plain nouns."""
    for term in sketch.terms:
        if not term.names:
            continue
        *words, last = [word for word in term.names if any(map(str.isalnum, word)) or word == "&"] or term.names
        term.names = [*words, last.rstrip(".") if len(last) > len("Corp.") and last.count(".") == 1 else last]
        _split_titles(sketch, lexicon, term)
        word = " ".join(term.names).lower()
        if month := lexicon.word("month", word.rstrip(".")):
            term.names, term.values = [], [*term.values, ("month", month)]
        elif lexicon.word("weekday", word):
            term.names, term.values = [], [*term.values, ("weekday", word)]
        elif len(term.names) == 1 and _is_plain_word(sketch, lexicon, term, word):
            lemma = word if lexicon.noun_class(word) or not lexicon.noun_class(word[:-1]) else word[:-1]
            term.names, term.kind, term.lemma = [], "", lemma


def _is_plain_word(sketch: Sketch, lexicon: Lexicon, term: Term, word: str) -> bool:
    if lexicon.word("pronoun", word) or lexicon.word("interjection", word) or not any(map(str.isalnum, word)):
        return term.names[0] != "US"
    if term.at == UNPLACED:
        return False
    if term.names[0].islower() or lexicon.word("title", word):
        return True
    # What is left is a word whose capital may come from its place at the start of a sentence.
    usual_pos = lexicon.classes.get(f"{word}.pos")
    if sketch.form(term.at - 1) not in ("", ".", ":", "?", "!") or (term.tag == "NNP" and usual_pos != "a"):
        return False
    if lexicon.entities(word) or lexicon.noun_class(f"{word}.name") or lexicon.demonyms.get(word):
        return False
    return bool(usual_pos or lexicon.noun_class(word) or lexicon.noun_class(word.removesuffix("s")))


def _split_titles(sketch: Sketch, lexicon: Lexicon, term: Term) -> None:
    """*Iraqi Prime Minister Nouri al-Maliki* is a person's name after an office."""
    words = [word.lower().rstrip(".") for word in term.names]
    if lexicon.entities(" ".join(term.names).lower()) and not lexicon.word("title", words[0]):
        return
    for index in range(len(words) - 2, -1, -1):
        if title := lexicon.word("title", words[index]):
            if title == NOTHING and term.words and index == 0:  # AMR keeps *Mr.* in the name
                term.kind = "per"
                return
            before, term.names, term.kind = list(term.names[:index]), term.names[index + 1 :], "per"
            places = term.words if len(term.words) == len(words) else ()
            term.words = places[index + 1 :] or term.words
            if title == NOTHING:
                return
            office = sketch.add("", None, places[index] if places else UNPLACED)
            office.lemma, office.pos = title, "n"
            office.say_of(term)
            for link in [link for link in term.links if link.slot == "modifier"]:
                link.move(source=office)
            if before and lexicon.word("rank", before[-1].lower()):
                rank = sketch.add()
                rank.words = places[index - 1 : index]
                rank.lemma, rank.pos = before.pop().lower(), "n"
                office.add_modifier(rank)
            if before:
                body = sketch.add()
                body.names, body.pos, body.words = before, "n", places[: len(before)]
                office.link("of", body, "of")
            return


def place_names(sketch: Sketch, lexicon: Lexicon) -> None:
    """A name on a noun's referent names it (*the river Thames*, *poet Ovid*) or modifies it (*IAEA inspectors*)."""
    for term in sketch.terms:
        if not term.links:
            continue
        for link in term.labelled("name"):
            name = link.target
            if _is_name_of(lexicon, name, term):
                link.cut()
                _give_name(sketch, lexicon, term, name)
            elif name.is_blank or term.is_blank:
                sketch.merge(term, name)
            else:
                link.label = link.slot = "modifier"
        for link in term.labelled("rel", "of"):
            is_apposition = link.word == "," or (link.label == "rel" and link.at == UNPLACED)
            if is_apposition and link in term.links and term.pos == link.target.pos == "n":
                _apposition(sketch, lexicon, term, link.target, link)
            elif link.slot == "modifier" and term.names and lexicon.noun_class(link.target.lemma) == "person":
                link.cut()
                link.target.say_of(term)


def _is_name_of(lexicon: Lexicon, name: Term, noun: Term) -> bool:
    """A name after a noun is its name. So is an unknown one before a noun for a type: *the Belin company*."""
    if not name.names or noun.pos != "n" or noun.names:
        return False
    if name.at > noun.at or name.at == UNPLACED:
        return True
    return noun.tag == "NN" and _is_type(lexicon, noun) and not lexicon.entities(" ".join(name.names).lower())


def _is_type(lexicon: Lexicon, noun: Term) -> bool:
    return bool(lexicon.word("type", noun.lemma)) and lexicon.noun_class(noun.lemma) != "person"


def _give_name(sketch: Sketch, lexicon: Lexicon, noun: Term, name: Term) -> None:
    if lexicon.noun_class(noun.lemma) == "person" and noun.lemma not in ("person", "man", "woman"):
        noun.pass_backlinks(name)
        for scope in noun.scopes:
            sketch.put(name, scope)
        noun.say_of(name)
        name.kind = name.kind if name.kind == "org" and lexicon.word("trade", noun.lemma) else "per"
    else:
        noun.names, noun.kind = name.names, name.kind
        sketch.merge(noun, name)


def _apposition(sketch: Sketch, lexicon: Lexicon, first: Term, second: Term, link: Link) -> None:
    link.cut()
    if _is_date(first) and _is_date(second):
        sketch.merge(first, second)
    elif second.operator == GROUP and bool(first.names) == any(member.target.names for member in second.links):
        # A comma in a list, taken for an apposition.
        first.pass_backlinks(second)
        second.link("member", first)
        second.links.insert(0, second.links.pop())
    elif first.names and second.names:
        first.link(":location" if second.kind in ("geo", "loc") or first.kind in ("geo", "loc") else ":mod", second)
    elif second.names and not first.operator and first.lemma and not first.holder:
        _give_name(sketch, lexicon, first, second)
    elif first.names and (second.value("quant") or "").isdecimal() and second.lemma in ("", "thing"):
        first.modify(f":age (temporal-quantity :quant {second.value('quant')} :unit year)")
        sketch.drop(second)
    elif first.names and _is_type(lexicon, second):
        first.lemma = second.lemma
        sketch.merge(first, second)
    elif second.holder is None and first.holder is not second:
        second.say_of(first)


def sort_numbers(sketch: Sketch, lexicon: Lexicon) -> None:
    """Boxer takes small numbers for days of the month, as in *Room 8* and *13 years*, and some days for amounts."""
    for term in sketch.terms:
        parts = dict(pair for pair in term.values if pair[0] in _DATE_PARTS)
        amount = term.value("quant")
        if amount and amount.isdecimal() and "month" in parts and "day" not in parts and term.tag != "NNS":
            term.values[term.values.index(("quant", amount))] = ("day" if len(amount) <= len("31") else "year", amount)
        elif parts.keys() == {"day"}:
            _take_as_number(sketch, lexicon, term, parts["day"])
        elif (
            lexicon.units.get(term.lemma) and not amount and sketch.form(term.at - 1) in ("a", "an") and term.backlinks
        ):
            term.values.append(("quant", "1"))


def _take_as_number(sketch: Sketch, lexicon: Lexicon, term: Term, number: str) -> None:
    noun = next((link.target for link in term.links if link.slot == "modifier" and link.target.at == term.at - 1), term)
    is_counted = noun.tag == "NNS" or lexicon.units.get(noun.lemma)
    if not (
        term.value("quant") or term.names or is_counted or (noun.lemma and lexicon.noun_class(noun.lemma) != "time")
    ):
        return
    term.values.remove(("day", number))
    if term.names:
        term.names = [*term.names, number.lstrip("0") or number]
    elif not term.value("quant"):
        term.lemma, term.pos = noun.lemma, "n"
        sketch.merge(term, noun)
        term.values.append(("quant" if is_counted else "mod", number))


def _is_date(term: Term) -> bool:
    return any(role in _DATE_PARTS for role, _ in term.values)
