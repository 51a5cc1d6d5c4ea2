"""The symbolic path of the parser: from the companion parse, or a user's DRS, to a graph of any framework."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hybrid.conversion import Converter
from hybrid.drs.builder import build_drs
from hybrid.drs.structure import Drs
from hybrid.graph import Graph
from hybrid.symbolic.anchoring import anchored
from hybrid.symbolic.projection import Tables, load_tables, project
from hybrid.symbolic.wikify import wikify
from hybrid.syntax import Syntax

TABLES_FOLDER = "relabel_tables"
"""Where in a model's folder its own tables are, in a folder for each framework."""


class Reading(NamedTuple):
    """What the rules make of a sentence."""

    syntax: Syntax
    drs: Drs
    graph: Graph
    """An AMR, anchored in the sentence."""


class Rules:
    def __init__(self, model_folder: Path | None = None) -> None:
        self._folder = model_folder and model_folder / TABLES_FOLDER
        self._converter = Converter(wiki=False)
        self._own_converter = Converter(wiki=False, tables=self._own("amr")) if self._own("amr") else None
        self._tables = cache(self._load_tables)

    def read(self, syntax: Syntax, drs: Drs | None = None) -> Reading:
        drs = drs or build_drs(syntax, self._converter.lexicon)
        return Reading(syntax, drs, anchored(self._converter.explain(drs).relabelled, syntax))

    def project(self, framework: str, reading: Reading) -> Graph:
        syntax, drs, graph = reading
        if framework != "amr":
            return project(framework, graph, syntax, self._tables(framework))
        if self._own_converter:
            graph = anchored(self._own_converter.explain(drs).relabelled, syntax)
        graph = wikify(graph, self._converter.lexicon)
        nodes = tuple([node._replace(extras=()) for node in graph.nodes])
        return replace(graph, nodes=nodes, edges=tuple([edge._replace(extras=()) for edge in graph.edges]))

    def _own(self, framework: str) -> Path | None:
        return self._folder / framework if self._folder and (self._folder / framework).is_dir() else None

    def _load_tables(self, framework: str) -> Tables:
        return load_tables(framework, self._own(framework))
