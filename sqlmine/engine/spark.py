"""Runs statements on Spark, where a scratch table is a temporary view of rows that the executors hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from math import ceil
from typing import Any

from pyspark import StorageLevel

from sqlmine.engine.duckdb import Engine, Row, Table
from sqlmine.engine.spark_session import FAILURES, Session
from sqlmine.errors import Error
from sqlmine.plain import plain

_PREFIX = "sqlmine_work_"  # so that no scratch table hides one of the user's, on Spark or in the local engine
_NAMES = re.compile(rf"\b{_PREFIX}\w+")
_BATCH = "sqlmine_batch"
_BATCH_ROWS = 1_000_000  # of itemsets, about 150 MB: well within Spark's default limit on a result, of 1 GB
_SETTINGS = {"TimeZone": "spark.sql.session.timeZone"}


@plain
class _Held:
    rows: int
    release: Callable[[], object]


class SparkEngine(Engine):
    """Its DuckDB connection is the local engine's, to which results are handed over."""

    dialect = "spark"

    def __init__(self, session: Session, local: Engine) -> None:
        super().__init__(local.connection, local.folder, local.scratch, local.borrowed, local.reporter, local.show_sql)
        self.session, self._spark, self._local = session, session.spark, local
        self._held: dict[str, _Held] = {}
        self._known_locally: set[str] = set()  # a table may be there, on Spark, or in both
        self._prefers_local = False
        # Rows without a lineage cannot be made again, so a second executor holds a copy.
        self._storage = StorageLevel(True, True, False, True, 1 if session.is_one_process else 2)
        self.worker.run(session.claim_thread)

    def close(self) -> None:
        self.worker.close()
        for name in list(self._held):
            self._release(name)

    def apart[Result](self, task: Callable[[], Result]) -> Result:
        return task()  # it also runs statements on the local engine, which only this thread could stop

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        self._send(sql)
        return self._run(sql, lambda: list(map(tuple, self._spark.sql(sql).collect())), len)

    def rows(self, template: str, /, **values: object) -> list[Row]:
        sql = self.render(template, **values)
        return self._local.rows(template, **values) if self._is_local(sql) else self.execute(sql)

    def create(self, name: str, template: str, /, **values: object) -> Table:
        sql = self.render(template, **values)
        if self._is_local(sql):
            return self._only_local(self._local.create(_prefixed(name), template, **values))
        return self._keep(name, sql, self._checkpointed)

    def subquery(self, template: str, rows: int, /, **values: object) -> Table:
        query = super().subquery(template, rows, **values)
        return self._local.subquery(template, rows, **values) if self._is_local(query.name) else query

    def cache(self, name: str, template: str, /, **values: object) -> Table:
        """As `create`, but compressed and with its lineage: for the user's rows, which are many and one step deep."""
        return self._keep(name, self.render(template, **values), self._cached)

    def view(self, name: str, template: str, /, **values: object) -> str:
        sql = self.render(template, **values)
        self._run(_named(name, sql), lambda: self._spark.sql(sql).createOrReplaceTempView(_PREFIX + name), lambda _: 0)
        return _PREFIX + name

    def append(self, table: Table, template: str, /, **values: object) -> Table:
        if not table.rows:
            return self.create(table.name, template, **values)
        query = self.render(template, **values)
        if self._is_local(f"{table} {query}"):
            return self._only_local(self._local.append(table, template, **values))
        return self.create(table.name, "spark/extended", table=table, query=query)

    def delete(self, table: Table, template: str, /, **values: object) -> Table:
        condition = self.render(template, **values)
        if self._is_local(f"{table} {condition}"):
            return self._only_local(self._local.delete(table, template, **values))
        return self.create(table.name, "spark/without", table=table, condition=condition)

    def drop(self, *tables: Table) -> None:
        for table in tables:
            self._release(table.name)

    @property
    def local(self) -> Engine:
        return self._local

    def hand_over(self, *tables: Table | None) -> None:
        for table in tables:
            if table and table.name in self._held.keys() - self._known_locally:
                self._copy(table, table.name)

    @contextmanager
    def locally(self, *tables: Table) -> Iterator[None]:
        self.hand_over(*tables)
        self._prefers_local = True
        try:
            yield
        finally:
            self._prefers_local = False

    def brought(self, name: str, counts: Table) -> Table:
        return self._only_local(self._copy(counts, _prefixed(name))) if self._prefers_local else counts

    def set(self, **values: object) -> None:
        for name, value in values.items():
            self._spark.conf.set(_SETTINGS[name], str(value))

    def as_written(self) -> AbstractContextManager[None]:
        return self._local.as_written()

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        yield  # they are DuckDB's

    def _run[Result](self, sql: str, task: Callable[[], Result], row_count: Callable[[Result], int]) -> Result:
        try:
            return super()._run(sql, task, row_count)
        except FAILURES as problem:
            raise Error(f"Spark stopped the run, and no result was changed.\n{self.session.reason(problem)}") from None

    def _interrupt(self) -> None:
        with suppress(*FAILURES):
            self._spark.interruptAll()

    def _keep(self, name: str, sql: str, hold: Callable[[Any], tuple[Any, _Held]]) -> Table:
        view = _prefixed(name)

        def task() -> int:
            frame, held = hold(self._spark.sql(sql))
            self._release(view)  # only now: the statement may have read the table that it replaces
            self._held[view] = held
            frame.createOrReplaceTempView(view)
            return held.rows

        self._send(sql)
        self._known_locally.discard(view)
        return Table(view, self._run(_named(name, sql), task, int))

    def _cached(self, frame: Any) -> tuple[Any, _Held]:
        # Spark caches by plan, and the caller may have cached this very one.
        if frame.storageLevel.useMemory or frame.storageLevel.useDisk:
            return frame, _Held(frame.count(), lambda: None)
        try:
            return frame, _Held(frame.persist(self._storage).count(), frame.unpersist)
        except BaseException:
            frame.unpersist()
            raise

    def _checkpointed(self, frame: Any) -> tuple[Any, _Held]:
        """Cached first, so that it keeps its true size. An estimate would be multiplied by each join of each pass."""
        frame, cached = self._cached(frame)
        try:
            cut, release = self.session.checkpoint(frame.select("*"), self._storage)
            return cut, _Held(cached.rows, release)
        finally:
            cached.release()

    def _release(self, name: str) -> None:
        if held := self._held.pop(name, None):
            with suppress(*FAILURES):  # a session that has ended holds nothing
                held.release()

    def _is_local(self, sql: str) -> bool:
        return self._prefers_local and set(_NAMES.findall(sql)) <= self._known_locally

    def _only_local(self, table: Table) -> Table:
        self._release(table.name)
        self._known_locally.add(table.name)
        return table

    def _send(self, sql: str) -> None:
        """Give Spark the tables that a statement names, and only the local engine has."""
        for name in set(_NAMES.findall(sql)) & (self._known_locally - self._held.keys()):
            rows = self.connection.sql(self.render("engine/all", table=name)).to_arrow_table()
            self._run(f"-- To Spark: {name}", partial(self._name, rows, name), int)

    def _name(self, rows: Any, name: str) -> int:
        self._spark.createDataFrame(rows).createOrReplaceTempView(name)
        self._held[name] = _Held(len(rows), lambda: None)
        return len(rows)

    def _copy(self, table: Table, name: str) -> Table:
        copy, batches = Table(name), max(1, ceil(table.rows / _BATCH_ROWS))
        for batch in range(batches):
            sql = self.render("spark/batch", table=table, batch=batch, batches=batches)
            self.connection.register(_BATCH, self._arrow(sql))
            copy = self._local.append(copy, "engine/all", table=_BATCH)
            self.connection.unregister(_BATCH)
        self._known_locally.add(name)
        return copy

    def _arrow(self, sql: str) -> Any:
        self._send(sql)
        return self._run(sql, lambda: self._spark.sql(sql).toArrow(), len)


def _prefixed(name: str) -> str:
    return _PREFIX + name.removeprefix(_PREFIX)


def _named(name: str, sql: str) -> str:
    """For --show-sql."""
    return f"-- On Spark, as {_prefixed(name)}:\n{sql}"
