"""The symbolic graph laid over the words: each word's concept and roles, and a tree that agrees with them."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from hybrid.drs.builder.tags import checked_lemma
from hybrid.graph import Graph
from hybrid.inversion import directed
from hybrid.symbolic.lexicon import shipped_lexicon
from hybrid.symbolic.templates import is_frame
from hybrid.symbolic.translation.draft import CUE
from hybrid.syntax import NO_HEAD, Lexeme, Syntax
from hybrid.tokens import Token

_FUNCTION_WORDS = frozenset({"aux", "aux:pass", "cop", "case", "mark", "fixed", "compound:prt"})
_CONJUNCTIONS = ("and", "or", "contrast-01", "multi-sentence")
_PARTICIPANTS = ("nsubj", "obl:agent", "nsubj:pass", "obj")
# Each relation that the graph may move, with the name that it takes under a verb and under any other word.
_MOVABLE = {
    "nsubj": ("nsubj", "nsubj"),
    "obj": ("obj", "nmod"),
    "obl": ("obl", "nmod"),
    "nmod": ("obl", "nmod"),
    "amod": ("advmod", "amod"),
    "advmod": ("advmod", "advmod"),
    "advcl": ("advcl", "acl"),
    "acl": ("advcl", "acl"),
    "acl:relcl": ("advcl:relcl", "acl:relcl"),
}
_TELLING = frozenset({"nsubj", "obj", "iobj", "ccomp", "xcomp", "expl", "cop", "aux:pass"})


class Facts(NamedTuple):
    """What the rows of a table may ask about a word."""

    form: str
    lemma: str
    tag: str
    upos: str
    ending: str
    kind: str
    """A noun's class, such as person or time."""
    concept: str
    framed: str
    """Whether its concept is a PropBank frame."""
    role: str
    """In the symbolic graph, from its head in the tree."""
    roles: str
    """The numbered roles that its concept gives."""
    relation: str
    side: str
    complements: str
    marker: str
    """Its preposition or subordinator."""
    determiner: str
    particle: str
    glue: str
    """Whether a hyphen joins it to the word before, the word after, or both."""
    before: str
    after: str


NO_FACTS = Facts(*[""] * len(Facts._fields))


class Skeleton:
    """Lists by word. `children` and `facts` have a last, spare cell for `NO_HEAD`."""

    def __init__(self, graph: Graph, syntax: Syntax) -> None:
        self._given = syntax
        self.heads = [word.head for word in syntax.words]
        self.relations = [word.relation for word in syntax.words]
        self._head_names_last()
        self.concepts = [""] * len(syntax.words)
        self.roles: dict[tuple[int, int], tuple[str, str]] = {}
        """From a word to another, the role between their nodes and the cue that it came from."""
        self._lay(graph)
        self._follow_attachments()
        self._follow_participants()

        lemma_of = shipped_lexicon().remembering(checked_lemma)
        words = [
            Lexeme(
                form, start, end, lemma_of(form.lower(), lemma, xpos), upos, xpos, self.heads[at], self.relations[at]
            )
            for at, (form, start, end, lemma, upos, xpos, _, _) in enumerate(syntax.words)
        ]
        self.syntax = syntax._replace(words=tuple(words))
        self.tokens = [Token(word.form, word.start, word.end) for word in syntax.words]
        self.children = self.syntax.children()

    def role(self, head: int, dependent: int) -> str:
        if (head, dependent) in self.roles:
            return self.roles[head, dependent][0]
        return f"{self.roles[dependent, head][0]}-of" if (dependent, head) in self.roles else ""

    def child(self, word: int, *relations: str) -> int | None:
        return next((child for child in self.children[word] if self.relations[child] in relations), None)

    def lineage(self, word: int) -> list[int]:
        """From a word up to the root."""
        words = []
        while word != NO_HEAD:
            words.append(word)
            word = self.heads[word]
        return words

    def _head_names_last(self) -> None:
        """UD hangs a name from its first word, and every framework here from its last."""
        last = {
            head: word for word, head in enumerate(self.heads) if self.relations[word] == "flat" and 0 <= head < word
        }
        for first, word in last.items():
            if self.heads[word] == first:
                self.heads = [word if head == first else head for head in self.heads]
                self.heads[word], self.relations[word] = self.heads[first], self.relations[first]
                self.heads[first], self.relations[first] = word, "flat"

    def _lay(self, graph: Graph) -> None:
        starts = {word.start: index for index, word in enumerate(self._given.words)}
        seats: dict[int, int] = {}
        for node in graph.nodes:
            if own := [starts[start] for start, _ in node.anchors if start in starts]:
                word = next((word for word in own if self.heads[word] not in own), own[0])
                self.concepts[word] = self.concepts[word] or node.label or ""
                is_folded = self.relations[word] in _FUNCTION_WORDS and self.heads[word] != NO_HEAD
                seats[node.id] = self.heads[word] if is_folded else word
        edges = [(*directed(edge), dict(edge.extras).get(CUE) or "") for edge in graph.edges]
        conjunctions = {node.id for node in graph.nodes if node.label in _CONJUNCTIONS}
        for head, role, dependent, _ in edges:
            stands_in = (
                role in ("op1", "snt1", "ARG1") if head in conjunctions else role == "name" and head not in seats
            )
            if stands_in and dependent in seats:
                seats[head] = seats[dependent]
        for head, role, dependent, cue in edges:
            if head in seats and dependent in seats and seats[head] != seats[dependent]:
                word = self._mention(seats[dependent], seats[head])
                self.roles.setdefault((seats[head], word), (role, cue))

    def _mention(self, word: int, head: int) -> int:
        """AMR has one node for *I*, *me* and *my*. An edge to it means the one that is nearest in the tree."""
        words = self._given.words
        if words[word].upos != "PRON":
            return word
        pronoun = shipped_lexicon().word
        alike = [
            other
            for other, lexeme in enumerate(words)
            if lexeme.upos == "PRON"
            and other != head
            and pronoun("pronoun", lexeme.form.lower()) == self.concepts[word]
        ]
        for above in self.lineage(head) if len(alike) > 1 else ():
            for other in alike:
                if self.heads[other] == above and (head, other) not in self.roles:
                    self.concepts[other] = self.concepts[word]
                    return other
        return word

    def _follow_attachments(self) -> None:
        """Move a phrase that the graph joins not to its head in the tree, but to another word."""
        for (head, word), (role, _) in self.roles.items():
            old = self.heads[word]
            if self.relations[word] in _MOVABLE and old not in (head, NO_HEAD) and not role.startswith(("op", "snt")):
                is_denied = self.concepts[old] and self.concepts[word] and not self.role(old, word)
                if is_denied and not self._is_grammatical(word, head) and word not in self.lineage(head):
                    self.heads[word] = head
                    self.relations[word] = _MOVABLE[self.relations[word]][self._given.words[head].upos != "VERB"]

    def _is_grammatical(self, word: int, head: int) -> bool:
        """Whether raising, a light verb or sharing explains why the graph passes over a word's head."""
        old = self.heads[word]
        if self.heads[head] == old and self.relations[head] in ("xcomp", "ccomp", "obj", "conj"):
            return self.relations[word] != "obl" or self.relations[head] != "obj"
        return self.relations[word] == "nsubj"

    def _follow_participants(self) -> None:
        """Where the graph has the tree's patient as `ARG0`, the patient and the doer change places."""
        found: dict[int, list[tuple[int, str, int]]] = {}
        for word, (head, relation) in enumerate(zip(self.heads, self.relations, strict=True)):
            if relation in _PARTICIPANTS and (role := self.roles.get((head, word), ("",))[0]).startswith("ARG"):
                found.setdefault(head, []).append((_PARTICIPANTS.index(relation), role, word))
        for participants in found.values():
            match sorted(participants):
                case [(_, role, doer), (_, "ARG0", patient)] if role != "ARG0":
                    self.relations[doer], self.relations[patient] = self.relations[patient], self.relations[doer]

    def facts(self) -> list[Facts]:
        words, relations = self.syntax.words, self.relations
        forms = [*(word.form.lower() for word in words), ""]
        numbers: dict[int, list[str]] = {}
        for (head, _), (role, _) in self.roles.items():
            if role.startswith("ARG"):
                numbers.setdefault(head, []).append(role[3:])
        glued = [False, *(a.end == b.start and "-" in (a.form, b.form) for a, b in pairwise(words)), False]
        facts, noun_class = [], shipped_lexicon().noun_class
        for index, word in enumerate(words):
            children, form = self.children[index], forms[index]
            below = {relations[child]: forms[child] for child in children} if children else {}
            facts.append(
                Facts(
                    form,
                    word.lemma.lower(),
                    word.xpos,
                    word.upos,
                    form[-3:],
                    noun_class(word.lemma) if word.upos == "NOUN" else "",
                    self.concepts[index],
                    "yes" if self.concepts[index] and is_frame(self.concepts[index]) else "",
                    self.role(word.head, index),
                    "".join(sorted(numbers[index])) if index in numbers else "",
                    word.relation,
                    "left" if index < word.head else "right",
                    "+".join(sorted(_TELLING.intersection(below))) if below else "",
                    below.get("case") or below.get("mark", ""),
                    "det" if "det" in below else "poss" if "nmod:poss" in below else "number" * ("nummod" in below),
                    below.get("compound:prt", ""),
                    "<" * glued[index] + ">" * glued[index + 1],
                    forms[index - 1],
                    forms[index + 1],
                )
            )
        return [*facts, NO_FACTS]
