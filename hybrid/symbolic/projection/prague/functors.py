"""The functor of each dependent: the inner participants first, then the free modifiers."""

from __future__ import annotations

from collections.abc import Iterator

from hybrid.symbolic.projection.prague.evidence import Evidence
from hybrid.symbolic.projection.prague.tree import SUBJECTS, Item, listed

_PARTICIPANTS = ("ACT", "PAT", "ADDR", "ORIG", "EFF", "CPHR")
_SPATIAL = ("LOC", "DIR1", "DIR2", "DIR3")
_TEMPORAL = ("TWHEN", "TPAR", "TFHL", "TFRWH", "TSIN", "TTILL", "THL", "THO")
_CONTENT_MARKERS = ("that", "to", "of", "about", "whether", "on", "over")
_BY_RELATION = {
    "vocative": "VOCAT",
    "cc": "PREC",
    "cc:preconj": "CM",
    "parataxis": "PAR",
    "list": "PAR",
    "conj": "PAR",
    "dislocated": "PAR",
    "obl:agent": "ACT",
    "expl": "ACT",
}
# For each of PropBank's modifiers, the functors that agree with it. The first is the default.
_BY_MODIFIER = {
    "ARGM-TMP": _TEMPORAL,
    "ARGM-LOC": _SPATIAL,
    "ARGM-DIR": ("DIR3", "DIR1", "DIR2"),
    "ARGM-MNR": ("MANN", "MEANS", "ACMP", "CPR", "EXT", "CRIT", "COMPL"),
    "ARGM-PRP": ("AIM", "CAUS"),
    "ARGM-CAU": ("CAUS",),
    "ARGM-GOL": ("BEN", "DIR3"),
    "ARGM-COM": ("ACMP",),
    "ARGM-EXT": ("EXT", "DIFF", "RHEM"),
    "ARGM-PRD": ("COMPL", "ACMP", "RESL"),
}


def functors(head: Item, evidence: Evidence) -> Iterator[tuple[Item, str]]:
    """Each effective child of a word, with the label of its edge."""
    dependents = [pair for pair in head.dependents() if pair[0] != "punct" and pair[1] not in head.raised]
    core = {item: functor for relation, item in dependents if (functor := _core(head, relation, item, evidence))}
    taken = set(core.values())
    for relation, item in dependents:
        found = []
        for leaf in item.leaves():
            functor = leaf.functor or core.get(item) or _BY_RELATION.get(relation)
            functor = functor or _oblique_argument(head, relation, leaf, taken, evidence)
            functor = functor or _modifier(head, relation, leaf, evidence.role(head, leaf))
            found.append(functor)
            yield leaf, f"{functor}-arg" if functor in _PARTICIPANTS else functor
        taken.update(found)


def _core(head: Item, relation: str, item: Item, evidence: Evidence) -> str | None:
    """Subjects, objects and complements. The first two participants are always ACT and PAT: Prague's shifting."""
    if relation in SUBJECTS and not head.is_passive:
        return "ACT"
    if relation in (*SUBJECTS, "obj", "iobj"):
        return _object(head, relation, item, evidence)
    if relation == "predicate":
        return _predicate(item.leaves()[0])
    if relation not in ("ccomp", "xcomp"):
        return None
    content = listed("content", head.lemma)
    if relation == "xcomp" and not item.leaves()[0].is_verb:
        content = None
    has_patient = head.is_passive or any(word not in head.raised for word in head.filling("obj"))
    is_secondary = relation == "xcomp" and has_patient and not listed("control", head.lemma)
    is_small_clause = has_patient and not item.leaves()[0].is_verb and relation == "xcomp"
    if is_secondary and head.lemma == "use":
        return "AIM"
    return "EFF" if is_secondary or is_small_clause else content or "PAT"


def _object(verb: Item, relation: str, item: Item, evidence: Evidence) -> str:
    """An object, or the subject of a passive."""
    has_clause = verb.filling("ccomp") or any(clause.leaves()[0].is_verb for clause in verb.filling("xcomp"))
    if relation == "iobj" or (has_clause and listed("control", verb.lemma) == "ADDR"):
        return "ADDR" if has_clause or verb.filling("obj") or verb.lemma in ("tell", "ask") else "PAT"
    if relation != "obj" and verb.filling("obj"):
        return "ADDR"
    is_light = evidence.role(verb, item) == "ARGM-PRR" and listed("light", verb.lemma)
    if is_light or listed("idiom", f"{verb.lemma}_{item.lemma}"):
        return "CPHR"
    if relation == "obj" and item.noun_class == "quantity" and (functor := listed("measure", verb.lemma)):
        return functor
    return "EFF" if verb.lemma in ("say", "tell") else "PAT"


def _predicate(item: Item) -> str:
    """What follows the copula is its PAT, unless it says where, when or what for."""
    functor = listed("adverb", item.form) if item.upos == "ADV" else _preposition(item) if item.marker else None
    if functor in _SPATIAL:
        return "LOC-arg" if item.upos == "ADV" else f"{functor}-arg"
    return f"{functor}-arg" if functor in ("TWHEN", "AIM", "BEN", "CAUS", "ACMP") else "PAT"


def _preposition(item: Item) -> str | None:
    return listed("preposition", f"{item.marker} {item.noun_class}", item.marker)


def _oblique_argument(head: Item, relation: str, item: Item, taken: set[str], evidence: Evidence) -> str | None:
    """A phrase with a preposition, or an adverb of place, that the head selects."""
    if relation not in ("obl", "advmod", "advcl", "nmod", "acl") or not (item.marker or relation == "advmod"):
        return None
    if item.noun_class == "quantity" and listed("measure", head.lemma) == "DIFF" and item.marker in ("to", "from"):
        return "ORIG" if item.marker == "from" else "EFF" if "PAT" in taken else "PAT"
    role = evidence.role(head, item)
    is_selected = role[3:].isdecimal()
    meaning = listed("adverb", item.form) if relation == "advmod" else _preposition(item)
    place = listed("place", head.lemma.partition("_")[0]) if head.is_verb else None
    if meaning in _SPATIAL and place and (is_selected or (not role and meaning.startswith(place))):
        if head.lemma == "be" and "ACT" in taken and not is_selected:
            return None
        return "DIR3-arg" if place == "DIR" and meaning == "LOC" else "LOC-arg" if place == "LOC" else f"{meaning}-arg"
    if not is_selected or relation == "advmod" or meaning in _TEMPORAL or item.marker == "than":
        return None
    return _shifted(head, item, role, meaning, taken)


def _shifted(head: Item, item: Item, role: str, meaning: str | None, taken: set[str]) -> str | None:
    if not head.is_verb:
        if head.upos == "NOUN" and item.marker == "of" and head.noun_class not in ("act", "event", "person"):
            return None
        return "ACT" if role == "ARG0" and head.upos == "NOUN" else None if "PAT" in taken else "PAT"
    functor = listed("argument", f"{item.marker} {item.noun_class}", item.marker)
    is_spoken = listed("speech", head.lemma) or head.lemma in ("talk", "speak")
    if (is_spoken and item.marker in ("to", "with")) or (functor == "ADDR" and taken & {"PAT", "EFF"}):
        return "ADDR"
    if meaning in _SPATIAL and role != "ARG1" and item.noun_class in ("location", "artifact", "body"):
        return f"{meaning}-arg"
    if "PAT" not in taken:
        return "PAT"
    if item.marker == "to" and functor == "EFF" and not item.is_verb and item.noun_class != "quantity":
        return "ADDR"
    return functor if functor not in taken else None


def _modifier(head: Item, relation: str, item: Item, role: str) -> str:
    if relation == "discourse":
        return "ATT" if item.form == "please" else "PARTL"
    if relation == "advmod":
        functor = _adverb(head, item)
    elif relation in ("advcl", "advcl:relcl"):
        functor = _adverbial_clause(head, item)
    elif relation.startswith("obl"):
        functor = _oblique(head, item)
    else:
        return _attribute(head, relation, item, role)
    agreeing = _BY_MODIFIER.get(role, (functor,))
    is_settled = relation == "advmod" and functor not in ("MANN", *_SPATIAL)
    return functor if functor in agreeing or is_settled else agreeing[0]


def _adverb(head: Item, item: Item) -> str:
    is_degree = head.upos in ("ADJ", "ADV", "NUM", "DET") and item.index < head.index
    is_initial = head.is_verb and all(item.index < subject.index for subject in head.filling(*SUBJECTS))
    use = "degree" if is_degree else "initial" if is_initial and item.index < head.index else ""
    functor = listed("adverb", f"{item.form} {use}", item.form, item.lemma)
    if functor in _SPATIAL and is_degree and head.upos == "ADV":
        return "LOC"
    return functor or ("RSTR" if head.upos in ("NOUN", "PROPN", "PRON") else "MANN")


def _adverbial_clause(head: Item, item: Item) -> str:
    if item.relation == "advcl:relcl":
        return "DESCR"
    degrees = {word.form for word in head.having("advmod")}
    if item.marker in ("that", "to", "") and degrees & {"so", "too", "enough"} and not head.is_verb:
        return "RESL"
    if not item.marker:
        return "COND" if item.having(*SUBJECTS) and item.xpos not in ("VBG", "VBN") else "COMPL"
    if head.upos in ("ADJ", "ADV") and item.marker in ("as", "to"):
        return "CPR" if item.marker == "as" else "PAT"
    return listed("subordinator", item.marker) or _preposition(item) or "REG"


def _oblique(head: Item, item: Item) -> str:
    if not item.marker:
        if not head.is_verb and item.index < head.index:
            return "DIFF" if head.xpos in ("JJR", "RBR") or head.upos == "ADV" else "EXT"
        if item.noun_class == "time":
            counts = {word.form for word in item.having("det")} & {"every", "each"}
            is_measured = item.xpos == "NNS" or item.having("nummod") or any(w.form == "all" for w in item.children)
            return "THO" if counts or item.form == "times" else "THL" if is_measured else "TWHEN"
        return "COMPL" if item.upos == "PRON" else "MANN" if item.noun_class == "way" else "EXT"
    if head.upos == "ADJ" and item.marker in ("of", "to", "with", "about", "at", "from", "as"):
        return "CPR" if item.marker == "as" else "PAT"
    return _preposition(item) or "REG"


def _attribute(head: Item, relation: str, item: Item, role: str) -> str:
    """What modifies a noun."""
    if relation == "nmod:poss":
        is_action = head.noun_class in ("act", "event") and role in ("ARG0", "ARG1")
        return "TWHEN" if item.noun_class == "time" else ("ACT" if role == "ARG0" else "PAT") if is_action else "APP"
    if relation in ("flat", "compound", "amod") and item.xpos.startswith("NNP") and head.xpos.startswith("NNP"):
        return "NE"
    if relation == "compound" and head.noun_class == "person" and head.upos == "NOUN":
        return "APP" if item.upos == "PROPN" else "PAT" if _is_doer(head) else "RSTR"
    if relation == "amod":
        return listed("adjective", item.form) or "RSTR"
    if relation == "nmod" and item.marker:
        return _prepositional_attribute(head, item)
    if relation == "acl" and item.marker:
        if item.marker == "to" and not listed("infinitive", head.lemma):
            return "RSTR"
        return "PAT" if item.marker in _CONTENT_MARKERS else _adverbial_clause(head, item)
    return "TWHEN" if relation == "nmod:unmarked" and item.noun_class == "time" != head.noun_class else "RSTR"


def _is_doer(noun: Item) -> bool:
    """Such a noun keeps the PAT of its verb: *a maker of maps*, *a map maker*."""
    return noun.noun_class == "person" and noun.lemma.endswith(("er", "or")) and not listed("class", noun.lemma)


def _prepositional_attribute(head: Item, item: Item) -> str:
    if item.marker == "of":
        if functor := listed("container", head.lemma.lower()):
            return functor
        if head.upos == "NUM" or head.xpos == "JJS":
            return "DIR1"
        if head.xpos.startswith("NNP") and item.xpos.startswith("NNP"):
            return "NE"
        if head.noun_class in ("act", "event") or _is_doer(head):
            return "PAT"
    if item.marker == "on" and head.noun_class in ("cognition", "communication"):
        return "PAT"
    if item.marker == "by" and head.noun_class in ("act", "event"):
        return "ACT"
    exact = f"{item.marker} {item.noun_class}"
    functor = listed("attribute", exact) or listed("preposition", exact) or listed("attribute", item.marker)
    return functor or _preposition(item) or "RSTR"
