"""`hybrid convert`"""

from __future__ import annotations

import sys
import warnings
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from dataclasses import replace

from hybrid import formats
from hybrid.cli.arguments import add_drs_options, add_input, check_one_input
from hybrid.cli.console import tell
from hybrid.conversion import Converter, Steps
from hybrid.errors import DrsError, HybridError, OnError, Place
from hybrid.streams import successes


def add_arguments(command: ArgumentParser) -> None:
    add_input(command)
    command.add_argument("--text", help="convert this DRS instead of a file")
    add_drs_options(command)
    command.add_argument("--to", choices=("penman", "mrp"), default="penman")
    command.add_argument("--tables", metavar="FOLDER", help="relabel tables to use instead of the shipped ones")
    command.add_argument("--relabel", action=BooleanOptionalAction, default=True, help="apply the relabel tables")
    command.add_argument("--wiki", action=BooleanOptionalAction, default=True, help="give names a :wiki")
    command.add_argument("--spotlight", metavar="URL", help="send sentences to this DBpedia Spotlight annotate address")
    command.add_argument("--explain", action="store_true", help="show each step, and the rule or row behind each node")


def run(arguments: Namespace, on_error: OnError) -> None:
    check_one_input(arguments)
    converter = Converter(
        **{name: getattr(arguments, name) for name in ("lexicon", "tables", "relabel", "wiki", "spotlight")}
    )
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: tell(message)
        results = successes(_results(converter, arguments), on_error)
        if arguments.explain:
            for number, steps in enumerate(results):
                print(
                    "\n" * bool(number)
                    + " ".join(filter(None, ("#", steps.drs.id, " ".join((steps.drs.text or "").split()))))
                    + f"\n{steps}"
                )
        else:
            formats.dump((steps.result for steps in results), sys.stdout, arguments.to, on_error=on_error)


def _results(converter: Converter, arguments: Namespace) -> Iterator[Steps | HybridError]:
    if arguments.text is not None:
        try:
            yield converter.explain(arguments.text, arguments.notation)
        except DrsError as error:
            yield error.within(Place("--text"))
        return
    for number, steps in enumerate(
        converter.scan(arguments.file or "-", arguments.notation, encoding=arguments.encoding), 1
    ):
        # Counting the failed items too keeps each graph's number that of its input.
        if isinstance(steps, Steps) and steps.drs.id is None and arguments.to == "mrp":
            steps = steps._replace(wikified=replace(steps.wikified, id=str(number)))
        yield steps
