"""All that comes before the first step: the corpora, the first model and the examples."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from hybrid.errors import OnError
from hybrid.files import find_files, shipped
from hybrid.frameworks import LEARNT
from hybrid.graph import Graph
from hybrid.neural.model import Model
from hybrid.neural.predictor import Predictor
from hybrid.neural.storage import load_model
from hybrid.overlap import held_out, normalised, tenth
from hybrid.pipeline import Pipeline
from hybrid.training.classes import count_vocabulary
from hybrid.training.corpus import Item, names_in, read_graphs, read_items
from hybrid.training.examples import Example, make_examples, with_hints
from hybrid.training.growth import grow
from hybrid.training.pretrained import new_model
from hybrid.training.recipe import Recipe

log = logging.getLogger(__name__)

_OWN_LAYERS = 3


class Corpora(NamedTuple):
    """By framework."""

    train: dict[str, list[Item]]
    dev: dict[str, list[Graph]]


def read_corpora(recipe: Recipe, data: Path, on_error: OnError) -> Corpora:
    dev = {
        name: list(read_graphs(data, corpus.dev, name, recipe.encoding, on_error))
        for name, corpus in recipe.corpora.items()
    }
    tests = [*dev.values(), *map(tenth, find_files(data, recipe.held_out_tenths))]
    unseen = held_out(find_files(data, recipe.held_out))
    unseen |= {normalised(graph.input or "") for graphs in tests for graph in graphs}
    train = {
        name: read_items(name, corpus, data, recipe.encoding, unseen, on_error)
        for name, corpus in recipe.corpora.items()
    }
    if "names" in train and "amr" in train:
        train["names"] += names_in(train["amr"])
    return Corpora(train, {name: graphs[: recipe.dev_sentences] for name, graphs in dev.items() if graphs})


def first_folder(recipe: Recipe) -> Path | None:
    """The folder of the model that the run goes on from."""
    return None if recipe.encoder else Path(recipe.model) if recipe.model else shipped("models") / "english"


def first_model(recipe: Recipe) -> Model:
    folder = first_folder(recipe)
    return load_model(folder) if folder else new_model(recipe.encoder or "")


def prepare(model: Model, recipe: Recipe, data: Path, corpora: Mapping[str, Sequence[Item]]) -> list[Example]:
    """Grow the model to the corpora's classes, and leave only the weights to train requiring a gradient."""
    teacher = Pipeline(Predictor(model.copy())) if model.has_companion and recipe.hinted else None
    # Frameworks that are not trained would not survive a change in the layers that they share.
    is_frozen = recipe.own_layers is not None or not model.scorers.keys() <= corpora.keys()
    own_layers = _OWN_LAYERS * is_frozen if recipe.own_layers is None else recipe.own_layers
    for name, items in corpora.items():
        path = recipe.corpora[name].inventory
        inventory = LEARNT[name].read_inventory(data / path) if path else ()
        counted = count_vocabulary([(item.tokens, item.analysis) for item in items], inventory, recipe.least_count)
        grow(model, name, counted, own_layers, recipe.seed)
    model.date = date.today().isoformat()
    model.requires_grad_(not is_frozen)
    for name in corpora:
        model.scorers[name].requires_grad_(True)
    examples = make_examples(corpora.items(), model.vocabularies)
    if teacher is None:
        return examples
    log.info("building the symbolic features")
    return with_hints(examples, teacher, recipe.hinted, recipe.seed)
