"""The constructions, from DRSs in the Parallel Meaning Bank's symbols."""

import pytest
from helpers import assert_same_amr

import hybrid

NOW, PAST = "time.n.08 EQU now", "time.n.08 TPR now"
ME = "person.n.01 EQU speaker"
CASES = {
    "negation": (
        f"{ME} NEGATION <1 {NOW} like.v.03 Experiencer -2 Time -1 Stimulus +1 rain.n.01",
        "(l / like-01 :polarity - :ARG0 (i / i) :ARG1 (r / rain-01))",
    ),
    "universal": (
        f"NEGATION <1 dog.n.01 NEGATION <1 {NOW} bark.v.04 Agent -2 Time -1",
        "(b / bark-01 :ARG0 (d / dog :mod (a / all)))",
    ),
    "universal in word order": (
        f"NEGATION <1 NEGATION <1 {ME} {PAST} see.v.01 Experiencer -2 Time -1 Stimulus +1 CONJUNCTION <2 person.n.01",
        "(s / see-01 :ARG0 (i / i) :ARG1 (e / everyone))",
    ),
    "universal with a negated body": (
        f"NEGATION <1 dog.n.01 NEGATION <1 NEGATION <1 {NOW} bark.v.04 Agent -2 Time -1",
        "(b / bark-01 :polarity - :ARG0 (d / dog :mod (a / all)))",
    ),
    "disjunction": (
        "NEGATION <1 NEGATION <1 rain.v.01 NEGATION <2 snow.v.01",
        "(o / or :op1 (r / rain-01) :op2 (s / snow-01))",
    ),
    "modal under negation": (
        f"{ME} NEGATION <1 POSSIBILITY <1 swim.v.01 Agent -1",
        "(p / possible-01 :polarity - :ARG1 (s / swim-01 :ARG0 (i / i)))",
    ),
    "modal named by the text": (
        "I should swim.\t" + f"{ME} NECESSITY <1 swim.v.01 Agent -1",
        "(p / recommend-01 :ARG1 (s / swim-01 :ARG0 (i / i)))",
    ),
    "conditional": (
        f"rain.v.01 Time +1 {NOW} CONSEQUENCE <1 {ME} sleep.v.01 Agent -1 Time +1 {NOW}",
        "(s / sleep-01 :ARG0 (i / i) :condition (r / rain-01))",
    ),
    "contrast after a negation": (
        f"NEGATION -1 rain.v.01 Time +1 {NOW} CONTRAST -1 snow.v.01 Time +1 {NOW}",
        "(c / contrast-01 :ARG1 (r / rain-01 :polarity -) :ARG2 (s / snow-01))",
    ),
    "embedded clause": (
        f"{ME} think.v.01 Proposition >1 Experiencer -1 Time +1 {NOW} CONTINUATION <0 rain.v.01 Time +1 {NOW}",
        "(t / think-01 :ARG0 (i / i) :ARG1 (r / rain-01))",
    ),
    "embedded clause in release 4": (
        f"{ME} think.v.01 Proposition +1 Experiencer -1 Time +1 {NOW} ATTRIBUTION -1 rain.v.01 Time +1 {NOW}",
        "(t / think-01 :ARG0 (i / i) :ARG1 (r / rain-01))",
    ),
    "roles by frame": (
        f"girl.n.01 go.v.01 Theme -1 Time +1 Destination +2 {PAST} beach.n.01",
        "(g / go-02 :ARG0 (g2 / girl) :ARG4 (b / beach))",
    ),
    "frame by synset": (
        f"{ME} run.v.04 Agent -1 Time +1 Theme +2 {NOW} shop.n.01",
        "(r / run-01 :ARG0 (i / i) :ARG1 (s / shop))",
    ),
    "kinship": (
        f"{ME} person.n.01 Role +1 sister.n.01 Of -2 {NOW} sleep.v.01 Agent -3 Time -1",
        "(s / sleep-01 :ARG0 (p / person :ARG0-of (h / have-rel-role-91 :ARG1 (i / i) :ARG2 (s2 / sister))))",
    ),
    "copula with a verbalised noun": (
        f"{ME} be.v.01 Theme -1 Time +1 Co-Theme +2 {NOW} person.n.01 Role +1 teacher.n.01",
        "(t / teach-01 :ARG0 (i / i))",
    ),
    "there is": (
        f"entity.n.01 be.v.03 Time +1 EQU -1 Theme +2 Location +3 {NOW} cat.n.01 location.n.01 SZN +1 bed.n.01",
        "(c / cat :location (u / under :op1 (b / bed)))",
    ),
    "comparative": (
        f"cat.n.01 {NOW} small.a.01 AttributeOf -2 Time -1 Degree +1 more.r.01 Theme -3 Co-Theme +1 horse.n.01",
        "(h / have-degree-91 :ARG1 (c / cat) :ARG2 (s / small) :ARG3 (m / more) :ARG4 (h2 / horse))",
    ),
    "coordination": (
        f"cat.n.01 entity.n.01 Sub -1 Sub +1 dog.n.01 sleep.v.01 Agent -2 Time +1 {NOW}",
        "(s / sleep-01 :ARG0 (a / and :op1 (c / cat) :op2 (d / dog)))",
    ),
    "date": (
        "rain.v.01 Time +1 time.n.08 TPR now MonthOfYear 6 YearOfCentury 2010",
        "(r / rain-01 :time (d / date-entity :month 6 :year 2010))",
    ),
    "yesterday": (
        "rain.v.01 Time +1 time.n.08 TPR now TIN +2 day.n.03 TCT now day.n.03 TAB -1",
        "(r / rain-01 :time (y / yesterday))",
    ),
    "quantity": (
        f"rain.v.01 Time +1 Duration +3 {PAST} quantity.n.01 APX 3 hour.n.01 Quantity -1",
        "(r / rain-01 :duration (t / temporal-quantity :quant (a / about :op1 3) :unit (h / hour)))",
    ),
    "question": (f"person.n.01 Name ? win.v.01 Agent -1 Time +1 {PAST}", "(w / win-01 :ARG0 (a / amr-unknown))"),
    "yes-no question": (f"Is it raining?\train.v.01 Time +1 {NOW}", "(r / rain-01 :polarity (a / amr-unknown))"),
    "command": ("person.n.01 EQU hearer sleep.v.01 Agent -1", "(s / sleep-01 :mode imperative :ARG0 (y / you))"),
    "alternatives": (
        "male.n.02 drink.v.01 Agent -1 Patient +1 entity.n.01"
        " NEGATION <1 NEGATION <1 tea.n.01 EQU -1 NEGATION <2 milk.n.01 EQU -2",
        "(d / drink-01 :ARG0 (h / he) :ARG1 (o / or :op1 (t / tea) :op2 (m / milk)))",
    ),
    "instead of": (
        "male.n.02 drink.v.01 Agent -1 Patient +1 tea.n.01 NEGATION <1 entity.n.01 EQU -2 Patient +1 milk.n.01",
        "(d / drink-01 :ARG0 (h / he) :ARG1 (t / tea) :ARG1-of (i / instead-of-91 :ARG2 (m / milk)))",
    ),
    "negated phrase": (
        "male.n.02 walk.v.01 Agent -1 NEGATION <1 entity.n.01 EQU -1 Source +1 town.n.01",
        "(w / walk-01 :polarity - :ARG0 (h / he) :source (t / town))",
    ),
    "empty it": (f"entity.n.01 {PAST} snow.v.01 EQU -2 Time -1", "(s / snow-01)"),
    "conditional without a tense": (
        "If he ate, she would sing.\tmale.n.02 eat.v.01 Agent -1 CONSEQUENCE <1 female.n.02 sing.v.01 Agent -1",
        "(s / sing-01 :ARG0 (s2 / she) :condition (e / eat-01 :ARG0 (h / he)))",
    ),
    "object under an oblique role": (
        f"She is digging a trench.\tfemale.n.02 {PAST} dig.v.02 Agent -2 Time -1 Material +1 trench.n.01",
        "(d / dig-01 :ARG0 (s / she) :ARG1 (t / trench))",
    ),
    "container": (
        "A cup of milk.\tcup.n.02 entity.n.01 Sub -1 Sub +1 milk.n.01",
        "(m / milk :quant (c / cup))",
    ),
    "universal partitive": (
        f"NEGATION <1 entity.n.01 SubOf +1 dog.n.01 NEGATION <1 {NOW} bark.v.04 Agent -3 Time -1",
        "(b / bark-01 :ARG0 (d / dog :mod (a / all)))",
    ),
    "participle of feeling": (f"{ME} {NOW} amused.a.01 Experiencer -2 Time -1", "(a / amuse-01 :ARG1 (i / i))"),
    "parts that nothing joins": (
        "NEGATION <1 cat.n.01 CONTINUATION <2 dog.n.01",
        "(a / and :op1 (c / cat :polarity -) :op2 (d / dog))",
    ),
    "universal in release 3": (
        'b1 CONDITION b2\nb2 dog "n.01" x1\nb2 CONSEQUENCE b3\nb3 bark "v.04" e1\nb3 Agent e1 x1',
        "(b / bark-01 :ARG0 (d / dog :mod (a / all)))",
    ),
    "universal in release 2": (
        'b1 IMP b2 b3\nb2 dog "n.01" x1\nb3 bark "v.04" e1\nb3 Agent e1 x1',
        "(b / bark-01 :ARG0 (d / dog :mod (a / all)))",
    ),
}


@pytest.mark.parametrize(("drs", "amr"), CASES.values(), ids=CASES)
def test_construction(drs, amr):
    assert_same_amr(hybrid.convert(drs), amr)


@pytest.mark.parametrize(
    ("text", "sbn", "functions"),
    [
        ("A mole dug a hole.", "mole.n.01 dig.v.01 Agent -1 Material +1 hole.n.01", ["object"]),
        ("I wiped it with a rag.", f"{ME} wipe.v.01 Agent -1 Instrument +1 rag.n.01", []),
        ("A van was sold.", "van.n.01 sell.v.01 Theme -1", []),
        ("A mayor was re-elected.", "mayor.n.01 reelect.v.01 Theme -1", []),
        ("A man is standing on a stage.", "man.n.01 stand.v.01 Theme -1", ["sole"]),
    ],
)
def test_a_verb_is_found_in_the_text_by_its_forms(text, sbn, functions):
    sketch = hybrid.Converter().explain(f"{text}\t{sbn}").adapted
    assert [link.slot for link in sketch.links if link.slot] == functions
