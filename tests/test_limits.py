"""The cases of `benchmarks/limits.py` that lie next to a limit, and the bounds on what a reader holds."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from hybrid.files import read_lines
from hybrid.limits import MOST_CHARACTERS, Block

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
