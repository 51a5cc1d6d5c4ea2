"""Tags and lemmas for corpus sentences, from an NLTK tagger trained on the spot."""

from __future__ import annotations

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from nltk.tag.perceptron import PerceptronTagger

from hybrid.files import read_lines
from hybrid.lexicography.wordnet import WordNet

_POS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_INFLECTED = frozenset({"NNS", "NNPS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS"})
_FORMS_OF_BE = frozenset({"am", "are", "is", "'s", "'re", "'m"})
_ROUNDS = 3


class Word(NamedTuple):
    form: str
    tag: str
    lemma: str
    pos: str


class Tagger:
    def __init__(self, data: Path, wordnet: WordNet) -> None:
        sentences: list[list[tuple[str, str]]] = [[]]
        for line in read_lines(data / "syntax/ud-ewt/train.conllu.xz"):
            cells = line.split("\t")
            if cells[0].isdecimal():
                sentences[-1].append((cells[1], cells[4]))
            elif not line.strip():
                sentences.append([])
        self._wordnet, self._tagger = wordnet, PerceptronTagger(load=False)
        self._tagged: dict[tuple[str, ...], list[Word]] = {}
        # NLTK shuffles with the global generator.
        state = random.getstate()
        random.seed(0)
        self._tagger.train([sentence for sentence in sentences if sentence], nr_iter=_ROUNDS)
        random.setstate(state)

    def __call__(self, forms: Sequence[str]) -> list[Word]:
        key = tuple(forms)
        if key not in self._tagged:
            self._tagged[key] = [self._word(form.lower(), tag) for form, tag in self._tagger.tag(list(forms))]
        return self._tagged[key]

    def _word(self, form: str, tag: str) -> Word:
        pos = _POS.get(tag[:2], "")
        if pos == "v" and form in _FORMS_OF_BE:
            return Word(form, tag, "be", pos)
        return Word(form, tag, self._wordnet.lemma(form, pos, inflected=tag in _INFLECTED), pos)
