"""`hybrid draw`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from pathlib import Path

from hybrid.cli.arguments import add_input, number_from
from hybrid.cli.console import progress, tell
from hybrid.drawing import sheets, sources
from hybrid.drawing.pictures import WIDTH, draw
from hybrid.drs.structure import Drs
from hybrid.errors import FileError, HybridError, OnError, Place, UsageError
from hybrid.files import display_name
from hybrid.graph import Graph
from hybrid.output import open_output


def add_arguments(command: ArgumentParser) -> None:
    add_input(command)
    command.add_argument("-o", "--output", default="-", metavar="OUT", help="OUT.svg or OUT.html (default: print SVG)")
    command.add_argument("--gold", metavar="FILE", help="mark what is wrong and what is missing against these graphs")
    command.add_argument("--id", action="append", help="draw only the item with this id; may be repeated")
    command.add_argument("--first", type=number_from(1, 10**9), metavar="N", help="draw only the first N")
    command.add_argument(
        "--width", type=number_from(200, 10**9), default=WIDTH, metavar="PIXELS", help=f"to aim at (default: {WIDTH})"
    )


def run(arguments: Namespace, on_error: OnError) -> None:
    path, suffix = arguments.file, Path(arguments.output).suffix.lower()
    if suffix not in ("", ".svg", ".html", ".htm"):
        raise UsageError(f"cannot write {suffix}; name a .svg or a .html file", Place(arguments.output))
    with open_output(arguments.output, [path, arguments.gold]) as file:
        drawn = iter(progress(islice(_drawn(path, arguments, on_error), arguments.first), "pictures"))
        if (first := next(drawn, None)) is None:
            raise FileError("there is nothing to draw", Place(display_name(path)))
        pieces = sheets.page if suffix.startswith(".htm") else sheets.sheet
        file.writelines(pieces(chain([first], drawn), Path(display_name(path)).name))


def _drawn(path: str, arguments: Namespace, on_error: OnError) -> Iterator[sheets.Drawn]:
    items: Iterable[sources.Scanned] = sources.scan(path, arguments.encoding)
    golds: Iterable[Graph | None] = repeat(None)
    if arguments.gold:
        items = list(items)
        if any(isinstance(item, Drs) for _, item in items):
            raise UsageError("--gold compares graphs, not DRSs; `hybrid convert` makes graphs of them")
        golds = sources.find_gold(items, arguments.gold, arguments.encoding)
    unseen = dict.fromkeys(arguments.id or ())
    for (place, item), gold in zip(items, golds, strict=False):
        if arguments.id and place.item not in arguments.id:
            continue
        unseen.pop(place.item, None)
        if isinstance(item, HybridError):
            on_error(item)
            continue
        if arguments.gold and gold is None:
            tell(f"{place}: no gold graph, so drawn without marks")
        try:
            yield item, draw(item, gold=gold, width=arguments.width)
        except HybridError as error:
            on_error(error.within(place))
    for name in unseen:
        on_error(UsageError(f"no item has the id {name!r}", Place(display_name(path))))
