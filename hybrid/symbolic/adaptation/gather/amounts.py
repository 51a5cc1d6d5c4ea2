"""Cardinalities and dates, as the values of a term."""

from __future__ import annotations

from hybrid.drs.structure import (
    Cardinality,
    Date,
)

_BOUNDS = {"ge": "at-least", "le": "at-most"}


def values_of(condition: Cardinality | Date) -> list[tuple[str, str]]:
    if isinstance(condition, Cardinality):
        return [(_BOUNDS.get(condition.comparison, "quant"), condition.number)]
    parts = {"year": condition.year, "month": condition.month, "day": condition.day}
    return [(part, value) for part, value in parts.items() if value]
