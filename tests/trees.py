"""A short way to write a companion parse."""

from hybrid.syntax import Entity, Lexeme, Syntax

_UPOS = {"VB": "VERB", "MD": "AUX", "JJ": "ADJ", "RB": "ADV", "WR": "ADV", "IN": "ADP", "TO": "PART", "PO": "PART"}
_UPOS |= {"NN": "NOUN", "PR": "PRON", "WP": "PRON", "EX": "PRON", "WD": "PRON", "DT": "DET", "CD": "NUM", "CC": "CCONJ"}
_UPOS |= {"RP": "ADP", "UH": "INTJ"}


def syntax(words, *entities):
    """Words are `form/TAG/head/relation`, or `form=lemma/...`; heads count from 1. A bare mark is punctuation."""
    lexemes, start = [], 0
    for word in words.split():
        spelling, tag, head, relation = word.split("/") if "/" in word else (word, ".", "0", "punct")
        form, _, lemma = spelling.partition("=")
        upos = "PROPN" if tag == "NNP" else "AUX" if relation[:3] in ("aux", "cop") else _UPOS.get(tag[:2], "PUNCT")
        lexemes.append(Lexeme(form, start, start + len(form), lemma or form.lower(), upos, tag, int(head) - 1, relation))
        start += len(form) + 1
    text = " ".join(lexeme.form for lexeme in lexemes)
    return Syntax(text, tuple(lexemes), tuple(Entity(*entity) for entity in entities))
