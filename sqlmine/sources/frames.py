"""Shows a pandas, Polars or Arrow table as the table `data`. DuckDB scans it where it is."""

from collections.abc import Collection, Iterator, Set
from contextlib import contextmanager
from typing import Any

import duckdb

from sqlmine.databases.base import Database, Place
from sqlmine.databases.duckdb import DuckDB
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.files import in_memory
from sqlmine.engine.templates import identifier, render
from sqlmine.engine.user_sql import reason
from sqlmine.errors import Error
from sqlmine.plain import plain
from sqlmine.sources.columns import folded
from sqlmine.sources.files import Reading

_REGISTERED = "sqlmine_frame"


def is_frame(given: object) -> bool:
    # A column is looked up like an attribute in pandas, so the class is asked.
    is_table = hasattr(type(given), "__arrow_c_stream__") or _library(given) in ("pandas", "polars")
    return is_table and type(given).__name__ not in ("Series", "DuckDBPyRelation")


class Frame(Place):
    can_store = False
    name = "the data frame"
    table = "data"

    def __init__(self, frame: Any, reading: Reading) -> None:
        self._frame, self._reading = frame, reading

    @contextmanager
    def opened(self, engine: Engine, *, wait: int, write: bool = False) -> Iterator[Database]:
        with in_memory(engine) as catalog:
            try:
                engine.connection.register(_REGISTERED, _scannable(self._frame, self._reading))
            except duckdb.Error as problem:
                raise Error(f"Cannot read the data frame. Pass only the columns to mine. {reason(problem)}") from None
            rows = render("source/rows", query="", where=None, table=_REGISTERED)
            engine.rows("files/view", name=identifier(catalog, self.table), rows=rows)
            yield DuckDB(engine, self.name, catalog)


@plain
class _Stream:
    """Shows a frame as just an Arrow stream, which DuckDB reads without pyarrow."""

    frame: Any

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.frame.__arrow_c_stream__(requested_schema)


def _library(given: object) -> str:
    libraries = (kind.__module__.partition(".")[0] for kind in type(given).__mro__)
    return next((each for each in libraries if each in ("pandas", "polars")), "")


def _scannable(frame: Any, reading: Reading) -> object:
    if _library(frame) == "polars":
        return _Stream(frame.lazy().collect())
    if _library(frame) != "pandas":
        return frame.read_all() if hasattr(frame, "read_all") else frame  # a reader gives its batches only once
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if named := [name for name in levels if _is_asked_for(str(name), reading)]:
        frame = frame.reset_index(named)
    frame = frame.rename(columns=str)
    for place, kind in enumerate(frame.dtypes):
        if (plain := _plain(frame.iloc[:, place], kind)) is not None:
            frame.isetitem(place, plain)
    return frame


def _is_asked_for(level: str, reading: Reading) -> bool:
    """A pattern does not take a level of the index: that of a one-hot frame is its key, and no item."""
    has_pattern = any("*" in name for name in reading.wanted)
    return not has_pattern or folded(level) in map(folded, reading.wanted) or folded(level) in folded(reading.sql or "")


def _plain(column: Any, kind: Any) -> Any:
    """A pandas column in a form that DuckDB reads rightly, where it would refuse it or read its printed form."""
    if str(kind).startswith("Sparse"):
        return column.astype(kind.subtype)
    if str(getattr(kind, "categories", column).dtype).startswith(("period", "interval")):
        if hasattr(kind, "categories"):
            return column.cat.rename_categories(str)
        return column.astype(str).where(column.notna(), None)
    first = column.iloc[column.notna().argmax()] if str(kind) == "object" and len(column) else None
    if isinstance(first, Set) or (_library(first) == "pandas" and isinstance(first, Collection)):
        return column.map(list, na_action="ignore")
    return None
