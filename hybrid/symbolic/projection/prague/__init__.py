"""PSD by rule, from a UD tree, with PropBank's roles and a DM graph where there are any.

The rules follow the tectogrammatical annotation of the Prague Czech-English Dependency Treebank (Hajič et al. 2012),
as reduced to words by Miyao et al. (2014). `lexicon/functors.tsv` holds what they know of particular words.
"""

from __future__ import annotations

from collections.abc import Iterable

from hybrid.graph import Edge, Graph, Node
from hybrid.symbolic.projection.prague.evidence import Evidence, Proposition
from hybrid.symbolic.projection.prague.functors import functors
from hybrid.symbolic.projection.prague.heads import choose_heads, merge_words
from hybrid.symbolic.projection.prague.sharing import control, coordinate
from hybrid.symbolic.projection.prague.tree import Item, Tree, listed
from hybrid.syntax import Syntax


def derive(syntax: Syntax, dm: Graph | None = None, propositions: Iterable[Proposition] = ()) -> Graph:
    """The PSD graph of a sentence."""
    tree, evidence = Tree(syntax), Evidence(syntax, dm, propositions)
    merge_words(tree)
    _mark_asides(tree)
    choose_heads(tree)
    coordinate(tree)
    control(tree, evidence)

    links: dict[tuple[Item, Item], str] = {}
    for head in tree.root.subtree()[1:]:
        if head.members:
            links |= {(head, member): head.functor for member in head.members}
        elif head.relation != "punct":
            links |= {(head, item): functor for item, functor in functors(head, evidence) if item is not head}
    tops = [leaf for item in tree.root.children for leaf in item.leaves() if leaf.upos != "PUNCT"]
    ids = _numbered([*(end for pair in links for end in pair), *tops])
    return Graph(
        "psd",
        tuple(Node(id, _label(item), (("pos", _tag(item)),), (item.anchor,)) for item, id in ids.items()),
        tuple(Edge(ids[head], ids[item], label) for (head, item), label in links.items() if {head, item} <= ids.keys()),
        tuple(sorted(ids[top] for top in tops if top in ids)),
        syntax.id,
        syntax.text,
    )


def _numbered(items: Iterable[Item]) -> dict[Item, int]:
    """In the order of the text. Words that one token spells, as in some treebanks, can have only one node."""
    ids: dict[Item, int] = {}
    covered = 0
    for item in sorted(items, key=lambda item: item.anchor):
        if item.anchor[0] >= covered:
            ids[item], covered = len(ids), item.anchor[1]
    return ids


def _mark_asides(tree: Tree) -> None:
    """Punctuation sets off what describes a noun from what restricts it."""
    for item in tree.bottom_up():
        if (
            item.relation in ("acl", "acl:relcl", "amod", "nmod:unmarked")
            and item.head
            and item.head.index < item.index
        ):
            mark = tree.before(item).form
            if mark == "(" or (mark == "," and item.relation == "nmod:unmarked" and item.upos == "PROPN"):
                item.functor = "PAR"
            elif mark in (",", "--", "—") and item.relation != "nmod:unmarked":
                item.functor = "DESCR"


def _label(item: Item) -> str:
    is_open_class = item.upos in ("PROPN", "NUM", "NOUN") and item.form.isalpha()
    if not is_open_class and (label := listed("label", item.form, item.lemma.lower())):
        return label
    if item.upos in ("NUM", "PROPN", "ADV") or item.xpos in ("DT", "WP"):
        return item.form.replace(",", "_")
    return item.lemma.lower() if item.lemma.strip("_") else item.form


def _tag(item: Item) -> str:
    """The Penn Treebank's tag, where the English Web Treebank has a newer one."""
    if item.upos == "PUNCT" and item.form not in ",(":
        return ":"
    return {"ADD": "NN", "AFX": "JJ", "GW": "NN", "NFP": "SYM", "HYPH": ":"}.get(item.xpos, item.xpos)
