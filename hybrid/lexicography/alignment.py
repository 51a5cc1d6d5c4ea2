"""Which word of its sentence each node of an AMR came from, by spelling alone.

The parser's aligner is better, but it needs the lexicon that these counts make.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from os.path import commonprefix

from hybrid.graph import Graph, Node
from hybrid.lexicography.tagging import Word
from hybrid.lexicography.word_lists import role_template
from hybrid.symbolic.templates import is_frame

Triple = tuple[int, str, int]
Candidate = tuple[int, str]
"""A word's position, and its key in the table of concepts."""

_PARTICLES = frozenset(
    """about across after along apart around aside away back by down for forward in off on out over through to together
    up upon with""".split()
)
_PRONOUNS = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they", "people": "person"}
_NEGATIVE = re.compile(r"(?:un|in|im|il|ir|non|dis)(.{3,})|(.{3,})less")
_SUFFIX = re.compile(
    r".{0,2}?(?:s|y|e|al|ed|en|er|or|ee|ic|an|ar|ing|ion|ity|ive|ous|ful|ist|ism|ant|ent|ary|ory|ure|age|ish|ness|ment|[ae]nce|[ai]ble)(?:ly)?|ly|"
)


def candidates(graph: Graph, words: Sequence[Word], stems: Mapping[str, set[str]]) -> dict[int, list[Candidate]]:
    """The words that each node could come from, if any. `stems` has those of the concepts that a lemma may become."""
    own = [(position, f"{word.lemma}.{word.pos}") for position, word in enumerate(words)]
    exact, loose = defaultdict(list), defaultdict(list)
    for position, word in enumerate(words):
        exact[_PRONOUNS.get(word.form, word.lemma)].append(own[position])
        for phrase in _phrases(words, position):
            exact[phrase].append((position, f"{phrase}.{word.pos}"))
        negative = _NEGATIVE.fullmatch(word.lemma)
        for stem in {word.form, *stems.get(word.lemma, ()), *filter(None, negative.groups() if negative else ())}:
            loose[stem].append(own[position])
    wanted = {node.id: re.sub(r"-\d\d$", "", node.label or "") for node in graph.nodes if node.label != "name"}
    found = {node: exact[stem] for node, stem in wanted.items() if stem in exact}
    taken = {position for pairs in found.values() for position, _ in pairs}
    for node, stem in wanted.items():
        if node not in found:
            alike = (pair for pair, word in zip(own, words, strict=True) if word.pos and _is_derived(word.lemma, stem))
            if free := [pair for pair in loose.get(stem) or alike if pair[0] not in taken]:
                found[node] = free
    return found


def _phrases(words: Sequence[Word], position: int) -> list[str]:
    """A verb with each of its particles, or a noun with the word before it."""
    word = words[position]
    if word.pos == "n" and position:
        is_hyphenated = position > 1 and words[position - 1].form == "-"
        return [f"{words[position - 1 - is_hyphenated].form}-{word.lemma}"]
    return [f"{word.lemma}-{particle}" for particle in particles_after(words, position)] if word.pos == "v" else []


def _is_derived(word: str, stem: str) -> bool:
    if word[:4] != stem[:4]:
        return False
    shared = len(commonprefix([word, stem]))
    return shared >= max(4, len(stem) - 2) and bool(_SUFFIX.fullmatch(word[shared:]))


def particles_after(words: Sequence[Word], verb: int) -> list[str]:
    return [
        word.form
        for distance, word in enumerate(words[verb + 1 : verb + 4])
        if word.form in _PARTICLES and (not distance or word.tag in ("RP", "RB"))
    ]


def template_of(
    node: Node, word: Word, nodes: Mapping[int, Node], edges: Sequence[Triple], anchored: Container[int]
) -> tuple[str, int]:
    """What a word became, with the unanchored nodes that came with it, and the outermost of them."""
    label = node.label or ""
    negative = _NEGATIVE.fullmatch(word.lemma)
    if negative and not label.startswith(word.lemma if negative[2] else word.lemma[:4]):
        return f"{label} :polarity -" if ("polarity", "-") in node.properties else word.lemma, node.id
    for source, role, target in edges if word.pos == "n" else ():
        frame = nodes[source].label or ""
        if target == node.id and role == "ARG2" and frame in ("have-org-role-91", "have-rel-role-91"):
            holders = (other for head, own, other in edges if (head, own) == (source, "ARG0"))
            return role_template(frame, label), next(holders, source)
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
