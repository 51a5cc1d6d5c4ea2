"""Lexical adaptation (Bjerva et al. 2016, section 3.2): give words the entries that AMR needs."""

from __future__ import annotations

from hybrid.drs.structure import Drs
from hybrid.symbolic.adaptation import boxer, clauses, pmb
from hybrid.symbolic.adaptation.gather import gather
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch

_RULES = {"boxer": boxer.RULES + clauses.RULES, "pmb": pmb.RULES + clauses.RULES}


def adapt(drs: Drs, lexicon: Lexicon) -> Sketch:
    sketch = gather(drs, lexicon)
    for rule in _RULES[drs.dialect]:
        rule(sketch, lexicon)
    return sketch
