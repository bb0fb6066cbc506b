"""Shows CSV, TSV, Parquet and basket files as one table."""

import glob
import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from sqlmine.databases.base import Column, Database, Fetched, Place
from sqlmine.databases.duckdb import DuckDB
from sqlmine.engine.duckdb import Engine, Row
from sqlmine.engine.files import Relation, in_memory
from sqlmine.engine.handles import first_bytes
from sqlmine.engine.paths import existing
from sqlmine.engine.templates import identifier, render
from sqlmine.engine.user_sql import reason
from sqlmine.errors import Error, UsageError, listing
from sqlmine.plain import plain
from sqlmine.sources.columns import folded
from sqlmine.sources.text import DELIMITERS, Text, copy_lines, copy_table

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


@plain
class Reading:
    """How to read text files."""

    baskets: bool = False
    encoding: str | None = None
    split: str | None = None  # between the items of a basket file
    wanted: Collection[str] = ()  # the columns that give keys and items
    short_rows: bool = False  # whether a row may leave out its last cells
    sql: str | None = ""  # columns that it names get types; None gives types to all, where no text changes by it


class DataFiles(Place):
    can_store = False

    def __init__(self, given: str | os.PathLike[str], reading: Reading) -> None:
        self.argument, self._reading = os.fspath(given), reading
        pattern = Path(given).expanduser()
        matches = [] if pattern.exists() else sorted(glob.glob(str(pattern), recursive=True))  # noqa: PTH207
        if not matches and "*" in self.argument and not pattern.exists():
            raise UsageError(f"No file matches {pattern.absolute()}. Check the pattern.")
        self._paths = [Path(each).resolve() for each in matches if Path(each).is_file()] or [existing(given)]
        self.name = pattern.name
        self.table = re.sub(r"(\.\w+)?(\.gz)?$", "", re.sub(r"[_\-. ]*[*?]+", "", self.name), count=1) or "data"
        kinds = {_is_parquet(path) for path in self._paths}
        self._is_parquet = kinds == {True}
        if len(kinds) > 1:
            raise UsageError(f"{self.name} matches both Parquet and text files. Narrow the pattern to one kind.")
        if self._is_parquet and (reading.baskets or reading.encoding):
            raise UsageError(
                f"--baskets and --encoding are for text files, and {self.name} is Parquet. Leave them out."
            )

    @contextmanager
    def opened(self, engine: Engine, *, wait: int, write: bool = False) -> Iterator[Database]:
        with in_memory(engine) as catalog:
            database = _Parsed(engine, self.name, catalog)
            with database.explained():
                rows = self._parquet(database) if self._is_parquet else self._text(database)
                database.rows("files/view", name=identifier(catalog, self.table), rows=rows)
            yield database
        for text in database.texts:
            text.path.unlink()

    def _parquet(self, database: _Parsed) -> str:
        paths = [glob.escape(str(path)) for path in self._paths]
        if len(paths) > 1:
            self._check_columns([names for (names,) in database.rows("files/parquet_columns", paths=paths)])
        return render("files/parquet", paths=paths)

    def _text(self, database: _Parsed) -> str:
        engine, reading = database.engine, self._reading
        database.has_lists = False
        for place, path in enumerate(self._paths):
            engine.reporter.step(f"Reading {path.name}", place, len(self._paths))
            copy = engine.folder / f"text_{place}"
            if reading.baskets:
                database.texts.append(copy_lines(path, copy, reading.encoding))
                continue
            text = copy_table(path, copy, reading.encoding, reading.wanted)
            database.texts.append(text)
            database.notes += text.notes
        if reading.baskets:
            return self._baskets(database)
        self._check_columns([text.names for text in database.texts])
        rows = render("files/tables", texts=database.texts, short_rows=reading.short_rows)
        return self._typed(database, rows, database.texts[0].names)

    def _baskets(self, database: _Parsed) -> str:
        lines = render("files/lines", texts=database.texts)
        separator = self._reading.split or database.texts[0].delimiter
        if not separator:
            counts = database.rows("files/separators", lines=lines, separators=DELIMITERS)[0]
            separator = DELIMITERS[counts.index(max(counts))] if any(counts) else " "
            if sum(map(bool, counts)) > 1:
                database.notes.append(f"The lines were cut at {separator!r}. --split names another separator.")
        return render("files/baskets", lines=lines, separator=separator)

    def _typed(self, database: _Parsed, rows: str, names: list[str]) -> str:
        """Text that is all numbers or times becomes those, so that SQL can compare it. An item's text never changes."""
        sql, wanted = self._reading.sql, {*map(folded, self._reading.wanted)}
        asked = [name for name in names if sql is None or folded(name) in folded(sql)]
        if not asked:
            return rows
        exact = [name for name in asked if sql is None or folded(name) in wanted or any("*" in w for w in wanted)]
        types: Row = database.rows("files/types", rows=rows, names=asked, exact=exact)[0]
        for name, kind in zip(asked, types, strict=True):
            if kind == "varchar" and _is_ordered(name, sql or ""):
                for (value,) in database.rows("files/misordered", rows=rows, name=name):
                    raise Error(
                        f'The column "{name}" holds "{value}", so it is text, and would be compared letter by letter. '
                        f"""Convert it where you compare it, as in try_cast("{name}" as double) or """
                        f"""strptime("{name}", '%m/%d/%Y')."""
                    )
        return render("files/typed", rows=rows, names=names, types=dict(zip(asked, types, strict=True)))

    def _check_columns(self, names: list[list[str]]) -> None:
        first, *others = ({name.lower() for name in each} for each in names)
        for path, columns in zip(self._paths[1:], others, strict=True):
            if columns != first:
                raise Error(
                    f"{path.name} and {self._paths[0].name} do not have the same columns: only one of them has "
                    f"{listing(sorted(columns ^ first))}. Narrow the pattern to files that are alike."
                )


class _Parsed(DuckDB):
    """Holds the one view of the files. DuckDB parses them whenever it is read."""

    def __init__(self, engine: Engine, name: str, catalog: str) -> None:
        super().__init__(engine, name, catalog)
        self.texts: list[Text] = []

    def fetch(self, name: str, select: str, columns: Sequence[Column], table: Relation | None = None) -> Fetched:
        with self.explained():
            return super().fetch(name, select, columns, table)

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except duckdb.InvalidInputException as problem:
            raise self._fault(problem) from None

    def _fault(self, problem: duckdb.Error) -> Error:
        message = str(problem)
        line, copy = re.search(r"CSV Error on Line: (\d+)", message), re.search(r"file = .*text_(\d+)\n", message)
        if not line or not copy:
            return Error(f"Cannot read {self.name}. {reason(problem)}")
        text = self.texts[int(copy[1])]
        where = f"Line {int(line[1]) + text.lines_above:,} of {text.original.name}"
        if cells := re.search(r"Expected Number of Columns: (\d+)", message):
            return Error(
                f"{where} does not have the header's {cells[1]} cells. "
                "Mend that line, and put quotes round any value that holds the separator. "
                "If the file has one basket on each line and no header, give --baskets."
            )
        if "quote" in message.partition("Possible")[0]:
            return Error(
                f'{where} has a quote that is not closed at the end of its cell. Inside quotes, write " as "".'
            )
        return Error(f"{where} is too long to read. Check that the file is a table, with one row on each line.")


def _is_ordered(name: str, sql: str) -> bool:
    """Whether the SQL asks if the bare column is less or greater than something."""
    column, order = rf'(?<![\w"])"?{re.escape(name)}"?(?![\w":])', r"(?<![<>-])[<>]=?(?![<>])"
    return bool(re.search(rf"{column}\s*({order}|(not\s+)?between\b)|{order}\s*{column}", sql, re.IGNORECASE))


def _is_parquet(path: Path) -> bool:
    if not path.is_file():
        raise UsageError(f"{path} is a pipe or a device. Save its contents as a file, and name that.")
    start = first_bytes(path, 4)
    if start in _WORKBOOKS:
        raise Error(
            f"{path.name} is a spreadsheet or a zip archive. Export the sheet with File > Save As > CSV UTF-8, "
            "or unpack the archive, and name the CSV file."
        )
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        raise Error(f"{path.name} is JSON. Load it into a DuckDB table with read_json, and mine that.")
    return start == b"PAR1"
