"""The rows of the table of senses: where a word's synset, object or preposition chooses its concept."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from hybrid.lexicography.frames import Frames
from hybrid.lexicography.usage import Usage
from hybrid.lexicography.votes import TRUSTED_WEIGHT, Votes
from hybrid.lexicography.wordnet import WordNet

_CONCRETE_CLASSES = ("animal", "artifact", "body", "food", "substance")
_BARE_FRAME = re.compile(r"\S+-\d\d")

Row = tuple[str, str, str]


def by_synset(wordnet: WordNet, frames: Frames, usage: Usage, templates: Mapping[str, str]) -> Iterator[Row]:
    """`templates` is each word's usual concept, by `lemma.pos`."""
    for sense in wordnet.senses:
        is_concrete = sense.pos == "n" and wordnet.noun_class(sense) in _CONCRETE_CLASSES
        # The insect is no flying, whatever the noun most often is.
        if is_concrete and _BARE_FRAME.fullmatch(templates.get(f"{sense.lemma}.n", "")):
            yield f"{sense.lemma}.n.{sense.number:02}", sense.lemma, "WordNet"
        elif classes := frames.sense_classes.get(sense.key):
            fitting = [frame for frame in frames.aliases.get((sense.lemma, "v"), ()) if frames.classes[frame] & classes]
            votes = usage.concepts.get(f"{sense.lemma}.v", Votes())
            best = max(fitting, key=votes.__getitem__, default=None)
            # The mappings have gaps: a word's first sense is not one of its rare frames.
            if best and (sense.number > 1 or 10 * (votes[best] + 1) > votes.total()):
                yield f"{sense.lemma}.v.{sense.number:02}", best, "VerbNet"


def by_clue(frames: Frames, usage: Usage, templates: Mapping[str, str]) -> Iterator[Row]:
    for key, votes in usage.senses.items():
        frame = votes.winner
        usual = templates.get(key.partition(" ")[0], frame)
        is_other_sense = frame != usual and frame[:-3] == usual[:-3]
        if is_other_sense and frame in frames.arguments and votes.is_clear(TRUSTED_WEIGHT, 0.65):
            yield key, frame, votes.source
