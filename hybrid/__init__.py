"""English sentences and DRSs to meaning graphs: DM, PSD, EDS, UCCA and AMR."""

from __future__ import annotations

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would keep the command from handling Ctrl-C for longer
if TYPE_CHECKING:
    from hybrid.conversion import Converter, convert, convert_file
    from hybrid.documents import split_sentences
    from hybrid.drawing import to_html, to_svg
    from hybrid.drs import Drs, read_drs
    from hybrid.errors import HybridError
    from hybrid.evaluation import Evaluation, evaluate
    from hybrid.graph import Edge, Graph, Node
    from hybrid.parser import Parser, derive, drs_of, load, parse, parse_document, parse_many, syntax_of
    from hybrid.scoring import Score, compare, score
    from hybrid.sentence import Sentence
    from hybrid.syntax import Syntax
    from hybrid.training.api import train
    from hybrid.validation import validate

__version__ = "0.3.0"
__all__ = [
    "Converter",
    "Drs",
    "Edge",
    "Evaluation",
    "Graph",
    "HybridError",
    "Node",
    "Parser",
    "Score",
    "Sentence",
    "Syntax",
    "compare",
    "convert",
    "convert_file",
    "derive",
    "drs_of",
    "evaluate",
    "load",
    "parse",
    "parse_document",
    "parse_many",
    "read_drs",
    "score",
    "split_sentences",
    "syntax_of",
    "to_html",
    "to_svg",
    "train",
    "validate",
]

# Each job imports only its own libraries, on first use.
_HOMES = {
    "conversion": ("Converter", "convert", "convert_file"),
    "drawing": ("to_html", "to_svg"),
    "errors": ("HybridError",),
    "graph": ("Edge", "Graph", "Node"),
    "evaluation": ("Evaluation", "evaluate"),
    "drs": ("Drs", "read_drs"),
    "parser": ("Parser", "derive", "drs_of", "load", "parse", "parse_document", "parse_many", "syntax_of"),
    "sentence": ("Sentence",),
    "syntax": ("Syntax",),
    "documents": ("split_sentences",),
    "scoring": ("Score", "compare", "score"),
    "training.api": ("train",),
    "validation": ("validate",),
}
_MODULES = ("drawing", "errors", "formats", "graph", "preprocessing", "server")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"hybrid.{name}")
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"hybrid.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'hybrid' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
