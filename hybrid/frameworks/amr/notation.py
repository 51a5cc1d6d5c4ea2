"""How AMRs are written between the aligner, the parser and `finish`.

Edges run in their normal direction, except that `part-of` runs as `poss` does. Every constant is a node, and a label in
quotation marks is that constant.
"""

from __future__ import annotations

from hybrid.graph import Extras

NUMBER = "<number>"
"""A constant that is read from its words."""
NAME = "<name>"
"""A `name` whose operands are copied from its words."""
NEGATIVE = '"-"'
COREFERENCE = "coreference"
"""From a pronoun to the node that it stands for."""
LIST_ROLES = ("op", "snt")
"""Roles whose numbers follow from the order of the words."""
USUAL_SENSE = "00"
"""In place of a frame's number: the commonest frame of its stem, which the parser then need not remember."""
IMPLIED: Extras = (("implied", True),)
"""Marks the nodes of an aligned graph that share the words of another: the `person` of *teacher*."""
NOMINAL_HEADS = ("person", "thing", "government-organization", "organization", "company", "product", "location")
"""The concepts that a word may wrap round its own."""
PRONOUNS = frozenset({"i", "you", "he", "she", "it", "we", "they"})


def literal(value: object) -> str:
    return f'"{value}"'


def is_constant(label: str) -> bool:
    return label == NUMBER or (len(label) > 1 and label[0] == label[-1] == '"')


def is_abstract(label: str) -> bool:
    """Whether a concept is one of AMR's own, which no word spells."""
    return label.endswith(("-91", "-entity", "-quantity")) or label.startswith("amr-")
