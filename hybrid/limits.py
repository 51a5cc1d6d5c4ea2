"""The stated limits. Below them nothing is cut; past them an item is refused."""

from __future__ import annotations

from hybrid.errors import LimitError

MOST_TOKENS = 1000
MOST_NESTING = 200
MOST_CHARACTERS = 10_000_000


def check_size(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"the item is past the limit of {MOST_CHARACTERS:,} characters")


def check_nesting(depth: int) -> None:
    if depth > MOST_NESTING:
        raise LimitError(f"the item is nested more than {MOST_NESTING} levels deep")
