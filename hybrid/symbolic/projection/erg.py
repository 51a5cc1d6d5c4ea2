"""Projection into EDS and DM, the two frameworks of the English Resource Grammar.

Each word gets a fragment, as in the parser. Links are sought between two words that the symbolic graph or the tree
joins, and between the function words around them, which the grammar makes heads: *in*, *can*, *not*, *and*.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from hybrid.frameworks import dm, eds
from hybrid.graph import Edge, Graph, Node
from hybrid.resolve.edits import Edit
from hybrid.resolve.fragments import MAIN, ROOT, STEM, Analysis, Arc, Fragment
from hybrid.roles import DM_UNIQUE_ROLES, EDS_UNIQUE_ROLES
from hybrid.symbolic.projection.questions import NONE, SITUATION, Case, Projection, Question, Work
from hybrid.symbolic.projection.spans import FIRSTS, LASTS, Phrases
from hybrid.syntax import NO_HEAD
from hybrid.tokens import Token, spell

_LEMMA = "lemma"
_MARKERS = ("case", "mark", "cc")
_ARC = r"[^\s,]+,[^\s,]+,[^\s,]+"
_EDIT = r"(lower|keep|token-lower|token|bare|spaced|title|listed)(,[^\s,]*){3}"


class _Work(Work):
    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.skeleton)

    @cached_property
    def operators(self) -> list[list[tuple[int, str]]]:
        """For each word, the function words with nodes that take scope over it, the outermost first."""
        words, facts = self.answers["word"], self.facts
        found: list[list[tuple[int, str]]] = [[] for _ in facts]
        for word in words:
            head, relation = self.skeleton.heads[word], facts[word].relation
            if relation in ("cop", "aux"):
                found[head].append((word, relation))
            elif facts[word].lemma == "not" and facts[head].upos != "ADV":
                found[head].insert(0, (word, "neg"))
        for word in words:
            conjunct = self.skeleton.heads[word]
            if facts[word].relation == "cc" and facts[conjunct].relation == "conj":
                found[self.skeleton.heads[conjunct]].insert(0, (word, "and"))
        return found

    @cached_property
    def ends(self) -> list[list[tuple[int, str]]]:
        """For each word, itself and its operators, each named by its place among them."""
        return [
            [(word, "+".join(["word", *(kind for _, kind in operators)]))]
            + [(other, kind if place else f"outer-{kind}") for place, (other, kind) in enumerate(operators)]
            for word, operators in enumerate(self.operators)
        ]


class _Gold(NamedTuple):
    fragments: Sequence[Fragment | None]
    arcs: dict[tuple[int, int], tuple[Arc, ...]]


def _read_gold(analyse: Callable[[Graph, Sequence[Token]], Analysis], graph: Graph, work: _Work) -> _Gold:
    fragments, links = analyse(graph, work.skeleton.tokens)
    return _Gold(fragments, {link[:2]: link.arcs for link in links})


def _of_fragment(describe: Callable[[Fragment], str]) -> Callable[[_Work, _Gold, int], list[str]]:
    return lambda work, gold, word: [describe(fragment)] if (fragment := gold.fragments[word]) else []


def _word_text(fragment: Fragment) -> str:
    return " ".join([fragment.word.label or "", *(f"{name}={value}" for name, value in fragment.word.properties)])


def _shape_text(fragment: Fragment) -> str:
    ports = [part.port for part in fragment.shape.parts]
    return " ".join(ports + [f"{arc.source},{arc.label},{arc.target}" for arc in fragment.shape.arcs])


@cache
def _shape(text: str) -> tuple[list[str], list[list[str]]]:
    """Its ports, and its arcs as source, label and target."""
    items = dict.fromkeys(text.split())
    return [item for item in items if "," not in item], [item.split(",") for item in items if "," in item]


def _shape_of(work: _Work, word: int) -> str:
    return work.answers["shape"][word] if "shape" in work.answers else MAIN


def _word_cases(work: _Work) -> Iterator[Case]:
    return ((word, work.situations[word]) for word, answer in work.answers["node"].items() if answer != NONE)


def _fragment_cases(work: _Work) -> Iterator[Case]:
    facts, children = work.facts, work.skeleton.children
    for word, answer in work.answers["word"].items():
        conjuncts = sum([facts[child].relation == "conj" for child in children[word]])
        yield word, (*work.situations[word], answer, str(min(conjuncts, 2)))


def _span_cases(work: _Work) -> Iterator[Case]:
    for word, answer in work.answers["word"].items():
        shape = _shape_of(work, word)
        for port in _shape(shape)[0]:
            yield (word, port), (*work.situations[word], answer, shape, port)


def _span_truth(work: _Work, gold: _Gold, key: tuple[int, str]) -> list[str]:
    word, port = key
    fragment = gold.fragments[word]
    for part, (start, end) in zip(fragment.shape.parts, fragment.spans, strict=True) if fragment else ():
        if part.port == port:
            firsts = [name for name, find in FIRSTS.items() if min(find(work.phrases, word), word) == start]
            lasts = [name for name, find in LASTS.items() if max(find(work.phrases, word), word) == end]
            return [f"{first} {last}" for first in firsts for last in lasts]
    return []


def _stem_cases(work: _Work) -> Iterator[Case]:
    answers = work.answers["word"].items()
    return ((word, (*work.situations[word], answer)) for word, answer in answers if STEM in answer)


_edit_between = cache(Edit.between)


def _stem_truth(work: _Work, gold: _Gold, word: int) -> list[str]:
    fragment, tokens = gold.fragments[word], work.skeleton.tokens
    if fragment is None or not fragment.word.takes_stem:
        return []
    edit = _edit_between(tokens[word].form, spell(tokens, *fragment.spans[0]), fragment.stem)
    return [_LEMMA] * (fragment.stem == work.facts[word].lemma) + [",".join(edit)]


def _dependencies(work: _Work) -> Iterator[tuple[int, int, str]]:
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


def _link_cases(work: _Work) -> Iterator[Case]:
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


def _link_truth(work: _Work, gold: _Gold, key: tuple[int, int]) -> list[str]:
    arcs = [
        f"{direction}{arc.source},{arc.label},{arc.target}"
        for direction, pair in (("^", key), ("v", key[::-1]))
        for arc in gold.arcs.get(pair, ())
    ]
    return [" ".join(arcs) or NONE]


def _top_candidates(work: _Work) -> dict[str, int]:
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


def _top_cases(work: _Work) -> Iterator[Case]:
    candidates, facts = _top_candidates(work), work.facts
    for root in work.skeleton.children[NO_HEAD][:1]:
        near = [facts[candidates[name]].form if name in candidates else "" for name in _NEAR_THE_TOP]
        shape = _shape_of(work, root) if root in work.answers["word"] else ""
        yield ROOT, (*work.situations[root], work.ends[root][0][1], shape, *near)


_NEAR_THE_TOP = ("advcl", "advmod", "cc", "discourse", "case")


def _top_truth(work: _Work, gold: _Gold, key: int) -> list[str]:
    candidates = _top_candidates(work).items()
    return [f"{name} {arc.target}" for name, word in candidates for arc in gold.arcs.get((ROOT, word), ())]


def _nodes(work: _Work, framework: str) -> dict[tuple[int, str], Node]:
    tokens, covered = work.skeleton.tokens, 0
    nodes: dict[tuple[int, str], Node] = {}
    for key, answer in work.answers["span"].items():
        word, port = key
        first, last = (word, word) if answer == "word word" else work.phrases.span(word, *answer.split())
        start, end = tokens[first].start, tokens[last].end
        if framework == "dm":  # where nodes share no text
            start, end = max(start, covered), tokens[word].end
            covered = max(covered, end)
        if start >= end:
            continue
        if port != MAIN:
            nodes[key] = Node(len(nodes), port.partition("#")[0] or port, (), ((start, end),))
            continue
        stem = work.facts[word].lemma or work.facts[word].form
        if (edit := work.answers["stem"].get(word, _LEMMA)) != _LEMMA:
            stem = Edit(*edit.split(",")).apply(tokens[word].form, spell(tokens, first, last)) or stem
        label, *pairs = work.answers["word"][word].split()
        properties = [("pos", work.facts[word].tag)] * (framework == "dm")
        properties += [(name, value.replace(STEM, stem)) for name, value in (pair.split("=") for pair in pairs)]
        nodes[key] = Node(len(nodes), label.replace(STEM, stem), tuple(properties), ((start, end),))
    return nodes


def _arcs(work: _Work) -> Iterator[tuple[tuple[int, str], str, tuple[int, str]]]:
    for word, shape in work.answers.get("shape", {}).items():
        for source, label, target in _shape(shape)[1]:
            yield (word, source), label, (word, target)
    for (lower, upper), answer in work.answers["link"].items():
        for arc in answer.split() if answer != NONE else ():
            source, label, target = arc[1:].split(",")
            start, end = (lower, upper) if arc[0] == "^" else (upper, lower)
            yield (start, source), label, (end, target)


def _assemble(framework: str, unique_roles: frozenset[str], work: _Work) -> Graph:
    nodes = _nodes(work, framework)
    edges: dict[tuple[int, str, int | None], Edge] = {}
    for source, label, target in _arcs(work):
        if source in nodes and target in nodes and source != target:
            edge = Edge(nodes[source].id, nodes[target].id, label)
            edges.setdefault((edge.source, label, None if label in unique_roles else edge.target), edge)

    candidates = _top_candidates(work)
    name, port = work.answers["top"].get(ROOT, "root *").split()
    choices = [(candidates.get(name), port), *((word, MAIN) for word in candidates.values()), *nodes]
    tops = [next(nodes[key].id for key in choices if key in nodes)] if nodes else []
    kept = list(nodes.values())
    if framework == "dm":  # where a word without an edge is no node
        linked = {*tops, *(end for edge in edges.values() for end in edge[:2])}
        kept = [node for node in kept if node.id in linked]
    syntax = work.skeleton.syntax
    return Graph(framework, tuple(kept), tuple(edges.values()), tuple(tops), syntax.id, syntax.text)


_NODE = Question(
    "node",
    SITUATION,
    lambda work: enumerate(work.situations),
    lambda work, gold, word: ["node" if gold.fragments[word] else NONE],
    "node",
    f"node|{NONE}",
    "relation upos, glue relation, lemma relation, form after, form before, lemma relation head.upos,"
    "lemma relation head.lemma, relation head.role lemma, lemma relation head.relation, lemma head.marker relation",
)
_WORD = Question(
    "word",
    SITUATION,
    _word_cases,
    _of_fragment(_word_text),
    STEM,
    r"[^\s=]+( [^\s=]+=[^\s=]+)*",
    "upos, tag, tag roles complements, tag relation, ending upos, lemma upos, form tag, particle, concept,"
    "lemma particle,"
    "lemma complements, form relation, lemma head.upos head.relation, lemma head.role, form after, form before",
)
_SHAPE = Question(
    "shape",
    (*SITUATION, "word", "conjuncts"),
    _fragment_cases,
    _of_fragment(_shape_text),
    MAIN,
    rf"\*( [^\s,]+)*( {_ARC})*",
    "upos determiner, tag determiner relation, word, word determiner relation, form tag, word relation conjuncts,"
    "relation head.upos, role relation marker, glue relation, form relation, tag relation marker complements",
)
_SPAN = Question(
    "span",
    (*SITUATION, "word", "shape", "port"),
    _span_cases,
    _span_truth,
    "word word",
    f"({'|'.join(FIRSTS)}) ({'|'.join(LASTS)})".replace(".", r"\."),
    "port, port glue, port relation, port word, port relation determiner, port form, port form before, port form after,"
    "port relation head.relation, port tag complements",
)
_STEM = Question(
    "stem",
    (*SITUATION, "word"),
    _stem_cases,
    _stem_truth,
    _LEMMA,
    f"{_LEMMA}|{_EDIT}",
    "tag, word, word tag, tag ending, form, form word, form before",
)
_LINK = Question(
    "link",
    (
        *SITUATION,
        *"source link cue marked end end.word end.shape end.lemma head.end head.end.word head.end.shape".split(),
    ),
    _link_cases,
    _link_truth,
    NONE,
    rf"{NONE}|[v^]{_ARC}( [v^]{_ARC})*",
    "source relation end head.end marked, source link end head.end marked, source link cue relation,"
    "source relation end.shape, source relation end.word, source relation head.end.word,"
    "source relation end end.lemma, source relation link head.tag, source relation head.complements end,"
    "source relation head.lemma end, link head.concept, source relation end head.end head.upos,"
    "source relation tag head.relation, source relation marker end link, source relation end.lemma head.end",
)
_TOP = Question(
    "top",
    (*SITUATION, "operators", "shape", *_NEAR_THE_TOP),
    _top_cases,
    _top_truth,
    "outer *",
    r"\S+ \S+",
    "operators, shape, upos complements, advcl, advmod, cc, discourse, case",
)

DM = Projection(
    _Work,
    partial(_read_gold, dm.analyse),
    (_NODE, _WORD, _SPAN, _STEM, _LINK, _TOP),
    partial(_assemble, "dm", DM_UNIQUE_ROLES),
)
EDS = Projection(
    _Work,
    partial(_read_gold, eds.analyse),
    (_NODE, _WORD, _SHAPE, _SPAN, _STEM, _LINK, _TOP),
    partial(_assemble, "eds", EDS_UNIQUE_ROLES),
)
