"""Every reader, writer and metric, validation, drawing, relabelling and wikification, as Markdown tables.

Each row times the library against a peer, and then the whole command on one graph, on as many and on ten times as many.
"""

from __future__ import annotations

import io
import json
import os
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from xml.etree.ElementTree import fromstring, tostring

import conllu
import penman
import pygraphviz
import ucca.convert
import ucca.evaluation
import ucca.validation
from common import DATA
from delphin import edm
from delphin.codecs import eds
from interfaces import SCRATCH, seconds_and_megabytes
from scorer_speed import smatch_package, with_changed_labels
from sections import Bench, Timed, run_sections

import hybrid
from hybrid import Edge, Graph, Node, formats
from hybrid.relabelling import learn_tables, with_syntax
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.wikify import wikify

CORPORA = {
    "amr": "amr/bio/amr-release-test-bio.txt.xz",
    "dm": "dm/redwoods-derived/wsj21.mrp.xz",
    "eds": "eds/redwoods/wsj21.mrp.xz",
    "ucca": "ucca/wiki/test.mrp.xz",
}
FRAMEWORK_IN = {"penman": "amr", "sdp": "dm", "conllu": "dm", "ucca": "ucca"}
"""Any other format is timed on EDS."""
FOLDER = Path(SCRATCH.name)
Job = Callable[[], object]


class Peer(NamedTuple):
    name: str
    read: Callable[[str], list[Any]]
    write: Callable[[Any], object]


PEERS = {
    "mrp": Peer("`json` alone", lambda text: list(map(json.loads, text.splitlines())), json.dumps),
    "penman": Peer("`penman`", penman.loads, penman.encode),
    "eds": Peer("PyDelphin", eds.loads, partial(eds.encode, indent=True)),
    "conllu": Peer("`conllu`", conllu.parse, conllu.TokenList.serialize),
    "ucca": Peer(
        "`ucca`",
        lambda text: [ucca.convert.from_standard(fromstring(line)) for line in text.splitlines()],
        lambda passage: tostring(ucca.convert.to_standard(passage)),
    ),
}


@cache
def corpus(framework: str, changed: bool) -> list[Graph]:
    """In a random order. `changed` graphs stand for a parser's: a quarter of their labels are wrong."""
    random = Random(0)
    graphs = list(formats.load(DATA / CORPORA[framework]))
    random.shuffle(graphs)
    graphs = with_changed_labels(graphs, random) if changed else graphs
    if framework == "eds":  # where no node has a role twice
        return [replace(graph, edges=tuple({edge[:3:2]: edge for edge in graph.edges}.values())) for graph in graphs]
    return graphs


def graphs_of(framework: str, count: int, changed: bool = False) -> list[Graph]:
    graphs = islice(cycle(corpus(framework, changed)), count)
    return [replace(graph, id=str(number)) for number, graph in enumerate(graphs)]


def written(graphs: Iterable[Graph], format: str) -> str:
    formats.dump(graphs, file := io.StringIO(), format)
    return file.getvalue()


@cache
def file_of(framework: str, format: str, count: int, changed: bool = False) -> Path:
    path = FOLDER / f"{framework}-{count}-{changed}.{format}"
    path.write_text(written(graphs_of(framework, count, changed), format), "utf-8")
    return path


def as_peer(format: str, count: int, changed: bool = False) -> list[Any]:
    return PEERS[format].read(file_of(FRAMEWORK_IN.get(format, "eds"), format, count, changed).read_text("utf-8"))


def each(function: Callable[..., object], *items: Iterable[object]) -> Job:
    return lambda: deque(map(function, *items), 0)


def cells(*values: object) -> None:
    print("|", " | ".join(map(str, values)), "|", flush=True)


def heading(*titles: str) -> None:
    print()
    cells(*titles)
    print("|" + "---|" * len(titles))


def table(first: str, count: int) -> None:
    heading(first, "Graphs a second", "Times the peer", "Command, 1 graph", f"{count:,}", f"{10 * count:,}", "Peak MB")


def row(
    bench: Bench,
    name: str,
    count: int,
    ours: Job,
    command: Callable[[int], Sequence[object]] | None,
    peer: tuple[str, Job] | None = None,
) -> None:
    """`command` gives the arguments for a number of graphs."""
    rates = bench.rates({"ours": Timed(count, ours)} | ({"peer": Timed(count, peer[1])} if peer else {}))
    library = name, f"{rates['ours']:,.0f}", f"{rates['ours'] / rates['peer']:.1f}, {peer[0]}" if peer else ""
    runs = [seconds_and_megabytes(*command(size)) for size in (1, count, 10 * count)] if command else []
    whole = [*(f"{seconds:.2f} s" for seconds, _ in runs), ", then ".join(f"{peak:.0f}" for _, peak in runs[1:])]
    cells(*library, *(whole if runs else [""] * 4))


def reading(bench: Bench) -> None:
    """from a file to graphs; the command is `export --to mrp`"""
    table("Reader", count := bench.size(500))
    for format in formats.READABLE:
        file = partial(file_of, FRAMEWORK_IN.get(format, "eds"), format)
        peer = (PEERS[format].name, partial(as_peer, format, count)) if format in PEERS else None
        ours = partial(lambda path: list(formats.load(path)), file(count))
        row(bench, f"`{format}`", count, ours, lambda size, file=file: ("export", file(size), "--to", "mrp"), peer)


def writing(bench: Bench) -> None:
    """from graphs to text; the command is `export` of MRP"""
    table("Writer", count := bench.size(500))
    for format in formats.FORMATS:
        framework = FRAMEWORK_IN.get(format, "eds")
        peer = (PEERS[format].name, each(PEERS[format].write, as_peer(format, count))) if format in PEERS else None

        def command(size: int, framework: str = framework, format: str = format) -> Sequence[object]:
            return "export", file_of(framework, "mrp", size), "--to", format, "--no-trees"

        row(bench, f"`{format}`", count, partial(written, graphs_of(framework, count), format), command, peer)


def scoring(bench: Bench) -> None:
    """from graphs to a score, with a quarter of the labels changed; the command reads MRP"""
    table("Metric", count := bench.size(100))
    texts = ([str(graph) for graph in graphs_of("amr", count, changed)] for changed in (False, True))
    native, passages = ([as_peer(format, count, changed) for changed in (False, True)] for format in ("eds", "ucca"))
    peers = {
        "smatch": ("`smatch`", partial(smatch_package, *texts)),
        "edm": ("PyDelphin", partial(edm.compute, *native)),
        "ucca": ("`ucca`", each(ucca.evaluation.evaluate, *passages)),
    }
    kinds = [("smatch", "amr"), ("edm", "eds"), ("sdp", "dm"), ("ucca", "ucca"), *(("mrp", name) for name in CORPORA)]
    for metric, framework in kinds:
        ours = partial(hybrid.score, graphs_of(framework, count), graphs_of(framework, count, True), metric)

        def command(size: int, framework: str = framework, metric: str = metric) -> Sequence[object]:
            return "score", file_of(framework, "mrp", size), file_of(framework, "mrp", size, True), "--metric", metric

        row(bench, f"`{metric}`, {framework.upper()}", count, ours, command, peers.get(metric))


def validating(bench: Bench) -> None:
    """the command reads MRP"""
    table("Validation", count := bench.size(500))
    peers = {"ucca": ("`ucca`", each(lambda passage: list(ucca.validation.validate(passage)), as_peer("ucca", count)))}
    for framework in CORPORA:
        command = partial(lambda framework, size: ("validate", file_of(framework, "mrp", size)), framework)
        ours = each(hybrid.validate, graphs_of(framework, count))
        row(bench, framework.upper(), count, ours, command, peers.get(framework))


def drawing(bench: Bench) -> None:
    """from graphs to SVG; Graphviz starts from our DOT"""
    table("Picture", count := bench.size(20))
    for framework in CORPORA:
        graphs = graphs_of(framework, count)
        peer = each(lambda dot: pygraphviz.AGraph(dot).draw(None, "svg", "dot"), list(map(formats.dot.encode, graphs)))
        command = partial(lambda framework, size: ("draw", file_of(framework, "mrp", size)), framework)
        row(bench, framework.upper(), count, each(hybrid.to_svg, graphs), command, ("Graphviz", peer))


def relabelling(bench: Bench) -> None:
    """learning tables, and linking names offline; the command also parses the sentences"""
    table("Work", count := bench.size(50))
    parser, converter = hybrid.load(bench.model), hybrid.Converter(relabel=False, wiki=False)
    out = FOLDER / "tables"
    for framework in CORPORA:
        triples = list(with_syntax([(None, graph) for graph in graphs_of(framework, count)], parser, converter))

        def command(size: int, framework: str = framework) -> Sequence[object]:
            return "relabel", file_of(framework, "mrp", size), "--out", out, "--force"

        row(bench, f"Relabel {framework.upper()}", count, partial(learn_tables, framework, triples, out), command)
    graphs = corpus("amr", False)

    def with_new_names() -> None:
        deque(map(partial(wikify, lexicon=Lexicon()), graphs), 0)

    row(bench, "Wikify", len(graphs), with_new_names, None)


def random_tree(framework: str, size: int) -> Graph:
    """A word for each node. In DM one word in ten is a predicate, since SDP gives each a column."""
    random, text = Random(size), " ".join(["word"] * size)
    step = 10 if framework == "dm" else 1
    edges = [Edge(random.randrange(0, node, step), node, f"op{node}") for node in range(1, size)]
    nodes = [Node(node, f"c{random.randrange(50)}", (), ((5 * node, 5 * node + 4),)) for node in range(size)]
    if framework == "ucca":
        nodes = [node._replace(label=None) for node in nodes]
        edges = [edge._replace(label=random.choice("ACEP")) for edge in edges]
    return Graph(framework, tuple(nodes), tuple(edges), (0,), "1", text)


def graph_size(bench: Bench) -> None:
    """milliseconds for one graph, a random tree, as it grows"""
    sizes = [bench.size(size) for size in (100, 1000)]
    heading("Work", *(f"{size:,} nodes" for size in sizes), "Growth")
    works: dict[str, Callable[[int], Job]] = {}

    def on_tree(framework: str, function: Callable[[Graph], object]) -> Callable[[int], Job]:
        return lambda size: partial(function, random_tree(framework, size))

    def reader(framework: str, format: str, size: int) -> Job:
        return partial(getattr(formats, format).decode, written([random_tree(framework, size)], format))

    def scorer(framework: str, metric: str, size: int) -> Job:
        gold = random_tree(framework, size)
        return partial(hybrid.score, gold, with_changed_labels([gold], Random(0)), metric)

    for format in formats.FORMATS:
        framework = FRAMEWORK_IN.get(format, "eds")
        if format in formats.READABLE:
            works[f"Read `{format}`"] = partial(reader, framework, format)
        works[f"Write `{format}`"] = on_tree(framework, formats.Writer(format).encode)
    for metric, framework in (("smatch", "amr"), ("mrp", "eds"), ("edm", "eds"), ("sdp", "dm"), ("ucca", "ucca")):
        works[f"Score `{metric}`"] = partial(scorer, framework, metric)
    for framework in ("amr", "dm", "ucca"):
        works[f"Validate {framework.upper()}"] = on_tree(framework, hybrid.validate)
        works[f"Draw {framework.upper()}"] = on_tree(framework, hybrid.to_svg)
    for name, work in works.items():
        small, large = (1000 / rate for rate in bench.rates({size: Timed(1, work(size)) for size in sizes}).values())
        cells(name, f"{small:,.1f}", f"{large:,.1f}", f"{large / small:.0f}")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with SCRATCH:
        run_sections(__doc__, reading, writing, scoring, validating, drawing, relabelling, graph_size)
