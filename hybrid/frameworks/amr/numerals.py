"""The constants behind numbers, months and times of day."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal

from hybrid.frameworks.amr.words import closed_class
from hybrid.symbolic.numerals import add_up

LONGEST_NUMBER = 24
"""In tokens."""
_MEASURE = re.compile(r"([0-9]+)[A-Za-z]")
_DIGITS = re.compile(
    r"'?([0-9]{1,3}(?:,[0-9]{3}){1,6}(?:\.[0-9]{1,9})?|[0-9]{0,18}\.?[0-9]{1,9})(st|nd|rd|th|s|bn|m|k)?"
)
_FRACTION = re.compile(r"([0-9]{1,4})/([1-9][0-9]{0,3})")
_CLOCK = re.compile(r"([0-9]{1,2})(?:[:.]?([0-9]{2})(:[0-9]{2})?)?(?:([ap])m|o'clock)?")
_DATE = re.compile(r"([0-9]{1,4})[/.]([0-9]{1,2})[/.]([0-9]{1,4})")
_CENTURY_TURN = 69
"""Where POSIX puts it, for years of two figures."""
_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "bn": 10**9, "trillion": 10**12}
_WORDS = {"once": 1, "twice": 2, "thrice": 3}
_HOURS = {"noon": "12", "midday": "12", "midnight": "0"}
_JOINERS = ("-", "and")
_SIGNS = ("-", "−", "minus")


def read_constant(words: Sequence[str], role: str) -> str | None:
    """The value of lower-case words in a role, or None unless every one of them is part of it.

    >>> read_constant(["2.5", "million"], "quant"), read_constant(["3", "p.m."], "time")
    ('2500000', '15:00')
    """
    if role == "time" and (time := _clock(words)):
        return time
    if len(words) == 1:
        if month := role == "month" and closed_class("month", words[0].rstrip(".")):
            return month
        if role == "month" and (date := read_date(words[0])):
            return date["month"]
        if _FRACTION.fullmatch(words[0]):
            return words[0]
    is_negative = len(words) > 1 and words[0] in _SIGNS
    amount = _amount(words[is_negative:])
    if amount is None:
        return None
    if role == "decade" and amount < 100:
        amount += 1900
    return format((-amount if is_negative else amount).normalize(), "f")


def read_date(word: str) -> dict[str, str] | None:
    """The parts of a date in figures. The month comes before the day, unless it cannot."""
    match = _DATE.fullmatch(word)
    if not match:
        return None
    first, second, third = map(int, match.groups())
    year, month, day = (first, second, third) if len(match[1]) == len("YYYY") else (third, first, second)
    if month > 12:
        month, day = day, month
    if year < 100:
        year += 1900 if year >= _CENTURY_TURN else 2000
    return {"year": str(year), "month": str(month), "day": str(day)} if 0 < month <= 12 and 0 < day <= 31 else None


def guess_constant(words: Sequence[str], role: str) -> str:
    """The value of a predicted span, which ends in the number but may start too soon."""
    lower = [word.lower() for word in words[-LONGEST_NUMBER:]]
    readings = (read_constant(lower[start:], role) for start in range(len(lower)))
    measure = _MEASURE.match(words[-1]) if role == "quant" else None
    return next(filter(None, readings), measure[1] if measure else words[-1])


def starts_constant(word: str) -> bool:
    return word in _SIGNS or word in _HOURS or any(read_constant([word], role) for role in ("month", "time", "quant"))


def _amount(words: Sequence[str]) -> Decimal | None:
    if not words or words[0] in _JOINERS or words[-1] in _JOINERS:
        return None
    parts = [word for word in words if word not in _JOINERS]
    # Alone, *m* and *k* are letters.
    return None if parts[0] in _SCALES and len(parts[0]) <= 2 else add_up(parts, _scale, _value_after)


def _value_after(word: str, previous: Decimal | None) -> Decimal | None:
    value = _value(word)
    return value if value is None or previous is None or _may_follow(previous, value, word) else None


def _may_follow(group: Decimal, value: Decimal, word: str) -> bool:
    """*Twenty one* and *2 1/2* are one number each, but *20 - 1* and *one two* are not."""
    return "/" in word or (word.isalpha() and 0 < value < group and int(group) % 10 ** len(str(value)) == 0)


def _scale(word: str) -> int:
    multiple = closed_class("multiple", word.removesuffix("s").removesuffix("th"))
    return int(multiple) if multiple else _SCALES.get(word, 0)


def _value(word: str) -> Decimal | None:
    if match := _DIGITS.fullmatch(word):
        return Decimal(match[1].replace(",", "")) * _SCALES.get(match[2], 1)
    if match := _FRACTION.fullmatch(word):
        return round(Decimal(match[1]) / Decimal(match[2]), 6)
    cardinal = re.sub("ie(?:th|s)$", "y", word)
    value = closed_class("number", cardinal) or closed_class("ordinal", word) or _WORDS.get(word)
    return None if value is None else Decimal(value)


def _clock(words: Sequence[str]) -> str | None:
    hour = _HOURS.get(words[0]) or closed_class("number", words[0]) or words[0]
    match = _CLOCK.fullmatch(hour + "".join(words[1:]).replace(".", ""))
    if not match:
        return None
    hours = int(match[1]) % 12 + 12 * (match[4] == "p") if match[4] else int(match[1])
    return f"{hours}:{match[2] or '00'}{match[3] or ''}" if hours <= 24 and int(match[2] or 0) < 60 else None
