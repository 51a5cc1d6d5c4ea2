"""Tense, which AMR leaves out, and the days that are named from now."""

from __future__ import annotations

from hybrid.symbolic.adaptation.pmb.constants import DATE_PARTS
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.sketch import Sketch, Term

_TENSES = frozenset({"EQU", "TPR", "TSU", "TPROf", "EQUOf", "TCT", "TIN", "TAB", "EPR"})
_WITH_NOW = frozenset((role, "now") for role in _TENSES)
_TIME = "time.n.08"
_PRESENT = ("EQU", "now")


def stand_ins_for_now(sketch: Sketch, lexicon: Lexicon) -> None:
    """Release 4 of SBN cannot put a constant first, so it makes a referent of now."""
    for term in sketch.terms:
        if not term.lemma and _PRESENT in term.values:
            for link in term.links:
                link.target.values.append((f"{link.label}Of", "now"))
            sketch.drop(term)


def relative_days(sketch: Sketch, lexicon: Lexicon) -> None:
    """*Today* is the day that holds now, and *yesterday* and *tomorrow* abut it."""
    for day in sketch.terms:
        if day.synset == "day.n.03" and any(value == "now" for _, value in day.values) and day in sketch:
            later = [link.target for link in day.labelled("TAB")]
            neighbours = later + [link.source for link in day.incoming("TAB")]
            word = sketch.wording.said("yesterday", "tomorrow") or ("tomorrow" if later else "yesterday")
            day.values, day.lemma = [], word if neighbours else "today"
            day.settle(day.lemma, "relative day")
            for neighbour in neighbours:
                sketch.merge(day, neighbour)


def tense(sketch: Sketch, lexicon: Lexicon) -> None:
    """Tense is a time compared with now. A second present time on one event is the word *now*."""
    for term in sketch.terms if sketch.wording.said("now") else ():
        if sum(_PRESENT in link.target.values for link in term.labelled("Time")) > 1:
            term.modify(":time now")
    for time in sketch.terms:
        if time.lemma == "time" and time.synset == _TIME and time in sketch:
            if not _WITH_NOW.isdisjoint(time.values):
                for link in time.backlinks:
                    link.source.is_tensed = True
            time.values = [(role, value) for role, value in time.values if value != "now"]
            _untie(sketch, time)
            if time in sketch and not time.values and len(time.links) < 2:
                _bypass(sketch, time)


def _untie(sketch: Sketch, time: Term) -> None:
    """Forget how the times of two events compare, and let a time within a period be that period."""
    for link in time.links + time.backlinks:
        if link.label not in _TENSES:
            continue
        other = link.target if link.source is time else link.source
        if other.synset == _TIME and not any(role in DATE_PARTS for role, _ in other.values):
            link.cut()
        elif link.label in ("TIN", "TCT") and not time.values:
            sketch.merge(other, time)


def _bypass(sketch: Sketch, time: Term) -> None:
    """Drop a time that has no date. If it is before or after something, its event is."""
    for onward in time.links.copy():
        for link in time.backlinks.copy():
            link.move(target=onward.target)
            link.word = {"TPR": "before", "TSU": "after"}.get(onward.label, "")
    sketch.drop(time)
