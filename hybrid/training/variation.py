"""Vary a sentence's case, quotes and final punctuation as users' text varies, leaving its graphs the same."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hybrid.frameworks import LEARNT
from hybrid.hints import Hints
from hybrid.neural.vocabulary import NO_FRAGMENT
from hybrid.tokens import Token
from hybrid.training.classes import UNKNOWN, Targets
from hybrid.training.examples import Example

Number = TypeVar("Number", np.int16, np.int32)

_IGNORED = np.array([[NO_FRAGMENT, UNKNOWN, UNKNOWN]], np.int32)
_UNTAUGHT = np.full((1, 3), UNKNOWN, np.int32)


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
        mark = _UNTAUGHT if LEARNT[name].keeps == "all" else _IGNORED
        padded = np.concatenate([*[mark] * len(before), fragments, *[mark] * len(after)])
        targets[name] = Targets(padded, spans + len(before), _shifted(links, len(before)))
    hints = example.hints and Hints(
        np.insert(example.hints.tokens, [1] * len(before), 0, axis=0), _shifted(example.hints.pairs, len(before))
    )
    return example._replace(tokens=tokens, targets=targets, hints=hints)


def _shifted(pairs: NDArray[Number], places: int) -> NDArray[Number]:
    """Move the positions in the first two columns, but for the root's."""
    moved = pairs.copy()
    moved[:, :2] += places * (pairs[:, :2] > 0)
    return moved


def _toggle_final_mark(example: Example) -> Example:
    tokens, last = example.tokens, len(example.tokens)
    if tokens[-1].form[-1].isalnum():
        return _pad(example, "", ".")
    if last == 1 or tokens[-1].form not in (".", "?", "!"):
        return example
    targets = {}
    for name, (fragments, spans, links) in example.targets.items():
        if LEARNT[name].keeps == "all" and last not in links[:, 0]:
            spans, links = spans[spans[:, 0] < last].clip(max=last - 1), links[links[:, 1] < last]
        elif last in spans:
            return example
        targets[name] = Targets(fragments[:-1], spans, links)
    hints = example.hints
    hints = hints and Hints(hints.tokens[:last], hints.pairs[(hints.pairs[:, :2] < last).all(-1)])
    return example._replace(tokens=tokens[:-1], targets=targets, hints=hints)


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
