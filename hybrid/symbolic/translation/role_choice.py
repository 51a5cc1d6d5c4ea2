"""Choosing the AMR role of a link, frame by frame."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from hybrid.inversion import inverse
from hybrid.roles import is_amr_role, is_numbered
from hybrid.symbolic.lexicon import Key, Lexicon, lookup, matches
from hybrid.symbolic.sketch import GROUP, UNPLACED, Link, Term
from hybrid.symbolic.tables import CACHED_KEYS
from hybrid.symbolic.templates import is_frame
from hybrid.symbolic.translation.draft import Concept
from hybrid.symbolic.translation.numbers import BOUNDS

Found = tuple[str, str]
"""A template and its source."""

# Which of a frame's numbered arguments a function takes when no row says.
_RANK = {"subject": 0, "sole": 0, "object": 1, "clause": 1, "first": 1, "second": 2, "indirect": 2}
_STAND_INS = {"sole": "subject", "clause": "object"}
_WITHOUT_FRAME = {"subject": ":domain", "sole": ":domain", "clause": ":purpose"}
_CLASS_OF_CONCEPT = {
    "date-entity": "time",
    "date-interval": "time",
    "temporal-quantity": "duration",
    "monetary-quantity": "money",
    "percentage-entity": "money",
}


def _is_free(template: str, head: Concept) -> bool:
    """A numbered role needs a frame, and one that does not have it yet."""
    role = _numbered_role(template)
    return not role or (is_frame(head.label) and not head.child(role))


@lru_cache(CACHED_KEYS)
def _numbered_role(template: str) -> str | None:
    role = template.split()[0][1:]
    return role if is_numbered(role) else None


def _first_free(keys: Iterable[Key], head: Concept) -> Found | None:
    for found in matches(*keys):
        if _is_free(found[0], head):
            return found
    return None


def _frame_role(lexicon: Lexicon, frame: str, *cues: str) -> Found | None:
    return lookup(*((lexicon.roles, f"{frame} {cue}") for cue in cues))


def _usual_role(lexicon: Lexicon, role: str, concept: str, lemma: str, kind: str) -> tuple[str, str, str]:
    """The function that a thematic role stands for, if any; and its template and source where no frame has it."""
    clues = (f" from:{concept}", f" from:{lexicon.noun_class(lemma)}", f" {kind}", "")
    found = lookup(*((lexicon.prepositions, f"<{role}>{clue}") for clue in clues))
    template, source = found or (":mod", "role without a row")
    slot, _, template = template[1:].partition("> ") if template.startswith("<") else ("", "", template)
    return slot, template, source


class RoleChooser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._frame_role = lexicon.remembering(_frame_role)
        self._has_agent: dict[Term, bool] = {}

    def __call__(self, link: Link, head: Concept, dependent: Concept) -> tuple[Found, str]:
        """A link's template and its source, and the word or function that was the cue for it."""
        if link.label[:1] == ":":
            return (link.label, "lexical entry"), ""
        if link.slot == "modifier":
            return self._modifier(link, head, dependent), "modifier"
        if link.slot:
            return self.argument(link.slot, link.source, head), link.slot
        if link.word:
            return self._preposition(link, head, dependent), link.word
        return self._thematic(link, head, dependent), link.label

    def argument(self, slot: str, term: Term, head: Concept) -> Found:
        if not is_frame(head.label):
            return _WITHOUT_FRAME.get(slot, ":mod"), f"{slot} of a word without a frame"
        is_adjective = term.pos in ("a", "r")
        slots: tuple[str, ...] = (slot, _STAND_INS.get(slot, slot))
        if is_adjective and slot == "subject":
            # *Amused* and *amusing* share a frame, but not their bearer's role in it.
            is_affected = term.lemma.endswith("ed") and term.labelled("Experiencer")
            slots = () if is_affected else ("bearer",)
        found = self._frame_role(head.label, *slots)
        if found and _is_free(found[0], head):
            return found
        numbers = (self._lexicon.arguments.get(head.label) or "0 1 2").split()
        if is_adjective and "1" in numbers and (slot == "subject" or not head.child("ARG1")):
            return ":ARG1", "bearer of a property"
        rank = _RANK.get(slot, 1)
        if slot == "indirect" and len(numbers) <= rank:
            return ":beneficiary", "indirect object"
        preferred = numbers[min(rank, len(numbers) - 1) :] + numbers[1:] + numbers
        free = next((f":ARG{number}" for number in preferred if not head.child(f"ARG{number}")), ":mod")
        return free, f"{slot} by rank"

    def _modifier(self, link: Link, head: Concept, dependent: Concept) -> Found:
        lexicon, word = self._lexicon, link.target
        host = {"n": "n", "a": "a", "r": "a"}.get(link.source.pos, "v")
        if found := _construction(word, head, dependent):
            return found
        keys = [
            (lexicon.modifiers, f"{dependent.label} {host}"),
            *([(lexicon.roles, f"{head.label} modifier")] if word.pos == "n" else []),
            (lexicon.prepositions, f"<{host}-modifier> {self._class(word, dependent)}"),
        ]
        if found := _first_free(keys, head):
            return found
        if word.pos == "n":
            return (":ARG1", "noun before a frame") if host == "n" and _is_free(":ARG1", head) else (":mod", "compound")
        if (host == "v" and (word.word or word.lemma).endswith("ly")) or (link.label == "Manner" and word.sense):
            return ":manner", "adverb"
        if link.label == "Degree":
            return ":degree", "adverb"
        if is_frame(dependent.label):
            role = self.argument("subject", word, dependent)[0].split()[0]
            return f":{inverse(role[1:])}", "adjective with a frame"
        return ":mod", "modifier"

    def _preposition(self, link: Link, head: Concept, dependent: Concept) -> Found:
        lexicon, word, kind = self._lexicon, link.word, self._class(link.target, dependent)
        host = "v" if is_frame(head.label) else "n"
        by_frame = (lexicon.roles, f"{head.label} {word}")
        by_class = [(lexicon.prepositions, f"{word} {kind} {host}"), (lexicon.prepositions, f"{word} {kind}")]
        if kind == "clause" and word in lexicon.words("complementiser"):
            keys = [by_frame, *by_class]
        elif kind in ("time", "duration", "clause"):
            keys = [*by_class, by_frame]
        else:
            keys = [by_frame, (lexicon.attachments, f"{word} {host} {dependent.label}"), *by_class]
            if link.source.pos == "n":
                head_class = head.label if head.label.endswith("-91") else lexicon.noun_class(link.source.lemma)
                keys.insert(0, (lexicon.prepositions, f"{word} from:{head_class}"))
        keys += [(lexicon.prepositions, f"{word} any {host}"), (lexicon.prepositions, word)]
        if found := _first_free(keys, head):
            return self._placed(found[0], head), found[1]
        role = f"prep-{word.replace(' ', '-')}"
        is_preposition = is_amr_role(role) and (link.at == UNPLACED or link.label == word)
        return f":{role}" if is_preposition else ":mod", "preposition without a row"

    def _placed(self, template: str, head: Concept) -> str:
        """Some frames, such as sit-01, have a numbered role for their place, whatever its preposition."""
        role, _, rest = template.partition(" ")
        if role != ":location" or not rest:
            return template
        own, other = self._roles(head, "in", "on")
        return f"{own} {rest}" if own and own == other and is_numbered(own[1:]) and _is_free(own, head) else template

    def _roles(self, frame: Concept, *cues: str) -> list[str | None]:
        return [self._lexicon.roles.get(f"{frame.label} {cue}") for cue in cues]

    def _thematic(self, link: Link, head: Concept, dependent: Concept) -> Found:
        """The frame's own argument for the role; else the role's function, its prepositions, or its default."""
        lexicon, role, term = self._lexicon, link.label, link.source
        is_framed = is_frame(head.label)
        found = self._frame_role(head.label, link.marker, role) if is_framed else None
        # A Location is where it happens, not where it goes.
        is_goal = found and role == "Location" and found[0] in self._roles(head, "to", "Destination")
        if found and not is_goal and _is_free(found[0], head):
            return found
        kind = self._class(link.target, dependent)
        slot, default, source = lexicon.remembering(_usual_role)(role, head.label, term.lemma, kind)
        if not is_framed or is_goal:
            return default, source
        if role == "Co-Agent" and link.marker == "with" and "-with-" not in head.label and not self._has_third(head):
            return default, source
        if slot:
            slot = "object" if role == "Experiencer" and self._is_caused(term) else slot
            found = self.argument(slot, term, head)
            return (default, source) if found[0] == ":mod" else found
        marked = matches(
            *((lexicon.roles, f"{head.label} {word}") for word in (lexicon.word("marker", role) or "").split())
        )
        return next(
            (found for found in marked if is_numbered(found[0][1:]) and _is_free(found[0], head)), (default, source)
        )

    def _is_caused(self, verb: Term) -> bool:
        if verb not in self._has_agent:
            self._has_agent[verb] = bool(verb.labelled("Agent", "Causer"))
        return self._has_agent[verb]

    def _has_third(self, frame: Concept) -> bool:
        return "2" in (self._lexicon.arguments.get(frame.label) or "")

    def _class(self, term: Term, node: Concept) -> str:
        """The broad kind of a dependent, on which the role of a preposition turns."""
        if term.operator == GROUP and term.links and node.edges:
            term, node = term.links[0].target, node.edges[0].target
        if node.label in BOUNDS and (bounded := term.labelled(":op1")):
            return _CLASS_OF_CONCEPT.get((self._lexicon.units.get(bounded[0].target.lemma) or "-").split()[0], "thing")
        if node.label in _CLASS_OF_CONCEPT:
            return _CLASS_OF_CONCEPT[node.label]
        if term.is_predicate and term.pos != "a":
            return "clause"
        if term.concept in ("i", "you", "he", "she", "we", "they"):
            return "person"
        noun = node.label if term.names else term.lemma
        return self._lexicon.word("kind", node.label) or self._lexicon.noun_class(noun) or "thing"


def _construction(modifier: Term, head: Concept, dependent: Concept) -> Found | None:
    """The modifiers whose role follows from what they became."""
    if dependent.label == "have-degree-91":
        return ":ARG1-of", "degree"
    if dependent.label == "ordinal-entity":
        return ":ord", "ordinal"
    if dependent.label == "temporal-quantity" and modifier.lemma.endswith("-old"):
        return ":age", "age"
    if head.label == "have-org-role-91" and dependent.child("name") and not head.child("ARG1"):
        return ":ARG1", "name before an office"
    return None
