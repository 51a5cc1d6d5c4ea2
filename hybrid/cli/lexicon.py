"""`hybrid lexicon`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hybrid.cli.arguments import add_data, add_table_folder, keep_existing
from hybrid.cli.console import tell
from hybrid.errors import OnError
from hybrid.lexicography.compiler import TABLES, compile_lexicon


def add_arguments(command: ArgumentParser) -> None:
    add_table_folder(command)
    command.add_argument(
        "--wordnet", type=Path, default="/usr/share/wordnet", metavar="FOLDER", help="WordNet 3.0's files"
    )
    add_data(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    keep_existing(arguments, TABLES)
    tell("compiling the lexicon; this takes a few minutes")
    compile_lexicon(arguments.data, arguments.wordnet, arguments.out)
