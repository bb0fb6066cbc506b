"""What every kind of database offers: a `Place` says where it is, and opens as a `Database`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import duckdb
lazy import sqlalchemy as sa

from sqlmine.engine.duckdb import Engine, Row, Table
from sqlmine.engine.files import Relation
from sqlmine.engine.paths import is_writable
from sqlmine.engine.templates import identifier
from sqlmine.errors import UsageError
from sqlmine.plain import plain


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # as DuckDB spells it; empty until fetched, where the database has no fixed types

    @property
    def is_list(self) -> bool:
        return self.type.endswith("]")

    @property
    def element(self) -> Column:
        """A list's members, or else the column itself."""
        return Column(self.name, self.type.rpartition("[")[0]) if self.is_list else self

    @property
    def is_json(self) -> bool:
        return self.type == "JSON"

    @property
    def is_text(self) -> bool:
        return self.type.startswith("VARCHAR") and not self.is_list

    @property
    def is_whole(self) -> bool:
        """Whether its values are whole numbers, each of which has just one spelling."""
        return self.type.endswith(("INT", "INTEGER"))

    @property
    def is_fractional(self) -> bool:
        return self.type.startswith(("FLOAT", "DOUBLE", "DECIMAL")) and not self.is_list

    @property
    def can_be_blank(self) -> bool:
        return self.is_text or self.type.startswith(("ENUM", "BLOB"))


def described(engine: Engine, rows: object) -> list[Column]:
    """The columns of a relation or SELECT in the engine."""
    return [Column(*row[:2]) for row in engine.rows("source/columns", rows=rows)]


@plain
class Fetched:
    """Rows that the engine can scan again and again, for as long as their database is open."""

    table: Table  # its rows are counted only where it is a copy in the scratch tables
    columns: list[Column]


class Database(ABC):
    """An open database. Templates are rendered in its dialect, and its own failures leave it as `Error`."""

    dialect: ClassVar[str]
    misunderstood: ClassVar[tuple[type[Exception], ...]]  # what a statement with an unknown name in it raises
    has_lists = True  # if not, a list is a JSON array
    replaces_views = False  # in place, which keeps their grants and the views over them
    longest_name: int | None = None  # in bytes; the database would cut a longer one short
    schema = "main"  # the one that holds our tables

    def __init__(self, engine: Engine, name: str, catalog: str) -> None:
        self.engine = engine
        self.name = name  # for messages
        self.catalog = catalog
        self.notes: list[str] = []  # what the user should know about how it was read

    @abstractmethod
    def rows(self, template: str, /, **values: object) -> list[Row]:
        """Run one statement, whose result must be small."""

    @abstractmethod
    def relations(self) -> list[Relation]: ...

    @abstractmethod
    def has_schema(self, schema: str) -> bool: ...

    def qualified(self, name: str, schema: str | None = None) -> str:
        return identifier(self.catalog, schema or self.schema, name)

    def check_rights(self, change: Sequence[Relation] = (), create_in: Sequence[str] = ()) -> None:  # noqa: B027
        """Refuse a role that may not change the rows of these tables, or make tables in these schemas."""

    @abstractmethod
    def checked(self, query: str) -> str:
        """The user's --query, in a form that can stand in brackets."""

    @abstractmethod
    def columns(self, select: str, culprit: str) -> list[Column]:
        """The columns of a SELECT that may hold the user's SQL. A fault in it is blamed on the culprit."""

    @abstractmethod
    def fetch(self, name: str, select: str, columns: Sequence[Column], table: Relation | None = None) -> Fetched:
        """Bring some columns of a SELECT into the engine, as of one moment. `table` says that it is all of that one."""

    @abstractmethod
    def add_rows(self, table: str, select: str) -> None:
        """Add what a SELECT in the engine gives to one of our tables, matching columns by name."""

    def add_table(self, table: str, select: str) -> None:
        """Keep what a SELECT in the engine gives as a new table, whose whole name this is."""
        raise NotImplementedError

    def analyze(self, tables: Sequence[str]) -> None:  # noqa: B027
        """Tell the planner what some of our tables now hold, where it does not see that by itself."""

    @abstractmethod
    def replace_table(self, schema: str, name: str, select: str, comment: str) -> None:
        """Keep the result of a SELECT in this database as a table, which `relations` will show with the comment."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[None]:
        """All changes are made, or none is. The database must have been opened for writing."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[None]:
        """All reads see one moment, whoever else is writing."""

    @abstractmethod
    def sqlalchemy(self) -> AbstractContextManager[sa.Connection]:
        """The connection for Alembic, inside the current transaction."""


class Place(ABC):
    """Where a database is. It holds no lock until it is opened."""

    can_store: ClassVar[bool] = True
    dialect: ClassVar[str] = "duckdb"
    path: Path | None = None
    name: str  # for messages, so without any password
    argument: str | None = None  # as the command line would name it
    address: str | None = None  # of a server, without any password
    schema: str | None = None  # of the results, where the user chose one
    has_roles: ClassVar[bool] = False  # if so, only the open database can tell what may be written

    def in_schema(self, schema: str | None) -> Self:
        """The same database, with its results in the schema that --schema names."""
        if schema is not None:
            raise UsageError(f"--schema is for results in PostgreSQL, and {self.name} is not there. Leave it out.")
        return self

    def turn(self, engine: Engine, job: str, *, wait: int) -> AbstractContextManager[None]:
        """Keep other runs of a job waiting, where the database has a lock that stops nobody else."""
        return nullcontext()

    @abstractmethod
    def opened(self, engine: Engine, *, wait: int, write: bool = False) -> AbstractContextManager[Database]:
        """For writing, a missing file is made."""

    def opened_as_source(self, engine: Engine, *, wait: int) -> AbstractContextManager[Database]:
        return self.opened(engine, wait=wait)

    def own_connection(self) -> duckdb.DuckDBPyConnection | None:
        """A new connection to the DuckDB instance in which the engine has to run, if there is one."""
        return None

    def exists(self) -> bool:
        return self.path is None or self.path.exists()

    def is_read_only(self, engine: Engine) -> bool:
        return self.path is not None and not is_writable(self.path)
