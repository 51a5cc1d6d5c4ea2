"""How the cost of converting one DRS grows with its size, for each notation and for wide and deep shapes.

Each line gives microseconds a repeat at each size. They stay level where the cost is linear.
"""

from __future__ import annotations

import time
from argparse import ArgumentParser
from collections.abc import Callable

import hybrid

_SENTENCE = "This dog {0} is under a cup of tea{0}, but Ann{0} dug a hole. "
_SBN = (
    "dog.n.01 time.n.08 EQU now be.v.03 Theme -2 Time -1 Location +1 location.n.01 SZN +1 entity.n.01 Sub +1 Sub +2 "
    'cup.n.01 tea{0}.n.01 female.n.02 Name "ann{0}" time.n.08 TPR now dig.v.01 Agent -2 Time -1 Result +1 hole.n.01 '
    "person.n.01 EQU speaker time.n.08 TPR now go.v.01 Theme -2 Time -1 Participant +1 person.n.01 Role +1 cook.n.01 "
)
_CLAUSES = """b{0} REF x{0}
b{0} Name x{0} "ann{0}" % Ann{0} [{0}0...{0}8]
b{0} female "n.02" x{0}
b{0} say "v.01" e{0}
b{0} Agent e{0} x{0}
b{0} Topic e{0} p{0}
b{0} proposition "n.01" p{0}
b{0} ATTRIBUTION k{0}
k{0} rain "v.01" s{0}
"""
_WORDS = "But/CC the/DT old/JJ dog/NN that/WDT said/VBD it/PRP hid/VBD because/IN of/IN Ann/NNP go/VB ?/."
_PROLOG = """[{0}01]:pred(e{0},but,r,0),[{0}03]:pred(s{0},old,a,0),[]:role(s{0},x{0},'Theme',1),
[{0}04]:pred(x{0},dog,n,0),[{0}06]:pred(e{0},say,v,0),[]:role(e{0},x{0},'Actor',1),[{0}07]:pred(y{0},thing,n,12),
[{0}08]:pred(f{0},hide,v,0),[]:role(f{0},y{0},'Actor',1),[{0}10]:rel(f{0},z{0},of,0),[{0}11]:named(z{0},ann,per,nam),
[{0}12]:pred(g{0},go,v,0),[]:not(drs([],[[]:eq(x{0},w{0})]))"""
_SEGMENT = """<constituent label="k{0}"><drs><domain><dr name="e{0}"/></domain><conds><cond>
<pred arg="e{0}" symbol="rain" type="v" sense="0"/></cond></conds></drs></constituent>"""


def _repeated(pattern: str, size: int, joint: str = "") -> str:
    return joint.join(pattern.format(number, number - 1) for number in range(1, size + 1))


def _prolog(size: int) -> str:
    words = [word.split("/") for word in _WORDS.split()]
    tokens = ",".join(f"{{0}}{at:02}:[tok:'{form}',pos:'{tag}']" for at, (form, tag) in enumerate(words, 1))
    return f"sem(1,[{_repeated(tokens, size, ',')}],drs([],[{_repeated(_PROLOG, size, ',')}]))."


def _drawn(size: int) -> str:
    rows = _repeated("dog(x{0}) bark(e{0}) Actor(e{0},x{0})", size, " ").split()
    return "\n".join([f" {'_' * 30}", *(f"|{row:30}|" for row in ("x1", "." * 30, *rows, "_" * 30))])


def _nested(opening: str, size: int, innermost: str) -> str:
    """As many nests of 50 levels as make the size."""
    levels = [opening.format(number) for number in range(size)]
    return ",".join(
        "".join(levels[at : at + 50]) + innermost + "])" * len(levels[at : at + 50]) for at in range(0, size, 50)
    )


SHAPES: dict[str, Callable[[int], str]] = {
    "sbn, clauses": lambda size: "dog.n.01 chase.v.01 Agent -1 Theme +1 cat.n.01 " * size,
    "sbn, with its text": lambda size: f"{_repeated(_SENTENCE, size)}\t{_repeated(_SBN, size)}",
    "sbn, aligned": lambda size: _repeated(
        "dog.n.01 % a dog [{0}0-{0}5]\nbark.v.04 Agent -1 % ran [{0}6-{0}9]\n", size
    ),
    "sbn, segments": lambda size: (
        "say.v.01 Proposition >1 CONTINUATION <0 rain.v.01 CONTINUATION <2 " * size + "go.v.01"
    ),
    "sbn, negations": lambda size: _repeated("NEGATION <{0} dog.n.01 bark.v.04 Agent -1 ", size),
    "sbn, one subject": lambda size: "dog.n.01 " + _repeated("time.n.08 EQU now go.v.01 Time -1 Agent speaker ", size),
    "sbn, one verb": lambda size: "see.v.01 " + _repeated("Theme +{0} Experiencer +{0} ", size) + "dog.n.01 " * size,
    "sbn, one list": lambda size: "entity.n.01 " + _repeated("Sub +{0} ", size) + "dog.n.01 " * size,
    "sbn, a chain": lambda size: "dog.n.01 " + "part.n.01 PartOf -1 " * size,
    "sbn, 90 deep": lambda size: ("POSSIBILITY <1 " + "dog.n.01 bark.v.04 Agent -1 " * (size // 90 + 1)) * 90,
    "clf": lambda size: _repeated(_CLAUSES, size),
    "prolog": _prolog,
    "xml, segments": lambda size: f"<xdrs><sdrs><constituents>{_repeated(_SEGMENT, size)}</constituents></sdrs></xdrs>",
    "boxes": _drawn,
    "nltk": lambda size: f"([{_repeated('x{0}', size, ',')}],[{_repeated('dog(x{0}),sees(x{0},x{1})', size, ',')}])",
    "nltk, one referent": lambda size: f"([x],[{_repeated('dog{0}(x),bark(e{0}),agent(e{0},x)', size, ',')}])",
    "nltk, nests": lambda size: f"([],[{_nested('-([x{0}],[dog(x{0}),bark(x{0}),', size, 'cat(x)')}])",
}


def microseconds(shape: Callable[[int], str], size: int) -> float:
    text = shape(size)
    start = time.process_time()
    hybrid.convert(text)
    return (time.process_time() - start) * 1e6 / size


if __name__ == "__main__":
    command = ArgumentParser(description=__doc__)
    command.add_argument("words", nargs="*", help="only the shapes whose names hold one of these")
    command.add_argument("--sizes", type=int, nargs="+", default=[100, 1000, 10_000])
    arguments = command.parse_args()
    print(f"{'':20}", *(f"{size:>8,}" for size in arguments.sizes))
    for name, shape in SHAPES.items():
        if not arguments.words or any(word in name for word in arguments.words):
            microseconds(shape, 10)
            print(f"{name:20}", *(f"{microseconds(shape, size):8.0f}" for size in arguments.sizes), flush=True)
