"""Nodes that have no word of their own, and the neighbours whose words they share."""

from __future__ import annotations

from collections.abc import Iterator

from hybrid.frameworks.amr.alignment import Alignment
from hybrid.frameworks.amr.candidates import is_negative_form
from hybrid.frameworks.amr.notation import NEGATIVE, NOMINAL_HEADS, is_constant, literal
from hybrid.frameworks.amr.words import lemmas, templates
from hybrid.symbolic.entity_types import family
from hybrid.symbolic.templates import split_sense

ROLE_FRAMES = ("have-org-role-91", "have-rel-role-91")
CONSTRUCTIONS = ("multiple", "relative-position", "equal", "now", "cause-01", "mean-01", "truth-value", "date-interval")
_TYPE_REACH = 3
_SHORTEST_PART = 4
_AGENT_ENDINGS = ("er", "ers", "or", "ors", "ist", "ists", "ant", "ants", "ent", "ents", "ee", "ees")
_DATE_ROLES = ("month", "weekday", "dayperiod", "season", "year", "decade", "century", "day", "time", "quarter")
# The children with which a concept sits, best first, by the end of its label.
_HOST_ROLES = {
    "-quantity": ("unit", "scale", "quant"),
    "date-entity": _DATE_ROLES,
    "-entity": ("value",),
    "-role-91": ("ARG2", "ARG3"),
    "have-degree-91": ("ARG3", "ARG2"),
    "have-quant-91": ("ARG3", "ARG2"),
    "rate-entity-91": ("ARG3", "ARG2", "ARG4", "ARG1"),
    "include-91": ("ARG2", "ARG1"),
    "cause-01": ("ARG0", "ARG1"),
    "relative-position": ("direction", "quant", "op1"),
    "multiple": ("op1",),
}
_OTHER_HOST_ROLES = ("ARG2", "ARG1", "op2", "op1", "snt2", "ARG0")
_COMMON_CONSTANTS = frozenset(map(literal, ("-", "+", "1", "-1", "imperative", "expressive")))


def mark_entities(alignment: Alignment) -> None:
    """Keep the types of names, and the heads of words such as *teacher*, from looking for words."""
    words = set(alignment.words)
    wrapped = {
        (template.concept, getattr(branch, "concept", None))
        for word in words
        for template in templates(word)
        for _, branch in template.branches
    }
    for node, label in enumerate(alignment.labels):
        has_name = any(child in alignment.names for _, child in alignment.children[node])
        is_head = label in NOMINAL_HEADS and label not in words and "people" not in words
        if has_name or (
            is_head and any((label, alignment.labels[one]) in wrapped for one in alignment.neighbours(node))
        ):
            alignment.implied.add(node)


def seat_entities(alignment: Alignment) -> None:
    """A type takes the place of its name, unless it has a word near by: *the planet Earth*."""
    for name in alignment.names:
        entity = next((parent for role, parent in alignment.parents[name] if role == "name"), None)
        if entity is None or entity in alignment.spans or name not in alignment.spans:
            continue
        alignment.implied.discard(entity)
        label, (first, last) = alignment.labels[entity], alignment.spans[name]
        distances = [
            (max(first - position, position - last), position)
            for position, word in alignment.free_words()
            if label in lemmas(word)
        ]
        if distances and min(distances)[0] <= _TYPE_REACH * (1 if family(label) else 2):
            alignment.place(entity, (min(distances)[1],) * 2)
        else:
            alignment.place(entity, (first, last))
            alignment.join(name, entity)


def join_affixes(alignment: Alignment) -> None:
    """The polarity of *unhappy*."""
    for node in alignment.seeking():
        if alignment.labels[node] == NEGATIVE:
            owner = alignment.parents[node][0][1]
            if owner in alignment.spans and is_negative_form(
                alignment.words[alignment.spans[owner][1]], alignment.labels[owner]
            ):
                alignment.join(node, owner)


def join_compounds(alignment: Alignment) -> None:
    """The `light-04` of *lamplighter*."""
    for node in alignment.seeking():
        stem = split_sense(alignment.labels[node])[0]
        for other in alignment.neighbours(node) if len(stem) >= _SHORTEST_PART else ():
            word = alignment.words[alignment.spans[other][1]] if other in alignment.spans else ""
            if stem in word and stem not in alignment.labels[other]:
                alignment.join(node, other)
                break


def join_fused(alignment: Alignment) -> None:
    """The `ever` of *never*, and the `cause-01` of *why*."""
    for node in alignment.seeking():
        if word := {"ever": "never", "cause-01": "why"}.get(alignment.labels[node]):
            near = alignment.neighbours(node)
            for other in (*near, *(child for one in near for _, child in alignment.children[one])):
                if other in alignment.spans and alignment.words[alignment.spans[other][1]] == word:
                    alignment.join(node, other)
                    break


def join_rest(alignment: Alignment) -> None:
    """Names and rare constants cannot be made without their words, and are dropped. All else finds a host."""
    for node in alignment.unplaced():
        label = alignment.labels[node]
        if node in alignment.names or (is_constant(label) and label not in _COMMON_CONSTANTS):
            alignment.dropped.add(node)
    while True:
        while _join_some(alignment):
            pass
        heads_last = sorted(alignment.unplaced(), key=lambda node: alignment.labels[node] in NOMINAL_HEADS)
        stranded = (
            (node, host) for node in heads_last for host in _any_hosts(alignment, node) if host in alignment.spans
        )
        if not (pair := next(stranded, None)):
            return
        alignment.join(*pair)


def _join_some(alignment: Alignment) -> bool:
    """Join the nodes whose own construction names a host that has words by now."""
    before = len(alignment.spans)
    for node in alignment.unplaced():
        if (host := next((host for host in _hosts(alignment, node) if host in alignment.spans), None)) is not None:
            alignment.join(node, host)
    return len(alignment.spans) > before


def _hosts(alignment: Alignment, node: int) -> Iterator[int]:
    label, labels = alignment.labels[node], alignment.labels
    if label in NOMINAL_HEADS:
        frames = [parent for role, parent in sorted(alignment.parents[node]) if role.startswith("ARG")]
        yield from (frame for frame in frames if _is_noun_for(alignment, frame, node))
        yield from (child for role, child in alignment.children[node] if role == "mod" and _has_name(alignment, child))
    elif label == "you":
        for _, parent in alignment.parents[node]:
            if any(labels[child] == literal("imperative") for _, child in alignment.children[parent]):
                yield parent
    elif ending := next(filter(label.endswith, _HOST_ROLES), None):
        yield from _children(alignment, node, _HOST_ROLES[ending])
    elif is_constant(label):
        yield alignment.parents[node][0][1]


def _has_name(alignment: Alignment, node: int) -> bool:
    return any(role == "name" for role, _ in alignment.children[node])


def _is_noun_for(alignment: Alignment, frame: int, head: int) -> bool:
    """Whether the frame's word names its argument, as *teacher* does."""
    if alignment.labels[frame] in ROLE_FRAMES:
        return ("ARG0", head) in alignment.children[frame]
    if frame not in alignment.spans:
        return False
    word, label = alignment.words[alignment.spans[frame][1]], alignment.labels[head]
    is_listed = any(template.concept == label for template in templates(word))
    is_derived = word.removesuffix("s") != split_sense(alignment.labels[frame])[0]
    return is_derived and (is_listed or (label != "thing" and word.endswith(_AGENT_ENDINGS)))


def _any_hosts(alignment: Alignment, node: int) -> Iterator[int]:
    parents = [parent for _, parent in alignment.parents[node]]
    if alignment.labels[node] in NOMINAL_HEADS:
        # The frame that a head is named for hangs from it, so nothing else points at that frame.
        hanging = (parent for parent in parents if not alignment.parents[parent] and parent != alignment.top)
        yield from sorted(hanging, key=lambda parent: -_noun_likeness(alignment, parent))
    yield from _children(alignment, node, _OTHER_HOST_ROLES)
    yield from (child for _, child in alignment.children[node])
    yield from parents


def _noun_likeness(alignment: Alignment, frame: int) -> int:
    if frame not in alignment.spans:
        return 0
    position = alignment.spans[frame][1]
    word = alignment.words[position]
    is_last = not any(alignment.spans.get(other, (0, 0))[1] > position for other in _siblings(alignment, frame))
    return 2 * word.endswith(("s", "ion", "ment")) + is_last


def _siblings(alignment: Alignment, frame: int) -> Iterator[int]:
    return (other for _, child in alignment.children[frame] for _, other in alignment.parents[child])


def _children(alignment: Alignment, node: int, roles: tuple[str, ...]) -> Iterator[int]:
    return (child for wanted in roles for role, child in alignment.children[node] if role == wanted)
