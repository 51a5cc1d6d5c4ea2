"""Training as users call it."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from hybrid.errors import OnError, UsageError
from hybrid.files import FilePath
from hybrid.parser import Parser
from hybrid.training import run
from hybrid.training.recipe import Corpus, Recipe

Files = Mapping[str, FilePath | Sequence[FilePath]]
"""From a framework to a file, or to several."""


def train(
    corpus: Files | None = None,
    *,
    out: FilePath,
    dev: Files | None = None,
    recipe: FilePath | None = None,
    data: FilePath = ".",
    device: str = "cpu",
    force: bool = False,
    on_error: OnError = run.log.warning,
    on_step: Callable[[float], object] = lambda done: None,
    **settings: Any,
) -> Parser:
    """Fine-tune the shipped model on a corpus, or follow a recipe, and return the parser in `out`.

    The `settings` are a recipe's keys, such as `minutes`, `model` or `encoder`. A bad graph goes to `on_error`, and is
    left out. `on_step` gets the share of the budget that is spent. Scores are logged to `hybrid.training`.
    """
    if (corpus is None) == (recipe is None) or (recipe is not None and dev):
        raise UsageError("give either a corpus, with its dev files if any, or a recipe")
    base = Recipe(_corpora(corpus, dev or {})) if recipe is None else Recipe.read(Path(recipe))
    # A setting takes the place of its alternative in the recipe.
    alternatives = {"minutes": "steps", "encoder": "model", "model": "encoder"}
    cleared: dict[str, Any] = {alternatives[name]: None for name in settings.keys() & alternatives.keys()}
    paths = {name: os.fspath(value) for name, value in settings.items() if isinstance(value, os.PathLike)}
    try:
        plan = replace(base, **cleared | settings | paths)
    except TypeError as error:
        raise UsageError(f"bad setting: {error}") from error
    run.train(plan, Path(data), Path(out), device=device, force=force, on_error=on_error, on_step=on_step)
    return Parser(out, device=device)


def _corpora(train: Files | None, dev: Files) -> dict[str, Corpus]:
    if not isinstance(train, Mapping) or not isinstance(dev, Mapping):
        raise UsageError('name each corpus by its framework, as in {"amr": "train.amr"}')
    for name in sorted(dev.keys() - train.keys()):
        raise UsageError(f"there is a dev file for {name}, but no corpus")
    return {name: Corpus(_paths(files), dev=_paths(dev.get(name, ()))) for name, files in train.items()}


def _paths(files: FilePath | Sequence[FilePath]) -> list[str]:
    return [os.fspath(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)]
