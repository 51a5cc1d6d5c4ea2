"""Streams in which one bad item costs none of the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeVar

from hybrid.errors import BatchError, HybridError, OnError

T = TypeVar("T")

_ERRORS_SHOWN = 10


def successes(results: Iterable[T | HybridError], on_error: OnError | None = None) -> Iterator[T]:
    """Yield the good results. Each error goes to `on_error` or, without one, is raised after the last result."""
    errors: list[HybridError] = []
    for result in results:
        if isinstance(result, HybridError):
            (on_error or errors.append)(result)
        else:
            yield result
    if len(errors) == 1:
        raise errors[0]
    if errors:
        shown = "".join(f"\n  {error}" for error in errors[:_ERRORS_SHOWN])
        more = "\n  ..." if len(errors) > _ERRORS_SHOWN else ""
        raise BatchError(f"{len(errors)} items failed:{shown}{more}", errors)
