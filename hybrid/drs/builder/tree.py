"""The tree that the builder's rules rewrite."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from hybrid.drs.builder.tags import CHECKED_TAGS, checked_lemma, guess_tag
from hybrid.drs.structure import OperatorName, Token, Words
from hybrid.preprocessing import unit_conversions
from hybrid.symbolic.lexicon import Lexicon
from hybrid.syntax import Syntax

DEEPEST = 20
"""A word further than this from the root starts a clause of its own, so that no later step recurses too deeply."""
SUBJECTS = ("nsubj", "csubj")
COMPLEMENTS = ("ccomp", "xcomp")
WH_TAGS = ("WDT", "WP", "WP$", "WRB")

_POS = {"VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r", "PART": "r", "ADP": "r", "SCONJ": "r", "CCONJ": "r"}
# The subtypes that the rules tell apart, and the names that version 1 of UD had.
_RELATIONS = {
    "acl:relcl": "relcl",
    "advcl:relcl": "relcl",
    "compound:prt": "prt",
    "nmod:poss": "poss",
    "nsubj:outer": "outer",
    "csubj:outer": "outer",
    "cc:preconj": "punct",
    "nmod:desc": "compound",
    "goeswith": "compound",
    "dobj": "obj",
    "nsubjpass": "nsubj",
    "csubjpass": "csubj",
    "auxpass": "aux",
    "neg": "advmod",
    "mwe": "fixed",
    "name": "flat",
    "root": "parataxis",
    "list": "conj",
    "reparandum": "punct",
}
_SYMBOLS = frozenset("$%£€¥&")


class Word:
    """A word, several that act as one, or something unspoken, such as a gap or a coordination."""

    __slots__ = """words at form lemma pos tag relation head children role marker marker_words determiner conjunction
        auxiliaries operators same kind number number_words date clock question is_existential is_gone is_group
        is_passive is_quote is_asked is_command is_pronoun""".split()

    head: Word

    def __init__(self, words: Words, at: int, form: str, lemma: str, pos: str, tag: str, relation: str) -> None:
        self.words, self.at, self.form = words, at, form
        self.lemma, self.pos = lemma, pos
        self.tag, self.relation = tag, relation
        self.children: list[Word] = []
        self.role = ""
        """The DRS relation from its head's referent to its own."""
        self.marker = ""
        """Its preposition or subordinator."""
        self.marker_words: Words = ()
        self.determiner: Word | None = None
        self.conjunction: Word | None = None
        self.auxiliaries: tuple[Word, ...] = ()
        self.operators: tuple[tuple[OperatorName, Words], ...] = ()
        """The boxes around it, outermost first."""
        self.same: Word | None = None
        """Of a gap or a relative pronoun, the word whose referent it has."""
        self.kind = ""
        """Of a name, its class or type."""
        self.number = ""
        self.number_words: Words = ()
        """Of a noun that is counted, the words of its number."""
        self.date: tuple[str, str, str] | None = None
        self.clock = ""
        self.question: Words | None = None
        """Of a question, the word that shows it to be one."""
        self.is_existential = self.is_gone = self.is_group = self.is_passive = False
        self.is_quote = self.is_asked = self.is_command = self.is_pronoun = False

    def child(self, *relations: str) -> Word | None:
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def all(self, *relations: str) -> list[Word]:
        found = []  # on lists this short, a loop is twice as fast as a comprehension
        for child in self.children:
            if child.relation in relations:
                found.append(child)
        return found

    def adopt(self, child: Word, relation: str = "") -> None:
        child.head.children.remove(child)
        child.head, child.relation = self, relation or child.relation
        self.children.append(child)

    def remove(self, heir: Word | None = None) -> None:
        """Leave the tree. The children go to the heir, or else to the head."""
        self.head.children.remove(self)
        self.is_gone = True
        if self.children:
            heir = heir or self.head
            for child in self.children:
                child.head = heir
            heir.children += self.children
            self.children = []

    def yield_to(self, other: Word) -> None:
        """Give a dependent this word's place, with what ties it to its head, and hang from that dependent."""
        head = self.head
        other.head.children.remove(other)
        head.children[head.children.index(self)] = other
        other.head, other.relation, other.is_quote = head, self.relation, self.is_quote
        other.conjunction, self.conjunction, self.is_quote = self.conjunction or other.conjunction, None, False
        self.head = other
        other.children.append(self)

    def hand_marker(self, other: Word) -> None:
        other.marker, other.marker_words, self.marker, self.marker_words = self.marker, self.marker_words, "", ()

    @property
    def is_clause(self) -> bool:
        if self.is_group:
            return any(member.is_clause for member in self.all("member"))
        return self.pos == "v" or self.child(*SUBJECTS) is not None

    def ancestors(self) -> Iterator[Word]:
        word = self
        while (word := word.head).relation:
            yield word


class Tree:
    """The words of a sentence, without its punctuation, under a root that is no word."""

    def __init__(self, syntax: Syntax, lexicon: Lexicon) -> None:
        self.entities = syntax.entities
        self.forms = [lexeme.form.lower() for lexeme in syntax.words]
        self.root = Word((), -1, "", "", "", "", "")
        self.root.head = self.root
        self.by_place: list[Word] = []
        tokens = []
        lemma_of = lexicon.remembering(checked_lemma)
        for at, (lexeme, form) in enumerate(zip(syntax.words, self.forms, strict=True)):
            spelt, start, end, lemma, upos, tag, _, relation = lexeme
            tag = tag if tag.isupper() or upos == "PUNCT" else guess_tag(lexeme, form, lexicon)
            lemma = lemma.lower().strip() or form
            lemma = lemma_of(form, lemma, tag) if tag in CHECKED_TAGS else lemma
            word = Word((at,), at, form, lemma, _POS.get(upos, "n"), tag, _relation(relation))
            word.is_passive = relation[-4:] == "pass"
            if not form.isalnum() and form not in _SYMBOLS and tag != "POS" and not any(map(str.isalnum, form)):
                word.relation = "punct"
            self.by_place.append(word)
            tokens.append(Token(spelt, start, end, lemma, tag))
        self.tokens = tuple(tokens)
        for at in unit_conversions(self.forms, lexicon):
            self.by_place[at].relation = "punct"
        self._link(syntax)
        self._words = self.by_place.copy()

    def _link(self, syntax: Syntax) -> None:
        children = syntax.children()
        pending = [(at, self.root, 0) for at in children[-1]]
        for at, head, depth in pending:
            word = self.by_place[at]
            if depth > DEEPEST:
                head, depth = self.root, 0
            word.head = head
            if word.relation == "punct" and (head is not self.root or not word.form.isalnum()):
                word.is_gone, word = True, head
            else:
                head.children.append(word)
                depth += 1
                if head is self.root:
                    word.relation = "root"
            for child in children[at]:
                pending.append((child, word, depth))
        if len(pending) < len(self.by_place):  # words on a cycle
            for at in set(range(len(self.by_place))) - {at for at, _, _ in pending}:
                self.by_place[at].is_gone = True
        if len(self.root.children) > 1:
            first, *others = sorted(self.root.children, key=place)
            for word in others:
                first.adopt(word, "parataxis")

    @property
    def words(self) -> list[Word]:
        """A copy, so that a rule may add and remove words as it goes through them."""
        self._words = [word for word in self._words if not word.is_gone]
        return self._words.copy()

    def add(self, head: Word, relation: str, lemma: str = "", pos: str = "n", words: Words = ()) -> Word:
        word = Word(words, head.at, "", lemma, pos, "", relation)
        word.head = head
        head.children.append(word)
        self._words.append(word)
        return word

    def add_gap(self, head: Word, relation: str, filler: Word) -> Word:
        gap = self.add(head, relation)
        gap.same = filler
        return gap

    def fuse(self, first: int, last: int) -> Word | None:
        """Make one word of a span: its highest, which takes the dependents of the others."""
        inside = [word for word in self.by_place[first : last + 1] if not word.is_gone]
        if not inside:
            return None
        tops = [word for word in inside if not first <= word.head.at <= last]
        kept = tops[0] if len(tops) == 1 else min(reversed(inside), key=lambda word: len(list(word.ancestors())))
        for word in inside:
            if word is not kept:
                word.remove(kept)
        kept.children.sort(key=place)
        kept.words = tuple(range(first, last + 1))
        return kept

    def spelling(self, words: Words) -> str:
        """The words with spaces between them, but for the hyphens that the text writes without."""
        text = self.tokens[words[0]].form
        for left, right in pairwise(self.tokens[at] for at in words):
            text += right.form if left.end == right.start and "-" in (left.form, right.form) else f" {right.form}"
        return text

    def form(self, at: int) -> str:
        return self.forms[at] if 0 <= at < len(self.forms) else ""


def place(word: Word) -> int:
    return word.at


@lru_cache(256)
def _relation(name: str) -> str:
    base = name.partition(":")[0]
    return _RELATIONS.get(name) or _RELATIONS.get(base) or base or "dep"
