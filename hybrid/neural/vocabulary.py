"""The classes among which one framework's scorers choose, and which of them go together."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hybrid.graph import Properties
from hybrid.resolve.edits import LISTED, Edit
from hybrid.resolve.fragments import MAIN, OUTER, STEM, Arc, Part, Shape, Word

NO_FRAGMENT = 0
"""The shape class of an ignored token."""
EMPTY_SHAPE = Shape(())


@dataclass
class Vocabulary:
    shapes: list[Shape]
    words: list[Word]
    edits: list[Edit]
    bundles: list[tuple[Arc, ...]]
    """The arcs of a link, taken together as one label."""
    stems: list[frozenset[str]]
    """For each word, the stems known to go with it, from training and from the framework's inventory."""
    novelty: list[float]
    """For each word, the log probability that a rare stem of it is not among the known ones."""
    irregular: dict[str, list[str]]
    """For a lower-case token, the stems that a listed edit may give it."""
    partners: list[frozenset[int]]
    """For each shape, the words seen with it; empty where any word will do."""

    @cached_property
    def in_tree(self) -> NDArray[np.bool_]:
        """[bundle]: whether it has a primary arc, where a framework has a tree."""
        return np.array([any(not arc.attributes for arc in bundle) for bundle in self.bundles], np.bool_)

    def __contains__(self, label: object) -> bool:
        """Whether training or the inventory has seen a word's label."""
        return label in self._labels

    @cached_property
    def _labels(self) -> set[str]:
        pairs = zip(self.words, self.stems, strict=True)
        return {word.label.replace(STEM, stem) for word, stems in pairs if word.label for stem in stems}

    @cached_property
    def ports(self) -> list[str]:
        return sorted({MAIN} | {part.port for shape in self.shapes for part in shape.parts})

    @cached_property
    def shape_ports(self) -> NDArray[np.int64]:
        """[shape, part]: the port's index, or -1 past the last part."""
        index = {port: number for number, port in enumerate(self.ports)}
        table = np.full((len(self.shapes), max(len(shape.parts) for shape in self.shapes)), -1)
        for row, shape in zip(table, self.shapes, strict=True):
            row[: len(shape.parts)] = [index[part.port] for part in shape.parts]
        return table

    @cached_property
    def bundle_fit(self) -> NDArray[np.bool_]:
        """[source or target, shape, bundle]: whether the shape has the bundle's ports. The last row is the root's."""
        index = {port: number for number, port in enumerate([*self.ports, OUTER, ""])}
        lacks = np.ones((len(self.shapes) + 1, len(index)), np.float32)
        lacks[-1, index[""]] = 0
        for row, shape in zip(lacks, self.shapes, strict=False):
            row[[index[part.port] for part in shape.parts]] = 0
            row[index[OUTER]] = not shape.parts
        needs = np.zeros((2, len(index), len(self.bundles)), np.float32)
        for column, bundle in enumerate(self.bundles):
            for arc in bundle:
                needs[0, index[arc.source], column] = needs[1, index[arc.target], column] = 1
        return np.asarray(lacks @ needs == 0)

    def stem(self, edit: Edit, token: str, span: str) -> str | None:
        """What an edit makes of a token, or None where it does not apply."""
        if edit.spelling == LISTED and edit.new not in self.irregular.get(token.lower(), ()):
            return None
        return edit.apply(token, span)

    def to_json(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("shapes", "words", "edits", "bundles", "novelty", "irregular")}
        return plain | {name: list(map(sorted, getattr(self, name))) for name in ("stems", "partners")}

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Vocabulary:
        return cls(
            shapes=[
                Shape(
                    tuple(Part(port, label, _pairs(pairs), anchored) for port, label, pairs, anchored in parts),
                    _arcs(arcs),
                    *outer,
                )
                for parts, arcs, *outer in record["shapes"]
            ],
            words=[Word(label, _pairs(pairs)) for label, pairs in record["words"]],
            edits=[Edit(*edit) for edit in record["edits"]],
            bundles=[_arcs(bundle) for bundle in record["bundles"]],
            stems=[frozenset(stems) for stems in record["stems"]],
            novelty=record["novelty"],
            irregular=record["irregular"],
            partners=[frozenset(words) for words in record["partners"]],
        )


def _pairs(pairs: list[Any]) -> Properties:
    return tuple((name, value) for name, value in pairs)


def _arcs(arcs: list[Any]) -> tuple[Arc, ...]:
    return tuple(Arc(source, target, label, _pairs(attributes)) for source, target, label, attributes in arcs)
