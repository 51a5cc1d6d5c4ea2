"""Dates and times of day, each as one word. The tree inside them does not matter."""

from __future__ import annotations

import re

from hybrid.drs.builder.tree import Tree, Word
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.numerals import ordinal_value

_YEAR = re.compile(r"1[0-9]{3}|20[0-9]{2}")
_DECADE = re.compile(r"([12][0-9]{2})0'?s")
_CLOCK = re.compile(r"(?P<hour>[01]?[0-9]|2[0-4])(?::(?P<minute>[0-5][0-9]))?(?P<half>[ap]\.?m)?")
_NUMERIC_DATES = (
    re.compile(r"(?P<year>[12][0-9]{3})[-/](?P<month>0?[1-9]|1[0-2])[-/](?P<day>[0-3]?[0-9])"),
    re.compile(r"(?P<month>0?[1-9]|1[0-2])/(?P<day>[0-3]?[0-9])/(?P<year>[12][0-9]{3})"),
)
_LAST_DAY = 31


def dates(tree: Tree, lexicon: Lexicon) -> None:
    for word in tree.by_place:
        if word.is_gone or word.date:
            continue
        if word.form[0].isdecimal():
            _numeric_date(tree, word, lexicon)
        elif word.tag == "NNP" and (month := lexicon.word("month", word.form.rstrip("."))):
            _named_month(tree, word, month, lexicon)


def _numeric_date(tree: Tree, word: Word, lexicon: Lexicon) -> None:
    spelt = "".join(tree.forms[word.at : word.at + 5]) if tree.form(word.at + 1) == "-" else word.form
    if match := next(filter(None, (pattern.fullmatch(spelt) for pattern in _NUMERIC_DATES)), None):
        _date(tree, word.at, word.at + 4 * (spelt != word.form), match["year"], match["month"], match["day"])
    elif (match := _CLOCK.fullmatch(word.form)) and (match["minute"] or _half_day(tree, word, match)):
        _clock(tree, word, match)
    elif match := _DECADE.fullmatch(word.form):
        _date(tree, word.at, word.at, f"{match[1]}X")
    elif _YEAR.fullmatch(word.form) and not _is_counting(word, lexicon):
        _date(tree, word.at, word.at, word.form)


def _is_counting(word: Word, lexicon: Lexicon) -> bool:
    """*1500 cars* and *$1500*, as against *a 1990 film*."""
    noun = word.head
    return word.relation == "nummod" and (noun.tag not in ("NN", "NNP") or bool(lexicon.units.get(noun.lemma)))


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
