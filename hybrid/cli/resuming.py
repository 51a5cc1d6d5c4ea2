"""A run's output file, which grows in the folder `NAME.partial` beside a record of how far the run has got."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from filelock import FileLock, Timeout

from hybrid.cli.console import tell
from hybrid.errors import FileError, Place, UsageError
from hybrid.output import COMPRESSED, TEXT, keep_permissions, open_output, writing

T = TypeVar("T")

_OUTPUT, _RECORD, _LOCK = "output", "progress.json", "lock"


class Progress(NamedTuple):
    settings: Mapping[str, Any]
    chunks: int = 0
    digest: str = ""
    """Of those chunks' items."""
    size: int = 0
    """Of their output, in bytes. Whatever lies beyond was cut off in mid-chunk."""
    failures: int = 0


class Draft:
    def __init__(self, folder: Path, file: IO[str], progress: Progress) -> None:
        self.file, self.progress = file, progress
        self._folder = folder
        self._digests: deque[str] = deque()

    def unfinished(self, chunks: Iterable[list[T]]) -> Iterator[list[T]]:
        """The chunks that are still to do. They are cut as in an unbroken run, which therefore gives the same bytes."""
        digest, stream = hashlib.sha256(), filter(None, chunks)
        for chunk in islice(stream, self.progress.chunks):
            digest.update(repr(chunk).encode())
        if self.progress.chunks and digest.hexdigest() != self.progress.digest:
            raise _refusal("the input is not that of the interrupted run", self._folder)
        for chunk in stream:
            digest.update(repr(chunk).encode())
            self._digests.append(digest.hexdigest())
            yield chunk

    def finish_chunk(self, failures: int) -> None:
        self.file.flush()
        os.fsync(self.file.fileno())
        settings, chunks, _, _, earlier = self.progress
        self.progress = Progress(settings, chunks + 1, self._digests.popleft(), self.file.tell(), earlier + failures)
        update = self._folder / f"{_RECORD}.new"
        update.write_text(json.dumps(self.progress._asdict()))
        update.replace(self._folder / _RECORD)


@contextmanager
def open_draft(name: str, target: Path, settings: Mapping[str, Any], *, resume: bool) -> Iterator[Draft]:
    """`name` is the output as the user gave it, and `target` the file behind any links."""
    folder = target.with_name(f"{target.name}.partial")
    with writing(name), _claimed(folder):
        progress = _recorded(folder, settings) if resume else Progress(settings)
        if not progress.chunks:
            (folder / _RECORD).unlink(missing_ok=True)
        with open(folder / _OUTPUT, "a", **TEXT) as file:
            keep_permissions(target, folder / _OUTPUT)
            file.truncate(progress.size)
            file.seek(0, os.SEEK_END)
            draft = Draft(folder, file, progress)
            try:
                yield draft
            except BaseException:
                if draft.progress.chunks > progress.chunks:
                    tell(f"what is done so far is in {folder}; --resume carries on from there")
                raise
        if Path(name).suffix in COMPRESSED:
            with open(folder / _OUTPUT, encoding="utf-8", newline="\n") as plain, open_output(name) as packed:
                shutil.copyfileobj(plain, packed)
        else:
            (folder / _OUTPUT).replace(target)
        (folder / _RECORD).unlink(missing_ok=True)


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Keeps a second run out of the folder, and removes it at the end unless it holds work to resume."""
    folder.mkdir(exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise FileError("another run is writing this output", Place(str(folder))) from None
    try:
        with lock:
            yield
    finally:
        if not (folder / _RECORD).exists():
            with suppress(OSError):
                for name in (_OUTPUT, f"{_RECORD}.new", _LOCK):
                    (folder / name).unlink(missing_ok=True)
                folder.rmdir()


def _recorded(folder: Path, settings: Mapping[str, Any]) -> Progress:
    if not (folder / _RECORD).exists():
        tell("there is no interrupted run to resume; starting from the beginning")
        return Progress(settings)
    try:
        progress = Progress(**json.loads((folder / _RECORD).read_bytes()))
        changed = [
            name for name in {**settings, **progress.settings} if settings.get(name) != progress.settings.get(name)
        ]
        is_whole = (folder / _OUTPUT).stat().st_size >= progress.size
    except (ValueError, TypeError, FileNotFoundError):
        is_whole = False
    if not is_whole:
        raise _refusal("the record of the interrupted run is damaged", folder)
    if changed:
        raise _refusal(f"the interrupted run differs in its {' and '.join(changed)}", folder)
    return progress


def _refusal(cause: str, folder: Path) -> UsageError:
    return UsageError(f"cannot resume: {cause}; leave out --resume to start again", Place(str(folder)))
