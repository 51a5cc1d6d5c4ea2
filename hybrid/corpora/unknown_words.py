"""The predicates of words that the English Resource Grammar lacks, rewritten as in the MRP data."""

from __future__ import annotations

import re

from hybrid.symbolic.lexicon import shipped_lexicon

_UNKNOWN = re.compile(r"_(?P<form>.+)/(?P<tag>[a-z$]+)_u_unknown", re.IGNORECASE)
_PARTS_OF_SPEECH = {"V": "v", "J": "a", "R": "a"}
# For each inflected tag, its rewritings. The first that gives a known word wins, or else the first that applies.
_PLURAL = (("ies$", "y"), ("(ss|sh|ch|x|z)es$", r"\1"), ("men$", "man"), ("(?<![su])s$", ""), ("es$", ""))
_PARTICIPLE = (
    ("ied$", "y"),
    (r"([bdgmnprt])\1(?:ed|ing)$", r"\1"),
    ("(at|[cguvz]|[^s]s|[^aeiolr]l)(?:ed|ing)$", r"\1e"),
    ("(?:ed|ing)$", ""),
    ("(?:ed|ing)$", "e"),
)
_INFLECTIONS = {"NNS": _PLURAL, "VBZ": _PLURAL, "VBD": _PARTICIPLE, "VBN": _PARTICIPLE, "VBG": _PARTICIPLE}


def known_form(predicate: str) -> str:
    """An unknown word's predicate with a guessed lemma. Any other stays as it is.

    >>> known_form("_jocks/NNS_u_unknown"), known_form("_gored/VBN_u_unknown")
    ('_jock_n_unknown', '_gore_v_unknown')
    """
    match = _UNKNOWN.fullmatch(predicate)
    if match is None:
        return predicate
    form, tag = match["form"].lower(), match["tag"].upper()
    pos = _PARTS_OF_SPEECH.get(tag[0], "n")
    stems = [re.sub(ending, new, form) for ending, new in _INFLECTIONS.get(tag, ()) if re.search(ending, form)]
    known = (stem for stem in stems if _is_word(stem, pos))
    return f"_{next(known, stems[0] if stems else form) or form}_{pos}_unknown"


def _is_word(lemma: str, pos: str) -> bool:
    lexicon = shipped_lexicon()
    return bool(
        lexicon.classes.get(lemma)
        if pos == "n"
        else lexicon.concept(f"{lemma}.v") or lexicon.classes.get(f"{lemma}.pos") == "v"
    )
