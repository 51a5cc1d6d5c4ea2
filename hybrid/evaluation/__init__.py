"""Parse the sentences of gold graphs, score the result, and say where the errors lie."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from hybrid.errors import GraphError, HybridError, OnError, Place, UsageError
from hybrid.evaluation.analysis import Evaluation
from hybrid.files import FilePath
from hybrid.graph import Graph
from hybrid.parser import Parser, make_request
from hybrid.scoring.facts import SmatchOptions
from hybrid.scoring.metrics import OWN_METRIC, check_metric, check_name, score_item
from hybrid.scoring.sides import Graphs, read_side
from hybrid.scoring.totals import Score
from hybrid.sentence import Sentence

__all__ = ["Evaluation", "evaluate"]

Gold = list[tuple[Place, Graph]]


def evaluate(
    gold: Graphs,
    framework: str | None = None,
    *,
    model: Parser | FilePath | None = None,
    mode: str = "auto",
    metric: str | None = None,
    erg: str = "2025",
    wiki: bool = True,
    encoding: str = "utf-8",
    on_error: OnError | None = None,
    progress: Callable[[Gold], Iterable[tuple[Place, Graph]]] = iter,
) -> Evaluation:
    """Evaluate a model, by default the shipped one, on a gold file or a list of gold graphs.

    `framework` picks from gold that has several. A sentence that is refused counts as an empty graph; its error is
    kept in `refused`, and goes to `on_error`. `progress` wraps the loop over the gold, as `tqdm` does.
    """
    check_name(metric)
    make_request([framework or "amr"], mode, erg)  # a wrong name is refused before the gold is read
    golds = _read_gold(gold, framework, encoding)
    place, first = golds[0]
    request = make_request([first.framework], mode, erg)
    metric = metric or OWN_METRIC[first.framework]
    check_metric(metric, first, place)

    parser = model if isinstance(model, Parser) else Parser(model)
    results = parser.scan((Sentence(graph.input, graph.id, place) for place, graph in golds if graph.input), request)
    options, items, refused, missing = SmatchOptions(wiki), [], [], []
    for place, graph in progress(golds):
        result = next(results) if graph.input else GraphError("the graph has no sentence to parse", place)
        if isinstance(result, HybridError):
            system = Graph(graph.framework, id=graph.id, input=graph.input)
            refused.append(result)
            missing.append(str(graph.id))
            if on_error:
                on_error(result)
        else:
            system = result.graphs[graph.framework]
        try:
            items.append(score_item(graph, system, metric, options))
        except HybridError as error:
            raise error.within(place) from None
    return Evaluation(first.framework, mode, Score(metric, items, missing), refused, options)


def _read_gold(source: Graphs, framework: str | None, encoding: str) -> Gold:
    """The graphs of one framework. One that has no id gets its position."""
    golds = []
    for number, (place, graph) in enumerate(read_side("gold", source, encoding, framework=framework), 1):
        if graph:
            named = graph if graph.id else replace(graph, id=str(number))
            golds.append((place._replace(item=named.id), named))
    if not golds:
        raise GraphError("there are no gold graphs")
    found = " and ".join(sorted({graph.framework for _, graph in golds}))
    if framework is None and any(graph.framework != found for _, graph in golds):
        raise UsageError(f"the gold has graphs of {found}; choose one with -f or framework=")
    golds = [(place, graph) for place, graph in golds if framework in (None, graph.framework)]
    if not golds:
        raise GraphError(f"the gold is {found}, not {framework}")
    if not any(graph.input for _, graph in golds):
        raise GraphError("no gold graph has a sentence to parse; `hybrid export --sentences` adds them", golds[0][0])
    return golds
