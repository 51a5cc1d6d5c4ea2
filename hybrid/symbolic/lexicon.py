"""Facts about words. `docs/lexicon.md` describes each table."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from hybrid.errors import ModelError, Place
from hybrid.files import FilePath, shipped
from hybrid.symbolic.entity_types import family
from hybrid.symbolic.tables import CACHED_KEYS, Row, Table, read_table
from hybrid.symbolic.templates import parse_template

NOTHING = "0"
"""The value of a word that leaves no trace in the AMR."""
OWN_ROW = "your "
"""How the source of a user's row begins. Relabelling leaves what such a row made alone."""
_CONCEPT_TABLES = ("entries", "concepts", "senses")
_ROLE_TABLES = ("roles", "modifiers", "prepositions", "attachments")
_TABLES = (
    *_CONCEPT_TABLES,
    *_ROLE_TABLES,
    "grammar",
    "arguments",
    "classes",
    "units",
    "names",
    "demonyms",
    "inflections",
)

Key = tuple[Table, str]
_Keys = ParamSpec("_Keys")
_Answer = TypeVar("_Answer")


class Lexicon:
    """The shipped tables, under the rows in a user's folder."""

    def __init__(self, folder: FilePath | None = None) -> None:
        own = _read_folder(Path(folder)) if folder is not None else {}

        def table(name: str) -> Table:
            return Table(shipped("lexicon") / f"{name}.tsv", own.get(name))

        self.grammar, self.entries, self.prepositions = table("grammar"), table("entries"), table("prepositions")
        self.concepts, self.senses, self.classes = table("concepts"), table("senses"), table("classes")
        self.arguments, self.roles = table("arguments"), table("roles")
        self.modifiers, self.attachments = table("modifiers"), table("attachments")
        self.units, self.names, self.demonyms = table("units"), table("names"), table("demonyms")
        self.inflections = table("inflections")
        self.word = lru_cache(CACHED_KEYS)(self._word)
        self.words = lru_cache(CACHED_KEYS)(self._words)
        self.concept = lru_cache(CACHED_KEYS)(self._concept)
        self.opens_phrase = lru_cache(CACHED_KEYS)(self._opens_phrase)
        self.entities = lru_cache(CACHED_KEYS)(self._entities)
        self._remembered: dict[object, Callable[..., Any]] = {}

    def remembering(self, choose: Callable[Concatenate[Lexicon, _Keys], _Answer]) -> Callable[_Keys, _Answer]:
        """A function of this lexicon and of some keys, with its answers cached for as long as the lexicon lives."""
        if choose not in self._remembered:
            self._remembered[choose] = lru_cache(CACHED_KEYS)(partial(choose, self))
        return self._remembered[choose]

    def _word(self, kind: str, word: str) -> str | None:
        """A closed-class word's entry: `word("pronoun", "me")` is `i`."""
        return self.grammar.search(f"{kind} {word}")

    def _words(self, kind: str) -> frozenset[str]:
        """All the closed-class words of a kind."""
        return frozenset(key.partition(" ")[2] for key in self.grammar.keys_with(f"{kind} "))

    def _concept(self, key: str) -> str | None:
        return self.entries.search(key) or self.concepts.search(key)

    def _opens_phrase(self, words: str) -> bool:
        """Whether some concept, adverb or preposition of several words starts with these."""
        stem = f"{words} ".replace(" ", "-")
        return (
            self.concepts.has_prefix(stem)
            or self.entries.has_prefix(stem)
            or self.grammar.has_prefix(f"adverb {stem}")
            or self.prepositions.has_prefix(f"{words} ")
        )

    def ranked_names(self, name: str) -> list[Row]:
        """The types and titles of a lower-case name, likeliest first."""
        return sorted(self.names.rows(name), key=lambda row: row[2:])

    def _entities(self, name: str) -> list[Row]:
        """What a lower-case name is known for, likeliest first, but for the diseases and other common nouns."""
        return [row for row in self.ranked_names(name) if family(row[0]) != "science"]

    def noun_class(self, lemma: str) -> str:
        return self.classes.get(lemma) or ""


@cache
def shipped_lexicon() -> Lexicon:
    return Lexicon()


def matches(*keys: Key, remember: bool = True) -> Iterator[tuple[str, str]]:
    """The value of each key that has a row, with where it came from. A user's rows come before all others."""
    for table, key in keys:
        if key in table.own_rows:
            yield table.own_rows[key][0][0], f"{OWN_ROW}{table.name}: {key}"
    for table, key in keys:
        if (value := table.get(key) if remember else table.search(key)) is not None:
            yield value, f"{table.name}: {key}"


def lookup(*keys: Key) -> tuple[str, str] | None:
    """The first match, for a caller that remembers its own answers."""
    return next(matches(*keys, remember=False), None)


def _read_folder(folder: Path) -> dict[str, dict[str, list[Row]]]:
    paths = sorted(folder.glob("*.[tT][sS][vV]"))
    if not paths:
        raise ModelError("the lexicon folder does not exist, or has no .tsv file", Place(str(folder)))
    tables: dict[str, dict[str, list[Row]]] = {}
    for path in paths:
        if path.stem not in _TABLES:
            raise ModelError(f"not a table of the lexicon; those are {', '.join(sorted(_TABLES))}", Place(str(path)))
        check = (
            _check_concept
            if path.stem in _CONCEPT_TABLES
            else _check_role
            if path.stem in _ROLE_TABLES
            else _check_other
        )
        for key, *cells in read_table(path, 3 if path.stem in ("names", "inflections") else 2, check):
            tables.setdefault(path.stem, {}).setdefault(
                key if path.stem in ("roles", "prepositions", "grammar") else key.lower(), []
            ).append(tuple(cells))
    return tables


def _check_concept(row: Row) -> None:
    if parse_template(row[1]).concept is None:
        raise ModelError(f"expected a concept, found {row[1]!r}")
    if "." not in row[0]:
        raise ModelError(f"the key needs a part of speech, as in {row[0]}.n or {row[0]}.v")


def _check_role(row: Row) -> None:
    template = re.sub(r"^<\w+> ", "", row[1])
    if parse_template(template).concept is not None:
        raise ModelError(f"expected a role such as :ARG1, found {row[1]!r}")


def _check_other(row: Row) -> None:
    if row[1].startswith(":"):
        parse_template(row[1])
