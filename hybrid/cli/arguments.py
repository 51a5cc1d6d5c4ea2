"""The options that several subcommands share."""

from __future__ import annotations

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from hybrid import formats
from hybrid.errors import Place, UsageError
from hybrid.files import decoding
from hybrid.graph import FLAVORS

_FILES = "plain, .gz or .xz; - or nothing for standard input"


def number_from(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise UsageError(f"expected a number of at least {least:,} and at most {most:,}, not {text}")
        return int(text)

    return number


seed = number_from(0, 2**63 - 1)


def add_input(command: ArgumentParser) -> None:
    command.add_argument("file", nargs="?", default="-", metavar="FILE", help=_FILES)
    add_encoding(command)


def add_inputs(command: ArgumentParser) -> None:
    command.add_argument("files", nargs="*", metavar="FILE", help=_FILES)
    add_encoding(command)


def given_text(arguments: Namespace) -> str:
    """`--text`. Where the locale could not decode it, `--encoding` does."""
    text: str = arguments.text
    if not re.search("[\udc80-\udcff]", text):
        return text
    with decoding("--text", arguments.encoding):
        return os.fsencode(text).decode(arguments.encoding)


def add_encoding(command: ArgumentParser) -> None:
    command.add_argument("--encoding", default="utf-8", help="of the input (default: utf-8)")


def add_output(command: ArgumentParser) -> None:
    command.add_argument(
        "-o", "--output", default="-", metavar="FILE", help="plain, .gz or .xz; it gets its name once it is whole"
    )


def add_model(command: ArgumentParser) -> None:
    command.add_argument("--model", metavar="FOLDER", help="a model to use instead of the shipped one")
    command.add_argument("--device", default="cpu", help="cpu (the default), cuda or cuda:N")


def add_parsing_options(command: ArgumentParser) -> None:
    command.add_argument("--mode", default="auto", help="auto (the default), neural, symbolic or hybrid")
    command.add_argument("--erg", default="2025", help="the release whose labels an EDS gets: 2025 (default) or 1214")
    add_model(command)


def add_reading_options(command: ArgumentParser) -> None:
    command.add_argument("--from", dest="format", choices=formats.READABLE, help="default: told from the text")
    command.add_argument("-f", "--framework", choices=FLAVORS, help="of SDP or CoNLL-U (default: told by the labels)")
    command.add_argument("--sentences", metavar="FILE", help="an id, a tab and a sentence on each line")


def reading_options(arguments: Namespace) -> dict[str, Any]:
    return chosen(arguments, "format", "framework", "sentences", "encoding")


def chosen(arguments: Namespace, *names: str) -> dict[str, Any]:
    """The options that a library call takes under the same names."""
    return {name: getattr(arguments, name) for name in names}


def add_drs_options(command: ArgumentParser) -> None:
    notations = "sbn, clf, prolog, xml, boxes, nltk or outline (default: recognised from the text)"
    command.add_argument("--from", dest="notation", metavar="NOTATION", help=notations)
    command.add_argument("--lexicon", metavar="FOLDER", help="TSV files whose rows take the place of the shipped ones")


def add_data(command: ArgumentParser) -> None:
    default = os.environ.get("HYBRID_DATA", "../shared/data")
    command.add_argument(
        "--data", type=Path, default=default, metavar="FOLDER", help="the sources (default: $HYBRID_DATA)"
    )


def add_table_folder(command: ArgumentParser) -> None:
    command.add_argument("--out", required=True, type=Path, metavar="FOLDER")
    command.add_argument("--force", action="store_true", help="replace tables that are in the folder already")


def keep_existing(arguments: Namespace, tables: Iterable[str]) -> None:
    """Refuse to write over tables, which may have been edited, unless asked to."""
    for path in (arguments.out / f"{name}.tsv" for name in tables):
        if path.exists() and not arguments.force:
            raise UsageError("the table exists already; --force replaces it", Place(str(path)))
