"""UCCA's passages as sentences, cut where a UD treebank of the same text cuts them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from hybrid.errors import HybridError
from hybrid.files import FilePath, display_name, read_lines
from hybrid.formats import bundles, passages, ucca
from hybrid.formats.reading import scan_bundle
from hybrid.formats.words import with_text
from hybrid.graph import Graph
from hybrid.syntax import Syntax


def sentences(
    source: FilePath, treebank: Iterable[Syntax] = (), encoding: str = "utf-8"
) -> Iterator[Graph | HybridError]:
    """The sentences of a file, folder or archive of passages, in the order of the passages' ids.

    The passage 003418 takes its cuts, text and ids from the sentences reviews-003418-0001 and so on of the treebank.
    A passage that the treebank lacks is cut by rule.
    """
    documents = defaultdict(list)
    for sentence in treebank:
        name = (sentence.id or "").partition("-")[2]
        documents[name.rpartition("-")[0]].append(sentence._replace(id=name))
    if bundles.is_bundle(source):
        results = scan_bundle(source, ucca.scan_passages, encoding)
    else:
        results = ucca.scan_passages(read_lines(source, encoding), display_name(source))
    for place, passage in sorted(results, key=lambda result: bundles.natural_order(result[0].item)):
        if isinstance(passage, HybridError):
            yield passage
            continue
        id = passage.graph.id
        try:
            graphs = _cut_like(passage.graph, documents[id]) if id and id in documents else passage.sentences()
            yield from (replace(graph, extras={"passage": id}) for graph in graphs)
        except HybridError as error:
            yield error.within(place)


def _cut_like(passage: Graph, document: Sequence[Syntax]) -> list[Graph]:
    starts = accumulate((len(sentence.text) + 1 for sentence in document), initial=0)
    spans = [(start, start + len(sentence.text)) for start, sentence in zip(starts, document, strict=False)]
    whole = with_text(passage, "\n".join(sentence.text for sentence in document))
    return [graph for graph in passages.cut(whole, spans, (sentence.id for sentence in document)) if graph.nodes]
