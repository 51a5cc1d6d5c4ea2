"""`hybrid export`"""

from __future__ import annotations

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from hybrid import formats
from hybrid.cli.arguments import add_inputs, add_model, add_output, add_reading_options, reading_options
from hybrid.cli.console import progress
from hybrid.errors import HybridError, OnError
from hybrid.formats.words import BLANK, syntax_of
from hybrid.graph import Graph, without_wiki
from hybrid.output import open_output
from hybrid.parser import CHUNK_SENTENCES, Parser
from hybrid.sentence import Request, Sentence


def add_arguments(command: ArgumentParser) -> None:
    add_inputs(command)
    add_reading_options(command)
    command.add_argument(
        "--to", required=True, choices=formats.FORMATS, help="ucca: a passage a line, or with -o FOLDER/ a file each"
    )
    add_output(command)
    command.add_argument("--alignments", action="store_true", help="give tokens in PENMAN, and AMR's anchors in MRP")
    command.add_argument("--wiki", action=BooleanOptionalAction, default=True, help="keep AMR's :wiki")
    command.add_argument(
        "--trees", action=BooleanOptionalAction, default=True, help="for conllu, parse a sentence that has no UD tree"
    )
    add_model(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    files, options = arguments.files or ["-"], reading_options(arguments)
    graphs: Iterable[Graph] = (graph for file in files for graph in formats.load(file, on_error=on_error, **options))
    if not arguments.wiki:
        graphs = map(without_wiki, graphs)
    if arguments.to == "conllu" and arguments.trees:
        graphs = _with_trees(iter(graphs), arguments, on_error)
    graphs = progress(graphs, "graphs", output=arguments.output)
    if arguments.to == "ucca" and formats.is_folder(arguments.output):
        formats.dump_passages(graphs, arguments.output, on_error=on_error)
    else:
        with open_output(arguments.output, [*files, arguments.sentences]) as file:
            formats.dump(graphs, file, arguments.to, alignments=arguments.alignments, on_error=on_error)


def _with_trees(graphs: Iterator[Graph], arguments: Namespace, on_error: OnError) -> Iterator[Graph]:
    """The model is loaded only once a sentence needs it."""
    parser = Parser(arguments.model, device=arguments.device)
    while chunk := list(islice(graphs, CHUNK_SENTENCES)):
        sentences = [Sentence(graph.input or "", graph.id) for graph in chunk if _lacks_tree(graph)]
        parses = parser.scan(sentences, Request((), syntax=True)) if sentences else iter(())
        for graph in chunk:
            if not _lacks_tree(graph):
                yield graph
            elif isinstance(parse := next(parses), HybridError):
                on_error(parse)
            else:
                yield replace(graph, syntax=parse.syntax)


def _lacks_tree(graph: Graph) -> bool:
    syntax = syntax_of(graph)
    has_tree = syntax is not None and any(word.relation != BLANK for word in syntax.words)
    return bool(graph.input) and graph.framework in formats.Writer("conllu").frameworks and not has_tree
