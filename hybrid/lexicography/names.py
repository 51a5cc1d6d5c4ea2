"""Names with their types and Wikipedia titles, demonyms, and given names."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from hybrid.files import read_lines
from hybrid.lexicography import name_sources
from hybrid.lexicography.wordnet import WordNet

_LEAST_BEARERS = 2
_VAGUE_TYPES = ("location", "thing")
_MOST_RANKS = 9


def given_names(data: Path) -> set[str]:
    people = (name for name, _, _ in name_sources.pantheon(data))
    firsts = Counter(name.split()[0].lower() for name in people if re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", name))
    return {name for name, count in firsts.items() if count >= _LEAST_BEARERS}


def names(data: Path, wordnet: WordNet, given: set[str]) -> list[tuple[str, str, str, int]]:
    """Rows of key, type, title and rank. A key gets one row for each type."""
    titles: dict[str, dict[str, str]] = {}
    for name, kind, title in name_sources.entries(data, wordnet):
        key, title = " ".join(name.lower().split()), title.replace(" ", "_")
        # A title with a qualifier, as in Paris_(mythology), is not what the bare name mostly means.
        is_ambiguous = kind == "person" and (key in given or (" " not in key and "_(" in title))
        if len(key) > 1 and not is_ambiguous and not key.startswith("#"):
            titles[key] = _with_title(titles.get(key, {}), kind, title)
    return [
        (key, kind, title, min(rank, _MOST_RANKS))
        for key, known in titles.items()
        for rank, (kind, title) in enumerate(known.items(), 1)
    ]


def _with_title(known: dict[str, str], kind: str, title: str) -> dict[str, str]:
    """A name's titles by type. A later source may know a page by a finer type, which takes the old one's rank."""
    if kind in known:
        return known
    for vague, same in known.items():
        if same == title and vague in (*_VAGUE_TYPES, "natural-object"):
            return {kind if other == vague else other: page for other, page in known.items()}
    return known if kind in _VAGUE_TYPES and title in known.values() else known | {kind: title}


def demonyms(data: Path, pertainyms: dict[str, str], rows: list[tuple[str, str, str, int]]) -> dict[str, str]:
    places = {
        key for key, kind, _, rank in rows if rank == 1 and kind in ("country", "continent", "state", "world-region")
    }
    pairs = [("American", "America"), ("British", "Britain"), ("English", "England")]
    pairs += [
        (country["demonyms"]["eng"]["m"], country["name"]["common"])
        for country in name_sources.countries(data)
        if country["independent"]
    ]
    pairs += [
        (cells[0], cells[1].strip())
        for line in read_lines(data / "lexical/demonyms/ne-table.txt")
        if len(cells := line.split("\t")) > 1
    ]
    found: dict[str, str] = {}
    for adjective, place in (*pairs, *pertainyms.items()):
        if place.lower() in places and adjective[:1].isupper() and adjective != place:
            found.setdefault(adjective.lower(), place)
    return found
