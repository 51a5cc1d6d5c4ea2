"""The values of numerals, in figures or in words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Context, Decimal

from hybrid.symbolic.lexicon import Lexicon

_NUMBER = re.compile(r"[+-]?[0-9]{1,30}(?:\.[0-9]{1,30})?(?:e\+?[0-9]{1,2})?")
_GROUPED_NUMBER = re.compile(r"[+-]?[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_FRACTION = re.compile(r"[0-9]+/[0-9]+")
_ORDINAL = re.compile(r"([0-9]+)(?:st|nd|rd|th)")
_EXACT = Context(prec=100)
_LONGEST_NUMERAL = 20


def normal_number(text: str) -> str:
    """A number as AMR writes it: no separators, exponent or idle zeros. Anything else stays as it is."""
    bare = text.replace(",", "") if _GROUPED_NUMBER.fullmatch(text) else text
    return format(_EXACT.create_decimal(bare).normalize(_EXACT), "f") if _NUMBER.fullmatch(bare) else text


def ordinal_value(word: str, lexicon: Lexicon) -> str | None:
    return match[1] if word[:1].isdecimal() and (match := _ORDINAL.fullmatch(word)) else lexicon.word("ordinal", word)


def spelt_number(word: str, lexicon: Lexicon) -> str | None:
    """The value of one word: *1,500*, *twenty-one*."""
    if not word[:1].isalpha() and (_NUMBER.fullmatch(word) or _GROUPED_NUMBER.fullmatch(word)):
        return normal_number(word)
    if "-" not in word:
        return lexicon.word("number", word)
    parts = [lexicon.word("number", part) or "" for part in word.split("-", 1)]
    return str(sum(map(int, parts))) if all(map(str.isdecimal, parts)) else None


def numeral_value(words: Sequence[str], lexicon: Lexicon) -> str | None:
    """The value of *two hundred five* or *1.5 million*, or None if the words are not one numeral."""
    if len(words) == 1 and _FRACTION.fullmatch(words[0]):
        return words[0]
    parts: list[Decimal] = []
    for word in words if len(words) <= _LONGEST_NUMERAL else ():
        if _NUMBER.fullmatch(multiple := lexicon.word("multiple", word) or ""):
            smaller = [part for part in parts if part < Decimal(multiple)]
            parts[len(parts) - len(smaller) :] = [(sum(smaller) or 1) * Decimal(multiple)]
        elif _NUMBER.fullmatch(value := spelt_number("0" * word.startswith(".") + word, lexicon) or ""):
            if len(words) == 1:
                return value
            if parts and (not word.isalpha() or parts[-1] % 10 ** len(value)):
                return None
            parts.append(Decimal(value))
        else:
            return None
    return normal_number(format(sum(parts), "f")) if parts else None
