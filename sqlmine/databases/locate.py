"""Tells which database the user means. SQLAlchemy and psycopg are slow to import, so each waits until it is needed."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from sqlmine.addresses import for_libpq, is_address
from sqlmine.databases.base import Place
from sqlmine.databases.duckdb import DuckDBConnection, DuckDBFile
from sqlmine.engine.handles import first_bytes, open_descriptor
from sqlmine.engine.paths import existing, located
from sqlmine.errors import Error, UsageError
lazy from sqlmine.databases.postgresql_places import ServerAddress, ServerEngine
lazy from sqlmine.databases.sqlite import SQLiteEngine, SQLiteFile

_SUFFIXES = {".duckdb": "duckdb", ".ddb": "duckdb", ".sqlite": "sqlite", ".sqlite3": "sqlite", ".db3": "sqlite"}
_EXPORTS = {".csv", ".tsv", ".json", ".jsonl", ".parquet", ".xlsx", ".txt", ".html", ".htm", ".graphml"}


def locate(given: object, schema: str | None = None) -> Place:
    """A database that exists, with the schema of its results."""
    if not isinstance(given, str | os.PathLike):
        return _open_database(given).in_schema(schema)
    if is_address(_without_scheme(given)):
        return _server(os.fspath(given)).in_schema(schema)
    path = existing(_without_scheme(given))
    return _file(path, dialect_of(path), os.fspath(given)).in_schema(schema)


def locate_output(given: object, source: Place | None, option: str = "--output") -> Place:
    """A database that may be new. Its suffix then says which kind it is, or else it is SQLite if the source is."""
    if not isinstance(given, str | os.PathLike):
        place = _open_database(given)
        if isinstance(place, DuckDBConnection) and source and _is_in_another_instance(source, place):
            raise UsageError("The data is open on another DuckDB connection. Give `output` the path of a file.")
        return place
    if is_address(_without_scheme(given)):
        return _server(os.fspath(given))
    path = located(_without_scheme(given))
    if path.exists() and (found := dialect_of(path)):
        return _file(path, found, os.fspath(given))
    if path.suffix.lower() in _EXPORTS:
        raise UsageError(
            f"{option} names a database, such as {path.stem}.duckdb, and not a {path.suffix} file. "
            "To export its rules afterwards: sqlmine rules DATABASE --format csv, or sqlmine report DATABASE"
        )
    usual = "sqlite" if source and source.dialect == "sqlite" else "duckdb"
    kind = "sqlite" if str(given).startswith("sqlite:") else _SUFFIXES.get(path.suffix.lower(), usual)
    return _file(path, None if path.exists() else kind, os.fspath(given))


def is_database(given: str | os.PathLike[str]) -> bool:
    """Whether a name is meant as a database, and not as a file of data."""
    if is_address(os.fspath(given)):
        return True
    path = Path(given).expanduser()
    return bool(path.is_file() and dialect_of(path)) or path.suffix.lower() in {*_SUFFIXES, ".db"}


def dialect_of(path: Path) -> str | None:
    try:
        start = first_bytes(path, 16)
    except PermissionError:
        return "duckdb"  # on Windows, DuckDB's lock keeps readers out; attaching the file will tell the cause
    if start[8:12] == b"DUCK":
        return "duckdb"
    is_empty_sqlite = not start and _SUFFIXES.get(path.suffix.lower()) == "sqlite"
    return "sqlite" if start == b"SQLite format 3\0" or is_empty_sqlite else None


def _is_in_another_instance(source: Place, output: DuckDBConnection) -> bool:
    """An engine can join only one of the caller's DuckDB instances."""
    if isinstance(source, DuckDBConnection):
        return source.connection is not output.connection
    return isinstance(source, DuckDBFile) and source.path != output.path and open_descriptor(source.path) is not None


def _without_scheme(given: str | os.PathLike[str]) -> str:
    return re.sub(r"^(sqlite|duckdb):///", "", os.fspath(given))


def _file(path: Path, dialect: str | None, argument: str) -> Place:
    if dialect is None:
        raise Error(f"{path} is not a DuckDB database or a SQLite one. Name a file of one of those kinds.")
    if dialect == "duckdb":
        return DuckDBFile(path, argument)
    return SQLiteFile(path, argument)


def _server(address: str) -> Place:
    for_libpq(address)  # an address of some other kind is no reason to install psycopg
    with _needing_psycopg():
        return ServerAddress(address)


@contextmanager
def _needing_psycopg() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise UsageError(
            "PostgreSQL needs the driver psycopg, which is not installed or cannot be loaded. "
            'Install sqlmine with its extra "postgres", or run: pip install "psycopg[binary]>=3.3"'
        ) from None


def _open_database(given: Any) -> Place:
    if isinstance(given, Place):
        return given
    if isinstance(given, duckdb.DuckDBPyConnection):
        return DuckDBConnection(given)
    if "sqlalchemy" not in sys.modules or not isinstance(given, sys.modules["sqlalchemy"].Engine):
        raise UsageError(
            f"The database cannot be a {type(given).__module__}.{type(given).__name__}. Give the path of a file, a "
            "DuckDB connection or a SQLAlchemy engine. `mine` also takes a pandas, Polars or Arrow table."
        )
    if given.dialect.name == "postgresql":
        with _needing_psycopg():
            return ServerEngine(given)
    if given.dialect.name != "sqlite":
        raise UsageError(
            f"sqlmine reads SQLAlchemy engines for SQLite and PostgreSQL, and this one is for {given.dialect.name}. "
            "Read the rows into a data frame, and pass that."
        )
    return SQLiteEngine(given)
