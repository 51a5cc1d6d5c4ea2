"""From the sources to the tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from hybrid.errors import FileError, Place
from hybrid.lexicography import names, senses
from hybrid.lexicography.concepts import Concepts
from hybrid.lexicography.counting import count_usage
from hybrid.lexicography.frames import Frames
from hybrid.lexicography.roles import concept_roles, majority_roles
from hybrid.lexicography.tagging import Tagger
from hybrid.lexicography.word_lists import WordLists
from hybrid.lexicography.wordnet import WordNet
from hybrid.symbolic.tables import write_table

TABLES = {
    "arguments": ("frame numbers", "The numbered arguments of each frame."),
    "attachments": ("key role source", "The role of a preposition, by the kind of its head and by its object."),
    "classes": (
        "key class",
        "A noun's class; under word.pos, a word's usual part of speech if it is no noun; under word.name, given names.",
    ),
    "concepts": ("key template source", "The AMR of a word, by lemma and part of speech."),
    "demonyms": ("adjective place", "The place behind a nationality."),
    "inflections": ("form lemma pos", "The lemma of an irregular form."),
    "modifiers": ("key role source", "The role of a concept that modifies a noun, verb or adjective."),
    "names": ("name type title rank", "Names with their types and Wikipedia titles; rank 1 is the likeliest."),
    "roles": ("key role source", "The role that a concept gives to a function, preposition or thematic role."),
    "senses": ("key frame source", "The frame of a WordNet synset, or of a verb with a given object or preposition."),
    "units": ("unit template", "The quantity that a unit measures."),
}
"""The columns and the summary of each."""
_CREDIT = "Compiled by `hybrid lexicon`. CC BY-SA 4.0; README.md credits the sources."


def compile_lexicon(data: Path, wordnet_folder: Path, out: Path) -> None:
    if not (wordnet_folder / "index.sense").is_file():
        raise FileError(
            "WordNet 3.0 is not here; on Debian, install wordnet-base and wordnet-sense-index",
            Place(str(wordnet_folder)),
        )
    for name, rows in _rows(data, WordNet(wordnet_folder)).items():
        columns, summary = TABLES[name]
        write_table(out / f"{name}.tsv", f"{summary}\n{_CREDIT}", columns.split(), rows)


def _rows(data: Path, wordnet: WordNet) -> dict[str, Iterable[Sequence[object]]]:
    lists, frames, given = WordLists(data), Frames(data), names.given_names(data)
    usage = count_usage(data, Tagger(data, wordnet), lists, frames)
    concepts, named = Concepts(wordnet, lists, frames, usage), names.names(data, wordnet, given)
    templates, irregular = concepts.templates, wordnet.irregular.items()
    return {
        "arguments": ((frame, " ".join(numbers)) for frame, numbers in frames.arguments.items() if numbers),
        "attachments": majority_roles(usage.attachments, 6, 0.6),
        "classes": _classes(wordnet, given),
        "concepts": ((key, template, concepts.sources[key]) for key, template in templates.items()),
        "demonyms": names.demonyms(data, lists.pertainyms, named).items(),
        "inflections": (
            (form, lemma, pos) for (form, pos), lemma in irregular if form != lemma and (form + lemma).isalpha()
        ),
        "modifiers": majority_roles(usage.modifiers, 4, 0.5),
        "names": named,
        "roles": concept_roles(lists, frames, usage),
        "senses": chain(senses.by_synset(wordnet, frames, usage, templates), senses.by_clue(frames, usage, templates)),
        "units": lists.units.items(),
    }


def _classes(wordnet: WordNet, given_names: Iterable[str]) -> Iterator[tuple[str, str]]:
    yield from ((noun, kind) for noun, kind in wordnet.noun_classes.items() if noun.isalpha())
    for lemma, counts in wordnet.frequency.items():
        if lemma.isalpha() and (pos := counts.most_common(1)[0][0]) != "n":
            yield f"{lemma}.pos", pos
    yield from ((f"{name}.name", "given") for name in given_names)
