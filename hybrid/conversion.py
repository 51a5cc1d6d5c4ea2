"""DRS to AMR: adapt, translate, invert, relabel, wikify."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from hybrid.drs.reading import Source, read_drs, split
from hybrid.drs.structure import Drs
from hybrid.errors import HybridError, LimitError, OnError
from hybrid.files import FilePath, display_name, read_lines, shipped
from hybrid.graph import Edge, Graph, Node
from hybrid.streams import chunks, isolating, successes
from hybrid.symbolic.adaptation import adapt
from hybrid.symbolic.invert import invert
from hybrid.symbolic.lexicon import Lexicon, shipped_lexicon
from hybrid.symbolic.relabel import RelabelTables, relabel
from hybrid.symbolic.sketch import Sketch
from hybrid.symbolic.translation import translate
from hybrid.symbolic.translation.draft import SOURCE
from hybrid.symbolic.wikify import named_entities, wikify
from hybrid.workers import Blueprint, map_chunks

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hybrid.symbolic.spotlight import Spotlight

TABLES_DATE = "2027-01-04"
_CONVERTED_TOGETHER = 8
"""With more, their sketches live long enough to bring on full collections of garbage."""


class Steps(NamedTuple):
    """The result of each step. These graphs are anchored, and their nodes and edges name their sources in `extras`."""

    drs: Drs
    adapted: Sketch
    translated: Graph
    inverted: Graph
    relabelled: Graph
    wikified: Graph

    @property
    def result(self) -> Graph:
        """The plain AMR."""
        graph = self.wikified
        nodes = tuple([Node(*node[:3]) for node in graph.nodes])
        edges = tuple([Edge(*edge[:5]) for edge in graph.edges])
        return Graph("amr", nodes, edges, graph.tops, graph.id, graph.input, TABLES_DATE)

    def __str__(self) -> str:
        labels = {node.id: node.label for node in self.wikified.nodes}
        made = [(str(node.label), node.extras) for node in self.wikified.nodes]
        made += [
            (f"{labels[edge.source]} :{edge.label} {labels[edge.target]}", edge.extras) for edge in self.wikified.edges
        ]
        width = max(len(name) for name, _ in made)
        sections = {
            "DRS": self.drs,
            "1. Lexical adaptation": self.adapted,
            "2. Recursive translation": _unturned(self.translated),
            "3. Role inversion": self.inverted,
            "4. Relabelling": self.relabelled,
            "5. Wikification": self.wikified,
            "Rules and rows": "\n".join(
                f"{name:<{width}}  {dict(extras).get(SOURCE) or 'with its node'}" for name, extras in made
            ),
        }
        return "\n\n".join(
            f"{title}\n" + "\n".join(f"    {line}" for line in str(body).split("\n"))
            for title, body in sections.items()
        )


def _unturned(graph: Graph) -> str:
    """A graph that may have several roots, a node to a line."""
    labels = {node.id: f"{node.label}#{node.id}" for node in graph.nodes}
    lines = {
        node.id: [labels[node.id], *(f":{role} {value}" for role, value in node.properties)] for node in graph.nodes
    }
    for edge in graph.edges:
        lines[edge.source].append(f":{edge.label} {labels[edge.target]}")
    return "\n".join(map(" ".join, lines.values()))


class Converter:
    """Converts with one set of tables and options, which it loads once.

    `lexicon` is a folder of rows to lay over the shipped ones, and `tables` a folder of relabel tables to use
    instead of the shipped ones. `spotlight` is the address of a DBpedia Spotlight `annotate`, to which each
    sentence with a name is then sent.
    """

    def __init__(
        self,
        *,
        lexicon: FilePath | None = None,
        tables: FilePath | None = None,
        relabel: bool = True,
        wiki: bool = True,
        spotlight: str | None = None,
    ) -> None:
        self.lexicon = shipped_lexicon() if lexicon is None else Lexicon(lexicon)
        self._tables = None if not relabel else _shipped_tables() if tables is None else RelabelTables.load(tables)
        self._wiki = wiki
        folders = {"lexicon": lexicon, "tables": tables}
        self.blueprint = Blueprint.of(Converter, folders, relabel=relabel, wiki=wiki, spotlight=spotlight)
        self._spotlight: Spotlight | None = None
        if spotlight is not None:
            from hybrid.symbolic import spotlight as client  # `requests` is slow to import

            self._spotlight = client.Spotlight(spotlight)

    def convert(self, drs: object, notation: str | None = None) -> Graph:
        """Convert text in any DRS notation, a `Drs` or an NLTK DRS."""
        return self.explain(drs, notation).result

    def convert_file(
        self,
        path: FilePath,
        notation: str | None = None,
        *,
        encoding: str = "utf-8",
        executor: Executor | None = None,
        on_error: OnError | None = None,
    ) -> Iterator[Graph]:
        """Convert lazily. The error of a bad DRS goes to `on_error` or, without one, is raised after the last graph."""
        sources = _sources(path, notation, encoding)
        if executor is None:
            return successes(self._graphs(sources), on_error)
        stream = chunks(sources, _length)
        return successes(chain.from_iterable(map_chunks(self._graphs, stream, executor)), on_error)

    def explain(self, drs: object, notation: str | None = None) -> Steps:
        """Convert, and keep the result of every step."""
        results: list[Any] = [read_drs(drs, notation)]
        for step in self._steps():
            results.append(_within_limits(step, results[-1]))
        return Steps(*results)

    def scan(
        self, path: FilePath, notation: str | None = None, *, encoding: str = "utf-8"
    ) -> Iterator[Steps | HybridError]:
        """The steps of each DRS in a file, or the error in their stead."""
        return self.attempt(_sources(path, notation, encoding))

    def attempt(self, sources: Iterable[Source]) -> Iterator[Steps | HybridError]:
        """The steps of each DRS, or the error in their stead."""
        for chunk in chunks(sources, _length, most=_CONVERTED_TOGETHER):
            yield from isolating(self._together, chunk, lambda source: source.place)

    def _together(self, chunk: Sequence[Source]) -> list[Steps | HybridError]:
        """Take a few DRSs through each step together, which keeps its code in the processor's cache."""
        read = [source.read() for source in chunk]
        rows: list[list[Any]] = [[drs] for _, drs in read]
        for step in self._steps():
            for row, (place, _) in zip(rows, read, strict=True):
                try:
                    if not isinstance(row[-1], HybridError):
                        row.append(_within_limits(step, row[-1]))
                except HybridError as error:
                    row.append(error.within(place))
        return [row[-1] if isinstance(row[-1], HybridError) else Steps(*row) for row in rows]

    def _steps(self) -> tuple[Callable[[Any], Any], ...]:
        return (
            lambda drs: adapt(drs, self.lexicon),
            lambda sketch: translate(sketch, self.lexicon),
            invert,
            lambda graph: relabel(graph, self._tables) if self._tables else graph,
            lambda graph: self._wikified(graph) if self._wiki else graph,
        )

    def _graphs(self, sources: Iterable[Source]) -> Iterator[Graph | HybridError]:
        return (steps if isinstance(steps, HybridError) else steps.result for steps in self.attempt(sources))

    def __reduce__(self) -> tuple[object, ...]:
        return Blueprint.arrive, (self.blueprint,)

    def _wikified(self, graph: Graph) -> Graph:
        names = [name for _, name in named_entities(graph)] if self._spotlight else []
        # A DRS may come without its sentence; its names are then the best context that there is.
        mentions = self._spotlight.mentions(graph.input or ", ".join(names)) if self._spotlight and names else None
        return wikify(graph, self.lexicon, mentions)


def _within_limits(step: Callable[[Any], Any], value: object) -> object:
    try:
        return step(value)
    except RecursionError:
        raise LimitError("the DRS is nested too deeply") from None


def _length(source: Source) -> int:
    return len(source.item.source)


def _sources(path: FilePath, notation: str | None, encoding: str) -> Iterator[Source]:
    return split(read_lines(path, encoding), notation, file=display_name(path))


@cache
def _shipped_tables() -> RelabelTables:
    return RelabelTables.load(shipped("relabel_tables") / "amr")


def convert(
    drs: object,
    notation: str | None = None,
    *,
    lexicon: FilePath | None = None,
    tables: FilePath | None = None,
    relabel: bool = True,
    wiki: bool = True,
    spotlight: str | None = None,
) -> Graph:
    """Convert text in any DRS notation, a `Drs` or an NLTK DRS to AMR. The options are `Converter`'s.

    >>> print(convert("cat.n.01 sleep.v.01 Agent -1"))
    (s / sleep-01
        :ARG0 (c / cat))
    """
    return Converter(lexicon=lexicon, tables=tables, relabel=relabel, wiki=wiki, spotlight=spotlight).convert(
        drs, notation
    )


def convert_file(
    path: FilePath,
    notation: str | None = None,
    *,
    encoding: str = "utf-8",
    executor: Executor | None = None,
    on_error: OnError | None = None,
    **options: Any,
) -> Iterator[Graph]:
    """Convert a file of DRSs lazily; see `Converter.convert_file`. The other options are `Converter`'s."""
    return Converter(**options).convert_file(path, notation, encoding=encoding, executor=executor, on_error=on_error)
