"""Where a PostgreSQL database is: at an address, or behind the caller's SQLAlchemy engine."""

import os
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from copy import copy
from typing import Any, Self, cast

import psycopg
from psycopg.conninfo import conninfo_to_dict
lazy import sqlalchemy as sa

from sqlmine.addresses import for_libpq, unreadable_address, without_password
from sqlmine.databases.base import Place
from sqlmine.databases.postgresql import PostgreSQL
from sqlmine.databases.postgresql_session import Session
from sqlmine.engine.duckdb import Engine
from sqlmine.errors import Error, UsageError

Connection = psycopg.Connection[Any]

# Unless the user says otherwise. With the keepalives, a server that has vanished is noticed in a minute, not two hours.
_DEFAULTS = {"fallback_application_name": "sqlmine", "keepalives_idle": 30, "keepalives_interval": 3}
_CONNECT_SECONDS = 15


class Server(Place):
    """Each opening has a connection of its own, so none has to outlast the mining."""

    dialect = "postgresql"
    has_roles = True

    def in_schema(self, schema: str | None) -> Self:
        if schema is None:
            return self
        other = copy(self)
        other.schema = schema
        return other

    @contextmanager
    def opened(self, engine: Engine, *, wait: int, write: bool = False) -> Iterator[PostgreSQL]:
        with self.opened_as_source(engine, wait=wait) as database:
            database.use_as_store(self.schema)
            yield database

    @contextmanager
    def opened_as_source(self, engine: Engine, *, wait: int) -> Iterator[PostgreSQL]:
        with self._connected() as connection, closing(Session(engine, self.name, connection)) as session:
            yield PostgreSQL(engine, self.name, session, wait)

    @contextmanager
    def turn(self, engine: Engine, job: str, *, wait: int) -> Iterator[None]:
        with self.opened(engine, wait=wait) as database, database.turn(job):
            yield

    @abstractmethod
    def _connected(self) -> AbstractContextManager[Connection]: ...

    def _unreachable(self, problem: psycopg.Error) -> Error:
        cause = str(problem).strip().partition("\n")[0].removeprefix("connection failed: ").rstrip(".")
        return Error(
            f"Cannot connect to {self.name}: {' '.join(cause.split())}.\nCheck the address, and that the server is "
            "up. A password may stand in the address, in PGPASSWORD or in ~/.pgpass."
        )


class ServerAddress(Server):
    """What the address leaves out, libpq takes from the PG* variables and the password file."""

    def __init__(self, address: str) -> None:
        try:
            self._settings: dict[str, Any] = conninfo_to_dict(for_libpq(address))
        except psycopg.Error, UnicodeError:  # its message may quote the password
            raise unreadable_address() from None
        self.argument = self.address = without_password(address)
        self.name = self.address if self._settings else "the database that the PG* variables name"

    def _connected(self) -> closing[Connection]:
        timeout = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or _CONNECT_SECONDS}
        settings: dict[str, Any] = _DEFAULTS | timeout | self._settings | {"client_encoding": "UTF8"}
        try:
            return closing(psycopg.connect(**settings))
        except psycopg.Error as problem:
            raise self._unreachable(problem) from None


class ServerEngine(Server):
    """New connections are made as the engine makes them, with its arguments and events. Its pool is left alone."""

    def __init__(self, connections: sa.Engine) -> None:
        if connections.driver != "psycopg":
            raise UsageError(
                f"sqlmine reaches PostgreSQL through psycopg 3, and this engine uses {connections.driver}. "
                "Create it from an address that starts with postgresql+psycopg://, or pass the address itself."
            )
        self._connections = connections
        self.name = self.address = without_password(connections.url.render_as_string(hide_password=True))

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            pooled = self._connections.pool.recreate().connect()
        except psycopg.Error as problem:
            raise self._unreachable(problem) from None
        try:
            yield cast(Connection, pooled.driver_connection)
        finally:
            pooled.invalidate()  # closes it, whatever state it is in
