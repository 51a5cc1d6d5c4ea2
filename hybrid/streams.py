"""Streams in which one bad item costs none of the others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from queue import Empty, Queue
from threading import Thread
from typing import TypeVar

from hybrid.errors import BatchError, HybridError, InternalError, OnError, Place, lacks_memory

T = TypeVar("T")
R = TypeVar("R")

_ERRORS_SHOWN = 10

# The first chunks are small, so that output starts soon; the later ones are large enough to sort into even batches.
_FIRST_CHUNK = 64
_LARGEST_CHUNK = 1024
_CHUNK_CHARACTERS = 250_000
_READ_AHEAD = 64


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


def isolating(
    work: Callable[[Sequence[T]], Iterable[R]], chunk: Sequence[T], place: Callable[[T], Place | None]
) -> Iterator[R | HybridError]:
    """`work`'s result for each item. If it breaks down, what is left is done in halves, to find the item at fault."""
    done = 0
    try:
        for result in work(chunk):
            yield result
            done += 1
        return
    except Exception as error:
        if isinstance(error, HybridError | ImportError) or lacks_memory(error):
            raise
        if len(chunk) == 1:
            failure = InternalError(f"a fault in hybrid itself ({type(error).__name__})", place(chunk[0]))
            failure.__cause__ = error
            yield failure
            return
    middle = (done + len(chunk)) // 2
    for half in filter(None, (chunk[done:middle], chunk[middle:])):
        yield from isolating(work, half, place)


def chunks(
    items: Iterable[T | None],
    length: Callable[[T], int],
    most: int = _LARGEST_CHUNK,
    most_length: int = _CHUNK_CHARACTERS,
) -> Iterator[list[T]]:
    """Cut a stream into lists, bounded in items and in their total `length`.

    A None marks a pause in the input: it ends the list, and an empty list passes the news on.
    """
    chunk: list[T] = []
    size, characters = min(_FIRST_CHUNK, most), 0
    try:
        for item in items:
            if item is None:
                yield from (chunk, [])
                chunk, characters = [], 0
                continue
            chunk.append(item)
            characters += length(item)
            if len(chunk) == size or characters >= most_length:
                yield chunk
                chunk, size, characters = [], min(4 * size, most), 0
    except HybridError:
        yield chunk  # what was read before the input broke off still counts
        raise
    yield chunk


def with_pauses(items: Iterable[T], seconds: float) -> Iterator[T | None]:
    """The items, read ahead by a thread, with a None wherever the next one is slower than `seconds` to come."""
    queue: Queue[tuple[T] | BaseException] = Queue(_READ_AHEAD)

    def read() -> None:
        try:
            for item in items:
                queue.put((item,))
            queue.put(StopIteration())
        except BaseException as error:
            queue.put(error)

    Thread(target=read, daemon=True).start()
    while True:
        try:
            message = queue.get(timeout=seconds)
        except Empty:
            yield None
            message = queue.get()
        if isinstance(message, StopIteration):
            return
        if isinstance(message, BaseException):
            raise message
        yield message[0]
