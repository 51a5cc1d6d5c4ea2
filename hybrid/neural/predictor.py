"""Run a model over tokenised sentences, in batches by length, and return the chosen actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import torch

from hybrid.frameworks import PARSED
from hybrid.neural.inputs import Batch, by_length, collate, piece_count
from hybrid.neural.model import Model, fastest_type
from hybrid.neural.search import Search
from hybrid.resolve.fragments import Analysis
from hybrid.resolve.machine import Action
from hybrid.resolve.oracle import oracle
from hybrid.resolve.tree import Heads
from hybrid.tokens import Token

_BATCH_PIECES = 1536


class Predictor:
    """Takes the model over, and converts it to the hardware's fastest type."""

    def __init__(self, model: Model) -> None:
        self.model = model.to(fastest_type(model.device)).eval().requires_grad_(False)
        self.date = model.date
        self.frameworks = tuple(sorted(model.scorers))
        self._searches = {
            name: Search(PARSED[name], model.vocabularies[name], model.scorers[name]) for name in self.frameworks
        }

    def batches(self, sentences: Sequence[Sequence[Token]]) -> Iterator[tuple[list[int], Batch]]:
        """Each batch, with the indices of its sentences."""
        codes = [self.model.inputs.encode(tokens) for tokens in sentences]
        for indices in by_length(list(map(piece_count, codes)), _BATCH_PIECES):
            yield indices, collate([codes[index] for index in indices]).to(self.model.device)

    @torch.inference_mode()
    def __call__(self, sentences: Sequence[Sequence[Token]], frameworks: Sequence[str]) -> Iterator[list[list[Action]]]:
        """For each sentence, the actions in each framework."""
        found: list[list[tuple[Analysis, Heads]]] = [[] for _ in sentences]
        for indices, batch in self.batches(sentences):
            states = self.model.encoder(batch)
            for name in frameworks:
                results = self._searches[name](states, batch.mask, [sentences[index] for index in indices])
                for index, result in zip(indices, results, strict=True):
                    found[index].append(result)
        # Made and dropped a sentence at a time, the actions never burden the garbage collector.
        found.reverse()
        return ([oracle(*result) for result in found.pop()] for _ in sentences)
