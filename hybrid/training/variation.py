"""Vary a sentence's case, quotes and final punctuation as users' text varies, leaving its graphs the same."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

import numpy as np

from hybrid.neural.vocabulary import NO_FRAGMENT
from hybrid.tokens import Token
from hybrid.training.classes import UNKNOWN, Targets
from hybrid.training.corpus import Example

_IGNORED = np.array([[NO_FRAGMENT, UNKNOWN, UNKNOWN]], np.int32)


def vary(example: Example, random: Random) -> Example:
    """Apply one or two changes. Curly quotes need none: the tokeniser straightens them."""
    for change in random.choices(list(_CHANGES), list(_CHANGES.values()), k=random.randint(1, 2)):
        example = change(example)
    return example


def _respell(example: Example, change: Callable[[str], str]) -> Example:
    return example._replace(tokens=[token._replace(form=change(token.form)) for token in example.tokens])


def _flip_initial(example: Example) -> Example:
    first, *rest = example.tokens
    return example._replace(tokens=[first._replace(form=first.form[0].swapcase() + first.form[1:]), *rest])


def _pad(example: Example, before: str, after: str) -> Example:
    """Add ignored marks, of one character each."""
    start, end = example.tokens[0].start, example.tokens[-1].end
    tokens = [
        *(Token(mark, start, start) for mark in before),
        *example.tokens,
        *(Token(mark, end, end) for mark in after),
    ]
    targets = {}
    for name, (fragments, spans, links) in example.targets.items():
        moved = links.copy()
        moved[:, :2] += len(before) * (links[:, :2] > 0)
        padded = np.concatenate([*[_IGNORED] * len(before), fragments, *[_IGNORED] * len(after)])
        targets[name] = Targets(padded, spans + len(before), moved)
    return Example(tokens, targets)


def _toggle_final_mark(example: Example) -> Example:
    tokens, targets = example
    if tokens[-1].form[-1].isalnum():
        return _pad(example, "", ".")
    is_unused = all(graph.spans.max(initial=0) < len(tokens) for graph in targets.values())
    if len(tokens) == 1 or tokens[-1].form not in (".", "?", "!") or not is_unused:
        return example
    return Example(
        tokens[:-1], {name: graph._replace(fragments=graph.fragments[:-1]) for name, graph in targets.items()}
    )


def _exclaim(example: Example) -> Example:
    *rest, last = example.tokens
    return example._replace(tokens=[*rest, last._replace(form="!")]) if last.form == "." else example


_CHANGES: dict[Callable[[Example], Example], int] = {
    _toggle_final_mark: 8,
    lambda example: _respell(example, str.lower): 5,
    _flip_initial: 3,
    lambda example: _respell(example, str.upper): 1,
    lambda example: _respell(example, lambda form: "'" if form == '"' else form): 2,
    lambda example: _pad(example, '"', '"'): 1,
    _exclaim: 1,
}
