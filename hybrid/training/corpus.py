"""From a recipe's files to examples: each sentence once, with its targets in every framework that has it."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hybrid import formats
from hybrid.errors import GraphError, Place, UsageError
from hybrid.files import find_files
from hybrid.frameworks import PARSED
from hybrid.graph import Graph
from hybrid.neural.vocabulary import Vocabulary
from hybrid.overlap import held_out, normalised
from hybrid.tokens import Token, tokenize
from hybrid.training.classes import Numbering, Targets, count_vocabulary
from hybrid.training.recipe import Recipe

log = logging.getLogger(__name__)


class Example(NamedTuple):
    tokens: list[Token]
    targets: dict[str, Targets]


def read_corpus(data: Path, patterns: list[str], framework: str) -> Iterator[Graph]:
    for path in find_files(data, patterns):
        for graph in formats.load(path):
            place = Place(str(path), item=graph.id)
            if graph.framework != framework:
                raise GraphError(f"expected {framework} graphs, found {graph.framework}", place)
            if graph.input is None:
                raise GraphError("the graph has no sentence", place)
            yield graph


def prepare(recipe: Recipe, data: Path) -> tuple[list[Example], dict[str, Vocabulary]]:
    dev_files = [pattern for corpus in recipe.corpora.values() for pattern in corpus.dev]
    unseen = held_out(find_files(data, recipe.held_out + dev_files))
    examples: dict[str, Example] = {}
    vocabularies = {}
    for name, corpus in recipe.corpora.items():
        framework = PARSED[name]
        analyses = {}
        dropped = 0
        for graph in read_corpus(data, corpus.train, name):
            text = graph.input or ""
            if normalised(text) in unseen:
                dropped += 1
            elif text not in analyses:
                tokens = examples.setdefault(text, Example(tokenize(text), {})).tokens
                analyses[text] = (tokens, framework.analyse(graph, tokens))
        if not analyses:
            raise UsageError(f"the {name} corpus has no sentence to train on")
        log.info("%s: %d distinct sentences; %d dropped for being in a dev or test set", name, len(analyses), dropped)
        inventory = framework.read_inventory(data / corpus.inventory) if corpus.inventory else ()
        vocabularies[name] = count_vocabulary(analyses.values(), inventory, recipe.least_count)
        numbering = Numbering(vocabularies[name])
        for text, (tokens, analysis) in analyses.items():
            examples[text].targets[name] = numbering.targets(tokens, analysis)
    return [example for example in examples.values() if example.tokens], vocabularies
