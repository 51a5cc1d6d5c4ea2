"""The symbolic path of the parser: from the companion parse, or a user's DRS, to a graph of any framework."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hybrid.conversion import Converter
from hybrid.drs.builder import build_drs
from hybrid.drs.structure import Drs
from hybrid.graph import Edge, Graph
from hybrid.symbolic.anchoring import anchored
from hybrid.symbolic.projection import Tables, load_tables, project
from hybrid.symbolic.relabel import RelabelTables, relabel
from hybrid.syntax import Syntax

TABLES_FOLDER = "relabel_tables"
"""Where in a model's folder its own tables are, in a folder for each framework."""


class Reading(NamedTuple):
    """What the rules make of a sentence."""

    syntax: Syntax
    drs: Drs
    graph: Graph
    """An AMR, anchored in the sentence, from which the features and the other frameworks are made."""
    amr: Graph
    """The same, unless the model has relabel tables of its own for AMR."""


class Rules:
    def __init__(self, model_folder: Path | None = None) -> None:
        self._folder = model_folder and model_folder / TABLES_FOLDER
        self._converter = Converter(wiki=False)
        self._amr_tables = RelabelTables.load(own) if (own := self._own("amr")) else None
        self._tables = cache(self._load_tables)

    def read(self, syntax: Syntax, drs: Drs | None = None) -> Reading:
        drs = drs or build_drs(syntax, self._converter.lexicon)
        steps = self._converter.explain(drs)
        graph = anchored(steps.relabelled, syntax)
        amr = anchored(relabel(steps.inverted, self._amr_tables), syntax) if self._amr_tables else graph
        return Reading(syntax, drs, graph, amr)

    def project(self, framework: str, reading: Reading) -> Graph:
        """An AMR is yet to be wikified."""
        if framework == "amr":
            return replace(reading.amr, edges=tuple([Edge(*edge[:5]) for edge in reading.amr.edges]))
        return project(framework, reading.graph, reading.syntax, self._tables(framework))

    def _own(self, framework: str) -> Path | None:
        return self._folder / framework if self._folder and (self._folder / framework).is_dir() else None

    def _load_tables(self, framework: str) -> Tables:
        return load_tables(framework, self._own(framework))
