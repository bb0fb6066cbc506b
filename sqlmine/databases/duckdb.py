"""DuckDB as a source and a store: a file, or a connection that the caller has open."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Self

import duckdb
lazy import sqlalchemy as sa

from sqlmine.databases.base import Column, Database, Fetched, Place, described
from sqlmine.engine.duckdb import TEMPORARY, Engine, Row, Table
from sqlmine.engine.files import Relation, attached, in_memory, open_catalogs, relations, using
from sqlmine.engine.folders import Folder
from sqlmine.engine.start import callers_instance
from sqlmine.engine.templates import identifier, render
from sqlmine.engine.user_sql import MISUNDERSTOOD, blamed_on, one_select
from sqlmine.errors import UsageError
lazy from sqlmine.databases.dialect import connect


class DuckDB(Database):
    """A catalog of the engine's own instance."""

    dialect = "duckdb"
    misunderstood = MISUNDERSTOOD

    def rows(self, template: str, /, **values: object) -> list[Row]:
        return self.engine.rows(template, **values)

    def relations(self) -> list[Relation]:
        return relations(self.engine, self.catalog)

    def has_schema(self, schema: str) -> bool:
        return bool(self.rows("store/has_schema", catalog=self.catalog, schema=schema))

    def checked(self, query: str) -> str:
        return one_select(self.engine, query, "--query")

    def columns(self, select: str, culprit: str) -> list[Column]:
        one_select(self.engine, select, culprit)
        with using(self.engine, self.catalog), blamed_on(culprit):
            return described(self.engine, select)

    def fetch(self, name: str, select: str, columns: Sequence[Column], table: Relation | None = None) -> Fetched:
        if table and not table.is_view and not self.engine.borrowed:
            return Fetched(Table(table.qualified), list(columns))
        # A query may be slow, or give other rows each time, and the owner of a borrowed instance may be writing.
        with using(self.engine, self.catalog):
            return Fetched(self.engine.create(name, "source/chosen", rows=select, columns=columns), list(columns))

    def add_rows(self, table: str, select: str) -> None:
        with using(self.engine, self.engine.scratch):
            self.rows("store/add_rows", table=self.qualified(table), rows=select)

    def add_table(self, table: str, select: str) -> None:
        with self.transaction(), using(self.engine, self.engine.scratch):
            self.rows("files/load", table=table, rows=f"({select})")

    def replace_table(self, schema: str, name: str, select: str, comment: str) -> None:
        table = self.qualified(name, schema)
        self.rows("store/replace_table", table=table, rows=select)
        self.rows("store/comment", table=table, comment=comment)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        # With optimistic writes, rows go straight to the file's free blocks, and not through the log first.
        # The commit then folds the log into the file, so that the file alone holds the results.
        settings = self.engine.tuned(
            enable_optimistic_write=True, write_buffer_row_group_count=1, checkpoint_threshold="1B"
        )
        with using(self.engine, self.catalog), settings, self.engine.transaction():
            yield

    def snapshot(self) -> AbstractContextManager[None]:
        # The lock on an attached file keeps every writer out, but not the other connections of a borrowed instance.
        return self.engine.transaction() if self.engine.borrowed else nullcontext()

    @contextmanager
    def sqlalchemy(self) -> Iterator[sa.Connection]:
        with connect(self.engine) as connection:
            yield connection


class DuckDBFile(Place):
    path: Path

    def __init__(self, path: Path, argument: str | None = None) -> None:
        self.path, self.name, self.argument = path, path.name, argument

    @contextmanager
    def opened(self, engine: Engine, *, wait: int, write: bool = False) -> Iterator[Database]:
        with attached(engine, self.path, wait=wait, write=write) as catalog:
            yield DuckDB(engine, self.name, catalog)

    def own_connection(self) -> duckdb.DuckDBPyConnection | None:
        return callers_instance(self.path)

    def is_read_only(self, engine: Engine) -> bool:
        return self.path in engine.read_only_files or super().is_read_only(engine)


class TemporaryFile(DuckDBFile):
    """Holds results that were given nowhere to go, for as long as something refers to it."""

    def __init__(self) -> None:
        self._folder = Folder()
        super().__init__((self._folder.path / "results.duckdb").resolve())

    def in_schema(self, schema: str | None) -> Self:
        if schema is not None:
            raise UsageError("--schema is for results in PostgreSQL. Name that database with --output.")
        return self


class DuckDBConnection(Place):
    """The engine works beside it, on a second connection, so that no scratch table can hide one of the caller's."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        try:
            (first, self.catalog, file), (second, *_) = (self._state(), self._state())
        except duckdb.ConnectionException:
            raise UsageError("The DuckDB connection is closed. Pass an open one, or the path of its file.") from None
        except duckdb.TransactionException, duckdb.InvalidInputException:
            first = second = None  # a transaction that has failed
        if first == second:
            raise UsageError("The DuckDB connection is inside a transaction. Commit it or roll it back first.")
        self.path = Path(file).resolve() if file else None
        self.name = self.path.name if self.path else "the database"

    def _state(self) -> Row:
        return self.connection.execute(render("engine/state")).fetchall()[0]

    @contextmanager
    def opened(self, engine: Engine, *, wait: int, write: bool = False) -> Iterator[Database]:
        yield DuckDB(engine, self.name, self.catalog)

    @contextmanager
    def opened_as_source(self, engine: Engine, *, wait: int) -> Iterator[Database]:
        with ExitStack() as stack:
            shared = stack.enter_context(in_memory(engine))
            theirs = _Guest(self.connection, engine.folder, shared, True, engine.reporter, engine.show_sql)
            yield _Session(engine, self.name, self.catalog, stack.enter_context(closing(theirs)))

    def own_connection(self) -> duckdb.DuckDBPyConnection:
        return self.connection.cursor()

    def exists(self) -> bool:
        return True

    def is_read_only(self, engine: Engine) -> bool:
        return open_catalogs(engine)[self.catalog][1]


class _Guest(Engine):
    """Runs statements on the caller's connection, and leaves it open."""

    def close(self) -> None:
        self.worker.close()


class _Session(DuckDB):
    """The database as the caller's connection sees it: with its temporary tables, frames and search path."""

    def __init__(self, engine: Engine, name: str, catalog: str, theirs: _Guest) -> None:
        super().__init__(engine, name, catalog)
        self._theirs = theirs

    def relations(self) -> list[Relation]:
        temporary = relations(self._theirs, TEMPORARY)
        hidden = {str(each).lower() for each in temporary}
        return temporary + [each for each in super().relations() if str(each).lower() not in hidden]

    def columns(self, select: str, culprit: str) -> list[Column]:
        one_select(self._theirs, select, culprit)
        with blamed_on(culprit):
            return described(self._theirs, select)

    def fetch(self, name: str, select: str, columns: Sequence[Column], table: Relation | None = None) -> Fetched:
        self._theirs.create(name, "source/chosen", rows=select, columns=columns)
        return Fetched(Table(identifier(self._theirs.scratch, name)), list(columns))
