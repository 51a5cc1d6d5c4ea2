"""Lexical adaptation (Bjerva et al. 2016, section 3.2): give words the entries that AMR needs."""

from __future__ import annotations

from hybrid.drs.structure import Drs
from hybrid.symbolic.adaptation import boxer, built, heads, pmb, speech
from hybrid.symbolic.adaptation.built.gather import gather as gather_built
from hybrid.symbolic.adaptation.gather import gather
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch

_CLAUSE_RULES = (
    heads.discourse_relations,
    heads.relative_clauses,
    heads.find_heads,
    speech.reported_speech,
    speech.moods,
)
_RULES = {"boxer": boxer.RULES + _CLAUSE_RULES, "pmb": pmb.RULES + _CLAUSE_RULES, "built": built.RULES}


def adapt(drs: Drs, lexicon: Lexicon) -> Sketch:
    sketch = gather_built(drs, lexicon) if drs.dialect == "built" else gather(drs, lexicon)
    for rule in _RULES[drs.dialect]:
        rule(sketch, lexicon)
    return sketch
