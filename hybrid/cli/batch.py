"""What `parse` and `convert` share: items from several files go in chunks to workers, and their text is written."""

from __future__ import annotations

import os
import stat
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import IO, TYPE_CHECKING, Generic, NamedTuple, TypeVar

from hybrid import __version__, formats
from hybrid.cli.arguments import add_output, number_from
from hybrid.cli.console import progress
from hybrid.errors import BatchError, FileError, HybridError, OnError, Place, UsageError
from hybrid.files import status_of
from hybrid.graph import Graph
from hybrid.output import open_output, output_file
from hybrid.streams import chunks, with_pauses
from hybrid.syntax import Syntax
from hybrid.workers import map_chunks

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

_PAUSE_SECONDS = 0.25
_FREE_ON_RESUMING = ("jobs", "scheduler", "device", "resume", "output")


class Entry(NamedTuple, Generic[T]):
    """An item with its number in the whole run, and its id if it has one."""

    item: T
    number: int = 1
    id: str | None = None
    document: str | None = None
    """Its file, if the run has several."""

    def encode(self, writer: formats.Writer, graph: Graph, syntax: Syntax | None = None) -> str | HybridError:
        if self.document is not None:
            graph = replace(graph, id=self.id or graph.id, extras={**graph.extras, "document": self.document})
        try:
            return writer.encode(graph, self.number, syntax)
        except HybridError as error:
            return error


@dataclass(frozen=True)
class Job(Generic[T]):
    entries: Iterable[Entry[T]]
    length: Callable[[T], int]
    work: Callable[[list[Entry[T]]], Iterable[str | HybridError]]
    """From a chunk to the text of each result. It goes to the workers, so it must pickle."""
    writer: formats.Writer | None
    """None for text that is meant for the eye, with a blank line between results."""
    edition: int
    """Of the model or the tables."""
    bounds: tuple[int, ...] = ()
    """The most items and characters in a chunk, if not the usual."""

    def chunks(self, *, is_live: bool = False) -> Iterator[list[Entry[T]]]:
        """Where the input `is_live`, such as a pipe or a terminal, a pause in it ends a chunk."""
        stream = with_pauses(self.entries, _PAUSE_SECONDS) if is_live else self.entries
        return chunks(stream, lambda entry: self.length(entry.item), *self.bounds)


def add_batch_options(command: ArgumentParser) -> None:
    add_output(command)
    command.add_argument(
        "--alignments", action="store_true", help="mark each node's words in PENMAN, or an AMR's in MRP"
    )
    group = command.add_argument_group("long runs")
    workers = group.add_mutually_exclusive_group()
    workers.add_argument(
        "-j", "--jobs", type=number_from(1, 4096), default=1, metavar="N", help="share the work among N processes"
    )
    workers.add_argument("--scheduler", metavar="ADDRESS", help="share the work among the workers of a Dask cluster")
    group.add_argument("--resume", action="store_true", help="carry on an interrupted run that had the same -o FILE")


def input_paths(arguments: Namespace) -> list[str]:
    """Checked at once, so that a mistyped last name does not end a long run."""
    if arguments.text is not None and arguments.files:
        raise UsageError("give a file or --text, not both")
    paths = [] if arguments.text is not None else arguments.files or ["-"]
    for path in paths:
        if " " in path and not os.path.lexists(path):
            raise FileError("cannot read the file: there is none; --text takes the input itself", Place(path))
        status_of(path)
    return paths


def entries(
    paths: Sequence[str], read: Callable[[str], Iterable[T]], id_of: Callable[[T], str | None] | None = None
) -> Iterator[Entry[T]]:
    """Items are numbered across the files. An id that an earlier file used gets this file's position: `2:id`."""
    number, earlier = 0, set[str]()
    for position, path in enumerate(paths, 1):
        used = set()
        for item in read(path):
            number += 1
            id = None
            if id_of and len(paths) > 1:
                used.add(name := id_of(item) or str(number))
                id = f"{position}:{name}" if name in earlier else None
            yield Entry(item, number, id, path if len(paths) > 1 else None)
        earlier |= used


def executor_for(arguments: Namespace) -> AbstractContextManager[Executor | None]:
    if arguments.jobs == 1 and arguments.scheduler is None:
        return nullcontext()
    from hybrid.cli.pools import dask_cluster, local_processes

    return local_processes(arguments.jobs) if arguments.scheduler is None else dask_cluster(arguments.scheduler)


def write_results(job: Job[T], arguments: Namespace, on_error: OnError) -> None:
    paths = input_paths(arguments)
    target = output_file(arguments.output, paths)
    if arguments.resume and target is None:
        raise UsageError("--resume needs the -o FILE of the interrupted run")
    sizes = [status.st_size if stat.S_ISREG(status.st_mode) else None for status in map(status_of, paths)]
    stream = job.chunks(is_live=target is None and None in sizes)
    with executor_for(arguments) as executor:
        if target is None:
            with open_output(arguments.output) as file:
                sink = _Sink(job.writer, file, arguments.output, on_error)
                sink.write(map_chunks(job.work, stream, executor), lambda _: file.flush())
            return
        from hybrid.cli.resuming import open_draft

        settings = {f"option {key}": value for key, value in vars(arguments).items() if key not in _FREE_ON_RESUMING}
        settings |= {"input's size": sizes, "version": __version__, "model or tables": job.edition}
        with open_draft(arguments.output, target, settings, resume=arguments.resume) as draft:
            earlier = draft.progress
            sink = _Sink(job.writer, draft.file, arguments.output, on_error, is_begun=earlier.size > 0)
            sink.write(map_chunks(job.work, draft.unfinished(stream), executor), draft.finish_chunk)
    if earlier.failures:
        on_error(BatchError(f"{earlier.failures} of the items failed before the run was interrupted"))


@dataclass
class _Sink:
    writer: formats.Writer | None
    file: IO[str]
    name: str
    on_error: OnError
    is_begun: bool = False

    def write(self, results: Iterable[Iterable[str | HybridError]], finish_chunk: Callable[[int], object]) -> None:
        """`finish_chunk` hears of each chunk, with the number of its failures, once its text is written."""
        header, separator = (self.writer.header, self.writer.separator) if self.writer else ("", "\n")
        for text in progress(self._texts(results, finish_chunk), "graphs", output=self.name):
            self.file.write((separator if self.is_begun else header) + text)
            self.is_begun = True
        if not self.is_begun:
            self.file.write(header)

    def _texts(
        self, results: Iterable[Iterable[str | HybridError]], finish_chunk: Callable[[int], object]
    ) -> Iterator[str]:
        for chunk in results:
            failures = 0
            for result in chunk:
                if isinstance(result, HybridError):
                    self.on_error(result)
                    failures += 1
                else:
                    yield result
            finish_chunk(failures)


def heading(id: str | None, text: str | None) -> str:
    return " ".join(["#", *filter(None, [id]), *(text or "").split()])
