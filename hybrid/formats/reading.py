"""Reading a file of graphs in whatever format it has."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import TypeVar

from hybrid.errors import FileError, GraphError, HybridError, LimitError, OnError, Place, UsageError
from hybrid.files import FilePath, display_name, read_lines
from hybrid.formats import bundles, conllu, eds, mrp, penman, sdp, ucca
from hybrid.formats.items import Scan, attempt
from hybrid.formats.words import with_text
from hybrid.graph import FLAVORS, Graph
from hybrid.streams import successes

T = TypeVar("T")

_MODULES = {"mrp": mrp, "penman": penman, "sdp": sdp, "eds": eds, "ucca": ucca, "conllu": conllu}
READABLE = tuple(_MODULES)

# How the first line that is no comment starts.
_OPENINGS = {
    "penman": re.compile(r"\("),
    "ucca": re.compile(r"<"),
    "eds": re.compile(r"""(?:#[^\s{]+\s*)?\{(?:\s*[^\s"'{}]*:|\s*\()"""),
    "mrp": re.compile(r"\{"),
    "sdp": re.compile(r"#SDP 20\d\d$|1(?:\t[^\t]*){3}\t[+-]\t[+-](?:\t|$)"),
    "conllu": re.compile(r"# framework = (?:dm|psd)$|[0-9][0-9.-]*\t"),
}


def scan(
    path: FilePath,
    *,
    format: str | None = None,
    framework: str | None = None,
    sentences: FilePath | None = None,
    encoding: str = "utf-8",
) -> Scan:
    """Each graph of a file with its place, or the error in its stead. `load` describes the options."""
    if format not in (None, *READABLE):
        raise UsageError.unknown("format to read", format, READABLE)
    if framework not in (None, *FLAVORS):
        raise UsageError.unknown("framework", framework, FLAVORS)
    if bundles.is_bundle(path):
        results = scan_bundle(path, ucca.scan, encoding)
    else:
        results = scan_lines(read_lines(path, encoding), path, format, framework)
    return results if sentences is None else _with_sentences(results, _read_sentences(sentences, encoding))


def load(
    path: FilePath,
    *,
    format: str | None = None,
    framework: str | None = None,
    sentences: FilePath | None = None,
    encoding: str = "utf-8",
    on_error: OnError | None = None,
) -> Iterator[Graph]:
    """The graphs of a file, or of a folder or an archive of UCCA's XML.

    The `format` is told from the text, and the `framework` of SDP or CoNLL-U from the labels, unless they are given.
    `sentences` is a file with an id, a tab and a sentence on each line, for formats that hold no running text.
    The error of a bad graph goes to `on_error` or, without one, is raised after the last graph.
    """
    results = scan(path, format=format, framework=framework, sentences=sentences, encoding=encoding)
    return successes((result for _, result in results), on_error)


def scan_bundle(
    path: FilePath, scan_file: Callable[[Iterable[str], str], Iterator[tuple[Place, T | HybridError]]], encoding: str
) -> Iterator[tuple[Place, T | HybridError]]:
    """The items of each XML file in a folder or an archive. A file that cannot be read costs no other."""
    for name, lines in bundles.xml_files(path, encoding):
        try:
            yield from scan_file(lines, name)
        except (FileError, LimitError) as error:
            yield error.place, error


def scan_lines(lines: Iterator[str], path: FilePath, format: str | None = None, framework: str | None = None) -> Scan:
    """Like `scan`, for a file that is open already."""
    head = []
    while format is None:
        if (line := next(lines, None)) is None:
            return
        head.append(line)
        start = line.strip()
        format = next((name for name, opening in _OPENINGS.items() if opening.match(start)), None)
        if format is None and start[:1] not in ("", "#"):
            cause = f"expected graphs in MRP, PENMAN, SDP, EDS, UCCA's XML or CoNLL-U, found {start[:30]!r}"
            raise GraphError(
                f"{cause}; if only this line is damaged, name the format with --from or format=",
                Place(display_name(path), len(head)),
            )
    hint = {"framework": framework} if format in ("sdp", "conllu") else {}
    yield from _MODULES[format].scan(chain(head, lines), display_name(path), **hint)


def _read_sentences(path: FilePath, encoding: str) -> dict[str, str]:
    texts = {}
    for number, line in enumerate(read_lines(path, encoding), 1):
        id, tab, text = line.rstrip().partition("\t")
        if tab:
            texts[id.strip()] = text
        elif id.strip()[:1] not in ("", "#"):
            raise FileError("expected an id, a tab and a sentence", Place(display_name(path), number))
    return texts


def _with_sentences(results: Scan, texts: Mapping[str, str]) -> Scan:
    for place, result in results:
        if isinstance(result, HybridError) or not (result.textless or result.input is None):
            yield place, result
        elif result.id and result.id in texts:
            yield attempt(place, with_text, result, texts[result.id])
        else:
            yield place, GraphError("the file of sentences has none with this id", place)
