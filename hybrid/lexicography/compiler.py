"""From the sources to the tables."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os.path import commonprefix
from pathlib import Path

from hybrid import formats
from hybrid.errors import FileError, HybridError, Place
from hybrid.files import find_files
from hybrid.lexicography import names
from hybrid.lexicography.frames import Frames, treebank_propositions
from hybrid.lexicography.tagging import Tagger
from hybrid.lexicography.usage import OTHER, Counts, Usage
from hybrid.lexicography.word_lists import WordLists
from hybrid.lexicography.wordnet import WordNet
from hybrid.overlap import held_out, normalised
from hybrid.roles import is_amr_role, is_numbered
from hybrid.symbolic.tables import write_table
from hybrid.symbolic.templates import is_frame, parse_template
from hybrid.tokens import tokenize

Row = Sequence[object]

# Each corpus with the weight of one of its sentences: gold counts for more than a parser's output.
_CORPORA = {
    "amr/little-prince/train.amr.xz": 4,
    "amr/amr-dictionary/amr-dict-examples.txt": 4,
    "amr/guidelines/amr-guidelines-1_2_5.txt": 4,
    "amr/silver-bamboo/*/main/*.amr.xz": 2,
}
_HELD_OUT = [
    "amr/little-prince/*.amr",
    "mrp-sample/sample/amr/wsj.amr",
    "mrp-sample/pairs/lpps.gold.amr.mrp",
    "drs/boxer-output/sick/sick.silver.amr.xz",
    "drs/pmb-amr-pairs/pairs.amr",
    "syntax/ud-ewt/dev.conllu.xz",
    "syntax/ud-ewt/test.conllu.xz",
]
_TRUSTED_WEIGHT = 6
"""From this weight on, the corpora overrule a word list."""
_EVENT_CLASSES = ("act", "event", "communication", "cognition", "feeling", "state")
_CONCRETE_CLASSES = ("animal", "artifact", "body", "food", "substance")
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
TABLES = (
    "arguments",
    "attachments",
    "classes",
    "concepts",
    "demonyms",
    "inflections",
    "modifiers",
    "names",
    "roles",
    "senses",
    "units",
)


def compile_lexicon(data: Path, wordnet_folder: Path, out: Path) -> None:
    if not (wordnet_folder / "index.sense").is_file():
        raise FileError(
            "WordNet 3.0 is not here; on Debian, install wordnet-base and wordnet-sense-index",
            Place(str(wordnet_folder)),
        )
    wordnet, lists, frames = WordNet(wordnet_folder), WordLists(data), Frames(data)
    usage = count_usage(data, Tagger(data, wordnet), lists, frames)
    write_tables(data, out, wordnet, lists, frames, usage)


def count_usage(data: Path, tag: Tagger, lists: WordLists, frames: Frames) -> Usage:
    stems = defaultdict(set, lists.stems)
    for (lemma, _), own in frames.aliases.items():
        stems[lemma].update(frame[:-3] for frame in own)
    usage, seen = Usage(stems), held_out(find_files(data, _HELD_OUT))
    for propositions, weight in ((frames.examples, 0), (treebank_propositions(data), 1)):
        for proposition in propositions:
            if proposition.frame in frames.arguments and normalised("".join(proposition.words)) not in seen:
                usage.add_proposition(proposition, tag(proposition.words), weight)
    for pattern, weight in _CORPORA.items():
        for graph in (
            graph for path in find_files(data, [pattern]) for graph in formats.load(path, on_error=lambda _: None)
        ):
            if graph.input and normalised(graph.input) not in seen:
                seen.add(normalised(graph.input))
                usage.add_graph(graph, tag([token.form for token in tokenize(graph.input)]), weight)
    return usage


def write_tables(data: Path, out: Path, wordnet: WordNet, lists: WordLists, frames: Frames, usage: Usage) -> None:
    def write(name: str, summary: str, header: str, rows: Iterable[Row]) -> None:
        write_table(
            out / f"{name}.tsv",
            f"{summary}\nCompiled by `hybrid lexicon`. CC BY-SA 4.0; README.md credits the sources.",
            header.split(),
            rows,
        )

    classes, given = wordnet.noun_classes(), names.given_names(data)
    concepts = _Concepts(wordnet, lists, frames, usage, classes).rows
    named = names.names(data, wordnet, given, set(classes))
    usual = {lemma: counts.most_common(1)[0][0] for lemma, counts in wordnet.frequency.items() if lemma.isalpha()}
    write(
        "concepts",
        "The AMR of a word, by lemma and part of speech.",
        "key template source",
        ((key, *row) for key, row in concepts.items()),
    )
    write(
        "senses",
        "The frame of a WordNet synset, or of a verb with a given object or preposition.",
        "key frame source",
        _senses(wordnet, frames, usage, concepts),
    )
    write(
        "arguments",
        "The numbered arguments of each frame.",
        "frame numbers",
        ((frame, " ".join(numbers)) for frame, numbers in frames.arguments.items() if numbers),
    )
    write(
        "roles",
        "The role that a concept gives to a function, preposition or thematic role.",
        "key role source",
        _roles(lists, frames, usage),
    )
    write(
        "modifiers",
        "The role of a concept that modifies a noun, verb or adjective.",
        "key role source",
        _majorities(usage.modifiers, 4, 0.5),
    )
    write(
        "attachments",
        "The role of a preposition, by the kind of its head and by its object.",
        "key role source",
        _majorities(usage.attachments, 6, 0.6),
    )
    write(
        "inflections",
        "The lemma of an irregular form.",
        "form lemma pos",
        (
            (form, lemma, pos)
            for (form, pos), lemma in wordnet.irregular.items()
            if form != lemma and (form + lemma).isalpha()
        ),
    )
    write("units", "The quantity that a unit measures.", "unit template", (lists.units | _EXTRA_UNITS).items())
    write(
        "names", "Names with their types and Wikipedia titles; rank 1 is the likeliest.", "name type title rank", named
    )
    write(
        "demonyms",
        "The place behind a nationality.",
        "adjective place",
        names.demonyms(data, lists.pertainyms, named).items(),
    )
    write(
        "classes",
        "A noun's class; under word.pos, a word's usual part of speech if it is no noun; under word.name, given names.",
        "key class",
        [
            *(pair for pair in classes.items() if pair[0].isalpha()),
            *((f"{lemma}.pos", pos) for lemma, pos in usual.items() if pos != "n"),
            *((f"{name}.name", "given") for name in given),
        ],
    )


def _best(counts: Counter[str]) -> tuple[str, int]:
    return min(counts.items(), key=lambda item: (-item[1], item[0]))


def _source(counts: Counter[str]) -> str:
    return f"corpora {_best(counts)[1]}/{counts.total()}"


def _majorities(table: Counts, least: int, share: float) -> Iterator[tuple[str, str, str]]:
    for key, counts in table.items():
        role, count = _best(counts)
        if (
            count >= least
            and count >= share * counts.total()
            and is_amr_role(role)
            and not re.match(r"op\d|snt|name|domain", role)
        ):
            yield key, f":{role}", _source(counts)


def _roles(lists: WordLists, frames: Frames, usage: Usage) -> Iterator[Row]:
    rows: dict[str, Row] = {
        f"{frame} {role}": (f":{_best(counts)[0]}", "VerbNet") for (frame, role), counts in frames.thematic.items()
    }
    for key, role, source in _majorities(usage.roles, 1, 0.4):
        concept = key.partition(" ")[0]
        if (
            role[4:] in frames.arguments.get(concept, ())
            if is_numbered(role[1:])
            else _best(usage.roles[key])[1] >= _TRUSTED_WEIGHT and not role.endswith("-of")
        ):
            rows[key] = (role, source)
    rows |= {key: (role, "AMR editor") for key, role in lists.prepositions.items() if is_amr_role(role[1:])}
    return ((key, *row) for key, row in rows.items())


def _senses(wordnet: WordNet, frames: Frames, usage: Usage, concepts: dict[str, tuple[str, str]]) -> Iterator[Row]:
    for sense in wordnet.senses:
        # The insect is no flying, whatever the noun most often is.
        if (
            sense.pos == "n"
            and wordnet.noun_class(sense) in _CONCRETE_CLASSES
            and re.fullmatch(r"\S+-\d\d", concepts.get(f"{sense.lemma}.n", ("",))[0])
        ):
            yield f"{sense.lemma}.n.{sense.number:02}", sense.lemma, "WordNet"
        elif classes := frames.sense_classes.get(sense.key):
            fitting = [frame for frame in frames.aliases.get((sense.lemma, "v"), ()) if frames.classes[frame] & classes]
            counts = usage.concepts.get(f"{sense.lemma}.v", Counter())
            best = max(fitting, key=counts.__getitem__, default=None)
            # The mappings have gaps: a word's first sense is not one of its rare frames.
            if best and (sense.number > 1 or 10 * (counts[best] + 1) > counts.total()):
                yield f"{sense.lemma}.v.{sense.number:02}", best, "VerbNet"
    for key, counts in usage.senses.items():
        frame, count = _best(counts)
        usual = concepts.get(key.partition(" ")[0], (frame,))[0]
        if (
            frame != usual
            and frame[:-3] == usual[:-3]
            and frame in frames.arguments
            and count >= _TRUSTED_WEIGHT
            and count >= 0.65 * counts.total()
        ):
            yield key, frame, _source(counts)


class _Concepts:
    """Each word's concept. Sources come least trusted first, and a later one overwrites an earlier."""

    def __init__(
        self, wordnet: WordNet, lists: WordLists, frames: Frames, usage: Usage, classes: dict[str, str]
    ) -> None:
        self.rows: dict[str, tuple[str, str]] = {}
        self._frames, self._classes = frames, classes
        for (lemma, pos), own in frames.aliases.items():
            is_derived = (
                not wordnet.has(lemma, "v") and classes.get(lemma) in _EVENT_CLASSES and lemma not in lists.plain
            )
            if pos != "n" or is_derived:
                self._set(f"{lemma}.{pos}", min(own, key=lambda frame: frame[:-3] != lemma), "PropBank")
        for frame in sorted(frames.arguments):
            if f"{frame[:-3]}.v" not in self.rows and frame[-2] != "9" and not wordnet.has(frame[:-3], "a"):
                self._set(f"{frame[:-3]}.v", frame, "frame list")
        self._from_corpora(usage, "v", 1)
        self._from_lists(wordnet, lists, classes)
        for noun, template in lists.role_nouns.items():
            self._set(f"{noun}.n", template, "word lists")
        for pos in "nar":
            self._from_corpora(usage, pos, 2)
        self._negated(wordnet, usage)
        self.rows = {
            key: row for key, row in self.rows.items() if row[0] != key[:-2] or not key.endswith(".n") or "-" in key
        }

    def _set(self, key: str, template: str, source: str) -> None:
        try:
            parse_template(template)
        except HybridError:
            return
        if (
            all(
                frame in self._frames.arguments or frame.endswith("-91")
                for frame in re.findall(r"[^\s(]+-\d\d\b", template)
            )
            and " " not in key
        ):
            self.rows[key] = (template, source)

    def _from_corpora(self, usage: Usage, pos: str, least: int) -> None:
        for key, counts in usage.concepts.items():
            template, count = _best(counts)
            if not key.endswith(f".{pos}") or not key[0].isalpha():
                continue
            if template == OTHER:
                if count >= _TRUSTED_WEIGHT:
                    self.rows.pop(key, None)
            elif count >= (_TRUSTED_WEIGHT if self.rows.get(key, ("", ""))[1] == "word lists" else least) and (
                pos != "v" or is_frame(template.split()[0])
            ):
                is_actor = self._classes.get(key[:-2]) == "person" and pos == "n" and key[:-2].endswith(("er", "or"))
                self._set(
                    key,
                    f"person :ARG0-of {template}"
                    if is_actor and is_frame(template) and " " not in template
                    else template,
                    _source(counts),
                )
                verb, _, particle = key[:-2].partition("-")
                if (
                    pos == "v"
                    and particle
                    and count >= _TRUSTED_WEIGHT
                    and particle in ("after", "for", "upon", "with", "across")
                ):
                    self._set(f"{verb}+{particle}.v", template, _source(counts))

    def _from_lists(self, wordnet: WordNet, lists: WordLists, classes: dict[str, str]) -> None:
        for noun, (verb, is_actor) in lists.derived.items():
            if noun != verb and noun not in lists.plain and (frame := self.rows.get(f"{verb}.v")):
                if is_actor and classes.get(noun) == "person":
                    self._set(f"{noun}.n", f"person :ARG0-of {frame[0].split()[0]}", "derivations")
                elif not is_actor and classes.get(noun) in _EVENT_CLASSES:
                    self._set(f"{noun}.n", frame[0], "derivations")
        for adjective, noun in lists.pertainyms.items():
            if (
                adjective.islower()
                and " " not in noun
                and len(commonprefix([adjective, noun])) >= 4
                and f"{adjective}.a" not in self.rows
            ):
                self._set(f"{adjective}.a", self.rows.get(f"{noun}.n", (noun,))[0], "pertainyms")
        for compound in sorted(lists.compounds):
            if wordnet.has(compound, "n"):
                self._set(f"{compound}.n", compound, "concept list")
        for word, template in lists.verbalisations.items():
            for pos in [pos for pos in "na" if wordnet.has(word, pos)] or "n":
                self._set(f"{word}.{pos}", template, "word lists")
        for phrase, template in lists.light_verbs.items():
            self._set(f"{phrase}.v", template, "word lists")

    def _negated(self, wordnet: WordNet, usage: Usage) -> None:
        """*Unkind* is *kind* with a polarity, wherever WordNet has both and the corpora say nothing."""
        for lemma in wordnet.frequency:
            match = re.fullmatch(
                r"(?:un|non-?|in(?=[a-z]+(?:ble|ent|ate|ive)$)|im(?=[mp])|il(?=l)|ir(?=r))([a-z]{4,})", lemma
            )
            if match and wordnet.has(lemma, "a") and wordnet.has(match[1], "a") and f"{lemma}.a" not in self.rows:
                participle = (
                    self.rows.get(f"{wordnet.lemma(match[1], 'v', inflected=True)}.v")
                    if match[1].endswith("ed")
                    else None
                )
                base = (self.rows.get(f"{match[1]}.a") or participle or (match[1],))[0]
                if ":polarity" not in base:
                    self._set(f"{lemma}.a", f"{base} :polarity -", "negative prefix")
