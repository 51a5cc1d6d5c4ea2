"""Silver PSD, derived by rule from a UD tree, with PropBank's roles and a DM graph where there are any.

The rules follow the tectogrammatical annotation of the Prague Czech-English Dependency Treebank (Hajič et al. 2012),
as reduced to words by Miyao et al. (2014). `lexicon/functors.tsv` holds what they know of particular words.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator

from hybrid.corpora.silver_psd.evidence import Argument, Evidence, Proposition
from hybrid.corpora.silver_psd.functors import functors
from hybrid.corpora.silver_psd.heads import choose_heads, merge_words
from hybrid.corpora.silver_psd.sharing import control, coordinate
from hybrid.corpora.silver_psd.tree import Item, Tree, listed
from hybrid.errors import HybridError
from hybrid.files import FilePath, display_name, read_lines
from hybrid.formats.conllu import scan_syntax
from hybrid.graph import Edge, Graph, Node
from hybrid.syntax import Syntax

__all__ = ["Argument", "Proposition", "build", "derive"]


def build(
    ud_file: FilePath,
    propbank_file: FilePath | None = None,
    dm_parser: Callable[[list[str]], Iterable[Graph]] | None = None,
) -> Iterator[Graph]:
    """A graph for each sentence of a CoNLL-U file. `dm_parser` gives a DM graph for each of a list of texts."""
    sentences = []
    for _, syntax in scan_syntax(read_lines(ud_file), display_name(ud_file)):
        if isinstance(syntax, HybridError):
            raise syntax
        sentences.append(syntax)
    propositions = {} if propbank_file is None else _read_propositions(propbank_file)
    dm_graphs = dm_parser([syntax.text for syntax in sentences]) if dm_parser else [None] * len(sentences)
    for syntax, dm in zip(sentences, dm_graphs, strict=True):
        yield derive(syntax, dm, propositions.get(syntax.id, ()))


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
    # Words that one token spells, such as *gonna* in some treebanks, can have only one node.
    items = {item.anchor: item for item in (*(end for pair in links for end in pair), *tops)}
    ids = {items[anchor]: number for number, anchor in enumerate(sorted(items))}
    return Graph(
        "psd",
        tuple(Node(id, _label(item), (("pos", _tag(item)),), (item.anchor,)) for item, id in ids.items()),
        tuple(Edge(ids[head], ids[item], label) for (head, item), label in links.items() if {head, item} <= ids.keys()),
        tuple(sorted(ids[top] for top in tops if top in ids)),
        syntax.id,
        syntax.text,
    )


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
    if item.upos not in ("PROPN", "NUM", "NOUN") and (label := listed("label", item.form, item.lemma.lower())):
        return label
    if item.upos in ("NUM", "PROPN", "ADV") or item.xpos in ("DT", "WP"):
        return item.form.replace(",", "_")
    return item.lemma.lower() if item.lemma.strip("_") else item.form


def _tag(item: Item) -> str:
    """The Penn Treebank's tag, where the English Web Treebank has a newer one."""
    if item.upos == "PUNCT" and item.form not in ",(":
        return ":"
    return {"ADD": "NN", "AFX": "JJ", "GW": "NN", "NFP": "SYM", "HYPH": ":"}.get(item.xpos, item.xpos)


def _read_propositions(path: FilePath) -> dict[str | None, list[Proposition]]:
    """PropBank as JSON lines, by sentence id. The file counts words from 1."""
    return {
        record["sent_id"]: [
            Proposition(
                predicate["token"] - 1,
                [Argument(each["role"], each["first"] - 1, each["last"] - 1) for each in predicate["args"]],
            )
            for predicate in record["predicates"]
        ]
        for record in map(json.loads, filter(str.strip, read_lines(path)))
    }
