"""From a recipe's files to analyses: read, checked, aligned and cut into fragments."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hybrid import formats
from hybrid.errors import GraphError, HybridError, LimitError, OnError, Place, UsageError
from hybrid.files import find_files, read_lines
from hybrid.formats.conllu import scan_syntax
from hybrid.frameworks import COMPANIONS, LEARNT, names, ud
from hybrid.graph import Graph
from hybrid.overlap import normalised
from hybrid.resolve.fragments import Analysis
from hybrid.tokens import Token, tokenize
from hybrid.training.recipe import Corpus, Source

log = logging.getLogger(__name__)

# The cost of a training step grows with the square of its sentences' length.
_MOST_TOKENS = 250
_SHARED_SHOWN = 5


class Item(NamedTuple):
    graph: Graph
    """As the corpus has it."""
    aligned: Graph
    tokens: list[Token]
    analysis: Analysis
    source: Source


def read_graphs(data: Path, patterns: list[str], framework: str, encoding: str, on_error: OnError) -> Iterator[Graph]:
    """The graphs that have a sentence. A file of another framework is refused."""
    for path in find_files(data, patterns):
        for place, graph in _scan(path, framework, encoding):
            if isinstance(graph, HybridError):
                on_error(graph)
            elif graph.framework != framework:
                raise UsageError(f"expected {framework} graphs, found {graph.framework}", place)
            elif not (tokens := tokenize(graph.input or "", most=_MOST_TOKENS + 1)):
                on_error(GraphError("the graph has no sentence", place))
            elif len(tokens) > _MOST_TOKENS:
                on_error(LimitError(f"training takes sentences of at most {_MOST_TOKENS} tokens", place))
            elif faults := _faults(graph):
                on_error(GraphError(faults, place))
            else:
                yield graph


def _faults(graph: Graph) -> str:
    """What would keep a graph from being learnt. Corpora break lesser rules too often to insist on those."""
    if graph.framework != "amr" and graph.nodes and not any(node.anchors for node in graph.nodes):
        return "no node has an anchor"
    if any(end > len(graph.input or "") for node in graph.nodes for _, end in node.anchors):
        return "an anchor runs past the end of the sentence"
    return ""


def _scan(path: Path, framework: str, encoding: str) -> Iterator[tuple[Place, Graph | HybridError]]:
    if framework != "ud":
        return formats.scan(path, framework=None if framework in COMPANIONS else framework, encoding=encoding)
    trees = scan_syntax(read_lines(path, encoding), str(path))
    return ((place, tree if isinstance(tree, HybridError) else ud.to_graph(tree)) for place, tree in trees)


def read_items(name: str, corpus: Corpus, data: Path, encoding: str, unseen: set[str], on_error: OnError) -> list[Item]:
    """Each distinct sentence of a corpus once, unless it is among the `unseen`, which are normalised."""
    graphs: dict[str, tuple[Graph, Source]] = {}
    shared, errors = [], list[HybridError]()
    for source in (corpus, *corpus.more):
        for graph in read_graphs(data, source.train, name, encoding, errors.append):
            if normalised(graph.input or "") in unseen:
                shared.append(graph.id or repr(graph.input))
            else:
                graphs.setdefault(graph.input or "", (graph, source))
    for error in errors:
        on_error(error)
    log.info("%s: %d distinct sentences to train on; %d bad graphs left out", name, len(graphs), len(errors))
    if shared:
        some = ", ".join(shared[:_SHARED_SHOWN]) + ", ..." * (len(shared) > _SHARED_SHOWN)
        log.warning("%s: %d sentences left out for being in a dev or test set too: %s", name, len(shared), some)
    if not graphs:
        raise UsageError(f"the {name} corpus has no sentence to train on")
    aligned = LEARNT[name].align([graph for graph, _ in graphs.values()])
    pairs = zip(graphs.values(), aligned, strict=True)
    items = [_item(graph, own, source) for (graph, source), own in pairs if own.nodes or not graph.nodes]
    if len(items) < len(graphs):
        log.warning(
            "%s: %d graphs left out, since none of their nodes is found in the sentence", name, len(graphs) - len(items)
        )
    if not any(item.aligned.nodes for item in items):
        raise UsageError(f"the {name} corpus has no graph to train on")
    return items


def _item(graph: Graph, aligned: Graph, source: Source) -> Item:
    tokens = tokenize(graph.input or "")
    return Item(graph, aligned, tokens, LEARNT[aligned.framework].analyse(aligned, tokens), source)


def names_in(amrs: Sequence[Item]) -> list[Item]:
    """The names of aligned AMRs, which teach the name tagger its types."""
    return [_item(item.graph, names.from_amr(item.aligned), Source([], item.source.repeats)) for item in amrs]
