"""Finds the table in a text file as people save it, and copies it out as plain UTF-8 for DuckDB to parse."""

import csv
import gzip
import re
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median_high
from typing import TextIO

from sqlmine.engine.handles import first_bytes
from sqlmine.errors import Error
from sqlmine.plain import plain
from sqlmine.sources.columns import folded

DELIMITERS = ("\t", ";", ",", "|")
_HEAD_LINES = 200
_BLOCK = 1 << 20
_TOTAL = re.compile(r'[\s,;|"]*(grand )?(totals?|sum)[:" ]*([\t,;|]|$)', re.IGNORECASE)
_SPACES = re.compile(r"\n +(?=\n|\Z)")


@plain
class Text:
    """A copy that holds only the rows of data."""

    original: Path
    path: Path
    delimiter: str | None
    names: list[str]
    lines_above: int  # those of the original that the copy lacks
    notes: list[str]


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    end: int  # the number of its last line

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def reach(self) -> int:
        return max(place + 1 for place, cell in enumerate(self.cells) if cell)


def copy_table(original: Path, path: Path, encoding: str | None, wanted: Collection[str]) -> Text:
    """`wanted` has the column names that the user gave. The row that holds them is the header."""
    with _opened(original, encoding) as (head, declared, file):
        tries = [(_rows(head, each), each) for each in ([declared] if declared else DELIMITERS)]
        rows, delimiter = max(tries, key=lambda each: _fit(each[0], wanted))
        if not rows:
            raise Error(f"{original.name} is empty. It needs a header, and a row for each basket and item.")
        place = _header(rows, wanted)
        last_line = _write(path, head[rows[place].end :], file)
    names = _names(rows[place].cells[: max(row.reach for row in rows[place:])])
    notes = []
    if place:
        notes.append(f"The header of {original.name} is line {rows[place].end}. The lines above it were left out.")
    if _TOTAL.match(last_line):
        notes.append(
            f"The last row of {original.name} looks like a total, and was read as data. If it is one, remove it."
        )
    return Text(original, path, delimiter, names, rows[place].end, notes)


def copy_lines(original: Path, path: Path, encoding: str | None) -> Text:
    with _opened(original, encoding) as (head, declared, file):
        _write(path, head, file)
    return Text(original, path, declared, ["line"], 0, [])


@contextmanager
def _opened(path: Path, encoding: str | None) -> Iterator[tuple[list[str], str | None, TextIO]]:
    """The first lines, the delimiter if a `sep=` line declares one, and the file after those lines."""
    opener = gzip.open if first_bytes(path, 2) == b"\x1f\x8b" else open
    try:
        with opener(path, "rt", encoding=encoding or "utf-8") as file:
            head = list(islice(file, _HEAD_LINES)) or [""]
            if any("\0" in line for line in head):
                raise UnicodeError
            head[0] = head[0].removeprefix("\ufeff")
            if declared := re.fullmatch(r'"?sep=(.)"?[\s,;]*', head[0], re.IGNORECASE):
                head[0] = "\n"
            yield head, declared and declared[1], file
    except UnicodeError:
        raise Error(
            f"{path.name} is not {encoding or 'UTF-8'} text. Name its encoding with --encoding: "
            'Excel writes cp1252 in western Europe and the Americas, and utf-16 as "Unicode Text".'
        ) from None
    except (EOFError, gzip.BadGzipFile, zlib.error) as problem:
        raise Error(f"{path.name} is damaged or cut short: {problem}. Get a whole copy of it.") from None


def _write(path: Path, head: list[str], rest: TextIO) -> str:
    """Gives the last line that is not blank."""
    last_line = ""
    with path.open("w", encoding="utf-8", newline="\n") as copy:
        lines = "".join(head) or rest.readline()
        while lines:
            # DuckDB passes over an empty line, but takes one of spaces for a row that is too short.
            copy.write(_SPACES.sub("\n", f"\n{lines}")[1:] if "\n " in lines or lines[0] == " " else lines)
            last_line = lines.rstrip().rpartition("\n")[2] or last_line
            lines = rest.read(_BLOCK) + rest.readline()
    return last_line


def _rows(head: list[str], delimiter: str) -> list[_Row]:
    """Those that are not empty."""
    reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
    rows = []
    with suppress(csv.Error):  # a very long cell; the rows before it will do
        for cells in reader:
            rows.append(_Row([cell.strip() for cell in cells], reader.line_num))
    return [row for row in rows if row.filled]


def _named(row: _Row, wanted: Collection[str]) -> int:
    return len({*map(folded, wanted)} & {*map(folded, row.cells)})


def _fit(rows: list[_Row], wanted: Collection[str]) -> tuple[int, int, int]:
    """The right delimiter shows the wanted names, and cuts most rows into the same number of cells."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    width, times = max(widths.items(), key=lambda each: each[::-1], default=(1, 0))
    return max((_named(row, wanted) for row in rows), default=0), times, width


def _header(rows: list[_Row], wanted: Collection[str]) -> int:
    """The first row with the wanted names, or else that is about as full as the others. A title fills few cells."""
    filled, reach = median_high(row.filled for row in rows), median_high(row.reach for row in rows)

    def fit(place: int) -> tuple[int, bool]:
        return _named(rows[place], wanted), rows[place].filled > filled / 2 and rows[place].reach >= reach

    return max(range(len(rows)), key=fit)


def _names(header: list[str]) -> list[str]:
    """A column without a name is named after its place, and those that share a name are numbered."""
    names = [" ".join(cell.split("\n")) or f"column{place + 1}" for place, cell in enumerate(header)]
    folds = [name.lower() for name in names]
    return [
        name if folds.count(fold) == 1 else f"{name}_{folds[: place + 1].count(fold)}"
        for place, (name, fold) in enumerate(zip(names, folds, strict=True))
    ]
