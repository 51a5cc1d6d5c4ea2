"""Silver PSD, derived by rule from a UD treebank, with PropBank's roles and DM graphs where there are any."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator

from hybrid.errors import HybridError
from hybrid.files import FilePath, display_name, read_lines
from hybrid.formats.conllu import scan_syntax
from hybrid.graph import Graph
from hybrid.symbolic.projection.prague import derive
from hybrid.symbolic.projection.prague.evidence import Argument, Proposition

__all__ = ["Argument", "Proposition", "build", "derive"]


def build(
    ud_file: FilePath,
    propbank_file: FilePath | None = None,
    dm_parser: Callable[[list[str]], Iterable[Graph]] | None = None,
) -> Iterator[Graph]:
    """A graph for each sentence of a CoNLL-U file. `dm_parser` gives a DM graph for each of a list of texts."""
    sentences = []
    for _, syntax in scan_syntax(read_lines(ud_file), display_name(ud_file)):
        if isinstance(syntax, HybridError):
            raise syntax
        sentences.append(syntax)
    propositions = {} if propbank_file is None else _read_propositions(propbank_file)
    dm_graphs = dm_parser([syntax.text for syntax in sentences]) if dm_parser else [None] * len(sentences)
    for syntax, dm in zip(sentences, dm_graphs, strict=True):
        yield derive(syntax, dm, propositions.get(syntax.id, ()))


def _read_propositions(path: FilePath) -> dict[str | None, list[Proposition]]:
    """PropBank as JSON lines, by sentence id. The file counts words from 1."""
    return {
        record["sent_id"]: [
            Proposition(
                predicate["token"] - 1,
                [Argument(each["role"], each["first"] - 1, each["last"] - 1) for each in predicate["args"]],
            )
            for predicate in record["predicates"]
        ]
        for record in map(json.loads, filter(str.strip, read_lines(path)))
    }
