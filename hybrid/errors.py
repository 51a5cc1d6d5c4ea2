"""The errors that the library raises."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self


class Place(NamedTuple):
    """Where something stands in the input. Lines and columns count from 1."""

    file: str | None = None
    line: int | None = None
    column: int | None = None
    item: str | None = None

    @classmethod
    def at(cls, text: str, offset: int) -> Place:
        return cls(line=text.count("\n", 0, offset) + 1, column=offset - text.rfind("\n", 0, offset))

    def __str__(self) -> str:
        parts = (self.file, self.line and f"line {self.line}", self.column and f"column {self.column}")
        where = ", ".join(str(part) for part in parts if part)
        if self.item is None:
            return where
        return f"{where} (item {self.item})" if where else f"item {self.item}"


class HybridError(Exception):
    """The base of every error of the library: a cause and, where known, its place."""

    def __init__(self, cause: str, place: Place | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place or Place()

    @property
    def line(self) -> int | None:
        return self.place.line

    @property
    def column(self) -> int | None:
        return self.place.column

    def within(self, outer: Place) -> Self:
        """Move the error from its place in one item to its place in the file that holds the item."""
        _, line, column, item = self.place
        if line is None:
            line = outer.line
        elif outer.line is not None:
            if line == 1 and column and outer.column:
                column += outer.column - 1
            line += outer.line - 1
        self.place = Place(outer.file, line, column, item or outer.item)
        return self

    def __str__(self) -> str:
        where = str(self.place)
        return f"{where}: {self.cause}" if where else self.cause


class UsageError(HybridError):
    """An argument has a value that the call does not take."""

    @classmethod
    def unknown(cls, kind: str, value: object, choices: Iterable[str]) -> Self:
        return cls(f"unknown {kind} {value!r}; choose from {', '.join(choices)}")


class FileError(HybridError):
    """A file cannot be opened, decoded or written."""


class GraphError(HybridError):
    """A graph is malformed, or a format cannot hold it."""


class DrsError(HybridError):
    """A DRS is malformed."""


class LimitError(HybridError):
    """An item is past one of the stated limits."""


class ModelError(HybridError):
    """A model or a table is missing or damaged, or cannot do what was asked."""


class WorkerError(HybridError):
    """A worker process or a cluster cannot be reached, or was lost."""


class InternalError(HybridError):
    """A fault of the library's own, met on one item."""


class BatchError(HybridError):
    """Several items of a stream failed; raised once all the others have come out."""

    def __init__(self, cause: str, errors: Iterable[HybridError] = ()) -> None:
        errors = tuple(errors)
        super().__init__(cause, errors[0].place if errors else None)
        self.errors = errors

    def __str__(self) -> str:
        return self.cause


class SpotlightWarning(UserWarning):
    """DBpedia Spotlight failed, and names were linked offline."""


OnError = Callable[[HybridError], object]

# torch, threads and the loader of shared libraries have no error class for this.
_NO_MEMORY = ("allocate memory", "out of memory", "bad_alloc", "failed to map segment", "can't start new thread")


def lacks_memory(error: BaseException) -> bool:
    if isinstance(error, HybridError):
        return error.__cause__ is not None and lacks_memory(error.__cause__)
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in _NO_MEMORY)


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around the imports of an optional part: says what to install if one is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(f"{error.name} is not installed; run pip install 'hybrid-mrp[{extra}]'") from error
