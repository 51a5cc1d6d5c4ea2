"""Training steps, against the bare encoder's forward and backward pass over the same batches."""

from __future__ import annotations

from itertools import islice

import torch
from common import DATA, machine, median_seconds

from hybrid.neural.device import fastest_type
from hybrid.training.preparation import first_model, prepare, read_corpora
from hybrid.training.recipe import Corpus, Recipe
from hybrid.training.trainer import Trainer

CORPORA = {"amr": "amr/little-prince/train.amr.xz", "eds": "eds/redwoods/wsj08.mrp.xz"}
STEPS = 12


def measure(name: str, *, whole: bool) -> None:
    recipe = Recipe({name: Corpus([CORPORA[name]])}, hinted=200)
    model = first_model(recipe)
    if whole:
        for other in set(model.scorers) - {name}:
            del model.scorers[other], model.frameworks[other]
    encoder = model.copy().encoder.to(fastest_type(model.device)).train()
    trainer = Trainer(model, recipe, prepare(model, recipe, DATA, read_corpora(recipe, DATA, print).train))
    steps = list(islice(trainer.steps(), STEPS))
    batches = [model.inputs.collate([codes for _, codes in step]) for step in steps]

    def bare() -> None:
        for batch in batches:
            encoder.zero_grad()
            encoder(batch).states().sum().backward()

    jobs = {"bare": bare, "training": lambda: list(map(trainer.learn, steps))}
    median_seconds(jobs, 1)
    seconds = median_seconds(jobs, 3)
    rate = sum(int(batch.piece_mask.sum()) for batch in batches) / seconds["training"]
    share = seconds["bare"] / seconds["training"]
    print(f"  {name}, {'all layers' if whole else 'fine-tuning'}: {rate:.0f} pieces/s, {share:.0%} of the bare encoder")


if __name__ == "__main__":
    print(f"{__doc__} {machine()}, {torch.get_num_threads()} threads")
    for framework in CORPORA:
        measure(framework, whole=False)
        measure(framework, whole=True)
