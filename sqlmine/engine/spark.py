"""Runs statements on Spark, where a scratch table is a temporary view of rows that the executors hold."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from math import ceil
from typing import Any

from pyspark import StorageLevel

from sqlmine.engine.duckdb import Engine, Row, Table
from sqlmine.engine.spark_session import FAILURES, Session
from sqlmine.errors import Error
from sqlmine.plain import plain

_PREFIX = "sqlmine_work_"  # so that no scratch table hides one of the user's, on Spark or in the local engine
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
        self._handed_over: set[str] = set()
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
        return self._run(sql, lambda: list(map(tuple, self._spark.sql(sql).collect())), len)

    def create(self, name: str, template: str, /, **values: object) -> Table:
        return self._keep(name, self.render(template, **values), self._checkpointed)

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
        return self.create(table.name, "spark/extended", table=table, query=self.render(template, **values))

    def delete(self, table: Table, template: str, /, **values: object) -> Table:
        return self.create(table.name, "spark/without", table=table, condition=self.render(template, **values))

    def drop(self, *tables: Table) -> None:
        for table in tables:
            self._release(table.name)

    @property
    def local(self) -> Engine:
        return self._local

    def hand_over(self, *tables: Table | None) -> None:
        for table in tables:
            if table and table.name in self._held.keys() - self._handed_over:
                self._copy(table)
                self._handed_over.add(table.name)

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
        name = name.removeprefix(_PREFIX)
        view = _PREFIX + name

        def task() -> int:
            frame, held = hold(self._spark.sql(sql))
            self._release(view)  # only now: the statement may have read the table that it replaces
            self._held[view] = held
            frame.createOrReplaceTempView(view)
            return held.rows

        self._handed_over.discard(view)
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

    def _copy(self, table: Table) -> None:
        copy, batches = Table(table.name), max(1, ceil(table.rows / _BATCH_ROWS))
        for batch in range(batches):
            sql = self.render("spark/batch", table=table, batch=batch, batches=batches)
            self.connection.register(_BATCH, self._arrow(sql))
            copy = self._local.append(copy, "engine/all", table=_BATCH)
            self.connection.unregister(_BATCH)

    def _arrow(self, sql: str) -> Any:
        return self._run(sql, lambda: self._spark.sql(sql).toArrow(), len)


def _named(name: str, sql: str) -> str:
    """For --show-sql."""
    return f"-- On Spark, as {_PREFIX}{name}:\n{sql}"
