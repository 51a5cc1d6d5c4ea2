"""`hybrid relabel`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from hybrid.cli.arguments import add_drs_options, add_encoding, add_model, add_table_folder, keep_existing
from hybrid.cli.console import progress, tell
from hybrid.conversion import Converter
from hybrid.errors import GraphError, HybridError, OnError, UsageError
from hybrid.graph import FLAVORS, Graph
from hybrid.parser import Parser
from hybrid.relabelling import learn_amr_tables, learn_tables, pair, read_gold, with_syntax
from hybrid.streams import successes
from hybrid.symbolic.projection import table_names
from hybrid.symbolic.relabel import RelabelTables


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "files", nargs="+", metavar="FILE", help="DRS_FILE GOLD_FILE, or GOLD_FILE alone to build its sentences' DRSs"
    )
    add_table_folder(command)
    command.add_argument("-f", "--framework", choices=FLAVORS, help="default: that of the gold graphs")
    add_model(command)
    add_drs_options(command)
    add_encoding(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    *drs_files, gold_file = arguments.files
    if drs_files[1:]:
        raise UsageError("give a file of DRSs and a file of gold graphs, or the gold graphs alone")
    framework, gold = read_gold(gold_file, arguments.framework, arguments.encoding)
    keep_existing(arguments, RelabelTables._fields if framework == "amr" else table_names(framework))
    converter = Converter(lexicon=arguments.lexicon, relabel=framework != "amr", wiki=False)

    pairs: Sequence[tuple[Graph | None, Graph]]
    if drs_files:
        results = converter.scan(drs_files[0], arguments.notation, encoding=arguments.encoding)
        ours = [result if isinstance(result, HybridError) else result.relabelled for result in results]
        pairs = converted = pair(ours, gold, on_error)
    else:
        pairs = [(None, graph) for graph in successes(gold, on_error)]
    if drs_files and framework == "amr":  # which needs no words, and so no model
        count, sizes = len(pairs), learn_amr_tables(converted, arguments.out)
    else:
        parsed = with_syntax(pairs, Parser(arguments.model, device=arguments.device), converter)
        triples = list(successes(progress(parsed, "graphs", total=len(pairs)), on_error))
        if not triples:
            raise GraphError("none of the gold graphs can be learnt from")
        count, sizes = len(triples), learn_tables(framework, triples, arguments.out)
    rows = ", ".join(f"{size} in {name}.tsv" for name, size in sizes.items())
    tell(f"{count} pairs gave these rows in {arguments.out}: {rows}")
