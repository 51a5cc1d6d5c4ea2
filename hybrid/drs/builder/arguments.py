"""Thematic roles for the tree's relations, and gaps for the subjects that are understood."""

from __future__ import annotations

from hybrid.drs.builder.questions import fill_gap
from hybrid.drs.builder.tree import COMPLEMENTS, DEEPEST, SUBJECTS, Tree, Word
from hybrid.symbolic.lexicon import Lexicon

CONDITION = "if"
MEMBER = "subset_of"
_ROLES = {
    "obj": "Theme",
    "iobj": "Recipient",
    "ccomp": "Topic",
    "xcomp": "Topic",
    "member": MEMBER,
    "poss": "of",
    "appos": "rel",
    "relcl": "",
    "advmod": "Manner",
    "discourse": "Manner",
}
_PARTICIPLES = ("VBG", "VBN")


def assign_roles(tree: Tree, lexicon: Lexicon) -> None:
    pending: list[tuple[Word, Word | None, int]] = [(word, None, 0) for word in tree.root.children]
    for word, controller, depth in pending:
        if depth > DEEPEST:  # the rewriting has added levels
            tree.root.adopt(word)
            word.role, word.same, depth = "", None, 0
        subject = _subject(tree, word, controller, lexicon)
        for child in word.children.copy():
            child.role = _role(child, word, lexicon)
            if child.children or child.pos != "n":
                pending.append((child, _controller(child, word, subject), depth + 1))


def _subject(tree: Tree, word: Word, controller: Word | None, lexicon: Lexicon) -> Word | None:
    """The word's subject, once an understood one has been supplied."""
    subject = word.child(*SUBJECTS)
    if word.is_group:
        for shared in word.all("obj")[:1]:
            for verb in word.all("member"):
                tree.add_gap(verb, "iobj" if verb.child("obj") else "obj", shared)
        return subject or controller
    if word.pos == "v":
        _voice(word, subject)
        if word.relation == "acl" and word.marker == "to" and not subject and _lacks_object(word, lexicon):
            word.marker = ""
            fill_gap(tree, word, word.head, lexicon)
            return None
    if subject is None and controller and word.pos in "va" and not word.is_existential:
        subject = tree.add_gap(word, "nsubj", controller)
    elif subject is None and _is_bare(word) and _may_command(word):
        word.is_command = True
        subject = tree.add(word, "nsubj", "you")
        subject.is_pronoun = True
    if word.pos == "v" and (complement := word.child("xcomp")) and complement.pos != "n":
        _lower_fronted_object(word, complement)
        subject = _raise(word, subject, complement, lexicon)
    return subject


def _voice(verb: Word, subject: Word | None) -> None:
    if verb.tag == "VBN" and not verb.is_passive:
        auxiliaries = verb.auxiliaries or (verb.head.auxiliaries if verb.relation == "member" else ())
        last = next((word.lemma for word in reversed(auxiliaries) if word.relation != "advmod"), "")
        verb.is_passive = last in ("be", "get") or not (last or (subject and subject.words) or verb.child("obj"))


def _lacks_object(verb: Word, lexicon: Lexicon) -> bool:
    """*Work to do*, as against *a plan to leave*."""
    noun = lexicon.concept(f"{verb.head.lemma}.n") or ""
    return not verb.child("obj", *COMPLEMENTS) and not verb.is_passive and not noun[-1:].isdecimal()


def _is_bare(word: Word) -> bool:
    """Whether a verb, or the copula of an adjective, has the form of the infinitive."""
    verb = word.auxiliaries[-1] if word.pos == "a" and word.auxiliaries else word
    return verb.tag in ("VB", "VBP") and verb.lemma.startswith(verb.form)


def _may_command(verb: Word) -> bool:
    while not verb.marker and all(word.form in ("do", "be") or word.relation == "advmod" for word in verb.auxiliaries):
        if verb.relation != "member":
            return verb.relation == "root" or verb.is_quote
        verb = verb.head
    return False


def _lower_fronted_object(verb: Word, complement: Word) -> None:
    """In *what do you want to say?* UD often gives the wh-word to the first verb."""
    fronted = next((word for word in verb.all("obj") if word.at < verb.at or word.same), None)
    if fronted and complement.marker == "to" and complement.pos == "v" and not complement.child("obj", *COMPLEMENTS):
        complement.adopt(fronted)


def _raise(verb: Word, subject: Word | None, complement: Word, lexicon: Lexicon) -> Word | None:
    """In *he seems to know* and *I want him to know*, he is an argument of *know* alone."""
    raised = verb.child("obj", "iobj")
    if raised is None and lexicon.word("raising", verb.lemma):
        raised = subject
    elif not lexicon.word("propositional", verb.lemma):
        return subject
    if raised and not complement.child(*SUBJECTS):
        complement.adopt(raised, "nsubj")
    return subject


def _controller(child: Word, head: Word, subject: Word | None) -> Word | None:
    """What is understood as the child's subject, if it has none."""
    relation = child.relation
    if relation == "xcomp":
        other = None if head.lemma == "promise" else head.child("obj", "iobj")
        return other or subject
    if relation == "member" or (relation == "advcl" and child.is_clause):
        return subject
    if relation == "acl" or (relation == "amod" and child.pos == "v"):
        return None if child.marker else head
    return subject if relation == "relcl" and child.marker == "to" else None


def _role(child: Word, head: Word, lexicon: Lexicon) -> str:
    relation, marker = child.relation, child.marker
    if head.is_group and relation in (*SUBJECTS, "obj"):
        return ""
    if relation in SUBJECTS:
        if head.is_passive and head.pos == "v":
            return "Recipient" if head.child("obj") else "Theme"
        return "Actor" if head.pos == "v" and head.lemma != "be" else "Pivot"
    if child.is_quote:
        return "Quotation"
    if marker == "'s":
        return "of"
    if relation == "xcomp" and not child.is_clause and not child.child(*SUBJECTS):
        if other := head.child("obj"):
            other.role, other.relation = "Recipient", "iobj"
        return "Theme"
    if relation in _ROLES and not (marker and relation in ("advmod", "obj", "appos")):
        return _ROLES[relation]
    return _marked_role(child, head) if marker else _unmarked_role(child, head, lexicon)


def _unmarked_role(child: Word, head: Word, lexicon: Lexicon) -> str:
    relation = child.relation
    if relation == "advcl" and child.pos == "v":  # *she left, smiling* says more of her
        return "" if head.child(*SUBJECTS) and not child.child(*SUBJECTS) else "while"
    if child.is_clause and relation in ("acl", "amod"):
        return "" if relation == "amod" or not child.child(*SUBJECTS) else "that"
    if relation in ("obl", "nmod") and (child.date or lexicon.noun_class(child.lemma) == "time"):
        return "Time"
    return "Manner" if head.pos != "n" else "Attribute" if child.pos != "n" else "nn"


def _marked_role(child: Word, head: Word) -> str:
    marker = child.marker
    if marker == "by" and head.is_passive and not child.is_clause and not child.date:
        return "Actor"
    if marker == "unless" and child.relation == "advcl":
        child.operators = (("not", child.marker_words), *child.operators)
        return CONDITION
    if marker in ("to", "that") and child.relation == "advcl" and head.pos == "a":
        return "Topic"
    return marker.replace(" ", "_")
