"""Writing graphs in any format, in pieces that can be made apart and joined."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, NamedTuple

from hybrid.errors import GraphError, HybridError, LimitError, OnError, Place, UsageError
from hybrid.files import FilePath
from hybrid.formats import bilexical, conllu, dot, eds, mrp, penman, sdp, triples, ucca
from hybrid.graph import Graph
from hybrid.output import open_output, writing
from hybrid.streams import successes
from hybrid.syntax import Syntax

_ALL = ("amr", "dm", "psd", "eds", "ucca")
_NOT_IN_FILE_NAME = re.compile(r"[^\w.-]|^\.")
_LONGEST_FILE_NAME = 60


class _Format(NamedTuple):
    title: str
    encode: Callable[..., str]
    frameworks: tuple[str, ...] = _ALL
    header: str = ""


_FORMATS = {
    "mrp": _Format("MRP", mrp.encode),
    "penman": _Format("PENMAN", penman.encode),
    "sdp": _Format("SDP", sdp.encode, bilexical.FRAMEWORKS, sdp.HEADER),
    "eds": _Format("native EDS", eds.encode, ("eds",)),
    "ucca": _Format("UCCA's XML", ucca.encode, ("ucca",)),
    "conllu": _Format("CoNLL-U", conllu.encode, bilexical.FRAMEWORKS),
    "dot": _Format("DOT", dot.encode),
    "triples": _Format("triples", triples.encode, header=triples.HEADER),
}
FORMATS = tuple(_FORMATS)


@dataclass(frozen=True)
class Writer:
    """A file is the `header`, then each graph's text with the `separator` between them."""

    format: str = "mrp"
    alignments: bool = False
    """Whether PENMAN gives each node's tokens, and MRP the anchors of an AMR. Other formats always hold anchors."""

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise UsageError.unknown("format", self.format, FORMATS)

    @property
    def frameworks(self) -> tuple[str, ...]:
        """Those that the format holds, the likeliest first."""
        return _FORMATS[self.format].frameworks

    @property
    def uses_syntax(self) -> bool:
        return self.format in ("sdp", "conllu")

    @property
    def header(self) -> str:
        return _FORMATS[self.format].header

    @property
    def separator(self) -> str:
        return "\n" if self.format == "penman" else ""

    def check(self, frameworks: Iterable[str]) -> None:
        """Refuse frameworks that the format cannot hold, before any work goes into their graphs."""
        for framework in frameworks:
            if self.frameworks != _ALL and framework not in self.frameworks:
                raise UsageError(
                    f"{_FORMATS[self.format].title} holds {' and '.join(self.frameworks)}, not {framework}"
                )

    def encode(self, graph: Graph, number: int = 1, syntax: Syntax | None = None) -> str:
        """The graph's lines. Outside PENMAN, a graph without an id is given its `number`."""
        title, encode, *_ = _FORMATS[self.format]
        if not isinstance(graph, Graph):
            raise UsageError(f"expected a hybrid Graph, not {type(graph).__name__}")
        if graph.id is None and self.format != "penman":
            graph = replace(graph, id=str(number))
        if syntax is not None and self.uses_syntax:
            graph = replace(graph, syntax=syntax)
        place = Place(item=graph.id or str(number))
        try:
            self.check([graph.framework])
            if self.format != "mrp":
                mrp.check_references(graph)
            return (encode(graph, alignments=True) if self._aligns else encode(graph)) + "\n"
        except UsageError as error:
            raise GraphError(error.cause, place) from None
        except (GraphError, LimitError) as error:
            raise type(error)(f"{title} cannot hold the graph: {error.cause}; write it as MRP", place) from None

    def encode_each(self, graphs: Iterable[Graph], on_error: OnError | None = None) -> Iterator[tuple[str, str]]:
        """The id and the text of each graph that the format can hold."""

        def results() -> Iterator[tuple[str, str] | HybridError]:
            for number, graph in enumerate(graphs, 1):
                try:
                    text = self.encode(graph, number)
                    yield graph.id or str(number), text
                except (GraphError, LimitError) as error:
                    yield error

        return successes(results(), on_error)

    @property
    def _aligns(self) -> bool:
        return self.alignments and self.format in ("mrp", "penman")


def dump(
    graphs: Iterable[Graph],
    file: IO[str],
    format: str = "mrp",
    *,
    alignments: bool = False,
    on_error: OnError | None = None,
) -> None:
    """Write graphs to an open file. One without an id gets its position, from 1, except in PENMAN.

    The error of a graph that the format cannot hold goes to `on_error` or, without one, is raised at the end.
    """
    if isinstance(file, str | os.PathLike):
        raise UsageError("expected an open file, not a path; use open(path, 'w', encoding='utf-8')")
    writer = Writer(format, alignments)
    header, separator = writer.header, ""
    for _, text in writer.encode_each(graphs, on_error):
        file.write(header + separator + text)
        header, separator = "", writer.separator
    file.write(header)


def is_folder(path: FilePath) -> bool:
    """Whether an output is meant as a folder: it is one, or its name ends in a slash."""
    return os.fspath(path).endswith(("/", os.sep)) or os.path.isdir(path)


def dump_passages(graphs: Iterable[Graph], folder: FilePath, *, on_error: OnError | None = None) -> None:
    """Write each UCCA graph to a file named after its id, as the `ucca` package's scripts expect."""
    taken = set()
    for number, (id, text) in enumerate(Writer("ucca").encode_each(graphs, on_error), 1):
        name = _NOT_IN_FILE_NAME.sub("_", id)[-_LONGEST_FILE_NAME:].lstrip(".")
        while name.casefold() in taken:
            name += f"-{number}"
        taken.add(name.casefold())
        with writing(folder):
            Path(folder).mkdir(parents=True, exist_ok=True)
        with open_output(Path(folder, f"{name}.xml")) as file:
            file.write(text)
