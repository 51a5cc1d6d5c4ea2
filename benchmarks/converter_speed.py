"""A file of DRSs to PENMAN text, against the `penman` package merely reading and writing the resulting AMRs."""

from __future__ import annotations

import io
import subprocess
import sys

import penman
from common import DATA, machine, median_seconds

import hybrid
from hybrid import formats

FILES = {
    "Prolog": "boxer-output/little-prince/little-prince.unresolved.drs.xz",
    "SBN": "pmb-4.0.0-sbn/en/gold/test.txt.xz",
    "clauses": "pmb-clf/pmb-4.0.0/gold/test.txt.xz",
}
REPEATS = 3


def measure(name: str, path: str) -> None:
    def convert() -> str:
        formats.dump(hybrid.convert_file(path), out := io.StringIO(), "penman")
        return out.getvalue()

    text = convert()
    count = len(penman.loads(text))
    jobs = {
        "API": convert,
        "command": lambda: subprocess.run(
            [sys.executable, "-m", "hybrid", "convert", path], check=True, stdout=subprocess.DEVNULL
        ),
        "penman": lambda: penman.dumps(penman.loads(text)),
    }
    seconds = median_seconds(jobs, REPEATS)
    rates = ", ".join(f"{job} {count / taken:.0f}/s" for job, taken in seconds.items())
    print(f"{name}, {count} DRSs: {rates}; the API takes {seconds['API'] / seconds['penman']:.1f} times penman's time")


if __name__ == "__main__":
    print(machine())
    for notation, file in FILES.items():
        measure(notation, str(DATA / "drs" / file))
