"""The subcommands, and the exit code of each way in which one can end.

Each subcommand is a module with `add_arguments(command)` and `run(arguments, on_error)`, imported only when it runs.
"""

from __future__ import annotations

import gc
import io
import logging
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from hybrid import __version__
from hybrid.cli.console import tell
from hybrid.errors import HybridError, lacks_memory

COMMANDS = {
    "parse": "parse English text to graphs",
    "convert": "convert DRSs to AMR",
    "score": "score graphs against gold",
    "validate": "check graphs against their framework's rules",
    "export": "write graphs in another format",
    "draw": "draw graphs and DRSs as SVG or HTML",
    "serve": "serve the parser and its page on this machine",
    "evaluate": "parse the sentences of gold graphs, and score the result",
    "corpus": "make training files from public corpora",
    "relabel": "learn relabel tables from gold graphs",
    "lexicon": "compile the lexicon from its sources",
    "train": "train a model on a corpus, or from a recipe",
}

_PIPE_CLOSED = 141


class Failures:
    """Names each failed item on standard error, and remembers that one failed."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: HybridError) -> None:
        self.count += 1
        tell(error)


def run_command(words: Sequence[str]) -> int:
    sys.stderr = sys.stderr or io.StringIO()
    if not sys.stdout:
        tell("cannot write the output: standard output is closed")
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # The work makes many small tuples and next to no cycles, so frequent collection only costs time.
    gc.set_threshold(50_000, 20, 100)
    # Whatever penman would warn of is reported here with its place.
    logging.getLogger("penman").setLevel(logging.ERROR)
    failures = Failures()
    try:
        _run(words, failures)
        sys.stdout.flush()
    except BrokenPipeError:
        _drop_unwritten_output()
        return _PIPE_CLOSED
    except Exception as error:
        if isinstance(error.__context__, KeyboardInterrupt):  # a clean-up was not ready for it, as argparse's is not
            raise error.__context__ from None
        if lacks_memory(error):
            tell("out of memory")
        elif isinstance(error, HybridError):
            tell(error)
        elif isinstance(error, OSError):
            _drop_unwritten_output()
            tell(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        else:
            raise
        return 2
    return 1 if failures.count else 0


def _run(words: Sequence[str], failures: Failures) -> None:
    name = words[0] if words and words[0] in COMMANDS else _overview().parse_args(words).command
    module, summary = import_module(f"hybrid.cli.{name}"), COMMANDS[name]
    command = ArgumentParser(prog=f"hybrid {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    module.add_arguments(command)
    module.run(command.parse_intermixed_args(words[1:]), failures)


def _overview() -> ArgumentParser:
    parser = ArgumentParser(prog="hybrid", description="English sentences and DRSs to meaning graphs.")
    parser.add_argument("--version", action="version", version=f"hybrid {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _drop_unwritten_output() -> None:
    """Otherwise Python tries to flush it again on exit, and prints the error a second time."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
