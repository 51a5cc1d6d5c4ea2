"""The shipped model's accuracy from raw text. With `dev`, on the development set alone."""

from __future__ import annotations

import sys

from common import DATA, with_interval

import hybrid
from hybrid import formats

FOLDERS = {"eds": "eds/redwoods", "dm": "dm/redwoods-derived"}


def main(profiles: list[str]) -> None:
    for profile in profiles:
        for name, folder in FOLDERS.items():
            gold = list(formats.load(DATA / folder / f"{profile}.mrp.xz"))
            texts = [graph.input or "" for graph in gold]
            parsed = list(hybrid.parse_many(texts, name))
            lower = hybrid.score(gold, hybrid.parse_many(map(str.lower, texts), name))
            print(
                f"{name}, {profile}: {with_interval(hybrid.score(gold, parsed))};",
                f"MRP {100 * hybrid.score(gold, parsed, 'mrp').f1:.1f}; lower-cased {100 * lower.f1:.1f};",
                f"{sum(bool(hybrid.validate(graph)) for graph in parsed)} of {len(parsed)} invalid",
            )


if __name__ == "__main__":
    main(["wsj20"] if sys.argv[1:] == ["dev"] else ["wsj20", "wsj21", "rondane"])
