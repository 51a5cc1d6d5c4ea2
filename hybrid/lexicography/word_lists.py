"""The word lists of the AMR project and of its editor."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from hybrid.files import read_lines

# Units that are far more often something else.
_AMBIGUOUS_UNITS = frozenset(
    """atmosphere bar bit block bottle butt case degree glass gray hand henry mark mole peck quarter rad step stone
    street won""".split()
)
_EXTRA_UNITS = {
    "percent": "percentage-entity",
    "%": "percentage-entity",
    "$": "monetary-quantity :unit dollar",
    "£": "monetary-quantity :unit pound",
    "€": "monetary-quantity :unit euro",
    **dict.fromkeys(("km", "kilometre"), "distance-quantity :unit kilometer"),
    "metre": "distance-quantity :unit meter",
    "kg": "mass-quantity :unit kilogram",
    "tonne": "mass-quantity :unit ton",
    "litre": "volume-quantity :unit liter",
}


class WordLists:
    def __init__(self, data: Path) -> None:
        lists, editor = data / "lexical/isi-lists", data / "lexical/amr-editor-lib"
        self.verbalisations: dict[str, str] = {}
        self.plain: set[str] = set()
        """Words that are not to be verbalised."""
        self.role_nouns: dict[str, str] = {}
        self.light_verbs: dict[str, str] = {}
        self.prepositions: dict[str, str] = {}
        for path in (
            *sorted(lists.glob("have-*")),
            lists / "verbalization-list-v1.06.txt",
            editor / "amr-auto-correction-rules.txt",
        ):
            for line in read_lines(path):
                self._read_rule(re.split(r"#|::comment", line)[0].split())

        self.derived = _derivations(lists / "morph-verbalization-v1.01.txt")
        self.pertainyms = _pertainyms(editor / "AMR-map.txt")
        concepts = "".join(read_lines(editor / "amr-all-concepts-2018-01-19.txt")).split()
        self.compounds = set(filter(re.compile(r"[a-z]+(-[a-z]+)+").fullmatch, concepts))
        self.units = _units(editor / "amr-special-concepts.txt") | _EXTRA_UNITS
        self.stems: dict[str, set[str]] = defaultdict(set)
        """The stems of the concepts that a word may become."""
        for word, template in self.verbalisations.items():
            self.stems[word].update(re.findall(r"(\S+)-\d\d\b", template)[:1] or template.split()[:1])
        for word, stem in (*self.pertainyms.items(), *((noun, verb) for noun, (verb, _) in self.derived.items())):
            self.stems[word].add(stem)

    def _read_rule(self, fields: list[str]) -> None:
        match fields:
            case ["VERBALIZE", word, "TO", *template]:
                self.verbalisations.setdefault(word, _nested(template))
            case ["DO-NOT-VERBALIZE", word, *_]:
                self.plain.add(word)
            case ["ELIMINATE-SUPPORT-VERB", verb, noun, "TO", frame]:
                self.light_verbs[f"{verb}+{noun}"] = frame
            case ["ROLE-PREP", concept, role, word]:
                self.prepositions[f"{concept} {word.replace('+', ' ')}"] = role
            case [rule, noun, *rest] if match := re.fullmatch(r"USE-HAVE-(ORG|REL)-ROLE-91-ARG2", rule):
                standard = rest[1] if rest[:1] == [":standard"] else noun
                self.role_nouns[noun] = role_template(f"have-{match[1].lower()}-role-91", standard)


def role_template(frame: str, noun: str) -> str:
    return f"person :ARG0-of ({frame} :ARG2 {noun})"


def _derivations(path: Path) -> dict[str, tuple[str, bool]]:
    """From a noun to its verb, and whether it names the actor."""
    derived: dict[str, tuple[str, bool]] = {}
    for line in read_lines(path):
        for verb in re.findall(r'^::DERIV-VERB "([^"]+)"', line):
            for actor, noun in re.findall(r'::DERIV-NOUN(-ACTOR)? "([^"]+)"', line):
                derived.setdefault(noun, (verb, bool(actor)))
    return derived


def _pertainyms(path: Path) -> dict[str, str]:
    """From an adjective to its noun."""
    nouns: dict[str, str] = {}
    for line in read_lines(path):
        if match := re.fullmatch(r"::s-adj +(.+?) +::t-noun +([^:]+?)\s*", line):
            nouns.setdefault(match[1], match[2])
    return nouns


def _units(path: Path) -> dict[str, str]:
    templates: dict[str, str] = {}
    quantities = (line.split() for line in read_lines(path) if " ::units " in line)
    # A minute is a time before it is an angle, and a pound a weight before it is money.
    for quantity, _, *units in sorted(quantities, key=lambda fields: fields[0] != "temporal-quantity"):
        for unit in set(units) - _AMBIGUOUS_UNITS:
            templates.setdefault(unit, f"{quantity} :unit {unit}")
    return templates


def _nested(fields: list[str]) -> str:
    """In the lists, what follows an inverted role belongs to the frame after it."""
    if len(fields) > 3 and fields[1].endswith("-of"):
        return f"{fields[0]} {fields[1]} ({' '.join(fields[2:])})"
    return " ".join(fields)
