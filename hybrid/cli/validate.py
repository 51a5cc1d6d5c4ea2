"""`hybrid validate`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from hybrid import formats
from hybrid.cli.arguments import add_input, add_reading_options, reading_options
from hybrid.errors import GraphError, HybridError, OnError, Place
from hybrid.validation import validate


def add_arguments(command: ArgumentParser) -> None:
    add_input(command)
    add_reading_options(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    seen: dict[tuple[str, str], Place] = {}
    total = invalid = 0
    for place, graph in formats.scan(arguments.file, **reading_options(arguments)):
        if isinstance(graph, HybridError):
            errors = [graph]
        else:
            errors = [GraphError(str(fault), place) for fault in validate(graph)]
            if graph.id is not None and (first := seen.setdefault((graph.framework, graph.id), place)) != place:
                errors.append(GraphError(f"the id is repeated; it is also {_where(first, place)}", place))
        for error in errors:
            on_error(error)
        total += 1
        invalid += bool(errors)
    print(f"{total - invalid} of {total} graphs are valid")


def _where(first: Place, second: Place) -> str:
    return f"on line {first.line}" if first.file == second.file else f"in {first.file}"
