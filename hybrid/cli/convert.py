"""`hybrid convert`"""

from __future__ import annotations

import warnings
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from hybrid import formats
from hybrid.cli.arguments import add_drs_options, add_inputs, chosen, given_text
from hybrid.cli.batch import Entry, Job, add_batch_options, entries, heading, input_paths, write_results
from hybrid.cli.console import tell
from hybrid.conversion import Converter, Steps
from hybrid.drs.reading import Source, split
from hybrid.errors import DrsError, HybridError, LimitError, OnError, Place
from hybrid.files import display_name, read_lines
from hybrid.graph import Graph


def add_arguments(command: ArgumentParser) -> None:
    add_inputs(command)
    command.add_argument("--text", help="convert this DRS instead of a file")
    add_drs_options(command)
    command.add_argument("--tables", metavar="FOLDER", help="relabel tables to use instead of the shipped ones")
    command.add_argument("--relabel", action=BooleanOptionalAction, default=True, help="apply the relabel tables")
    command.add_argument("--wiki", action=BooleanOptionalAction, default=True, help="give names a :wiki")
    command.add_argument("--spotlight", metavar="URL", help="send sentences to this DBpedia Spotlight annotate address")
    command.add_argument("--explain", action="store_true", help="show each step, and the rule or row behind each node")
    command.add_argument("--to", choices=formats.FORMATS, default="penman", help="default: penman")
    add_batch_options(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    def read(path: str) -> Iterator[Source | str]:
        return split(read_lines(path, arguments.encoding), arguments.notation, file=display_name(path))

    paths = input_paths(arguments)
    writer = formats.Writer(arguments.to, alignments=arguments.alignments)
    writer.check(["amr"])
    converter = Converter(**chosen(arguments, "lexicon", "tables", "relabel", "wiki", "spotlight"))
    shown_by = None if arguments.explain else writer
    work = partial(_convert, converter, arguments.notation, shown_by)
    items: Iterable[Entry[Source | str]] = entries(paths, read, _id) if paths else [Entry(given_text(arguments))]
    job = Job(items, _length, work, shown_by, converter.blueprint.edition)
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: tell(message)
        write_results(job, arguments, on_error)


def _length(item: Source | str) -> int:
    return len(item if isinstance(item, str) else item.item.source)


def _id(item: Source | str) -> str | None:
    assert isinstance(item, Source)
    # In XML alone the id is inside the item.
    return item.read()[0].item if item.notation == "xml" else item.item.id


def _convert(
    converter: Converter, notation: str | None, writer: formats.Writer | None, chunk: list[Entry[Source | str]]
) -> Iterator[str | HybridError]:
    converted = converter.attempt(entry.item for entry in chunk if not isinstance(entry.item, str))
    for entry in chunk:
        item = entry.item
        steps = _attempt_text(converter, item, notation) if isinstance(item, str) else next(converted)
        if isinstance(steps, HybridError):
            yield steps
        elif writer is None:
            yield _explained(steps, Place("--text") if isinstance(item, str) else item.place)
        else:
            yield entry.encode(writer, _anchored(steps) if writer.alignments else steps.result)


def _explained(steps: Steps, place: Place) -> str | HybridError:
    try:
        return f"{heading(steps.drs.id, steps.drs.text)}\n{steps}\n"
    except LimitError as error:
        return error.within(place)


def _anchored(steps: Steps) -> Graph:
    graph = steps.result
    pairs = zip(graph.nodes, steps.wikified.nodes, strict=True)
    return replace(graph, nodes=tuple(node._replace(anchors=source.anchors) for node, source in pairs))


def _attempt_text(converter: Converter, text: str, notation: str | None) -> Steps | HybridError:
    try:
        return converter.explain(text, notation)
    except (DrsError, LimitError) as error:
        return error.within(Place("--text"))
