"""The sentences of a file: running text, lines, CoNLL-U or graphs."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterable, Iterator

from hybrid import formats
from hybrid.documents import PIECE, split_sentences
from hybrid.errors import GraphError, HybridError, Place, UsageError
from hybrid.files import display_name, read_lines, read_pieces
from hybrid.sentence import Sentence

SOURCES = ("text", "lines", "conllu", "mrp")

Item = Sentence | HybridError


def read_sentences(path: str, source: str = "text", encoding: str = "utf-8") -> Iterator[Item]:
    """Each sentence, or the error in its stead. Only those of CoNLL-U and of graphs have ids."""
    name = display_name(path)
    if source == "mrp":
        return _of_graphs(path, encoding)
    if source == "conllu":
        return _of_conllu(read_lines(path, encoding), name)
    if source == "lines":
        return _of_lines(read_lines(path, encoding), name)
    if path == "-" and sys.stdin.isatty():
        return _of_typing(read_lines(path, encoding), name)
    return _of_text(read_pieces(path, encoding, PIECE), name)


def sentences_of_text(text: str, source: str, name: str) -> Iterable[Item]:
    """As `read_sentences`, for text that is in no file. A blank text counts as one sentence."""
    if source == "mrp":
        raise UsageError("--from mrp reads a file or standard input, not --text")
    read = {"text": _of_text, "lines": _of_lines, "conllu": _of_conllu}[source]
    return read(io.StringIO(text, newline=""), name) if text.strip() else [Sentence(text, place=Place(name))]


def _of_text(pieces: Iterable[str], name: str) -> Iterator[Item]:
    return (sentence._replace(id=None) for sentence in split_sentences(pieces, name))


def _of_typing(lines: Iterable[str], name: str) -> Iterator[Item]:
    """Someone who types a line wants its graphs now, and not once the next line shows where the sentence ends."""
    start = 0
    for number, line in enumerate(lines, 1):
        for sentence in split_sentences(line):
            yield Sentence(sentence.text, place=Place(name, number), offset=start + (sentence.offset or 0))
        start += len(line)


def _of_lines(lines: Iterable[str], name: str) -> Iterator[Item]:
    texts = enumerate(map(str.strip, lines), 1)
    return (Sentence(text, place=Place(name, number)) for number, text in texts if text)


def _of_conllu(lines: Iterable[str], name: str) -> Iterator[Item]:
    from hybrid.formats.conllu import scan_syntax

    for place, syntax in scan_syntax(lines, name):
        yield syntax if isinstance(syntax, HybridError) else Sentence(syntax.text, syntax.id, place, syntax)


def _of_graphs(path: str, encoding: str) -> Iterator[Item]:
    for place, graph in formats.scan(path, encoding=encoding):
        if isinstance(graph, HybridError):
            yield graph
        elif graph.input is None:
            yield GraphError("the graph has no sentence to parse", place)
        else:
            yield Sentence(graph.input, graph.id or None, place)
