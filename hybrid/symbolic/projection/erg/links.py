"""The questions about edges, and about the top.

Links are sought between two words that the symbolic graph or the tree joins, and between the function words around
them, which the grammar makes heads: *in*, *can*, *not*, *and*.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from hybrid.resolve.fragments import MAIN, ROOT
from hybrid.symbolic.projection.erg.work import ARC, ErgWork, Gold, shape_of
from hybrid.symbolic.projection.questions import NONE, SITUATION, Case, Question
from hybrid.syntax import NO_HEAD

_MARKERS = ("case", "mark", "cc")
_NEAR_THE_TOP = ("advcl", "advmod", "cc", "discourse", "case")


def _dependencies(work: ErgWork) -> Iterator[tuple[int, int, str]]:
    """Heads and dependents: those of the tree, neighbours in a list or a name, and those of the graph alone."""
    skeleton = work.skeleton
    for word, head in enumerate(skeleton.heads):
        if head != NO_HEAD and skeleton.relations[word] != "punct":
            yield head, word, "tree"
    for children in skeleton.children:
        for left, right in pairwise(children):
            if skeleton.relations[left] == skeleton.relations[right]:
                yield left, right, "sibling"
    for head, word in skeleton.roles:
        if head != skeleton.heads[word] and word != skeleton.heads[head]:
            yield head, word, "graph"
    for word, head in enumerate(skeleton.heads):
        if head != NO_HEAD and skeleton.heads[head] != NO_HEAD and head not in work.answers["word"]:
            yield skeleton.heads[head], word, "skipping"


def _link_cases(work: ErgWork) -> Iterator[Case]:
    words, facts, ends, skeleton = work.answers["word"], work.facts, work.ends, work.skeleton
    shapes = work.answers.get("shape", {})
    markers: dict[int, list[tuple[int, str]]] = {}
    for word in words:
        if facts[word].relation in _MARKERS:
            markers.setdefault(skeleton.heads[word], []).append((word, facts[word].relation))
    seen = set()
    for head, word, source in _dependencies(work):
        role, cue = skeleton.roles.get((head, word)) or (skeleton.role(head, word), "")
        shared = (*facts[word], *facts[head], source, role, cue, "marked" * (word in markers))
        for lower, lower_end in ends[word] + markers.get(word, []):
            for upper, upper_end in ends[head] if lower in words else ():
                pair = (lower, upper) if lower < upper else (upper, lower)
                if upper in words and upper != lower and pair not in seen:
                    seen.add(pair)
                    own = lower_end, words[lower], shapes.get(lower, MAIN), facts[lower].lemma
                    yield (lower, upper), (*shared, *own, upper_end, words[upper], shapes.get(upper, MAIN))


def _link_truth(work: ErgWork, gold: Gold, key: tuple[int, int]) -> list[str]:
    arcs = [
        f"{direction}{arc.source},{arc.label},{arc.target}"
        for direction, pair in (("^", key), ("v", key[::-1]))
        for arc in gold.arcs.get(pair, ())
    ]
    return [" ".join(arcs) or NONE]


def top_candidates(work: ErgWork) -> dict[str, int]:
    """The root, its outermost operator, and the words that may take the whole clause as their argument."""
    skeleton, words = work.skeleton, work.answers["word"]
    candidates: dict[str, int] = {}
    for root in skeleton.children[NO_HEAD][:1]:
        inner = [word for word, kind in work.operators[root] if kind != "and"]
        candidates = {"outer": (work.operators[root] or [(root, "")])[0][0], "inner": [*inner, root][0], "root": root}
        for child in skeleton.children[root]:
            mark = skeleton.child(child, "mark")
            candidates.setdefault(skeleton.relations[child], mark if mark is not None and mark in words else child)
    return {name: word for name, word in candidates.items() if word in words}


def _top_cases(work: ErgWork) -> Iterator[Case]:
    candidates, facts = top_candidates(work), work.facts
    for root in work.skeleton.children[NO_HEAD][:1]:
        near = [facts[candidates[name]].form if name in candidates else "" for name in _NEAR_THE_TOP]
        shape = shape_of(work, root) if root in work.answers["word"] else ""
        yield ROOT, (*work.situations[root], work.ends[root][0][1], shape, *near)


def _top_truth(work: ErgWork, gold: Gold, key: int) -> list[str]:
    candidates = top_candidates(work).items()
    return [f"{name} {arc.target}" for name, word in candidates for arc in gold.arcs.get((ROOT, word), ())]


LINK = Question(
    "link",
    (
        *SITUATION,
        *"source link cue marked end end.word end.shape end.lemma head.end head.end.word head.end.shape".split(),
    ),
    _link_cases,
    _link_truth,
    NONE,
    rf"{NONE}|[v^]{ARC}( [v^]{ARC})*",
    "source relation end head.end marked, source link end head.end marked, source link cue relation,"
    "source relation end.shape, source relation end.word, source relation head.end.word,"
    "source relation end end.lemma, source relation link head.tag, source relation head.complements end,"
    "source relation head.lemma end, link head.concept, source relation end head.end head.upos,"
    "source relation tag head.relation, source relation marker end link, source relation end.lemma head.end",
)
TOP = Question(
    "top",
    (*SITUATION, "operators", "shape", *_NEAR_THE_TOP),
    _top_cases,
    _top_truth,
    "outer *",
    r"\S+ \S+",
    "operators, shape, upos complements, advcl, advmod, cc, discourse, case",
)
