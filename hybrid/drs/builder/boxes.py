"""Write the boxes of a rewritten tree. The first condition of each box is about what that box asserts."""

from __future__ import annotations

from hybrid.drs.builder.arguments import CONDITION, MEMBER
from hybrid.drs.builder.tree import SUBJECTS, Tree, Word
from hybrid.drs.structure import (
    Box,
    Cardinality,
    Condition,
    Constant,
    Date,
    Name,
    Operator,
    OperatorName,
    Predicate,
    Referent,
    Relation,
    Words,
)

_LETTERS = {"v": "e", "a": "s", "r": "s"}
_UNIVERSALS = frozenset("every each all everyone everybody everything".split())
_NEGATIVES = frozenset("no neither nobody nothing none no-one".split())
_ARGUMENTS = (*SUBJECTS, "obj", "iobj")
_MOST_QUANTIFIERS = 2
"""How many arguments of one word may take scope over it."""


class _OpenBox:
    """A box under construction. The referents of its `parent` are accessible from it."""

    __slots__ = ("conditions", "depth", "parent", "referents")

    def __init__(self, parent: _OpenBox | None) -> None:
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.referents: list[Referent] = []
        self.conditions: list[Condition | _OpenOperator] = []

    def add(self, condition: Condition | _OpenOperator, is_main: bool) -> None:
        self.conditions.insert(0 if is_main else len(self.conditions), condition)

    def open(self, name: OperatorName, words: Words, is_main: bool, referent: str | None = None) -> _OpenBox:
        inner = _OpenBox(self)
        self.add(_OpenOperator(name, [inner], referent, words), is_main)
        return inner

    def imply(self, words: Words, is_main: bool) -> tuple[_OpenBox, _OpenBox]:
        antecedent = _OpenBox(self)
        consequent = _OpenBox(antecedent)
        self.add(_OpenOperator("imp", [antecedent, consequent], None, words), is_main)
        return antecedent, consequent

    def closed(self) -> Box:
        conditions = [item.closed() if isinstance(item, _OpenOperator) else item for item in self.conditions]
        return Box(tuple(self.referents), tuple(conditions))


class _OpenOperator:
    def __init__(self, name: OperatorName, boxes: list[_OpenBox], referent: str | None, words: Words) -> None:
        self.name, self.boxes, self.referent, self.words = name, boxes, referent, words

    def closed(self) -> Operator:
        return Operator(self.name, tuple([box.closed() for box in self.boxes]), self.referent, self.words)


def write_boxes(tree: Tree) -> Box:
    return _Writer(tree).box()


class _Writer:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._top = _OpenBox(None)
        self._count = 0
        self._homes: dict[Word, tuple[Referent, _OpenBox]] = {}
        self._gaps: list[tuple[Word, str, _OpenBox]] = []

    def box(self) -> Box:
        for index, word in enumerate(self._tree.root.children):
            self._phrase(word, self._top, is_main=not index)
        for gap, head, box in self._gaps:
            filler = gap
            for _ in self._gaps:  # a gap may stand for another, and in a nonsensical tree for itself
                filler = filler.same or filler
                if not filler.same:
                    break
            if filler in self._homes:
                self._relate(head, gap, self._accessible(filler, box), box)
        return self._top.closed()

    def _accessible(self, word: Word, box: _OpenBox) -> str:
        """A word's referent, moved outwards if the box cannot reach it where it is."""
        referent, home = self._homes[word]
        common = home
        while common is not box:
            if box.parent and box.depth >= common.depth:
                box = box.parent
            else:
                common = common.parent or common
        if common is not home:
            home.referents.remove(referent)
            common.referents.append(referent)
            self._homes[word] = referent, common
        return referent.name

    def _declare(self, word: Word, letter: str, box: _OpenBox, words: Words = ()) -> str:
        self._count += 1
        referent = Referent(f"{letter}{self._count}", words)
        box.referents.append(referent)
        self._homes.setdefault(word, (referent, box))
        return referent.name

    def _phrase(self, word: Word, box: _OpenBox, is_main: bool) -> tuple[str, _OpenBox]:
        """Write a word and all that depends on it. Returns its referent, and the innermost of its boxes."""
        if word.question is not None:
            box, is_main = box.open("question", word.question, is_main), True
        outer: dict[Word, str] = {}
        if word.children or word.operators:
            box, is_main = self._scopes(word, box, is_main, outer)
        referent = self._introduce(word, box, is_main)
        if word.is_group and word.lemma in ("or", "nor"):
            self._alternatives(word, referent, box, outer)
        for child in word.children:
            if child not in outer:
                self._dependent(referent, child, box)
            elif outer[child]:
                self._relate(referent, child, outer[child], box)
        return referent, box

    def _scopes(self, word: Word, box: _OpenBox, is_main: bool, outer: dict[Word, str]) -> tuple[_OpenBox, bool]:
        """Open the boxes around a word: for a condition, its subject, its operators, and then its objects.

        `outer` gets the children that are written on the way, with their referents.
        """
        start = box
        objects = []
        for child in word.children:
            if child.same:
                continue
            if child.role == CONDITION and not outer:
                antecedent, box = box.imply(child.marker_words, is_main or box is not start)
                self._phrase(child, antecedent, True)
                outer[child] = ""
            elif child.relation in _ARGUMENTS and word.pos != "n" and not _is_proposition(child):
                objects.append(child)
        subject = next((child for child in objects if child.relation == "nsubj"), None)
        if subject and (word.operators or _quantifier(subject)):
            box = self._argument(subject, box, is_main or box is not start, outer)
        for name, words in word.operators:
            box = box.open(name, words, is_main or box is not start)
        for child in objects[:_MOST_QUANTIFIERS]:
            if child is not subject and _quantifier(child):
                box = self._argument(child, box, is_main or box is not start, outer)
        return box, is_main or box is not start

    def _argument(self, word: Word, box: _OpenBox, is_main: bool, outer: dict[Word, str]) -> _OpenBox:
        """Write an argument before its head, and return the box that is then left for the head."""
        quantifier = _quantifier(word)
        if quantifier and quantifier.form in _UNIVERSALS:
            restrictor, box = box.imply(quantifier.words, is_main)
            self._phrase(word, restrictor, True)
        else:
            box = box.open("not", quantifier.words, is_main) if quantifier else box
            self._phrase(word, box, False)
        outer[word] = self._accessible(word, box)
        return box

    def _dependent(self, head: str, word: Word, box: _OpenBox) -> None:
        if word.same:
            self._gaps.append((word, head, box))
            for child in word.children:
                self._dependent(head, child, box)
        elif _is_proposition(word):
            referent = self._declare(word, "p", box)
            self._phrase(word, box.open("prop", (), False, referent), True)
            self._relate(head, word, referent, box)
        elif (quantifier := _quantifier(word)) and quantifier.form in _UNIVERSALS:
            restrictor, body = box.imply(quantifier.words, False)
            self._phrase(word, restrictor, True)
            self._relate(head, word, self._accessible(word, body), body)
        else:
            inner = box.open("not", quantifier.words, False) if quantifier else box
            self._relate(head, word, *self._phrase(word, inner, inner is not box))

    def _alternatives(self, group: Word, referent: str, box: _OpenBox, outer: dict[Word, str]) -> None:
        members = group.all("member")
        if len(members) > 1:
            boxes = [_OpenBox(box) for _ in members]
            box.add(_OpenOperator("or", boxes, None, group.words), False)
            for member, inner in zip(members, boxes, strict=True):
                self._dependent(referent, member, inner)
                outer[member] = ""

    def _relate(self, head: str, word: Word, referent: str, box: _OpenBox) -> None:
        if word.role == MEMBER:
            box.conditions.append(Relation(MEMBER, referent, head))
        elif word.role:
            words = word.marker_words or (word.words if word.role == "of" else ())
            box.conditions.append(Relation(word.role, head, referent, words))

    def _introduce(self, word: Word, box: _OpenBox, is_main: bool) -> str:
        """Names and pronouns are presupposed, so they go to the outermost box."""
        if not is_main and (word.kind or word.tag.startswith("PRP")):
            box = self._top
        letter = "x" if word.is_group else _LETTERS.get(word.pos, "x")
        referent = self._declare(word, letter, box, word.determiner.words if word.determiner else ())
        box.add(self._description(word, referent), is_main)
        if word.number_words:
            box.conditions.append(Cardinality(referent, word.number, "eq", word.number_words))
        if word.clock:
            box.conditions.append(Relation("ClockTime", referent, Constant(word.clock), word.words))
        if word.is_asked:
            box.conditions.append(Relation("Name", referent, Constant("?"), word.words))
        if word.is_command:
            box.conditions.append(Relation("Mood", referent, Constant("imperative")))
        return referent

    def _description(self, word: Word, referent: str) -> Condition:
        if word.kind:
            return Name(referent, self._tree.spelling(word.words), word.kind, word.words)
        if word.date:
            return Date(referent, *word.date, word.words)
        if word.number and not word.number_words:
            return Cardinality(referent, word.number, "eq", word.words)
        return Predicate(referent, word.lemma, word.pos, 0, word.words)


def _quantifier(word: Word) -> Word | None:
    quantifier = word.determiner or (word if word.is_pronoun else None)
    return quantifier if quantifier and (quantifier.form in _UNIVERSALS or quantifier.form in _NEGATIVES) else None


def _is_proposition(word: Word) -> bool:
    """A clause that is referred to needs a box of its own. A conjunct does only if it is more than an event."""
    if not word.role or word.same:
        return False
    if word.role == MEMBER:
        is_plain = not any(child.role == CONDITION or _quantifier(child) for child in word.children)
        return word.question is not None or bool(word.operators) or (word.pos != "n" and not is_plain)
    return word.role in ("Topic", "Quotation") or (word.pos != "n" and word.is_clause)
