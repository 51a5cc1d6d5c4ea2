"""A recipe: everything that decides a training run, read from TOML."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from hybrid.errors import Place, UsageError
from hybrid.files import read_lines
from hybrid.frameworks import PARSED


@dataclass(frozen=True)
class Corpus:
    """Glob patterns, relative to the data folder."""

    train: list[str]
    dev: list[str] = field(default_factory=list)
    inventory: str | None = None


@dataclass(frozen=True)
class Recipe:
    encoder: str
    """A BERT encoder: its name on Hugging Face, or its folder."""
    corpora: dict[str, Corpus]
    held_out: list[str] = field(default_factory=list)
    """Further dev and test files. No sentence in them, or in a corpus's dev files, is trained on."""
    seed: int = 0
    minutes: float = 10
    steps: int | None = None
    """If given, it takes the place of `minutes`, and the run repeats exactly."""
    batch_pieces: int = 1024
    encoder_rate: float = 3e-4
    scorer_rate: float = 2e-3
    warm_up: float = 0.03
    weight_decay: float = 0.05
    dropout: float = 0.1
    word_dropout: float = 0.04
    variation: float = 0.2
    """The share of sentences whose case, quotes or final punctuation are changed in an epoch."""
    least_count: int = 2
    """A shape, word, edit or link label seen less often gets no class."""
    checkpoint_minutes: float = 10
    dev_sentences: int = 1000

    def __post_init__(self) -> None:
        for name in ("minutes", "steps", "batch_pieces", "warm_up"):
            if getattr(self, name) is not None and not getattr(self, name) > 0:
                raise UsageError(f"{name} must be above 0")

    @classmethod
    def read(cls, path: Path) -> Recipe:
        place = Place(str(path))
        try:
            settings = tomllib.loads("".join(read_lines(path)))
            corpora = {name: Corpus(**corpus) for name, corpus in settings.pop("corpora", {}).items()}
            recipe = cls(corpora=corpora, **settings)
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise UsageError(f"bad recipe: {error}", place) from error
        if not corpora:
            raise UsageError("the recipe has no [corpora.FRAMEWORK] table", place)
        for name in corpora.keys() - PARSED.keys():
            raise UsageError.unknown("trainable framework", name, PARSED).within(place)
        return recipe
