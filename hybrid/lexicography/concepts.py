"""The rows of the table of concepts: the AMR of each word."""

from __future__ import annotations

import re
from os.path import commonprefix

from hybrid.errors import HybridError
from hybrid.lexicography.frames import Frames
from hybrid.lexicography.usage import Usage
from hybrid.lexicography.votes import OTHER, TRUSTED_WEIGHT
from hybrid.lexicography.word_lists import WordLists
from hybrid.lexicography.wordnet import WordNet
from hybrid.symbolic.templates import is_frame, parse_template

_EVENT_CLASSES = ("act", "event", "communication", "cognition", "feeling", "state")
# In *look after* and the like, the particle is parsed as a preposition.
_PREPOSITIONAL_PARTICLES = ("after", "for", "upon", "with", "across")
_FRAME = re.compile(r"[^\s(]+-\d\d\b")
_NEGATED = re.compile(r"(?:un|non-?|in(?=[a-z]+(?:ble|ent|ate|ive)$)|im(?=[mp])|il(?=l)|ir(?=r))([a-z]{4,})")
_WORD_LISTS = "word lists"


class Concepts:
    """Each word's template and its source, by `lemma.pos`. Sources come least trusted first, and the later one wins."""

    def __init__(self, wordnet: WordNet, lists: WordLists, frames: Frames, usage: Usage) -> None:
        self.templates: dict[str, str] = {}
        self.sources: dict[str, str] = {}
        self._wordnet, self._lists, self._frames, self._usage = wordnet, lists, frames, usage
        self._classes = wordnet.noun_classes
        self._add_frames()
        self._add_usage("v", 1)
        self._add_derivations()
        self._add_lists()
        for pos in "nar":
            self._add_usage(pos, 2)
        self._add_negations()
        # A plain noun is its own concept without a row. A compound's row is what joins its words.
        for key in [key for key, template in self.templates.items() if key == f"{template}.n" and "-" not in key]:
            del self.templates[key]

    def _set(self, key: str, template: str, source: str) -> None:
        try:
            parse_template(template)
        except HybridError:
            return
        frames = _FRAME.findall(template)
        if " " not in key and all(frame in self._frames.arguments or frame.endswith("-91") for frame in frames):
            self.templates[key], self.sources[key] = template, source

    def _add_frames(self) -> None:
        has = self._wordnet.has
        for (lemma, pos), own in self._frames.aliases.items():
            is_event = self._classes.get(lemma) in _EVENT_CLASSES and lemma not in self._lists.plain
            if pos != "n" or (is_event and not has(lemma, "v")):
                self._set(f"{lemma}.{pos}", min(own, key=lambda frame: frame[:-3] != lemma), "PropBank")
        for frame in sorted(self._frames.arguments):
            stem, sense = frame[:-3], frame[-2:]
            if f"{stem}.v" not in self.templates and not sense.startswith("9") and not has(stem, "a"):
                self._set(f"{stem}.v", frame, "frame list")

    def _add_usage(self, pos: str, least_weight: int) -> None:
        for key, votes in self._usage.concepts.items():
            if not key.endswith(f".{pos}") or not key[0].isalpha():
                continue
            lemma, template = key[:-2], votes.winner
            is_trusted = votes.is_clear(TRUSTED_WEIGHT)
            is_listed = key in self.templates and self.sources[key] == _WORD_LISTS
            if template == OTHER:
                if is_trusted:
                    self.templates.pop(key, None)
            elif not (is_trusted if is_listed else votes.is_clear(least_weight)):
                continue
            elif pos != "v":
                is_actor = pos == "n" and self._classes.get(lemma) == "person" and lemma.endswith(("er", "or"))
                needs_person = is_actor and is_frame(template) and " " not in template
                self._set(key, f"person :ARG0-of {template}" if needs_person else template, votes.source)
            elif is_frame(template.split()[0]):
                self._set(key, template, votes.source)
                verb, _, particle = lemma.partition("-")
                if is_trusted and particle in _PREPOSITIONAL_PARTICLES:
                    self._set(f"{verb}+{particle}.v", template, votes.source)

    def _add_derivations(self) -> None:
        for noun, (verb, is_actor) in self._lists.derived.items():
            if noun != verb and noun not in self._lists.plain and (template := self.templates.get(f"{verb}.v")):
                if is_actor and self._classes.get(noun) == "person":
                    self._set(f"{noun}.n", f"person :ARG0-of {template.split()[0]}", "derivations")
                elif not is_actor and self._classes.get(noun) in _EVENT_CLASSES:
                    self._set(f"{noun}.n", template, "derivations")
        for adjective, noun in self._lists.pertainyms.items():
            is_alike = adjective.islower() and " " not in noun and len(commonprefix([adjective, noun])) >= 4
            if is_alike and f"{adjective}.a" not in self.templates:
                self._set(f"{adjective}.a", self.templates.get(f"{noun}.n", noun), "pertainyms")

    def _add_lists(self) -> None:
        lists, has = self._lists, self._wordnet.has
        for compound in sorted(lists.compounds):
            if has(compound, "n"):
                self._set(f"{compound}.n", compound, "concept list")
        for word, template in lists.verbalisations.items():
            for pos in [pos for pos in "na" if has(word, pos)] or "n":
                self._set(f"{word}.{pos}", template, _WORD_LISTS)
        for pos, templates in (("v", lists.light_verbs), ("n", lists.role_nouns)):
            for word, template in templates.items():
                self._set(f"{word}.{pos}", template, _WORD_LISTS)

    def _add_negations(self) -> None:
        """*Unkind* is *kind* with a polarity, wherever WordNet has both and the corpora say nothing."""
        wordnet = self._wordnet
        for match in filter(None, map(_NEGATED.fullmatch, wordnet.frequency)):
            lemma, base = match[0], match[1]
            if wordnet.has(lemma, "a") and wordnet.has(base, "a") and f"{lemma}.a" not in self.templates:
                verb = wordnet.lemma(base, "v", inflected=True) if base.endswith("ed") else ""
                template = self.templates.get(f"{base}.a") or self.templates.get(f"{verb}.v") or base
                if ":polarity" not in template:
                    self._set(f"{lemma}.a", f"{template} :polarity -", "negative prefix")
