"""The rules for the builder's own DRSs, in order. They are few, since the tree has left little to guess."""

from hybrid.symbolic.adaptation.boxer import determiners, modifiers, names, phrases, pronouns
from hybrid.symbolic.adaptation.built import amounts, gather, idioms, operators, quotations

RULES = (
    phrases.join_verbs,
    names.sort_names,
    names.place_names,
    operators.operators,
    operators.wh_words,
    amounts.amounts,
    determiners.partitives,
    modifiers.degrees,
    idioms.idioms,
    modifiers.ages,
    quotations.speakers,
    pronouns.corefer,
    gather.settle_heads,
)
