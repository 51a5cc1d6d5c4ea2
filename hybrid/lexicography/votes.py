"""Weighted counts of what the corpora chose."""

from __future__ import annotations

from collections import Counter

TRUSTED_WEIGHT = 6
"""From this weight on, the corpora overrule a word list."""
OTHER = "other"
"""A vote against every choice that a table could give."""


class Votes(Counter[str]):
    @property
    def winner(self) -> str:
        """Of choices with equal weight, the first in the alphabet."""
        return min(self, key=lambda choice: (-self[choice], choice))

    @property
    def source(self) -> str:
        """For a table's last column."""
        return f"corpora {self[self.winner]}/{self.total()}"

    def is_clear(self, weight: int, share: float = 0) -> bool:
        """Whether the winner has at least this weight, and this share of all."""
        return self[self.winner] >= max(weight, share * self.total())
