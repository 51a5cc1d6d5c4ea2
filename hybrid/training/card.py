"""What a run leaves for people to read: the model card and the learning curve."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from hybrid.drawing import learning_curve_svg
from hybrid.neural.model import Model
from hybrid.training.coverage import Coverage
from hybrid.training.recipe import Recipe
from hybrid.training.trainer import Progress

CARD, CURVE = "README.md", "learning-curve.svg"


@dataclass
class Findings:
    """By framework."""

    sentences: dict[str, int]
    coverage: dict[str, Coverage]
    modes: dict[str, dict[str, float]] = field(default_factory=dict)
    """The F1 of each mode on the dev set."""


def write_card(folder: Path, model: Model, recipe: Recipe, progress: Progress, findings: Findings) -> None:
    start = recipe.encoder or (recipe.model and Path(recipe.model).name)
    kept = [name for name in model.scorers if name not in recipe.corpora]
    lines = [
        "# Model card\n",
        f"Trained on {model.date} from {f'`{start}`' if start else 'the shipped English model'},",
        f"for {progress.steps:,} steps in {progress.seconds / 60:.1f} minutes.",
        "The terms of that model apply, and those of the corpora below.",
        f"Not trained, and as they were: {', '.join(kept)}.\n" if kept else "",
    ]
    for name, corpus in recipe.corpora.items():
        files = [pattern for source in (corpus, *corpus.more) for pattern in source.train]
        lines += [f"## {name}\n", f"- Trained on {findings.sentences[name]:,} sentences of {_names(files)}."]
        if name in findings.coverage:
            lines.append(f"- Of those, {findings.coverage[name]}.")
        if name in findings.modes:
            scores = ", ".join(f"{mode} {f1:.1f}" for mode, f1 in findings.modes[name].items())
            lines.append(f"- F1 on {_names(corpus.dev)}, on which the model was chosen: {scores}.")
        lines += [f"- `auto` uses the {model.policies[name].mode} mode.\n"]

    series = defaultdict(list)
    for steps, scores_then in progress.curve:
        for name, f1 in scores_then.items():
            series[name].append((float(steps), f1))
    if series:
        (folder / CURVE).write_text(learning_curve_svg(series, "steps", "dev F1"), encoding="utf-8")
        lines.append(f"![The dev scores during training]({CURVE})\n")
    (folder / CARD).write_text("\n".join(lines), encoding="utf-8")


def _names(patterns: list[str]) -> str:
    """Without their folders, since a card is passed on with its model."""
    return ", ".join(f"`{name}`" for name in dict.fromkeys(Path(pattern).name for pattern in patterns))
