"""One connection to PostgreSQL. Every statement goes through `Session._run`."""

import os
import selectors
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import repeat, takewhile
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

import psycopg
from psycopg import errors, pq
from psycopg.rows import tuple_row

from sqlmine.engine.duckdb import Engine, Row
from sqlmine.engine.worker import Worker
from sqlmine.errors import Error, LockedError
from sqlmine.plain import plain

_BLOCK_BYTES = 128 * 1024  # what Python holds at a time on the way in
_CANCEL_SECONDS = 0.4  # a server that takes longer to hear of Ctrl-C is left to notice the closed connection


class MisunderstoodError(Error):
    """A statement has a fault of syntax, an unknown name or a bad value."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"PostgreSQL stopped the run in {name}, and no result was changed: {reason}")
        self.reason = reason


@plain
class Spool:
    """A file of CSV that COPY wrote."""

    path: Path
    rows: int = 0
    lines: int = 0  # more than the rows, where a value has a line break in it
    longest: int = 0  # no row has more bytes


class Session:
    def __init__(self, engine: Engine, name: str, connection: psycopg.Connection[Any]) -> None:
        self.connection, self._engine, self._name = connection, engine, name
        self._worker = Worker(self._abandon, engine.reporter.tick)
        with self.explained():
            connection.commit()  # whatever the events of a caller's engine have set up
            connection.autocommit = True  # our own statements begin and end each transaction
            connection.prepare_threshold = None  # a pooler may give each transaction another server process

    def close(self) -> None:
        """The connection is for its owner to close."""
        self._worker.close()

    def execute(self, sql: str) -> list[Row]:
        """The result must be small."""

        def work() -> list[Row]:
            with self.connection.cursor(row_factory=tuple_row) as cursor:
                return cursor.fetchall() if cursor.execute(sql).description else []

        return self._run(sql, work)

    def describe(self, sql: str) -> list[psycopg.Column]:
        # Asking for binary rows chooses the protocol in which the server refuses a second statement.
        return self._run(sql, lambda: self.connection.execute(sql, binary=True).description or [])

    def copy_in(self, sql: str, path: Path) -> None:
        def work() -> None:
            with path.open("rb") as file, self.connection.cursor() as cursor, cursor.copy(sql) as copy:
                while block := file.read(_BLOCK_BYTES):
                    copy.write(block)

        self._run(sql, work)

    def copy_out(self, sql: str, path: Path) -> Spool:
        with path.open("wb") as file:
            return self._run(sql, partial(_receive, self.connection.pgconn, sql, file, Spool(path)))

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as problem:
            raise _explanation(problem, self._name) from None

    def _run[Result](self, sql: str, work: Callable[[], Result]) -> Result:
        """The work is done in another thread, so that this one can draw progress and answer Ctrl-C."""
        reporter, started = self._engine.reporter, time.perf_counter()
        if self._engine.show_sql:
            reporter.write(f"-- In {self._name}:\n{sql};")
        with self.explained():
            result = self._worker.run(work)
        if self._engine.show_sql:
            reporter.write(f"-- {(time.perf_counter() - started) * 1000:,.0f} ms\n")
        return result

    def _abandon(self) -> None:
        """Stop the statement and cut the connection, which undoes its transaction and frees the waiting thread."""
        with suppress(psycopg.Error):
            self.connection.cancel_safe(timeout=_CANCEL_SECONDS)
        with suppress(psycopg.Error, OSError), socket.socket(fileno=os.dup(self.connection.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)


def _receive(server: pq.abc.PGconn, sql: str, file: BinaryIO, spool: Spool) -> Spool:
    """libpq hands over one row at a time. These iterators take all that have arrived, with no Python for each."""
    server.send_query_params(sql.encode(), None)
    while server.flush():
        _await(server, selectors.EVENT_WRITE)
    result = _next_result(server)
    while result and result.status == pq.ExecStatus.COPY_OUT:
        block = b"".join(takewhile(bool, map(itemgetter(1), map(server.get_copy_data, repeat(1)))))
        spool.lines += block.count(b"\n")
        spool.longest = max(spool.longest, file.write(block))
        result = _next_result(server)
        if result and result.status == pq.ExecStatus.COPY_OUT:
            _read_more(server)
    if result is None or result.status != pq.ExecStatus.COMMAND_OK:
        with suppress(psycopg.Error):
            _next_result(server)
        raise errors.error_from_result(result) if result else psycopg.OperationalError(server.get_error_message())
    _next_result(server)  # there is none: this reads on to where the server is ready again
    spool.rows = result.command_tuples or 0
    return spool


def _next_result(server: pq.abc.PGconn) -> pq.abc.PGresult | None:
    while server.is_busy():
        _read_more(server)
    return server.get_result()


def _read_more(server: pq.abc.PGconn) -> None:
    _await(server, selectors.EVENT_READ)
    server.consume_input()


def _await(server: pq.abc.PGconn, event: int) -> None:
    """Not for long: under TLS, bytes that were read already may be waiting where the socket does not show them."""
    with selectors.DefaultSelector() as selector:
        selector.register(server.socket, event)
        selector.select(0.05)


def _explanation(problem: psycopg.Error, name: str) -> Error:
    """The server's own words are kept, without their quotation of our statement."""
    said, state = problem.diag, problem.sqlstate or ""
    cause = (said.message_primary or str(problem)).strip().partition("\n")[0].rstrip(".") + "."
    if isinstance(problem, errors.LockNotAvailable | errors.DeadlockDetected):
        return LockedError(
            f"A table in {name} is locked by another connection. Try again later, or allow more time with --wait."
        )
    if isinstance(problem, errors.InsufficientPrivilege):
        return Error(f"The role lacks a right in {name}: {cause} Have the owner grant it, or connect as another role.")
    if isinstance(problem, errors.DependentObjectsStillExist):
        return Error(f"Nothing was changed in {name}: {cause}\n{said.message_detail}\nRemove those objects first.")
    if isinstance(problem, errors.CharacterNotInRepertoire | errors.UntranslatableCharacter):
        return Error(
            f"Some text has a character that {name} cannot store or send, so no result was changed: {cause} "
            "Clean the values with --query, or store the results in a file with --output."
        )
    if isinstance(problem, psycopg.OperationalError) and (not state or state.startswith(("08", "57P"))):
        return Error(
            f"The connection to {name} was lost: {cause} Nothing half done was stored. Try again when the server is up."
        )
    reason = " ".join(filter(None, [cause, said.message_hint]))
    if state.startswith(("42", "22", "0A")):
        return MisunderstoodError(name, reason)
    return Error(f"PostgreSQL stopped the run in {name}, and no result was changed: {reason}")
