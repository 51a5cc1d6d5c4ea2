"""Writing a file so that its name never stands for half of it."""

from __future__ import annotations

import gzip
import io
import lzma
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from hybrid.errors import FileError, Place, UsageError
from hybrid.files import FilePath, status_of

COMPRESSED = (".gz", ".xz")
_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1")
TEXT: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": "\n"}


@contextmanager
def open_output(path: FilePath | None, inputs: Iterable[FilePath | None] = ()) -> Iterator[IO[str]]:
    """A UTF-8 file, compressed if it ends in `.gz` or `.xz`, that gets its name when the block ends without an error.

    `-` or None is standard output. A file that is one of the `inputs` is refused.
    """
    if path is None or os.fspath(path) in _STANDARD_OUTPUT:
        yield sys.stdout
        return
    target = output_file(path, inputs)
    with writing(path):
        if target is None:
            with open(path, "ab") as binary, _encoded(binary, path) as file:
                yield file
            return
        draft = target.with_name(f".hybrid-{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb") as binary, _encoded(binary, path) as file:
                keep_permissions(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def output_file(path: FilePath, inputs: Iterable[FilePath | None] = ()) -> Path | None:
    """The file that `path` names, behind any links; None for a stream or a device, which is written as it is."""
    with writing(path):
        target = Path(os.path.realpath(path))
        if path == "-" or os.path.dirname(os.path.abspath(path)) in ("/dev", "/dev/fd", "/proc/self/fd"):
            return None
        if os.fspath(path).endswith(("/", os.sep)) or target.is_dir():
            raise UsageError("this names a folder; the output needs a file", Place(os.fspath(path)))
        if not target.exists():
            return target
        if not target.is_file():
            return None
        for source in filter(None, inputs):
            with suppress(FileError):
                if os.path.samestat(target.stat(), status_of(source)):
                    raise UsageError("the output would replace the input; name another file", Place(os.fspath(path)))
        open(target, "ab").close()  # renaming would get past a file's write protection
        return target


def keep_permissions(old: Path, new: Path) -> None:
    with suppress(FileNotFoundError):
        new.chmod(old.stat().st_mode)


@contextmanager
def writing(path: FilePath) -> Iterator[None]:
    """Name the file in an error of the system."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"cannot write the file: {error.strerror or error}", Place(os.fspath(path))) from error


def _encoded(binary: IO[bytes], path: FilePath) -> IO[str]:
    if Path(path).suffix == ".xz":
        return io.TextIOWrapper(lzma.LZMAFile(binary, "wb", preset=3), **TEXT)
    if Path(path).suffix == ".gz":
        # Without a name and a time in its header, the same text gives the same bytes.
        return io.TextIOWrapper(gzip.GzipFile("", "wb", 6, binary, mtime=0), **TEXT)
    return io.TextIOWrapper(binary, **TEXT)
