"""The optimiser's steps, and checkpoints from which they resume."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from random import Random
from zlib import crc32

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from hybrid.errors import ModelError, Place
from hybrid.neural.device import fastest_type
from hybrid.neural.inputs import Codes, by_length, piece_count
from hybrid.neural.model import Model
from hybrid.training.examples import Example
from hybrid.training.loss import PooledDropout, batch_loss
from hybrid.training.recipe import Recipe
from hybrid.training.variation import vary

Step = list[tuple[Example, list[Codes]]]


@dataclass
class Progress:
    corpus: int
    """A checksum of the examples."""
    steps: int = 0
    epoch: int = 0
    step_in_epoch: int = 0
    seconds: float = 0
    pieces: int = 0
    curve: list[tuple[int, dict[str, float]]] = field(default_factory=list)
    """Steps, with the dev scores after them."""


class Trainer:
    """Trains the weights of `model` that require a gradient.

    They stay in full precision, and the passes run on a copy in the hardware's fastest type. All randomness is
    drawn from the seed and the step's number, so a resumed run needs no saved random state.
    """

    def __init__(self, model: Model, recipe: Recipe, examples: Sequence[Example]) -> None:
        self.model, self.recipe, self._examples = model, recipe, examples
        self.progress = Progress(corpus=_fingerprint(examples))
        self._worker = model.copy().to(fastest_type(model.device)).train()
        self._dropout = PooledDropout(recipe.dropout, recipe.seed, self._worker.encoder.piece_scales)
        self._unknown_piece = next(filter(None, map(model.inputs.tokenizer.token_to_id, ("[MASK]", "<mask>"))), 0)
        self._weights = {
            name: weight for name, weight in model.named_parameters() if weight.requires_grad and weight.numel()
        }
        self._copies = [
            (weight, self._worker.get_parameter(name), torch.empty_like(weight))
            for name, weight in self._weights.items()
        ]
        groups = defaultdict(list)
        encoder_rate = recipe.encoder_rate or _default_rate(model.encoder.size.width)
        for name, weight in self._weights.items():
            is_pretrained = ".layers." in name or name.startswith(("encoder.positions", "encoder.norm"))
            rate = encoder_rate if is_pretrained else recipe.scorer_rate
            groups[rate, recipe.weight_decay if weight.dim() > 1 else 0].append(weight)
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

    def steps(self) -> Iterator[Step]:
        """Endless batches, from where `progress` stands."""
        while True:
            yield from self._epoch()[self.progress.step_in_epoch :]
            self.progress.epoch += 1
            self.progress.step_in_epoch = 0

    def _epoch(self) -> list[Step]:
        random = Random(f"{self.recipe.seed} epoch {self.progress.epoch}")
        kinds: dict[object, Step] = defaultdict(list)
        for example in self._examples:
            for _ in range(int(example.repeats + random.random())):
                varied = vary(example, random) if random.random() < self.recipe.variation else example
                kinds[example.kind].append((varied, self.model.inputs.encode(varied.tokens)))
        steps = []
        for own in kinds.values():
            # The noise mixes neighbouring lengths, so that the copies of a sentence do not all meet.
            lengths = [piece_count(codes) + 2 * random.random() for _, codes in own]
            steps += [[own[index] for index in batch] for batch in by_length(lengths, self.recipe.batch_pieces)]
        random.shuffle(steps)
        return steps

    def learn(self, step: Step) -> float:
        """Take one step; return the loss for each piece."""
        recipe, progress, random = self.recipe, self.progress, self._dropout.random
        random.seed(f"{recipe.seed} step {progress.steps}")
        generator = torch.Generator().manual_seed(random.getrandbits(63))
        batch = self.model.inputs.collate([codes for _, codes in step])
        hidden = torch.rand(batch.pieces.shape, generator=generator) < recipe.word_dropout
        hidden[:, 0] = False
        batch = batch._replace(pieces=batch.pieces.masked_fill(hidden, self._unknown_piece)).to(self.model.device)

        hinted = random.random() >= recipe.hint_dropout
        loss = batch_loss(self._worker, batch, [example for example, _ in step], self._dropout, hinted=hinted)
        torch.autograd.backward(loss / recipe.batch_pieces)
        self._update()

        pieces = int(batch.piece_mask.sum())
        progress.steps += 1
        progress.step_in_epoch += 1
        progress.pieces += pieces
        return loss.item() / pieces

    @torch.no_grad()
    def _update(self) -> None:
        """Step only the weights that the batch used: most scorers have no part in it."""
        used = [(weight, working) for weight, working, _ in self._copies if working.grad is not None]
        for weight, working, buffer in self._copies:
            weight.grad = None if working.grad is None else buffer.copy_(working.grad)
            working.grad = None
        torch.nn.utils.clip_grad_norm_([weight for weight, _ in used], 1.0, foreach=True)
        recipe = self.recipe
        left = max(1 - self.done, 0) / (1 - min(recipe.warm_up, 0.99))
        share = min(self.done / recipe.warm_up, recipe.final_rate + (1 - recipe.final_rate) * left, 1)
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * share
        self._optimiser.step()
        for weight, working in used:
            working.copy_(weight)

    def save(self, path: Path) -> None:
        tensors = {f"model/{name}": weight.detach() for name, weight in self._weights.items()}
        for index, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser/{index}/{name}": value for name, value in state.items()}
        partial = path.with_suffix(".partial")
        save_file(tensors, partial, {"progress": json.dumps(asdict(self.progress)), "recipe": settings(self.recipe)})
        partial.replace(path)

    @torch.no_grad()
    def resume(self, path: Path) -> None:
        progress = read_progress(path, self.recipe)
        if progress.corpus != self.progress.corpus:
            raise ModelError("the corpus has changed since this checkpoint; --force starts anew", Place(str(path)))
        self.progress = progress
        optimiser = self._optimiser.state_dict()
        try:
            for key, value in load_file(path).items():
                match key.split("/"):
                    case ["model", name]:
                        self._weights[name].copy_(value)
                    case ["optimiser", index, name]:
                        optimiser["state"].setdefault(int(index), {})[name] = value
        except (KeyError, RuntimeError) as error:
            raise ModelError(
                "the first model has changed since this checkpoint; --force starts anew", Place(str(path))
            ) from error
        self._optimiser.load_state_dict(optimiser)
        for weight, working, _ in self._copies:
            working.copy_(weight)


def _default_rate(width: int) -> float:
    """An encoder that is wider than MiniLM needs a lower rate."""
    return 3e-4 * math.pow(min(384 / width, 1), 1.5)


def _fingerprint(examples: Sequence[Example]) -> int:
    checksum = 0
    for example in examples:
        checksum = crc32(example.text.encode(errors="replace"), checksum)
        for array in chain.from_iterable(example.targets.values()):
            checksum = crc32(array.tobytes(), checksum)
    return checksum


def read_progress(checkpoint: Path, recipe: Recipe) -> Progress:
    """Refuses the checkpoint of another recipe."""
    try:
        with safe_open(checkpoint, "pt") as file:
            notes = file.metadata()
    except (OSError, SafetensorError) as error:
        raise ModelError(f"the checkpoint is damaged: {error}", Place(str(checkpoint))) from error
    if (notes or {}).get("recipe") != settings(recipe):
        raise ModelError("this checkpoint belongs to another recipe; --force replaces it", Place(str(checkpoint)))
    return Progress(**json.loads(notes["progress"]))


def settings(recipe: Recipe) -> str:
    """The recipe without its budget, which a resumed run may change."""
    return json.dumps(asdict(recipe) | dict.fromkeys(("minutes", "steps", "checkpoint_minutes")))
