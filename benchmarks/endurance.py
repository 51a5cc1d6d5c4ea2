"""Many varied sentences through all five frameworks in one process: `endurance.py [COUNT]`."""

from __future__ import annotations

import resource
import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

from common import DATA

import hybrid
from hybrid import formats
from hybrid.files import find_files
from hybrid.overlap import texts_of

SOURCES = [
    "eds/redwoods/*.mrp.xz",
    "syntax/ud-ewt/*.conllu.xz",
    "ucca/wiki/*.mrp.xz",
    "amr/silver-bamboo/sts/main/*.amr.xz",
    "amr/bio/amr-release-*",
    "amr/massive-amr/massive_amr.txt.xz",
]
ODDITIES = [
    *r'24/7 " ( ) ] :ARG0 # ~e.3 \ imperative / - + https://example.org/a?b=c#d'.split(),
    *"@handle 😀 👩‍👩‍👧 Привет 世界 مرحبا".split(),
    *(
        "ﬁ",
        "e\u0301",
        "\u00a0",
        "\u200b",
        "\x00",
        "\x1b[0m",
        "\t",
        "\n",
        "\u2028",
        "1,000.5%",
        "x[i]++;",
        "<b>",
        "::snt",
    ),
]


def sentences(count: int) -> Iterator[str]:
    """Distinct sentences of the corpora. One in five is damaged."""
    random = Random(0)
    for text in random.sample(sorted({text for path in find_files(DATA, SOURCES) for text in texts_of(path)}), count):
        words = text.split(" ")
        match random.randrange(20):
            case 0 | 1:
                for oddity in random.choices(ODDITIES, k=3):
                    words.insert(random.randint(0, len(words)), oddity)
            case 2:
                random.shuffle(words)
            case 3:
                words = random.choice((str.upper, str.lower, str.title))(text).split(" ")[random.randrange(3) :]
        yield " ".join(words)


def main(count: int) -> None:
    tally: Counter[str] = Counter()

    def failed(error: object) -> None:
        tally["failures"] += 1
        print(error)

    for number, graph in enumerate(hybrid.parse_many(sentences(count), "all", on_error=failed), 1):
        tally[f"{graph.framework} {graph.extras['mode']}"] += 1
        if faults := hybrid.validate(graph):
            failed(f"{graph.framework} of {graph.input!r} is invalid: {faults[0]}")
        if graph.framework == "amr":
            back = formats.penman.decode(formats.penman.encode(graph))
            if (back.input or "", len(back.nodes), len(back.edges)) != (
                graph.input,
                len(graph.nodes),
                len(graph.edges),
            ):
                failed(f"the AMR of {graph.input!r} does not read back")
        if not number % (count // 2):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
            print(f"{number // 5:,} sentences: peak {peak:.0f} MB, {tally['failures']} failures", flush=True)
    print(dict(sorted(tally.items())))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
