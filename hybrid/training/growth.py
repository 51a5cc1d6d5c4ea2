"""Give a model the scorers that a run trains: new ones, or its own with more classes and layers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

import torch
from torch import Tensor

from hybrid.frameworks import COMPANIONS, LEARNT
from hybrid.neural.dense import Dense
from hybrid.neural.model import Model
from hybrid.neural.scorers import Scorers, ScorerSize
from hybrid.neural.vocabulary import Vocabulary

T = TypeVar("T")

_SIZES = {
    "graph": ScorerSize(fragment=256, link=192, label=128, span=64),
    "tree": ScorerSize(fragment=192, link=192, label=128, span=48, tree=True),
    "tags": ScorerSize(fragment=128, link=0, label=0, span=32),
}
_HINT_WIDTH = 48


def grow(model: Model, name: str, counted: Vocabulary, own_layers: int, seed: int) -> None:
    """What the model knew of the framework stays as it was."""
    old, known = model.scorers.get(name), model.vocabularies.get(name)
    size = old.size if old else _SIZES[LEARNT[name].structure]
    depth = min(max(own_layers, size.own_layers), len(model.encoder.layers))
    size = size._replace(hint=size.hint or _HINT_WIDTH * (name not in COMPANIONS), own_layers=depth)
    vocabulary = _joined(known, counted) if known else counted
    scorers = model.set_scorers(name, size, vocabulary)
    _initialise(scorers, torch.Generator().manual_seed(seed))

    lower = list(model.encoder.layers)[len(model.encoder.layers) - depth :]
    layers = [*lower[: depth - len(old.layers)], *old.layers] if old else lower
    weights = scorers.state_dict()
    if old and known:
        weights |= _carried(old, known, vocabulary)
    for index, layer in enumerate(layers):
        weights |= layer.state_dict(prefix=f"layers.{index}.")
    scorers.load_state_dict(weights)


def _joined(known: Vocabulary, counted: Vocabulary) -> Vocabulary:
    """The known classes keep their numbers."""

    def both(first: Sequence[T], second: Sequence[T]) -> list[T]:
        return list(dict.fromkeys([*first, *second]))

    shapes, words = both(known.shapes, counted.shapes), both(known.words, counted.words)
    numbers = {word: number for number, word in enumerate(words)}
    stems: list[set[str]] = [set() for _ in words]
    partners: dict[object, set[int]] = {shape: set() for shape in shapes}
    novelty, irregular = {}, dict[str, list[str]]()
    for vocabulary in (counted, known):
        for word, own_stems, own_novelty in zip(vocabulary.words, vocabulary.stems, vocabulary.novelty, strict=True):
            stems[numbers[word]] |= own_stems
            novelty[word] = own_novelty
        for shape, own in zip(vocabulary.shapes, vocabulary.partners, strict=True):
            partners[shape].update(numbers[vocabulary.words[word]] for word in own)
        for form, listed in vocabulary.irregular.items():
            irregular[form] = both(irregular.get(form, []), listed)
    return Vocabulary(
        shapes=shapes,
        words=words,
        edits=both(known.edits, counted.edits),
        bundles=both(known.bundles, counted.bundles),
        stems=list(map(frozenset, stems)),
        novelty=[novelty[word] for word in words],
        irregular=irregular,
        partners=list(map(frozenset, partners.values())),
    )


def _initialise(scorers: Scorers, generator: torch.Generator) -> None:
    for module in scorers.modules():
        if isinstance(module, Dense) and module.weight.numel():
            torch.nn.init.normal_(module.weight, std=module.in_features**-0.5, generator=generator)
        if isinstance(module, Dense):
            torch.nn.init.zeros_(module.bias)
    # Most pairs have no link; starting there spares the encoder a violent first few steps.
    torch.nn.init.constant_(scorers.link_distance.weight, -3)
    for module in (scorers.link, scorers.head, scorers.span):
        torch.nn.init.zeros_(module.weight)


def _carried(old: Scorers, known: Vocabulary, vocabulary: Vocabulary) -> dict[str, Tensor]:
    """The old weights, with rows for the new classes."""
    weights = {name: value for name, value in old.state_dict().items() if value.numel() and "layers." not in name}
    classes = {"fragment": ("shapes", "words", "edits"), "label": ("bundles",)}
    for name in weights.keys() & {f"{module}.{kind}" for module in classes for kind in ("weight", "bias")}:
        kinds = classes[name.partition(".")[0]]
        blocks = weights[name].split([len(getattr(known, kind)) for kind in kinds])
        grown = map(_extended, blocks, (len(getattr(vocabulary, kind)) for kind in kinds))
        weights[name] = torch.cat(list(grown))
    if "port.weight" in weights:
        ports = torch.zeros(len(vocabulary.ports), old.port.weight.shape[1])
        ports[list(map(vocabulary.ports.index, known.ports))] = weights["port.weight"].cpu()
        weights["port.weight"] = ports
    return weights


def _extended(rows: Tensor, count: int) -> Tensor:
    """A new class starts at the mean of the old ones, so that it outscores none of their choices."""
    mean = rows.sum(0, keepdim=True) / max(len(rows), 1)
    return torch.cat((rows, mean.expand(count - len(rows), *rows.shape[1:])))
