"""Attaches the user's DuckDB files to an engine, for as short a time as it can.

Nothing here opens a file with Python's `open`: closing it would drop a lock that this process holds on it.
"""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from sqlmine.engine.duckdb import TEMPORARY, Engine
from sqlmine.engine.templates import identifier
from sqlmine.errors import Error, LockedError

# Rows that we write are compressed a group at a time. With DuckDB's 122,880, one core does most of that, in the commit.
_ROW_GROUP = 16_384
_RETRY_SECONDS = 0.1
_HELD_BY_THIS_PROCESS = "Unique file handle conflict"
_HELD_BY_ANOTHER = ("Could not set lock", "being used by another process", "already open in")


@dataclass(frozen=True)
class Relation:
    """A table or view."""

    schema: str
    name: str
    is_view: bool
    comment: str | None
    qualified: str  # its whole name, quoted

    def __str__(self) -> str:
        return self.name if self.schema == "main" else f"{self.schema}.{self.name}"


def relations(engine: Engine, catalog: str) -> list[Relation]:
    return [
        Relation(schema, name, is_view, comment, identifier(catalog, schema, name))
        for schema, name, is_view, comment in engine.rows("engine/tables", catalog=catalog)
    ]


def is_held_by_this_process(problem: duckdb.Error) -> bool:
    return _HELD_BY_THIS_PROCESS in str(problem)


def open_catalogs(engine: Engine) -> dict[str, tuple[Path | None, bool]]:
    """Each catalog of the engine, with its file and whether it is read-only."""
    rows = engine.at_once("engine/databases")
    return {name: (Path(path).resolve() if path else None, read_only) for name, path, read_only in rows}


@contextmanager
def attached(engine: Engine, path: Path, *, wait: int, write: bool = False) -> Iterator[str]:
    """Attach a file and give its catalog's name. For writing, a missing file is made."""
    catalogs = open_catalogs(engine)
    for name, (file, _) in catalogs.items():
        if file == path:
            yield name
            return
    # The name that DuckDB itself gives the file, which the user's views and queries may use.
    name = path.name.strip(".").split(".")[0] or "db"
    while name.lower() in {"main", *map(str.lower, catalogs)}:
        name += "_db"
    # A new file is made so that every DuckDB since 1.0 can read it.
    options: dict[str, object] = {"read_only": not write} | ({} if path.exists() else {"storage_version": "v1.0.0"})
    options |= {"row_group_size": _ROW_GROUP} if write else {}
    _attach(engine, path, name, options, wait)
    with _detaching(engine, name):
        yield name


@contextmanager
def in_memory(engine: Engine) -> Iterator[str]:
    """An empty catalog that every connection to the engine's instance can see. Gives its name."""
    name = f"sqlmine_{os.urandom(4).hex()}"
    engine.rows("engine/attach", path=":memory:", name=name, options={"read_only": False})
    with _detaching(engine, name):
        yield name


@contextmanager
def _detaching(engine: Engine, name: str) -> Iterator[None]:
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):
            engine.rows("engine/detach", name=name)
        raise
    engine.rows("engine/detach", name=name)


@contextmanager
def using(engine: Engine, catalog: str) -> Iterator[None]:
    """Look unqualified names up in a catalog."""
    [(home,)] = engine.at_once("engine/current")
    if catalog != TEMPORARY:  # temporary tables are always looked up first
        engine.at_once("engine/use", name=catalog)
    try:
        yield
    finally:
        with suppress(duckdb.FatalException, duckdb.TransactionException):
            engine.at_once("engine/use", name=home)


def _attach(engine: Engine, path: Path, name: str, options: dict[str, object], wait: int) -> None:
    deadline = time.monotonic() + wait
    while True:
        try:
            engine.rows("engine/attach", path=path, name=name, options=options)
            return
        except duckdb.Error as problem:
            holder = _holder(problem)
            if holder is None:
                raise _unreadable(path, problem) from None
        waiting(engine, path.name, holder, deadline)


def waiting(engine: Engine, file: str, holder: str, deadline: float) -> None:
    """Pause before another try at a locked file, or give up."""
    if time.monotonic() >= deadline:
        raise LockedError(
            f"{file} is locked by {holder}. Close it there and try again, or allow more time with --wait."
        )
    engine.reporter.step(f"Waiting for {holder} to release {file}")
    engine.reporter.tick()
    time.sleep(_RETRY_SECONDS)


def _holder(problem: duckdb.Error) -> str | None:
    """Who holds the lock that an attempt to attach failed on."""
    if is_held_by_this_process(problem):
        return "another connection in this program"
    if not any(words in str(problem) for words in _HELD_BY_ANOTHER):
        return None
    named = re.search(r"held in (.+? \(PID \d+\))", str(problem))
    return named[1] if named else "another program"


def _unreadable(path: Path, problem: duckdb.Error) -> Error:
    if "not a valid DuckDB database" in str(problem):
        return Error(f"{path} is not a DuckDB database. Load its rows into a DuckDB table, and name that file.")
    if "version" in str(problem) and "newer" in str(problem):
        return Error(f"{path} needs a newer DuckDB than {duckdb.__version__}. Run: pip install --upgrade duckdb")
    return Error(f"Cannot open {path}. {problem}")
