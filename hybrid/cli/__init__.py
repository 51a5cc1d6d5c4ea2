"""The `hybrid` command. Each subcommand is a thin wrapper over a library call, imported only when it runs."""

from __future__ import annotations

import gc
import io
import logging
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from importlib import import_module

from hybrid.cli.arguments import build_parser
from hybrid.errors import HybridError, Place, UsageError

_INTERRUPTED = 130
_PIPE_CLOSED = 141


class Failures:
    """Names each failed item on standard error, and remembers that one failed."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: HybridError) -> None:
        self.count += 1
        tell(error)


def tell(message: object) -> None:
    print(f"hybrid: {message}", file=sys.stderr)


def check_one_input(arguments: Namespace) -> None:
    if arguments.text is not None and arguments.file is not None:
        raise UsageError("give a file or --text, not both")


def keep_existing(arguments: Namespace, tables: Iterable[str]) -> None:
    """Refuse to write over tables, which may have been edited, unless asked to."""
    for path in (arguments.out / f"{name}.tsv" for name in tables):
        if path.exists() and not arguments.force:
            raise UsageError("the table exists already; --force replaces it", Place(str(path)))


def main(argv: Sequence[str] | None = None) -> int:
    """Return 0 if all was done, 1 if some items failed, and 2 for wrong usage or unreadable input."""
    arguments = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # The work makes many small tuples and next to no cycles, so frequent collection only costs time.
    gc.set_threshold(50_000, 20, 100)
    # Whatever penman would warn of is reported here with its place.
    logging.getLogger("penman").setLevel(logging.ERROR)
    failures = Failures()
    try:
        import_module(f"hybrid.cli.{arguments.command}").run(arguments, failures)
        sys.stdout.flush()
    except HybridError as error:
        tell(error)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        _drop_unwritten_output()
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        tell(f"{error.filename or 'cannot write the output'}: {error.strerror}")
        return 2
    return 1 if failures.count else 0


def _drop_unwritten_output() -> None:
    """Otherwise Python tries to flush it again on exit, and prints the error a second time."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
