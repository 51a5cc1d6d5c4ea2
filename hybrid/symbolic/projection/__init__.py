"""From the anchored symbolic AMR and the companion parse to DM, PSD, EDS and UCCA; see `docs/projecting.md`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from hybrid.errors import ModelError, Place, UsageError
from hybrid.files import FilePath, shipped
from hybrid.graph import Graph
from hybrid.symbolic.projection.counting import count_rows
from hybrid.symbolic.projection.erg import DM, EDS
from hybrid.symbolic.projection.psd import PSD
from hybrid.symbolic.projection.questions import COLUMNS, Projection, Table, answer, read_answers
from hybrid.symbolic.projection.skeleton import Skeleton
from hybrid.symbolic.projection.ucca import UCCA
from hybrid.symbolic.tables import write_table
from hybrid.syntax import Syntax

PROJECTIONS = {"dm": DM, "psd": PSD, "eds": EDS, "ucca": UCCA}

Tables = Mapping[str, Table]
"""By question."""
Triple = tuple[Graph, Syntax, Graph]
"""A symbolic graph, its words and the gold graph."""


def project(framework: str, graph: Graph, syntax: Syntax, tables: Tables) -> Graph:
    """A valid graph of the framework, from an AMR whose nodes are anchored to the words of `syntax`."""
    projection = _projection(framework)
    work = projection.start(Skeleton(graph, syntax))
    for question in projection.questions:
        answer(question, tables[question.name], work)
    return projection.assemble(work)


def table_names(framework: str) -> list[str]:
    return [question.name for question in _projection(framework).questions]


def load_tables(framework: str, folder: FilePath | None = None) -> Tables:
    """The tables that `count_tables` wrote in a folder, or the shipped ones."""
    folder = shipped("relabel_tables") / framework if folder is None else Path(folder)
    paths = {question: folder / f"{question.name}.tsv" for question in _projection(framework).questions}
    if missing := [path.name for path in paths.values() if not path.is_file()]:
        raise ModelError(f"not a folder of {framework} tables: it lacks {', '.join(missing)}", Place(str(folder)))
    return {question.name: read_answers(question, path) for question, path in paths.items()}


def count_tables(framework: str, triples: Iterable[Triple], out: FilePath) -> dict[str, int]:
    """Write a framework's tables in a folder. Returns the number of rows in each."""
    projection, sentences, sizes = _projection(framework), [], {}
    for graph, syntax, gold in triples:
        work = projection.start(Skeleton(graph, syntax))
        sentences.append((work, projection.read_gold(gold, work)))
    for question in projection.questions:
        rows = count_rows(question, sentences)
        summary = f"The {question.name} in {framework}. In this context, ours was gold in count of total cases."
        write_table(Path(out) / f"{question.name}.tsv", summary, COLUMNS, rows)
        sizes[question.name] = len(rows)
    return sizes


def _projection(framework: str) -> Projection:
    if framework not in PROJECTIONS:
        raise UsageError.unknown("framework to project into", framework, PROJECTIONS)
    return PROJECTIONS[framework]
