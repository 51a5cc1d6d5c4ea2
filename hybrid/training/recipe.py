"""A recipe: everything that decides a training run, read from TOML."""

from __future__ import annotations

import math
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hybrid.errors import Place, UsageError
from hybrid.files import read_lines
from hybrid.frameworks import LEARNT
from hybrid.sentence import MODES


@dataclass(frozen=True)
class Source:
    """Training files, as glob patterns within the data folder."""

    train: list[str]
    repeats: float = 1
    """How often a sentence comes in an epoch; below 1, a fresh sample is drawn each time."""
    derived: bool = False
    """Whether the graphs are a parser's, or follow older guidelines. The model is told, and does not imitate them."""

    def __post_init__(self) -> None:
        _check_files(self, "train")
        if not self.repeats > 0:
            raise UsageError("repeats must be above 0")


@dataclass(frozen=True)
class Corpus(Source):
    dev: list[str] = field(default_factory=list)
    inventory: str | None = None
    more: list[Source] = field(default_factory=list)
    auto: str | None = None
    """The mode that `auto` uses, where there is no dev set to choose it on."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_files(self, "dev")
        if self.auto not in (None, *MODES[1:]):
            raise UsageError.unknown("mode for auto", self.auto, MODES[1:])


@dataclass(frozen=True)
class Recipe:
    corpora: dict[str, Corpus]
    encoder: str | None = None
    """A BERT encoder to start a new model from: its name on Hugging Face, or its folder."""
    model: str | None = None
    """The model folder to go on from. Without this or an encoder, the shipped model."""
    own_layers: int | None = None
    """Freeze the encoder, and give each trained framework its own copy of so many top layers."""
    held_out: list[str] = field(default_factory=list)
    """Further dev and test files. No sentence in them, or in a corpus's dev files, is trained on."""
    held_out_tenths: list[str] = field(default_factory=list)
    """Training files whose every tenth graph is a test graph."""
    encoding: str = "utf-8"
    seed: int = 0
    minutes: float = 10
    steps: int | None = None
    """If given, it takes the place of `minutes`, and the run repeats exactly."""
    batch_pieces: int = 1024
    encoder_rate: float | None = None
    scorer_rate: float = 2e-3
    warm_up: float = 0.03
    final_rate: float = 0
    """The share of the peak rates that is left at the end."""
    weight_decay: float = 0.05
    dropout: float = 0.1
    word_dropout: float = 0.04
    variation: float = 0.2
    """The share of sentences whose case, quotes or final punctuation are changed in an epoch."""
    hinted: int = 10_000
    """The most sentences of each source that get symbolic features, if the first model has a companion parser."""
    hint_dropout: float = 0.4
    least_count: int = 2
    """A shape, word, edit or link label seen less often gets no class."""
    tables: bool = True
    """Whether the model gets relabel tables of its own, counted from the corpora."""
    keep: str = "best"
    """Which model to keep: the `best` on the dev files, or the `last`."""
    checkpoint_minutes: float = 10
    """The longest time between checkpoints. There is also one after each fifth of the budget."""
    dev_sentences: int = 1000

    def __post_init__(self) -> None:
        for name in ("minutes", "steps", "batch_pieces", "warm_up", "dev_sentences"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and 0 < value < math.inf):
                raise UsageError(f"{name} must be a number above 0")
        _check_files(self, "held_out", "held_out_tenths")
        if self.encoder and self.model:
            raise UsageError("start from an encoder or from a model, not both")
        if self.keep not in ("best", "last"):
            raise UsageError.unknown("model to keep", self.keep, ("best", "last"))
        if not self.corpora:
            raise UsageError("there is no corpus to train on")
        for name in sorted(self.corpora.keys() - LEARNT.keys()):
            raise UsageError.unknown("trainable framework", name, LEARNT)

    @classmethod
    def read(cls, path: Path) -> Recipe:
        """A recipe that `extends` another, in the same folder, has that one's keys where it has none of its own."""
        try:
            settings = _settings(path)
            corpora = {
                name: Corpus(**corpus | {"more": [Source(**source) for source in corpus.get("more", ())]})
                for name, corpus in settings.pop("corpora", {}).items()
            }
            return cls(corpora, **settings)
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise UsageError(f"bad recipe: {error}", Place(str(path))) from error
        except UsageError as error:
            raise error.within(Place(str(path))) from None


def _check_files(table: object, *keys: str) -> None:
    for key in keys:
        if not isinstance(files := getattr(table, key), list) or not all(isinstance(file, str) for file in files):
            raise UsageError(f'{key} must be a list of files, as in {key} = ["corpus.mrp"]')


def _settings(path: Path) -> dict[str, Any]:
    own = tomllib.loads("".join(read_lines(path)))
    return _merged(_settings(path.parent / own.pop("extends")), own) if "extends" in own else own


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    tables = {key: _merged(base[key], own[key]) for key in own if isinstance(base.get(key), dict)}
    return base | own | tables
