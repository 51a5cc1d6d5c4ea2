"""Compiles `erg1214.tsv` from the semantic interfaces of two releases of the English Resource Grammar.

`python -m hybrid.lexicography.erg_releases DATA OUT` writes it alone, in the folder OUT.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hybrid.frameworks.semi import SURFACE_PREDICATE, read_synopses
from hybrid.symbolic.tables import write_table

# What the interfaces cannot show: the abstract predicates, and the words that were abstract in 1214.
_ABSTRACT = {
    "basic_numbered_hour": "numbered_hour",
    "basic_free_relative_q": "free_relative_q",
    "defdate_q": "def_explicit_q",
    "def_poss_q": "def_explicit_q",
    "minute_n": "minute",
    "unspec_a": "unspec_adj",
    "more_comp": "comp",
    "_more_x_comp": "comp",
    "_less_x_comp": "comp_less",
    "_as_p_comp": "comp_equal",
    "_so_x_comp": "comp_so",
    "_too_x_comp": "comp_too",
    "_enough_x_comp": "comp_enough",
}
_STATIC_SENSES = ("state", "loc")
_OPEN_CLASSES = "nva"
# Subordinators and degree words have moved between these parts of speech.
_FORMER_CLASSES = {"p": "x", "x": "pa", "a": "x"}


def write_erg1214(data: Path, out: Path) -> None:
    old, new = (
        {synopsis.predicate for synopsis in read_synopses(data / f"eds/semi/erg{release}.tar.xz")}
        for release in ("1214", "2025")
    )
    summary = "The predicates of ERG 2025 that had another name in ERG 1214.\nCompiled from their SEM-Is (MIT licence)."
    write_table(out / "erg1214.tsv", summary, ("2025", "1214"), (dict(renamed(old, new)) | _ABSTRACT).items())


def renamed(old: set[str], new: set[str]) -> Iterator[tuple[str, str]]:
    """Each new predicate that the old release would not have used, with the nearest that it had."""
    senses: dict[tuple[str, str], list[str]] = defaultdict(list)
    for match in filter(None, map(SURFACE_PREDICATE.fullmatch, sorted(old))):
        senses[match["lemma"], match["pos"]].append(match[0])
    # The interface leaves out some senses of prepositions, so each is tried with all.
    static = {f"_{lemma}_p_{sense}" for lemma, pos in senses if pos == "p" for sense in _STATIC_SENSES}
    for match in filter(None, map(SURFACE_PREDICATE.fullmatch, sorted(new | static))):
        predicate, lemma, pos = match[0], match["lemma"], match["pos"]
        if predicate in old and predicate not in static:
            continue
        former = _FORMER_CLASSES.get(pos, "")
        subordinators = senses[lemma, "x"] if (pos, match["sense"]) == ("p", "1") else []
        if (
            choices := subordinators
            or senses[lemma, pos]
            or [each for other in former for each in senses[lemma, other]]
        ):
            nearest = max(choices, key=lambda choice: _likeness(predicate, choice))
            yield from [(predicate, nearest)] * (nearest != predicate)
        elif pos in _OPEN_CLASSES and lemma.isalpha():
            yield predicate, f"_{lemma}_{pos}_unknown"


def _likeness(predicate: str, choice: str) -> tuple[int, bool, int]:
    """Senses are alike if they select the same prepositions. Failing that, the plainest sense is the likeliest."""
    ours, theirs = (
        set("-".join(name.split("_")[3:]).split("-")) - {"", *_STATIC_SENSES} for name in (predicate, choice)
    )
    return len(ours & theirs), choice.endswith("_1") or choice.count("_") == len("_p"), -len(choice)


if __name__ == "__main__":
    write_erg1214(*map(Path, sys.argv[1:]))
