"""The stated limits. Below them nothing is cut; past them an item is refused."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from hybrid.errors import LimitError

MOST_TOKENS = 1000
MOST_NESTING = 200
MOST_CHARACTERS = 10_000_000

Line = TypeVar("Line", str, tuple[int, str])


class Block(list[Line]):
    """The lines of one item, bare or numbered. However long the item, it holds little more than the limit.

    Past that, each line takes the place of the last one, so `check_size` still refuses the lines when they are joined.
    """

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self._room = MOST_CHARACTERS + 1
        for line in lines:
            self.append(line)

    def append(self, line: Line) -> None:
        if self._room > 0:
            list.append(self, line)
            self._room -= len(line if isinstance(line, str) else line[1]) or 1
            if self._room <= 0:
                list.append(self, line)
        else:
            self[-1] = line


def check_size(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"the item is past the limit of {MOST_CHARACTERS:,} characters")


def check_nesting(depth: int) -> None:
    if depth > MOST_NESTING:
        raise LimitError(f"the item is nested more than {MOST_NESTING} levels deep")
