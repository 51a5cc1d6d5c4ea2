"""The rules for the Parallel Meaning Bank's symbols, in order.

The bank leaves out or levels many words that AMR keeps. Where a DRS comes with its text, the rules look there.
"""

from __future__ import annotations

from collections.abc import Callable, Set

from hybrid.symbolic.adaptation import alternatives, quantifiers
from hybrid.symbolic.adaptation.pmb import amounts, boxes, constants, functions, nouns, predicates, roles, time
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch

_Rule = Callable[[Sketch, Lexicon], None]

RULES: dict[_Rule, Set[str] | None] = {
    alternatives.disjunctions: {"member"},
    alternatives.replacements: {alternatives.INSTEAD},
    time.stand_ins_for_now: {"", "member"},
    time.relative_days: {"day"},
    time.tense: None,
    constants.constants: None,
    roles.inverses: roles.INVERSES,
    roles.attributes: {"a", "r", "Colour", "ColourOf"},
    roles.bearers: {"a"},
    amounts.bounds: {"LES", "LESOf", "LEQ", "LEQOf", "quantity", "number", "measure"},
    amounts.measures: {"Quantity", "QuantityOf", "Unit"},
    amounts.vague_amounts: {"+", "-", "?"},
    roles.places: None,
    nouns.roles_and_titles: {"Role", "Title"},
    nouns.containers: {"Sub"},
    nouns.groups: {"Sub", "SubOf"},
    nouns.others: {"NEQ", "NEQOf"},
    nouns.pronouns: {"male", "female", "person", "entity"},
    nouns.demonstratives: None,
    nouns.names: None,
    predicates.copulas: {"be", "event"},
    predicates.expletives: {"modifier"},
    predicates.ages: {"old"},
    predicates.degrees: {"Degree"},
    predicates.commands: None,
    nouns.compounds: None,
    functions.prepositions: None,
    functions.subjects: None,
    nouns.compound_synsets: None,
    boxes.attributions: {"ATTRIBUTION", "ATTRIBUTIONOf"},
    quantifiers.double_negations: {"not"},
    boxes.negated_segments: {"not"},
    boxes.conditionals: {"imp", "CONSEQUENCE"},
    nouns.partitives: {"SubOf"},
    boxes.modal_words: {"not", "pos", "nec", "imp"},
}
"""Each rule, with the symbols of which a DRS must have one if the rule is to find any work; None for any DRS.

A symbol is a lemma, a part of speech, an operator, a role or a constant. A set must also have those that earlier rules
turn into what its rule looks for.
"""


def rules_for(sketch: Sketch) -> list[_Rule]:
    """Most rules have nothing to do in most DRSs."""
    symbols: list[str] = []
    for term in sketch.terms:
        symbols += term.lemma, term.pos, term.operator or term.pos
        for link in term.links:
            symbols.append(link.label)
        for pair in term.values:
            symbols += pair
    present = set(symbols)
    return [rule for rule, wanted in RULES.items() if wanted is None or not present.isdisjoint(wanted)]
