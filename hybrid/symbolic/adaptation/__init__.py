"""Lexical adaptation (Bjerva et al. 2016, section 3.2): give words the entries that AMR needs."""

from __future__ import annotations

from collections.abc import Callable, Sequence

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


def adapt(drs: Drs, lexicon: Lexicon) -> Sketch:
    rules: Sequence[Callable[[Sketch, Lexicon], None]]
    if drs.dialect == "built":
        sketch, rules = gather_built(drs, lexicon), built.RULES
    else:
        sketch = gather(drs, lexicon)
        rules = (*(pmb.rules_for(sketch) if drs.dialect == "pmb" else boxer.RULES), *_CLAUSE_RULES)
    for rule in rules:
        rule(sketch, lexicon)
    return sketch
