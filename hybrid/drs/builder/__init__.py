"""Build a DRS from the companion parse. `docs/building.md` describes its conditions.

The UD tree is rewritten, rule by rule, into a tree of content words with roles and operators, from which the boxes
are then written.
"""

from __future__ import annotations

from hybrid.drs.builder import (
    arguments,
    clauses,
    coordination,
    dates,
    function_words,
    names,
    numbers,
    phrases,
    questions,
)
from hybrid.drs.builder.boxes import write_boxes
from hybrid.drs.builder.tree import Tree
from hybrid.drs.structure import Drs
from hybrid.symbolic.lexicon import Lexicon
from hybrid.syntax import Syntax

__all__ = ["build_drs"]

_RULES = (
    dates.dates,
    names.names,
    numbers.numerals,
    numbers.bounds,
    phrases.phrases,
    function_words.absorb,
    function_words.subordinators,
    numbers.amounts,
    clauses.copulas,
    clauses.quotations,
    coordination.coordinate,
    clauses.modals,
    questions.relative_clauses,
    questions.questions,
    arguments.assign_roles,
)


def build_drs(syntax: Syntax, lexicon: Lexicon) -> Drs:
    """Any tree gives a DRS, in which every referent is introduced in a box that is accessible from its uses."""
    tree = Tree(syntax, lexicon)
    for rule in _RULES:
        rule(tree, lexicon)
    return Drs(write_boxes(tree), "built", tree.tokens, syntax.text, syntax.id)
