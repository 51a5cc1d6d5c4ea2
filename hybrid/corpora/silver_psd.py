"""Silver PSD, derived by rule from a UD treebank, with PropBank's roles and DM graphs where there are any."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from hybrid.errors import FileError, HybridError, OnError, Place
from hybrid.files import FilePath, display_name, read_lines
from hybrid.formats.conllu import scan_syntax
from hybrid.graph import Graph
from hybrid.streams import successes
from hybrid.symbolic.projection.prague import derive
from hybrid.symbolic.projection.prague.evidence import Argument, Proposition


def build(
    ud_file: FilePath,
    propbank_file: FilePath | None = None,
    dm_parser: Callable[[list[str]], Iterable[Graph | HybridError]] | None = None,
    *,
    encoding: str = "utf-8",
    on_error: OnError | None = None,
) -> Iterator[Graph]:
    """A graph for each sentence of a CoNLL-U file. `dm_parser` gives a DM graph or an error for each of some texts."""
    propositions = {} if propbank_file is None else dict(_read_propositions(propbank_file))

    def results() -> Iterator[Graph | HybridError]:
        scanned = list(scan_syntax(read_lines(ud_file, encoding), display_name(ud_file)))
        yield from (error for _, error in scanned if isinstance(error, HybridError))
        trees = [(place, syntax) for place, syntax in scanned if not isinstance(syntax, HybridError)]
        dm_graphs = dm_parser([syntax.text for _, syntax in trees]) if dm_parser else [None] * len(trees)
        for (place, syntax), dm in zip(trees, dm_graphs, strict=True):
            if isinstance(dm, HybridError):
                yield type(dm)(dm.cause, place)
            else:
                yield derive(syntax, dm, propositions.get(syntax.id, ()))

    return successes(results(), on_error)


def _read_propositions(path: FilePath) -> Iterator[tuple[str | None, list[Proposition]]]:
    """PropBank as JSON lines, by sentence id. The file counts words from 1."""
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                record = json.loads(line)
                yield str(record["sent_id"]), list(map(_proposition, record["predicates"]))
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            cause = "expected a line of the output of `hybrid corpus propbank`"
            raise FileError(cause, Place(display_name(path), number)) from error


def _proposition(record: dict[str, Any]) -> Proposition:
    arguments = [Argument(str(each["role"]), each["first"] - 1, each["last"] - 1) for each in record["args"]]
    return Proposition(record["token"] - 1, arguments)
