import pytest

from hybrid import formats
from hybrid.lexicography.frames import Proposition
from hybrid.lexicography.roles import majority_roles
from hybrid.lexicography.tagging import Word
from hybrid.lexicography.usage import Usage
from hybrid.lexicography.votes import OTHER, Votes

POS = {"N": "n", "V": "v", "J": "a"}


def words(text):
    parts = [word.split("/") for word in text.split()]
    return [Word(form, tag, lemma[0] if lemma else form, POS.get(tag[0], "")) for form, tag, *lemma in parts]


def test_a_graph_teaches_concepts_and_roles():
    usage = Usage({"teacher": {"teach"}})
    amr = (
        "(s / sit-01 :ARG1 (p / person :ARG0-of (t / teach-01) :ARG1-of (h / happy-01 :polarity -)) :ARG2 (b / bench))"
    )
    usage.add_graph(
        formats.penman.decode(amr), words("the/DT unhappy/JJ teacher/NN sat/VBD/sit on/IN a/DT bench/NN"), 2
    )
    assert usage.concepts["teacher.n"] == {"person :ARG0-of teach-01": 2}
    assert usage.concepts["unhappy.a"] == {"happy-01 :polarity -": 2}
    assert (usage.roles["sit-01 sole"], usage.roles["sit-01 on"]) == ({"ARG1": 2}, {"ARG2": 2})
    assert usage.modifiers["happy-01 n"] == {"ARG1-of": 2}


@pytest.mark.parametrize(
    ("text", "verb", "arguments"),
    [
        ("we/PRP gave/VBD/give him/PRP tea/NN", 1, [("ARG0", 0), ("ARG2", 2), ("ARG1", 3)]),
        ("he/PRP was/VBD/be given/VBN/give tea/NN by/IN us/PRP", 2, [("ARG2", 0), ("ARG1", 3), ("ARG0", 4)]),
    ],
)
def test_active_and_passive_teach_the_same_roles(text, verb, arguments):
    usage = Usage({})
    usage.add_proposition(Proposition([], "give-01", verb, arguments), words(text), 1)
    assert usage.roles == {
        "give-01 subject": {"ARG0": 1},
        "give-01 indirect": {"ARG2": 1},
        "give-01 object": {"ARG1": 1},
    }


def test_the_command_says_where_to_get_wordnet(command, tmp_path):
    code, _, err = command("lexicon", "--out", tmp_path, "--wordnet", tmp_path)
    assert (code, "wordnet-base" in err) == (2, True)


def test_only_a_clear_majority_for_a_meaningful_role_makes_a_row():
    table = {
        "clear": Votes(time=4, location=1),
        "tied": Votes(time=4, location=4),
        "rare": Votes(time=3),
        "split": Votes(time=4, location=3, manner=3),
        "structural": Votes(op1=9),
        "outvoted": Votes({"time": 4, OTHER: 5}),
    }
    rows = [("clear", ":time", "corpora 4/5"), ("tied", ":location", "corpora 4/8")]
    assert list(majority_roles(table, 4, 0.5)) == rows
