"""The lists that give names their types and Wikipedia titles."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from hybrid.files import read_lines
from hybrid.lexicography.wordnet import WordNet
from hybrid.symbolic.entity_types import family

Entry = tuple[str, str, str]
"""A name, its type and its title."""

_WORDNET_TYPES = {
    "person": "person", "deity": "person", "spiritual_being": "person", "imaginary_being": "person", "city": "city",
    "town": "city", "national_capital": "city", "American_state": "state", "Canadian_province": "province",
    "country": "country", "continent": "continent", "river": "river", "lake": "lake", "sea": "sea", "ocean": "ocean",
    "gulf": "gulf", "bay": "bay", "strait": "strait", "island": "island", "peninsula": "peninsula", "desert": "desert",
    "volcano": "volcano", "mountain_peak": "mountain", "range": "mountain", "planet": "planet", "satellite": "moon",
    "star": "star", "constellation": "constellation", "geographical_area": "world-region", "war": "war",
    "military_action": "event", "organization": "organization", "university": "university", "bridge": "bridge",
    "structure": "building", "book": "book", "location": "location",
}  # fmt: skip
_VITAL_TYPES = {
    "Cities": "city",
    "Countries and subdivisions": "location",
    "Physical geography": "location",
    "Astronomy": "natural-object",
    "Arts": "work-of-art",
    "History": "event",
}
_VITAL_SCIENCES = {
    "Health, medicine, and disease": "disease",
    "Chemistry": "small-molecule",
    "Biology, biochemistry, anatomy, and physiology": "molecular-physical-entity",
    "Animals": "species",
    "Plants, fungi, and other organisms": "species",
}
_VITAL_PEOPLE = re.compile(
    r"Politicians|Artists|Entertainers|Writers|Philosophers|Scientists|figures|personnel|Miscellaneous"
)
_DESCRIBED_TYPES = (
    (
        r"\b(?:film|television series|sitcom|album|novel|video game|TV series)\b"
        r"(?! (?:actor|director|producer|editor|studio|production|score))",
        "work-of-art",
    ),
    (
        r"\b(?:actor|actress|singer|musician|writer|politician|director|producer|composer|player|author|comedian|rapper|president)\b",
        "person",
    ),
    (r"\b(?:university|college)\b", "university"),
    (r"\b(?:club|team|franchise)\b", "team"),
    (
        r"\b(?:company|corporation|manufacturer|label|studio|network|airline|bank|conglomerate|developer|publisher)\b",
        "company",
    ),
    (r"\bpolitical party\b", "political-party"),
    (r"\b(?:band|organi[sz]ation|agency)\b", "organization"),
    (r"\b(?:city|town|capital|county seat|village|municipality)\b", "city"),
    (r"\bcounty\b", "county"),
    (r"\b(?:state|province|region)\b", "state"),
    (r"\baward\b", "award"),
)


def entries(data: Path, wordnet: WordNet) -> Iterator[Entry]:
    """The most trusted first."""
    articles = _vital_articles(data)
    yield from _editor(data)
    for name in (country["name"] for country in countries(data)):
        yield from ((name[form], "country", name["common"]) for form in ("common", "official"))
    yield from _vital(articles, wordnet.noun_classes)
    yield from _wordnet(data, wordnet)
    yield from _freebase(data)
    yield from pantheon(data)
    yield from _vital_science(articles)


def countries(data: Path) -> Any:
    return _json(data, "countries/countries.json.xz")


def _json(data: Path, name: str) -> Any:
    return json.loads("".join(read_lines(data / "lexical" / name)))


def _editor(data: Path) -> Iterator[Entry]:
    entries = []
    for path in sorted((data / "lexical/amr-editor-lib/wikification-tables").glob("*.txt")):
        for line in read_lines(path):
            if match := re.fullmatch(r"(?:\((\d+)\) +)?::ne-surf (.+?) +::ne-type (\S+) +::wiki (\S+)\s*", line):
                entries.append((-int(match[1] or 0), match[2], match[3], unquote(match[4])))
    return (entry[1:] for entry in sorted(entries) if entry[3] != "-")


def _vital(articles: list[dict[str, str]], common_nouns: Container[str]) -> Iterator[Entry]:
    for article in articles:
        title, category = article["Article"], article["Vital_Category"]
        kind = "person" if _VITAL_PEOPLE.search(category) else _VITAL_TYPES.get(category, "thing")
        name, qualifier = re.findall(r"(.+?)(?: \((.+)\))?$", title)[0]
        name = name.partition(", ")[0] if family(kind) == "place" else name
        # Every title has a capital, so a single word is a name only if it is no common noun.
        is_distinct = " " in name or name.isupper() or name.lower() not in common_nouns or family(qualifier) is not None
        is_name = name.split()[-1][0].isupper() and (is_distinct or family(kind) in ("place", "person"))
        if is_name and category not in _VITAL_SCIENCES:
            yield name, qualifier if family(qualifier) else kind, title


def _vital_science(articles: list[dict[str, str]]) -> Iterator[Entry]:
    """AMR writes diseases, molecules and species as names."""
    for article in articles:
        if (kind := _VITAL_SCIENCES.get(article["Vital_Category"])) and "(" not in article["Article"]:
            yield article["Article"], kind, article["Article"]


def _vital_articles(data: Path) -> list[dict[str, str]]:
    articles = csv.DictReader(read_lines(data / "lexical/wikipedia-vital/VitalList_AllLevels_14June2025.csv.xz"))
    return sorted(articles, key=lambda article: article["Vital_Level"])


def _wordnet(data: Path, wordnet: WordNet) -> Iterator[Entry]:
    offsets = {
        cells[0]: cells[1][:8]
        for line in read_lines(data / "lexical/cili/ili-map-pwn30.tab.xz")
        if (cells := line.split())[1].endswith("-n")
    }
    links = (
        re.findall(r"/ili/(i\d+)>.*/resource/(.+)> \.", line)
        for line in read_lines(data / "lexical/wordnet-wikipedia/ili-map-dbpedia.ttl.xz")
    )
    titles = {offsets[concept]: unquote(title) for found in links for concept, title in found if concept in offsets}
    for sense in (sense for sense in wordnet.noun_senses if sense.offset in titles):
        above = (word for noun in wordnet.ancestors(sense.offset) for word in noun.words)
        kind = next(filter(None, map(_WORDNET_TYPES.get, above)), "thing")
        name, title = sense.key.partition("%")[0].replace("_", " "), titles[sense.offset]
        # A surname alone does not say which of its bearers is meant.
        if kind != "person" or " " in name or title.lower().partition("_(")[0] == name:
            yield name, kind, title


def _freebase(data: Path) -> Iterator[Entry]:
    for entity in _json(data, "fb15k-wikidata/entity2wikidata.json.xz").values():
        found = [
            (match.start(), kind)
            for pattern, kind in _DESCRIBED_TYPES
            if (match := re.search(pattern, entity["description"] or ""))
        ]
        if found and entity["wikipedia"] and entity["label"] and entity["label"][0].isupper():
            kind, title = min(found)[1], unquote(entity["wikipedia"].partition("/wiki/")[2])
            aliases = entity["alternatives"] if family(kind) == "organization" else ()
            aliases = [alias for alias in aliases if len(alias) > 2 and alias.isascii()]
            yield from ((name, kind, title) for name in (entity["label"], *aliases))


def pantheon(data: Path) -> Iterator[Entry]:
    people = csv.DictReader(read_lines(data / "lexical/pantheon/pantheon.tsv.xz"), delimiter="\t")
    return ((person["name"], "person", person["name"]) for person in people if " " in person["name"])
