"""The cases of `benchmarks/limits.py` that lie next to a limit, and the bounds on what a reader holds."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

import hybrid
from hybrid.files import read_lines
from hybrid.limits import MOST_CHARACTERS, Block
from hybrid.symbolic.projection import load_tables

benchmark = SimpleNamespace(**runpy.run_path(str(Path(__file__).parent.parent / "benchmarks" / "limits.py")))
NEAR = (": 200 levels", ": 201 levels", "lines: 1,000 tokens", ": 1,001 tokens", ": 10.005 MB")


@pytest.mark.parametrize(
    "case", [case for case in benchmark.cases() if case.name.endswith(NEAR)], ids=lambda case: case.name
)
def test_an_item_is_whole_or_refused_and_costs_no_other(command, tmp_path, case):
    benchmark.write_input(case, tmp_path / "input")
    code, out, err = command(*benchmark.arguments(case, tmp_path / "input"))
    (tmp_path / "input").unlink()
    assert benchmark.fault(case, code, out.splitlines(), err) is None


@pytest.mark.parametrize("length", [MOST_CHARACTERS, MOST_CHARACTERS + 2, 3 * MOST_CHARACTERS])
def test_a_line_is_whole_or_just_past_the_limit(write, length):
    path = write("in", f"\ufeff{'a' * length}\r\nlast")
    first, last = read_lines(path)
    path.unlink()
    assert last == "last"
    if length == MOST_CHARACTERS:
        assert first.count("a") == length
    else:
        assert MOST_CHARACTERS < len(first.strip()) < MOST_CHARACTERS + 1000


def test_a_block_stops_growing_past_the_limit():
    lines = [(number, "a" * 1_000_000) for number in range(50)]
    assert Block(lines[:10]) == lines[:10]
    assert Block(lines) == [*lines[:11], lines[-1]]


@pytest.mark.parametrize(
    ("name", "row", "cause"),
    [
        ("concepts", f"cat.n\tcat{' :mod (big' * 3000}{')' * 3000}", "nested more than"),
        ("concepts", f"# format {'9' * 5000}", "upgrade"),
        ("functor", f"{'9' * 5000}\t=\tlemma=garden\tDIR2", "number of a pass"),
    ],
    ids=["template", "format", "pass"],
)
def test_an_outsize_cell_of_a_table_is_refused_with_its_line(write, name, row, cause):
    folder = write(f"{name}.tsv", row).parent
    with pytest.raises(hybrid.HybridError, match=f"line 1.*{cause}"):
        load_tables("psd", folder) if name == "functor" else hybrid.Converter(lexicon=folder)


@pytest.mark.parametrize("anchor", [(10**30, 10**31), (-(10**30), 6), (0, 10**30)])
@pytest.mark.parametrize(("framework", "metric"), [("dm", "sdp"), ("eds", "edm"), ("eds", "mrp"), ("ucca", "ucca")])
def test_an_anchor_far_outside_the_text_is_scored(anchor, framework, metric):
    nodes = (hybrid.Node(0, "cat", anchors=(anchor,)), hybrid.Node(1, "sing", anchors=((5, 9),)))
    graph = hybrid.Graph(framework, nodes, (hybrid.Edge(1, 0, "A"),), (1,), input="Cats sing")
    assert hybrid.score(graph, graph, metric).f1 == 1
