"""One training run, from its recipe to its model folder."""

from __future__ import annotations

import logging
import time
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from statistics import fmean

from hybrid.errors import OnError
from hybrid.files import find_files, shipped
from hybrid.frameworks import LEARNT
from hybrid.graph import Graph
from hybrid.neural.device import find_device
from hybrid.neural.model import Model
from hybrid.neural.predictor import Predictor
from hybrid.neural.storage import load_model, save_model
from hybrid.overlap import held_out, normalised, tenth
from hybrid.pipeline import Pipeline
from hybrid.training.classes import count_vocabulary
from hybrid.training.corpus import Item, names_in, read_graphs, read_items
from hybrid.training.development import dev_scores
from hybrid.training.examples import Example, make_examples, with_hints
from hybrid.training.growth import grow
from hybrid.training.pretrained import new_model
from hybrid.training.recipe import Recipe
from hybrid.training.trainer import Trainer

log = logging.getLogger(__name__)

CHECKPOINT = "checkpoint.safetensors"
_OWN_LAYERS = 3
_CHECKPOINTS = 5


def train(recipe: Recipe, data: Path, out: Path, *, device: str = "cpu", on_error: OnError = log.warning) -> None:
    """Train until the budget is spent. `out` gets the model and a checkpoint; a second call resumes from it."""
    dev, corpora = read_data(recipe, data, on_error)
    model, examples = prepare(recipe, data, corpora)
    del corpora
    fit(Trainer(model.to(find_device(device)), recipe), examples, dev, out)


def read_data(recipe: Recipe, data: Path, on_error: OnError) -> tuple[dict[str, list[Graph]], dict[str, list[Item]]]:
    """Each framework's development graphs, and its training items."""
    dev = {name: list(read_graphs(data, corpus.dev, name, on_error)) for name, corpus in recipe.corpora.items()}
    unseen = held_out(find_files(data, recipe.held_out))
    unseen |= {normalised(graph.input or "") for graphs in dev.values() for graph in graphs}
    unseen |= {
        normalised(graph.input or "") for path in find_files(data, recipe.held_out_tenths) for graph in tenth(path)
    }
    corpora = {name: read_items(name, corpus, data, unseen, on_error) for name, corpus in recipe.corpora.items()}
    if "names" in corpora and "amr" in corpora:
        corpora["names"] += names_in(corpora["amr"])
    return {name: graphs[: recipe.dev_sentences] for name, graphs in dev.items() if graphs}, corpora


def prepare(recipe: Recipe, data: Path, corpora: Mapping[str, Sequence[Item]]) -> tuple[Model, list[Example]]:
    """The first model, grown to the corpora's classes, with only the weights to train requiring a gradient."""
    if recipe.encoder:
        model = new_model(recipe.encoder)
    else:
        model = load_model(Path(recipe.model) if recipe.model else shipped("models") / "english")
    teacher = Pipeline(Predictor(model.copy())) if model.has_companion and recipe.hinted else None
    # Frameworks that are not trained would not survive a change in the layers that they share.
    is_frozen = recipe.own_layers is not None or not model.scorers.keys() <= corpora.keys()
    own_layers = _OWN_LAYERS * is_frozen if recipe.own_layers is None else recipe.own_layers
    for name, items in corpora.items():
        path = recipe.corpora[name].inventory
        inventory = LEARNT[name].read_inventory(data / path) if path else ()
        counted = count_vocabulary([item[1:3] for item in items], inventory, recipe.least_count)
        grow(model, name, counted, own_layers, recipe.seed)
    model.date = date.today().isoformat()
    model.requires_grad_(not is_frozen)
    for name in corpora:
        model.scorers[name].requires_grad_(True)
    examples = make_examples(corpora.items(), model.vocabularies)
    return model, with_hints(examples, teacher, recipe.hinted, recipe.seed) if teacher else examples


def fit(trainer: Trainer, examples: Sequence[Example], dev: Mapping[str, Sequence[Graph]], out: Path) -> None:
    if (out / CHECKPOINT).exists():
        trainer.resume(out / CHECKPOINT)
        log.info("resuming at step %d", trainer.progress.steps)
    out.mkdir(parents=True, exist_ok=True)
    recipe, progress, steps = trainer.recipe, trainer.progress, trainer.steps(examples)
    while trainer.done < 1:
        losses: list[float] = []
        start, spent, goal = time.monotonic(), progress.seconds, (int(trainer.done * _CHECKPOINTS) + 1) / _CHECKPOINTS
        while not losses or (trainer.done < goal and progress.seconds - spent < 60 * recipe.checkpoint_minutes):
            losses.append(trainer.learn(next(steps)))
            progress.seconds = spent + time.monotonic() - start
        scores = dev_scores(trainer.model, dev)
        if recipe.keep == "last" or all(sum(scores.values()) >= sum(old.values()) for _, old in progress.curve):
            save_model(trainer.model, out)
        progress.curve.append((progress.steps, scores))
        trainer.save(out / CHECKPOINT)
        log.info(
            "%3.0f%%  step %d, epoch %d, %.0f pieces/s, loss %.3f%s",
            *(100 * trainer.done, progress.steps, progress.epoch + 1, progress.pieces / progress.seconds),
            fmean(losses),
            "".join(f", {name} {value:.2f}" for name, value in scores.items()),
        )
