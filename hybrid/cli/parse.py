"""`hybrid parse`"""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator

from hybrid import formats
from hybrid.cli import check_one_input
from hybrid.errors import GraphError, HybridError, OnError, Place
from hybrid.files import display_name, read_lines
from hybrid.graph import FLAVORS
from hybrid.parser import Sentence, check_request, load


def run(arguments: Namespace, on_error: OnError) -> None:
    frameworks = list(
        FLAVORS if arguments.framework == "all" else dict.fromkeys(map(str.strip, arguments.framework.split(",")))
    )
    for framework in frameworks:
        check_request(framework, arguments.mode)
    check_one_input(arguments)
    parser = load(arguments.model)
    results = parser.derive_many(_sentences(arguments, on_error), frameworks, mode=arguments.mode, on_error=on_error)
    if arguments.to == "actions":
        for number, derivation in enumerate(derivation for _, derivations in results for derivation in derivations):
            print("\n" * bool(number) + str(derivation))
        return
    graphs = (
        parser.build(sentence, framework, derivation)
        for sentence, derivations in results
        for framework, derivation in zip(frameworks, derivations, strict=True)
    )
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
