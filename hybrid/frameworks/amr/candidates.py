"""The words that might express a node, each with a score for how well they match it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from hybrid.frameworks.amr.alignment import Alignment
from hybrid.frameworks.amr.names import name_behind
from hybrid.frameworks.amr.notation import PRONOUNS, is_abstract, is_constant
from hybrid.frameworks.amr.numerals import LONGEST_NUMBER, read_constant, starts_constant
from hybrid.frameworks.amr.words import CACHED_WORDS, closed_class, cues, evoked, lemmas
from hybrid.resolve.fragments import Span
from hybrid.symbolic.tables import shipped_table
from hybrid.symbolic.templates import split_sense

# Scores are on the scale of the placer's cost, which is the logarithm of a distance in tokens.
_NAME, _PHRASE, _SPELT, _DERIVED, _CUED = 16.0, 13.0, 10.0, 8.5, 7.0
_AUXILIARY_COST = 4.0
_PARTICLE_REACH = 6
_LEAST_LIKENESS = 0.66
_NEGATIVE_AFFIX = re.compile(r"^(?:un|in|im|il|ir|non|dis)(?=.{3})|(?<=...)less(?:ly|ness)?$")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_AFTER_AUXILIARY = {"do": re.compile(r"not|n't|you|i|we|they|he|she"), "have": re.compile(r"to|never|.+e[dn]")}


class Candidate(NamedTuple):
    score: float
    node: int
    span: Span


def spelt(alignment: Alignment) -> Iterator[Candidate]:
    """Names, numbers, and concepts that are forms or derivations of a word."""
    index = defaultdict(list)
    for position, word in enumerate(alignment.words):
        for stem, score in _stems(word).items():
            index[stem].append((position, score - _AUXILIARY_COST * _is_auxiliary(alignment.words, position, stem)))
    for node in alignment.seeking():
        label = alignment.labels[node]
        if node in alignment.names:
            yield from _names(alignment, node)
        elif is_constant(label):
            yield from _constants(alignment, node)
        elif not is_abstract(label):
            stem, sense = split_sense(label.lower())
            yield from (Candidate(score, node, (position, position)) for position, score in index.get(stem, ()))
            if "-" in stem:
                starts = [position for position, _ in index.get(stem.split("-")[0], ())]
                yield from _phrases(alignment.words, node, stem.split("-"), starts, is_frame=bool(sense))


def cued(alignment: Alignment, *, weak: bool) -> Iterator[Candidate]:
    """Function words, from the table of cues, where the earlier ones are the better."""
    for node in alignment.seeking():
        label = alignment.labels[node]
        is_question = label == "amr-unknown" and any(role == "polarity" for role, _ in alignment.parents[node])
        if words := ["?"] if is_question else cues(label, weak):
            for position, word in alignment.free_words():
                if word in words:
                    yield Candidate(_CUED - 0.05 * words.index(word), node, (position, position))


def similar(alignment: Alignment) -> Iterator[Candidate]:
    """Words that begin as the concept does, and names that are misspelt."""
    for node in alignment.seeking():
        label = alignment.labels[node]
        if node in alignment.names:
            yield from _misspelt_names(alignment, node)
        elif not is_constant(label) and not is_abstract(label):
            stem = split_sense(label.lower())[0]
            for position, word in alignment.free_words():
                shared = len(commonprefix([stem, word])) if stem[0] == word[0] else 0
                is_inside = min(len(stem), len(word)) >= 4 and (stem in word or word in stem)
                if is_inside or shared >= 4 or (shared == 3 and len(stem) <= 4):
                    yield Candidate(_CUED + 0.3 * shared, node, (position, position))


def is_negative_form(word: str, label: str) -> bool:
    """Whether the word negates the concept, as *unhappy* does `happy-01`."""
    affix = _NEGATIVE_AFFIX.search(word)
    return affix is not None and not (label.startswith(affix[0]) if affix.start() == 0 else "less" in label)


@lru_cache(CACHED_WORDS)
def _stems(word: str) -> dict[str, float]:
    if (pronoun := closed_class("pronoun", word)) in PRONOUNS:
        return {word: _SPELT, str(pronoun): _SPELT}
    positive = _NEGATIVE_AFFIX.sub("", word)
    bare = word.rstrip(".")
    derived = [split_sense(concept)[0] for concept in (*evoked(word), *evoked(positive))]
    stems = dict.fromkeys(
        (*derived, *lemmas(positive), bare, closed_class("title", bare) or bare), _DERIVED
    ) | dict.fromkeys(lemmas(word), _SPELT)
    return {stem: score for stem, score in stems.items() if stem not in PRONOUNS}


def _is_auxiliary(words: list[str], position: int, stem: str) -> bool:
    if stem not in _AFTER_AUXILIARY or position + 1 == len(words):
        return False
    following = words[position + 1]
    is_participle = stem == "have" and any(row[1] == "v" for row in shipped_table("inflections").rows(following))
    return is_participle or bool(_AFTER_AUXILIARY[stem].fullmatch(following))


def _phrases(
    words: list[str], node: int, pieces: list[str], starts: list[int], *, is_frame: bool
) -> Iterator[Candidate]:
    """A phrasal verb sits on its verb, and any other phrase spans its words."""
    for first in starts:
        last, found = first, words[first] == pieces[0]
        for piece in pieces[1:]:
            last += 1 + (words[last + 1 : last + 2] == ["-"])
            found = found and last < len(words) and piece in lemmas(words[last])
        if found and (not is_frame or words[first + 1] == "-"):
            yield Candidate(_PHRASE, node, (first, last))
        elif pieces[-1] in words[first + 1 : first + _PARTICLE_REACH]:
            yield Candidate(_SPELT + 1 if is_frame else _CUED, node, (first, first))
        elif is_frame:
            yield Candidate(_CUED, node, (first, first))


def _bare(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", text.lower())


def _names(alignment: Alignment, node: int) -> Iterator[Candidate]:
    name, words = _bare("".join(alignment.names[node])), alignment.words
    bare = list(map(_bare, words))
    for first in filter(bare.__getitem__, range(len(words))):
        text = ""
        for last in range(first, len(words)):
            text += bare[last]
            if text == name:
                yield Candidate(_NAME + last - first, node, (first, last))
            if text == name or not name.startswith(text):
                break
        for last in range(first, min(first + 2, len(words))):
            if (behind := name_behind(" ".join(words[first : last + 1]))) and _bare(behind) == name:
                yield Candidate(_NAME - 1 + last - first, node, (first, last))


def _misspelt_names(alignment: Alignment, node: int) -> Iterator[Candidate]:
    name, words = " ".join(alignment.names[node]).lower(), alignment.words
    matcher = SequenceMatcher(None, "", name)
    width = len(re.findall(r"[^\s-]+|-", name))
    for first, word in alignment.free_words():
        for last in range(first + max(width - 2, 0), min(first + width + 1, len(words))):
            if word[0].isalnum() and words[last][0].isalnum() and (word[0] == name[:1] or name in word):
                matcher.set_seq1(" ".join(words[first : last + 1]))
                if matcher.quick_ratio() >= _LEAST_LIKENESS and (likeness := matcher.ratio()) >= _LEAST_LIKENESS:
                    yield Candidate(_NAME * likeness, node, (first, last))


_starts_constant = lru_cache(CACHED_WORDS)(starts_constant)


def _constants(alignment: Alignment, node: int) -> Iterator[Candidate]:
    value, role, words = alignment.labels[node][1:-1].lower(), alignment.parents[node][0][0], alignment.words
    if role in ("polarity", "mode", "polite") or value in ("-", "+"):
        return
    wanted = (value, value.removeprefix("0"), read_constant([value], role))
    for first, word in enumerate(words):
        if word == value:
            yield Candidate(_SPELT + 1, node, (first, first))
        if _starts_constant(word):
            for last in range(first, min(first + LONGEST_NUMBER, len(words))):
                read = read_constant(words[first : last + 1], role)
                if read and read in wanted:
                    yield Candidate(_SPELT + 2 * (last - first), node, (first, last))
                elif not read and words[last] not in ("-", "and", "minus"):
                    break
