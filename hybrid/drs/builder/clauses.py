"""The copula, reported speech and modality."""

from __future__ import annotations

from hybrid.drs.builder.tree import SUBJECTS, Tree, Word
from hybrid.drs.structure import OperatorName, Words
from hybrid.symbolic.lexicon import NOTHING, Lexicon

_OF_THE_CLAUSE = ("nsubj", "csubj", "obl", "advcl", "parataxis", "discourse", "vocative", "ccomp", "dislocated")
_MOST_OPERATORS = 3


def copulas(tree: Tree, lexicon: Lexicon) -> None:
    """An adjective is a predicate by itself. Any other complement depends on *be*, as does a clause."""
    for copula in tree.words:
        if copula.relation != "cop":
            continue
        predicate = copula.head
        outer = predicate.child("outer")
        has_preposition = bool(predicate.marker_words) and predicate.marker_words[0] > copula.at
        if predicate is tree.root or (predicate.pos in "av" and not outer and not has_preposition):
            predicate.auxiliaries += (copula,)
            copula.remove()
            continue
        if has_preposition and predicate.marker == "of":  # *of use* is *useful*
            predicate.marker, predicate.marker_words, has_preposition = "", (), False
        predicate.yield_to(copula)
        copula.lemma, copula.pos = "be", "v"
        if not has_preposition:
            predicate.hand_marker(copula)
        for child in predicate.children.copy():
            if child is outer or (child.at < copula.at if outer else _is_of_clause(child, predicate, copula)):
                copula.adopt(child, "nsubj" if child is outer else "")
        copula.auxiliaries = tuple([word for word in predicate.auxiliaries if not outer or word.at <= copula.at + 1])
        predicate.auxiliaries = predicate.auxiliaries[len(copula.auxiliaries) :]
        is_adverb = predicate.pos == "r" and not predicate.marker and predicate.form not in ("so", "how")
        predicate.relation = "ccomp" if outer else "obl" if has_preposition else "advmod" if is_adverb else "obj"


def _is_of_clause(child: Word, predicate: Word, copula: Word) -> bool:
    if child.relation == "conj":
        return child.pos == "v" or child.lemma == "be" or child.child(*SUBJECTS, "cop") is not None
    if child.relation == "advmod":
        return predicate.pos != "r" or child.at < copula.at
    return child.relation in _OF_THE_CLAUSE


def quotations(tree: Tree, lexicon: Lexicon) -> None:
    """A verb of speech takes what is said as its complement, on whichever side of it that stands."""
    for verb in tree.words:
        if verb.pos != "v" or not (lexicon.word("speech", verb.lemma) or _follows_quotation(tree, verb)):
            continue
        if verb.relation == "parataxis" and not verb.child("ccomp") and not verb.conjunction:
            said = verb.head
            said.yield_to(verb)
            said.relation = "ccomp"
            said.conjunction, verb.conjunction = verb.conjunction, None
        speaker = next((word for word in verb.all("obj", "iobj", "obl") if word.at > verb.at and not word.marker), None)
        if speaker and not verb.child(*SUBJECTS) and tree.form(verb.at - 1) in ('"', ",", "?", "!"):
            speaker.relation, verb.is_passive = "nsubj", False
        _gather_speech(tree, verb)


def _follows_quotation(tree: Tree, verb: Word) -> bool:
    """Any verb may report: *"No," he interrupted*."""
    said = verb.head if verb.relation == "parataxis" else verb.child("ccomp")
    if said is None or said.at > verb.at:
        return False
    between = tree.forms[said.at : verb.at]
    return between.count('"') == 1 and between[between.index('"') - 1] in (",", "?", "!")


def _gather_speech(tree: Tree, verb: Word) -> None:
    parts = verb.all("ccomp", "parataxis", "discourse", "vocative")
    direct = [part for part in parts if _is_quoted(tree, verb, part)]
    direct.sort(key=lambda part: (part.relation != "ccomp", part.at))
    if direct and (direct[0].relation == "ccomp" or not verb.child("ccomp")):
        first, *others = direct
        first.relation, first.is_quote = "ccomp", True
        for other in others:
            first.adopt(other, "parataxis" if other.relation == "ccomp" else "")


def _is_quoted(tree: Tree, verb: Word, part: Word) -> bool:
    if part.at < verb.at:
        return part.relation == "ccomp" or '"' in tree.forms[part.at : verb.at]
    between = tree.forms[verb.at : part.at]
    return '"' in between or ":" in between


def modals(tree: Tree, lexicon: Lexicon) -> None:
    """Modals and negations become boxes. So do *have to* and its like, which UD takes for main verbs."""
    words = tree.words
    for word in words:
        if word.auxiliaries:
            # After *if* and *so that*, *should* advises nothing.
            idle = "should" if word.marker in ("if", "so that", "lest") else None
            word.operators = _operators([other for other in word.auxiliaries if other.form != idle], lexicon)
    for word in words:
        verb = word.child("xcomp") if word.children and word.pos in "va" else None
        if verb is None or verb.marker != "to" or word.child("obj") or (word.lemma == "use" and word.is_passive):
            continue
        key = f"{word.form if word.lemma in ('go', 'use') else word.lemma}-to"
        if template := lexicon.word("modal", key):
            own = () if template == NOTHING else (_modal(template, word.words + verb.marker_words),)
            verb.operators = (word.operators + own + verb.operators)[:_MOST_OPERATORS]
            verb.auxiliaries += (word,)
            word.yield_to(verb)
            word.hand_marker(verb)
            word.remove()


def _operators(auxiliaries: list[Word], lexicon: Lexicon) -> tuple[tuple[OperatorName, Words], ...]:
    """In the order of the words, except that *cannot* denies the possibility."""
    operators: list[tuple[OperatorName, Words]] = []
    is_wide = False
    for word in auxiliaries:
        if word.relation == "advmod":
            operators.insert(0 if is_wide else len(operators), ("not", word.words))
        elif (template := lexicon.word("modal", word.form) or NOTHING) != NOTHING:
            operators.append(_modal(template, word.words))
            is_wide = word.form in ("can", "ca", "could")
    return tuple(operators[:_MOST_OPERATORS])


def _modal(template: str, words: Words) -> tuple[OperatorName, Words]:
    return "pos" if template.startswith("possible") else "nec", words
