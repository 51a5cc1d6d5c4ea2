"""`hybrid lexicon`"""

from __future__ import annotations

from argparse import Namespace

from hybrid.cli import keep_existing, tell
from hybrid.errors import OnError
from hybrid.lexicography.compiler import TABLES, compile_lexicon


def run(arguments: Namespace, on_error: OnError) -> None:
    keep_existing(arguments, TABLES)
    tell("compiling the lexicon; this takes a few minutes")
    compile_lexicon(arguments.data, arguments.wordnet, arguments.out)
