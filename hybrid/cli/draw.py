"""`hybrid draw`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from pathlib import Path

from hybrid.cli.arguments import add_input, number_from
from hybrid.cli.console import progress, tell
from hybrid.drawing import html, sources, svg
from hybrid.drawing.pictures import WIDTH, description, draw, heading
from hybrid.drawing.svg import Picture
from hybrid.drs.structure import Drs
from hybrid.errors import FileError, HybridError, OnError, Place, UsageError
from hybrid.files import display_name
from hybrid.graph import Graph
from hybrid.output import open_output

Drawn = tuple[Graph | Drs, Picture]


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
        drawn = list(progress(islice(_drawn(path, arguments, on_error), arguments.first), "pictures"))
        if not drawn:
            raise FileError("there is nothing to draw", Place(display_name(path)))
        title = Path(display_name(path)).name
        file.write(_page(drawn, title) if suffix.startswith(".htm") else _sheet(drawn, title))


def _drawn(path: str, arguments: Namespace, on_error: OnError) -> Iterator[Drawn]:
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


def _page(drawn: list[Drawn], title: str) -> str:
    figures = (html.figure(heading(item), picture.document(description(item))) for item, picture in drawn)
    return html.page(title, "".join(figures))


def _sheet(drawn: list[Drawn], title: str) -> str:
    """Several pictures stand one below the other, each under its name."""
    if len(drawn) == 1:
        return drawn[0][1].document(description(drawn[0][0]))
    return svg.stacked((svg.titled(heading(item), picture) for item, picture in drawn), 36).document(title)
