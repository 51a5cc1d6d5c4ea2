"""`hybrid.score` against the `smatch` package, both from PENMAN text, and against mtool's recorded times."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import partial
from random import Random

import smatch
from common import DATA, machine, median_seconds

import hybrid
from hybrid import Edge, Graph, Node, formats

SAMPLE = DATA / "mrp-sample"
SLOW_SECONDS = 5


def with_changed_labels(graphs: list[Graph], random: Random) -> list[Graph]:
    """A quarter of the concepts and roles replaced, and the branches shuffled so that order is no clue."""
    concepts = [node.label for graph in graphs for node in graph.nodes]
    roles = [edge.label for graph in graphs for edge in graph.edges]

    def changed(graph: Graph) -> Graph:
        nodes = [
            node._replace(label=random.choice(concepts)) if random.random() < 1 / 4 else node for node in graph.nodes
        ]
        edges = [
            edge._replace(label=random.choice(roles), normal=None) if random.random() < 1 / 4 else edge
            for edge in graph.edges
        ]
        return replace(graph, nodes=tuple(nodes), edges=tuple(random.sample(edges, len(edges))))

    return list(map(changed, graphs))


def smatch_package(gold: list[str], system: list[str]) -> None:
    for gold_text, system_text in zip(gold, system, strict=True):
        smatch.match_triple_dict.clear()
        smatch.get_amr_match(system_text.replace("\n", " "), gold_text.replace("\n", " "))


def ratio(ours: float, theirs: float) -> str:
    return f"{ours:.2f} s against {theirs:.2f} s, {theirs / ours:.1f} times as fast"


def against_package(name: str, pairs: list[tuple[Graph, Graph]], repeats: int) -> None:
    gold, system = ([" ".join(str(pair[side]).split()) for pair in pairs] for side in (0, 1))
    ours = partial(hybrid.score, "\n\n".join(gold), "\n\n".join(system), "smatch")
    proven = sum(item.exact for item in ours().items)
    seconds = median_seconds({"ours": ours, "theirs": partial(smatch_package, gold, system)}, repeats)
    print(f"{name}: {ratio(seconds['ours'], seconds['theirs'])}; {proven} of {len(pairs)} proven best")


def random_graph(size: int, random: Random) -> Graph:
    ends = [(random.randrange(node), node) for node in range(1, size)] + [
        tuple(random.sample(range(size), 2)) for _ in range(size // 10)
    ]
    nodes = tuple(Node(node, f"c{random.randrange(20)}") for node in range(size))
    return Graph(
        "amr", nodes, tuple(Edge(source, target, f"ARG{random.randrange(4)}") for source, target in ends), (0,)
    )


def main() -> None:
    print(machine())
    boxer = {
        graph.id: graph for graph in formats.load(DATA / "drs/boxer-output/little-prince/little-prince.boxer.amr.xz")
    }
    gold = [graph for path in sorted((DATA / "amr/little-prince").iterdir()) for graph in formats.load(path)]
    against_package("Little Prince", [(graph, boxer[graph.id]) for graph in gold if graph.id in boxer], 3)

    bio, random = list(formats.load(DATA / "amr/bio/amr-release-test-bio.txt.xz")), Random(0)
    against_package("Bio test", list(zip(bio, with_changed_labels(bio, random), strict=True)), 3)
    parsed = hybrid.parse_many(graph.input for graph in bio[:200])
    against_package("Bio test, parsed", list(zip(bio[:200], parsed, strict=True)), 1)

    for path in sorted(SAMPLE.glob("oracle/*.mrp.json")):
        record = json.loads(path.read_text())
        if record["wall_seconds"] > SLOW_SECONDS:
            job = partial(hybrid.score, SAMPLE / record["gold"], SAMPLE / record["system"], "mrp")
            seconds = median_seconds({"ours": job}, 3)["ours"]
            print(f"{path.stem}: {ratio(seconds, record['wall_seconds'])}")

    large = random_graph(600, random), random_graph(600, random)
    results: list[hybrid.Score] = []
    seconds = median_seconds({"ours": lambda: results.append(hybrid.score(*large))}, 1)["ours"]
    print(f"600-node graphs: {seconds:.0f} s, F1 {results[0].f1:.2f} to {results[0].counts.f1_upper:.2f}")


if __name__ == "__main__":
    main()
