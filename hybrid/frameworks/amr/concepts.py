"""From predicted labels to concepts. Where the parser has only copied a word, the lexicon may know better."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix

from hybrid.frameworks.amr.draft import Draft
from hybrid.frameworks.amr.notation import USUAL_SENSE, is_abstract, literal
from hybrid.frameworks.amr.words import CACHED_WORDS, closed_class, evoked, is_listed, lemmas, usual_frame
from hybrid.inversion import is_inverted
from hybrid.roles import is_numbered
from hybrid.symbolic.tables import shipped_table
from hybrid.symbolic.templates import Template, parse_template, split_sense
from hybrid.tokens import Token

_SHORTEST_ROOT = 5
_SEPARATORS = re.compile(r'[\s"()/:~#\\+-]+')


def choose_concepts(draft: Draft, known: Container[str]) -> None:
    labels, spans = draft.labels, draft.spans
    predicates = {source for source, role, _ in draft.triples if is_numbered(role)}
    for node in draft.concepts.copy():
        if (
            split_sense(labels[node])[1] not in ("", USUAL_SENSE)
            and labels[node] in known
            and not is_listed(labels[node])
        ):
            continue  # a frame of the training corpus's own
        word = draft.tokens[spans[node][1]].form.lower()
        if labels[node].count("-") > 1:
            labels[node] = _without_absent_particle(labels[node], word, draft.tokens)
        labels[node], template = _reading(labels[node], word, node in predicates)
        if template and spans.count(spans[node]) == 1:
            labels[node] = template.concept or labels[node]
            _grow(draft, node, template)


def _without_absent_particle(label: str, word: str, tokens: Sequence[Token]) -> str:
    stem, sense = split_sense(label)
    verb, particle = stem.partition("-")[0], stem.rpartition("-")[2]
    is_phrasal = sense and not is_abstract(label) and verb in lemmas(word) and usual_frame(verb)
    is_absent = is_phrasal and all(token.form.lower() != particle for token in tokens)
    return f"{verb}-{USUAL_SENSE}" if is_absent else label


def _grow(draft: Draft, node: int, template: Template) -> None:
    for role, branch in template.branches:
        other = draft.add(literal(branch) if isinstance(branch, str) else branch.concept or "thing", node)
        draft.triples.append((other, role.removesuffix("-of"), node) if is_inverted(role) else (node, role, other))
        if isinstance(branch, Template):
            _grow(draft, other, branch)


@lru_cache(CACHED_WORDS)
def _reading(label: str, word: str, has_arguments: bool) -> tuple[str, Template | None]:
    """The concept, and what the lexicon would put in its place if the word has no other node."""
    stem, sense = split_sense(label)
    stem = _SEPARATORS.sub("-", stem.lower()).strip("-") or "thing"
    if sense:
        return _frame(stem, sense, word), None
    if stem not in lemmas(word):
        if len(commonprefix([stem, word])) < _SHORTEST_ROOT or not stem.isalpha():
            return stem, None
        if not _is_word(stem):  # a wrong edit: explanate
            return next(iter(evoked(word)), word if _is_word(word) else stem), None
    stem = _singular(stem) if stem == word else stem
    frames = filter(is_listed, evoked(word) if has_arguments else ())
    return next(frames, stem), _only_template(stem)


def _is_word(lemma: str) -> bool:
    return bool(shipped_table("classes").get(lemma) or shipped_table("classes").get(f"{lemma}.pos"))


def _only_template(lemma: str) -> Template | None:
    """What a word that is no verb means in all its parts of speech, if that is not just itself."""
    concepts = shipped_table("concepts")
    texts = {text for pos in "nar" if (text := concepts.get(f"{lemma}.{pos}"))}
    is_open = concepts.get(f"{lemma}.v") or closed_class("adverb", lemma)
    return parse_template(texts.pop()) if len(texts) == 1 and lemma not in texts and not is_open else None


def _frame(stem: str, sense: str, word: str) -> str:
    """Fill in a usual sense, and mend a frame that PropBank lacks or that an irregular form has misled to."""
    frame = f"{stem}-{sense}"
    if is_abstract(frame):
        return frame
    verb = next((lemma for lemma, pos in shipped_table("inflections").rows(word) if pos == "v"), None)
    if verb and word.startswith(stem) and stem not in lemmas(word):  # flown is not from flow
        return usual_frame(verb) or f"{verb}-01"
    if sense != USUAL_SENSE and is_listed(frame):
        return frame
    return next(filter(None, _frames(stem, word)), f"{stem}-01")


def _frames(stem: str, word: str) -> Iterator[str | None]:
    yield usual_frame(stem)
    yield usual_frame(stem.replace("-", ""))
    particles = "".join(stem.partition("-")[1:])
    yield from (usual_frame(lemma + particles) for lemma in lemmas(word))
    yield from (concept for concept in evoked(word) if is_listed(concept))
    yield from map(usual_frame, lemmas(word))
    yield from evoked(word)


def _singular(word: str) -> str:
    """A plural that is a noun in its own right stays, and so do Latin ones such as *media*."""
    lemma = next((lemma for lemma, pos in shipped_table("inflections").rows(word) if pos == "n"), None)
    return lemma if lemma and not word.endswith("a") and not shipped_table("classes").get(word) else word
