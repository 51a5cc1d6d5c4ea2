"""How corpora use words: which concept each becomes, and which role goes with each grammatical function."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from hybrid.graph import Graph
from hybrid.inversion import directed, inverse
from hybrid.lexicography.alignment import Triple, candidates, particles_after, template_of
from hybrid.lexicography.frames import Proposition
from hybrid.lexicography.tagging import Word
from hybrid.lexicography.votes import OTHER, Votes
from hybrid.roles import is_amr_role, is_numbered
from hybrid.symbolic.templates import is_frame

# Other prepositions become nodes in AMR, as in `:location (b / behind :op1 ...)`.
_ROLE_PREPOSITIONS = frozenset("about against as at by for from in into of on onto over to upon with".split())
_OTHER_PREPOSITIONS = frozenset(
    "after around before behind between down during like near off out through toward towards under up without".split()
)
_NOUN_PHRASE_TAGS = frozenset({"DT", "JJ", "JJR", "JJS", "NN", "NNP", "NNPS", "CD", "PRP$", "POS", "HYPH", "$", "PDT"})
_MODIFIER_ROLES = {
    "LOC": "location",
    "TMP": "time",
    "MNR": "manner",
    "DIR": "direction",
    "PRP": "purpose",
    "GOL": "destination",
    "COM": "accompanier",
}
# The functions of a verb's complements, by which of them are clauses.
_COMPLEMENTS = {
    (False,): ("object",),
    (True,): ("clause",),
    (False, False): ("indirect", "object"),
    (False, True): ("first", "second"),
}


class Usage:
    def __init__(self, stems: Mapping[str, set[str]]) -> None:
        self._stems = stems
        self.concepts: dict[str, Votes] = defaultdict(Votes)
        """By `lemma.pos`."""
        self.senses: dict[str, Votes] = defaultdict(Votes)
        """By `lemma.v clue`."""
        self.roles: dict[str, Votes] = defaultdict(Votes)
        """By `concept function`."""
        self.modifiers: dict[str, Votes] = defaultdict(Votes)
        """By `concept host`."""
        self.attachments: dict[str, Votes] = defaultdict(Votes)
        """By `preposition host object`."""

    def add_proposition(self, proposition: Proposition, words: Sequence[Word], weight: int) -> None:
        """`weight` is for the choice of frame, of which a frame's own examples say nothing."""
        verb = words[proposition.position]
        if verb.pos != "v":
            return
        if weight and proposition.frame.rpartition("-")[0] == verb.lemma:
            self.concepts[f"{verb.lemma}.v"][proposition.frame] += weight
        arguments = [
            (_MODIFIER_ROLES.get(role[5:], OTHER) if role.startswith("ARGM") else role, start)
            for role, start in proposition.arguments
        ]
        # PropBank also marks relative pronouns, the rest of a split argument, and links.
        arguments = [(role, start) for role, start in arguments if not role.startswith(("R-", "C-", "LI"))]
        self._add_arguments(proposition.frame, words, proposition.position, arguments, 1)

    def add_graph(self, graph: Graph, words: Sequence[Word], weight: int) -> None:
        labels = {node.id: node.label or "" for node in graph.nodes}
        edges = [directed(edge) for edge in graph.edges if edge.label and is_amr_role(edge.label)]
        places = self._add_concepts(graph, edges, words, weight)
        for head, position in places.items():
            label, others = labels[head], {node for node, place in places.items() if place != position}
            outward = [(role, target) for source, role, target in edges if source == head and target in others]
            inward = [(role, source) for source, role, target in edges if target == head and source in others]
            if words[position].pos == "v":
                self._add_verb(label, words, position, [(role, places[target]) for role, target in outward], weight)
            for role, other in outward + [(inverse(role).replace("domain-of", "mod"), node) for role, node in inward]:
                self._add_dependent(label, words, position, role, labels[other], places[other], weight)

    def _add_concepts(self, graph: Graph, edges: list[Triple], words: Sequence[Word], weight: int) -> dict[int, int]:
        """Returns the position of each node that only one word could have given."""
        found, nodes = candidates(graph, words, self._stems), {node.id: node for node in graph.nodes}
        places = {}
        for node, ((position, key), *rivals) in found.items():
            template, outermost = template_of(nodes[node], words[position], nodes, edges, found)
            self.concepts[key][template] += weight
            if not rivals:
                places[node] = position
                places.setdefault(outermost, position)
        return places

    def _add_verb(
        self, concept: str, words: Sequence[Word], verb: int, dependents: Sequence[tuple[str, int]], weight: int
    ) -> None:
        """Each of the `dependents` is a role and the position of its head word."""
        for phrasal in (f"{words[verb].lemma}-{particle}" for particle in particles_after(words, verb)):
            # A verb that keeps its plain frame before a particle is evidence against the phrasal one.
            if not concept.startswith(phrasal):
                self.concepts[f"{phrasal}.v"][OTHER] += weight
        if is_frame(concept):
            arguments = [(role, _phrase_start(words, at, verb)) for role, at in dependents if words[at].pos != "r"]
            self._add_arguments(concept, words, verb, arguments, weight)
            for clue in (clue for role, at in dependents if role != "ARG0" for clue in _clues(words, verb, at)):
                self.senses[f"{words[verb].lemma}.v {clue}"][concept] += weight

    def _add_arguments(
        self, frame: str, words: Sequence[Word], verb: int, arguments: Iterable[tuple[str, int]], weight: int
    ) -> None:
        before = next((word for word in reversed(words[:verb]) if word.pos != "r"), None)
        is_passive = words[verb].tag == "VBN" and not (before and before.lemma == "have")
        subjects: list[tuple[str, bool]] = []
        complements: list[tuple[str, bool]] = []
        for role, start in sorted(arguments, key=lambda pair: pair[1]):
            form, following = words[start].form, words[min(start + 1, len(words) - 1)]
            is_clause = (
                words[start].pos == "v"
                or (form in ("that", "whether", "if") and following.pos != "n")
                or (form == "to" and following.tag == "VB")
            )
            if form in _ROLE_PREPOSITIONS and not is_clause:
                self.roles[f"{frame} {'subject' if is_passive and form == 'by' else form}"][role] += weight
            elif form == "to" and not role.startswith("ARG"):
                continue
            elif role.startswith("ARG") and form not in _OTHER_PREPOSITIONS and words[start].pos != "r":
                (subjects if start < verb and not is_passive else complements).append((role, is_clause))
        if any(role == "ARG0" for role, _ in complements):
            return  # inverted, as after a quotation, or wrongly tagged
        if len(subjects) == 1 and not subjects[0][1]:
            self.roles[f"{frame} {'subject' if complements else 'sole'}"][subjects[0][0]] += weight
        slots = _COMPLEMENTS.get(tuple(is_clause for _, is_clause in complements), ())
        for slot, (role, _) in zip(slots, complements, strict=False):
            self.roles[f"{frame} {slot}"][role] += weight

    def _add_dependent(
        self, head: str, words: Sequence[Word], at: int, role: str, dependent: str, position: int, weight: int
    ) -> None:
        """The concept `head` is on the word `at`, and the concept `dependent` on the word at `position`."""
        host, word = words[at], words[position]
        start = _phrase_start(words, position, at)
        opening, kind = words[start], host.pos if host.pos in ("n", "v") else "a"
        is_before = 0 < at - position <= 3 and all(other.pos in ("a", "n") for other in words[position:at])
        if word.pos == "n" and position > at and opening.form in _ROLE_PREPOSITIONS:
            if kind != "v" and start == at + 1:
                self.roles[f"{head} {opening.form}"][role] += weight
            if kind == "v" or start == at + 1:
                key = f"{opening.form} {'v' if is_frame(head) else 'n'} {dependent}"
                self.attachments[key][OTHER if role.startswith("ARG") else role] += weight
        elif kind == "n" and is_before:
            if is_frame(head) and word.pos == "n":
                self.roles[f"{head} modifier"][role] += weight
            self.modifiers[f"{dependent} n"][OTHER if is_numbered(role) else role] += weight
        elif word.pos == "r" and kind != "n" and not is_numbered(role):
            self.modifiers[f"{dependent} {kind}"][role] += weight
        may_bear = position - at <= 2 and word.pos != "v" and opening.tag != "IN"
        if host.pos == "a" and is_frame(head) and role in ("ARG0", "ARG1", "ARG2") and may_bear:
            self.roles[f"{head} bearer"][role] += weight


def _clues(words: Sequence[Word], verb: int, dependent: int) -> list[str]:
    """What a word after a verb says of the verb's sense."""
    word, opening = words[dependent], words[_phrase_start(words, dependent, verb)].form
    if dependent < verb or word.pos not in ("n", "v"):
        return []
    if word.pos == "v":
        return ["<clause>"]
    return [opening] if opening in _ROLE_PREPOSITIONS | _OTHER_PREPOSITIONS else [word.lemma, "<object>"]


def _phrase_start(words: Sequence[Word], head: int, governor: int) -> int:
    """The first token of the phrase around a head word, with its preposition."""
    start, floor = head, governor + 1 if head > governor else 0
    while (
        start > floor
        and words[head].pos != "v"
        and words[start - 1].tag in _NOUN_PHRASE_TAGS
        and words[start].tag not in ("DT", "PRP", "PRP$")
    ):
        start -= 1
    return start - 1 if start > floor and words[start - 1].tag in ("IN", "TO", "RP") and head > governor else start
