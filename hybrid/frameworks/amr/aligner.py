"""Align a corpus of AMRs with its words: by spelling and the lexicon, by cues, and last by co-occurrence."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from hybrid.frameworks.amr import candidates, implied
from hybrid.frameworks.amr.alignment import Alignment
from hybrid.frameworks.amr.candidates import Candidate
from hybrid.frameworks.amr.mentions import split_mentions
from hybrid.frameworks.amr.notation import NOMINAL_HEADS, NUMBER, PRONOUNS, is_abstract, is_constant
from hybrid.frameworks.amr.numerals import read_constant
from hybrid.frameworks.amr.placement import COORDINATORS, place
from hybrid.frameworks.amr.words import closed_class, cues
from hybrid.graph import Graph
from hybrid.symbolic.tables import shipped_table

_NOTHING = "0"
_WEAK_CUE_REACH = 5
_GUESS_REACH = 4
_LEAST_COUNT = 3
_LEAST_DICE = 0.08


def align(graphs: Sequence[Graph]) -> list[Graph]:
    alignments = [_align_by_rule(graph) for graph in graphs]
    associations = _associations(alignments)
    return [_complete(alignment, associations) for alignment in alignments]


def _align_by_rule(graph: Graph) -> Alignment:
    alignment = Alignment(graph)
    implied.mark_entities(alignment)
    place(alignment, candidates.spelt(alignment))
    implied.seat_entities(alignment)
    implied.join_affixes(alignment)
    place(alignment, candidates.cued(alignment, weak=False))
    implied.join_fused(alignment)
    place(alignment, candidates.similar(alignment))
    implied.seat_entities(alignment)
    implied.join_affixes(alignment)
    implied.join_compounds(alignment)
    return alignment


def _complete(alignment: Alignment, associations: dict[tuple[str, str], float]) -> Graph:
    def pairs() -> Iterator[tuple[int, int, float]]:
        for node in _open_concepts(alignment):
            for position, word in _content_words(alignment):
                yield node, position, associations.get((alignment.labels[node], word), 0)

    place(alignment, (Candidate(5 * dice, node, (at, at)) for node, at, dice in pairs() if dice))
    place(alignment, candidates.cued(alignment, weak=True), reach=_WEAK_CUE_REACH)
    # A concept that is there twice for one word, as in an ellipsis, is no paraphrase of another word.
    said = {alignment.labels[node] for node in alignment.spans}
    guesses = (Candidate(0, node, (at, at)) for node, at, _ in pairs() if alignment.labels[node] not in said)
    place(alignment, guesses, reach=_GUESS_REACH)
    place(alignment, _stray_numbers(alignment), reach=_GUESS_REACH)
    _abstract_numbers(alignment)
    implied.join_rest(alignment)
    split_mentions(alignment)
    return alignment.to_graph()


def _open_concepts(alignment: Alignment) -> Iterator[int]:
    """The nodes without words that some content word might express."""
    for node in alignment.seeking():
        label = alignment.labels[node]
        is_closed = label in PRONOUNS or label in COORDINATORS or label in NOMINAL_HEADS
        is_construction = is_abstract(label) or closed_class("degree", label) or label in implied.CONSTRUCTIONS
        if not (is_closed or is_construction or is_constant(label) or node in alignment.names):
            yield node


def _content_words(alignment: Alignment) -> Iterator[tuple[int, str]]:
    function_words = cues(_NOTHING)
    for position, word in alignment.free_words():
        is_closed = word in function_words or closed_class("pronoun", word) or closed_class("modal", word)
        if word.isalpha() and not is_closed and not shipped_table("prepositions").rows(word):
            yield position, word


def _associations(alignments: Sequence[Alignment]) -> dict[tuple[str, str], float]:
    """Dice's coefficient, for the concepts and words that are often left over together."""
    labels: Counter[str] = Counter()
    words: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for alignment in alignments:
        own_labels = {alignment.labels[node] for node in _open_concepts(alignment)}
        own_words = {word for _, word in _content_words(alignment)}
        labels.update(own_labels)
        words.update(own_words)
        pairs.update((label, word) for label in own_labels for word in own_words)
    dice = {
        pair: 2 * count / (labels[pair[0]] + words[pair[1]]) for pair, count in pairs.items() if count >= _LEAST_COUNT
    }
    return {pair: value for pair, value in dice.items() if value >= _LEAST_DICE}


def _is_number(label: str) -> bool:
    return is_constant(label) and label[1].isdigit()


def _stray_numbers(alignment: Alignment) -> Iterator[Candidate]:
    """A number that the graph has wrong still shows where numbers go."""
    for node in alignment.seeking():
        if _is_number(alignment.labels[node]) and alignment.labels[node] != '"1"':
            for first, word in alignment.free_words():
                for last in (first, first + 1):
                    if (
                        word[0].isdigit()
                        and last < len(alignment.words)
                        and read_constant(alignment.words[first : last + 1], "")
                    ):
                        yield Candidate(last - first, node, (first, last))


def _abstract_numbers(alignment: Alignment) -> None:
    for node, (first, last) in alignment.spans.items():
        label = alignment.labels[node]
        if is_constant(label) and read_constant(alignment.words[first : last + 1], alignment.parents[node][0][0]):
            alignment.labels[node] = NUMBER
