"""A model: one encoder, and scorers for each framework."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import nn

from hybrid.neural.dense import Dense
from hybrid.neural.encoder import Encoder, EncoderSize
from hybrid.neural.inputs import Inputs
from hybrid.neural.scorers import Scorers, ScorerSize
from hybrid.neural.vocabulary import Vocabulary


class Policy(NamedTuple):
    """What `auto` does in one framework, as chosen on its development set."""

    mode: str = "neural"
    most_doubt: float | None = None
    """Above this, the symbolic graph is the better one."""


class Model(nn.Module):
    def __init__(self, tokenizer: Tokenizer, encoder_size: EncoderSize, date: str) -> None:
        super().__init__()
        self.inputs = Inputs(tokenizer, encoder_size.positions)
        self.date = date
        self.encoder = Encoder(encoder_size)
        self.frameworks = nn.ModuleDict()
        self.scorers: dict[str, Scorers] = {}
        self.vocabularies: dict[str, Vocabulary] = {}
        self.policies: dict[str, Policy] = {}

    @property
    def device(self) -> torch.device:
        return self.encoder.piece_codes.device

    @property
    def has_companion(self) -> bool:
        return "ud" in self.scorers

    def set_scorers(self, name: str, size: ScorerSize, vocabulary: Vocabulary) -> Scorers:
        """Add a framework, or replace it. Its weights are yet to be set."""
        self.frameworks[name] = self.scorers[name] = Scorers(self.encoder.size, size, vocabulary)
        self.vocabularies[name] = vocabulary
        self.policies.setdefault(name, Policy())
        return self.scorers[name]

    def copy(self) -> Model:
        """With weights of its own."""
        shared = (self.inputs, *self.vocabularies.values())
        return copy.deepcopy(self, {id(item): item for item in shared})

    def dense_layers(self) -> dict[str, Dense]:
        """By the names of their matrices."""
        modules = self.named_modules()
        return {f"{name}.weight": layer for name, layer in modules if isinstance(layer, Dense) and layer.weight.numel()}

    def weights(self) -> Mapping[str, torch.Tensor]:
        return {name: value for name, value in self.state_dict().items() if value.numel()}

    def set_weights(self, weights: Mapping[str, torch.Tensor]) -> None:
        """Take the tensors over as they are."""
        empty = {name: value for name, value in self.state_dict().items() if not value.numel()}
        self.load_state_dict({**empty, **weights}, assign=True)
