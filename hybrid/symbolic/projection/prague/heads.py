"""From UD's heads to Prague's, with the function words folded into the words that they serve."""

from __future__ import annotations

from itertools import pairwise

from hybrid.symbolic.projection.prague.tree import SUBJECTS, Item, Tree, listed

_OF_THE_CLAUSE = (*SUBJECTS, "aux", "mark", "expl", "discourse", "vocative", "parataxis", "cc", "punct", "dislocated")
_CIRCUMSTANCES = ("advmod", "obl", "obl:unmarked", "advcl")


def merge_words(tree: Tree) -> None:
    """Hyphenated words and set phrases are one node each."""
    runs: list[list[Item]] = []
    for before, word in pairwise([tree.root, *tree.words]):
        touches = bool(runs) and before.anchor[1] == word.anchor[0]
        if touches and (
            (before.form == "-" and len(runs[-1]) > 1 and word.form[0].isalnum())
            or (word.form == "-" and before.form[-1].isalnum())
        ):
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        if len(parts := run[:-1] if run[-1].form == "-" else run) > 1:
            whole = _merge(tree, parts)
            whole.form = whole.lemma = "".join(part.form for part in parts)
            whole.anchor = parts[0].anchor[0], parts[-1].anchor[1]
            if whole.relation in ("amod", "compound") and whole.upos != "PROPN":
                whole.upos, whole.xpos = "ADJ", "JJ"
    for first, last in pairwise(tree.words):
        phrase = f"{first.form}_{last.form}"
        is_whole = (last.head is first and last.relation == "fixed") or (first.head is last and len(last.children) == 1)
        if is_whole and listed("phrase", phrase) and phrase != "such_as":
            whole = _merge(tree, [first, last])
            whole.form, whole.lemma, whole.anchor, whole.xpos = phrase, phrase, last.anchor, last.xpos
            if listed("adverb", phrase) and whole.relation != "cc":
                whole.relation = "advmod"


def _merge(tree: Tree, parts: list[Item]) -> Item:
    whole = next(item for item in tree.root.subtree() if item in parts)
    for part in parts:
        if part is not whole:
            part.detach()
            for child in part.children.copy():
                child.attach(whole)
    return whole


def choose_heads(tree: Tree) -> None:
    for rule in (_name, _date, _bound, _copula, _free_relative, _auxiliary, _reported_speech, _fold_function_words):
        for item in tree.bottom_up():
            if item.children or item.xpos == "VBN":  # of a word without dependents, they only note the passive
                rule(item)


def _promote(new: Item, old: Item, relation: str, moved: list[Item]) -> None:
    new.replace(old, moved)
    old.attach(new, relation)


def _name(item: Item) -> None:
    """A name hangs from its last word."""
    parts = [part for part in item.having("flat", "nmod:desc") if part.index > item.index and part.upos != "NUM"]
    if parts:
        _promote(parts[-1], item, "flat", item.children)


def _date(item: Item) -> None:
    """The day hangs from the month."""
    months = [child for child in item.children if child.upos == "PROPN" and child.noun_class == "time"]
    if item.upos == "NUM" and months and not months[0].having("case"):
        _promote(months[0], item, "nummod", item.children)


def _bound(item: Item) -> None:
    """In *more than 30 years* the years are what *more* is compared with."""
    for number in [item, *item.having("nummod")]:
        for bound in number.having("advmod"):
            if item.relation != "nummod" and [word.form for word in bound.having("fixed")] == ["than"]:
                bound.having("fixed")[0].attach(item, "case")
                outer = [child for child in item.children if not bound.index < child.index <= item.index]
                _promote(bound, item, "nmod", [child for child in outer if child.relation not in ("nmod", "acl")])
                return


def _copula(item: Item) -> None:
    for copula in reversed(item.having("cop")):
        moved = [child for child in item.children if _belongs_to_clause(child, item, copula)]
        is_clause = item.is_verb or bool(item.having("nsubj:outer"))
        _promote(copula, item, "ccomp" if is_clause else "predicate", moved)
        item = copula


def _belongs_to_clause(child: Item, predicate: Item, copula: Item) -> bool:
    if predicate.is_verb or predicate.having("nsubj:outer"):
        return child.index < copula.index
    if child.relation == "conj":
        return child.is_verb or bool(child.having(*SUBJECTS))
    if child.relation not in _CIRCUMSTANCES:
        return child.relation in _OF_THE_CLAUSE
    if child.relation == "advmod":
        is_adjacent = child.index == predicate.index - 1 and predicate.upos in ("ADJ", "ADV")
        functor = listed("adverb", f"{child.form} degree" if is_adjacent else "", child.form)
        return functor != "EXT" and (functor is not None or not is_adjacent)
    if child.index < min(copula.index, predicate.index) or predicate.upos != "ADJ":
        return True
    markers = {word.form for word in child.having("case", "mark")}
    if child.relation == "advcl":
        return not markers & {"than", "as", "to", "that", "of", "about", "at"}
    return (child.noun_class == "time" and child.index > predicate.index) or bool(markers & {"in", "because", "on"})


def _free_relative(item: Item) -> None:
    """In *what I saw*, the pronoun is inside the clause."""
    if item.xpos in ("WP", "WRB"):
        for verb in item.having("acl:relcl", "advcl:relcl")[:1]:
            lacks_predicate = verb.lemma == "be" and not verb.having("predicate", "expl")
            relation = "predicate" if lacks_predicate else "advmod" if item.xpos == "WRB" else "obj"
            _promote(verb, item, relation if verb.having(*SUBJECTS) else "nsubj", item.children)
            if verb.relation == "advmod":
                verb.relation = "advcl"


def _auxiliary(item: Item) -> None:
    """*Have to* and *be going to* are modal and tense, like *must* and *will*."""
    if listed("auxiliary", item.lemma) and (item.lemma != "go" or item.xpos == "VBG") and not item.having("obj"):
        for verb in item.having("xcomp")[:1]:
            if verb.having("mark"):
                for mark in verb.having("mark"):
                    mark.detach()
                verb.replace(item, item.children)


def _reported_speech(item: Item) -> None:
    """*He said* governs the words that it interrupts."""
    for verb in item.having("parataxis"):
        if listed("speech", verb.lemma) and verb.having("nsubj") and not verb.having("ccomp", "obj", "xcomp"):
            _promote(verb, item, "ccomp", [])
            return


def _fold_function_words(item: Item) -> None:
    markers = item.having("case", "mark")
    if item.is_verb or item.upos == "ADJ":
        markers += [word for word in item.having("advmod") if _is_subordinator(word, item)]
    if markers and markers[0].form in ("if", "though"):
        markers[:0] = [
            word for word in item.having("advmod") if (word.form, word.index + 1) == ("even", markers[0].index)
        ]
    markers += [word for word in item.having("advmod") if word.form == "ago" and not word.children]
    phrases = ["_".join(word.form for word in (marker, *marker.having("fixed"))) for marker in markers]
    whole = "_".join(phrases)
    if whole == "such_as" and item.head is not None and item.relation == "nmod":
        conjunction = markers.pop()
        conjunction.form, conjunction.lemma, conjunction.relation, item.relation = whole, whole, "cc", "appos"
        conjunction.anchor, conjunction.xpos = (conjunction.children or [conjunction])[-1].anchor, "IN"
        conjunction.children = []
    elif phrases:
        # Of *for him to go*, the marker is *to*.
        is_known = listed("preposition", whole) or listed("subordinator", whole)
        item.marker = whole if is_known else phrases[-1] if phrases[0] == "for" else phrases[0]
    is_bare_participle = item.xpos == "VBN" and not item.having("aux", "nsubj") and item.relation != "conj"
    item.is_passive = is_bare_participle or bool(item.having("aux:pass", "nsubj:pass"))
    for particle in item.having("advmod"):
        if listed("phrasal", f"{item.lemma}_{particle.form}"):
            particle.relation = "compound:prt"
    for particle in item.having("compound:prt"):
        item.lemma += f"_{particle.form}"
    for word in item.children.copy():
        if word in markers or _leaves_no_node(word, item):
            word.detach()
            for child in word.having("advmod", "obl:unmarked", "nmod:unmarked"):
                child.attach(item)
    if item.form == "ago" and (spans := item.having("obl:unmarked", "nmod:unmarked")):
        spans[0].replace(item, item.children)
        spans[0].functor = "TWHEN"


def _is_subordinator(word: Item, verb: Item) -> bool:
    return word.form in ("when", "where", "whenever") and verb.relation in ("advcl", "acl:relcl", "acl")


def _leaves_no_node(word: Item, head: Item) -> bool:
    if word.relation == "det":
        return word.form in ("a", "an", "the")
    if word.relation == "advmod":
        is_graded = head.xpos in ("JJ", "RB") and word.index == head.index - 1
        return is_graded and word.form in ("more", "most")
    if word.relation == "expl":
        return word.form == "there" or bool(head.having("csubj", "ccomp") or head.having("predicate"))
    if word.relation == "fixed":
        return head.relation not in ("case", "mark")
    is_stranded = word.upos == "ADP" and word.relation in ("obl", "nmod")
    return is_stranded or word.relation in ("aux", "aux:pass", "compound:prt", "goeswith", "reparandum")
