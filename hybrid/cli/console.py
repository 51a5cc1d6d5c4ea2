"""Messages and progress, on standard error."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

_CLEAR_LINE = "\r\033[K"


def tell(message: object) -> None:
    with suppress(OSError):
        print(f"{_CLEAR_LINE * sys.stderr.isatty()}hybrid: {message}", file=sys.stderr)


def progress(items: Iterable[T], unit: str, *, output: str | None = None, total: int | None = None) -> Iterable[T]:
    """Count the items on a terminal, once the work has taken a second, unless the `output` is filling that terminal."""
    if not sys.stderr.isatty() or (output == "-" and sys.stdout.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, unit=f" {unit}", delay=1, leave=False, smoothing=0)
