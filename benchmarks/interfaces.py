"""Conversion, and the command as a whole process: its start, its speed, its workers and its memory."""

from __future__ import annotations

import io
import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import penman
from common import DATA
from sections import Bench, Timed, run_sections

import hybrid
from hybrid import formats
from hybrid.drs.reading import split
from hybrid.files import read_lines

PROLOG = DATA / "drs/boxer-output/rte3-dev/rte3-dev.verbnet.drs.xz"
SBN = DATA / "drs/pmb-4.0.0-sbn/en/gold/test.txt.xz"
CLAUSES = DATA / "drs/pmb-clf/pmb-4.0.0/gold/test.txt.xz"
JOBS = max(os.cpu_count() or 1, 2)
SCRATCH = TemporaryDirectory()

# A process inherits its parent's peak memory, so a small one stands between this and the command.
_WATCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / unit)
"""


def python(*arguments: object) -> str:
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def seconds_and_megabytes(*arguments: object) -> tuple[float, float]:
    seconds, megabytes = python("-c", _WATCHER, sys.executable, "-m", "hybrid", *arguments).split()
    return float(seconds), float(megabytes)


def parse_command(bench: Bench, framework: str = "dm") -> tuple[str, ...]:
    return "parse", "-f", framework, *(("--model", bench.model) if bench.model else ())


def saved(name: str, items: Iterable[str]) -> Path:
    path = Path(SCRATCH.name) / name
    path.write_text("".join(f"{item}\n\n" for item in items), "utf-8")
    return path


def drs_file(path: Path, count: int) -> Path:
    sources = (source.item.source for source in split(read_lines(path)))
    return saved(f"{path.stem}-{count}", islice(cycle(sources), count))


def converted(path: Path) -> str:
    formats.dump(hybrid.convert_file(path), out := io.StringIO(), "penman")
    return out.getvalue()


def conversion(bench: Bench) -> None:
    """from a file to graphs, in round trips: the time that `penman` takes to read and write the resulting AMR"""
    for name, source, size in (("Prolog, RTE-3", PROLOG, 300), ("SBN", SBN, 1000), ("clauses", CLAUSES, 1000)):
        path = drs_file(source, count := bench.size(size))
        text = converted(path)
        rates = bench.rates(
            {
                "graphs": Timed(count, lambda path=path: deque(hybrid.convert_file(path), 0)),
                "text": Timed(count, partial(converted, path)),
                "penman": Timed(count, lambda text=text: deque(map(penman.encode, penman.iterdecode(text)), 0)),
            }
        )
        trips = {job: rates["penman"] / rate for job, rate in rates.items()}
        print(f"  {name}: {rates['graphs']:.0f}/s, {trips['graphs']:.1f} round trips; {trips['text']:.1f} with writing")


def drs_size(bench: Bench) -> None:
    """one DRS, as it grows"""
    sizes = sorted({bench.size(size) for size in (10, 100, 1000)})
    texts = {size: " ".join(["dog.n.01 chase.v.01 Agent -1 Theme +1 cat.n.01"] * size) for size in sizes}
    jobs = {str(3 * size): Timed(3 * size, partial(hybrid.convert, text)) for size, text in texts.items()}
    for size, rate in bench.rates(jobs).items():
        print(f"  {size:>5} concepts: {1000 * int(size) / rate:7.1f} ms, {1e6 / rate:.0f} µs a concept")


def start(bench: Bench) -> None:
    """a whole process with one item, against importing its libraries"""
    framework = hybrid.load(bench.model).frameworks[-1]
    for imports, *command in (
        ("penman, lark", "convert", drs_file(SBN, 1)),
        ("torch", *parse_command(bench, framework), "--text", "The dog chased a cat."),
    ):
        jobs = {"command": ("-m", "hybrid", *command), "import": ("-c", f"import {imports}")}
        rates = bench.rates({name: Timed(1, partial(python, *words)) for name, words in jobs.items()})
        print(
            f"  {command[0]}: {1 / rates['command']:.2f} s, {rates['import'] / rates['command']:.2f}x import {imports}"
        )


def parsing(bench: Bench) -> None:
    """DM of a large file: the command against parse_many, with workers, and with ten times the items; one run each"""
    parser, texts = hybrid.load(bench.model), bench.sentences(20_000)
    small, large = saved("small.txt", bench.sentences(2000)), saved("large.txt", texts)
    job = Timed(len(texts), lambda: deque(parser.parse_many(texts, "dm"), 0), lambda: parser.parse(texts[0], "dm"))
    (rate,) = bench._replace(repeats=1).rates({"parse_many": job}).values()
    _report(parse_command(bench), saved("one.txt", texts[:1]), small, large, len(texts), rate, "parse_many")


def converting(bench: Bench) -> None:
    """the same for SBN, against convert_file"""
    count = bench.size(10_000)
    one, small, large = (drs_file(SBN, size) for size in (1, bench.size(1000), count))
    job = Timed(count, lambda: deque(hybrid.convert_file(large), 0), partial(converted, small))
    (rate,) = bench._replace(repeats=1).rates({"convert_file": job}).values()
    _report(("convert",), one, small, large, count, rate, "convert_file")


def _report(command: tuple[str, ...], one: Path, small: Path, large: Path, count: int, rate: float, call: str) -> None:
    (first, _), (short, low), (long, high) = (seconds_and_megabytes(*command, path) for path in (one, small, large))
    shared, _ = seconds_and_megabytes(*command, large, "--jobs", JOBS)
    print(f"  {call}: {rate:.0f}/s on {count:,} items")
    print(f"  command: {count / long / rate:.0%} of that; {count / (long - first) / rate:.0%} once it has started")
    print(f"  --jobs {JOBS}: {long / shared:.2f}x the command")
    print(f"  ten times the items: {(long - first) / (short - first):.1f}x the time, from {low:.0f} to {high:.0f} MB")


def memory(bench: Bench) -> None:
    """the command's peak, with all frameworks"""
    texts = bench.sentences(2000)
    command = parse_command(bench, ",".join(hybrid.load(bench.model).frameworks))
    seconds, megabytes = seconds_and_megabytes(*command, saved("all.txt", texts))
    print(f"  {len(texts):,} sentences: {megabytes:.0f} MB, {seconds:.0f} s")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with SCRATCH:
        run_sections(__doc__, conversion, drs_size, start, parsing, converting, memory)
