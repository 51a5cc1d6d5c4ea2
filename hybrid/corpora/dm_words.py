"""The label and the frame of a DM node, from the EDS nodes on its word."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from hybrid.frameworks.semi import SURFACE_PREDICATE, Synopsis
from hybrid.graph import Node

_SORTS_OF_ABSTRACT = {
    "x-c": "named named_n mofy dofm dofw yofc season year_range holiday timezone_p",
    "i-i-c": "card ord fraction",
    "x": "pron person thing",
    "i": "time_n place_n generic_entity manner abstr_deg temp recip_pro reason",
    "i-h": "neg",
    "i-p": "much-many_a",
    "e-p": "little-few_a",
    "i-i": "part_of",
    "i-u": "interval",
    "e-e": "superl",
    "e-u": "ellipsis_ref ellipsis_expl",
    "e-h-h": "ne_x",
    "i-c": "greet",
    "i-u-c": "polite",
    "i-u-u-c": "numbered_hour basic_numbered_hour",
}
ABSTRACT_SORTS = {predicate: sorts for sorts, names in _SORTS_OF_ABSTRACT.items() for predicate in names.split()}
"""The abstract predicates that stand for a word, with the sorts of their arguments."""

DETERMINER = "q:i-h-h"
# These name their word even beside a surface predicate, as in "someone" and "now".
_NOUN_LIKE = ("time_n", "place_n", "person", "thing")
_DEFAULT_SORTS = {"n": "x", "v": "e-i-p", "a": "e-u", "p": "e-u-i", "c": "i-i-i", "x": "e-h-h"}
# The sorts of variable that each sort of the SEM-I admits.
_ADMITS = {"u": "uipexh", "i": "iex", "p": "pxh"}
_VAGUENESS = {"u": 3, "i": 2, "p": 1}


def is_comparative(predicate: str) -> bool:
    return predicate == "comp" or predicate.startswith("comp_") or predicate in ("more_comp", "less_comp")


def head_of(nodes: Sequence[Node]) -> Node:
    """Of the nodes on one word, the one that names it."""
    has_adjective = any("_a_" in f"{node.label}_" for node in nodes)

    def rank(node: Node) -> tuple[object, ...]:
        label = node.label or ""
        is_preferred = label in _NOUN_LIKE or (is_comparative(label) and not has_adjective)
        is_spelt = label[0] == "_" or bool(node.properties)
        return "-_" not in label, node.anchors[0][1], is_preferred, is_spelt, label != "generic_entity", -node.id

    return max(nodes, key=rank)


def label_of(head: Node, form: str, *, is_initial: bool) -> str:
    """The stem of a noun or a verb, other than "be" and abbreviations; otherwise the form."""
    match = SURFACE_PREDICATE.fullmatch(head.label or "")
    if match and match["pos"] in "nv" and match["lemma"] != "be" and form[0].isalpha():
        if form[-1] == ".":
            return form
        return match["lemma"].replace("+", "-") if "-" in form else match["lemma"]
    return (form.lower() if is_initial and form != "I" else form).replace("'", "’")


class Frames:
    """Chooses frames from the synopses of a SEM-I."""

    def __init__(self, synopses: Iterable[Synopsis]) -> None:
        self._sorts: dict[str, list[list[str]]] = defaultdict(list)
        self._senses: dict[tuple[str, str], list[str]] = defaultdict(list)
        for predicate, sorts in synopses:
            if (match := SURFACE_PREDICATE.fullmatch(predicate)) and predicate not in self._sorts:
                self._senses[match["lemma"], match["pos"]].append(predicate)
            self._sorts[predicate].append(sorts)

    def __call__(self, head: Node, signature: Mapping[str, str], *, has_argument: bool) -> str:
        predicate = head.label or ""
        match = SURFACE_PREDICATE.fullmatch(predicate)
        if match is None:
            return _abstract_frame(predicate, has_argument)
        if match["pos"] == "x" and is_comparative(match["sense"] or ""):
            return _abstract_frame("comp", has_argument)
        if predicate not in self._sorts:
            predicate = next(iter(self._senses.get((match["lemma"], match["pos"]), ())), predicate)
            match = SURFACE_PREDICATE.fullmatch(predicate) or match
        sense = match["sense"] if predicate in self._sorts and match["pos"] in "nvaq" else None
        kind = f"{match['pos']}_{sense}" if sense and not sense.isdigit() else match["pos"]
        if match["pos"] == "q":
            return f"{kind}:i-h-h"
        if predicate not in self._sorts:
            return f"{kind}:{_DEFAULT_SORTS.get(match['pos'], 'i')}"
        return f"{kind}:{'-'.join(max(self._sorts[predicate], key=lambda sorts: _fit(sorts, signature)))}"


def _abstract_frame(predicate: str, has_argument: bool) -> str:
    if is_comparative(predicate):
        return f"{'comp' if predicate.endswith('_comp') else predicate}:e-u-u"
    sorts = "x-x-c" if predicate in ("mofy", "dofm") and has_argument else ABSTRACT_SORTS.get(predicate, "x")
    return f"{predicate.removeprefix('basic_')}:{sorts}"


def _fit(sorts: Sequence[str], signature: Mapping[str, str]) -> tuple[object, ...]:
    pairs = list(zip(sorts, signature.values(), strict=False))
    fits = all(actual in _ADMITS.get(sort, sort) or actual in _ADMITS for sort, actual in pairs)
    return (
        fits,
        len(sorts) >= len(signature),
        len(sorts) == len(signature),
        -sum(_VAGUENESS.get(sort, 0) for sort in sorts),
    )
