"""Ways to write small inputs and to check results."""

import os
import re
from pathlib import Path

import pytest

import hybrid
from hybrid import Edge, Graph, Node

DATA = Path(os.environ.get("HYBRID_DATA", "../shared/data"))
FIXTURES = Path(__file__).parent / "fixtures"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="HYBRID_DATA does not name the corpora")


def boxer(words, drs):
    """Boxer's Prolog. Words are `form/TAG` or `form/TAG/lemma`; `3:` stands for `[1003]:`, and `0:` for `[]:`."""
    tokens = []
    for number, word in enumerate(words.split(), 1001):
        form, tag, *lemma = (part.replace("'", "\\'") for part in word.split("/"))
        tokens.append(f"{number}:[tok:'{form}',pos:'{tag}',lemma:'{lemma[0] if lemma else form.lower()}',namex:'O']")
    indexed = re.sub(r"\b(\d+):", lambda match: f"[{1000 + int(match[1])}]:" if match[1] != "0" else "[]:", drs)
    return f"sem(1,[{','.join(tokens)}],{indexed})."


def assert_same_amr(graph, expected, *, wiki=False):
    (item,) = hybrid.score(expected, graph, "smatch", wiki=wiki).items
    assert item.f1 == 1, f"missed {list(map(str, item.missed))}, added {list(map(str, item.added))} in\n{graph}"
    assert hybrid.validate(graph) == []


def anchored(framework, text, nodes, edges, tops):
    """Nodes are a label, the first stretch of the text that they cover, and properties."""
    made = []
    for number, (label, covered, *properties) in enumerate(nodes):
        start = text.index(covered) if covered else None
        made.append(Node(number, label, tuple(properties), ((start, start + len(covered)),) if covered else ()))
    return Graph(framework, tuple(made), tuple(Edge(*edge) for edge in edges), tuple(tops), "1", text)


# The DM graph of Figure 2a in the RESOLVE paper.
FIGURE_2A = anchored(
    "dm",
    "A full, four-color page in Newsweek will cost $100,980",
    [
        ("a", "A"),
        ("full", "full"),
        ("color", "four-color"),
        *((word, word) for word in "page in Newsweek cost $ 100,980".split()),
    ],
    [
        (0, 3, "BV"),
        (1, 3, "ARG1"),
        (2, 3, "compound"),
        (4, 3, "ARG1"),
        (4, 5, "ARG2"),
        (6, 3, "ARG1"),
        (6, 7, "ARG2"),
        (8, 7, "ARG1"),
    ],
    [6],
)
