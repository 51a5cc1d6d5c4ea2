"""PSD: the rules that derive it, and its way through the transition machine."""

import json
from dataclasses import replace

import pytest
from helpers import anchored
from trees import edges, tree

import hybrid
from hybrid.corpora.silver_psd import build
from hybrid.frameworks import psd, rebuild
from hybrid.resolve.fragments import Word
from hybrid.symbolic.projection.prague import derive
from hybrid.symbolic.projection.prague.evidence import Argument, Proposition
from hybrid.tokens import tokenize

CONSTRUCTIONS = {
    "copula and negation": (
        "The/DT/2/det well/NN/6/nsubj is/VBZ/6/cop/be not/RB/6/advmod very/RB/6/advmod deep/JJ/0/root",
        "top is; is ACT-arg well; is RHEM not; is PAT-arg deep; deep EXT very",
    ),
    "passive": (
        "Tea/NN/3/nsubj:pass was/VBD/3/aux:pass/be made/VBN/0/root/make by/IN/5/case Ann/NNP/3/obl:agent",
        "top made; made PAT-arg Tea; made ACT-arg Ann",
    ),
    "two objects": (
        "Give/VB/0/root me/PRP/1/iobj ink/NN/1/obj in/IN/6/case the/DT/6/det morning/NN/1/obl",
        "top Give; Give ADDR-arg me; Give PAT-arg ink; Give TWHEN morning",
    ),
    "shared subject": (
        "Owls/NNS/2/nsubj/owl hunt/VBP/0/root but/CC/4/cc hide/VBP/2/conj",
        "top hunt; top hide; but ADVS.member hunt; but ADVS.member hide; hunt ACT-arg Owls; hide ACT-arg Owls",
    ),
    "list": (
        "Buy/VB/0/root figs/NNS/1/obj ~,/,/4/punct jam/NN/2/conj or/CC/6/cc tea/NN/2/conj",
        "top Buy; Buy PAT-arg figs; Buy PAT-arg jam; Buy PAT-arg tea; "
        "or DISJ.member figs; or DISJ.member jam; or DISJ.member tea",
    ),
    "apposition and name": (
        "Ann/NNP/7/nsubj Lee/NNP/1/flat ~,/,/5/punct our/PRP$/5/nmod:poss cook/NN/1/appos ~,/,/1/punct left/VBD/0/root",
        "top left; left ACT-arg Lee; left ACT-arg cook; Lee NE Ann; cook APP our; "
        ", APPS.member Lee; , APPS.member cook",
    ),
    "object control": (
        "We/PRP/2/nsubj asked/VBD/0/root/ask him/PRP/2/iobj to/TO/5/mark sing/VB/2/xcomp",
        "top asked; asked ACT-arg We; asked ADDR-arg him; asked PAT-arg sing; sing ACT-arg him",
    ),
    "raising": (
        "He/PRP/2/nsubj seems/VBZ/0/root/seem to/TO/4/mark sleep/VB/2/xcomp",
        "top seems; seems ACT-arg sleep; sleep ACT-arg He",
    ),
    "modal": ("I/PRP/2/nsubj have/VBP/0/root to/TO/4/mark go/VB/2/xcomp", "top go; go ACT-arg I"),
    "speech": (
        "Oh/UH/3/discourse ~,/,/1/punct sit/VB/6/ccomp Tom/NNP/3/vocative she/PRP/6/nsubj said/VBD/0/root/say",
        "top said; said ACT-arg she; said EFF-arg sit; sit PARTL Oh; sit VOCAT Tom",
    ),
    "free relative": (
        "But/CC/2/cc take/VB/0/root what/WP/2/obj you/PRP/5/nsubj need/VBP/3/acl:relcl",
        "top take; take PREC But; take PAT-arg need; need ACT-arg you; need PAT-arg what",
    ),
    "phrases of several words": (
        "It/PRP/2/nsubj fell/VBD/0/root/fall because/IN/8/case of/IN/3/fixed "
        "well/RB/7/advmod ~-/HYPH/7/punct ~aimed/VBN/8/amod kicks/NNS/2/obl",
        "top fell; fell ACT-arg It; fell CAUS kicks; kicks RSTR well-aimed",
    ),
    "concession": (
        "Go/VB/0/root even/RB/5/advmod if/IN/5/mark it/PRP/5/nsubj rains/VBZ/1/advcl",
        "top Go; Go CNCS rains; rains ACT-arg it",
    ),
}
POURED = "She/PRP/2/nsubj poured/VBD/0/root/pour in/RP/2/compound:prt 1,200/CD/5/nummod beads/NNS/2/obj/bead"
RELIED = "We/PRP/2/nsubj relied/VBD/0/root/rely on/IN/4/case maps/NNS/2/obl/map"


@pytest.mark.parametrize(("line", "expected"), CONSTRUCTIONS.values(), ids=CONSTRUCTIONS)
def test_constructions(line, expected):
    graph = derive(tree(line))
    assert edges(graph) == set(expected.split("; "))
    assert hybrid.validate(graph) == []


def test_labels():
    assert [node.label for node in derive(tree(POURED)).nodes] == ["#PersPron", "pour_in", "1_200", "bead"]


def test_propbank_or_dm_tells_an_argument_from_an_adjunct():
    syntax = tree(RELIED)
    dm = anchored("dm", syntax.text, [("rely", "relied"), ("map", "maps")], [(0, 1, "ARG2")], [0])
    assert "relied LOC maps" in edges(derive(syntax))
    assert "relied PAT-arg maps" in edges(derive(syntax, dm))
    assert "relied PAT-arg maps" in edges(derive(syntax, None, [Proposition(1, [Argument("ARG1", 2, 3)])]))
    assert "relied MANN maps" in edges(derive(syntax, dm, [Proposition(1, [Argument("ARGM-MNR", 2, 3)])]))


def test_build_reads_a_treebank_with_its_roles(write):
    rows = [
        f"{number}\t{word.form}\t{word.lemma}\t{word.upos}\t{word.xpos}\t_\t{word.head + 1}\t{word.relation}\t_\t_"
        for number, word in enumerate(tree(RELIED).words, 1)
    ]
    record = {"sent_id": "a", "predicates": [{"token": 2, "args": [{"role": "ARG1", "first": 3, "last": 4}]}]}
    (graph,) = build(write("ud", "\n".join(["# sent_id = a", *rows])), write("roles", json.dumps(record)))
    assert (graph.id, graph.input) == ("a", "We relied on maps")
    assert "relied PAT-arg maps" in edges(graph)


@pytest.mark.parametrize("line", [POURED, *(line for line, _ in CONSTRUCTIONS.values())])
def test_the_machine_rebuilds_each_graph(line):
    gold = derive(tree(line))
    tokens = tokenize(gold.input)
    analysis = psd.analyse(gold, tokens)
    built = rebuild(gold, tokens, analysis)
    assert (built.nodes, set(built.edges), built.tops) == (gold.nodes, set(gold.edges), gold.tops)


def test_words_keep_the_stem_apart():
    gold = derive(tree(POURED))
    fragments = psd.analyse(gold, tokenize(gold.input)).fragments
    assert [fragment[1:3] for fragment in fragments[:2]] == [(Word("#PersPron"), ""), (Word("{}_in"), "pour")]


def test_a_conjunction_hands_its_top_to_its_members():
    gold = derive(tree(CONSTRUCTIONS["shared subject"][0]))
    assert psd.finish(replace(gold, tops=(2,)), tokenize(gold.input)).tops == gold.tops == (1, 3)
