"""Scores on the development sets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hybrid.frameworks import ud
from hybrid.graph import Graph
from hybrid.neural.model import Model
from hybrid.neural.predictor import Predictor
from hybrid.pipeline import Pipeline
from hybrid.scoring import Score, score
from hybrid.scoring.attachment import labelled_attachment
from hybrid.sentence import Parse, Request, Sentence
from hybrid.streams import successes


def dev_scores(model: Model, dev: Mapping[str, Sequence[Graph]]) -> dict[str, float]:
    """Each framework's own F1 in the neural mode, in per cent."""
    pipeline = Pipeline(Predictor(model.copy()))
    scores = {}
    for name, gold in dev.items():
        if name == "ud":
            parses = parse_gold(pipeline, gold, Request((), syntax=True))
            counts = labelled_attachment(gold, (ud.to_graph(parse.syntax) for parse in parses if parse.syntax))
            wanted, found, matched = map(sum, zip(*counts, strict=True))
            scores[name] = 200 * matched / (wanted + found)
        else:
            parses = parse_gold(pipeline, gold, Request((name,), "neural"))
            scores[name] = 100 * own_score(gold, [parse.graphs[name] for parse in parses]).f1
    return scores


def parse_gold(pipeline: Pipeline, gold: Sequence[Graph], request: Request) -> list[Parse]:
    return list(successes(pipeline.run([Sentence(graph.input or "", graph.id) for graph in gold], request)))


def own_score(gold: Sequence[Graph], system: Sequence[Graph]) -> Score:
    """By the framework's own metric, with graphs paired in order, and without `:wiki`."""
    gold, system = ([replace(graph, id=None) for graph in side] for side in (gold, system))
    return score(gold, system, wiki=gold[0].framework != "amr")
