"""The constructions, from DRSs in Boxer's symbols. Each gives its words, its conditions and its AMR."""

import pytest
from helpers import assert_same_amr, boxer

import hybrid


def box(*conditions):
    return f"drs([],[{','.join(conditions)}])"


def verb(at, lemma, *arguments, event="e1"):
    """Roles go before the verb, the subject's last, as Boxer lists them."""
    roles = [
        f"0:rel({event},{referent},'{role}',0)"
        for role, referent in zip(("Actor", "Theme", "Topic"), arguments, strict=False)
    ]
    return ",".join([*reversed(roles), f"{at}:pred({event},{lemma},v,0)"])


def noun(at, lemma, referent="x1", sense=0):
    return f"{at}:pred({referent},{lemma},n,{sense})"


def adjective(at, lemma, referent="x1", state="s1"):
    return f"{at}:pred({state},{lemma},a,0),0:rel({state},{referent},'Theme',0)"


def adverb(at, lemma, head="e1"):
    return f"{at}:pred(s9,{lemma},a,0),0:rel({head},s9,'Manner',0)"


def named(at, name, kind, referent="x1"):
    return f"{at}:named({referent},{name},{kind},nam)"


def name(*words):
    return ":name (n / name " + " ".join(f':op{number} "{word}"' for number, word in enumerate(words, 1)) + ")"


CASES = {
    "demonstrative and possessive": (
        "This/DT dog/NN ate/VBD/eat my/PRP$ hat/NN",
        [
            noun(2, "dog"),
            verb(3, "eat", "x1", "x2"),
            noun(5, "hat", "x2"),
            "4:rel(x2,x3,of,1)",
            noun(0, "male", "x3", 2),
        ],
        "(e / eat-01 :ARG0 (d / dog :mod (t / this)) :ARG1 (h / hat :poss (i / i)))",
    ),
    "a pronoun that resolution bound wrongly": (
        "I/PRP read/VBD books/NNS/book",
        [noun(1, "person", "x1", 1), verb(2, "read", "x1", "x1"), noun(3, "book")],
        "(r / read-01 :ARG0 (i / i) :ARG1 (b / book))",
    ),
    "quantifier": (
        "Every/DT dog/NN barks/VBZ/bark",
        [f"0:imp(drs([1:x1],[{noun(2, 'dog')}]),{box(verb(3, 'bark', 'x1'))})"],
        "(b / bark-01 :ARG0 (d / dog :mod (e / every)))",
    ),
    "conditional": (
        "If/IN dogs/NNS/dog bark/VBP cats/NNS/cat run/VBP",
        [
            f"1:imp({box(noun(2, 'dog'), verb(3, 'bark', 'x1'))},"
            f"{box(noun(4, 'cat', 'x2'), verb(5, 'run', 'x2', event='e2'))})"
        ],
        "(r / run-02 :ARG0 (c / cat) :condition (b / bark-01 :ARG0 (d / dog)))",
    ),
    "contrast and modal": (
        "But/CC we/PRP must/MD not/RB sing/VB",
        [
            noun(2, "person", "x1", 1),
            f"4:not({box('3:nec(' + box('1:pred(e1,but,r,0)', verb(5, 'sing', 'x1')) + ')')})",
        ],
        "(c / contrast-01 :ARG2 (o / obligate-01 :ARG2 (s / sing-01 :polarity - :ARG0 (w / we))))",
    ),
    "modal as a verb": (
        "Dogs/NNS/dog can/MD swim/VB",
        [noun(1, "dog"), verb(2, "can", "x1", "p1"), f"0:prop(p1,{box(verb(3, 'swim', 'x1', event='e2'))})"],
        "(p / possible-01 :ARG1 (s / swim-01 :ARG0 (d / dog)))",
    ),
    "flat coordination": (
        "Cats/NNS/cat ,/, dogs/NNS/dog or/CC rats/NNS/rat bite/VBP",
        [
            *(noun(at, lemma, f"x{at}") for at, lemma in ((1, "cat"), (3, "dog"), (5, "rat"))),
            *(f"0:rel({part},{whole},subset_of,1)" for part, whole in (("x1", "x9"), ("x3", "x9"), ("x5", "x9"))),
            verb(6, "bite", "x9"),
        ],
        "(b / bite-01 :ARG0 (o / or :op1 (c / cat) :op2 (d / dog) :op3 (r / rat)))",
    ),
    "coordination by copies": (
        "Cats/NNS/cat and/CC dogs/NNS/dog bite/VBP",
        [noun(1, "cat"), verb(4, "bite", "x1"), noun(3, "dog", "x2"), verb(4, "bite", "x2", event="e2")],
        "(b / bite-01 :ARG0 (a / and :op1 (c / cat) :op2 (d / dog)))",
    ),
    "there-insertion": (
        "There/EX is/VBZ/be no/DT milk/NN",
        [f"3:not({box('0:prop(p1,' + box('2:eq(x1,x2)', noun(4, 'milk', 'x2')) + ')')})"],
        "(m / milk :polarity -)",
    ),
    "passive and relative clause": (
        "Dogs/NNS/dog that/WDT bark/VBP were/VBD/be fed/VBN/feed by/IN us/PRP",
        [
            noun(1, "dog"),
            verb(3, "bark", "x1"),
            "0:rel(e2,x1,'Theme',0),5:pred(e2,feed,v,0),6:rel(e2,x2,by,0)",
            noun(7, "person", "x2", 1),
        ],
        "(f / feed-01 :ARG0 (w / we) :ARG2 (d / dog :ARG0-of (b / bark-01)))",
    ),
    "superlative": (
        "The/DT biggest/JJS/big dog/NN barks/VBZ/bark",
        [adjective(2, "big"), noun(3, "dog"), verb(4, "bark", "x1")],
        "(b / bark-01 :ARG0 (d / dog :ARG1-of (h / have-degree-91 :ARG2 (b2 / big) :ARG3 (m / most))))",
    ),
    "intensifier and negative affix": (
        "He/PRP is/VBZ/be very/RB unhappy/JJ",
        [noun(1, "male", "x1", 2), adjective(4, "unhappy"), adverb(3, "very", "s1")],
        "(h / happy-01 :polarity - :ARG1 (h2 / he) :degree (v / very))",
    ),
    "never, and a phrasal verb": (
        "She/PRP never/RB gave/VBD/give up/RP",
        [noun(1, "female", "x1", 2), verb(3, "give", "x1"), "2:pred(e1,never,r,0)", adverb(4, "up")],
        "(g / give-up-07 :polarity - :ARG0 (s / she) :time (e / ever))",
    ),
    "modal adverb": (
        "Perhaps/RB dogs/NNS/dog bark/VBP",
        ["1:pred(e1,perhaps,r,0)", noun(2, "dog"), verb(3, "bark", "x1")],
        "(b / bark-01 :ARG0 (d / dog) :ARG1-of (p / possible-01))",
    ),
    "ordinal, pertainym and place": (
        "third/JJ historical/JJ overseas/JJ novel/NN",
        [
            adjective(1, "third"),
            adjective(2, "historical", state="s2"),
            adjective(3, "overseas", state="s3"),
            noun(4, "novel"),
        ],
        "(n / novel :ord (o / ordinal-entity :value 3) :mod (h / history) :location (o2 / overseas))",
    ),
    "complex preposition": (
        "Dogs/NNS/dog sit/VBP in/IN front/NN of/IN cars/NNS/car",
        [
            noun(1, "dog"),
            verb(2, "sit", "x1"),
            "3:rel(e1,x2,in,0)",
            noun(4, "front", "x2"),
            "5:rel(x2,x3,'Topic',0)",
            noun(6, "car", "x3"),
        ],
        "(s / sit-01 :ARG1 (d / dog) :ARG2 (i / in-front-of :op1 (c / car)))",
    ),
    "title, name and nationality": (
        "French/JJ President/NNP Ada/NNP Quill/NNP resigned/VBD/resign",
        [
            adjective(1, "french"),
            named(2, "president", "nam"),
            named(3, "ada", "per", "x2"),
            "0:eq(x1,x2)",
            named(4, "quill", "per"),
            verb(5, "resign", "x1"),
        ],
        f"(r / resign-01 :ARG0 (p / person {name('Ada', 'Quill')} :ARG0-of (h / have-org-role-91 :ARG2 (p2 / president)"
        ' :ARG1 (c / country :name (n2 / name :op1 "France")))))',
    ),
    "abbreviation, money and date": (
        "Quill/NNP Corp./NNP paid/VBD/pay $/$/dollar 5/CD in/IN May/NNP 1990/CD",
        [
            *(named(1, "quill", "org"), named(2, "'corp.'", "org"), verb(3, "pay", "x1", "x2")),
            *(
                noun(4, "dollar", "x2"),
                "5:card(x2,5,eq)",
                "6:rel(e1,x3,in,0)",
                "8:timex(x3,date(0:(+),8:'1990',7:'05',0:'XX'))",
            ),
        ],
        f"(p / pay-01 :ARG0 (c / company {name('Quill', 'Corp.')})"
        " :ARG1 (m / monetary-quantity :quant 5 :unit (d / dollar))"
        " :time (d2 / date-entity :year 1990 :month 5))",
    ),
    "question": (
        "Where/WRB do/VBP dogs/NNS/dog swim/VB ?/.",
        [
            f"0:duplex(whq,{box(noun(1, 'location', 'x2', 1))},x2,{box('0:rel(e1,x2,loc_rel,0)')})",
            noun(3, "dog"),
            verb(4, "swim", "x1"),
        ],
        "(s / swim-01 :ARG0 (d / dog) :location (a / amr-unknown))",
    ),
    "yes-no question": (
        "Do/VBP dogs/NNS/dog swim/VB ?/.",
        [noun(2, "dog"), verb(3, "swim", "x1")],
        "(s / swim-01 :ARG0 (d / dog) :polarity (a / amr-unknown))",
    ),
    "command": (
        "Swim/VB !/.",
        [noun(0, "thing", "x1", 12), verb(1, "swim", "x1")],
        "(s / swim-01 :mode imperative :ARG0 (y / you))",
    ),
}


@pytest.mark.parametrize(("words", "conditions", "amr"), CASES.values(), ids=CASES)
def test_construction(words, conditions, amr):
    assert_same_amr(hybrid.convert(boxer(words, box(*conditions))), amr)


def test_a_universal_written_as_two_negations():
    assert_same_amr(hybrid.convert("-([x],[man(x), -([],[walks(x)])])"), "(w / walk-01 :ARG0 (m / man :mod (a / all)))")


# Figures 3 to 7 of Bjerva, Bos and Haagsma (2016): a DRS for the sentence, the paper's AMR, and the gold.
FIGURES = {
    3: (
        "They/PRP are/VBP/be thugs/NNS/thug and/CC deserve/VBP a/DT bullet/NN ./.",
        [
            noun(1, "thing", "x1", 12),
            f"0:prop(p1,{box('2:eq(x1,x2)', noun(3, 'thug', 'x2'))})",
            verb(5, "deserve", "x1", "x3"),
            noun(7, "bullet", "x3"),
        ],
        "(e / and :op1 (k / thug :domain (x / they)) :op2 (k2 / deserve-01 :ARG0 x :ARG1 (x2 / bullet)))",
        "(a / and :op1 (t / thug :domain (t2 / they)) :op2 (d / deserve-01 :ARG0 t :ARG1 (b / bullet)))",
    ),
    4: (
        "A/DT protester/NN was/VBD/be arrested/VBN/arrest ./.",
        [noun(2, "protester"), "0:rel(e1,x1,'Theme',0),4:pred(e1,arrest,v,0)"],
        "(e / arrest-01 :ARG1 (x / person :ARG0-of (v / protest-01)))",
        "(a / arrest-01 :ARG1 (p / person :quant 1 :ARG0-of (p2 / protest-01)))",
    ),
    5: (
        "The/DT Afghan/JJ security/NN force/NN was/VBD/be created/VBN/create"
        " by/IN the/DT US/NNP and/CC the/DT coalition/NN",
        [
            *(adjective(2, "afghan"), noun(3, "security", "x2"), "0:rel(x1,x2,of,0)", noun(4, "force")),
            *("0:rel(e1,x1,'Theme',0),6:pred(e1,create,v,0),7:rel(e1,x3,'Actor',0)", named(9, "us", "org", "x4")),
            *(noun(12, "coalition", "x5"), "0:rel(x4,x3,subset_of,1),0:rel(x5,x3,subset_of,1)"),
        ],
        '(e / create-01 :ARG1 (x / force :mod (s / country :name (p / name :op1 "afghanistan") :wiki "afghanistan")'
        " :poss (x2 / security))"
        ' :ARG0 (x3 / and :op1 (x4 / organization :name (n / name :op1 "us") :wiki "United_States")'
        " :op2 (x5 / coalition)))",
        '(c3 / create-01 :ARG0 (a / and :op1 (c2 / country :wiki "United_States" :name (n2 / name :op1 "US"))'
        ' :op2 (c4 / coalition)) :ARG1 (f / force :purpose (s / security) :mod (c / country :wiki "Afghanistan"'
        ' :name (n / name :op1 "Afghanistan"))))',
    ),
    6: (
        "They/PRP told/VBD/tell her/PRP to/TO avoid/VB the/DT cafeteria/NN"
        " and/CC not/RB take/VB part/NN in/IN homecoming/NN",
        [
            *(noun(1, "thing", "x1", 12), verb(2, "tell", "x1", "x2", "p1"), noun(3, "female", "x2", 2)),
            "0:prop(p1,"
            + box(
                *(verb(5, "avoid", "x2", "x3", event="e2"), noun(7, "cafeteria", "x3")),
                "9:not("
                + box(
                    verb(10, "take", "x2", "x4", event="e3"),
                    noun(11, "part", "x4"),
                    "12:rel(e3,x5,in,0)",
                    noun(13, "homecoming", "x5"),
                )
                + ")",
            )
            + ")",
        ],
        "(e / tell-01 :ARG0 (x / they) :ARG1 (p / and :op1 (k / avoid-01 :ARG0 (x2 / she) :ARG1 (x3 / cafeteria))"
        " :op2 (k2 / take-01 :ARG0 x2 :ARG1 (x4 / part) :polarity - :in (x5 / homecoming))) :ARG2 x2)",
        "(t / tell-01 :ARG0 (t2 / they) :ARG1 (a / and :op1 (a2 / avoid-01 :ARG0 s :ARG1 (c / cafeteria))"
        " :op2 (p / participate-01 :polarity - :ARG0 s :ARG1 (h / homecoming))) :ARG2 (s / she))",
    ),
    7: (
        "Another/DT innocent/JJ man/NN falls/VBZ/fall victim/NN to/TO the/DT Machine/NN ./.",
        [
            adjective(2, "innocent"),
            noun(3, "man"),
            verb(4, "fall", "x1", "x2"),
            noun(5, "victim", "x2"),
            "6:rel(e1,x3,to,0)",
            noun(8, "machine", "x3"),
        ],
        "(e / fall-01 :ARG0 (x / man :mod (s / innocent)) :ARG1 (x2 / victim) :to (x3 / machine))",
        "(f / fall-07 :ARG1 (m / man :ARG1-of (i / innocent-01) :mod (a / another))"
        " :ARG2 (v / victimize-01 :ARG0 (m2 / machine) :ARG1 m))",
    ),
}


@pytest.mark.parametrize(("words", "conditions", "papers", "gold"), FIGURES.values(), ids=FIGURES)
def test_at_least_as_close_to_the_gold_as_the_paper(words, conditions, papers, gold):
    assert hybrid.score(gold, hybrid.convert(boxer(words, box(*conditions)))).f1 >= hybrid.score(gold, papers).f1
