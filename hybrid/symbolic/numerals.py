"""The values of numerals, in figures or in words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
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

    def scale_of(word: str) -> Decimal | None:
        return Decimal(scale) if _NUMBER.fullmatch(scale := lexicon.word("multiple", word) or "") else None

    def value_of(word: str, previous: Decimal | None) -> Decimal | None:
        if not _NUMBER.fullmatch(value := spelt_number("0" * word.startswith(".") + word, lexicon) or ""):
            return None
        return Decimal(value) if previous is None or (word.isalpha() and not previous % 10 ** len(value)) else None

    total = add_up(words, scale_of, value_of) if len(words) <= _LONGEST_NUMERAL else None
    return None if total is None else normal_number(format(total, "f"))


def add_up(
    words: Iterable[str],
    scale_of: Callable[[str], Decimal | int | None],
    value_of: Callable[[str, Decimal | None], Decimal | None],
) -> Decimal | None:
    """The amount of words that each multiply, as *million* does, or add. None if one of them does neither.

    `value_of` gets the amount before its word too, and gives None if the word cannot follow that.
    """
    groups: list[Decimal] = []  # each is smaller than the last: 2,000,000 + 300 + 20 + 1
    for word in words:
        if scale := scale_of(word):
            smaller = [group for group in groups if group < scale]
            groups[len(groups) - len(smaller) :] = [Decimal(sum(smaller) if smaller else 1) * scale]
        elif (value := value_of(word, groups[-1] if groups else None)) is not None:
            groups.append(value)
        else:
            return None
    return sum(groups[1:], groups[0]) if groups else None
