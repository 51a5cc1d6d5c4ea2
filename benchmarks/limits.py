"""Each reader at and past each limit, under a cap on memory and time: `limits.py [WORD...]`.

The command reads the item between two good ones. Only the cases whose names hold all the words are run.
"""

from __future__ import annotations

import json
import os
import re
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hybrid.limits import MOST_CHARACTERS, MOST_NESTING, MOST_TOKENS

MOST_SECONDS = 60
MOST_MEGABYTES = {"parse": 1500, "export": 500, "convert": 500}
FAR = 300_000_000
PADDING = re.compile("\0(.)")
"""In a reader's text, this stands for as many of that character as bring the item to its size."""


class Reader(NamedTuple):
    """An item is `head`, then `part` for each word, then `tail`."""

    command: str
    head: str
    part: str
    tail: str
    nested: Callable[[int], str] | None = None

    def item(self, words: Iterable[str]) -> Iterator[str]:
        yield self.head
        for number, word in enumerate(words, 1):
            yield self.part.replace("WORD", word).replace("NUMBER", str(number)).replace("BEFORE", str(number - 1))
        yield self.tail


def wrapping(opening: str, core: str, closing: str, around: str = "@") -> Callable[[int], str]:
    def nested(depth: int) -> str:
        levels = (opening.replace("NUMBER", str(n)).replace("NEXT", str(n + 1)) for n in range(1, depth))
        return around.replace("@", "".join(levels) + core.replace("NUMBER", str(depth)) + closing * (depth - 1))

    return nested


def drawn(depth: int) -> str:
    rows = ["zebra(x1)"]
    for level in range(depth):
        width = max(map(len, rows))
        sides = [f"|{row:{width}}|" for row in ("" if level else "x1", "." * width, *rows, "_" * width)]
        rows = [f"   {'_' * width}", *(f"{'¬' if n == 1 else ' '} {row}" for n, row in enumerate(sides))]
    return "\n".join(row[2:] for row in rows) + "\n\n"


def indented(depth: int) -> str:
    margins = ["    " * level for level in range(depth)]
    outer = "".join(f"{margin}[]\n{margin}not:\n" for margin in margins[:-1])
    return f"{outer}{margins[-1]}[x1]\n{margins[-1]}zebra.n(x1)\n\n"


PARSE, EXPORT, CONVERT = "parse -f dm --from ", "export --from ", "convert --from "
XML_PREDICATE = '<cond><pred arg="x1" symbol="WORD" type="n" sense="0"/></cond>'
XML_BOX = '<drs><domain><dr name="x1"/></domain><conds>'
READERS = {
    "text": Reader(PARSE + "text", "", "WORD ", "\n\n"),
    "lines": Reader(PARSE + "lines", "", "WORD ", "\n"),
    "conllu trees": Reader(PARSE + "conllu", "", "NUMBER\tWORD\t_\tNOUN\tNN\t_\tBEFORE\tdep\t_\t_\n", "\n"),
    "conllu graphs": Reader(EXPORT + "conllu -f dm", "", "NUMBER\tWORD\t_\t_\t_\t_\t_\t_\t0:root\t_\n", "\n"),
    "mrp": Reader(
        EXPORT + "mrp", '{"framework": "amr", "nodes": [{"id": 0}', ', {"id": NUMBER, "label": "WORD"}', "]}\n"
    ),
    "penman": Reader(
        EXPORT + "penman",
        "(a / and",
        "\n  :opNUMBER (xNUMBER / WORD)",
        ")\n\n",
        wrapping("(xNUMBER / cat :mod ", "(z / zebra)", ")", "@\n\n"),
    ),
    "eds": Reader(EXPORT + "eds", "{x1:\n", " xNUMBER:WORD<0:1>[]\n", "}\n\n"),
    "sdp": Reader(EXPORT + "sdp -f dm", "#1\n", "NUMBER\tWORD\t_\tNN\t+\t-\t_\n", "\n"),
    "ucca": Reader(
        EXPORT + "ucca",
        '<root passageID="1"><layer layerID="0">\n',
        '<node ID="0.NUMBER"><attributes text="WORD" /></node>\n',
        '</layer><layer layerID="1"><node ID="1.1"><edge toID="0.1" /></node></layer></root>\n',
    ),
    "sbn": Reader(CONVERT + "sbn", "", "WORD.n.01\n", "\n", wrapping("NEGATION <1 ", "zebra.n.01", "", "@\n\n")),
    "clf": Reader(
        CONVERT + "clf",
        "",
        'b1 REF xNUMBER\nb1 WORD "n.01" xNUMBER\n',
        "\n",
        wrapping("bNUMBER NEGATION bNEXT\n", 'bNUMBER REF x1\nbNUMBER zebra "n.01" x1\n', "", "@\n"),
    ),
    "prolog": Reader(
        CONVERT + "prolog",
        "sem(1,[],drs([[]:x1],[[]:pred(x1,cat,n,0)",
        ",\n []:pred(x1,WORD,a,0)",
        "])).\n",
        wrapping("drs([],[[]:not(", "drs([[]:x1],[[]:pred(x1,zebra,n,0)])", ")])", "sem(1,[],@).\n"),
    ),
    "xml": Reader(
        CONVERT + "xml",
        f"<xdrs>{XML_BOX}\n",
        XML_PREDICATE + "\n",
        "</conds></drs></xdrs>\n",
        wrapping(
            "<drs><conds><cond><not>",
            f"{XML_BOX}{XML_PREDICATE.replace('WORD', 'zebra')}</conds></drs>",
            "</not></cond></conds></drs>",
            "<xdrs>@</xdrs>\n",
        ),
    ),
    "boxes": Reader(
        CONVERT + "boxes",
        " _________\0_\n|x1       \0 |\n|.........\0.|\n",
        "|WORD(x1)|\n",
        "|_________\0_|\n\n",
        drawn,
    ),
    "nltk": Reader(
        CONVERT + "nltk", "([x],[cat(x)", ",\n WORD(x)", "])\n", wrapping("([],[-", "([x],[zebra(x)])", "])", "@\n")
    ),
    "outline": Reader(CONVERT + "outline", "[x1]\ncat.n(x1)\n", "WORD.a(x1)\n", "\n", indented),
}


class Case(NamedTuple):
    name: str
    reader: Reader
    item: Callable[[], Iterable[str]]
    is_refused: bool
    size: int = 0


def cases() -> Iterator[Case]:
    for name, reader in READERS.items():
        for title, *details in _cases_of(reader):
            yield Case(f"{name}: {title}", reader, *details)


def _cases_of(reader: Reader) -> Iterator[tuple]:
    def words(count: int, own: Reader = reader) -> Callable[[], Iterable[str]]:
        return lambda: own.item(["\0xcargo"] * (count - 1) + ["\0xzebra"])

    if reader.command.startswith("parse"):
        for count in (MOST_TOKENS, MOST_TOKENS + 1, 200_000):
            yield f"{count:,} tokens", words(count), count > MOST_TOKENS
    # Drawings and outlines grow with the square of their depth.
    far = (2 * MOST_NESTING,) if reader.nested in (drawn, indented) else (50_000, 1_000_000)
    for depth in (MOST_NESTING, MOST_NESTING + 1, *far) if reader.nested else ():
        yield f"{depth:,} levels", lambda depth=depth: [reader.nested(depth)], depth > MOST_NESTING
    for size in (MOST_CHARACTERS - 5000, MOST_CHARACTERS + 5000):
        yield f"{size / 1e6} MB", words(500), size > MOST_CHARACTERS, size
    yield "300 MB in one word", words(1), True, FAR
    yield "300 MB in many", words(100_000), True, FAR
    if reader.tail.strip():
        yield "300 MB unclosed", words(100_000, reader._replace(tail="\n\n")), True, FAR


def write_input(case: Case, path: Path) -> None:
    bare = pads = 0
    for piece in case.item():
        bare, pads = bare + len(piece) - 2 * piece.count("\0"), pads + piece.count("\0")
    padding = max(case.size - bare, 0) // max(pads, 1)
    with path.open("w", encoding="utf-8") as file:
        file.write(PADDING.sub("", "".join(case.reader.item(["alpha"]))))
        for piece in case.item():
            for index, part in enumerate(PADDING.split(piece)):
                # A little at a time, since a child's peak memory starts from its parent's.
                blocks = (part * min(padding - done, 1 << 20) for done in range(0, padding, 1 << 20))
                file.writelines(blocks if index % 2 else [part])
        file.write(PADDING.sub("", "".join(case.reader.item(["omega"]))))


def arguments(case: Case, path: Path) -> list[str]:
    return [*case.reader.command.split(), "--to", "mrp", str(path)]


def fault(case: Case, code: int, lines: Iterable[str], messages: str) -> str | None:
    """What is wrong with the command's result, if anything."""
    found = []
    for graph in map(json.loads, lines):
        labels = str(graph["input" if case.reader.command.startswith("parse") or "ucca" in case.name else "nodes"])
        found += [word for word in ("alpha", "zebra", "omega") if word in labels] or ["?"]
    if (code, found) != ((1, ["alpha", "omega"]) if case.is_refused else (0, ["alpha", "zebra", "omega"])):
        return f"exit code {code}, wrote {found[:5]}: {messages[-200:]!r}"
    if case.is_refused and not re.fullmatch(r"hybrid: .*input, line \d+.*(limit|more than|too deep).*\n", messages):
        return f"expected one message with the place and the limit: {messages[:200]!r}"
    return None


def run(case: Case, folder: Path) -> str | None:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEGABYTES[case.reader.command.split()[0]] << 20,) * 2)
        signal.alarm(MOST_SECONDS)

    write_input(case, folder / "input")
    with open(folder / "output", "w+", encoding="utf-8") as output, open(folder / "messages", "w+") as messages:
        command, start = [sys.executable, "-m", "hybrid", *arguments(case, folder / "input")], time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=messages, preexec_fn=cap)
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(0)
        messages.seek(0)
        result = fault(case, child.returncode, output, messages.read())
    outcome = f"FAILED, {result}" if result else "refused" if case.is_refused else "whole"
    print(f"{case.name:36} {seconds:5.1f} s {usage.ru_maxrss / 1024:5.0f} MB  {outcome}", flush=True)
    return result


def main(words: list[str]) -> int:
    with TemporaryDirectory() as folder:
        faults = [run(case, Path(folder)) for case in cases() if all(word in case.name for word in words)]
    print(f"{len(faults)} cases, {sum(map(bool, faults))} failed")
    return any(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
