"""`hybrid relabel`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from hybrid.cli.arguments import add_drs_options, add_encoding, add_table_folder, keep_existing
from hybrid.cli.console import tell
from hybrid.conversion import Converter
from hybrid.errors import OnError
from hybrid.relabelling import learn_tables, read_pairs
from hybrid.symbolic.relabel import RelabelTables


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("drs_file", metavar="DRS_FILE")
    command.add_argument("gold_file", metavar="GOLD_FILE")
    add_table_folder(command)
    command.add_argument("-f", "--framework", choices=("amr",), default="amr")
    add_drs_options(command)
    add_encoding(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    keep_existing(arguments, RelabelTables._fields)
    converter = Converter(lexicon=arguments.lexicon, relabel=False, wiki=False)
    results = converter.scan(arguments.drs_file, arguments.notation, encoding=arguments.encoding)
    pairs = read_pairs(results, arguments.gold_file, encoding=arguments.encoding, on_error=on_error)
    concepts, roles = learn_tables(pairs, arguments.out)
    tell(f"{len(pairs)} pairs gave {concepts} rows for concepts and {roles} for roles, in {arguments.out}")
