"""ERG 1214's labels for an EDS."""

from helpers import anchored
from trees import edges

import hybrid
from hybrid.frameworks.erg1214 import convert
from hybrid.lexicography.erg_releases import renamed


def test_nouns_are_joined_by_their_indices():
    nodes = [("_tea_n_1", "tea"), ("_or_c", "or"), ("_jam_n_1", "jam"), ("udef_q", "tea or jam")]
    graph = convert(anchored("eds", "tea or jam", nodes, [(1, 0, "ARG1"), (1, 2, "ARG2"), (3, 1, "BV")], [1]))
    assert edges(graph) == {"top or", "or L-INDEX tea", "or R-INDEX jam", "tea or jam BV or"}


def test_clauses_are_joined_by_their_handles_too():
    nodes = [("_sit_v_1", "sit"), ("_but_c", "but"), ("neg", "not"), ("_talk_v_1", "talk")]
    graph = convert(
        anchored("eds", "sit but do not talk", nodes, [(1, 0, "ARG1"), (1, 2, "ARG2"), (2, 3, "ARG1")], [1])
    )
    assert edges(graph) >= {"but L-INDEX sit", "but L-HNDL sit", "but R-INDEX talk", "but R-HNDL not", "not ARG1 talk"}
    assert hybrid.validate(graph) == []


def test_predicates_are_renamed_and_anchors_take_in_punctuation():
    text = '"In Rome\'s, more."'
    graph = convert(anchored("eds", text, [("_in_p_loc", "In"), ("named", "Rome"), ("_more_x_comp", "more")], [], [0]))
    found = [(node.label, text[slice(*node.anchors[0])]) for node in graph.nodes]
    assert found == [("_in_p", '"In'), ("named", "Rome"), ("comp", 'more."')]


def test_the_nearest_old_sense_is_chosen():
    old = {"_fit_a_1", "_fit_a_for", "_fit_v_1", "_while_x", "_cat_n_1"}
    new = {"_fit_a_to-for", "_fit_a_2", "_while_p_1", "_cat_n_1", "_blog_n_1"}
    expected = {"_fit_a_to-for": "_fit_a_for", "_fit_a_2": "_fit_a_1", "_while_p_1": "_while_x"}
    assert dict(renamed(old, new)) == expected | {"_blog_n_1": "_blog_n_unknown"}
