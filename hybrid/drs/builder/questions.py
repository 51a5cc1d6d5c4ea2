"""Relative clauses, questions and the other uses of wh-words."""

from __future__ import annotations

from hybrid.drs.builder.tree import COMPLEMENTS, SUBJECTS, WH_TAGS, Tree, Word, place
from hybrid.symbolic.lexicon import Lexicon

_BELOW_ANOTHER_CLAUSE = ("relcl", "acl", "advcl", "parataxis")


def relative_clauses(tree: Tree, lexicon: Lexicon) -> None:
    """The relative pronoun, or else a gap, gets the referent of the noun."""
    for clause in tree.words:
        if clause.relation in ("acl", "nmod") and not clause.marker and (subject := clause.child("nsubj")):
            clause.relation = "relcl" if subject.tag in WH_TAGS else clause.relation
        if clause.relation == "relcl" and clause.head is not tree.root:
            clause.marker = ""
            for part in clause.all("member") if clause.is_group and not clause.child(*SUBJECTS) else [clause]:
                _relativise(tree, part, clause.head, lexicon)


def _relativise(tree: Tree, clause: Word, noun: Word, lexicon: Lexicon) -> None:
    if pronoun := _relative_pronoun(clause, noun):
        pronoun.same = noun
        if pronoun.tag == "WRB":
            _adverbial_gap(pronoun, pronoun.form)
    elif noun.tag == "WRB":
        _adverbial_gap(tree.add_gap(clause, "obl", noun), noun.form)
    elif not clause.child(*SUBJECTS) and not clause.marker:
        tree.add_gap(clause, "nsubj", noun)
    else:
        fill_gap(tree, clause, noun, lexicon)


def _relative_pronoun(clause: Word, noun: Word) -> Word | None:
    inside = [clause]
    for word in inside:
        if word.at > noun.at and (word.tag in WH_TAGS or (word.form == "that" and word.at <= noun.at + 2)):
            return None if word is clause else word
        inside += sorted((child for child in word.children if child.relation not in _BELOW_ANOTHER_CLAUSE), key=place)
    return None


def _adverbial_gap(gap: Word, adverb: str) -> None:
    gap.relation, gap.marker, gap.marker_words = "obl", {"why": "because"}.get(adverb, adverb), gap.words


def fill_gap(tree: Tree, clause: Word, noun: Word, lexicon: Lexicon) -> None:
    """A gap other than the subject: after a stranded preposition, a time or a manner, or the last verb's object."""
    while (inner := clause.child(*COMPLEMENTS)) and inner.pos == "v" and not inner.is_quote:
        clause = inner
    stranded = next((word for word in clause.all("obl", "advmod") if word.tag in ("IN", "TO")), None)
    if stranded:
        stranded.same, stranded.relation = noun, "obl"
        stranded.marker, stranded.marker_words = stranded.form, stranded.words
    elif adverb := lexicon.word("adverbial", noun.lemma) or (lexicon.noun_class(noun.lemma) == "time" and "when"):
        _adverbial_gap(tree.add_gap(clause, "obl", noun), adverb)
    else:
        tree.add_gap(clause, "iobj" if clause.child("obj") else "obj", noun)


def questions(tree: Tree, lexicon: Lexicon) -> None:
    """A wh-word asks in a main clause. In a complement it is what the complement is about: *I know who left*."""
    for word in tree.words:
        if word.tag in WH_TAGS and not (word.same or word.child("relcl") or word.is_group or word.form == "that"):
            _wh_word(tree, word, lexicon)
        elif word.marker in ("whether", "if") and word.relation in ("ccomp", "csubj"):
            word.question, word.marker = word.marker_words, ""
    if "?" not in tree.forms:
        return
    last = None
    for word in tree.by_place:
        if word.form == "?" and last and (clause := _main_clause(last)).question is None:
            _ask(clause, word)
        last = last if word.is_gone else word


def _ask(clause: Word, mark: Word) -> None:
    """*Tea or milk?* asks for a choice, not for yes or no."""
    choice = next((word for word in (clause, *clause.all("obj")) if word.is_group and word.lemma == "or"), None)
    if choice:
        choice.is_asked = True
    clause.question = choice.words if choice else mark.words


def _is_main(word: Word) -> bool:
    """Whether it is a whole utterance: the root, a quotation, or one of several sentences in either."""
    if word.relation == "root" or word.is_quote:
        return True
    group = word.head
    is_sentence = len(group.children) == 1 or word.child(*SUBJECTS) is not None or not word.is_clause
    return word.relation == "member" and is_sentence and group.is_clause and _is_main(group)


def _main_clause(word: Word) -> Word:
    return next((above for above in (word, *word.ancestors()) if _is_main(above)), word)


def _wh_word(tree: Tree, word: Word, lexicon: Lexicon) -> None:
    main = _main_clause(word)
    for clause in (word, *word.ancestors()):
        if clause is main:
            break
        is_embedded = (
            clause.is_clause
            and clause.relation != "member"
            and (word.at > clause.head.at or clause.relation not in COMPLEMENTS)
        )
        if is_embedded:
            phrase = word.head if word.relation == "det" else word
            if phrase.head is clause and clause.relation in (*COMPLEMENTS, "csubj", "advcl"):
                _free_relative(tree, phrase, clause)
            if phrase is not word:
                word.remove()
            return
    if next((form for form in tree.forms[word.at :] if form in ("?", "!", ".")), "?") == "?":
        word.is_asked, main.question = True, main.question or word.words


def _free_relative(tree: Tree, word: Word, clause: Word) -> None:
    gap = tree.add_gap(clause, word.relation, word)
    word.hand_marker(gap)
    if word.tag == "WRB":
        _adverbial_gap(gap, word.form)
    clause.yield_to(word)
    if clause.marker != "to":
        clause.hand_marker(word)
    word.relation = {"csubj": "nsubj", "advcl": "obl"}.get(word.relation, "obj")
    word.pos, clause.relation = "n", "relcl"
