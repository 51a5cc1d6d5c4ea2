"""The table of irregular forms."""

from __future__ import annotations

from pathlib import Path

from hybrid.files import read_lines
from hybrid.symbolic.tables import write_table


def write_inflections(wordnet_folder: Path, out: Path) -> None:
    """WordNet's exceptions among single words, each with its part of speech."""
    rows = [
        (form, lemma, pos)
        for pos, name in (("n", "noun"), ("v", "verb"), ("a", "adj"), ("r", "adv"))
        for form, *lemmas in map(str.split, read_lines(wordnet_folder / f"{name}.exc"))
        for lemma in lemmas
        if form.isalpha() and lemma.isalpha() and form != lemma
    ]
    summary = (
        "The lemma of an irregular form.\nCompiled by `hybrid lexicon`. CC BY-SA 4.0; README.md credits the sources."
    )
    write_table(out / "inflections.tsv", summary, ("form", "lemma", "pos"), rows)
