"""An open PostgreSQL database, as a source or a store. Rows cross with COPY, through a file of CSV."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

lazy import sqlalchemy as sa

from sqlmine.databases.base import Column, Database, Fetched, described
from sqlmine.databases.postgresql_session import MisunderstoodError, Session
from sqlmine.databases.postgresql_types import Field, distinct_names, written_as
from sqlmine.engine.duckdb import Engine, Row
from sqlmine.engine.files import Relation, waiting
from sqlmine.engine.templates import identifier, render
from sqlmine.engine.user_sql import without_semicolon
from sqlmine.errors import Error, LockedError, UsageError, did_you_mean, listing

_LEAST_WAIT = 3  # seconds; autovacuum gives way only after one
_MOST_WAIT = 2_000_000  # lock_timeout can be no longer


class _OnSearchPath(Relation):
    def __str__(self) -> str:
        return self.name


class _OffSearchPath(Relation):
    def __str__(self) -> str:
        return f"{self.schema}.{self.name}"


class PostgreSQL(Database):
    """Every statement runs in a transaction, and every setting and lock ends with that, so a pooler does no harm."""

    dialect = "postgresql"
    misunderstood = (MisunderstoodError,)
    replaces_views = True
    longest_name = 63

    def __init__(self, engine: Engine, name: str, session: Session, wait: int) -> None:
        super().__init__(engine, name, session.connection.info.dbname)
        self._session, self._wait = session, wait
        self._is_store = self._is_inside = False

    def use_as_store(self, schema: str | None) -> None:
        """From now on, a name without a schema is in this one, or in the connection's own."""
        schemas = self._schemas()
        if schema is not None and schema not in schemas:
            raise UsageError(
                f'{self.name} has no schema "{schema}".{did_you_mean(schema, schemas)} '
                f"Create it, or give --schema one of: {listing(schemas)}."
            )
        if not (schema := schema or next((name for name, is_own in schemas.items() if is_own), None)):
            raise UsageError(f"The role has no schema on its search path in {self.name}. Name one with --schema.")
        self.schema, self._is_store = schema, True

    def rows(self, template: str, /, **values: object) -> list[Row]:
        with self.snapshot():
            return self._session.execute(render(template, self.dialect, **values))

    def relations(self) -> list[Relation]:
        return [
            (_OnSearchPath if is_seen else _OffSearchPath)(schema, name, is_view, comment, identifier(schema, name))
            for schema, name, is_view, comment, is_seen in self.rows("postgresql/tables")
        ]

    def has_schema(self, schema: str) -> bool:
        return _named(schema, self._schemas()) is not None

    def qualified(self, name: str, schema: str | None = None) -> str:
        """The name is in lower case, so that SQL can spell it without quotes."""
        return identifier(self._schema(schema), name.lower())

    def check_rights(self, change: Sequence[Relation] = (), create_in: Sequence[str] = ()) -> None:
        [(role, is_read_only)] = self.rows("postgresql/role")
        if is_read_only:
            raise Error(
                f"{self.name} is read-only here: it is a standby, or the role's transactions are. Name a server that "
                "can be written to; `mine` takes one, or a file, as --output."
            )
        schemas = [self._schema(each) for each in create_in]
        if grants := [grant for (grant,) in self.rows("postgresql/missing_rights", tables=change, schemas=schemas)]:
            raise Error(
                f'The role "{role}" may not write all that sqlmine needs to in {self.name}. Have the owner run this, '
                "or name another place with --schema or --output:\n  " + "\n  ".join(grants)
            )

    def checked(self, query: str) -> str:
        return without_semicolon(query)

    def columns(self, select: str, culprit: str) -> list[Column]:
        try:
            fields = self._fields(select)
        except MisunderstoodError as problem:
            raise UsageError(f"PostgreSQL cannot run {culprit} as one SELECT: {problem.reason}") from None
        if not fields:
            raise UsageError(f"There is no column in {culprit}. Name a table or a query that has some.")
        return [field.column for field in fields]

    def fetch(self, name: str, select: str, columns: Sequence[Column], table: Relation | None = None) -> Fetched:
        with self.snapshot():
            every = {field.name: field for field in self._fields(select)}
            if gone := [each.name for each in columns if each.name not in every]:
                raise Error(f"A table in {self.name} has just lost these columns: {listing(gone)}. Try again.")
            fields = [every[each.name] for each in columns]
            statement = render("postgresql/copy_out", rows=select, fields=fields, width=len(every))
            spool = self._session.copy_out(statement, self.engine.folder / f"{name}.csv")
        typed = [field.column for field in fields]
        copy = self.engine.create(name, "postgresql/incoming", spool=spool, columns=typed)
        spool.path.unlink()
        return Fetched(copy, typed)

    def add_rows(self, table: str, select: str) -> None:
        self._copy_in(self.qualified(table), select, described(self.engine, select), is_keyed=True)

    def add_table(self, table: str, select: str) -> None:
        columns = described(self.engine, select)
        with self.transaction():
            self.rows("postgresql/create_table", table=table, types={each.name: written_as(each) for each in columns})
            self._copy_in(table, select, columns, is_keyed=False)
            self.rows("postgresql/analyze", tables=[table])

    def replace_table(self, schema: str, name: str, select: str, comment: str) -> None:
        """Only the rows are replaced. A new table would keep readers waiting, and lose its grants and indexes."""
        table, wanted = self.qualified(name, schema), [field.name for field in self._fields(select)]
        if not {*wanted} <= {column for (column,) in self.rows("postgresql/columns", table=table)}:
            self.rows("store/drop_table", table=table)
            self.rows("postgresql/empty_table", table=table, rows=select)
            self.rows("postgresql/allow_deletes", table=table)
            self.rows("store/comment", table=table, comment=comment)
        self.rows("postgresql/delete_rows", table=table)
        self.rows("postgresql/insert_rows", table=table, names=wanted, rows=select)
        self.rows("postgresql/analyze", tables=[table])

    def analyze(self, tables: Sequence[str]) -> None:
        self.rows("postgresql/analyze", tables=[self.qualified(table) for table in tables])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        # Runs of different jobs share the tables and the numbering of runs.
        with self._begun("write"):
            self._lock("a run that is storing its results")
            yield

    def snapshot(self) -> AbstractContextManager[None]:
        return self._begun("read")

    @contextmanager
    def turn(self, job: str) -> Iterator[None]:
        """The lock lasts as long as a transaction that reads nothing, and so holds no vacuum back."""
        with self._begun("hold"):
            self._lock(f'another run of the job "{job}"', job)
            yield

    @contextmanager
    def sqlalchemy(self) -> Iterator[sa.Connection]:
        lent = _Lent(self._session.connection)
        settings = {"poolclass": sa.NullPool, "use_native_hstore": False}
        with self._session.explained():
            try:
                with sa.create_engine(
                    "postgresql+psycopg://", creator=lambda: lent, **settings
                ).connect() as connection:
                    yield connection
            except sa.exc.DBAPIError as problem:
                raise problem.orig or problem from None

    @contextmanager
    def _begun(self, purpose: str) -> Iterator[None]:
        if self._is_inside:
            yield
            return
        seconds = min(max(self._wait, _LEAST_WAIT), _MOST_WAIT)
        self._is_inside = True
        try:
            self.rows("postgresql/begin", purpose=purpose, seconds=seconds, schema=self._is_store and self.schema)
            yield
        except Exception:  # after Ctrl-C we wait for no answer: the connection is about to be closed
            self._roll_back()
            raise
        else:
            if purpose == "write":
                self.rows("postgresql/end", commit=True)
            else:
                self._roll_back()
        finally:
            self._is_inside = False

    def _roll_back(self) -> None:
        with suppress(Error):  # a transaction ends with its connection too
            self.rows("postgresql/end", commit=False)

    def _lock(self, holder: str, *names: str) -> None:
        """Take an advisory lock until the end of the transaction."""
        key = int.from_bytes(hashlib.sha256(repr(("sqlmine", self.schema, *names)).encode()).digest()[:7])
        deadline = time.monotonic() + self._wait
        while not self.rows("postgresql/try_lock", key=key)[0][0]:
            if time.monotonic() >= deadline:
                where = "".join(f" (server process {pid})" for (pid,) in self.rows("postgresql/lock_holder", key=key))
                raise LockedError(
                    f"{self.name} is locked by {holder}{where}. Try again when it ends, or allow more time with --wait."
                )
            waiting(self.engine, self.name, holder, float("inf"))

    def _copy_in(self, table: str, select: str, columns: list[Column], is_keyed: bool) -> None:
        path = self.engine.folder / "outgoing.csv"
        self.engine.rows("postgresql/outgoing", rows=select, columns=columns, path=path, is_keyed=is_keyed)
        self._session.copy_in(render("postgresql/copy_in", table=table, columns=columns), path)
        path.unlink()

    def _fields(self, select: str) -> list[Field]:
        with self.snapshot():
            found = self._session.describe(render("source/first", rows=select, limit=0))
            types = {oid: rest for oid, *rest in self.rows("postgresql/types", oids=[c.type_code for c in found])}
        names = distinct_names([each.name for each in found])
        return [
            Field(place, names[place], types[each.type_code][0], types[each.type_code][1], each.precision, each.scale)
            for place, each in enumerate(found)
        ]

    def _schemas(self) -> dict[str, bool]:
        """Each with whether it is the connection's own."""
        return dict(self.rows("postgresql/schemas"))

    def _schema(self, name: str | None) -> str:
        return self.schema if name in (None, self.schema) else _named(str(name), self._schemas()) or str(name)


class _Lent:
    """Our connection, for SQLAlchemy to use but not to end or close."""

    def __init__(self, connection: object) -> None:
        self._connection = connection

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)

    def close(self) -> None:
        pass

    commit = rollback = close


def _named(name: str, known: dict[str, bool]) -> str | None:
    """The one that is spelt so, or else one that differs only in letter case."""
    return name if name in known else next((each for each in known if each.lower() == name.lower()), None)
