"""A projection as a series of questions, each answered by a table of replacements.

Every case starts with the question's default answer. Each pass of the table then replaces our answer, where the case
has the context of a row, by the one that gold had there.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from hybrid.errors import ModelError
from hybrid.graph import Graph
from hybrid.symbolic.projection.skeleton import Facts, Skeleton
from hybrid.symbolic.tables import Row, read_table

NONE = "-"
"""The answer that adds nothing to the graph."""
COLUMNS = ("pass", "ours", "context", "gold", "count", "total")

Features = tuple[str, ...]
Case = tuple[Any, Features]
"""A key, such as a word's index, and what is known of it."""


class Work:
    """One sentence on its way through the questions."""

    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton = skeleton
        self.answers: dict[str, dict[Any, str]] = {}
        """For each question asked so far, the answer by key."""

    @cached_property
    def facts(self) -> list[Facts]:
        return self.skeleton.facts()

    @cached_property
    def situations(self) -> list[Features]:
        """Each word's facts and its head's, as `SITUATION` names them."""
        facts = self.facts
        return [facts[word] + facts[head] for word, head in enumerate(self.skeleton.heads)]


SITUATION = (*Facts._fields, *(f"head.{name}" for name in Facts._fields))


class Question(NamedTuple):
    name: str
    features: Features
    cases: Callable[[Any], Iterable[Case]]
    truth: Callable[[Any, Any, Any], Sequence[str]]
    """From the work, the gold and a key to every answer that is right, best first. None if gold does not say."""
    default: str
    pattern: str
    """A regular expression that every answer matches."""
    contexts: str
    """The features that each pass is counted by, with commas between the passes."""


class Projection(NamedTuple):
    start: Callable[[Skeleton], Work]
    read_gold: Callable[[Graph, Any], Any]
    """From a gold graph and the work to what the questions' `truth` needs."""
    questions: Sequence[Question]
    assemble: Callable[[Any], Graph]


Table = tuple[Callable[[Features], object] | None, Mapping[object, "Table"], Any]
"""What is left of a table, given the answer so far, so that a case meets only the passes with rows for its answer.

It is the next such pass's features, what is left after each of its rows, and what is left if none fits. After the last
pass it is None, no rows, and the answer.
"""


def picker(question: Question, names: Iterable[str]) -> Callable[[Features], Any]:
    """Gives a case's values of some features: a tuple, or the value itself if there is one feature."""
    return itemgetter(*map(question.features.index, names))


def answer(question: Question, table: Table, work: Work) -> None:
    answers = work.answers[question.name] = {}
    for key, features in question.cases(work):
        context, rows, otherwise = table
        while context:
            context, rows, otherwise = rows.get(context(features), otherwise)
        answers[key] = otherwise


def read_answers(question: Question, path: Path) -> Table:
    left: dict[str, Table] = {}

    def left_for(ours: str) -> Table:
        return left.get(ours) or (None, {}, ours)

    for (_, names), by_answer in sorted(_read_passes(question, path).items(), reverse=True):
        context = picker(question, names)
        left |= {
            ours: (context, {values: left_for(gold) for values, gold in rows.items()}, left_for(ours))
            for ours, rows in by_answer.items()
        }
    return left_for(question.default)


def _read_passes(question: Question, path: Path) -> dict[tuple[int, Features], dict[str, dict[object, str]]]:
    """The new answers, by the number and the features of their pass, our answer, and those features' values."""
    groups: dict[tuple[int, Features], dict[str, dict[object, str]]] = defaultdict(dict)
    is_answer = cache(re.compile(question.pattern).fullmatch)

    def add(row: Row) -> None:
        number, ours, context, gold, *_ = row
        names, _, values = zip(*(condition.partition("=") for condition in context.split()), strict=True)
        if not number.isdecimal() or len(number) > 9:
            raise ModelError(f"expected the number of a pass, found {number[:30]!r}")
        if not is_answer(gold):
            raise ModelError(f"{gold!r} is not an answer that this table can give")
        key = int(number), names
        if key not in groups and (unknown := sorted(set(names).difference(question.features))):
            raise ModelError(f"unknown feature {unknown[0]!r}; this table has {', '.join(question.features)}")
        groups[key].setdefault(ours, {})[values if len(values) > 1 else values[0]] = gold

    read_table(path, COLUMNS.index("count"), add)
    return groups
