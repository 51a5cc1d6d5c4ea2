"""The XML files of a folder or an archive, which is how UCCA's corpora come. Nothing is unpacked to disk."""

from __future__ import annotations

import io
import os
import re
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import IO

from hybrid.errors import FileError, LimitError, Place
from hybrid.files import FilePath, decoding, read_lines, reading
from hybrid.limits import MOST_CHARACTERS

_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2")
# zipfile raises the last two for an encrypted member and for an unknown compression.
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, RuntimeError, ValueError)


def is_bundle(path: FilePath) -> bool:
    return isinstance(path, str | os.PathLike) and (os.fspath(path).endswith(_ARCHIVES) or os.path.isdir(path))


def natural_order(name: object) -> list[tuple[int, str]]:
    """A key that sorts passage20 before passage106."""
    return [(len(part) * (index % 2), part) for index, part in enumerate(re.split(r"([0-9]+)", str(name)))]


def xml_files(path: FilePath, encoding: str) -> Iterator[tuple[str, Iterable[str]]]:
    """Each file's name and lines: a folder's by name, and an archive's in its own order."""
    is_empty = True
    if os.path.isdir(path):
        files = (file for file in Path(path).rglob("*") if _is_xml(file.name) and file.is_file())
        for file in sorted(files, key=natural_order):
            is_empty = False
            yield str(file), read_lines(file, encoding)
    else:
        for member, content in _members(path):
            is_empty, name = False, f"{os.fspath(path)}/{member}"
            yield name, _lines(content, name, encoding)
    if is_empty:
        raise FileError("expected UCCA's passages in a folder or an archive, but found no .xml file", Place(str(path)))


def _is_xml(name: str) -> bool:
    # macOS adds a hidden twin of each file to an archive.
    return name.lower().endswith(".xml") and not PurePath(name).name.startswith(".")


def _members(path: FilePath) -> Iterator[tuple[str, bytes]]:
    with reading(path, "the archive", *_DAMAGE):
        if os.fspath(path).endswith(".zip"):
            with zipfile.ZipFile(path) as archive:
                yield from ((name, _read(archive.open(name))) for name in archive.namelist() if _is_xml(name))
        else:
            with tarfile.open(path) as tar:
                members = (member for member in tar if member.isfile() and _is_xml(member.name))
                yield from ((member.name, _read(tar.extractfile(member))) for member in members)


def _read(file: IO[bytes] | None) -> bytes:
    return file.read(MOST_CHARACTERS + 1) if file else b""


def _lines(content: bytes, name: str, encoding: str) -> Iterator[str]:
    if len(content) > MOST_CHARACTERS:
        raise LimitError(f"the file has more than {MOST_CHARACTERS:,} bytes", Place(name))
    with decoding(name, encoding):
        yield from io.TextIOWrapper(io.BytesIO(content), encoding)
