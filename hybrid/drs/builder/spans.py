"""Runs of words that act as one: dates, names, numbers and fixed phrases. The tree inside them does not matter."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from hybrid.drs.builder.tree import Tree, Word
from hybrid.symbolic.lexicon import NOTHING, Lexicon
from hybrid.symbolic.numerals import numeral_value, ordinal_value

_CLASSES = {"person": "per", "place": "geo", "organization": "org"}
_YEAR = re.compile(r"1[0-9]{3}|20[0-9]{2}")
_DECADE = re.compile(r"([12][0-9]{2})0'?s")
_CLOCK = re.compile(r"(?P<hour>[01]?[0-9]|2[0-4])(?::(?P<minute>[0-5][0-9]))?(?P<half>[ap]\.?m)?")
_NUMERIC_DATES = (
    re.compile(r"(?P<year>[12][0-9]{3})[-/](?P<month>0?[1-9]|1[0-2])[-/](?P<day>[0-3]?[0-9])"),
    re.compile(r"(?P<month>0?[1-9]|1[0-2])/(?P<day>[0-3]?[0-9])/(?P<year>[12][0-9]{3})"),
)
_LAST_DAY = 31
_LONGEST_PHRASE = 4


def dates(tree: Tree, lexicon: Lexicon) -> None:
    for word in tree.by_place:
        if word.is_gone or word.date:
            continue
        if word.form[0].isdecimal():
            _numeric_date(tree, word)
        elif word.tag == "NNP" and (month := lexicon.word("month", word.form.rstrip("."))):
            _named_month(tree, word, month, lexicon)


def _numeric_date(tree: Tree, word: Word) -> None:
    spelt = "".join(tree.forms[word.at : word.at + 5]) if tree.form(word.at + 1) == "-" else word.form
    if match := next(filter(None, (pattern.fullmatch(spelt) for pattern in _NUMERIC_DATES)), None):
        _date(tree, word.at, word.at + 4 * (spelt != word.form), match["year"], match["month"], match["day"])
    elif (match := _CLOCK.fullmatch(word.form)) and (match["minute"] or _half_day(tree, word, match)):
        _clock(tree, word, match)
    elif match := _DECADE.fullmatch(word.form):
        _date(tree, word.at, word.at, f"{match[1]}X")
    elif _YEAR.fullmatch(word.form) and (word.relation != "nummod" or word.head.tag in ("NN", "NNP")):
        _date(tree, word.at, word.at, word.form)


def _half_day(tree: Tree, word: Word, match: re.Match[str]) -> str:
    half = (match["half"] or tree.form(word.at + 1)).replace(".", "")
    return half if half in ("am", "pm", "o'clock") else ""


def _clock(tree: Tree, word: Word, match: re.Match[str]) -> None:
    half, hour = _half_day(tree, word, match), int(match["hour"])
    hour = hour % 12 + 12 * (half == "pm") if half in ("am", "pm") else hour
    if fused := _date(tree, word.at, word.at + bool(half and not match["half"]), ""):
        fused.clock = f"{hour}:{match['minute'] or '00'}"


def _named_month(tree: Tree, word: Word, month: str, lexicon: Lexicon) -> None:
    """*June 5, 2020*, *5 June* or *the 5th of June 2020*."""
    first = last = word.at
    before = first - 1 - (tree.form(first - 1) == "of")
    if day := _day(tree.form(last + 1), lexicon):
        last += 1
    elif day := _day(tree.form(before), lexicon):
        first = before
    after = last + 1 + (tree.form(last + 1) in (",", "of"))
    year = tree.form(after) if _YEAR.fullmatch(tree.form(after)) else ""
    is_in_name = any(entity.first <= word.at <= entity.last and entity.kind == "person" for entity in tree.entities)
    if day or year or not is_in_name:
        _date(tree, first, after if year else last, year, month, day)


def _day(form: str, lexicon: Lexicon) -> str:
    day = form if re.fullmatch("[0-9]{1,2}", form) else ordinal_value(form, lexicon)
    return day if day and len(day) <= 2 and 0 < int(day) <= _LAST_DAY else ""


def _date(tree: Tree, first: int, last: int, year: str, month: str = "", day: str = "") -> Word | None:
    if word := tree.fuse(first, last):
        word.date, word.pos, word.tag, word.lemma = (year, month, day), "n", "NN", ""
    return word


def names(tree: Tree, lexicon: Lexicon) -> None:
    """The tagged names first, and then any other run of proper nouns."""
    for first, last, kind, type in tree.entities:
        inside = tree.by_place[max(first, 0) : last + 1]
        is_adjective = len(inside) == 1 and inside[0].pos == "a" and lexicon.demonyms.get(inside[0].form)
        if inside and not is_adjective and not any(word.date or word.kind for word in inside):
            _name(tree, inside[0].at, inside[-1].at, type or _CLASSES.get(kind, "nam"))
    proper = [word for word in reversed(tree.by_place) if word.tag in ("NNP", "NNPS") and not word.kind]
    for word in sorted(proper, key=lambda word: word.relation in ("compound", "amod", "flat")):
        if not word.is_gone:
            _proper_noun(tree, word, lexicon)


def _proper_noun(tree: Tree, word: Word, lexicon: Lexicon) -> None:
    name = word.head
    is_before_name = bool(name.kind) and word.at + 1 == name.words[0]
    title = lexicon.word("title", word.form.rstrip(".")) if is_before_name else None
    first, last = _extent(tree, word)
    if title == NOTHING:
        _name(tree, word.at, name.words[-1], "per")
    elif title or (is_before_name and name.kind in ("per", "person") and lexicon.noun_class(word.lemma) == "person"):
        word.tag, word.lemma = "NN", title or word.lemma
    elif is_before_name and name.kind not in ("per", "person"):
        _name(tree, first, name.words[-1], name.kind)
    elif first == last and _is_common_noun(tree, word, lexicon):
        word.tag = "NN"
    else:
        _name(tree, first, last, "nam")


def _is_common_noun(tree: Tree, word: Word, lexicon: Lexicon) -> bool:
    """A capital does not make a name of a noun that the tagger of names has passed over."""
    is_known = (lexicon.noun_class(word.lemma) or word.pos == "a") and not lexicon.word("weekday", word.form)
    return bool(tree.entities and is_known and not lexicon.noun_class(f"{word.form}.name"))


def _extent(tree: Tree, word: Word) -> tuple[int, int]:
    """A proper noun with the capitalised modifiers before it, and the rest of its name after it."""
    first = last = word.at
    while first and (before := tree.by_place[first - 1]).relation in ("compound", "amod"):
        is_capitalised = before.tag == "NNP" or (first > 1 and tree.tokens[first - 1].form[0].isupper())
        if before.is_gone or before.kind or not is_capitalised or not first <= before.head.at <= word.at:
            break
        first -= 1
    for after in tree.by_place[last + 1 : last + _LONGEST_PHRASE + 1]:
        if after.is_gone or after.kind or after.relation not in ("flat", "nummod") or after.head is not word:
            break
        last += 1
    return first, last


def _name(tree: Tree, first: int, last: int, kind: str) -> None:
    if word := tree.fuse(first, last):
        word.kind, word.pos = kind, "n"
        word.tag = word.tag if word.tag == "NNPS" else "NNP"


def numbers(tree: Tree, lexicon: Lexicon) -> None:
    """*Two hundred and five*, *1.5 million*."""
    for first, last in _number_spans(tree, lexicon):
        forms = [form for form in tree.forms[first : last + 1] if form not in ("-", "and")]
        if value := numeral_value(forms, lexicon):
            _number(tree.fuse(first, last), value)
        else:
            for word in tree.by_place[first : last + 1]:
                _number(word, numeral_value([word.form], lexicon))


def _number(word: Word | None, value: str | None) -> None:
    if word and value:
        word.number, word.pos, word.tag = value, "n", "CD"


def _is_numeral(tree: Tree, word: Word, lexicon: Lexicon) -> bool:
    if word.tag == "CD":
        return not word.is_gone and len(word.words) == 1
    is_multiple = word.tag == "NN" and tree.form(word.at - 1)[:1].isdecimal() and lexicon.word("multiple", word.form)
    return bool(is_multiple) and not word.is_gone


def _number_spans(tree: Tree, lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    places = {word.at for word in tree.by_place if _is_numeral(tree, word, lexicon)}
    for at in places.copy():
        joint = tree.form(at + 1)
        is_joined = lexicon.word("multiple", tree.forms[at]) if joint == "and" else joint == "-"
        if is_joined and at + 2 in places and tree.forms[at].isalpha():
            places.add(at + 1)
    for _, run in groupby(enumerate(sorted(places)), key=lambda pair: pair[1] - pair[0]):
        span = [at for _, at in run]
        yield span[0], span[-1]


def phrases(tree: Tree, lexicon: Lexicon) -> None:
    """*In front of*, *at last*, *each other*, *grown-ups*."""
    forms = tree.forms
    for word in tree.by_place[:-1]:
        if word.is_gone or not lexicon.opens_phrase(word.form):
            continue
        longest = 0
        parts = [word.form]
        for last in tree.by_place[word.at + 1 : word.at + _LONGEST_PHRASE + 1]:
            if last.form != "-":
                parts.append(last.form)
                longest = last.at
                if not lexicon.opens_phrase(" ".join(parts)):
                    break
        for end in range(longest, word.at, -1):
            if forms[end] != "-" and _phrase(tree, tree.by_place[word.at : end + 1], lexicon):
                break


def _phrase(tree: Tree, span: list[Word], lexicon: Lexicon) -> bool:
    *parts, last = span
    forms = [word.form for word in parts if word.form != "-"]
    stem, spaced = "-".join(forms), " ".join([*forms, last.form])
    if lexicon.prepositions.get(spaced) and last.relation in ("case", "mark", "fixed"):
        return _is_plain(span) and _preposition(tree, span, spaced)
    if lexicon.word("adverb", f"{stem}-{last.form}") and last.relation not in ("amod", "det", "compound", "case"):
        lemma, pos = f"{stem}-{last.form}", "r"
    elif last.pos in "na" and lexicon.concept(f"{stem}-{last.lemma}.{last.pos}"):
        lemma, pos = f"{stem}-{last.lemma}", last.pos
    elif len(forms) < len(parts) and lexicon.concept(f"{stem}-{last.form.removesuffix('s')}.n"):
        lemma, pos = f"{stem}-{last.form.removesuffix('s')}", "n"
    else:
        return False
    outward = sum(not word.is_gone and word.head not in span for word in span)
    if not _is_plain(span) or (outward > 1 and pos != "r") or not (word := tree.fuse(span[0].at, last.at)):
        return False
    word.lemma, word.form, word.pos, word.number = lemma, lemma, pos, ""
    word.tag = {"r": "RB", "a": "JJ"}.get(pos) or ("NNS" if last.form.endswith("s") else "NN")
    if pos == "r" and word.relation in ("obl", "nmod", "case", "cc", "mark", "discourse"):
        word.relation = "advmod"
    return True


def _is_plain(span: list[Word]) -> bool:
    return all(word.form == "-" or not (word.is_gone or word.kind or word.date or len(word.words) > 1) for word in span)


def _preposition(tree: Tree, span: list[Word], phrase: str) -> bool:
    """UD may make the object depend on a word of the preposition, as on *front*."""
    last = span[-1]
    marker = last.head if last.relation == "fixed" else last
    noun, relation = marker.head, marker.relation
    if noun in span or noun is tree.root or relation not in ("case", "mark"):
        return False
    if noun.head in span and noun.head.pos != "v":
        noun.head.yield_to(noun)
        noun.relation = "obl" if noun.relation == "advmod" else noun.relation
    elif any(word in span for word in noun.ancestors()):
        return False
    for word in span:
        if word is not marker and not word.is_gone:
            word.remove(noun)
    marker.lemma, marker.form, marker.words = phrase, phrase, tuple(word.at for word in span)
    return True
