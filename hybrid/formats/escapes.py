"""Keeping users' text as text in formats that have no quoting of their own, or only JSON's."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import lru_cache, partial

UNWRITABLE = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff"
"""For a character class: what would end a line, or has no place in UTF-8 or XML."""

_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")
# Legal in JSON, but `str.splitlines` and some editors end a line at the first three, and UTF-8 lacks the rest.
_RAW_IN_JSON = re.compile(r"[\x85\u2028\u2029\ud800-\udfff]")
_BREAKS = re.compile(r"[\n-\r\x1c-\x1e\x85\u2028\u2029]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")


def escaper(reserved: str) -> Callable[[str], str]:
    r"""A function that writes the characters that a pattern matches as `\uXXXX`, which `unescape` undoes.

    >>> print(escaper("[|]")("a|b\tc\\d"))
    a\u007cb\u0009c\d
    """
    pattern = re.compile(rf"[{UNWRITABLE}]|\\(?=u[0-9a-f]{{4}})|{reserved}")
    return lru_cache(maxsize=4096)(partial(pattern.sub, _escaped))


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "\\" in text else text


def one_line(text: str) -> str:
    """The text with spaces for its line breaks, every character in its place."""
    return text if text.isprintable() else _SURROGATES.sub("\ufffd", _BREAKS.sub(" ", text))


def one_json_line(line: str) -> str:
    return line if line.isascii() else _RAW_IN_JSON.sub(_escaped, line)


def quote(text: str) -> str:
    """A JSON string, which is also one of PENMAN and of EDS."""
    if text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    return one_json_line(json.dumps(text, ensure_ascii=False))


def unquote(string: str) -> str:
    try:
        return str(json.loads(string, strict=False)) if "\\" in string else string[1:-1]
    except ValueError:  # an escape that JSON lacks
        return re.sub(r'\\(["\\])', r"\1", string[1:-1])


def _escaped(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"
