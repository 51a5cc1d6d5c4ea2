"""Projection into UCCA.

A unit belongs to its highest word in the tree, so each word heads a *chain* of ever larger units. The top of a chain
has a *category*, and a *place* on the chain of a word above. In *he is a doctor*, the chain of *doctor* is `C A`, with
the category `H`; *a* is an `F` beside its `C`, and *he* an `A` beside its `A`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

from hybrid.frameworks.anchoring import CONTINUATION, covered_tokens
from hybrid.frameworks.ucca import PUNCTUATION, finish
from hybrid.graph import REMOTE, Edge, Graph, Node
from hybrid.roles import UCCA_CATEGORIES
from hybrid.symbolic.projection.questions import NONE, SITUATION, Case, Features, Projection, Question, Work
from hybrid.symbolic.projection.ucca_kinds import with_sound_units

_CATEGORY = f"[{''.join(sorted(UCCA_CATEGORIES - {PUNCTUATION}))}]"
_CATEGORIES = rf"{_CATEGORY}(\|{_CATEGORY})*"
_LINKAGE = ("H", "L")
_SECOND_CENTRE = "C2"
"""As a place: the outer `C` of *the cat and the dog*, which has *the cat* in it."""
_TOP = 0


class _Gold(NamedTuple):
    chains: dict[int, list[str]]
    """For each word, the categories of the units that it heads, from the smallest."""
    places: dict[int, tuple[int, str]]
    """For each word, the head of the unit that holds its chain, and the category of that head in it."""
    remotes: dict[tuple[int, int], str]


def _read_gold(graph: Graph, work: Work) -> _Gold:
    covered, gold = covered_tokens(graph, work.skeleton.tokens), _Gold({}, {}, {})
    children: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for edge in graph.edges:
        if not edge.is_remote and edge.label != PUNCTUATION:
            children[edge.source][edge.target].append(edge.label or "")
    heads: dict[int, int] = {}

    def depth(word: int) -> int:
        return len(work.skeleton.lineage(word))

    def visit(unit: int) -> bool:
        parts = {
            heads[child]: "|".join(sorted(labels)) for child, labels in children.pop(unit, {}).items() if visit(child)
        }
        words = [word for word in covered[unit] if word not in gold.chains]
        gold.chains.update({word: [] for word in words})
        if parts or words:
            head = heads[unit] = min(words or parts, key=depth)
            parts |= {word: CONTINUATION for word in words if word != head}
            beside = _SECOND_CENTRE if parts.get(head) == "C" and "C" in gold.chains[head] else parts.get(head, NONE)
            for word, category in parts.items():
                if word != head:
                    gold.places[word] = head, beside
                gold.chains[word].append(category)
        return unit in heads

    for top in graph.tops[:1]:
        visit(top)
    for edge in graph.edges:
        if edge.is_remote and edge.source in heads and edge.target in heads:
            gold.remotes[heads[edge.source], heads[edge.target]] = edge.label or ""
    return gold


def _word_cases(work: Work) -> Iterator[Case]:
    return ((word, situation) for word, situation in enumerate(work.situations) if work.facts[word].upos != "PUNCT")


def _with_answers(work: Work, name: str, cases: Iterable[Case]) -> dict[int, Features]:
    """Each word's features, and then the answers to a question for it, its head and its dependents."""
    answers, heads = work.answers[name], work.skeleton.heads
    below = defaultdict(set)
    for word, answer in answers.items():
        below[heads[word]].add(answer[:1])
    return {
        word: (*features, answers[word], answers.get(heads[word], ""), "".join(sorted(below.get(word, ()))))
        for word, features in cases
    }


class _Work(Work):
    @cached_property
    def with_own(self) -> dict[int, Features]:
        return _with_answers(self, "own", _word_cases(self))

    @cached_property
    def categorised(self) -> dict[int, Features]:
        return _with_answers(self, "category", self.with_own.items())


def _chained_cases(work: _Work) -> Iterator[Case]:
    chains, heads = work.answers["chain"], work.skeleton.heads
    for word, features in work.categorised.items():
        yield word, (*features, chains[word].replace(" ", ""), chains.get(heads[word], "").replace(" ", ""))


def _place_truth(work: Work, gold: _Gold, word: int) -> list[str]:
    lineage = work.skeleton.lineage(word)
    head, beside = gold.places.get(word, (word, ""))
    return [f"{lineage.index(head)} {beside}"] if head in lineage[1:] else []


def _remote_cases(work: Work) -> Iterator[Case]:
    """The symbolic graph's edges that run against the tree or across it."""
    chains, facts, heads = work.answers["chain"], work.facts, work.skeleton.heads
    for (head, word), (role, _) in work.skeleton.roles.items():
        if role == "mod":
            head, word = word, head
        if heads[word] != head and head in chains and word in chains:
            yield (head, word), (*facts[word], *facts[head], role, chains[head].replace(" ", ""))


def _chains(work: Work) -> tuple[dict[int, list[str]], dict[int, tuple[int, str]]]:
    """Each word's categories, and the head and category beside which it goes. A chain grows to hold its dependents."""
    categories = work.answers["category"]
    inner = {word: [] if chain == NONE else chain.split() for word, chain in work.answers["chain"].items()}
    places = {}
    for word, place in work.answers["place"].items():
        steps, beside = place.split()
        above = [head for head in work.skeleton.lineage(word)[1:] if head in inner and categories[head] != CONTINUATION]
        if categories[word] != CONTINUATION:
            above = above[min(int(steps), len(above)) - 1 :]
        if beside == "H":  # scenes and their linkers stand side by side, however the tree nests them
            above = list(dropwhile(lambda head: categories[head] in _LINKAGE, above))
        if above:
            places[word] = head, _ = above[0], beside
            if categories[word] != CONTINUATION and not inner[head]:
                inner[head].append("S" if categories[head] == "H" else "C")
            if beside in ("H", _SECOND_CENTRE) and _level(inner[head], beside) is None:
                inner[head].append(beside[0])
    return {word: [*chain, categories[word]] for word, chain in inner.items()}, places


def _level(chain: list[str], beside: str) -> int | None:
    found = [level for level, category in enumerate(chain) if category == beside.removesuffix("2")]
    return next(iter(found[beside == _SECOND_CENTRE :]), None)


def _nearest_level(chain: list[str], beside: str) -> int:
    """Where a chain lacks the wanted category, its highest that is not a scene among scenes."""
    level = _level(chain, beside)
    return max((at for at, category in enumerate(chain) if category != "H"), default=0) if level is None else level


def _assemble(work: Work) -> Graph:
    tokens, syntax = work.skeleton.tokens, work.skeleton.syntax
    chains, places = _chains(work)
    nodes, units = [Node(_TOP)] * bool(tokens), {}
    for word, chain in chains.items():
        if chain[-1] == CONTINUATION:
            chain[:] = [CONTINUATION if word in places else "H"]
        units[word] = range(len(nodes), len(nodes) + len(chain))
        nodes += [Node(len(nodes), anchors=(tokens[word][1:],)), *map(Node, units[word][1:])]
    edges = []
    for word, chain in chains.items():
        parent = _TOP
        if word in places:
            head, beside = places[word]
            parent = units[head][0 if chain == [CONTINUATION] else 1 + _nearest_level(chains[head][:-1], beside)]
        for unit, above, labels in zip(units[word], [*units[word][1:], parent], chain, strict=True):
            edges += [Edge(above, unit, label) for label in labels.split("|")]
    for (head, word), category in work.answers["remote"].items():
        if category != NONE and len(units[head]) > 1:
            is_above = word in work.skeleton.lineage(head)
            target = units[word][0 if is_above else -1]
            edges.append(Edge(units[head][1], target, category, REMOTE))
    graph = Graph("ucca", tuple(nodes), tuple(edges), (_TOP,) * bool(nodes), syntax.id, syntax.text)
    return with_sound_units(finish(graph, tokens))


_WITH_OWN = (*SITUATION, "own", "head.own", "below.own")
_CATEGORISED = (*_WITH_OWN, "category", "head.category", "below")
UCCA = Projection(
    _Work,
    _read_gold,
    (
        Question(
            "own",
            SITUATION,
            _word_cases,
            lambda work, gold, word: gold.chains.get(word, [])[:1],
            "C",
            rf"{_CATEGORIES}|\+",
            "relation upos, lemma upos, tag complements head.kind head.framed, tag framed before, "
            "head.tag head.complements head.side determiner, concept determiner after, form relation",
        ),
        Question(
            "category",
            _WITH_OWN,
            lambda work: work.with_own.items(),
            lambda work, gold, word: gold.chains.get(word, [])[-1:],
            "A",
            rf"{_CATEGORIES}|\+",
            "relation, relation upos, own role, own head.own head.relation head.determiner, role kind side head.own, "
            "own marker framed head.framed, lemma relation",
        ),
        Question(
            "chain",
            _CATEGORISED,
            lambda work: work.categorised.items(),
            lambda work, gold, word: [" ".join(gold.chains[word][:-1]) or NONE] if word in gold.chains else [],
            NONE,
            rf"{NONE}|{_CATEGORIES}( {_CATEGORIES})*",
            "category upos, category below, category upos below, category own framed, category form, "
            "own complements head.determiner",
        ),
        Question(
            "place",
            (*_CATEGORISED, "chain", "head.chain"),
            _chained_cases,
            _place_truth,
            "1 C",
            rf"[1-9] ({_CATEGORIES}|{NONE}|{_SECOND_CENTRE})",
            "head.chain, category head.chain, category relation head.chain, head.relation head.category, "
            "head.upos head.chain, tag marker head.side",
        ),
        Question(
            "remote",
            (*SITUATION, "link", "head.chain"),
            _remote_cases,
            lambda work, gold, key: [gold.remotes.get(key, NONE)],
            NONE,
            f"{NONE}|{_CATEGORY}",
            "link head.chain, link head.relation head.chain, head.relation upos, framed",
        ),
    ),
    _assemble,
)
