"""Boxer's Prolog."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

import lark

from hybrid.drs.grammar import Grammar, place_of
from hybrid.drs.notation import Item, Lines, date, joined, quantified, spaced_tokens
from hybrid.drs.structure import (
    Box,
    Cardinality,
    Condition,
    Constant,
    Drs,
    Name,
    Operator,
    Predicate,
    Referent,
    Relation,
    Words,
)
from hybrid.errors import DrsError
from hybrid.limits import Block

_QUOTED = r"'(?:[^'\\]|\\.|'')*+'"
_ATOM = rf"\s*({_QUOTED}|\(\s*{_QUOTED}\s*\)|\([^()]*\)|[^\s,()\]]+)\s*"
_ID = re.compile(rf"\s*id\({_ATOM},\s*\d+\s*\)\s*\.")
_TOKEN = re.compile(rf"(\d+)\s*:\s*\[\s*tok\s*:{_ATOM}(?:,\s*pos\s*:{_ATOM})?(?:,\s*lemma\s*:{_ATOM})?")
_OLD_TOKEN = re.compile(rf"(?:word|pos)\(\s*(\d+)\s*,{_ATOM}\)")
_PREFIXED = re.compile(r"(?:[a-zA-Z_]\w*\s*:\s*)?(?:\[([\d,\s]*)\]|[A-Z_]\w*)\s*:\s*(\w+)")
_ARGUMENT = re.compile(_ATOM)
_DATE_PART = re.compile(rf"(?:\[[\d,\s]*\]|[A-Z_]\w*)\s*:{_ATOM}")
_ESCAPE = re.compile(r"\\x([0-9A-Fa-f]{1,5})\\?|\\(.)|'(')")

# The transformer builds conditions as they are parsed, and needs the position of each token index.
_positions: ContextVar[dict[str, int]] = ContextVar("positions")


def split(lines: Lines, *, single: bool = False) -> Iterator[Item]:
    """Each `sem` clause, under the input id before it. A clause that never ends does not swallow the next one."""
    input_id = None
    clause: Block[tuple[int, str]] = Block()
    for number, line in lines:
        stripped = line.strip()
        named = _ID.match(line)
        if clause and (named or line.startswith("sem(") or stripped.startswith(":-")):
            yield joined(clause, id=input_id)
            clause, input_id = Block(), None
        if named:
            input_id = _atom(named[1])
            line, stripped = " " * named.end() + line[named.end() :], line[named.end() :].strip()
        if stripped and not stripped.startswith(("%", ":-", "#")):
            clause.append((number, line))
            if stripped.endswith(")."):
                yield joined(clause, id=input_id)
                clause, input_id = Block(), None
    if clause:
        yield joined(clause, id=input_id)


def read(item: Item) -> Drs:
    words = _words_of(item.source)
    reset = _positions.set({index: position for position, index in enumerate(words)})
    try:
        box = _GRAMMAR.parse(item.source)
    finally:
        _positions.reset(reset)
    return Drs(box, "boxer", *spaced_tokens(words.values()), item.id)


def _words_of(source: str) -> dict[str, tuple[str, str, str]]:
    """The form, lemma and tag under each index."""
    words = {index: (_atom(form), _atom(lemma), _atom(tag)) for index, form, tag, lemma in _TOKEN.findall(source)}
    for index, value in () if words else _OLD_TOKEN.findall(source):
        words[index] = (words[index][0], "", _atom(value)) if index in words else (_atom(value), "", "")
    return words


@lru_cache(1 << 13)
def _atom(text: str) -> str:
    if text[:1] == "(":
        text = text[1:-1].strip()
    if text[:1] != "'":
        return text
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else match[2] or match[3], text[1:-1])


def _words(indices: str | None) -> Words:
    if not indices:
        return ()
    positions = _positions.get()
    return tuple([positions[index] for index in map(str.strip, indices.split(",")) if index in positions])


def _head(token: lark.Token) -> tuple[Any, Words, str]:
    """A condition's functor, its words, and the text after its opening bracket."""
    match = _PREFIXED.match(token)
    if match is None:
        raise DrsError(f"malformed Prolog DRS: {token[:40]!r} is not a condition", place_of(token))
    return match[2], _words(match[1]), token[match.end() + 1 : -1]


class _Build(lark.Transformer[lark.Token, Box]):
    def start(self, parts: list[Any]) -> Any:
        return parts[-1]

    def box(self, parts: list[Any]) -> Box:
        return Box(tuple([Referent(name, _words(indices)) for indices, name in _PREFIXED.findall(parts[0])]), parts[1])

    def merge(self, parts: list[Box]) -> Box:
        return parts[1].presupposing(parts[0])

    def sdrs(self, parts: list[Any]) -> Box:
        return Box((), parts[0] + parts[1])

    def segments(self, parts: list[tuple[Operator, ...]]) -> tuple[Operator, ...]:
        return tuple(segment for part in parts for segment in part)

    subordinate = segments

    def labelled(self, parts: list[Any]) -> tuple[Operator, ...]:
        return (Operator("prop", (parts[1],), parts[0][len("lab(") : -1].strip()),)

    def conditions(self, parts: list[Condition]) -> tuple[Condition, ...]:
        return tuple(parts)

    def operator(self, parts: list[Any]) -> Operator:
        name, words, _ = _head(parts[0])
        return Operator(name, tuple(parts[1:]), None, words)

    def proposition(self, parts: list[Any]) -> Operator:
        _, words, referent = _head(parts[0])
        return Operator("prop", (parts[1],), referent.strip(), words)

    def question(self, parts: list[Any]) -> Operator:
        name, words, kind = _head(parts[0])
        return quantified(name if name == "whq" else kind.strip(), parts[1], str(parts[2]), parts[3], words)

    def basic(self, parts: list[lark.Token]) -> Condition:
        functor, words, inside = _head(parts[0])
        if (condition := _basic(functor, inside)) is None:
            raise DrsError(f"malformed Prolog DRS: wrong arguments in {functor}({inside[:60]})", place_of(parts[0]))
        return condition._replace(words=words) if words else condition


@lru_cache(1 << 13)
def _basic(functor: str, inside: str) -> Condition | None:
    """A condition without its words. The same few recur in every DRS."""
    if functor == "timex":
        referent, _, value = inside.partition(",")
        fields = list(map(_atom, _DATE_PART.findall(value)))
        if value.lstrip().startswith("time("):
            return Relation("ClockTime", referent.strip(), Constant(":".join(fields[:2]).replace("X", "0")))
        if len(fields) == 4:
            return date(referent.strip(), "".join(fields), ())
    match functor, list(map(_atom, _ARGUMENT.findall(inside))):
        case "pred", [referent, symbol, pos, sense]:
            return Predicate(referent, symbol, pos, int(sense[:9]) if sense.isdecimal() else 0)
        case ("rel", [first, second, name, _] | [first, second, name]) | ("role", [first, second, name, "1"]):
            return Relation(name, first, second)
        case "role", [second, first, name, "-1"]:
            return Relation(name, first, second)
        case "named", [referent, name, kind, _]:
            return Name(referent, name, kind)
        case "eq", [first, second]:
            return Relation("EQU", first, second)
        case "card", [referent, number, comparison]:
            return Cardinality(referent, number, comparison)
    return None


_GRAMMAR = Grammar(
    "prolog",
    "Prolog DRS",
    {
        **dict.fromkeys(("_DRS", "_MERGE", "_SDRS"), "a DRS"),
        **dict.fromkeys(
            ("BASIC", "UNARY", "BINARY", "PROPOSITION", "QUESTION"), "a condition such as [1001]:pred(x1,dog,n,0)"
        ),
        **dict.fromkeys(("LABEL", "_SUB"), "a segment such as lab(k1,...)"),
        "_SEM": "sem(...)",
        "TOKENS": "a list of tokens",
        "REFERENTS": "a list of referents such as [[]:x1]",
        "VARIABLE": "a referent",
    },
    _Build(),
)
