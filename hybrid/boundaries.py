"""Whether a sentence ends at a gap in the text. The words that decide it are in `lexicon/boundaries.tsv`."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from hybrid.symbolic.tables import shipped_table
from hybrid.tokens import tokenize

CONTEXT = 240
"""How far a decision looks to each side of a gap."""

_CLOSERS = "\"'”’»)]}*_"
_OPENERS = "\"'“‘`«([{*_"
GAP = re.compile(
    rf"""(?=[.!?…\s])(?:
        (?P<mark>[.!?…])
        (?P<closers>(?:[{re.escape(_CLOSERS)}]|\[\d{{1,3}}\]|[ ](?:''|[”’)\]]|"(?=\s))(?!\w)){{0,6}}+)(?=\s)
      | (?<!\s)(?=[^\S\n\f\u2029]*+[\n\f\u2029])
    )(?P<space>\s++)""",
    re.VERBOSE,
)
_PARAGRAPH_BREAK = re.compile(r"\n[^\n]*\n|[\f\u2029]")
_ITEM = re.compile(r"(?:[-*+•◦▪‣–·]|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]{2,4})[.)]|\[\d{1,3}\])[ \t]")
_LONE_LINE = re.compile(r"#{1,6} |\||```|[-=_*~]{3,}\s*$")
_NUMBERING = re.compile(r"(?:#+ )?(?:\d{1,2}(?:\.\d+)*|[A-Za-z]|[IVXivx]+)")
_WORD = re.compile(r"[^\W_]+\.?")
_SMILEY = re.compile(r"[:;=]-?[()DP]+(?!\S)")
_NARROWEST_WRAP = 40
_WIDEST_WRAP = 135


def is_paragraph_break(space: str) -> bool:
    return space != " " and bool(_PARAGRAPH_BREAK.search(space))


def ends_sentence(text: str, start: int, gap: re.Match[str], after: str) -> bool:
    """`start` is where the sentence began, and `after` the rest of the line that follows the gap."""
    sentence = text[max(start, gap.start() - CONTEXT) : gap.start()]
    if gap["mark"] == "." and not gap["closers"] and _leads_on(sentence, after):
        return False
    if "\n" in gap["space"]:
        end = gap.start("space")
        lines = text[max(end - CONTEXT, 0) : end].replace("\ufeff", "").split("\n")
        previous, line = map(str.strip, ["", *lines][-2:])
        if _starts_block(line, after, is_item=bool(_ITEM.match(text, start))):
            return True
        is_alone = end - start == len(line) or bool(gap["mark"])
        if gap["mark"] in (None, ".") and _is_whole_line(previous, line, after, is_alone=is_alone):
            return True
    return bool(gap["mark"]) and _ends_at_mark(sentence, gap["mark"], gap["closers"], after)


def _leads_on(sentence: str, after: str) -> bool:
    """Whether the period is that of *Mr.*, of *Fig. 2* or of a list's *1.*"""
    word = _last_word(sentence)
    if _is("prefix", word.lower()) and (not word.isupper() or "." in word or after[:2].isupper()):
        return True
    return bool(_NUMBERING.fullmatch(sentence)) or (after[:1].isdigit() and _is("numbering", word.lower()))


def _starts_block(line: str, next_line: str, *, is_item: bool) -> bool:
    """Headings, rules, rows of tables and items of lists. Wrapping too can put a dash or a number first in a line."""
    if _LONE_LINE.match(line) or _LONE_LINE.match(next_line):
        return True
    is_marked_off = is_item or line.endswith((":", ".", "!", "?")) or len(line) < _NARROWEST_WRAP
    return bool(_ITEM.match(next_line)) and is_marked_off and not _is("unfinished", _last_word(line))


def _is_whole_line(previous: str, line: str, next_line: str, *, is_alone: bool) -> bool:
    """Whether a line was ended by its writer, and not by wrapping. `is_alone` if it could be all of its sentence."""
    if not next_line.lstrip(_OPENERS)[:1].isupper() or line[-1:] in ",;-–—&(/" or _is("unfinished", _last_word(line)):
        return False
    if len(line) > _WIDEST_WRAP:
        return True
    room = max(len(previous) if len(previous) <= _WIDEST_WRAP else 0, len(next_line))
    filled = (len(line) + 1 + len(next_line.partition(" ")[0])) / room
    if _opens(next_line) and not next_line.startswith(("I ", "I'", "I’")):
        return filled < 0.8 or len(line) < _NARROWEST_WRAP
    is_title = all(not word[0].islower() for word in line.split() if len(word) > 3)
    return is_alone and filled < (0.8 if is_title or line.endswith(".") else 0.4)


def _ends_at_mark(sentence: str, mark: str, closers: str, after: str) -> bool:
    first, word = after.lstrip(_OPENERS)[:1], _last_word(sentence)
    if not after or after[0] in ",;.!?" or _SMILEY.match(after):
        return False
    if mark in "!?":
        if closers:
            return not (first.islower() or any(_is("speech", each.rstrip(".")) for each in _speaker(after)))
        return not _is("exclaimed", word.lower()) or _opens(after)
    if mark == "…" or sentence.endswith((".", ". ")):
        return first.isupper()
    if _is_abbreviation(word) and closers[:1] in ")]":
        return _opens(after)
    # A small letter goes on from a quotation, or from a short capitalised word, which is then an abbreviation.
    return not (first.islower() and (closers or (len(word) <= 4 and word[:1].isupper())))


def _last_word(text: str) -> str:
    return text[max(map(text.rfind, " \n\t\xa0-")) + 1 :].lstrip(_OPENERS)


def _speaker(after: str) -> list[str]:
    """The first words after a quotation, unless they open another."""
    return [] if after[0] in _OPENERS else _WORD.findall(after)[:3]


def _opens(text: str) -> bool:
    word = _WORD.match(text.lstrip(_OPENERS))
    return bool(word and word[0][0].isupper() and _is("opener", word[0].lower()))


@lru_cache(1 << 14)
def _is_abbreviation(word: str) -> bool:
    if re.fullmatch(r"(?:\d*[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]", word) or _is("abbreviation", word.lower()):
        return True
    return bool(word) and tokenize(f"{word}.")[-1].form != "."


def _is(kind: str, word: str) -> bool:
    return word in _words(kind)


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(word for word, *_ in shipped_table("boundaries").rows(kind))
