"""The rules for the Parallel Meaning Bank's symbols, in order.

The bank leaves out or levels many words that AMR keeps. Where a DRS comes with its text, the rules look there.
"""

from hybrid.symbolic.adaptation import alternatives, quantifiers
from hybrid.symbolic.adaptation.pmb import amounts, boxes, constants, nouns, predicates, roles, time

RULES = (
    alternatives.disjunctions,
    alternatives.replacements,
    time.stand_ins_for_now,
    time.relative_days,
    time.tense,
    constants.constants,
    roles.inverses,
    roles.attributes,
    roles.bearers,
    amounts.bounds,
    amounts.measures,
    amounts.vague_amounts,
    roles.places,
    nouns.roles_and_titles,
    nouns.containers,
    nouns.groups,
    nouns.others,
    nouns.pronouns,
    nouns.demonstratives,
    nouns.names,
    predicates.copulas,
    predicates.expletives,
    predicates.ages,
    predicates.degrees,
    predicates.commands,
    nouns.compounds,
    roles.prepositions,
    roles.subjects,
    nouns.compound_synsets,
    boxes.attributions,
    quantifiers.double_negations,
    boxes.negated_segments,
    boxes.conditionals,
    nouns.partitives,
    boxes.modal_words,
)
