"""A quantity or a measure is a referent of its own in the bank, and a value of its noun in AMR."""

from __future__ import annotations

from hybrid.symbolic.adaptation.pmb.constants import AMOUNTS, BOUNDS, VAGUE
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch


def bounds(sketch: Sketch, lexicon: Lexicon) -> None:
    """*More than 150* is one quantity compared with another."""
    for term in sketch.terms:
        if term.values:
            continue
        # Clause format has no MOR, and swaps the arguments of LES instead.
        for link in term.incoming("LES", "LEQ"):
            if link.source.value("quant"):
                link.reverse(f"{link.label}Of")
        for link in term.labelled(*BOUNDS) if term.synset in AMOUNTS else ():
            if link.label != "Quantity" and (number := link.target.value("quant")) and not link.target.links:
                term.values.append((BOUNDS[link.label], number))
                sketch.drop(link.target)


def measures(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        for amount in [link.target for link in term.labelled("Quantity")] if term.links else ():
            has_unit = amount.labelled("Unit") or amount.value("unit")
            if amount.synset in AMOUNTS and len(amount.backlinks) == 1 and not has_unit:
                sketch.merge(term, amount)
        for link in term.labelled("Unit"):
            term.lemma, term.sense = link.target.lemma, link.target.sense
            sketch.merge(term, link.target)
        if unit := term.value("unit"):
            term.lemma = unit.replace("_", "-")
            term.values.remove(("unit", unit))


def vague_amounts(sketch: Sketch, lexicon: Lexicon) -> None:
    for term in sketch.terms:
        while sign := term.value(VAGUE):
            term.values.remove((VAGUE, sign))
            words = (lexicon.word("amount", sign) or sign).split()
            word = sketch.wording.said(*words) or words[0]
            if term.synset in AMOUNTS and not term.links:
                term.settle(word, "amount")
                for link in term.incoming("Value") if sign != "?" else ():
                    link.label = ":degree" if link.source.pos == "a" else link.label
            else:
                term.modify(f":quant {word}")
