"""`hybrid parse`"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from hybrid import formats
from hybrid.cli.arguments import add_input, check_one_input
from hybrid.errors import GraphError, HybridError, OnError, Place
from hybrid.files import display_name, read_lines
from hybrid.parser import load, make_request
from hybrid.sentence import Sentence
from hybrid.streams import successes


def add_arguments(command: ArgumentParser) -> None:
    add_input(command)
    command.add_argument("--text", help="parse this sentence instead of a file")
    command.add_argument(
        "-f", "--framework", default="amr", help="dm, psd, eds, ucca or amr (the default); a list; or all"
    )
    sources = "lines: one sentence a line (the default); mrp: the ids and sentences of MRP or PENMAN graphs"
    command.add_argument("--from", dest="source", choices=("lines", "mrp"), default="lines", help=sources)
    command.add_argument("--to", choices=("penman", "mrp", "actions"), help="default: penman for AMR, else mrp")
    command.add_argument("--mode", default="auto", help="auto (the default) or neural")
    command.add_argument("--model", metavar="FOLDER", help="a model to use instead of the shipped one")


def run(arguments: Namespace, on_error: OnError) -> None:
    request = make_request(arguments.framework, arguments.mode, derivations=arguments.to == "actions")
    frameworks = list(request.frameworks)
    check_one_input(arguments)
    results = successes(load(arguments.model).scan(_sentences(arguments, on_error), request), on_error)
    if arguments.to == "actions":
        for number, derivation in enumerate(each for result in results for each in result.derivations.values()):
            print("\n" * bool(number) + str(derivation))
        return
    graphs = (graph for result in results for graph in result.graphs.values())
    formats.dump(graphs, sys.stdout, arguments.to or ("penman" if frameworks == ["amr"] else "mrp"), on_error=on_error)


def _sentences(arguments: Namespace, on_error: OnError) -> Iterator[Sentence]:
    path = arguments.file or "-"
    if arguments.text is not None:
        yield Sentence(arguments.text, "1", Place("--text"))
    elif arguments.source == "lines":
        name = display_name(path)
        lines = ((number, line.strip()) for number, line in enumerate(read_lines(path, arguments.encoding), 1))
        for count, (number, line) in enumerate((pair for pair in lines if pair[1]), 1):
            yield Sentence(line, str(count), Place(name, number))
    else:
        for count, (place, graph) in enumerate(formats.scan(path, encoding=arguments.encoding), 1):
            if isinstance(graph, HybridError):
                on_error(graph)
            elif graph.input is None:
                on_error(GraphError("the graph has no sentence to parse", place))
            else:
                yield Sentence(graph.input, graph.id or str(count), place)
