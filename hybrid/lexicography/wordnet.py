"""WordNet 3.0, read from its database files."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hybrid.files import read_lines

_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# The lexicographer files whose nouns matter to the choice of a role.
_CLASSES = {
    4: "act", 5: "animal", 6: "artifact", 7: "attribute", 8: "body", 9: "cognition", 10: "communication", 11: "event",
    12: "feeling", 13: "food", 14: "group", 15: "location", 17: "location", 18: "person", 22: "act", 23: "quantity",
    26: "state", 27: "substance", 28: "time",
}  # fmt: skip
_FINER_CLASSES = {"clothing": "clothing", "footwear": "clothing", "spectacles": "clothing", "person": "person"}
"""By a word above the noun."""
_ENDINGS = {
    "n": (("s", ""), ("es", ""), ("ies", "y"), ("men", "man")),
    "v": (("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "a": (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    "r": (),
}


class Noun(NamedTuple):
    words: list[str]
    file: int
    parents: list[str]


class Sense(NamedTuple):
    key: str
    lemma: str
    pos: str
    number: int
    offset: str


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses: list[Sense] = []
        self.frequency: dict[str, Counter[str]] = defaultdict(Counter)
        for key, offset, number, count in map(str.split, read_lines(folder / "index.sense")):
            lemma, _, rest = key.partition("%")
            sense = Sense(key.removesuffix("::"), lemma.replace("_", "-"), _POS[rest[0]], int(number), offset)
            self.senses.append(sense)
            self.frequency[sense.lemma][sense.pos] += 2 * int(count) + 1
        self.noun_senses = sorted((sense for sense in self.senses if sense.pos == "n"), key=lambda sense: sense.number)
        """The commonest senses first."""
        self.nouns = {line[:8]: _noun(line) for line in read_lines(folder / "data.noun") if line[0].isdigit()}
        self.irregular = {
            (form, pos): lemma
            for pos, name in _FILES.items()
            for form, lemma, *_ in map(str.split, read_lines(folder / f"{name}.exc"))
        }

    def has(self, lemma: str, pos: str) -> bool:
        return pos in self.frequency.get(lemma, ())

    def lemma(self, word: str, pos: str, *, inflected: bool) -> str:
        if not inflected:
            return word
        stems = (word.removesuffix(old) + new for old, new in _ENDINGS[pos] if word.endswith(old))
        return self.irregular.get((word, pos)) or next((stem for stem in stems if self.has(stem, pos)), word)

    def ancestors(self, offset: str) -> Iterator[Noun]:
        """Nearest first."""
        queue = list(self.nouns[offset].parents)
        for parent in queue:
            yield self.nouns[parent]
            queue += self.nouns[parent].parents

    def noun_class(self, sense: Sense) -> str:
        return _CLASSES.get(self.nouns[sense.offset].file, "thing")

    @cached_property
    def noun_classes(self) -> dict[str, str]:
        """The class of each common noun's first sense."""
        classes: dict[str, str] = {}
        for sense in self.noun_senses:
            if sense.lemma in self.nouns[sense.offset].words and sense.lemma not in classes:
                above = [sense.lemma, *(ancestor.words[0] for ancestor in self.ancestors(sense.offset))]
                finer = (kind for word, kind in _FINER_CLASSES.items() if word in above)
                classes[sense.lemma] = next(finer, self.noun_class(sense))
        return classes


def _noun(line: str) -> Noun:
    fields = line.partition("|")[0].split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = zip(fields[end + 1 :: 4], fields[end + 2 :: 4], strict=False)
    parents = [offset for symbol, offset in pointers if symbol in ("@", "@i")]
    return Noun(fields[4:end:2], int(fields[1]), parents)
