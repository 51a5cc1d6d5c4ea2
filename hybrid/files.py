"""Reading users' text files, and finding the data that ships with the package."""

from __future__ import annotations

import gzip
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from hybrid.errors import FileError, Place, UsageError
from hybrid.limits import MOST_CHARACTERS

FilePath = str | os.PathLike[str]

_PACKAGE = Path(__file__).parent
_START_KEPT = 200


def shipped(folder: str) -> Path:
    """A data folder: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def find_files(data: Path, patterns: list[str]) -> list[Path]:
    files = []
    for pattern in patterns:
        path = data / pattern
        matches = [path] if path.exists() else [] if Path(pattern).is_absolute() else sorted(data.glob(pattern))
        if not matches:
            raise FileError(f"no file matches {pattern}", Place(str(data)))
        files += matches
    return files


def check_path(path: object, kind: str = "a file") -> None:
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"expected the path of {kind}, not {type(path).__name__}")


def display_name(path: FilePath) -> str:
    check_path(path)
    return "<stdin>" if path == "-" else os.fspath(path)


def read_lines(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a text file, which may be `.gz` or `.xz`; `-` is standard input.

    A line past the size limit is never held whole. Its start comes with enough padding for its item to be refused.
    """
    pieces = read_pieces(path, encoding, MOST_CHARACTERS + 3)
    for line in pieces:
        if len(line) <= MOST_CHARACTERS + 1:
            yield line
            continue
        yield f"{line[:_START_KEPT]}{'~' * (MOST_CHARACTERS + 1)}\n"
        while not line.endswith("\n"):
            line = next(pieces, "\n")


def read_pieces(path: FilePath, encoding: str, most: int) -> Iterator[str]:
    """As `read_lines`, but a line of more than `most` characters comes in pieces."""
    check_path(path)
    line = 1
    with reading(path), decoding(path, encoding, lambda: line), _open(path, encoding) as file:
        # Joining files leaves a byte-order mark at the start of each part.
        while piece := file.readline(most):
            yield piece.removeprefix("\ufeff")
            line += piece[-1] == "\n"


def status_of(path: FilePath) -> os.stat_result:
    with reading(path):
        return os.stat(_standard_input() if path == "-" else path)


@contextmanager
def reading(path: FilePath, kind: str = "the file", *others: type[Exception]) -> Iterator[None]:
    """Name the file in an error of the system or of its compression, or in one of the `others`."""
    caught: tuple[type[Exception], ...] = (OSError, EOFError, lzma.LZMAError, zlib.error, *others)
    try:
        yield
    except caught as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise FileError(f"cannot read {kind}: {cause}", Place(display_name(path))) from error


@contextmanager
def decoding(path: FilePath, encoding: str, line: Callable[[], int] = lambda: 1) -> Iterator[None]:
    """`line` tells how far the reader has got. The decoder runs a little ahead of it."""
    try:
        yield
    except UnicodeError as error:
        cause = f"the text is not {encoding}; name its encoding with --encoding or encoding="
        ahead = error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
        raise FileError(cause, Place(display_name(path), line() + ahead)) from error
    except LookupError as error:
        raise UsageError(f"unknown encoding {encoding!r}") from error


def _standard_input() -> int:
    if sys.stdin is None:
        raise OSError("it is closed")
    return sys.stdin.fileno()


def _open(path: FilePath, encoding: str) -> IO[str]:
    if path == "-":
        return open(_standard_input(), encoding=encoding, closefd=False)
    if Path(path).suffix == ".xz":
        return lzma.open(path, "rt", encoding=encoding)
    if Path(path).suffix == ".gz":
        return gzip.open(path, "rt", encoding=encoding)
    return open(path, encoding=encoding)
