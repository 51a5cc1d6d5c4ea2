"""`hybrid parse`"""

from __future__ import annotations

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from hybrid import formats
from hybrid.cli.arguments import add_inputs, add_parsing_options, given_text
from hybrid.cli.batch import Entry, Job, add_batch_options, entries, executor_for, heading, input_paths, write_results
from hybrid.cli.console import progress
from hybrid.cli.sources import SOURCES, Item, read_sentences, sentences_of_text
from hybrid.errors import GraphError, HybridError, OnError
from hybrid.parser import CHUNK_CHARACTERS, CHUNK_SENTENCES, Parser, make_request
from hybrid.sentence import Parse, Request, Sentence
from hybrid.streams import successes
from hybrid.workers import map_chunks

_VIEWS = ("actions", "drs")


def add_arguments(command: ArgumentParser) -> None:
    add_inputs(command)
    command.add_argument("--text", help="parse this text instead of a file")
    frameworks = "dm, psd, eds, ucca or amr; a list with commas; or all (default: amr, or what --to needs)"
    command.add_argument("-f", "--framework", help=frameworks)
    sources = (
        "text: running text (the default); lines: one sentence a line; conllu: your own words and trees; "
        "mrp: the ids and sentences of graphs"
    )
    command.add_argument("--from", dest="source", choices=SOURCES, default="text", help=sources)
    add_parsing_options(command)
    command.add_argument("--wiki", action=BooleanOptionalAction, default=True, help="give an AMR's names a :wiki")
    command.add_argument("--to", choices=(*formats.FORMATS, *_VIEWS), help="default: penman for AMR, else mrp")
    add_batch_options(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    request, writer = _request_and_writer(arguments)
    if paths := input_paths(arguments):
        read = partial(read_sentences, source=arguments.source, encoding=arguments.encoding)
        items = entries(paths, read, _id if arguments.source in ("conllu", "mrp") else None)
    else:
        items = entries(["--text"], lambda name: sentences_of_text(given_text(arguments), arguments.source, name))
    parser = Parser(arguments.model, device=arguments.device)
    if arguments.jobs == 1 and arguments.scheduler is None:
        parser.pipeline.check(request)
    edition = parser.blueprint.edition if parser.blueprint else 0
    in_folder = arguments.to == "ucca" and formats.is_folder(arguments.output) and not arguments.resume
    work = partial(_parse, parser, request, formats.Writer("mrp") if in_folder else writer)
    job = Job(items, _length, work, writer, edition, (CHUNK_SENTENCES, CHUNK_CHARACTERS))
    (_write_passages if in_folder else write_results)(job, arguments, on_error)


def _write_passages(job: Job[Item], arguments: Namespace, on_error: OnError) -> None:
    with executor_for(arguments) as executor:
        texts = successes(chain.from_iterable(map_chunks(job.work, job.chunks(), executor)), on_error)
        formats.dump_passages(progress(map(formats.mrp.decode, texts), "graphs"), arguments.output, on_error=on_error)


def _request_and_writer(arguments: Namespace) -> tuple[Request, formats.Writer | None]:
    checked = partial(make_request, mode=arguments.mode, erg=arguments.erg, wiki=arguments.wiki)
    if arguments.to in _VIEWS:
        request = checked("amr" if arguments.framework is None else arguments.framework)
        return request._replace(derivations=True) if arguments.to == "actions" else Request((), drs=True), None
    default = formats.Writer(arguments.to or "penman").frameworks[0]
    request = checked(default if arguments.framework is None else arguments.framework)
    format = arguments.to or ("penman" if request.frameworks == ("amr",) else "mrp")
    writer = formats.Writer(format, alignments=arguments.alignments)
    writer.check(request.frameworks)
    return request._replace(syntax=writer.uses_syntax), writer


def _id(item: Item) -> str | None:
    return item.id if isinstance(item, Sentence) else None


def _length(item: Item) -> int:
    return len(item.text) if isinstance(item, Sentence) else 0


def _parse(
    parser: Parser, request: Request, writer: formats.Writer | None, chunk: list[Entry[Item]]
) -> Iterator[str | HybridError]:
    sentences = [
        item._replace(id=id or item.id or str(number)) for item, number, id, _ in chunk if isinstance(item, Sentence)
    ]
    results = parser.run(sentences, request)
    for entry in chunk:
        result = next(results) if isinstance(entry.item, Sentence) else entry.item
        if isinstance(result, HybridError):
            yield result
        elif writer is None:
            yield from _views(result)
        else:
            yield from (entry.encode(writer, graph, result.syntax) for graph in result.graphs.values())


def _views(result: Parse) -> Iterator[str | HybridError]:
    if result.drs is not None:
        from hybrid.drs import outline  # the other outputs start sooner without

        id, text = result.sentence.id, result.sentence.text
        yield f"{heading(id, text)}\n{outline.write(replace(result.drs, id=id))}\n"
    for name in result.graphs:
        if result.derivations and name in result.derivations:
            yield f"{result.derivations[name]}\n"
        else:
            cause = f"the rules made the {name} graph, so it has no actions; use --mode neural or hybrid"
            yield GraphError(cause, result.sentence.place)
