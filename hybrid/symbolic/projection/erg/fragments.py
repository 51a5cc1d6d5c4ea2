"""The questions about each word: whether it has a fragment, and its label, shape, spans and stem."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from hybrid.resolve.edits import Edit
from hybrid.resolve.fragments import MAIN, STEM, Fragment
from hybrid.symbolic.projection.erg.work import ARC, ErgWork, Gold, read_shape, shape_of
from hybrid.symbolic.projection.questions import NONE, SITUATION, Case, Question
from hybrid.symbolic.projection.spans import FIRSTS, LASTS
from hybrid.tokens import spell

AS_LEMMA = "lemma"
_EDIT = r"(lower|keep|token-lower|token|bare|spaced|title|listed)(,[^\s,]*){3}"


def _of_fragment(describe: Callable[[Fragment], str]) -> Callable[[ErgWork, Gold, int], list[str]]:
    return lambda work, gold, word: [describe(fragment)] if (fragment := gold.fragments[word]) else []


def _word_text(fragment: Fragment) -> str:
    return " ".join([fragment.word.label or "", *(f"{name}={value}" for name, value in fragment.word.properties)])


def _shape_text(fragment: Fragment) -> str:
    ports = [part.port for part in fragment.shape.parts]
    return " ".join(ports + [f"{arc.source},{arc.label},{arc.target}" for arc in fragment.shape.arcs])


def _word_cases(work: ErgWork) -> Iterator[Case]:
    return ((word, work.situations[word]) for word, answer in work.answers["node"].items() if answer != NONE)


def _fragment_cases(work: ErgWork) -> Iterator[Case]:
    facts, children = work.facts, work.skeleton.children
    for word, answer in work.answers["word"].items():
        conjuncts = sum([facts[child].relation == "conj" for child in children[word]])
        yield word, (*work.situations[word], answer, str(min(conjuncts, 2)))


def _span_cases(work: ErgWork) -> Iterator[Case]:
    for word, answer in work.answers["word"].items():
        shape = shape_of(work, word)
        for port in read_shape(shape)[0]:
            yield (word, port), (*work.situations[word], answer, shape, port)


def _span_truth(work: ErgWork, gold: Gold, key: tuple[int, str]) -> list[str]:
    word, port = key
    fragment = gold.fragments[word]
    for part, (start, end) in zip(fragment.shape.parts, fragment.spans, strict=True) if fragment else ():
        if part.port == port:
            firsts = [name for name, find in FIRSTS.items() if min(find(work.phrases, word), word) == start]
            lasts = [name for name, find in LASTS.items() if max(find(work.phrases, word), word) == end]
            return [f"{first} {last}" for first in firsts for last in lasts]
    return []


def _stem_cases(work: ErgWork) -> Iterator[Case]:
    answers = work.answers["word"].items()
    return ((word, (*work.situations[word], answer)) for word, answer in answers if STEM in answer)


_edit_between = cache(Edit.between)


def _stem_truth(work: ErgWork, gold: Gold, word: int) -> list[str]:
    fragment, tokens = gold.fragments[word], work.skeleton.tokens
    if fragment is None or not fragment.word.takes_stem:
        return []
    edit = _edit_between(tokens[word].form, spell(tokens, *fragment.spans[0]), fragment.stem)
    return [AS_LEMMA] * (fragment.stem == work.facts[word].lemma) + [",".join(edit)]


NODE = Question(
    "node",
    SITUATION,
    lambda work: enumerate(work.situations),
    lambda work, gold, word: ["node" if gold.fragments[word] else NONE],
    "node",
    f"node|{NONE}",
    "relation upos, glue relation, lemma relation, form after, form before, lemma relation head.upos,"
    "lemma relation head.lemma, relation head.role lemma, lemma relation head.relation, lemma head.marker relation",
)
WORD = Question(
    "word",
    SITUATION,
    _word_cases,
    _of_fragment(_word_text),
    STEM,
    r"[^\s=]+( [^\s=]+=[^\s=]+)*",
    "upos, tag, tag roles complements, tag relation, ending upos, lemma upos, form tag, particle, concept,"
    "lemma particle,"
    "lemma complements, form relation, lemma head.upos head.relation, lemma head.role, form after, form before",
)
SHAPE = Question(
    "shape",
    (*SITUATION, "word", "conjuncts"),
    _fragment_cases,
    _of_fragment(_shape_text),
    MAIN,
    rf"\*( [^\s,]+)*( {ARC})*",
    "upos determiner, tag determiner relation, word, word determiner relation, form tag, word relation conjuncts,"
    "relation head.upos, role relation marker, glue relation, form relation, tag relation marker complements",
)
SPAN = Question(
    "span",
    (*SITUATION, "word", "shape", "port"),
    _span_cases,
    _span_truth,
    "word word",
    f"({'|'.join(FIRSTS)}) ({'|'.join(LASTS)})".replace(".", r"\."),
    "port, port glue, port relation, port word, port relation determiner, port form, port form before, port form after,"
    "port relation head.relation, port tag complements",
)
STEM_EDIT = Question(
    "stem",
    (*SITUATION, "word"),
    _stem_cases,
    _stem_truth,
    AS_LEMMA,
    f"{AS_LEMMA}|{_EDIT}",
    "tag, word, word tag, tag ending, form, form word, form before",
)
