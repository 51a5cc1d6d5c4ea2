"""Stems as edits of the text, so that a word never seen in training still gets its label."""

from __future__ import annotations

from collections.abc import Callable
from os.path import commonprefix
from typing import NamedTuple

_LONGEST_ENDING = 4
_LONGEST_PREFIX = len("counter")
_SPELLINGS: dict[str, Callable[[str, str], str]] = {
    "lower": lambda token, span: span.lower(),
    "keep": lambda token, span: span,
    "token-lower": lambda token, span: token.lower(),
    "token": lambda token, span: token,
    "bare": lambda token, span: span.lower().replace("-", "+").replace(".", ""),
    "spaced": lambda token, span: span.replace("+", " "),
    "title": lambda token, span: span.capitalize(),
}
LISTED = "listed"


class Edit(NamedTuple):
    """Take a spelling of the token or of its node's whole span, drop a prefix, and swap one ending for another.

    A `LISTED` edit ignores the text: `new` is the stem of an irregular form.

    >>> Edit.between("Cities", "Cities", "city").apply("ponies", "ponies")
    'pony'
    """

    spelling: str
    prefix: str = ""
    old: str = ""
    new: str = ""

    @classmethod
    def between(cls, token: str, span: str, stem: str) -> Edit:
        """The smallest edit that gives `stem`."""
        edits = []
        for spelling, spell in _SPELLINGS.items():
            text = spell(token, span)
            if text == stem:
                return cls(spelling)
            start = text.find(stem[:2], 0, _LONGEST_PREFIX + 2)
            shared = len(commonprefix([text[start:], stem]))
            edit = cls(spelling, text[:start], text[start + shared :], stem[shared:])
            is_affix = max(len(edit.old), len(edit.new)) <= _LONGEST_ENDING and shared >= (3 if start else 2)
            if start >= 0 and is_affix and not any(map(str.isdigit, "".join(edit))):
                edits.append(edit)
        return min(edits, key=lambda edit: len("".join(edit[1:])), default=cls(LISTED, new=stem))

    def apply(self, token: str, span: str) -> str | None:
        """The stem, or None where the text lacks the prefix or the ending."""
        spelling, prefix, old, new = self
        if spelling == LISTED:
            return new
        text = _SPELLINGS[spelling](token, span)
        if len(prefix) + len(old) >= len(text) or not text.endswith(old) or not text.startswith(prefix):
            return None
        return text[len(prefix) : len(text) - len(old)] + new
