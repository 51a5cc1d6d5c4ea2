"""Reading a file that may hold graphs or DRSs, and finding each graph's gold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, tee

from hybrid import formats
from hybrid.drs import reading as drs_reading
from hybrid.drs.structure import Drs
from hybrid.errors import DrsError, FileError, GraphError, HybridError, Place
from hybrid.files import FilePath, display_name, read_lines
from hybrid.formats.bundles import is_bundle
from hybrid.formats.reading import scan_lines
from hybrid.graph import Graph
from hybrid.scoring.sides import Entry, keyed, read_side

Scanned = tuple[Place, Graph | Drs | HybridError]
_Reader = Callable[[Iterator[str]], Iterator[Scanned]]

_TRIED = 20


def scan(path: FilePath, encoding: str = "utf-8") -> Iterator[Scanned]:
    """Each graph or DRS with its place, or the error in its stead.

    Some notations of the two start alike, so the kind is the one whose reader can read an item.
    """
    if is_bundle(path):
        return formats.scan(path, encoding=encoding)
    name, (drs_trial, graph_trial, lines) = display_name(path), tee(read_lines(path, encoding), 3)
    readers: list[_Reader] = [partial(drs_reading.scan, file=name), partial(scan_lines, path=path)]
    recognising = []
    for reader, trial in zip(readers, (drs_trial, graph_trial), strict=True):
        with suppress(DrsError, GraphError):
            if any(not isinstance(item, HybridError) for _, item in islice(reader(trial), _TRIED)):
                return reader(lines)
            recognising.append(reader)
    if not recognising:
        raise FileError("expected graphs or DRSs; `hybrid parse` makes graphs of sentences", Place(name))
    return recognising[0](lines)


def find_gold(items: Iterable[Scanned], gold_path: FilePath, encoding: str = "utf-8") -> Sequence[Graph | None]:
    """The gold graph of each item that has one, paired as the scorer pairs them."""
    gold = read_side("gold", gold_path, encoding)
    entries = [Entry(place, item if isinstance(item, Graph) else None) for place, item in items]
    frameworks = {graph.framework for _, graph in gold if graph}
    if not frameworks:
        raise GraphError("there are no gold graphs", Place(display_name(gold_path)))
    # Graphs of other frameworks are passed over, unless there are only such, which `keyed` refuses.
    others = {id(entry) for entry in entries if entry.graph and entry.graph.framework not in frameworks}
    gold_keys, keys = keyed(gold, [entry for entry in entries if id(entry) not in others] or entries)
    found = {id(entry): gold_keys[key].graph for key, entry in keys.items() if key in gold_keys}
    return [found.get(id(entry)) for entry in entries]
