"""Rows read from a store."""

import io
import os
import shutil
from collections import namedtuple
from collections.abc import Iterator, Sequence
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO, Self, overload

from sqlmine.api import notebook
from sqlmine.databases.base import described
from sqlmine.databases.locate import is_database
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.folders import Folder
from sqlmine.engine.start import explained, private_connection, started
from sqlmine.engine.templates import render
from sqlmine.errors import UsageError
from sqlmine.reporter import Reporter

FORMATS = ("csv", "json", "jsonl", "graphml")
_CHUNK = 10_000
_NOTEBOOK_ROWS = 10


class Rows(Sequence[Any]):
    """A sequence of named tuples, with the columns of the view that they came from.

    They are a snapshot in a temporary file: they hold no lock on the database, and take little memory.
    The file goes when they do, or sooner with `close` or a `with` block.
    """

    def __init__(
        self, engine: Engine, query: str, kind: str, main_columns: Sequence[str], notes: Sequence[str] = ()
    ) -> None:
        self._types = {column.name: column.type for column in described(engine, query)}
        self._folder = Folder()
        self._path = self._folder.path / "rows.parquet"
        try:
            self._length: int = engine.row("read/snapshot", query=query, path=self._path)[0]
        except BaseException:
            self.close()
            raise
        self._tuple: Any = namedtuple(kind, self._types)  # type: ignore[misc]
        self.columns = tuple(self._types)
        self.main_columns = tuple(dict.fromkeys(main_columns))  # those that a table shows
        self.notes = tuple(notes)

    def close(self) -> None:
        """Remove the snapshot."""
        self._folder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return self._read()

    def __reversed__(self) -> Iterator[Any]:
        yield from reversed(list(self))

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> list[Any]: ...
    def __getitem__(self, index: int | slice) -> Any:
        places = range(self._length)[index]
        if isinstance(places, int):
            return next(self._read(places, 1))
        first = min(places, default=0)
        rows = list(self._read(first, max(places, default=0) - first + 1))
        return [rows[place - first] for place in places]

    def __repr__(self) -> str:
        return f"<sqlmine.Rows: {self._length:,} of {self._tuple.__name__}>"

    def _repr_html_(self) -> str:
        shown = self[:_NOTEBOOK_ROWS]
        count = f"{len(shown):,} of {self._length:,} rows, and {len(self.main_columns)} of {len(self.columns)} columns."
        return "\n".join([notebook.table(shown, self.main_columns), *map(notebook.paragraph, [count, *self.notes])])

    def to_pandas(self) -> Any:
        """The rows as a pandas DataFrame."""
        _library("pandas")
        with explained(), closing(private_connection()) as connection:
            return connection.execute(self._select()).df()

    def to_polars(self) -> Any:
        """The rows as a Polars DataFrame."""
        with self._snapshot().open("rb") as file:
            return _library("polars").read_parquet(file)

    def to_arrow(self) -> Any:
        """The rows as an Arrow table."""
        with _library("pyarrow.parquet").ParquetFile(self._snapshot()) as file:
            return file.read()

    def write(self, file: BinaryIO | str | os.PathLike[str], format: str) -> None:
        """Write the rows to a binary file or a path, in UTF-8: as csv, json or jsonl, or rules as graphml."""
        if format not in FORMATS:
            raise UsageError(f'There is no format "{format}". Use one of: {", ".join(FORMATS)}.')
        if format == "graphml" and self._tuple.__name__ != "Rule":
            raise UsageError("Only rules can be written as graphml. Use csv, json or jsonl.")
        if isinstance(file, io.TextIOBase):
            raise UsageError('Open the file with "wb", or give its path: the rows are written as UTF-8 bytes.')
        template = "report/graphml" if format == "graphml" else "read/export"
        with closing(Folder()) as folder:
            path = folder.path / "export"
            with started(None, Reporter()) as engine:
                engine.set(preserve_insertion_order=True)
                rows = self._select()
                engine.rows(template, rows=rows, columns=self._types, format=format, path=path)
            if isinstance(file, str | os.PathLike):
                with explained():
                    shutil.copyfile(path, _no_database(file))
                return
            with path.open("rb") as exported:
                shutil.copyfileobj(exported, file)

    def _snapshot(self) -> Path:
        if not self._folder.close.alive:
            raise UsageError("These rows were closed. Read them before the end of their `with` block.")
        return self._path

    def _select(self, offset: int = 0, limit: int | None = None) -> str:
        return render("read/snapshot_rows", path=self._snapshot(), offset=offset, limit=limit)

    def _read(self, offset: int = 0, limit: int | None = None) -> Iterator[Any]:
        with explained(), closing(private_connection()) as connection:
            connection.execute(self._select(offset, limit))
            while chunk := connection.fetchmany(_CHUNK):
                yield from map(self._tuple._make, chunk)


def _no_database(file: str | os.PathLike[str]) -> Path:
    if is_database(file):
        raise UsageError("That path names a database, which an export would destroy. Name a file such as rules.csv.")
    return Path(file).expanduser()


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        package = name.partition(".")[0]
        raise UsageError(f"This needs {package}, which sqlmine does not install. Run: pip install {package}") from None
