"""Pre-processing for AMR (Bjerva et al. 2016, section 3.1). It works on tokens, so their offsets stay true."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from hybrid.symbolic.lexicon import Lexicon, shipped_lexicon
from hybrid.tokens import Token

_QUOTES = frozenset({'"', "``", "''"})
_CLOSING = {"(": ")", "[": "]", "-lrb-": "-rrb-", "-lsb-": "-rsb-"}
_LONGEST_MEASURE = 8


def for_amr(tokens: Sequence[Token]) -> list[Token]:
    """The tokens that may leave a trace in the AMR: all but double quotes and bracketed unit conversions.

    >>> from hybrid.tokens import tokenize
    >>> [token.form for token in for_amr(tokenize("We “walked” 5 miles (8 km)."))]
    ['We', 'walked', '5', 'miles', '.']
    """
    dropped = traceless(tokens)
    return [token for at, token in enumerate(tokens) if at not in dropped]


def traceless(tokens: Sequence[Token]) -> set[int]:
    """The places of the tokens that `for_amr` drops."""
    forms = [token.form.lower() for token in tokens]
    return {*unit_conversions(forms, shipped_lexicon()), *(at for at, form in enumerate(forms) if form in _QUOTES)}


def unit_conversions(forms: Sequence[str], lexicon: Lexicon) -> Iterator[int]:
    """The places, among lower-case forms, of brackets that give the measure before them again in another unit."""
    for start, form in enumerate(forms):
        if form in _CLOSING and _CLOSING[form] in (rest := forms[start + 1 : start + _LONGEST_MEASURE + 2]):
            inside = rest[: rest.index(_CLOSING[form])]
            before = reversed(forms[max(start - _LONGEST_MEASURE, 0) : start])
            measure = takewhile(lambda word: _is_in_measure(word, lexicon), before)
            is_measure = all(_is_in_measure(word, lexicon) for word in inside)
            if is_measure and _dimensions(inside, lexicon) & _dimensions(measure, lexicon):
                yield from range(start, start + len(inside) + 2)


def _is_in_measure(form: str, lexicon: Lexicon) -> bool:
    return bool(_is_number(form, lexicon) or _dimension(form, lexicon) or lexicon.word("measure", form))


def _is_number(form: str, lexicon: Lexicon) -> bool:
    return bool(form.lstrip(".")[:1].isdecimal() or lexicon.word("number", form) or lexicon.word("multiple", form))


def _dimension(form: str, lexicon: Lexicon) -> str | None:
    unit = form.lstrip("0123456789.,-")
    template = lexicon.units.get(lexicon.word("unit", unit) or unit) or lexicon.units.get(unit.removesuffix("s"))
    return template.split()[0] if template else lexicon.word("scale", unit)


def _dimensions(forms: Iterable[str], lexicon: Lexicon) -> set[str]:
    """What some words measure, if they hold a number. Square miles count as miles and as an area."""
    words = list(forms)
    kinds = {kind for word in words if (kind := _dimension(word, lexicon))}
    kinds |= {kind for word in words if (kind := lexicon.word("measure", word) or "").endswith("-quantity")}
    return kinds if any(_is_number(word, lexicon) for word in words) else set()
