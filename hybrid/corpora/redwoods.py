"""EDS from the [incr tsdb()] profiles of Redwoods, through PyDelphin."""

from __future__ import annotations

import re
import tarfile
import warnings
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from hybrid.corpora.analysis import Analysis, TaggedToken
from hybrid.corpora.unknown_words import known_form
from hybrid.errors import needing_extra
from hybrid.files import FilePath, reading
from hybrid.graph import Anchor, Edge, Graph, Node

with needing_extra("corpus"):
    from delphin import derivation, eds, tokens, tsdb
    from delphin.codecs import simplemrs
    from delphin.exceptions import PyDelphinException

_DAMAGE = (tarfile.TarError, PyDelphinException, LookupError, RuntimeError, ValueError)
_TABLES = ("relations", "item", "parse", "preference", "result")
# The Grammar Markup Language of the Wikipedia and blog profiles, as in ⌊/italics/⌋ and ⌊=Heading¦2=⌋.
_MARKUP = re.compile(r"⌊[^⌊⌋]⌋|⌊.|(?:¦[^⌊⌋]*)?.⌋")
_TOKEN_OFFSET = re.compile(r'\+(?:FROM|TO) (?:#\d+=)?\\*"(\d+)')


class _Item(NamedTuple):
    id: str
    text: str
    is_grammatical: bool
    lattice: str
    derivation: str
    mrs: str


class _Unusable(Exception):
    """The reason for leaving an item out."""


def analyses(profile: FilePath, dropped: Counter[str] | None = None) -> Iterator[Analysis]:
    """The preferred analysis of each item of a profile, which is a folder or a tar archive of one.

    `dropped` counts the analysed items that are left out, by their reason.
    """
    dropped = Counter() if dropped is None else dropped
    for item in _items(profile):
        try:
            yield _analysis(item)
        except _Unusable as reason:
            dropped[str(reason)] += 1


def _items(profile: FilePath) -> list[_Item]:
    with reading(profile, "an [incr tsdb()] profile", *_DAMAGE), _as_folder(Path(profile)) as folder:
        select = tsdb.Database(folder).select_from
        sentences = {id: rest for id, *rest in select("item", ("i-id", "i-input", "i-wf"))}
        parses = {id: rest for id, *rest in select("parse", ("parse-id", "i-id", "p-input"))}
        # A later version of an annotator's choice replaces an earlier one.
        choices = select("preference", ("parse-id", "result-id", "t-version"))
        preferred = {parse: result for parse, result, _ in sorted(choices, key=lambda row: int(row[2] or 0))}
        items = []
        for parse, result, tree, mrs in select("result", ("parse-id", "result-id", "derivation", "mrs")):
            if preferred.get(parse, "0") == result:
                id, lattice = parses[parse]
                text, judgement = sentences[id]
                items.append(_Item(id, text or "", judgement != "0", lattice or "", tree or "", mrs or ""))
        return items


@contextmanager
def _as_folder(profile: Path) -> Iterator[Path]:
    if profile.is_dir():
        yield profile
        return
    with tarfile.open(profile) as tar, TemporaryDirectory() as folder:
        for member in tar:
            name = PurePath(member.name).name
            if name.removesuffix(".gz") in _TABLES and member.isfile() and (source := tar.extractfile(member)):
                with open(Path(folder, name), "xb") as copy:
                    copyfileobj(source, copy)
        yield Path(folder)


def _analysis(item: _Item) -> Analysis:
    if not item.is_grammatical:
        raise _Unusable("marked ungrammatical")
    try:
        with warnings.catch_warnings(action="ignore"):
            mrs = simplemrs.decode(item.mrs)
            structure = eds.from_mrs(mrs, predicate_modifiers=True)
        tree, lattice = derivation.from_string(item.derivation), tokens.YYTokenLattice.from_string(item.lattice)
    except (PyDelphinException, LookupError, ValueError, StopIteration):
        raise _Unusable("with an analysis that PyDelphin cannot convert") from None
    text = _CleanText(item.text)
    offsets = (
        [int(each) for token in leaf.tokens for each in _TOKEN_OFFSET.findall(token.tfs)] for leaf in tree.terminals()
    )
    entries = [text.move(min(own), max(own)) for own in offsets if own]
    signatures = [{role: value[0] for role, value in each.args.items() if role != "CARG"} for each in mrs.rels]
    return Analysis(_graph(item.id, structure, text), _tokens(lattice, text), entries, signatures)


def _graph(id: str, structure: Any, text: _CleanText) -> Graph:
    numbers = {node.id: number for number, node in enumerate(structure.nodes)}
    nodes = []
    for number, node in enumerate(structure.nodes):
        start, end = text.move(node.cfrom, node.cto)
        if node.cfrom < 0 or node.cto > text.original_length or start >= end:
            raise _Unusable("with a node whose span is empty or outside the text")
        properties = () if node.carg is None else (("carg", node.carg),)
        nodes.append(Node(number, known_form(node.predicate), properties, ((start, end),)))
    edges = tuple(Edge(numbers[source], numbers[target], role) for source, role, target in structure.edges)
    tops = () if structure.top is None else (numbers[structure.top],)
    return Graph("eds", tuple(nodes), edges, tops, id, text.text)


def _tokens(lattice: Any, text: _CleanText) -> list[TaggedToken]:
    found = []
    for token in lattice.tokens:
        start, end = text.move(*token.lnk.data) if token.lnk else (0, 0)
        if _letters(_MARKUP.sub("", token.form)) != _letters(text.text[start:end]):
            raise _Unusable("whose tokens do not match the text")
        if start < end:
            found.append(TaggedToken(start, end, token.pos[0][0] if token.pos else "_"))
    return sorted(set(found))


def _letters(form: str) -> str:
    return "".join(filter(str.isalnum, form)).casefold()


class _CleanText:
    """An item's text without its markup and repeated white space."""

    def __init__(self, original: str) -> None:
        marked = {index for match in _MARKUP.finditer(original) for index in range(*match.span())}
        self._kept: list[int] = []
        for index, char in enumerate(original):
            follows_word = bool(self._kept) and not original[self._kept[-1]].isspace()
            if index not in marked and (follows_word or not char.isspace()):
                self._kept.append(index)
        self.text = re.sub(r"\s", " ", "".join(original[index] for index in self._kept)).rstrip()
        self.original_length = len(original)

    def move(self, start: int, end: int) -> Anchor:
        start, end = bisect_left(self._kept, start), bisect_left(self._kept, end)
        covered = self.text[start:end]
        return start + len(covered) - len(covered.lstrip()), start + len(covered.rstrip())
