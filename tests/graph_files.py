"""Small files in each graph format, laid out as their corpora are."""


def table(text):
    """Single spaces between cells become tabs."""
    return "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in text.split("\n"))


SDP_DM = table("""#SDP 2015
#1
1 Cats cat NNS - + n:x _ _ ARG1
2 and _ CC - - _ _ _ _
3 dogs dog NNS - - n:x _and_c _ _
4 do do VBP - - _ _ _ _
5 n’t don’t RB + + neg:i-h _ _ _
6 sing sing VB - + v:e-i _ neg _
7 . _ . - - _ _ _ _

#2
1 Hush hush VB + - v:e-i
2 ! _ . - - _
""")
SDP_PSD_2014 = table("""#1
1 Hush hush VB + -

#2
1 Cats cat NNS - - ACT-arg
2 sing sing VBP + + _
""")
EDS = """#1
{e2:
 _1:udef_q<0:3>[BV x3]
 x3:named<0:3>("Kim"){x PERS 3, NUM sg}[]
 e2:_sing_v_1<4:10>{e SF prop, TENSE pres}[ARG1 x3]
}

#2
{e2: (fragmented)
 e2:_hush_v_1<0:4>[]
|e5:_now_a_1<-1:-1>[]
}
"""
CONLLU = table("""# sent_id = 1
# text = Cats don't sing.
1 Cats cat NOUN NNS _ 4 nsubj 4:ARG1 _
2-3 don't _ _ _ _ _ _ _ _
2 do do AUX VBP _ 4 aux _ _
3 n't not PART RB _ 4 advmod 0:root Label=don’t
4 sing sing VERB VB _ 0 root 3:neg Frame=v:e-i|SpaceAfter=No
5 . . PUNCT . _ 4 punct _ _
""")
CONLLU_WITHOUT_TREE = table("""#20001
1 Cats cat _ NNS _ _ _ 2:ACT-arg _
2 sing sing _ VBP _ _ _ 0:root _
""")
PENMAN = """# ::id 1 ::date 2020
# ::snt Kim sings.
(s / sing-01~e.1
    :ARG0 (p / person :name (n / name :op1 "Kim") :ARG1-of s)
    :mode expressive)
"""
MRP = (
    '{"id": "1", "flavor": 0, "framework": "dm", "time": "2020-01-01", "input": "Cats sing", "tops": [1], "nodes": ['
    '{"id": 0, "label": "cat", "properties": ["pos"], "values": ["NNS"], "anchors": [{"from": 0, "to": 4}]}, '
    '{"id": 1, "label": "sing", "anchors": [{"from": 5, "to": 9}]}], '
    '"edges": [{"source": 1, "target": 0, "label": "ARG1"}]}\n'
)


def passage(id, words, units):
    """Units are numbered from 1, and each is its edges: `3` is a word, `A:4` a unit, `A*:4` a remote one, `A+P:4` two
    categories. A unit without edges is implicit, and one with an LA edge a linkage."""
    lines = [f'<root annotationID="0" passageID="{id}">', "<attributes />", '<layer layerID="0">']
    for number, word in enumerate(words.split(), 1):
        lines.append(f'<node ID="0.{number}" type="Word"><attributes paragraph="1" text="{word}" /></node>')
    lines += ["</layer>", '<layer layerID="1">']
    for number, edges in enumerate(units, 1):
        lines.append(f'<node ID="1.{number}" type="{"LKG" if "LA" in edges else "FN"}">')
        lines.append("<attributes />" if edges else '<attributes implicit="True" />')
        for tags, _, target in (edge.rpartition(":") for edge in edges.split()):
            names = tags.rstrip("*").split("+") if tags else ["Terminal"]
            lines.append(f'<edge toID="{int(bool(tags))}.{target}" type="{names[0]}">')
            lines.append('<attributes remote="True" />' if "*" in tags else "<attributes />")
            lines += [*(f'<category tag="{name}" />' for name in names if names[1:]), "</edge>"]
        lines.append("</node>")
    return "\n".join([*lines, "</layer>", "</root>", ""])


UCCA = passage(
    "7",
    "Kim sang and left . Go !",
    [
        *("H:2 L:3 H:4 U:5 H:6", "A:7 P:8", "3", "A*:7 P:9", "5", "A:10 A*:7 P+G:11 U:12"),
        *("1", "2", "4", "", "6", "7", "LR:3 LA:2 LA:4"),
    ],
)

ALL = {name: text for name, text in globals().items() if name.isupper()}
