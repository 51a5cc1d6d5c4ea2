"""`hybrid evaluate`"""

from __future__ import annotations

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from hybrid.cli.arguments import add_encoding, add_parsing_options, chosen
from hybrid.cli.console import progress
from hybrid.errors import OnError
from hybrid.evaluation import evaluate
from hybrid.output import open_output
from hybrid.parser import Parser


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("gold", metavar="GOLD", help="graphs with their sentences; - for standard input")
    command.add_argument("-f", "--framework", help="dm, psd, eds, ucca or amr (default: the gold's)")
    command.add_argument("--metric", help="smatch, mrp, edm, sdp or ucca (default: the framework's own)")
    command.add_argument("--wiki", action=BooleanOptionalAction, default=True, help="count :wiki in Smatch")
    command.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1 and the analysis")
    command.add_argument("-o", "--output", metavar="REPORT.html", help="also write a report")
    add_parsing_options(command)
    add_encoding(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    # The report is opened first, so that a wrong path costs no parsing.
    with open_output(arguments.output, [arguments.gold]) if arguments.output else nullcontext() as report:
        result = evaluate(
            arguments.gold,
            model=Parser(arguments.model, device=arguments.device),
            on_error=on_error,
            progress=partial(progress, unit="sentences"),
            **chosen(arguments, "framework", "mode", "metric", "erg", "wiki", "encoding"),
        )
        if report:
            report.write(result.to_html(f"Evaluation on {Path(arguments.gold).name}"))
    if arguments.output != "-":
        print(json.dumps(result.to_json(), ensure_ascii=False, indent=2) if arguments.json else result)
