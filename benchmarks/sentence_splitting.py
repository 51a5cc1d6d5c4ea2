"""Sentence boundaries inside paragraphs: as one line, and wrapped at 72 columns. `--errors` prints the mistakes."""

from __future__ import annotations

import json
import sys
import textwrap
import time

from common import DATA

from hybrid.documents import split_sentences
from hybrid.files import read_lines

SENTENCES_A_PARAGRAPH = 5


def ewt(split: str) -> list[list[str]]:
    paragraphs: list[list[str]] = []
    for line in read_lines(DATA / f"syntax/ud-ewt/{split}.conllu.xz"):
        if line.startswith(("# newpar", "# newdoc")):
            paragraphs.append([])
        elif line.startswith("# text = "):
            paragraphs[-1].append(line.removeprefix("# text = "))
    return list(filter(None, paragraphs))


def redwoods(*profiles: str) -> list[list[str]]:
    """Redwoods marks no paragraphs, so a few sentences in a row stand for one."""
    paths = (DATA / f"eds/redwoods/{profile}.mrp.xz" for profile in profiles)
    texts = [json.loads(line)["input"] for path in paths for line in read_lines(path)]
    return [texts[start : start + SENTENCES_A_PARAGRAPH] for start in range(0, len(texts), SENTENCES_A_PARAGRAPH)]


def measure(name: str, paragraphs: list[list[str]]) -> None:
    paragraphs = [[" ".join(sentence.split()) for sentence in paragraph] for paragraph in paragraphs]
    given, gold, stopped, offset = set(), set(), set(), 0
    for paragraph in paragraphs:
        given.add(offset)
        for sentence in paragraph[:-1]:
            gold.add(offset := offset + len(sentence) + 1)
            if sentence.rstrip(" \"'”’)]").endswith((".", "!", "?")):
                stopped.add(offset)
        offset += len(paragraph[-1]) + 2
    for layout, width in (("one line", sys.maxsize), ("wrapped", 72)):
        wrap = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False).fill
        text = "\n\n".join(wrap(" ".join(paragraph)) for paragraph in paragraphs)
        start = time.perf_counter()
        found = [sentence.offset or 0 for sentence in split_sentences(text)]
        rate = len(found) / (time.perf_counter() - start)
        inner = set(found) - given
        precision, recall = len(inner & gold) / len(inner), len(inner & gold) / len(gold)
        print(
            f"{name}, {layout}: precision {100 * precision:.1f}, recall {100 * recall:.1f} of {len(gold):,} boundaries "
            f"({100 * len(inner & stopped) / len(stopped):.1f} after a stop), {rate:,.0f} sentences/s"
        )
        for offset in sorted((inner - gold) | (stopped - inner)) if "--errors" in sys.argv else ():
            kind = "missed" if offset in gold else "added "
            print(f"  {kind} {text[max(offset - 40, 0) : offset] + '|' + text[offset : offset + 30]!r}")


if __name__ == "__main__":
    measure("EWT train", ewt("train"))
    measure("EWT dev", ewt("dev"))
    measure("WSJ 00-04", redwoods(*(f"wsj0{section}" for section in range(5))))
    measure("WSJ 20", redwoods("wsj20"))
    measure("The Speckled Band", redwoods("sh-spec"))
