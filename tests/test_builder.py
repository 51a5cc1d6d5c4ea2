"""From a tree to a DRS, and on to its AMR."""

import re

import pytest
from helpers import assert_same_amr
from trees import tree

import hybrid
from hybrid.drs.builder import build_drs
from hybrid.symbolic.lexicon import Lexicon, shipped_lexicon
from hybrid.syntax import Entity


def drs_of(words, *entities):
    return build_drs(tree(words)._replace(entities=tuple(Entity(*entity) for entity in entities)), shipped_lexicon())


def amr_of(words, *entities):
    return hybrid.convert(drs_of(words, *entities), relabel=False)


def flat(drs):
    """The DRS on one line, with braces for its indentation."""
    text, depth = "", 0
    for line in [*str(drs).split("\n"), ""]:
        indent = (len(line) - len(line.lstrip())) // 4
        text += "{" * (indent - depth) + "}" * (depth - indent) + " " + line.strip()
        depth = indent
    return re.sub(r":\{ ", "{", text).strip()


EVERY_DOG = "Every/DT/2/det dog/NN/3/nsubj barks/VBZ/0/root/bark"
CANNOT_SWIM = "She/PRP/4/nsubj ca/MD/4/aux/can n't/RB/4/advmod/not swim/VB/0/root"
MUST_NOT = "You/PRP/4/nsubj must/MD/4/aux not/RB/4/advmod go/VB/0/root"
DONKEY = "If/IN/4/mark a/DT/3/det dog/NN/4/nsubj barks/VBZ/6/advcl/bark cats/NNS/6/nsubj/cat flee/VBP/0/root"
WANTS_TO_SLEEP = "Dogs/NNS/2/nsubj/dog want/VBP/0/root to/TO/4/mark sleep/VB/2/xcomp"
WHO_SLEEPS = "Who/WP/2/nsubj sleeps/VBZ/0/root/sleep ?/./0/punct"
TEA_OR_MILK = "tea/NN/0/root or/CC/3/cc milk/NN/1/conj"


@pytest.mark.parametrize(
    ("words", "boxes"),
    [
        (EVERY_DOG, "[] imp{[x1] dog.n(x1) [e2] bark.v(e2) Actor(e2, x1)}"),
        (CANNOT_SWIM, "[x1] not{[] pos{[e2] swim.v(e2) Actor(e2, x1)}} she.n(x1)"),
        (MUST_NOT, "[x1] nec{[] not{[e2] go.v(e2) Actor(e2, x1)}} you.n(x1)"),
        (DONKEY, "[] imp{[e1 x2] bark.v(e1) dog.n(x2) Actor(e1, x2) [e3 x4] flee.v(e3) cat.n(x4) Actor(e3, x4)}"),
        (
            WANTS_TO_SLEEP,
            "[e1 x2 p3] want.v(e1) dog.n(x2) Actor(e1, x2) prop p3{[e4] sleep.v(e4) Actor(e4, x2)} Topic(e1, p3)",
        ),
        (WHO_SLEEPS, '[] question{[e1 x2] sleep.v(e1) who.n(x2) Name(x2, "?") Actor(e1, x2)}'),
        (TEA_OR_MILK, "[x1] or.r(x1) or{[x2] tea.n(x2) subset_of(x2, x1) [x3] milk.n(x3) subset_of(x3, x1)}"),
        ("No/DT/2/det dog/NN/3/nsubj barks/VBZ/0/root/bark", "[] not{[x1 e2] bark.v(e2) dog.n(x1) Actor(e2, x1)}"),
    ],
)
def test_boxes(words, boxes):
    assert flat(drs_of(words)) == boxes


CONSTRUCTIONS = {
    "universal": (EVERY_DOG, "(b / bark-01 :ARG0 (d / dog :mod (e / every)))"),
    "negated modal": (CANNOT_SWIM, "(p / possible-01 :polarity - :ARG1 (s / swim-01 :ARG0 (h / she)))"),
    "modal over negation": (MUST_NOT, "(o / obligate-01 :ARG2 (g / go-02 :polarity - :ARG0 (y / you)))"),
    "conditional": (DONKEY, "(f / flee-05 :ARG0 (c / cat) :condition (b / bark-01 :ARG0 (d / dog)))"),
    "subject control": (WANTS_TO_SLEEP, "(w / want-01 :ARG0 (d / dog) :ARG1 (s / sleep-01 :ARG0 d))"),
    "object control": (
        "I/PRP/2/nsubj told/VBD/0/root/tell him/PRP/2/iobj to/TO/5/mark sleep/VB/2/xcomp",
        "(t / tell-01 :ARG0 (i / i) :ARG2 (h / he) :ARG1 (s / sleep-01 :ARG0 h))",
    ),
    "raising to object": (
        "I/PRP/2/nsubj want/VBP/0/root him/PRP/2/obj to/TO/5/mark sleep/VB/2/xcomp",
        "(w / want-01 :ARG0 (i / i) :ARG1 (s / sleep-01 :ARG0 (h / he)))",
    ),
    "raising to subject": (
        "Cats/NNS/2/nsubj/cat seem/VBP/0/root to/TO/4/mark sleep/VB/2/xcomp",
        "(s / seem-01 :ARG1 (l / sleep-01 :ARG0 (c / cat)))",
    ),
    "have to": (
        "We/PRP/2/nsubj have/VBP/0/root to/TO/4/mark sleep/VB/2/xcomp",
        "(o / obligate-01 :ARG2 (s / sleep-01 :ARG0 (w / we)))",
    ),
    "passive": (
        "Fish/NN/3/nsubj:pass is/VBZ/3/aux:pass/be eaten/VBN/0/root/eat by/IN/5/case cats/NNS/3/obl:agent/cat",
        "(e / eat-01 :ARG0 (c / cat) :ARG1 (f / fish))",
    ),
    "relative pronoun": (
        "cats/NNS/0/root/cat that/WDT/3/nsubj sleep/VBP/1/acl:relcl",
        "(c / cat :ARG0-of (s / sleep-01))",
    ),
    "relative gap": (
        "fish/NN/0/root we/PRP/3/nsubj want/VBP/1/acl:relcl to/TO/5/mark eat/VB/3/xcomp",
        "(f / fish :ARG1-of (e / eat-01 :ARG0 (w / we) :ARG1-of (a / want-01 :ARG0 w)))",
    ),
    "stranded preposition": (
        "knife/NN/0/root we/PRP/3/nsubj eat/VBP/1/acl:relcl with/IN/3/obl",
        "(k / knife :instrument-of (e / eat-01 :ARG0 (w / we)))",
    ),
    "shared arguments": (
        "Cats/NNS/2/nsubj/cat cook/VBP/0/root and/CC/4/cc eat/VBP/2/conj fish/NN/2/obj",
        "(a / and :op1 (c / cook-01 :ARG0 (t / cat) :ARG1 (f / fish)) :op2 (e / eat-01 :ARG0 t :ARG1 f))",
    ),
    "disjunction": (TEA_OR_MILK, "(o / or :op1 (t / tea) :op2 (m / milk))"),
    "contrast": (
        "I/PRP/2/nsubj sleep/VBP/0/root but/CC/5/cc you/PRP/5/nsubj swim/VBP/2/conj",
        "(c / contrast-01 :ARG1 (s / sleep-01 :ARG0 (i / i)) :ARG2 (w / swim-01 :ARG0 (y / you)))",
    ),
    "opening conjunction": (
        "But/CC/3/cc I/PRP/3/nsubj sleep/VBP/0/root",
        "(c / contrast-01 :ARG2 (s / sleep-01 :ARG0 (i / i)))",
    ),
    "parataxis": (
        "I/PRP/2/nsubj sleep/VBP/0/root ;/./0/punct you/PRP/5/nsubj swim/VBP/2/parataxis",
        "(a / and :op1 (s / sleep-01 :ARG0 (i / i)) :op2 (w / swim-01 :ARG0 (y / you)))",
    ),
    "copula": (
        "It/PRP/5/nsubj is/VBZ/5/cop/be not/RB/5/advmod my/PRP$/5/nmod:poss cat/NN/0/root",
        "(c / cat :polarity - :domain (t / it) :poss (i / i))",
    ),
    "place": (
        "It/PRP/4/nsubj is/VBZ/4/cop/be in/IN/4/case boxes/NNS/0/root/box",
        "(b / be-located-at-91 :ARG1 (t / it) :ARG2 (x / box))",
    ),
    "existence": ("There/EX/2/expl are/VBP/0/root/be cats/NNS/2/nsubj/cat", "(c / cat)"),
    "comparative": (
        "I/PRP/3/nsubj am/VBP/3/cop/be taller/JJR/0/root/tall than/IN/5/case you/PRP/3/obl",
        "(h / have-degree-91 :ARG1 (i / i) :ARG2 (t / tall) :ARG3 (m / more) :ARG4 (y / you))",
    ),
    "complex preposition": (
        "Sleep/VB/0/root in/IN/3/case front/NN/1/obl of/IN/5/case it/PRP/3/nmod",
        "(s / sleep-01 :mode imperative :ARG0 (y / you) :location (f / in-front-of :op1 (i / it)))",
    ),
    "phrasal verb": (
        "I/PRP/2/nsubj gave/VBD/0/root/give up/RP/2/compound:prt",
        "(g / give-up-07 :ARG0 (i / i))",
    ),
    "question": (WHO_SLEEPS, "(s / sleep-01 :ARG0 (a / amr-unknown))"),
    "polar question": (
        "Do/VBP/3/aux cats/NNS/3/nsubj/cat swim/VB/0/root ?/./0/punct",
        "(s / swim-01 :ARG0 (c / cat) :polarity (a / amr-unknown))",
    ),
    "how many": (
        "How/WRB/2/advmod many/JJ/3/amod cats/NNS/4/nsubj/cat swim/VBP/0/root ?/./0/punct",
        "(s / swim-01 :ARG0 (c / cat :quant (a / amr-unknown)))",
    ),
    "embedded question": (
        "I/PRP/2/nsubj know/VBP/0/root what/WP/5/obj cats/NNS/5/nsubj/cat eat/VBP/2/ccomp",
        "(k / know-01 :ARG0 (i / i) :ARG1 (t / thing :ARG1-of (e / eat-01 :ARG0 (c / cat))))",
    ),
    "quotation": (
        '"/./0/punct Cats/NNS/3/nsubj/cat swim/VBP/0/root ,/./0/punct "/./0/punct '
        "said/VBD/3/parataxis/say he/PRP/6/obj",
        "(s / say-01 :ARG0 (h / he) :ARG1 (w / swim-01 :ARG0 (c / cat)))",
    ),
    "numeral": (
        "two/CD/2/compound hundred/CD/5/nummod and/CC/4/cc five/CD/2/conj cats/NNS/0/root/cat",
        "(c / cat :quant 205)",
    ),
    "bounded money": (
        "more/JJR/3/advmod than/IN/1/fixed $/NN/0/root 1.5/CD/5/compound million/CD/3/nummod",
        "(t / more-than :op1 (m / monetary-quantity :unit (d / dollar) :quant 1500000))",
    ),
    "date": (
        "I/PRP/2/nsubj slept/VBD/0/root/sleep on/IN/4/case June/NNP/2/obl 5/CD/4/nummod ,/./0/punct 2020/CD/4/nmod",
        "(s / sleep-01 :ARG0 (i / i) :time (d / date-entity :year 2020 :month 6 :day 5))",
    ),
    "unit conversion": (
        "5/CD/2/nummod miles/NNS/0/root/mile (/./0/punct 8/CD/5/nummod km/NNS/2/appos )/./0/punct",
        "(d / distance-quantity :quant 5 :unit (m / mile))",
    ),
    "apposition": (
        "the/DT/2/det river/NN/0/root Zorn/NNP/2/appos",
        '(r / river :name (n / name :op1 "Zorn"))',
    ),
    "four figures that count": (
        "$/NN/0/root 1500/CD/1/nummod",
        "(m / monetary-quantity :quant 1500 :unit (d / dollar))",
    ),
    "sign": ("-/./2/punct ~5/CD/3/nummod cats/NNS/0/root", "(c / cat :quant -5)"),
    "clock": ("5/CD/2/nummod p.m./NN/0/root", '(d / date-entity :time "17:00")'),
    "ago": (
        "We/PRP/2/nsubj slept/VBD/0/root a/DT/4/det week/NN/5/obl ago/RB/2/advmod",
        "(s / sleep-01 :ARG0 (w / we) :time (b / before :op1 (n / now)"
        " :quant (t / temporal-quantity :quant 1 :unit (k / week))))",
    ),
    "rate": (
        "We/PRP/2/nsubj swim/VBP/0/root every/DT/4/det day/NN/2/obl",
        "(s / swim-01 :ARG0 (w / we)"
        " :frequency (r / rate-entity-91 :ARG3 (t / temporal-quantity :quant 1 :unit (d / day))))",
    ),
    "measure": (
        "2/CD/2/nummod kg/NNS/0/root of/IN/4/case rice/NN/2/nmod",
        "(r / rice :quant (m / mass-quantity :quant 2 :unit (k / kilogram)))",
    ),
    "partitive at the top": ("a/DT/2/det lot/NN/0/root of/IN/4/case rice/NN/2/nmod", "(r / rice :quant (l / lot))"),
    "equative": (
        "I/PRP/4/nsubj am/VBP/4/cop/be as/RB/4/advmod tall/JJ/0/root as/IN/6/case you/PRP/4/obl",
        "(h / have-degree-91 :ARG1 (i / i) :ARG2 (t / tall) :ARG3 (e / equal) :ARG4 (y / you))",
    ),
    "speaker": (
        "I/PRP/2/nsubj swim/VBP/4/ccomp she/PRP/4/nsubj said/VBD/0/root/say",
        "(s / say-01 :ARG0 (h / she) :ARG1 (w / swim-01 :ARG0 h))",
    ),
    "fronted object": (
        "What/WP/4/obj do/VBP/4/aux you/PRP/4/nsubj want/VB/0/root to/TO/6/mark eat/VB/4/xcomp",
        "(w / want-01 :ARG0 (y / you) :ARG1 (e / eat-01 :ARG0 y :ARG1 (a / amr-unknown)))",
    ),
    "reduced relative": (
        "fish/NN/0/root eaten/VBN/1/acl:relcl by/IN/4/case cats/NNS/2/obl",
        "(f / fish :ARG1-of (e / eat-01 :ARG0 (c / cat)))",
    ),
    "nobody": ("No/DT/2/det one/NN/3/nsubj swims/VBZ/0/root", "(s / swim-01 :ARG0 (n / nobody))"),
    "modified place": (
        "It/PRP/4/nsubj is/VBZ/4/cop/be right/RB/4/advmod here/RB/0/root",
        "(b / be-located-at-91 :ARG1 (i / it) :ARG2 (h / here :mod (r / right)))",
    ),
    "wrong lemmas": (
        "Volcanoes/NNS/2/nsubj/volcanoe fell/VBD/0/root/fell",
        "(f / fall-01 :ARG1 (v / volcano))",
    ),
    "compound": ("kitchen/NN/2/compound door/NN/0/root", "(d / door :mod (k / kitchen))"),
    "several roots": ("cats/NNS/0/root/cat dogs/NNS/0/root/dog", "(a / and :op1 (c / cat) :op2 (d / dog))"),
}


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_constructions(name):
    words, amr = CONSTRUCTIONS[name]
    assert_same_amr(amr_of(words), amr)


@pytest.mark.parametrize("name", ["negated modal", "passive", "comparative", "question", "numeral", "copula"])
def test_a_tree_without_penn_tags(name):
    words, amr = CONSTRUCTIONS[name]
    tagged = tree(words)
    untagged = tagged._replace(words=tuple(word._replace(xpos="_") for word in tagged.words))
    assert_same_amr(hybrid.convert(build_drs(untagged, shipped_lexicon()), relabel=False), amr)


def test_a_tagged_name_keeps_its_span_and_type():
    amr = amr_of("Zorn/NNP/0/root of/IN/3/case Mab/NNP/1/nmod", (0, 2, "organization", "company"))
    assert_same_amr(amr, '(c / company :name (n / name :op1 "Zorn" :op2 "of" :op3 "Mab"))')


def test_each_node_is_anchored_to_its_own_word():
    drs = drs_of(
        "But/CC/7/cc this/DT/3/det cat/NN/7/nsubj can/MD/7/aux never/RB/7/advmod be/VB/7/aux:pass seen/VBN/0/root/see "
        "because/IN/12/mark Dr./NNP/10/compound Zorn/NNP/12/nsubj more/RBR/13/advmod sleeps/VBZ/7/advcl/sleep "
        "often/RB/12/advmod"
    )
    nodes = hybrid.Converter().explain(drs).relabelled.nodes
    assert {node.label: " ".join(drs.text[start:end] for start, end in node.anchors) for node in nodes} == {
        "contrast-01": "But",
        "this": "this",
        "cat": "cat",
        "possible-01": "can",
        "ever": "never",
        "see-01": "seen",
        "cause-01": "because",
        "person": "Zorn",
        "doctor": "Dr.",
        "name": "Zorn",
        "have-degree-91": "more",
        "more": "more",
        "sleep-01": "sleeps",
        "often": "often",
    }


def test_the_builder_reads_a_users_rows(write):
    folder = write("rows/grammar.tsv", "modal dare-to\tpossible-01 :ARG1 *\n").parent
    drs = build_drs(tree("I/PRP/2/nsubj dare/VBP/0/root to/TO/4/mark swim/VB/2/xcomp"), Lexicon(folder))
    assert flat(drs) == "[x1] pos{[e2] swim.v(e2) Actor(e2, x1)} i.n(x1)"
