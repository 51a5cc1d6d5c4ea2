"""One training run, from its recipe to its model folder."""

from __future__ import annotations

import logging
import os
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from hybrid.conversion import Converter
from hybrid.errors import OnError, Place, UsageError
from hybrid.frameworks import COMPANIONS, LEARNT
from hybrid.graph import Graph
from hybrid.neural.device import find_device
from hybrid.neural.model import Policy
from hybrid.neural.predictor import Predictor
from hybrid.neural.storage import load_model, save_model
from hybrid.parser import Parser
from hybrid.pipeline import Pipeline
from hybrid.relabelling import learn_tables, with_syntax
from hybrid.streams import successes
from hybrid.symbolic.rules import TABLES_FOLDER
from hybrid.training.calibration import calibrate
from hybrid.training.card import CARD, CURVE, Findings, write_card
from hybrid.training.coverage import coverage, spread
from hybrid.training.development import dev_scores
from hybrid.training.preparation import first_folder, first_model, prepare, read_corpora
from hybrid.training.recipe import Recipe
from hybrid.training.trainer import Trainer, read_progress

log = logging.getLogger(__name__)

CHECKPOINT = "checkpoint.safetensors"
_MODEL_FILES = (
    "model.json",
    "weights.safetensors",
    "tokenizer.json",
    CARD,
    CURVE,
    *(f"{name}.json" for name in LEARNT),
)
_CHECKPOINTS = 5
_TABLE_SENTENCES = 3000


def train(
    recipe: Recipe,
    data: Path,
    out: Path,
    *,
    device: str = "cpu",
    force: bool = False,
    on_error: OnError = log.warning,
    on_step: Callable[[float], object] = lambda done: None,
) -> None:
    """Train until the budget is spent. Until then `out` holds a checkpoint, from which a second call resumes."""
    _check_folder(recipe, out, force=force)
    model = first_model(recipe).to(target := find_device(device))
    items, dev = read_corpora(recipe, data, on_error)
    graphs = {name: own for name, own in items.items() if name not in COMPANIONS}
    findings = Findings(
        {name: len(own) for name, own in items.items()}, {name: coverage(graphs[name]) for name in graphs}
    )
    for name, found in findings.coverage.items():
        log.info("%s: %s", name, found)
    examples = prepare(model, recipe, data, items)
    samples = {name: [item.graph for item in spread(own, _TABLE_SENTENCES)] for name, own in graphs.items()}
    del items, graphs

    if force:
        _clear(out)
    trainer = Trainer(model.to(target), recipe, examples)
    _fit(trainer, dev, out, on_step)
    kept = load_model(out)
    predictor = Predictor(kept.copy().to(target))
    if (first := first_folder(recipe)) and (first / TABLES_FOLDER).is_dir():
        shutil.copytree(first / TABLES_FOLDER, out / TABLES_FOLDER, dirs_exist_ok=True)
    for name, sample in samples.items():
        if kept.has_companion and recipe.tables:
            _count_tables(Pipeline(predictor), name, sample, out / TABLES_FOLDER / name)
        if kept.has_companion and name in dev:
            kept.policies[name], findings.modes[name] = calibrate(Pipeline(predictor, out), name, dev[name])
            log.info("%s: %s; auto uses %s", name, _listed(findings.modes[name]), kept.policies[name].mode)
        else:
            kept.policies[name] = Policy(recipe.corpora[name].auto or kept.policies[name].mode)
    save_model(kept, out)
    write_card(out, kept, recipe, trainer.progress, findings)
    (out / CHECKPOINT).unlink()


def _count_tables(pipeline: Pipeline, name: str, gold: Sequence[Graph], folder: Path) -> None:
    converter = Converter(relabel=name != "amr", wiki=False)
    triples = with_syntax([(None, graph) for graph in gold], Parser(pipeline=pipeline), converter)
    learn_tables(name, successes(triples, lambda error: log.info("not counted in the tables: %s", error)), folder)


def _check_folder(recipe: Recipe, out: Path, *, force: bool) -> None:
    if (first := first_folder(recipe)) and os.path.realpath(first) == os.path.realpath(out):
        raise UsageError("the run starts from the model in this folder; choose another", Place(str(out)))
    if out.exists() and not out.is_dir():
        raise UsageError("not a folder", Place(str(out)))
    if (out / CHECKPOINT).exists():
        if not force:
            read_progress(out / CHECKPOINT, recipe)
    elif out.exists() and any(path.suffix != ".partial" for path in out.iterdir()):
        if not (out / "model.json").exists():
            raise UsageError("the folder is not empty, and holds no model or checkpoint", Place(str(out)))
        if not force:
            raise UsageError("the folder is not empty: it holds a model, which --force replaces", Place(str(out)))


def _clear(out: Path) -> None:
    for name in (*_MODEL_FILES, CHECKPOINT):
        (out / name).unlink(missing_ok=True)
    if (out / TABLES_FOLDER).is_dir():
        shutil.rmtree(out / TABLES_FOLDER)


def _fit(trainer: Trainer, dev: Mapping[str, Sequence[Graph]], out: Path, on_step: Callable[[float], object]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    if (out / CHECKPOINT).exists():
        trainer.resume(out / CHECKPOINT)
        log.info("resuming at step %d", trainer.progress.steps)
    else:
        # The checkpoint comes first: it marks the folder as this run's.
        trainer.save(out / CHECKPOINT)
    recipe, progress, steps = trainer.recipe, trainer.progress, trainer.steps()
    if not progress.curve:
        log.info("before training%s", _take_stock(trainer, dev, out))
    while trainer.done < 1:
        losses: list[float] = []
        start, spent, goal = time.monotonic(), progress.seconds, (int(trainer.done * _CHECKPOINTS) + 1) / _CHECKPOINTS
        while not losses or (trainer.done < goal and progress.seconds - spent < 60 * recipe.checkpoint_minutes):
            losses.append(trainer.learn(next(steps)))
            progress.seconds = spent + time.monotonic() - start
            on_step(trainer.done)
        state = (100 * min(trainer.done, 1), progress.steps, progress.epoch + 1, progress.pieces / progress.seconds)
        scores = _take_stock(trainer, dev, out)
        log.info("%3.0f%%  step %d, epoch %d, %.0f pieces/s, loss %.3f%s", *state, fmean(losses), scores)


def _take_stock(trainer: Trainer, dev: Mapping[str, Sequence[Graph]], out: Path) -> str:
    """Score the model, keep it if it is the best so far, and write a checkpoint."""
    scores, progress = dev_scores(trainer.model, dev), trainer.progress
    if trainer.recipe.keep == "last" or all(sum(scores.values()) >= sum(old.values()) for _, old in progress.curve):
        save_model(trainer.model, out)
    progress.curve.append((progress.steps, scores))
    trainer.save(out / CHECKPOINT)
    return f"; dev: {_listed(scores)}" if scores else ""


def _listed(scores: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {value:.2f}" for name, value in scores.items())
