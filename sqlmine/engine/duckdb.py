"""Runs statements in DuckDB. `Engine._run` shows and times them, and lets Ctrl-C stop them."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import duckdb

from sqlmine.engine.templates import render
from sqlmine.engine.worker import Worker
from sqlmine.plain import plain
from sqlmine.reporter import Reporter

Row = tuple[Any, ...]

TEMPORARY = "temp"  # DuckDB's catalog of temporary tables

# The optimizers that our own statements need. The others would only take time to plan, or choose worse joins.
_OPTIMIZERS = ["column_lifetime", "common_subexpressions", "cte_inlining", "deliminator", "statistics_propagation",
               "top_n", "unused_columns"]  # fmt: skip
_WORTH_DROPPING = 100_000  # rows; a smaller table can wait for the end of the run


@dataclass(frozen=True)
class Table:
    """A scratch table, or a query in brackets. In a template it stands for its name."""

    name: str
    rows: int = 0

    def __str__(self) -> str:
        return self.name


@plain
class Engine:
    dialect: ClassVar[str] = "duckdb"

    connection: duckdb.DuckDBPyConnection
    folder: Path  # for spills and other files that last as long as the engine
    scratch: str  # the catalog that holds the scratch tables
    borrowed: bool  # whether the DuckDB instance is one that the calling program had open
    reporter: Reporter
    show_sql: bool = False
    read_only_files: frozenset[Path | None] = frozenset()  # those that a borrowed instance came with

    def __post_init__(self) -> None:
        self.worker = Worker(self._interrupt, self.reporter.tick)

    def close(self) -> None:
        self.worker.close()
        self.connection.close()

    def apart[Result](self, task: Callable[[], Result]) -> Result:
        """Run a task of many statements that write only scratch tables, and so may be stopped at any of them."""
        return task() if self.show_sql else self.worker.run(task)  # a full pipe must not block Ctrl-C

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        """Run one statement. Its result must be small: statistics, never baskets, itemsets or rules."""
        return self._run(sql, lambda: self.connection.execute(sql, parameters).fetchall(), self._row_count)

    def _run[Result](self, sql: str, task: Callable[[], Result], row_count: Callable[[Result], int]) -> Result:
        if self.show_sql:
            self.reporter.write(f"{sql};")
        started = time.perf_counter()
        result = self.worker.run(task)
        if self.show_sql:
            count = row_count(result)
            milliseconds = (time.perf_counter() - started) * 1000
            self.reporter.write(f"-- {count:,} row{'s' * (count != 1)}, {milliseconds:,.0f} ms\n")
        return result

    def _interrupt(self) -> None:
        self.connection.interrupt()

    def _row_count(self, rows: list[Row]) -> int:
        wrote = len(rows) == 1 and [column[0] for column in self.connection.description] == ["Count"]
        return rows[0][0] if wrote else len(rows)

    def render(self, template: str, /, **values: object) -> str:
        return render(template, self.dialect, **values)

    def rows(self, template: str, /, **values: object) -> list[Row]:
        return self.execute(self.render(template, **values))

    def row(self, template: str, /, **values: object) -> Row:
        return self.rows(template, **values)[0]

    def at_once(self, template: str, /, **values: object) -> list[Row]:
        """As `rows`, for a statement that cannot take long."""
        with self.worker.inside():
            return self.rows(template, **values)

    def create(self, name: str, template: str, /, **values: object) -> Table:
        """Keep the result of a template as a scratch table."""
        query = self.render(template, **values)
        return Table(name, self.row("engine/create", name=name, query=query, catalog=self.scratch)[0])

    def subquery(self, template: str, rows: int, /, **values: object) -> Table:
        """A template that runs wherever it is named, and gives so many rows."""
        return Table(f"(\n{self.render(template, **values)}\n)", rows)

    def view(self, name: str, template: str, /, **values: object) -> str:
        """Name the result of a template without running it."""
        self.rows("engine/view", name=name, query=self.render(template, **values), catalog=self.scratch)
        return name

    def append(self, table: Table, template: str, /, **values: object) -> Table:
        """Add the result of a template to a scratch table. One with no rows need not exist yet."""
        if not table.rows:
            return self.create(table.name, template, **values)
        added = self.row("engine/append", table=table, query=self.render(template, **values))[0]
        return replace(table, rows=table.rows + added)

    def delete(self, table: Table, template: str, /, **values: object) -> Table:
        """Remove the rows that meet the condition in a template."""
        gone = self.row("engine/delete", table=table, condition=self.render(template, **values))[0]
        return replace(table, rows=table.rows - gone)

    @property
    def local(self) -> Engine:
        """The DuckDB in this process, which makes rules from the itemsets and publishes them."""
        return self

    def hand_over(self, *tables: Table | None) -> None:
        """Make results known to the local engine, under the same names."""

    def locally(self, *tables: Table) -> AbstractContextManager[None]:
        """Hand some results over. Meanwhile, the local engine runs each statement that reads only what it knows."""
        return nullcontext()

    def brought(self, name: str, counts: Table) -> Table:
        """Within `locally`, a table or subquery that the local engine knows by this name."""
        return counts

    def drop(self, *tables: Table) -> None:
        for table in tables:
            if table.rows >= _WORTH_DROPPING:
                self.rows("engine/drop", table=table, catalog=self.scratch)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
            self.connection.commit()
        except BaseException:
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise

    def setting(self, name: str) -> Any:
        return self.at_once("engine/setting", name=name)[0][0]

    def set(self, **values: object) -> None:
        for name, value in values.items():
            self.at_once("engine/set", name=name, value=value)

    def as_written(self) -> AbstractContextManager[None]:
        """Run joins and filters in the order in which they are written, with each hash table on the right."""
        return self.tuned(disabled_optimizers=self._needless_optimizers)

    @cached_property
    def _needless_optimizers(self) -> str:
        return ",".join(name for (name,) in self.rows("engine/optimizers") if name not in _OPTIMIZERS)

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        """Settings that speed our statements up and would harm the user's, so a borrowed instance goes without."""
        settings = {} if self.borrowed else settings
        before = {name: self.setting(name) for name in settings}
        self.set(**settings)
        try:
            yield
        finally:
            with suppress(duckdb.FatalException):
                self.set(**before)
