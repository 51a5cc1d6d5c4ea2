"""DM, the DELPH-IN bilexical dependencies (Ivanova et al. 2012): one node for each word."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from hybrid.frameworks.anchoring import word_seats
from hybrid.frameworks.semi import SURFACE_PREDICATE, read_synopses
from hybrid.graph import Graph, Node, Properties
from hybrid.resolve.fragments import STEM, Analysis, Word, decompose
from hybrid.tokens import Token


def analyse(graph: Graph, tokens: Sequence[Token]) -> Analysis:
    """Seat each node on its last token. The words of a multi-word expression are nodes joined by `mwe` links."""
    return decompose(graph, len(tokens), word_seats(graph, tokens), _split_main)


def read_inventory(archive: Path) -> Iterator[tuple[Word, str]]:
    """The frames that a SEM-I gives each lemma: part of speech, sense unless it is a number, and argument sorts."""
    for predicate, sorts in read_synopses(archive):
        if match := SURFACE_PREDICATE.fullmatch(predicate):
            sense = match["sense"]
            kind = f"{match['pos']}_{sense}" if sense and not sense.isdigit() else match["pos"]
            yield Word(STEM, (("frame", f"{kind}:{'-'.join(sorts)}"),)), match["lemma"]


def _split_main(node: Node) -> tuple[Word, str, Properties]:
    # The frame belongs with the lemma, where the inventory can check it; the tag depends on the inflection.
    frame = tuple(pair for pair in node.properties if pair[0] == "frame")
    return Word(STEM, frame), node.label or "", tuple(pair for pair in node.properties if pair[0] != "frame")
