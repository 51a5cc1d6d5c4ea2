"""NLTK's DRS text. Lambda terms are reduced, and a referent that is declared twice gets a second name."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, count, repeat
from typing import Any, NamedTuple

import lark

from hybrid.drs.grammar import Grammar, place_of
from hybrid.drs.notation import Item, Lines, date, holding, joined, merged
from hybrid.drs.structure import (
    Box,
    Cardinality,
    Condition,
    Drs,
    Name,
    Operator,
    OperatorName,
    Predicate,
    Referent,
    Relation,
)
from hybrid.errors import DrsError, LimitError
from hybrid.limits import Block, check_nesting

_START = re.compile(r"[\s(-]*(?:DRS)?\(\s*\[")
_VARIABLE = re.compile(r"[a-z]\d*")
_BOXER_SYMBOL = re.compile(
    r"(?P<pos>[nvar])_(?P<lemma>.+)|ne_(?P<kind>[a-z]+)_(?P<name>.+)|card_(?P<sign>eq|ge|le)_(?P<number>.+)"
)
_DATE_PART = re.compile(r"a_date_(pol|year|month|day)_(.+)")
_OPERATORS: dict[str, OperatorName] = {"negation": "not", "implication": "imp", "disjunction": "or"}
_SLOTS = ("Actor", "Theme", "Recipient")
_MOST_REDUCTIONS = 10_000
_MOST_BRACKETS_A_BOX = 5
_GRAMMAR = Grammar(
    "nltk",
    "NLTK DRS",
    {"_BOX": "a box such as ([x],[dog(x)])", "_PROP": "", "PREDICATE": "a condition", "NAME": "a variable"},
)


def split(lines: Lines, *, single: bool = False) -> Iterator[Item]:
    """A DRS ends where its brackets close. Tab-separated columns before it hold its id and sentence."""
    run: Block[tuple[int, str]] = Block()
    details: dict[str, str] = {}
    depth = 0
    for number, line in lines:
        if line.lstrip().startswith(("#", "%")) or not line.strip():
            continue
        continues = (
            single
            or line.lstrip().startswith(("+", "|", "->"))
            or (run and run[-1][1].rstrip().endswith(("+", "|", ">", ",")))
        )
        if run and not continues and (depth <= 0 or (not line[0].isspace() and _START.match(line.rpartition("\t")[2]))):
            yield joined(run, **details)
            run, depth = Block(), 0
        if not run:
            *columns, rest = line.rstrip().split("\t")
            columns = [] if _START.match(line) else [column for column in columns if column.strip()]
            details = dict(zip(("sentence", "id"), reversed(columns), strict=False))
            line = rest.rjust(len(line.rstrip())) if columns else line
        run.append((number, line))
        depth += line.count("(") - line.count(")")
    if run:
        yield joined(run, **details)


def read(item: Item) -> Drs:
    depths = accumulate(1 if bracket[0] == "(" else -1 for bracket in re.finditer(r"[()]", item.source))
    check_nesting(max(depths, default=0) // _MOST_BRACKETS_A_BOX)  # before the parser fills the memory
    tree = _GRAMMAR.parse(item.source)
    reducer = _Reducer(
        {str(child) for node in tree.iter_subtrees() for child in node.children if isinstance(child, str)}
    )
    box = reducer.box(tree, ChainMap())
    names = tuple(Name(name, name) for name in reducer.constants)
    if names:
        box = box.presupposing(Box(tuple(map(Referent, reducer.constants)), names))
    return Drs(box, "boxer", (), item.sentence, item.id)


def one_place(symbol: str, referent: str) -> Condition:
    """A predicate, in plain words or as NLTK's Boxer reader spells it."""
    if part := _DATE_PART.fullmatch(symbol):
        digits = {"year": "{}XXXX", "month": "XXXX{:0>2}XX", "day": "XXXXXX{:0>2}", "pol": ""}[part[1]]
        return date(referent, digits.format(part[2]), ())
    if not (match := _BOXER_SYMBOL.fullmatch(symbol)):
        return Predicate(referent, symbol)
    if match["pos"]:
        return Predicate(referent, match["lemma"], match["pos"])
    if match["kind"]:
        return Name(referent, match["name"].replace("_", " "), match["kind"])
    return Cardinality(referent, match["number"], match["sign"])


_Bindings = ChainMap[str, Any]
"""The value of each name in scope."""


class _Function(NamedTuple):
    parameters: Sequence[str]
    body: Any
    bound: Mapping[str, Any]


class _Reducer:
    """Evaluates a parse tree to a referent's name, a box or a function."""

    def __init__(self, used: set[str]) -> None:
        self._fresh = (name for name in map("z{}".format, count(1)) if name not in used)
        self._declared: set[str] = set()
        self._reductions = 0
        self.constants: dict[str, None] = {}

    def box(self, tree: Any, bound: _Bindings) -> Box:
        """Evaluate to a box. Its referents are added to `bound`, since what follows it can see them."""
        value = self._value(tree, bound)
        while isinstance(value, _Function):
            value = self._apply(value, [self._declare(name, bound) for name in value.parameters])
        if not isinstance(value, Box):
            raise DrsError(f"malformed NLTK DRS: expected a condition, found {value!r}", place_of(_first_token(tree)))
        return value

    def _value(self, tree: Any, bound: _Bindings) -> Any:
        match tree.data, tree.children:
            case "name", [name]:
                return bound.get(name, str(name))
            case "box", [*names, conditions]:
                box = Box(tuple(Referent(self._declare(name, bound)) for name in names))
                # Unlike a comprehension, `map` adds no frame to the stack for each level of nesting.
                return merged([box, *map(self.box, conditions.children, iter(bound.new_child, None))])
            case "merge", parts:
                return merged(list(map(self.box, parts, repeat(bound))))
            case "negation" | "implication" | "disjunction" as kind, operands:
                return holding(Operator(_OPERATORS[kind], tuple(map(self.box, operands, repeat(bound.new_child())))))
            case "proposition", [name, body]:
                return holding(Operator("prop", (self.box(body, bound.new_child()),), self._referent(name, bound)))
            case "equal" | "unequal" as kind, [first, second]:
                equality = holding(Relation("EQU", self._referent(first, bound), self._referent(second, bound)))
                return equality if kind == "equal" else holding(Operator("not", (equality,)))
            case "application", [symbol, *arguments]:
                values = [self._value(argument, bound.new_child()) for argument in arguments]
                return self._call(symbol, bound.get(symbol[:-1], symbol[:-1]), values)
        return self._abstraction(tree, bound)

    def _abstraction(self, tree: Any, bound: _Bindings) -> Any:
        """NLTK reads `\\x.body(john)` as the function applied to john."""
        parameters = []
        while tree.data == "curried":
            *names, tree = tree.children
            parameters += names
        parameters += [child for child in tree.children if isinstance(child, lark.Token)]
        body, *calls = (child for child in tree.children if isinstance(child, lark.Tree))
        return self._call(parameters[0], _Function(parameters, body, dict(bound)), self._arguments(calls, bound))

    def _arguments(self, calls: list[Any], bound: _Bindings) -> list[Any]:
        return [self._value(argument, bound.new_child()) for call in calls for argument in call.children]

    def _call(self, token: lark.Token, function: Any, arguments: list[Any]) -> Any:
        while arguments and isinstance(function, _Function):
            taken = len(function.parameters)
            function, arguments = self._apply(function, arguments[:taken]), arguments[taken:]
        if not arguments:
            return function
        if not isinstance(function, str):
            raise DrsError("malformed NLTK DRS: a box is given arguments", place_of(token))
        return self._predication(function, arguments)

    def _apply(self, function: _Function, arguments: list[Any]) -> Any:
        self._reductions += 1
        if self._reductions > _MOST_REDUCTIONS:
            raise LimitError(f"the lambda term takes more than {_MOST_REDUCTIONS:,} reductions")
        bound = {**function.bound, **dict(zip(function.parameters, arguments, strict=False))}
        rest = function.parameters[len(arguments) :]
        return _Function(rest, function.body, bound) if rest else self._value(function.body, ChainMap(bound))

    def _predication(self, symbol: str, arguments: list[Any]) -> Box:
        referents, extra = [], []
        for argument in arguments:
            while isinstance(argument, _Function):
                argument = self._apply(argument, [next(self._fresh) for _ in argument.parameters])
            referents.append(next(self._fresh) if isinstance(argument, Box) else self._referent(argument, {}))
            if isinstance(argument, Box):
                extra.append(Operator("prop", (argument,), referents[-1]))
        if len(referents) == 1:
            return holding(one_place(symbol, *referents), *extra)
        if len(referents) == 2:
            return holding(Relation(symbol, referents[0], referents[1]), *extra)
        event = next(self._fresh)
        roles = [Relation(_SLOTS[min(index, 2)], event, referent) for index, referent in enumerate(referents)]
        return Box((Referent(event),), (Predicate(event, symbol, "v"), *roles, *extra))

    def _declare(self, name: str, bound: _Bindings) -> str:
        unique = bound[name] = next(self._fresh) if name in self._declared else str(name)
        self._declared.add(unique)
        return unique

    def _referent(self, name: str, bound: Mapping[str, Any]) -> str:
        value = bound.get(name, name)
        referent = str(value if isinstance(value, str) else name)
        if referent not in self._declared and not _VARIABLE.fullmatch(referent):
            self.constants[referent] = None
        return referent


def _first_token(tree: lark.Tree[lark.Token]) -> lark.Token:
    return next(tree.scan_values(lambda _: True), lark.Token("NAME", "", line=1, column=1))
