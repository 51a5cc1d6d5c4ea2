"""Cross-validate settings of the last stage on the 89 gold PSD graphs: `psd_folds.py DATA MODEL`."""

from __future__ import annotations

import sys
from collections import defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hybrid.neural.predictor import Predictor
from hybrid.parser import Parser
from hybrid.pipeline import Pipeline
from hybrid.training.development import own_score
from hybrid.training.preparation import first_model, prepare, read_corpora
from hybrid.training.recipe import Recipe
from hybrid.training.trainer import Trainer

FOLDS = 3
SETTINGS = [{"steps": 1, "scorer_rate": 0}, {"steps": 100, "scorer_rate": 1e-3}, {"steps": 300, "scorer_rate": 1e-3}]


def main(data: Path, folder: str) -> None:
    recipe = replace(Recipe.read(Path(__file__).with_name("6-psd.toml")), model=folder)
    items = read_corpora(recipe, data, print).train
    gold = [item.graph for item in items["psd"] if not item.source.derived]
    model = first_model(recipe)
    examples = prepare(model, recipe, data, items)
    folds = [gold[fold::FOLDS] for fold in range(FOLDS)]
    for settings in SETTINGS:
        parsed = defaultdict(list)
        for fold in folds:
            texts = [graph.input for graph in fold]
            rest = [example for example in examples if example.text not in texts]
            trainer = Trainer(model.copy(), replace(recipe, **settings), rest)
            for step in islice(trainer.steps(), settings["steps"]):
                trainer.learn(step)
            parser = Parser(pipeline=Pipeline(Predictor(trainer.model)))
            for mode in ("neural", "hybrid"):
                parsed[mode] += parser.parse_many(texts, "psd", mode=mode)
        wanted = [graph for fold in folds for graph in fold]
        print(settings, *(f"{mode} {100 * own_score(wanted, own).f1:.1f}" for mode, own in parsed.items()), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
