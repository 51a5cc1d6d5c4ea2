"""Draw the README's picture: one sentence in every framework that the model has."""

from __future__ import annotations

from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

import hybrid
from hybrid.drawing import svg
from hybrid.drawing.pictures import draw

SENTENCE = "The cat wants to catch a mouse."
ROWS = (("dm", "psd"), ("eds", "ucca", "amr"))


def panel(graph: hybrid.Graph) -> svg.Picture:
    """Without the tags, frames and AMR's anchors, which would crowd a small picture."""
    dropped = {"dm": "properties", "psd": "properties", "amr": "anchors"}.get(graph.framework)
    nodes = tuple(node._replace(**{dropped: ()}) if dropped else node for node in graph.nodes)
    return svg.titled(graph.framework.upper(), draw(replace(graph, nodes=nodes), sentence=False))


def main() -> None:
    options = ArgumentParser(description=__doc__)
    options.add_argument("--model")
    options.add_argument("--sentence", default=SENTENCE)
    options.add_argument("--out", type=Path, default=Path(__file__).with_name("frameworks.svg"))
    arguments = options.parse_args()
    parser = hybrid.load(arguments.model)
    graphs = parser.parse(arguments.sentence, list(parser.frameworks))
    rows = [svg.beside([panel(graphs[name]) for name in row if name in graphs], 44) for row in ROWS]
    title = f"“{arguments.sentence}” in {', '.join(map(str.upper, graphs))}"
    arguments.out.write_text(svg.stacked(rows, 24).document(title), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
