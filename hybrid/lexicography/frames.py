"""AMR's frames, with what PropBank, VerbNet and SemLink say of them."""

from __future__ import annotations

import json
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from hybrid.files import read_lines
from hybrid.lexicography.votes import Votes

_ALIAS_POS = {"v": "v", "n": "n", "j": "a"}
_PMB_NAMES = {"Cause": "Causer", "Initial-Location": "Source", "Trajectory": "Path"}


class Proposition(NamedTuple):
    """A predicate in a sentence, with the first token of each argument."""

    words: list[str]
    frame: str
    position: int
    arguments: list[tuple[str, int]]


class Frames:
    def __init__(self, data: Path) -> None:
        lexical = data / "lexical"
        self.arguments = {
            line.split()[0]: sorted(set(re.findall(r"\bARG(\d):", line)))
            for line in read_lines(lexical / "isi-lists/propbank-amr-frames-arg-descr.txt.xz")
            if line.strip()
        }
        self.aliases: dict[tuple[str, str], list[str]] = defaultdict(list)
        """From a lemma and a part of speech to its frames, in PropBank's order."""
        self.thematic: dict[tuple[str, str], Votes] = defaultdict(Votes)
        """For a frame and a thematic role, the numbered arguments that the sources give it."""
        self.classes: dict[str, set[str]] = defaultdict(set)
        """From a frame to its VerbNet classes."""
        self.examples: list[Proposition] = []
        for root in _documents(lexical / "propbank/frames.tar.xz"):
            for roleset in root.iter("roleset"):
                if (frame := _amr_name(roleset.attrib["id"])) in self.arguments:
                    self._read(frame, roleset)
        for roleset, classes in json.loads("".join(read_lines(lexical / "semlink/pb-vn2.json.xz"))).items():
            for verb_class, roles in classes.items() if (frame := _amr_name(roleset)) in self.arguments else ():
                self.classes[frame].add(_class_number(verb_class))
                for argument, role in roles.items():
                    self._count_role(frame, role, argument[3:])
        self.sense_classes: dict[str, set[str]] = defaultdict(set)
        """From a WordNet sense key to its VerbNet classes."""
        for root in _documents(lexical / "verbnet/verbnet3.4.tar.xz"):
            for key in (key for member in root.iter("MEMBER") for key in member.get("wn", "").split()):
                self.sense_classes[key.lstrip("?")].add(_class_number(root.attrib["ID"]))

    def _read(self, frame: str, roleset: ElementTree.Element) -> None:
        for alias in roleset.iter("alias"):
            if alias.text and alias.get("pos") in _ALIAS_POS:
                self.aliases[alias.text.lower().replace("_", "-"), _ALIAS_POS[alias.attrib["pos"]]].append(frame)
        for role in roleset.iter("role"):
            for link in role.iter("rolelink"):
                if link.get("resource") == "VerbNet" and link.text:
                    self.classes[frame].add(_class_number(link.get("class", "")))
                    self._count_role(frame, link.text, role.get("n", ""))
        for example in roleset.iter("example"):
            words, relation = (example.findtext("text") or "").split(), example.find("propbank/rel")
            position = (relation.get("relloc", "") if relation is not None else "").split()
            starts = [(argument.get("type", ""), argument.get("start", "")) for argument in example.iter("arg")]
            if position and position[0].isdecimal() and int(position[0]) < len(words):
                arguments = [
                    (role, int(start)) for role, start in starts if start.isdecimal() and int(start) < len(words)
                ]
                self.examples.append(Proposition(words, frame, int(position[0]), arguments))

    def _count_role(self, frame: str, role: str, number: str) -> None:
        name = role.strip().replace("_", "-").title()
        if number in self.arguments[frame] and re.fullmatch(r"[A-Za-z-]+", name):
            self.thematic[frame, _PMB_NAMES.get(name, name)][f"ARG{number}"] += 1


def treebank_propositions(data: Path) -> Iterator[Proposition]:
    """The training part of PropBank over the English Web Treebank."""
    for record in map(json.loads, read_lines(data / "syntax/propbank-ewt/train.jsonl.xz")):
        for predicate in record["predicates"]:
            arguments = [(argument["role"], argument["first"] - 1) for argument in predicate["args"]]
            yield Proposition(record["tokens"], _amr_name(predicate["roleset"]), predicate["token"] - 1, arguments)


def _amr_name(roleset: str) -> str:
    return roleset.replace("_", "-").replace(".", "-")


def _class_number(name: str) -> str:
    """`give-13.1-1` and `13.1` are one class."""
    return match[0] if (match := re.search(r"\d+(?:\.\d+)*", name)) else name


def _documents(archive: Path) -> Iterator[ElementTree.Element]:
    with tarfile.open(archive) as tar:
        texts = {
            member.name: file.read()
            for member in tar
            if member.name.endswith(".xml") and (file := tar.extractfile(member))
        }
    return (ElementTree.fromstring(texts[name]) for name in sorted(texts))
