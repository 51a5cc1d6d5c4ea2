"""Choosing the AMR role of a link, frame by frame."""

from __future__ import annotations

from typing import NamedTuple

from hybrid.inversion import inverse
from hybrid.roles import is_amr_role
from hybrid.symbolic.lexicon import Lexicon, lookup
from hybrid.symbolic.sketch import GROUP, Link, Term
from hybrid.symbolic.tables import Table
from hybrid.symbolic.templates import is_frame
from hybrid.symbolic.translation.draft import Concept

# Which of a frame's numbered arguments a function takes when no row says.
_RANK = {"subject": 0, "sole": 0, "object": 1, "clause": 1, "first": 1, "second": 2, "indirect": 2}
_BY_CONCEPT = {
    "date-entity": "time",
    "temporal-quantity": "duration",
    "monetary-quantity": "money",
    "percentage-entity": "money",
    "date-interval": "time",
}


class Choice(NamedTuple):
    template: str
    source: str
    cue: str


class RoleChooser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def __call__(self, link: Link, head: Concept, dependent: Concept) -> Choice:
        if link.label.startswith(":"):
            return Choice(link.label, "lexical entry", "")
        if link.slot == "modifier":
            return Choice(*self._modifier(link, head, dependent), "modifier")
        if link.slot:
            return Choice(*self.argument(link.slot, link.source, head), link.slot)
        if link.word:
            return Choice(*self._preposition(link, head, dependent), link.word)
        return Choice(*self._thematic(link, head, dependent), link.label)

    def argument(self, slot: str, term: Term, head: Concept) -> tuple[str, str]:
        if not is_frame(head.label):
            return (
                ":domain" if slot in ("subject", "sole") else ":purpose" if slot == "clause" else ":mod"
            ), f"{slot} of a word without a frame"
        roles = self._lexicon.roles
        is_adjective = term.pos in ("a", "r")
        slots = (
            ["bearer"]
            if is_adjective and slot == "subject"
            else [slot, *{"sole": ["subject"], "clause": ["object"]}.get(slot, [])]
        )
        if found := lookup(*((roles, f"{head.label} {each}") for each in slots)):
            if not head.child(found[0][1:]):
                return found
        numbered = (self._lexicon.arguments.get(head.label) or "0 1 2").split()
        if is_adjective and "1" in numbered and (slot == "subject" or not head.child("ARG1")):
            return ":ARG1", "bearer of a property"
        rank = _RANK[slot]
        if slot == "indirect" and len(numbered) <= rank:
            return ":beneficiary", "indirect object"
        preferred = numbered[min(rank, len(numbered) - 1) :] + numbered[1:] + numbered
        free = next((number for number in preferred if not head.child(f"ARG{number}")), None)
        return (f":ARG{free}" if free else ":mod"), f"{slot} by rank"

    def _modifier(self, link: Link, head: Concept, dependent: Concept) -> tuple[str, str]:
        lexicon, word = self._lexicon, link.target
        host = "n" if link.source.pos == "n" else "a" if link.source.pos in ("a", "r") else "v"
        kind = self._class(word, dependent)
        if dependent.label == "have-degree-91":
            return ":ARG1-of", "degree"
        if dependent.label == "temporal-quantity" and word.lemma.endswith("-old"):
            return ":age", "age"
        if dependent.label == "ordinal-entity":
            return ":ord", "ordinal"
        if head.label == "have-org-role-91" and dependent.child("name") and not head.child("ARG1"):
            return ":ARG1", "name before an office"
        keys: list[tuple[Table, str]] = [
            (lexicon.modifiers, f"{dependent.label} {host}"),
            (lexicon.prepositions, f"<{host}-modifier> {kind}"),
        ]
        if word.pos == "n" and is_frame(head.label):
            keys.insert(1, (lexicon.roles, f"{head.label} modifier"))
        if found := lookup(*keys):
            is_core = found[0].startswith(":ARG") and not found[0].endswith("-of")
            if not is_core or (is_frame(head.label) and not head.child(found[0][1:])):
                return found
        if word.pos == "n":
            return (
                (":ARG1", "noun before a frame")
                if is_frame(head.label) and host == "n" and not head.child("ARG1")
                else (":mod", "compound")
            )
        if (host == "v" and (word.word or word.lemma).endswith("ly")) or (link.label == "Manner" and word.sense):
            return ":manner", "adverb"
        if link.label == "Degree":
            return ":degree", "adverb"
        if is_frame(dependent.label):
            return f":{inverse(self.argument('subject', word, dependent)[0][1:])}", "adjective with a frame"
        return ":mod", "modifier"

    def _preposition(self, link: Link, head: Concept, dependent: Concept) -> tuple[str, str]:
        lexicon, word, kind = self._lexicon, link.word, self._class(link.target, dependent)
        host = "v" if is_frame(head.label) else "n"
        by_frame = (lexicon.roles, f"{head.label} {word}")
        by_noun = (lexicon.attachments, f"{word} {host} {dependent.label}")
        by_head = (
            lexicon.prepositions,
            f"{word} from:{head.label if head.label.endswith('-91') else lexicon.noun_class(link.source.lemma)}",
        )
        by_class = [(lexicon.prepositions, f"{word} {kind} {host}"), (lexicon.prepositions, f"{word} {kind}")]
        plain = [(lexicon.prepositions, f"{word} any {host}"), (lexicon.prepositions, word)]
        if kind in ("time", "duration", "clause"):
            keys = (
                [*by_class, by_frame, *plain]
                if kind != "clause" or word not in ("to", "of", "in", "for", "from", "on")
                else [by_frame, *by_class, *plain]
            )
        else:
            keys = [*([by_head] if link.source.pos == "n" else []), by_frame, by_noun, *by_class, *plain]
        while found := lookup(*keys):
            template = self._placed(found[0], head)
            role = template.split()[0][1:]
            if not role.startswith("ARG") or role.endswith("-of") or (is_frame(head.label) and not head.child(role)):
                return template, found[1]
            keys = [key for key in keys if not found[1].endswith(f": {key[1]}")]
        role = f"prep-{word.replace(' ', '-')}"
        return (
            f":{role}" if is_amr_role(role) and (link.at < 0 or link.label == word) else ":mod"
        ), "preposition without a row"

    def _placed(self, template: str, head: Concept) -> str:
        """Some frames, such as sit-01, have a numbered role for their place."""
        role, _, rest = template.partition(" ")
        if (
            role == ":location"
            and rest
            and (own := self._lexicon.roles.get(f"{head.label} in")) == self._lexicon.roles.get(f"{head.label} on")
        ):
            if own and own.startswith(":ARG") and not head.child(own[1:]):
                return f"{own} {rest}"
        return template

    def _thematic(self, link: Link, head: Concept, dependent: Concept) -> tuple[str, str]:
        lexicon, role, term = self._lexicon, link.label, link.source
        kind = self._class(link.target, dependent)
        clues = (f" from:{head.label}", f" from:{lexicon.noun_class(term.lemma)}", f" {kind}", "")
        default = lookup(*((lexicon.prepositions, f"<{role}>{clue}") for clue in clues))
        template, source = default or (":mod", "role without a row")
        if is_frame(head.label):
            found = lookup((lexicon.roles, f"{head.label} {link.marker}"), (lexicon.roles, f"{head.label} {role}"))
            if (
                found
                and role == "Location"
                and found[0] in (lexicon.roles.get(f"{head.label} {word}") for word in ("to", "Destination"))
            ):
                return template, source  # where it happens, not where it goes
            if found and not head.child(found[0][1:]):
                return found
            if template.startswith("<"):
                slot = template.split()[0].strip("<>")
                if role == "Experiencer" and term.labelled("Agent", "Causer"):
                    slot = "object"
                return self.argument(slot, term, head)
            for word in (lexicon.word("marker", role) or "").split():
                found = lookup((lexicon.roles, f"{head.label} {word}"))
                if found and found[0].startswith(":ARG") and not head.child(found[0][1:]):
                    return found
        return (template.partition(" ")[2] or ":mod") if template.startswith("<") else template, source

    def _class(self, term: Term, node: Concept) -> str:
        """The broad kind of a dependent, on which the role of a preposition turns."""
        if term.operator == GROUP and term.links:
            term, node = term.links[0].target, node.edges[0][1] if node.edges else node
        if node.label in _BY_CONCEPT:
            return _BY_CONCEPT[node.label]
        if term.is_predicate and term.pos != "a":
            return "clause"
        if term.concept in ("i", "you", "he", "she", "we", "they"):
            return "person"
        return (
            self._lexicon.word("kind", node.label)
            or self._lexicon.noun_class(node.label if term.names else term.lemma)
            or "thing"
        )
