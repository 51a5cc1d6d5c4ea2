"""Feed every reader mutations of the test suite's files. The only failure allowed is a HybridError.

What is read is then used: validated, written, drawn or converted. Case N of a seed is always the same, and `--case N`
runs it alone.
"""

import argparse
import faulthandler
import logging
import re
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import graph_files
import notations

import hybrid
from hybrid import HybridError, formats
from hybrid.corpora import propbank, silver_psd
from hybrid.drs import reading
from hybrid.drs.builder import build_drs
from hybrid.errors import InternalError
from hybrid.files import read_lines
from hybrid.server import bodies
from hybrid.streams import successes
from hybrid.symbolic.projection import load_tables, table_names
from hybrid.syntax import NO_HEAD, Lexeme
from hybrid.training.recipe import Recipe

T = TypeVar("T")

MOST_SECONDS = 20
SMALL = 50
CONVERTER = hybrid.Converter()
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


def results_of(scan: Iterable[tuple[object, T | HybridError]]) -> Iterator[T]:
    return successes(result for _, result in scan)


def read_graphs(path: Path, random: Random) -> None:
    format = random.choice(formats.READABLE) if random.random() < 0.1 else None
    for graph in results_of(formats.scan(path, format=format)):
        hybrid.validate(graph)
        for name in formats.FORMATS:
            with suppress(HybridError):
                formats.Writer(name, alignments=True).encode(graph)
        if len(graph.nodes) < SMALL and random.random() < 0.2:
            hybrid.to_svg(graph)
            hybrid.score([graph], [graph])


def read_syntax(path: Path, random: Random) -> None:
    for syntax in results_of(formats.conllu.scan_syntax(read_lines(path), path.name)):
        tokens = hybrid.Sentence(syntax.text, syntax=syntax).tokens()
        if len(tokens) < SMALL:
            check_amr(CONVERTER.convert(build_drs(syntax, CONVERTER.lexicon)))


def read_drss(path: Path, random: Random) -> None:
    notation = random.choice(list(reading.NOTATIONS)) if random.random() < 0.1 else None
    for drs in results_of(reading.scan(read_lines(path), notation)):
        check_amr(CONVERTER.convert(drs))
        if random.random() < 0.2:
            hybrid.to_svg(drs)
            str(CONVERTER.explain(drs))


def check_amr(graph: hybrid.Graph) -> None:
    assert not hybrid.validate(graph), hybrid.validate(graph)
    formats.penman.encode(graph)


def read_text(path: Path, random: Random) -> None:
    text = path.read_text("utf-8")
    for sentence in hybrid.split_sentences(text):
        assert text.startswith(sentence.text, sentence.offset)
        sentence.tokens()


def read_sentences(path: Path, random: Random) -> None:
    (graphs := path.with_name("graphs")).write_text(random.choice((graph_files.EDS, graph_files.SDP_DM)), "utf-8")
    list(formats.load(graphs, sentences=path))


def read_table(path: Path, random: Random) -> None:
    """The first line names the table, which lies alone among empty ones."""
    name, _, rows = path.read_text("utf-8").partition("\n")
    kind, table = (name if name in TABLES else random.choice(list(TABLES))).split()
    with TemporaryDirectory() as folder:
        for other in {"lexicon": (), "tables": ("concepts", "roles")}.get(kind, table_names("dm")):
            Path(folder, f"{other}.tsv").touch()
        Path(folder, f"{table}.tsv").write_text(rows, "utf-8")
        if kind == "dm":
            load_tables(kind, folder)
        else:
            hybrid.convert(random.choice((notations.SBN, notations.PROLOG)), **{kind: folder})


def read_recipe(path: Path, random: Random) -> None:
    Recipe.read(path)


def read_request(path: Path, random: Random) -> None:
    body = path.read_bytes()
    if b'"drs"' not in body:
        bodies.read_parse(body, ["amr"])
        return
    for result in CONVERTER.attempt(bodies.read_convert(body)):
        if isinstance(result, InternalError):  # a HybridError, but one that stands for a crash
            raise result.__cause__


def read_propositions(path: Path, random: Random) -> None:
    (trees := path.with_name("trees")).write_text(graph_files.CONLLU, "utf-8")
    list(silver_psd.build(trees, path))


def read_skeleton(path: Path, random: Random) -> None:
    path.with_name("1.gold_skel").write_bytes(path.read_bytes())
    words = (Lexeme("a", 0, 1, "a", "X", "X", NO_HEAD, "root"),) * 2
    list(propbank.records(path.parent, [hybrid.Syntax("a", words, id="reviews-1-0001")]))


TABLES = {
    "lexicon concepts": "cat.n\tanimal :mod (small :quant 2)\nown.v\thave-03",
    "lexicon roles": "own-01 Pivot\t:ARG0\nown-01 Theme\t:location (under :op1 *)",
    "lexicon names": "tom\tperson\tTom_Cat\t1",
    "lexicon arguments": "own-01\t0 1",
    "lexicon grammar": "pronoun me\ti\ndeterminer a\t:mod some",
    "tables concepts": "# format 1\ncat\tanywhere\tanimal\t3\t4",
    "tables roles": "ARG1\tanywhere\tARG2\t3\t4",
    "dm link": "01\t-\trelation=nsubj head.lemma=seem\t^*,ARG1,*\t8\t13",
}
TEXT = """# Notes\n\nDr. Lee left at 5 p.m. "Why?" Ann asked (see Fig. 2).\n1. Go to www.example.org...\n- It's 24/7!"""
RECIPE = """minutes = 3
[corpora.amr]
train = ["a.amr"]
repeats = 0.5
more = [{ train = ["b.amr"], derived = true }]"""
REQUESTS = [
    '{"text": "Dogs bark.", "framework": ["amr", "eds"], "mode": "auto", "erg": 1214, "wiki": true}',
    '{"sentences": ["Dogs bark."], "alignments": false}',
    '{"drs": "dog.n.01", "notation": "sbn"}',
]
PROPOSITIONS = '{"sent_id": "1", "predicates": [{"token": 4, "args": [{"role": "ARG0", "first": 1, "last": 1}]}]}'
SKELETON = "1 0 0 [WORD] NN * - - (ARG0*)\n1 0 1 [WORD] VB * sing sing.01 (V*)\n"

# Each reader, with its share of the cases and its files.
READERS = {
    read_graphs: (16, list(graph_files.ALL.values())),
    read_drss: (16, list(notations.ALL.values())),
    read_syntax: (3, [graph_files.CONLLU]),
    read_table: (3, [f"{name}\n{rows}\n" for name, rows in TABLES.items()]),
    read_text: (1, [TEXT]),
    read_sentences: (1, ["1\tCats and dogs don’t sing.\n2\tHush!\n"]),
    read_recipe: (1, [RECIPE]),
    read_request: (1, REQUESTS),
    read_propositions: (1, [PROPOSITIONS]),
    read_skeleton: (1, [SKELETON]),
}


def run_case(seed: int, case: int, path: Path, tally: Counter[tuple[str, bool]]) -> str | None:
    """The traceback, if the case fails. Its input is left in `path`."""
    random = Random(f"{seed} {case}")
    (read,) = random.choices(list(READERS), [share for share, _ in READERS.values()])
    texts = READERS[read][1]
    path.write_text(mutate(random.choice(texts), random.choice(texts), random), "utf-8")
    try:
        read(path, random)
        tally[read.__name__, True] += 1
    except HybridError:
        tally[read.__name__, False] += 1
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
    deadline, failures, tally = time.monotonic() + arguments.seconds, set(), Counter()
    with TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for case in count(arguments.case or 0):
            # A reader that hangs ends the run, with its traceback and its input left behind.
            faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
            failure = run_case(arguments.seed, case, path, tally)
            if failure and (site := tuple(re.findall(r"File .*", failure))) not in failures:
                failures.add(site)
                print(f"--seed {arguments.seed} --case {case}\n{failure[-1500:]}")
            if arguments.case is not None:
                print(path.read_text("utf-8"))
            if arguments.case is not None or time.monotonic() > deadline:
                break
    faulthandler.cancel_dump_traceback_later()
    for name in (read.__name__ for read in READERS):
        print(f"{name:18} {tally[name, True]:7,} read {tally[name, False]:7,} refused")
    print(f"{case + 1 - (arguments.case or 0):,} cases, {len(failures)} distinct failures")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
