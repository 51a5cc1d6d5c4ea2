"""Tables of facts as TSV: a key, then values. Lines that start with # are comments."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path

from hybrid.errors import FileError, HybridError, ModelError, Place
from hybrid.files import read_lines, shipped

FORMAT_VERSION = 1
_FORMAT_LINE = "# format "
CACHED_KEYS = 1 << 13

Row = tuple[str, ...]
"""The cells after the key."""


class Table:
    """A shipped table. Its lines are searched in sorted order, so that none is parsed until it is wanted."""

    def __init__(self, path: Path, own_rows: dict[str, list[Row]] | None = None) -> None:
        self._path, self.name = path, path.stem
        self.own_rows = own_rows or {}
        """A user's rows, which hide the shipped ones under the same key."""
        self.rows = lru_cache(CACHED_KEYS)(self._rows)
        self.get = lru_cache(CACHED_KEYS)(self.search)

    def _rows(self, key: str) -> Sequence[Row]:
        if key in self.own_rows:
            return self.own_rows[key]
        lines, prefix = _sorted_lines(self._path), f"{key}\t"
        found = lines[bisect_left(lines, prefix) : bisect_left(lines, f"{key}\n")]
        return [] if key.startswith("#") else [tuple(line[len(prefix) :].split("\t")) for line in found]

    def has_prefix(self, prefix: str) -> bool:
        lines = _sorted_lines(self._path)
        index = bisect_left(lines, prefix)
        return any(key.startswith(prefix) for key in (*lines[index : index + 1], *self.own_rows))

    def keys_with(self, prefix: str) -> list[str]:
        """The keys that start in this way, a user's first."""
        lines = _sorted_lines(self._path)
        found = takewhile(lambda line: line.startswith(prefix), lines[bisect_left(lines, prefix) :])
        keys = [*self.own_rows, *(line.partition("\t")[0] for line in found)]
        return [key for key in dict.fromkeys(keys) if key.startswith(prefix)]

    def search(self, key: str) -> str | None:
        """The first value under a key. `get` also remembers it, for callers that do not."""
        rows = self._rows(key)
        return rows[0][0] if rows else None


@cache
def shipped_table(name: str) -> Table:
    """A table of the lexicon, without any rows of a user's."""
    return Table(shipped("lexicon") / f"{name}.tsv")


@cache
def _sorted_lines(path: Path) -> list[str]:
    """Shared by all lexicons, since a user's rows only lie over the shipped ones."""
    return sorted(path.read_text("utf-8").split("\n"))


def read_table(path: Path, columns: int, check: Callable[[Row], object]) -> list[Row]:
    """A user's table, key included. Every row has at least `columns` cells and passes `check`."""
    rows = []
    for number, line in enumerate(read_lines(path), 1):
        cells = tuple(map(_unquoted, line.split("\t")))
        try:
            if cells[0].startswith(_FORMAT_LINE):
                version = cells[0].removeprefix(_FORMAT_LINE)
                if version.isdecimal() and float(version) > FORMAT_VERSION:
                    raise ModelError(
                        f"the table has format {version[:9]}, but this version reads {FORMAT_VERSION}; upgrade"
                    )
            elif any(cells) and not cells[0].startswith("#"):
                if len(cells) < columns or not all(cells[:columns]):
                    raise ModelError(f"expected {columns} cells with tabs between them, found {line.strip()[:60]!r}")
                check(cells)
                rows.append(cells)
        except HybridError as error:
            raise error.within(Place(str(path), number)) from None
    return rows


def write_table(path: Path, summary: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [
        f"{_FORMAT_LINE}{FORMAT_VERSION}",
        *(f"# {line}" for line in summary.splitlines()),
        "# " + "\t".join(header),
    ]
    lines += sorted({"\t".join(" ".join(str(cell).split()) for cell in row) for row in rows})
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
    except OSError as error:
        raise FileError(f"cannot write the table: {error.strerror}", Place(str(path))) from error


def _unquoted(cell: str) -> str:
    """Spreadsheets quote a cell that holds a quotation mark or a comma."""
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
