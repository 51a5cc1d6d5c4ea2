"""Whatever the tree, the builder gives a well-formed DRS, and that a valid AMR."""

import random

import penman
import pytest

import hybrid
from hybrid.drs import Constant, Operator, Relation
from hybrid.drs.builder import build_drs
from hybrid.limits import MOST_TOKENS
from hybrid.symbolic.lexicon import shipped_lexicon
from hybrid.syntax import Entity, Lexeme, Syntax

FORMS = """dog dogs say said go want seem be is have to used going able not n't never can must if unless whether and or
but so however every all no nobody who what which how many when where that this it he his they you there 's of by in
front because at last more than most too as old years ago 5 one two hundred million 1990s 2020 June 12/25/2020 % $ km
miles ( ) " , . ? ! : ; - Mr. Smith Paris French up give take bath lot each other let oh please big ² ٣ 1e99 ... _ / \\
north per between make those only www.a.org 3/4 5:30 pm later day time much Minister a:b (x) ~ 日本 İ""".split()
UPOS = "NOUN VERB AUX ADJ ADV PRON PROPN DET NUM ADP PART SCONJ CCONJ INTJ PUNCT SYM X _".split()
XPOS = "NN NNS NNP NNPS VB VBD VBG VBN VBP MD JJ JJR JJS RB RBR WP WDT WRB WP$ PRP PRP$ DT CD IN TO POS UH _ _".split()
RELATIONS = """nsubj nsubj:pass nsubj:outer csubj obj iobj ccomp xcomp obl obl:agent obl:unmarked nmod nmod:poss amod
advmod advcl acl acl:relcl appos nummod compound compound:prt flat fixed goeswith conj cc case mark det aux aux:pass
cop expl parataxis discourse vocative punct dep orphan list root _""".split()


def sentence(rows, entities=()):
    words, start = [], 0
    for form, *rest in rows:
        words.append(Lexeme(form, start, start + len(form), *rest))
        start += len(form) + 1
    return Syntax(" ".join(word.form for word in words), tuple(words), tuple(entities))


def nonsense(generator, length):
    order = generator.sample(range(length), length)
    heads = {at: generator.choice(order[:rank] * 9 + [-1]) for rank, at in enumerate(order)}
    # Small vocabularies make the rules meet one another.
    forms, relations = (generator.sample(items, generator.choice((3, 8, len(items)))) for items in (FORMS, RELATIONS))
    rows = []
    for at in range(length):
        form = generator.choice(forms)
        lemma = generator.choice((form, form, generator.choice(FORMS), ""))
        tags = generator.choice(UPOS[: generator.choice((4, 99))]), generator.choice(XPOS)
        rows.append((form, lemma, *tags, heads[at], generator.choice(relations)))
    starts = generator.sample(range(length), length // 8)
    kinds = (("person", ""), ("place", "city"), ("other", ""))
    return sentence(rows, (Entity(at, min(at + at % 3, length - 1), *generator.choice(kinds)) for at in starts))


def assert_bound(box, accessible=frozenset(), declared=None):
    """Each referent is introduced once, in a box that is accessible from its uses."""
    declared = set() if declared is None else declared
    names = [referent.name for referent in box.referents]
    assert declared.isdisjoint(names) and len(set(names)) == len(names)
    declared.update(names)
    accessible = accessible.union(names)
    for condition in box.conditions:
        used = condition[1:3] if type(condition) is Relation else [condition.referent]
        assert {name for name in used if name and type(name) is not Constant} <= accessible
        if type(condition) is Operator:
            outer = accessible
            for inner in condition.boxes:
                assert_bound(inner, outer, declared)
                if condition.name == "imp":
                    outer = outer.union(referent.name for referent in inner.referents)


def assert_sound(syntax):
    drs = build_drs(syntax, shipped_lexicon())
    assert_bound(drs.box)
    assert [token[:3] for token in drs.tokens] == [word[:3] for word in syntax.words]
    steps = hybrid.Converter().explain(drs)
    assert hybrid.validate(steps.result) == []
    assert {anchor for node in steps.relabelled.nodes for anchor in node.anchors} <= {w[1:3] for w in syntax.words}
    assert len(penman.decode(str(steps.result)).instances()) == len(steps.result.nodes)
    assert str(drs)
    return drs


@pytest.mark.parametrize("seed", range(10))
def test_nonsensical_trees(seed):
    generator = random.Random(seed)
    for _ in range(120):
        assert_sound(nonsense(generator, generator.choice((1, 2, 3, 5, 8, 13, 40))))


def test_nltk_takes_the_drss():
    generator = random.Random(0)
    for _ in range(50):
        assert not assert_sound(nonsense(generator, 9)).to_nltk().free()


def test_no_words_are_an_empty_amr():
    for syntax in (Syntax("", ()), sentence([("!", "!", "PUNCT", ".", -1, "root")])):
        assert str(hybrid.convert(assert_sound(syntax))) == "(a / amr-empty)"


@pytest.mark.parametrize("relation", "ccomp xcomp conj parataxis acl:relcl advcl nmod advmod cop appos flat".split())
@pytest.mark.parametrize("shape", ["chain", "fan"])
def test_the_longest_sentences(relation, shape):
    heads = [at - 1 if shape == "chain" or not at else 0 for at in range(MOST_TOKENS)]
    assert_sound(sentence([("say", "say", "VERB", "VBP", head, relation) for head in heads]))


def test_the_deepest_boxes():
    rows = []
    for at in range(0, MOST_TOKENS - 7, 8):
        rows += [("know", "know", "VERB", "VB", at - 8 if at else -1, "ccomp"), ("if", "if", "SCONJ", "IN", at, "mark")]
        rows += [("can", "can", "AUX", "MD", at, "aux")] + [("not", "not", "PART", "RB", at, "advmod")] * 2
        rows += [("everyone", "everyone", "PRON", "NN", at, relation) for relation in ("nsubj", "obj", "iobj")]
    assert_sound(sentence(rows))
