"""How closely `hybrid corpus` and the readers reproduce the files that the shipped model was trained on."""

import json
import re
from collections.abc import Iterable, Iterator

from common import DATA

import hybrid
from hybrid import Graph, formats
from hybrid.corpora import dm, redwoods, ucca
from hybrid.corpora.analysis import Analysis, TaggedToken
from hybrid.corpora.dm_words import Frames
from hybrid.files import read_lines
from hybrid.formats.escapes import unescape
from hybrid.frameworks.semi import read_synopses

PROFILES = ("mrs", "esd", "csli")


def stored_analyses(profile: str) -> Iterator[Analysis]:
    """Of a profile whose original is not in the data folder."""
    records = map(json.loads, read_lines(DATA / f"dm/redwoods-source/{profile}.jsonl.xz"))
    for graph, record in zip(formats.load(DATA / f"eds/redwoods/{profile}.mrp.xz"), records, strict=True):
        entries = re.findall(r" (\d+):[^()]*?(\d+)\)", record["derivation"])
        yield Analysis(
            graph,
            [TaggedToken(*token) for token in record["tokens"]],
            [(int(start), int(end)) for start, end in entries],
            [dict(pair.split(":") for pair in signature.split()) for signature in record["signatures"]],
        )


def report(name: str, graphs: Iterable[Graph], path: str) -> None:
    ours = {(graph.id, graph.input): graph for graph in graphs}
    stored = list(formats.load(DATA / path))
    theirs = [graph for graph in stored if (graph.id, graph.input) in ours]
    ours_paired = [ours[graph.id, graph.input] for graph in theirs]
    same_text = sum((graph.id, unescape(graph.input)) in ours for graph in stored)
    f1 = hybrid.score(theirs, ours_paired).f1
    line = f"{name}: {same_text} of {len(stored)} with the same id and text, F1 {100 * f1:.2f}"
    if stored[0].framework == "dm":
        nodes = {(graph.id, node.anchors): node for graph in ours_paired for node in graph.nodes}
        pairs = [(node, nodes.get((graph.id, node.anchors))) for graph in theirs for node in graph.nodes]
        for field in ("label", "properties"):
            same = sum(getattr(node, field) == getattr(other, field, None) for node, other in pairs)
            line += f", {field} {100 * same / len(pairs):.1f}%"
    print(line)


def main() -> None:
    frames = Frames(read_synopses(DATA / "eds/semi/erg1214.tar.xz"))
    for profile in PROFILES:
        analyses = list(redwoods.analyses(DATA / f"eds/raw-profiles/{profile}.tar.xz"))
        report(f"EDS {profile}", (analysis.eds for analysis in analyses), f"eds/redwoods/{profile}.mrp.xz")
        report(f"DM {profile}", (dm.derive(each, frames) for each in analyses), f"dm/redwoods-derived/{profile}.mrp.xz")
    report(
        "DM wsj20", (dm.derive(each, frames) for each in stored_analyses("wsj20")), "dm/redwoods-derived/wsj20.mrp.xz"
    )
    treebank = [
        syntax for _, syntax in formats.conllu.scan_syntax(read_lines(DATA / "syntax/ud-ewt/train.conllu.xz"), "")
    ]
    for corpus in ("ewt", "wiki"):
        graphs = ucca.sentences(DATA / f"ucca/{corpus}/upstream-xml.tar.xz", treebank)
        report(f"UCCA {corpus}", graphs, f"ucca/{corpus}/train.mrp.xz")


if __name__ == "__main__":
    main()
