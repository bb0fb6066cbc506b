"""SQLite as a source and a store: a file, or the caller's SQLAlchemy engine."""

import re
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, cast

import sqlalchemy as sa

from sqlmine.databases.base import Column, Database, Fetched, Place, described
from sqlmine.databases.sqlite_chunks import unpacked
from sqlmine.engine.duckdb import Engine, Row
from sqlmine.engine.files import Relation, waiting
from sqlmine.engine.paths import is_writable
from sqlmine.engine.templates import identifier, render
from sqlmine.engine.user_sql import without_semicolon
from sqlmine.errors import Error, UsageError

_CHUNK_CELLS = 100_000  # what Python holds at a time; larger chunks are no faster
_CHUNK_ROWS = 10_000  # the same, on the way back
_BUSY_SECONDS = 0.05  # SQLite's own wait ignores Ctrl-C, so it is short and we repeat it
_STEPS_A_TICK = 2_000_000  # about 50 ms of SQLite's virtual machine
_LAST_ID = 2**63 - 1
_QUOTED = re.compile(r"""'[^']*'|--[^\n]*|/\*.*?\*/|\[[^]]*]|`[^`]*`|"((?:[^"]|"")*)\"""", re.DOTALL)
_COPY = "sqlmine_copy"
# SQLite has no comments on tables, but it keeps the name of a constraint.
_COMMENT = re.compile(r'constraint "((?:[^"]|"")*)" check \(1\)\s*\)$')


class SQLite(Database):
    dialect = "sqlite"
    misunderstood = (sa.exc.OperationalError,)
    has_lists = False

    def __init__(self, engine: Engine, name: str, connection: sa.Connection, wait: int) -> None:
        super().__init__(engine, name, "main")
        self._connection, self._wait = connection, wait
        self._is_inside = False
        self._driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        if self._driver.in_transaction:
            raise UsageError("The engine's connection is inside a transaction. Commit it or roll it back first.")

    def rows(self, template: str, /, **values: object) -> list[Row]:
        result = self._execute(render(template, self.dialect, **values))
        return [tuple(row) for row in result] if result.returns_rows else []

    def relations(self) -> list[Relation]:
        return [
            Relation("main", name, bool(is_view), _comment(sql), self.qualified(name))
            for name, is_view, sql in self.rows("sqlite/tables")
        ]

    def has_schema(self, schema: str) -> bool:
        return schema.lower() == "main"

    def qualified(self, name: str, schema: str | None = None) -> str:
        return identifier("main", name)

    def checked(self, query: str) -> str:
        return without_semicolon(query)

    def columns(self, select: str, culprit: str) -> list[Column]:
        try:
            self._execute(render("source/first", rows=_with_strict_names(select), limit=0)).close()
            with self._execute(render("source/first", rows=select, limit=0)) as result:
                return [Column(name, "") for name in result.keys()]  # noqa: SIM118 (a result iterates over rows)
        except sa.exc.DBAPIError as problem:
            if _code(problem) not in (None, sqlite3.SQLITE_ERROR):
                raise
            quotes = "\nDouble quotes are for names, and single ones for text." * (
                "no such column" in str(problem.orig)
            )
            raise UsageError(f"SQLite cannot run {culprit} as one SELECT: {problem.orig}{quotes}") from None

    def fetch(self, name: str, select: str, columns: Sequence[Column], table: Relation | None = None) -> Fetched:
        with self.snapshot():
            return unpacked(self.engine, name, columns, self._chunks(select, columns, table))

    def add_rows(self, table: str, select: str) -> None:
        columns = described(self.engine, select)
        outgoing = self.engine.create("outgoing", "sqlite/outgoing", rows=select, columns=columns)
        insert = render("sqlite/insert", table=self.qualified(table), columns=columns)
        # Our tables start with their keys, and SQLite inserts fastest in the order of those.
        rows = self.engine.connection.execute(render("sqlite/ordered", table=outgoing, columns=columns))
        while chunk := rows.fetchmany(_CHUNK_ROWS):
            self._connection.exec_driver_sql(insert, chunk)
            self.engine.reporter.tick()
        self.engine.drop(outgoing)

    def replace_table(self, schema: str, name: str, select: str, comment: str) -> None:
        table = self.qualified(name)
        self.rows("store/drop_table", table=table)
        self.rows("sqlite/marked_table", table=table, columns=self.columns(select, name), comment=comment)
        self.rows("engine/append", table=table, query=select)

    def transaction(self) -> AbstractContextManager[None]:
        return self._begun(write=True)

    def snapshot(self) -> AbstractContextManager[None]:
        return self._begun(write=False)

    @contextmanager
    def _begun(self, write: bool) -> Iterator[None]:
        if self._is_inside:
            yield
            return
        if not self._connection.in_transaction():
            self._connection.begin()
        if not self._driver.in_transaction:  # a caller's engine may be set up to begin by itself
            self.rows("sqlite/begin", write=write)
        self._is_inside = True
        try:
            yield
            self._connection.commit()
        finally:
            self._is_inside = False
            self._connection.rollback()

    def sqlalchemy(self) -> nullcontext[sa.Connection]:
        return nullcontext(self._connection)

    def _chunks(self, select: str, columns: Sequence[Column], table: Relation | None) -> Iterator[Row]:
        """Chunks are ranges of row ids. What has none is first copied to a temporary table, which SQLite spills."""
        if table and self._has_row_ids(table):
            yield from self._ranges(table.qualified, columns)
            return
        self.rows("sqlite/copy", name=_COPY, rows=select, columns=columns)
        copy = identifier("temp", _COPY)
        yield from self._ranges(copy, [Column(f"c{place}", "") for place in range(len(columns))])
        self.rows("store/drop_table", table=copy)

    def _has_row_ids(self, table: Relation) -> bool:
        with suppress(*self.misunderstood):
            return not table.is_view and bool(self.rows("sqlite/has_row_ids", table=table)[0][0])
        return False

    def _ranges(self, table: str, columns: Sequence[Column]) -> Iterator[Row]:
        bounds = render("sqlite/bounds", table=table, rows=max(1, _CHUNK_CELLS // len(columns)))
        chunk = render("sqlite/chunk", table=table, columns=columns)
        first: int | None = -_LAST_ID - 1
        while first is not None:
            following: int | None = self._execute(bounds, first).scalar()
            yield tuple(self._execute(chunk, first, _LAST_ID if following is None else following - 1).one())
            first = following

    def _execute(self, sql: str, *parameters: object) -> sa.CursorResult[Any]:
        if self.engine.show_sql:
            self.engine.reporter.write(f"-- In {self.name}:\n{sql};\n")
        deadline = time.monotonic() + self._wait
        while True:
            try:
                return self._connection.exec_driver_sql(sql, parameters)
            except sa.exc.OperationalError as problem:
                if _code(problem) == sqlite3.SQLITE_INTERRUPT:  # Ctrl-C reached the progress handler
                    raise KeyboardInterrupt from None
                if _code(problem) != sqlite3.SQLITE_BUSY:
                    raise
            waiting(self.engine, self.name, "another connection", deadline)


class SQLiteEngine(Place):
    """The caller's SQLAlchemy engine, with whatever functions and settings it gives its connections."""

    dialect = "sqlite"

    def __init__(self, connections: sa.Engine) -> None:
        self._connections = connections
        file = connections.url.database
        is_file = file and file != ":memory:" and not file.startswith("file:")
        self.path = Path(str(file)).resolve() if is_file else None
        self.name = self.path.name if self.path else "the database"

    @contextmanager
    def opened(self, engine: Engine, *, wait: int, write: bool = False) -> Iterator[Database]:
        try:
            with self._connect(engine, write) as connection:
                yield SQLite(engine, self.name, connection, wait)
        except sa.exc.DBAPIError as problem:
            raise Error(f"SQLite stopped the run in {self.name}, and no result was changed: {problem.orig}") from None

    def _connect(self, engine: Engine, write: bool) -> sa.Connection:
        return self._connections.connect()


class SQLiteFile(SQLiteEngine):
    path: Path

    def __init__(self, path: Path, argument: str | None = None) -> None:
        self.path, self.name, self.argument = path, path.name, argument

    def _connect(self, engine: Engine, write: bool) -> sa.Connection:
        def connect() -> sqlite3.Connection:
            address = f"{self.path.as_uri()}?{self._mode(write)}"
            connection = sqlite3.connect(address, timeout=_BUSY_SECONDS, isolation_level=None, uri=True)
            connection.set_progress_handler(engine.reporter.tick, _STEPS_A_TICK)
            return connection

        return sa.create_engine("sqlite://", creator=connect, poolclass=sa.NullPool).connect()

    def _mode(self, write: bool) -> str:
        if write:
            return "mode=rwc"
        if is_writable(self.path):
            return "mode=rw"  # only such a connection can undo the half-done transaction of a writer that was killed
        # To read a WAL file, SQLite makes two files beside it. Where it cannot, and they are absent, nobody is writing.
        logs = (self.path.with_name(self.path.name + suffix) for suffix in ("-wal", "-journal"))
        is_frozen = not is_writable(self.path.parent) and not any(log.exists() for log in logs)
        return "immutable=1" if is_frozen else "mode=ro"


def _with_strict_names(sql: str) -> str:
    """SQLite takes a misspelt name in double quotes for text, which spoils a filter. In backticks it does not."""

    def strict(token: re.Match[str]) -> str:
        return token[0] if token[1] is None else "`" + token[1].replace('""', '"').replace("`", "``") + "`"

    return _QUOTED.sub(strict, sql)


def _code(problem: sa.exc.DBAPIError) -> int | None:
    """SQLite's primary result code, or None where Python's driver refused the statement."""
    code: int | None = getattr(problem.orig, "sqlite_errorcode", None)
    return code and code & 0xFF


def _comment(definition: str | None) -> str | None:
    found = _COMMENT.search(definition or "")
    return found and found[1].replace('""', '"')
