"""DM from the EDS of a Redwoods analysis, after Ivanova et al. (2012). docs/corpora.md lists the rules."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from hybrid.corpora.analysis import Analysis, TaggedToken
from hybrid.corpora.dm_words import ABSTRACT_SORTS, DETERMINER, Frames, head_of, is_comparative, label_of
from hybrid.graph import EDGE_PUNCTUATION, Anchor, Edge, Graph, Node

# Two-place constructions, each of which becomes an edge from its ARG2 to its ARG1.
_RELATIONS = {
    **{name: name for name in ("compound", "appos", "poss", "measure", "subord", "nonsp", "discourse")},
    "loc_nonsp": "loc",
    "loc_sp": "loc",
    "of_p": "of",
    "parenthetical": "paren",
    "temp_loc": "temp",
    "temp_loc_x": "temp",
    "unspec_manner": "manner",
    "with_p": "instrument",
}
_ARITHMETIC = ("times", "plus")
# Where an edge goes on to when the node that it points at is no word.
_ONWARD = {"nominalization": "ARG1", "eventuality": "ARG1", "unknown": "ARG"}
_KEPT_ROLES = ("BV", "ARG1", "ARG2", "ARG3", "ARG4")
_RENAMED = {("neg", "ARG1"): "neg", ("part_of", "ARG1"): "part"}
_CONJUNCTION = re.compile(r"_.+_c(?:_[^_]+)?|implicit_conj")
_JOINERS = ("-", "/")


def derive(analysis: Analysis, frames: Frames) -> Graph:
    """A node's id is the position of its word."""
    return _Derivation(analysis, frames).graph()


class _Derivation:
    def __init__(self, analysis: Analysis, frames: Frames) -> None:
        self._analysis, self._frames = analysis, frames
        self._text = analysis.eds.input or ""
        self._words = _merge_hyphenated(self._text, analysis.tokens)
        self._starts, self._ends = [word.start for word in self._words], [word.end for word in self._words]
        self._nodes = analysis.eds.nodes
        self._arguments: list[dict[str | None, int]] = [{} for _ in self._nodes]
        for edge in analysis.eds.edges:
            self._arguments[edge.source][edge.label] = edge.target
        entries = map(self._covered, analysis.entries)
        self._entries = {words[-1]: words for words in entries if words[1:] and not self._contraction(words[-1])}
        self._seats = {node.id: seat for node in self._nodes if (seat := self._seat(node)) is not None}

    def graph(self) -> Graph:
        edges: dict[frozenset[int], Edge] = {}
        for source, target, label in self._dependencies():
            if source is not None and target is not None and source != target:
                edges.setdefault(frozenset((source, target)), Edge(source, target, label))
        tops = tuple(word for top in self._analysis.eds.tops if (word := self._word_of(top)) is not None)
        linked = {*tops, *(word for pair in edges for word in pair)}
        nodes = {word: self._node(word) for word in linked}
        for last, entry in self._entries.items():
            if last in linked:
                for word in entry[:-1]:
                    edges.setdefault(frozenset((last, word)), Edge(last, word, "mwe"))
                    nodes[word] = self._node(word, last)
        ordered = tuple(nodes[word] for word in sorted(nodes))
        return Graph("dm", ordered, tuple(edges.values()), tops, self._analysis.eds.id, self._text)

    def _covered(self, anchor: Anchor) -> list[int]:
        """The words in a span, without its punctuation unless there is nothing else."""
        words = range(bisect_right(self._ends, anchor[0]), bisect_left(self._starts, anchor[1]))
        return [word for word in words if self._form(word).strip(EDGE_PUNCTUATION)] or list(words[-1:])

    def _form(self, word: int) -> str:
        return self._text[self._starts[word] : self._ends[word]]

    def _contraction(self, word: int) -> range | None:
        """Both halves of "doesn't", given either."""
        for last in (word, word + 1):
            is_clitic = 0 < last < len(self._words) and self._form(last).lower() in ("n't", "n’t", "not")
            if is_clitic and self._starts[last] == self._ends[last - 1]:
                return range(last - 1, last + 1)
        return None

    def _is_conjunction(self, node: int) -> bool:
        return bool(_CONJUNCTION.fullmatch(self._nodes[node].label or "")) and "ARG1" in self._arguments[node]

    def _seat(self, node: Node) -> int | None:
        """The word of a lexical node."""
        label = node.label or ""
        is_surface = label.startswith("_")
        if not (is_surface or label in ABSTRACT_SORTS or is_comparative(label)) or self._is_conjunction(node.id):
            return None
        words = self._covered(node.anchors[0])
        if not words:
            return None
        last = words[-1]
        if (halves := self._contraction(last)) and halves[0] >= words[0]:
            return halves[label == "neg"] if last == halves[1] else last
        is_phrase = words[0] not in self._entries.get(last, (last,))
        return None if is_phrase and not (is_surface or node.properties) else last

    def _word_of(self, node: int | None) -> int | None:
        """The node's own word, or that of the node that takes its place."""
        for _ in self._nodes:  # a cycle ends here
            if node is None or node in self._seats:
                break
            label = self._nodes[node].label or ""
            onward = "ARG2" if label in _RELATIONS else "ARG3" if label in _ARITHMETIC else _ONWARD.get(label)
            node = self._arguments[node].get("ARG1" if self._is_conjunction(node) else onward)
        return None if node is None else self._seats.get(node)

    def _dependencies(self) -> Iterator[tuple[int | None, int | None, str]]:
        for node, arguments in zip(self._nodes, self._arguments, strict=True):
            label = node.label or ""
            words = {role: self._word_of(target) for role, target in arguments.items()}
            if node.id in self._seats:
                for role in _KEPT_ROLES:
                    yield self._seats[node.id], words.get(role), _edge_label(label, role)
            elif self._is_conjunction(node.id):
                yield words["ARG1"], words.get("ARG2"), "conj" if label == "implicit_conj" else label
            elif label in _RELATIONS:
                yield words.get("ARG2"), words.get("ARG1"), _RELATIONS[label]
            elif label in _ARITHMETIC:
                yield words.get("ARG2"), words.get("ARG3"), label

    def _node(self, word: int, host: int | None = None) -> Node:
        """`host` is the last word of its entry, where that is another."""
        host = word if host is None else host
        own = [self._nodes[node] for node, seat in self._seats.items() if seat == host]
        head, (start, end, tag) = head_of(own), self._words[word]
        if head.properties:
            label = self._form(word)
        elif halves := self._contraction(word):
            label = "".join(map(self._form, halves)).lower().replace("'", "’")
        else:
            entry = self._entries.get(host, [word])
            # In a hyphenated word, the label starts with the head's own part.
            skipped = 0 if entry[1:] else max(head.anchors[0][0] - start, 0)
            form = "+".join(map(self._form, entry))[skipped:]
            label = label_of(head, form, is_initial=not self._text[: self._starts[entry[0]]].strip(EDGE_PUNCTUATION))
        signature = self._analysis.signatures[head.id]
        frame = self._frames(head, signature, has_argument="ARG1" in self._arguments[head.id])
        if head.label == "pron" and any(node.label == "poss" and node.anchors == head.anchors for node in self._nodes):
            frame = DETERMINER
        return Node(word, label, (("pos", tag), ("frame", frame)), ((start, end),))


def _edge_label(predicate: str, role: str) -> str:
    if is_comparative(predicate):
        return {"ARG1": "comp" if predicate.endswith("_comp") else predicate, "ARG2": "than"}.get(role, role)
    return _RENAMED.get((predicate, role), role)


def _merge_hyphenated(text: str, tokens: Sequence[TaggedToken]) -> list[TaggedToken]:
    words: list[TaggedToken] = []
    for token in tokens:
        if len(words) > 1 and _joins(text, words[-2], words[-1], token):
            # Most hyphenated words are modifiers.
            words[-2:] = [TaggedToken(words[-2].start, token.end, token.tag if token.tag in ("NNP", "NNS") else "JJ")]
        else:
            words.append(token)
    return words


def _joins(text: str, left: TaggedToken, mark: TaggedToken, right: TaggedToken) -> bool:
    return text[mark.start : mark.end] in _JOINERS and left.end == mark.start and mark.end == right.start
