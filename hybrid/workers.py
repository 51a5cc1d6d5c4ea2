"""Sharing a stream out among the workers of an executor, in order and in bounded memory."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from hybrid.errors import HybridError, UsageError, WorkerError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

_CHUNKS_PER_WORKER = 2
_CONTENTS = ("*", "relabel_tables/*/*")
_building = Lock()


class Blueprint(NamedTuple):
    """What travels to a worker in place of a parser or a converter. Each process builds its own copy once."""

    make: Callable[..., Any]
    options: tuple[tuple[str, object], ...]
    edition: int
    """Tells a retrained model or an edited table from the one that a long-lived worker holds."""

    @classmethod
    def of(cls, make: Callable[..., Any], folders: dict[str, Any], **options: object) -> Blueprint:
        paths = {name: Path(folder).absolute() for name, folder in folders.items() if folder is not None}
        files = (file for path in paths.values() for pattern in _CONTENTS for file in path.glob(pattern))
        times = [file.stat().st_mtime_ns for file in files if file.is_file()]
        return cls(make, (*paths.items(), *options.items()), max(times, default=0))

    def arrive(self) -> Any:
        _share_cores(os.getpid())
        return self.build()

    def build(self) -> Any:
        with _building:
            return _built(self)


@lru_cache(maxsize=4)
def _built(blueprint: Blueprint) -> Any:
    return blueprint.make(**dict(blueprint.options))


_HOME = os.getpid()


@cache
def _share_cores(process: int) -> None:
    """A pool's process takes one thread unless it was told otherwise, since its siblings want the other cores."""
    from multiprocessing import parent_process

    if process != _HOME and "torch" in sys.modules:
        # OpenMP's threads do not survive a fork, and torch would wait for them for ever.
        sys.modules["torch"].set_num_threads(1)
    elif parent_process():
        os.environ.setdefault("OMP_NUM_THREADS", "1")


def map_chunks(
    work: Callable[[list[T]], Iterable[R]], chunks: Iterable[list[T]], executor: Executor | None = None
) -> Iterator[Iterable[R]]:
    """The results of each chunk, in order. An empty chunk says that the input has paused: all before it comes out."""
    if executor is None:
        return map(work, filter(None, chunks))
    if not hasattr(executor, "submit"):
        raise UsageError(f"expected a concurrent.futures.Executor, not {type(executor).__name__}")
    return _shared_out(work, chunks, executor)


def _shared_out(work: Callable[[list[T]], Iterable[R]], chunks: Iterable[list[T]], pool: Executor) -> Iterator[list[R]]:
    pending: deque[Future[list[R]]] = deque()
    unread: list[HybridError] = []
    try:
        for chunk in _until_error(chunks, unread):
            if chunk:
                # Inside a `partial`, the chunk is safe from Dask, which would search it for tasks.
                pending.append(_from_pool(pool.submit, partial(_whole, work, chunk)))
            most = _CHUNKS_PER_WORKER * _width(pool) if chunk else 0
            while len(pending) > most or (pending and pending[0].done()):
                yield _from_pool(pending[0].result)
                pending.popleft()
    finally:
        for future in pending:
            future.cancel()
    if unread:
        raise unread[0]


def _until_error(chunks: Iterable[list[T]], errors: list[HybridError]) -> Iterator[list[T]]:
    try:
        yield from chunks
    except HybridError as error:
        errors.append(error)
    yield []


def _whole(work: Callable[[list[T]], Iterable[R]], chunk: list[T]) -> list[R]:
    return list(work(chunk))


def _from_pool(call: Callable[..., R], *arguments: object) -> R:
    try:
        return call(*arguments)
    except HybridError:
        raise
    except Exception as error:
        raise WorkerError(f"a worker failed or was lost ({type(error).__name__}: {error})") from error


def _width(pool: Executor) -> int:
    """How many tasks run at once. `Executor` has no public way to ask, and a Dask cluster can grow."""
    if client := getattr(pool, "_client", None):
        return sum(_from_pool(client.nthreads).values()) or 1
    return getattr(pool, "_max_workers", None) or os.cpu_count() or 1
