"""Feed every reader mutations of the test suite's files. The only failure allowed is a HybridError.

A graph that is read also goes through the validator and every writer. Case N of a seed is always the same, and
`--case N` runs it alone.
"""

import argparse
import faulthandler
import logging
import re
import sys
import time
import traceback
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import graph_files
import notations

from hybrid import Graph, HybridError, formats, validate
from hybrid.drs import reading
from hybrid.files import read_lines

MOST_SECONDS = 20
PIECES = [
    *"""( ) [ ] { } < > " ' \\ : :: # ~ / , . ; | _ - + * % = & 0 1 -1 1-2 1.1 1e999 ² ٣ null true [] {} \\u0000 \\ud800
    &#0; &x; <!-- --> <![CDATA[ </root> <root> -json é 😀""".split(),
    *" \t\n\r\x00\x0b\x85\u2028\ufeff",
    "\n\n",
    "9" * 5000,
]
TOKEN = re.compile(r"\w+|\W")


def mutate(text: str, donor: str, random: Random) -> str:
    for _ in range(random.choice((1, 1, 1, 2, 2, 4))):
        parts = text.splitlines(keepends=True) if random.random() < 0.25 else TOKEN.findall(text)
        start = random.randrange(len(parts) or 1)
        end = start + random.choice((1, 1, 1, 2, 5))
        own = parts[start:end]
        parts[start:end] = random.choice(
            (
                [],
                own * 2,
                own * random.choice((3, 3, 3, 300, 3000)),
                [random.choice(PIECES)],
                [random.choice(PIECES), *own],
                random.choices(parts or [""]),
                random.choices(TOKEN.findall(donor)),
            )
        )
        text = "".join(parts[:end] if random.random() < 0.05 else parts)[:100_000]
    return text


def read_graphs(path: Path, format: str | None) -> None:
    for _, graph in formats.scan(path, format=format):
        if isinstance(graph, Graph):
            validate(graph)
            for name in formats.FORMATS:
                with suppress(HybridError):
                    formats.Writer(name, alignments=True).encode(graph)


def read_syntax(path: Path, format: str | None) -> None:
    list(formats.conllu.scan_syntax(read_lines(path), path.name))


def read_drss(path: Path, notation: str | None) -> None:
    list(reading.scan(read_lines(path), notation))


# Each reader, with its files and the formats that it can be told to expect.
READERS = (
    *[(read_graphs, list(graph_files.ALL.values()), formats.READABLE)] * 4,
    (read_syntax, [graph_files.CONLLU], (None,)),
    *[(read_drss, list(notations.ALL.values()), tuple(reading.NOTATIONS))] * 3,
)


def run_case(seed: int, case: int, path: Path) -> str | None:
    """The traceback, if the case fails. Its input is left in `path`."""
    random = Random(f"{seed} {case}")
    read, texts, names = random.choice(READERS)
    path.write_text(mutate(random.choice(texts), random.choice(texts), random), "utf-8")
    try:
        with suppress(HybridError):
            read(path, random.choice(names) if random.random() < 0.1 else None)
    except Exception:
        return traceback.format_exc(limit=-3)
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--case", type=int, help="run this case alone, and print its input")
    arguments = parser.parse_args()
    logging.disable()
    deadline, failures = time.monotonic() + arguments.seconds, set()
    with TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for case in count(arguments.case or 0):
            # A reader that hangs ends the run, with its traceback and its input left behind.
            faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
            failure = run_case(arguments.seed, case, path)
            if failure and (site := tuple(re.findall(r"File .*", failure))) not in failures:
                failures.add(site)
                print(f"--seed {arguments.seed} --case {case}\n{failure[-1500:]}")
            if arguments.case is not None:
                print(path.read_text("utf-8"))
            if arguments.case is not None or time.monotonic() > deadline:
                break
    faulthandler.cancel_dump_traceback_later()
    print(f"{case + 1 - (arguments.case or 0):,} cases, {len(failures)} distinct failures")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
