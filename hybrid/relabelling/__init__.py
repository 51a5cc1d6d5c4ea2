"""Learning relabel tables from gold graphs, in any framework."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hybrid.conversion import Converter
from hybrid.drs.builder import build_drs
from hybrid.errors import GraphError, HybridError, Place
from hybrid.files import FilePath
from hybrid.graph import Graph
from hybrid.parser import Parser
from hybrid.relabelling.amr import learn_amr_tables
from hybrid.relabelling.pairing import pair, read_gold
from hybrid.sentence import Request, Sentence
from hybrid.symbolic.anchoring import anchored
from hybrid.symbolic.projection import Triple, count_tables
from hybrid.validation import validate

__all__ = ["learn_amr_tables", "learn_tables", "pair", "read_gold", "with_syntax"]


def learn_tables(framework: str, triples: Iterable[Triple], out: FilePath) -> dict[str, int]:
    """Write a framework's tables in a folder, and return the number of rows in each.

    Each triple is a symbolic graph, the words that it is anchored to, and the gold graph. For AMR the words are not
    used, and the symbolic graph is the one before relabelling.
    """
    if framework == "amr":
        return learn_amr_tables(((ours, gold) for ours, _, gold in triples), Path(out))
    return count_tables(framework, triples, out)


def with_syntax(
    pairs: Sequence[tuple[Graph | None, Graph]], parser: Parser, converter: Converter
) -> Iterator[Triple | HybridError]:
    """Parse each gold graph's sentence. Where a pair has no symbolic graph, the builder makes one."""
    sentences = (Sentence(gold.input or "", gold.id) for _, gold in pairs)
    parses = parser.scan(sentences, Request((), syntax=True))
    for number, ((ours, gold), parse) in enumerate(zip(pairs, parses, strict=True), 1):
        if isinstance(parse, HybridError):
            yield parse
            continue
        try:
            if not gold.input or parse.syntax is None:
                raise GraphError("the gold graph has no sentence")
            if gold.framework != "amr" and (faults := validate(gold)):
                raise GraphError(f"the gold graph is not valid: {faults[0]}")
            ours = ours or converter.explain(build_drs(parse.syntax, converter.lexicon)).relabelled
            yield anchored(ours, parse.syntax), parse.syntax, gold
        except HybridError as error:
            yield error.within(Place(item=gold.id or str(number)))
