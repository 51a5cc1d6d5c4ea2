"""Examples: each sentence once, with its targets in every framework that has it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from hybrid.frameworks import LEARNT
from hybrid.hints import Hints
from hybrid.neural.vocabulary import Vocabulary
from hybrid.pipeline import Pipeline
from hybrid.tokens import Token
from hybrid.training.classes import Numbering, Targets
from hybrid.training.corpus import Item


class Example(NamedTuple):
    text: str
    tokens: list[Token]
    targets: dict[str, Targets]
    derived: frozenset[str] = frozenset()
    """The frameworks in which its graph comes from a derived source."""
    repeats: float = 0
    hints: Hints | None = None

    @property
    def kind(self) -> tuple[tuple[str, ...], frozenset[str], bool]:
        """What all the examples of a batch share."""
        return tuple(self.targets), self.derived, self.hints is not None


def make_examples(
    corpora: Iterable[tuple[str, Sequence[Item]]], vocabularies: Mapping[str, Vocabulary]
) -> list[Example]:
    examples: dict[str, Example] = {}
    for name, items in corpora:
        numbering = Numbering(vocabularies[name], tree=LEARNT[name].structure == "tree")
        for graph, _, tokens, analysis, source in items:
            example = examples.get(graph.input or "") or Example(graph.input or "", tokens, {})
            example.targets[name] = numbering.targets(tokens, analysis)
            derived = example.derived | {name} if source.derived else example.derived
            examples[example.text] = example._replace(derived=derived, repeats=max(example.repeats, source.repeats))
    return list(examples.values())


def with_hints(examples: Sequence[Example], pipeline: Pipeline, most: int, seed: int) -> list[Example]:
    """Give a sample of each kind of example its features, from predicted syntax as at run time."""
    kinds = defaultdict(list)
    for index, example in enumerate(examples):
        kinds[example.kind, example.repeats].append(index)
    random = Random(seed)
    chosen = [index for indices in kinds.values() for index in random.sample(indices, min(most, len(indices)))]
    hints = dict(zip(chosen, pipeline.hints([examples[index].text for index in chosen]), strict=True))
    return [example._replace(hints=hints.get(index)) for index, example in enumerate(examples)]
