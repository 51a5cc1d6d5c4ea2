"""English sentences and DRSs to meaning graphs: DM, PSD, EDS, UCCA and AMR."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hybrid.errors import HybridError
from hybrid.graph import Edge, Graph, Node

if TYPE_CHECKING:
    from hybrid.conversion import Converter, convert, convert_file
    from hybrid.drs import Drs, read_drs
    from hybrid.parser import Parser, Sentence, load, parse, parse_many
    from hybrid.scoring import Score, compare, score
    from hybrid.validation import validate

__version__ = "0.1.0"
__all__ = [
    "Converter",
    "Drs",
    "Edge",
    "Graph",
    "HybridError",
    "Node",
    "Parser",
    "Score",
    "Sentence",
    "compare",
    "convert",
    "convert_file",
    "load",
    "parse",
    "parse_many",
    "read_drs",
    "score",
    "validate",
]

# Each job imports only its own libraries, on first use.
_HOMES = {
    "conversion": ("Converter", "convert", "convert_file"),
    "drs": ("Drs", "read_drs"),
    "parser": ("Parser", "Sentence", "load", "parse", "parse_many"),
    "scoring": ("Score", "compare", "score"),
    "validation": ("validate",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"hybrid.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'hybrid' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
