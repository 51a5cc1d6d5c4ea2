"""The optimiser's steps, and checkpoints from which they resume."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from hybrid.errors import ModelError, Place
from hybrid.neural.inputs import Codes, by_length, collate, piece_count
from hybrid.neural.model import Model, fastest_type
from hybrid.training.corpus import Example
from hybrid.training.loss import PooledDropout, batch_loss
from hybrid.training.recipe import Recipe
from hybrid.training.variation import vary

Step = list[tuple[Example, list[Codes]]]


@dataclass
class Progress:
    steps: int = 0
    epoch: int = 0
    step_in_epoch: int = 0
    seconds: float = 0
    pieces: int = 0


class Trainer:
    """Keeps `model` in full precision, and runs the passes on a copy in the hardware's fastest type.

    All randomness is drawn from the seed and the step's number, so a resumed run needs no saved random state.
    """

    def __init__(self, model: Model, recipe: Recipe) -> None:
        self.model, self.recipe = model, recipe
        self.progress = Progress()
        self._worker = copy.deepcopy(model, {id(model.inputs): model.inputs}).to(fastest_type(model.device)).train()
        self._dropout = PooledDropout(recipe.dropout, recipe.seed, self._worker.encoder.piece_scales)
        self._unknown_piece = model.inputs.tokenizer.token_to_id("[MASK]") or 0
        groups: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
        for name, weight in model.named_parameters():
            is_pretrained = name.startswith(("encoder.layers", "encoder.positions", "encoder.norm"))
            rate = recipe.encoder_rate if is_pretrained else recipe.scorer_rate
            groups.setdefault((rate, recipe.weight_decay if weight.dim() > 1 else 0), []).append(weight)
            weight.grad = torch.zeros_like(weight)
        settings = [
            {"params": weights, "peak": rate, "weight_decay": decay} for (rate, decay), weights in groups.items()
        ]
        self._optimiser = torch.optim.AdamW(settings, betas=(0.9, 0.98), fused=True)

    @property
    def done(self) -> float:
        """The share of the budget that is spent."""
        if self.recipe.steps is not None:
            return self.progress.steps / self.recipe.steps
        return self.progress.seconds / 60 / self.recipe.minutes

    def steps(self, examples: Sequence[Example]) -> Iterator[Step]:
        """Endless batches, from where `progress` stands."""
        while True:
            random = Random(f"{self.recipe.seed} epoch {self.progress.epoch}")
            varied = [
                vary(example, random) if random.random() < self.recipe.variation else example for example in examples
            ]
            codes = [self.model.inputs.encode(example.tokens) for example in varied]
            batches = list(by_length([piece_count(code) + random.random() for code in codes], self.recipe.batch_pieces))
            random.shuffle(batches)
            for batch in batches[self.progress.step_in_epoch :]:
                yield [(varied[index], codes[index]) for index in batch]
            self.progress.epoch += 1
            self.progress.step_in_epoch = 0

    def learn(self, step: Step) -> float:
        """Take one step; return the loss for each piece."""
        recipe, progress = self.recipe, self.progress
        self._dropout.random.seed(f"{recipe.seed} step {progress.steps}")
        generator = torch.Generator().manual_seed(self._dropout.random.getrandbits(63))
        batch = collate([codes for _, codes in step])
        hidden = torch.rand(batch.pieces.shape, generator=generator) < recipe.word_dropout
        hidden[:, 0] = False
        batch = batch._replace(pieces=batch.pieces.masked_fill(hidden, self._unknown_piece)).to(self.model.device)

        loss = batch_loss(self._worker, batch, [example for example, _ in step], self._dropout) / recipe.batch_pieces
        loss.backward()
        self._update()

        pieces = int(batch.piece_mask.sum())
        progress.steps += 1
        progress.step_in_epoch += 1
        progress.pieces += pieces
        return loss.item() * recipe.batch_pieces / pieces

    @torch.no_grad()
    def _update(self) -> None:
        pairs = list(zip(self.model.parameters(), self._worker.parameters(), strict=True))
        for weight, working in pairs:
            if weight.grad is not None:
                weight.grad.copy_(torch.zeros(()) if working.grad is None else working.grad)
            working.grad = None
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
        warm_up = self.recipe.warm_up
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * max(min(self.done / warm_up, (1 - self.done) / (1 - warm_up)), 0)
        self._optimiser.step()
        for weight, working in pairs:
            working.copy_(weight)

    def save(self, path: Path) -> None:
        tensors = {f"model/{name}": value for name, value in self.model.state_dict().items()}
        for index, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser/{index}/{name}": value for name, value in state.items()}
        partial = path.with_suffix(".partial")
        save_file(tensors, partial, {"progress": json.dumps(asdict(self.progress)), "recipe": self._settings()})
        partial.replace(path)

    def resume(self, path: Path) -> None:
        with safe_open(path, "pt") as file:
            notes = file.metadata()
        if notes["recipe"] != self._settings():
            raise ModelError("this checkpoint belongs to another recipe; choose another folder", Place(str(path)))
        self.progress = Progress(**json.loads(notes["progress"]))
        weights, optimiser = {}, self._optimiser.state_dict()
        for key, value in load_file(path).items():
            match key.split("/"):
                case ["model", name]:
                    weights[name] = value
                case ["optimiser", index, name]:
                    optimiser["state"].setdefault(int(index), {})[name] = value
        self.model.load_state_dict(weights)
        self._worker.load_state_dict(weights)
        self._optimiser.load_state_dict(optimiser)

    def _settings(self) -> str:
        """The recipe without its budget, which a resumed run may change."""
        return json.dumps(asdict(self.recipe) | dict.fromkeys(("minutes", "steps", "checkpoint_minutes")))
