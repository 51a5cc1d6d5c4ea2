"""The ERG's semantic interface (SEM-I): the inventory of surface predicates behind EDS and DM."""

from __future__ import annotations

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hybrid.files import reading

SURFACE_PREDICATE = re.compile(r"_(?P<lemma>.+?)(?P<rest>_(?P<pos>[a-z])(?:_(?P<sense>[^_]+))?)")
_SYNOPSIS = re.compile(r"^\s+(_\S+) : (.*)\.$", re.MULTILINE)
_ARGUMENT_SORT = re.compile(r"\b(?:ARG\d?|RSTR|BODY|[LR]-\w+) ([a-z])\b")


class Synopsis(NamedTuple):
    predicate: str
    sorts: list[str]


def read_synopses(archive: Path) -> Iterator[Synopsis]:
    """The surface predicates in an archive of `.smi` files, once for each pattern of arguments."""
    with reading(archive, "the SEM-I", tarfile.TarError, UnicodeError), tarfile.open(archive) as tar:
        files = [tar.extractfile(member) for member in tar if member.name.endswith(".smi")]
        text = "\n".join(file.read().decode() for file in files if file)
    for predicate, arguments in _SYNOPSIS.findall(text):
        yield Synopsis(predicate, _ARGUMENT_SORT.findall(arguments))
