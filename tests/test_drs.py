import notations
import penman
import pytest
from helpers import assert_same_amr
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.sem.drt import DrtExpression

import hybrid
from hybrid import HybridError
from hybrid.drs import Box, Constant, Date, Drs, Name, Predicate, Relation, outline

each_notation = pytest.mark.parametrize("text", notations.ALL.values(), ids=notations.ALL)


def conditions(drs):
    return [condition for box, _ in drs.box.walk() for condition in box.conditions]


@each_notation
def test_every_notation_gives_the_same_amr(text):
    assert_same_amr(hybrid.convert(text), notations.AMR)


@each_notation
def test_files_as_people_save_them(write, text):
    clean = list(hybrid.convert_file(write("clean", f"{text}\n\n{text}\n")))
    saved = f"\ufeff\n{text}\n\n\n\n{text}".replace("\n", "  \r\n")
    assert len(clean) == 2
    assert list(hybrid.convert_file(write("säved file", saved))) == clean


@each_notation
def test_to_nltk_and_back(text):
    expression = hybrid.read_drs(text).to_nltk()
    assert DrtExpression.fromstring(str(expression)) == expression
    assert "own" in str(expression.fol())


@each_notation
def test_an_outline_is_read_back(text):
    drs = hybrid.read_drs(text)
    assert hybrid.read_drs(outline.write(drs)) == drs
    assert str(hybrid.read_drs(str(drs))) == str(drs)


@pytest.mark.parametrize("symbol", ["%", "#", "[", "a.n", "f(x)", "1 % 2", '"', "not:"])
def test_a_symbol_stays_text_in_an_outline(symbol):
    drs = Drs(Box((), (Predicate("x1", symbol, "n"), Name("x1", symbol, "per"))), "built", (), f"{symbol}\n", symbol)
    assert hybrid.read_drs(f"# a heading\n{outline.write(drs)}\n") == drs


def test_nltk_objects_and_their_drawings():
    expression = DrtExpression.fromstring(notations.NLTK)
    assert_same_amr(hybrid.convert(expression), notations.AMR)
    assert_same_amr(hybrid.convert(expression.pretty_format()), notations.AMR)
    assert_same_amr(hybrid.convert(hybrid.read_drs(notations.PROLOG).to_nltk()), notations.AMR)


def test_an_nltk_referent_declared_twice_is_two():
    assert_same_amr(hybrid.convert("([x],[dog(x)]) + ([x],[cat(x)])"), "(a / and :op1 (d / dog) :op2 (c / cat))")


@pytest.mark.parametrize("text", [notations.SBN_RELEASE, notations.CLF_4, notations.PROLOG, notations.PROLOG_OLDEST])
def test_alignments_are_kept(text):
    drs = hybrid.read_drs(text)
    (verb,) = [item for item in conditions(drs) if isinstance(item, Predicate) and item.pos == "v"]
    token = drs.tokens[verb.words[0]]
    assert drs.text[token.start : token.end] == "own"
    assert drs.text.startswith("Tom does not own a cat")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "p01/d0001\nA dog.\ndog.n.01\n\np01/d0002\n50% cat.\ncat.n.01\n",
            [("p01/d0001", "A dog."), ("p01/d0002", "50% cat.")],
        ),
        ("A dog.\tdog.n.01\n#1 cat\tcat.n.01\n", [(None, "A dog."), (None, "#1 cat")]),
        ("dog.n.01 bark.v.04 Agent -1\nroom.n.01\n" * 40, [(None, None)] * 80),
        ("dog.n.01\nbark.v.04 Agent -1\n", [(None, None)]),
        ("big.a.01 AttributeOf +1 dog.n.01\ntime.n.08 EQU now bark.v.04 Agent -2 Time -1\n", [(None, None)]),
        (notations.SBN_RELEASE + "\n" + notations.SBN_RELEASE, [("p01/d0001", "Tom does not own a cat.")] * 2),
        (":- dynamic sem/3.\n%%% x\nid('a b',1).\n" + notations.PROLOG, [("a b", "Tom does not own a cat .")]),
        ("7\tA dog.\t([x],[dog(x)])\n([x],\n  [cat(x)])\n", [("7", "A dog."), (None, None)]),
        (notations.BOXER_XML, [("4", "Tom")]),
        (f"{'A dog. ' * 400}\tdog.n.01\n", [(None, "A dog. " * 399 + "A dog.")]),
        (notations.BOXES.replace("\n", "\t\n"), [(None, "Tom does not own a cat .")]),
        ("% nothing\n\n", []),
    ],
)
def test_file_styles(write, text, found):
    assert [(graph.id, graph.input) for graph in hybrid.convert_file(write("drs", text))] == found


def test_quirks_of_gold_sbn():
    assert Relation("EQU", "x1", Constant("-7")) in conditions(hybrid.read_drs("entity.n.01 EQU -7"))
    assert ":polarity -" in str(hybrid.convert("NEGATION <5 rain.v.01"))


def test_prolog_atoms():
    drs = hybrid.read_drs(
        r"drs([],[[]:pred(x1,'o\'clock, (sic)',n,0),[]:timex(x1,date([]:(+),[]:'1993',[]:'XX',[]:'05'))])"
    )
    assert conditions(drs) == [Predicate("x1", "o'clock, (sic)", "n"), Date("x1", "1993", "", "05")]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("dog.n.01\nbark.v.04 Agent +3", (2, 17), r"Agent \+3 points past the last concept"),
        ("dog.n.01 bark.v.04 Agent", (1, 25), "expected the role's argument"),
        ("dog.n.01 bark.v.04 Agent Time -1", (1, 26), "expected the role's argument.*found 'Time'"),
        ("dog.n.01 bark.v.04 Agent Time", (1, 26), "Agent has no argument"),
        ("dog.n.01 barks", (1, 10), "found 'barks'"),
        ("dog.n.01 NEGATON <1", (1, 10), "NEGATON is not a discourse relation"),
        ("b1 REF x1\nb1 dog x1", (2, 4), "needs a sense"),
        ("b1 NEGATION b2\nb2 NEGATION b1", (1, None), "within itself"),
        ("sem(1,[],drs([],[[]:pred(x1,dog)])).", (1, 18), "wrong arguments in pred"),
        ("sem(1,[],drs([],[[]:pred(x1,dog,n,0)]", (1, 38), "the end of the DRS"),
        ("<xdrs>\n<drs></xdrs>", (2, 8), "mismatched tag"),
        ("<xdrs><drs><conds>\n<cond><pred/></cond></conds></drs></xdrs>", (2, 7), "lacks the attribute"),
        ("([x],[dog(x)", (1, 13), "malformed NLTK DRS"),
        (" ______ \n|x     |\n|......|\n|dog(x)", (4, 1), "side of a box breaks off"),
        ("sem(1,[],drs([],[])).'(x", (1, 22), "expected nothing more"),
        ('b1 REF x1\nb1 dog "n.01"', (2, 14), "expected a variable or a quoted constant, found the end of the line"),
        ("<!-- a --><xdrs><drs><conds><cond><pred/></cond></conds></drs></xdrs>", (1, 35), "lacks the attribute"),
        ("<xdrs><drs/></xdrs>\n <!-- a\n<xdrs><drs/></xdrs>", (2, 2), "comment is never closed"),
        ("[x1]\ndog", (2, 1), "expected a condition"),
        ("[x1]\nimp:\n    []", (2, 1), "imp cannot have 1 boxes"),
        ("[x1]\n  dog(x1)", (2, 3), "in no box"),
        (notations.OUTLINE.replace("% 5", "% 6"), (6, 5), "no token 6"),
        (notations.OUTLINE.replace("19, 22", "19, 23"), (9, 1), "is damaged"),
        ("(w / want-01 :ARG0 (b / boy))", (1, 1), "looks like an AMR"),
        ("The dog barks.", (1, 1), "looks like plain prose"),
        ("", (1, 1), "no DRS"),
    ],
)
def test_a_malformed_drs_gets_its_place_and_cause(text, place, cause):
    with pytest.raises(HybridError, match=cause) as caught:
        hybrid.convert(text)
    assert (caught.value.line, caught.value.column) == place


def test_xml_expands_no_entity(write):
    secret = write("secret", "hidden")
    for declaration in ('"cat"', f'SYSTEM "{secret.as_uri()}"'):
        text = notations.BOXER_XML.replace('SYSTEM "xdrs.dtd"', f"[<!ENTITY e {declaration}>]").replace(
            ">Tom<", ">&e;<"
        )
        with pytest.raises(HybridError, match="undefined entity"):
            hybrid.convert(text)


@pytest.mark.parametrize(
    "nested",
    [
        lambda n: "POSSIBILITY <1 " * n + "rain.v.01",
        lambda n: "drs([],[[]:pos(" * n + "drs([],[[]:pred(e,rain,v,0)])" + ")])" * n,
        lambda n: "<xdrs>" + "<drs><conds><cond><pos>" * n + "<drs/>" + "</pos></cond></conds></drs>" * n + "</xdrs>",
        lambda n: "([],[-" * n + "([e],[rain(e)])" + "])" * n,
        lambda n: "".join(f"{' ' * at}[]\n{' ' * at}pos:\n" for at in range(min(n, 999))) + f"{' ' * n}[]",
    ],
)
def test_the_limit_on_nesting(nested):
    assert hybrid.validate(hybrid.convert(nested(199))) == []
    for depth in (201, 5000):
        with pytest.raises(HybridError, match="nested"):
            hybrid.convert(nested(depth))


def test_a_long_sum_of_boxes_is_no_nesting():
    assert len(hybrid.read_drs(" + ".join(["([x],[dog(x)])"] * 1000)).box.referents) == 1000


def test_a_lambda_term_that_never_ends_is_refused():
    with pytest.raises(HybridError):
        hybrid.convert(r"\P.P(P)(\P.P(P))", "nltk")


@settings(max_examples=600)
@given(st.sampled_from(list(notations.ALL.values())), st.randoms(use_true_random=False))
def test_a_damaged_drs_gives_a_valid_amr_or_a_hybrid_error(text, random):
    for _ in range(random.randint(1, 3)):
        start, other = random.randrange(len(text)), random.randrange(len(text))
        text = text[:start] + text[other : other + random.randrange(12)] + text[start + random.randrange(12) :] + " "
    try:
        graph = hybrid.convert(text)
    except HybridError:
        return
    assert hybrid.validate(graph) == []
    assert len(penman.decode(str(graph)).instances()) == len(graph.nodes)
