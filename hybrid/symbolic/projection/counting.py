"""Counting a question's table against gold: a row replaces what is consistently different."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from hybrid.symbolic.projection.questions import Features, Question, Work, picker

# A row must put right this many more cases than it spoils.
_LEAST_GAIN = 3

CountedRow = tuple[str, str, str, str, int, int]


def count_rows(question: Question, sentences: Sequence[tuple[Work, Any]]) -> list[CountedRow]:
    """The table for sentences with their gold. Each is left with the answers that the table gives it."""
    is_answer = cache(re.compile(question.pattern).fullmatch)
    cases = [(work, gold, *case) for work, gold in sentences for case in question.cases(work)]
    truths = [tuple(filter(is_answer, question.truth(work, gold, key))) for work, gold, key, _ in cases]
    features: list[Features] = [case[-1] for case in cases]
    ours = [question.default] * len(cases)

    rows = []
    for number, names in enumerate(map(str.split, question.contexts.split(",")), 1):
        keys = list(zip(ours, map(picker(question, names), features), strict=True))
        replacements = {}
        for (old, values), gold, count, total in _consistent(keys, truths):
            conditions = [*map("=".join, zip(names, values if len(names) > 1 else [values], strict=True))]
            if " ".join(conditions).split() == conditions:
                replacements[old, values] = gold
                rows.append((f"{number:02}", old, " ".join(conditions), gold, count, total))
        ours = list(map(replacements.get, keys, ours))

    for work, _ in sentences:
        work.answers[question.name] = {}
    for (work, _, key, _), given in zip(cases, ours, strict=True):
        work.answers[question.name][key] = given
    return rows


def _consistent(
    keys: Sequence[tuple[str, Any]], truths: Sequence[tuple[str, ...]]
) -> Iterator[tuple[tuple[str, Any], str, int, int]]:
    """For our answer in a context: gold's commonest answer, its count, and the number of cases."""
    seen = Counter(zip(keys, truths, strict=True))
    mistaken = {key for key, truth in seen if truth and key[0] not in truth}
    counts: dict[tuple[str, Any], Counter[str]] = defaultdict(Counter)
    totals: Counter[tuple[str, Any]] = Counter()
    for (key, truth), count in seen.items():
        if truth and key in mistaken:
            totals[key] += count
            for right in truth:
                counts[key][right] += count
    for key, answers in counts.items():
        ((gold, count),) = answers.most_common(1)
        if count - answers[key[0]] >= _LEAST_GAIN:
            yield key, gold, count, totals[key]
