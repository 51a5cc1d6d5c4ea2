"""Smatch without `:wiki` of the converter and of Boxer's own AMRs, and the accuracy of the offline linker."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from common import DATA, with_interval

import hybrid
from hybrid import Graph, formats
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.wikify import NO_PAGE, link, named_entities

BOXER = DATA / "drs/boxer-output"
# The gold, the DRSs and Boxer's AMRs.
SETS = {
    "Little Prince dev": (
        "amr/little-prince/dev.amr",
        "little-prince/little-prince.unresolved.drs.xz",
        "little-prince/little-prince.boxer.amr.xz",
    ),
    "Little Prince test": (
        "amr/little-prince/test.amr",
        "little-prince/little-prince.unresolved.drs.xz",
        "little-prince/little-prince.boxer.amr.xz",
    ),
    "WSJ sample": (
        "mrp-sample/sample/amr/wsj.amr",
        "wsj-sample/wsj-sample.unresolved.drs.xz",
        "wsj-sample/wsj-sample.boxer.amr",
    ),
    "SICK": ("drs/boxer-output/sick/sick.silver.amr.xz", "sick/sick.verbnet.drs.xz", "sick/sick.boxer.amr.xz"),
    "PMB pairs": ("drs/pmb-amr-pairs/pairs.amr", "../pmb-amr-pairs/pairs.sbn", None),
}
LINKED = (
    "amr/amr-dictionary/amr-dict-examples.txt",
    "amr/little-prince/test.amr",
    "amr/bio/amr-release-test-bio.txt.xz",
    "mrp-sample/sample/amr/wsj.amr",
)
skip: Callable[[object], None] = lambda error: None  # noqa: E731


def under_gold_ids(graphs: Iterable[Graph], gold: list[Graph], name: str) -> list[Graph]:
    """Boxer numbers its input. The number ends the gold id, except in the WSJ sample, where it is the position."""
    if name == "PMB pairs":
        return [replace(graph, id=partner.id) for graph, partner in zip(graphs, gold, strict=True)]
    ids = {
        str(number) if name == "WSJ sample" else (graph.id or "").rpartition(".")[2]: graph.id
        for number, graph in enumerate(gold, 1)
    }
    return [replace(graph, id=ids[graph.id]) for graph in graphs if graph.id in ids]


def smatch() -> None:
    for name, (gold_file, drs_file, boxer_file) in SETS.items():
        gold = list(formats.load(DATA / gold_file))
        columns = {}
        for relabel in (True, False):
            graphs = under_gold_ids(hybrid.convert_file(BOXER / drs_file, relabel=relabel), gold, name)
            columns["relabelled" if relabel else "not relabelled"] = hybrid.score(gold, graphs, wiki=False)
        if boxer_file:
            columns["Boxer"] = hybrid.score(gold, formats.load(BOXER / boxer_file, on_error=skip), wiki=False)
        print(f"{name}:", "; ".join(f"{column} {with_interval(result)}" for column, result in columns.items()))


def linker() -> None:
    lexicon, everything = Lexicon(), []
    for path in (*LINKED, None):
        entities = (
            (pair for graph in formats.load(DATA / path, on_error=skip) for pair in named_entities(graph))
            if path
            else ()
        )
        pages = [
            (link(name, node.label or "", lexicon), value)
            for node, name in entities
            for role, value in node.properties
            if role == "wiki"
        ]
        everything += pages
        pages = pages if path else everything
        linked = [ours == gold for ours, gold in pages if ours != NO_PAGE]
        right = sum(ours == gold for ours, gold in pages)
        print(f"linker, {path or 'all'}: {right} of {len(pages)} values right, {sum(linked)} of {len(linked)} links")


if __name__ == "__main__":
    smatch()
    linker()
