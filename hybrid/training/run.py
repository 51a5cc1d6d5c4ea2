"""One training run, from its recipe to its model folder."""

from __future__ import annotations

import copy
import logging
import time
from itertools import islice
from pathlib import Path
from statistics import fmean

from hybrid.errors import Place, UsageError
from hybrid.graph import Graph
from hybrid.neural.model import Model
from hybrid.neural.predictor import Predictor
from hybrid.parser import Parser
from hybrid.scoring import score
from hybrid.training.corpus import prepare, read_corpus
from hybrid.training.pretrained import new_model
from hybrid.training.recipe import Recipe
from hybrid.training.trainer import Trainer

log = logging.getLogger(__name__)


def train(recipe: Recipe, data: Path, out: Path) -> None:
    """Train until the budget is spent. `out` gets the model and a checkpoint; a second call resumes from it."""
    checkpoint = out / "checkpoint.safetensors"
    if out.exists() and not checkpoint.exists() and any(path.suffix != ".partial" for path in out.iterdir()):
        raise UsageError("the folder is not empty, and holds no checkpoint to resume from", Place(str(out)))
    examples, vocabularies = prepare(recipe, data)
    dev = {
        name: list(islice(read_corpus(data, corpus.dev, name), recipe.dev_sentences))
        for name, corpus in recipe.corpora.items()
    }
    trainer = Trainer(new_model(recipe.encoder, vocabularies, recipe.seed), recipe)
    if checkpoint.exists():
        trainer.resume(checkpoint)
        log.info("resuming at step %d", trainer.progress.steps)
    out.mkdir(parents=True, exist_ok=True)

    progress, steps = trainer.progress, trainer.steps(examples)
    while trainer.done < 1:
        losses: list[float] = []
        start, spent = time.monotonic(), progress.seconds
        while trainer.done < 1 and (not losses or progress.seconds - spent < 60 * recipe.checkpoint_minutes):
            losses.append(trainer.learn(next(steps)))
            progress.seconds = spent + time.monotonic() - start
        trainer.save(checkpoint)
        trainer.model.save(out)
        log.info(
            "%3.0f%%  step %d, epoch %d, %.0f pieces/s, loss %.3f%s",
            *(
                100 * trainer.done,
                progress.steps,
                progress.epoch + 1,
                progress.pieces / progress.seconds,
                fmean(losses),
            ),
            _dev_scores(trainer.model, dev),
        )
    trainer.model.save(out)


def _dev_scores(model: Model, dev: dict[str, list[Graph]]) -> str:
    parser = Parser(Predictor(copy.deepcopy(model, {id(model.inputs): model.inputs})))
    scores = {
        name: score(gold, parser.parse_many((graph.input or "" for graph in gold), name))
        for name, gold in dev.items()
        if gold
    }
    return "".join(f", {name} {100 * result.f1:.2f}" for name, result in scores.items())
