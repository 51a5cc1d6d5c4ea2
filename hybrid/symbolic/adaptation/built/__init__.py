"""The rules for the builder's own DRSs, in order. They are few, since the tree has left little to guess."""

from hybrid.symbolic.adaptation.boxer import determiners, modifiers, names, phrases, pronouns
from hybrid.symbolic.adaptation.built import amounts, operators

RULES = (
    phrases.join_verbs,
    names.sort_names,
    names.place_names,
    operators.operators,
    operators.wh_words,
    amounts.amounts,
    determiners.partitives,
    modifiers.degrees,
    modifiers.ages,
    pronouns.corefer,
)
