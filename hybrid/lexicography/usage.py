"""How corpora use words: which concept each becomes, and which role goes with each grammatical function."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from os.path import commonprefix

from hybrid.graph import Graph, Node
from hybrid.inversion import directed, inverse
from hybrid.lexicography.frames import Proposition
from hybrid.lexicography.tagging import Word
from hybrid.lexicography.word_lists import role_template
from hybrid.roles import is_amr_role, is_numbered
from hybrid.symbolic.templates import is_frame

Counts = dict[str, Counter[str]]

# Other prepositions become nodes in AMR, as in `:location (b / behind :op1 ...)`.
_ROLE_PREPOSITIONS = frozenset("about against as at by for from in into of on onto over to upon with".split())
_OTHER_PREPOSITIONS = frozenset(
    "after around before behind between down during like near off out through toward towards under up without".split()
)
_PARTICLES = frozenset(
    """about across after along apart around aside away back by down for forward in off on out over through to together
    up upon with""".split()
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
_PRONOUNS = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they", "people": "person"}
_NEGATIVE = re.compile(r"(?:un|in|im|il|ir|non|dis)(.{3,})|(.{3,})less")
# The functions of a verb's complements, by which of them are clauses.
_COMPLEMENTS = {
    (False,): ("object",),
    (True,): ("clause",),
    (False, False): ("indirect", "object"),
    (False, True): ("first", "second"),
}
_SUFFIX = re.compile(
    r".{0,2}?(?:s|y|e|al|ed|en|er|or|ee|ic|an|ar|ing|ion|ity|ive|ous|ful|ist|ism|ant|ent|ary|ory|ure|age|ish|ness|ment|[ae]nce|[ai]ble)(?:ly)?|ly|"
)
OTHER = "other"


class Usage:
    def __init__(self, stems: Mapping[str, set[str]]) -> None:
        self._stems = stems
        self.concepts: Counts = defaultdict(Counter)
        """By `lemma.pos`."""
        self.senses: Counts = defaultdict(Counter)
        """By `lemma.v clue`."""
        self.roles: Counts = defaultdict(Counter)
        """By `concept function`."""
        self.modifiers: Counts = defaultdict(Counter)
        """By `concept host`."""
        self.attachments: Counts = defaultdict(Counter)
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
        self._add_arguments(
            proposition.frame,
            words,
            proposition.position,
            [pair for pair in arguments if pair[0][:2] not in ("R-", "C-", "LI")],
            1,
        )

    def add_graph(self, graph: Graph, words: Sequence[Word], weight: int) -> None:
        anchors = self._anchor(graph, words)
        nodes = {node.id: node for node in graph.nodes}
        edges = [directed(edge) for edge in graph.edges if edge.label and is_amr_role(edge.label)]
        places = {}
        for node, found in anchors.items():
            for position, key in found[:1]:
                template, stand_in = _template(nodes[node], words[position], nodes, edges, anchors)
                self.concepts[key][template] += weight
                if len(found) == 1:
                    places[node] = position
                    places.setdefault(stand_in, position)
        for position, word in enumerate(words):
            # A verb that keeps its plain frame before a particle is evidence against the phrasal one.
            for node in (node for node, place in places.items() if place == position and word.pos == "v"):
                for particle in _particles(words, position):
                    if not (nodes[node].label or "").startswith(f"{word.lemma}-{particle}"):
                        self.concepts[f"{word.lemma}-{particle}.v"][OTHER] += weight

        for head, position in places.items():
            label = nodes[head].label or ""
            outward = [
                (role, target)
                for source, role, target in edges
                if source == head and places.get(target, position) != position
            ]
            inward = [
                (inverse(role).replace("domain-of", "mod"), source)
                for source, role, target in edges
                if target == head and places.get(source, position) != position
            ]
            if words[position].pos == "v" and is_frame(label):
                arguments = [
                    (role, _phrase_start(words, places[target], position))
                    for role, target in outward
                    if words[places[target]].pos != "r"
                ]
                self._add_arguments(label, words, position, arguments, weight)
                self._add_clues(
                    label, words, position, [places[target] for role, target in outward if role != "ARG0"], weight
                )
            for role, other in outward + inward:
                self._add_dependent(label, words, position, role, nodes[other].label or "", places[other], weight)

    def _anchor(self, graph: Graph, words: Sequence[Word]) -> dict[int, list[tuple[int, str]]]:
        """The tokens that each node could come from, each with its key in the table of concepts."""
        exact, loose = defaultdict(list), defaultdict(list)
        for position, word in enumerate(words):
            key = f"{word.lemma}.{word.pos}"
            exact[_PRONOUNS.get(word.form, word.lemma)].append((position, key))
            negative = _NEGATIVE.fullmatch(word.lemma)
            for stem in sorted(
                {word.form, *self._stems.get(word.lemma, ()), *filter(None, negative.groups() if negative else ())}
            ):
                loose[stem].append((position, key))
            for particle in _particles(words, position) if word.pos == "v" else ():
                exact[f"{word.lemma}-{particle}"].append((position, f"{word.lemma}-{particle}.v"))
            if word.pos == "n" and position:
                phrase = f"{words[position - 1 - (words[position - 1].form == '-' and position > 1)].form}-{word.lemma}"
                exact[phrase].append((position, f"{phrase}.n"))
        stems = {node.id: re.sub(r"-\d\d$", "", node.label or "") for node in graph.nodes if node.label != "name"}
        anchors = {node: exact[stem] for node, stem in stems.items() if exact.get(stem)}
        taken = {position for found in anchors.values() for position, _ in found}
        for node, stem in stems.items():
            alike = [
                (position, f"{word.lemma}.{word.pos}")
                for position, word in enumerate(words)
                if word.pos and word.lemma[:4] == stem[:4] and _is_derived(word.lemma, stem)
            ]
            if node not in anchors and (free := [pair for pair in loose.get(stem) or alike if pair[0] not in taken]):
                anchors[node] = free
        return anchors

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

    def _add_clues(self, frame: str, words: Sequence[Word], verb: int, dependents: Iterable[int], weight: int) -> None:
        for position in dependents:
            opening = words[_phrase_start(words, position, verb)].form
            if position > verb and words[position].pos in ("n", "v"):
                is_marked = opening in _ROLE_PREPOSITIONS | _OTHER_PREPOSITIONS and words[position].pos == "n"
                for clue in (
                    [opening]
                    if is_marked
                    else ["<clause>"]
                    if words[position].pos == "v"
                    else [words[position].lemma, "<object>"]
                ):
                    self.senses[f"{words[verb].lemma}.v {clue}"][frame] += weight

    def _add_dependent(
        self, head: str, words: Sequence[Word], at: int, role: str, dependent: str, position: int, weight: int
    ) -> None:
        host, word = words[at], words[position]
        start = _phrase_start(words, position, at)
        kind = {"n": "n", "v": "v"}.get(host.pos, "a")
        if word.pos == "n" and position > at and words[start].form in _ROLE_PREPOSITIONS:
            if kind != "v" and start == at + 1:
                self.roles[f"{head} {words[start].form}"][role] += weight
            if kind == "v" or start == at + 1:
                self.attachments[f"{words[start].form} {'v' if is_frame(head) else 'n'} {dependent}"][
                    role if not role.startswith("ARG") else OTHER
                ] += weight
        elif (
            kind == "n"
            and 0 < at - position <= 3
            and word.pos in ("a", "n")
            and all(other.pos in ("a", "n") for other in words[position:at])
        ):
            if is_frame(head) and word.pos == "n":
                self.roles[f"{head} modifier"][role] += weight
            self.modifiers[f"{dependent} n"][OTHER if is_numbered(role) else role] += weight
        elif word.pos == "r" and kind != "n" and not is_numbered(role):
            self.modifiers[f"{dependent} {kind}"][role] += weight
        if (
            host.pos == "a"
            and is_frame(head)
            and role in ("ARG0", "ARG1", "ARG2")
            and (position < at or position - at <= 2)
            and word.pos != "v"
            and words[start].tag != "IN"
        ):
            self.roles[f"{head} bearer"][role] += weight


def _is_derived(word: str, stem: str) -> bool:
    shared = len(commonprefix([word, stem]))
    return shared >= max(4, len(stem) - 2) and bool(_SUFFIX.fullmatch(word[shared:]))


def _particles(words: Sequence[Word], verb: int) -> list[str]:
    return [
        word.form
        for distance, word in enumerate(words[verb + 1 : verb + 4])
        if word.form in _PARTICLES and (not distance or word.tag in ("RP", "RB"))
    ]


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


def _template(
    node: Node, word: Word, nodes: Mapping[int, Node], edges: list[tuple[int, str, int]], anchored: Mapping[int, object]
) -> tuple[str, int]:
    """What a word became, with the unanchored nodes that came with it, and the outermost of them."""
    label = node.label or ""
    negative = _NEGATIVE.fullmatch(word.lemma)
    if negative and not label.startswith(word.lemma if negative[2] else word.lemma[:4]):
        return f"{label} :polarity -" if ("polarity", "-") in node.properties else word.lemma, node.id
    for source, role, target in edges if word.pos == "n" else ():
        frame = nodes[source].label or ""
        if target == node.id and role == "ARG2" and frame in ("have-org-role-91", "have-rel-role-91"):
            return role_template(frame, label), next(
                (other for head, own, other in edges if (head, own) == (source, "ARG0")), source
            )
        bearer = nodes[target]
        is_bare = target not in anchored and not any(head == target and own == "name" for head, own, _ in edges)
        if source != node.id or not is_frame(label) or not role.startswith("ARG") or not is_bare:
            continue
        # PENMAN numbers a node before those under it.
        is_above = target < source
        is_actor = role == "ARG0" and word.lemma.endswith(("er", "or", "ist"))
        is_person = bearer.label == "person" and not label.startswith(word.lemma) and (is_above or is_actor)
        if is_person or (bearer.label == "thing" and is_above):
            return f"{bearer.label} :{role}-of {label}", target
    return label, node.id
