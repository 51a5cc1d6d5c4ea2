"""Convert every DRS in the data: count the ill-formed and the invalid, and compare notations of one analysis."""

from __future__ import annotations

import re
import tarfile
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import penman
from common import DATA

import hybrid
from hybrid import Graph, HybridError

NOT_DRS = re.compile(
    r"\.md|README|\.tar|\.raw|conll|yaml|\.path|train\.1|\.amr|penman|\.(?:fol|tex|der|ccg|drg|tacitus|met|status|tok|parse|png)"
)


def agreement(first: list[Graph], second: list[Graph]) -> str:
    result = hybrid.score(*([replace(graph, id=None) for graph in side] for side in (first, second)))
    return f"Smatch {100 * result.f1:.1f}, {sum(item.f1 == 1 for item in result.items)} of {len(first)} the same"


def main(unpacked: Path) -> None:
    for archive in (DATA / "drs").rglob("*.tar.xz"):
        with tarfile.open(archive) as tar:
            tar.extractall(unpacked, filter="data")
    paths = [
        path
        for root in (DATA / "drs", unpacked)
        for path in sorted(root.rglob("*"))
        if path.is_file() and not NOT_DRS.search(path.name)
    ]
    graphs: dict[Path, list[Graph]] = {}
    invalid = 0
    for path in paths:
        errors: list[HybridError] = []
        graphs[path] = list(hybrid.convert_file(path, on_error=errors.append))
        invalid += sum(
            bool(hybrid.validate(graph)) or len(penman.decode(str(graph)).instances()) != len(graph.nodes)
            for graph in graphs[path]
        )
        causes = Counter(
            re.sub(r"\S+ [<>+-]\d+ points", "an index points", error.cause.partition(", found")[0]) for error in errors
        )
        for cause, count in causes.most_common():
            print(f"{path.relative_to(DATA / 'drs') if DATA in path.parents else path.name}: {count} {cause}")
    print(f"{sum(map(len, graphs.values()))} DRSs in {len(paths)} files converted, {invalid} invalid")

    pairs = [
        (graphs[path.with_name(path.name.replace(".xml", ".drs"))], graphs[path])
        for path in paths
        if "verbnet.xml" in path.name
    ]
    print("Prolog and XML:", agreement(*([graph for pair in pairs for graph in pair[side]] for side in (0, 1))))
    documents = [path for path in paths if path.name == "en.drs.xml"]
    sbn, *others = ([graphs[path.with_suffix(suffix)][0] for path in documents] for suffix in (".sbn", ".clf", ".xml"))
    for name, other in zip(("clauses", "XML"), others, strict=True):
        print(f"SBN and {name}:", agreement(sbn, other))
    clauses = {graph.id: graph for graph in graphs[DATA / "drs/pmb-clf/pmb-4.0.0/gold/test.txt.xz"]}
    sbn = graphs[DATA / "drs/pmb-4.0.0-sbn/en/gold/test.txt.xz"]
    print("SBN and clauses, PMB 4 test:", agreement(sbn, [clauses[graph.id] for graph in sbn]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
