"""Makes every change to a store."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict

from sqlmine.databases.base import Database, Place
from sqlmine.databases.duckdb import DuckDB
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.files import using
from sqlmine.engine.templates import render
from sqlmine.errors import Error
from sqlmine.options import MineOptions
from sqlmine.plain import plain
from sqlmine.store.checks import Contents, FlatTable
from sqlmine.store.history import StoredRun, stored_runs, successes
from sqlmine.store.layout import (
    ITEMSETS,
    NEW_STORES,
    RECOMMENDATIONS,
    REVISIONS,
    RUN_TABLES,
    RUNS,
    SEGMENTS,
    VERSION_TABLE,
    VIEWS,
)
from sqlmine.store.record import Record, now
from sqlmine.version import VERSION
lazy from sqlmine.store import migrate


@plain
class Writer:
    database: Database

    def prepare(self, contents: Contents, draft: str | None = None) -> None:
        """Make or upgrade the tables, and the views over them. A new store may be copied from a draft."""
        views, replace = contents.missing_views, self.database.replaces_views
        if contents.revision is None and draft:
            self.database.rows("store/copy_draft", draft=draft, catalog=self.database.catalog)
            self.database.rows("store/add_row", table=VERSION_TABLE, row={"version_num": REVISIONS[-1]})
            views = []
        elif contents.revision is None and self.database.dialect in NEW_STORES:
            for statement in render(NEW_STORES[self.database.dialect]).removesuffix(";").split(";"):
                self.database.rows("store/statement", sql=statement)
        elif contents.revision != REVISIONS[-1]:
            for name in () if replace else set(VIEWS) - set(views):
                self.database.rows("store/drop_view", name=name)
            with self.database.sqlalchemy() as connection:
                migrate.upgrade(connection)
            views = VIEWS
        for name in views:
            self.database.rows("store/create_view", name=name, replace=replace)

    def add_run(self, record: Record, keep: int) -> int:
        """Record a run, and forget the job's older runs that ended the same way, beyond `keep`."""
        runs = stored_runs(self.database)
        run_id = runs[0].run_id + 1 if runs else 1
        status = "failed" if record.error else "succeeded"
        alike = [run for run in runs if (run.job, run.status) == (record.job, status)]
        self.forget([run for run in alike[keep - 1 :] if not run.has_recommendations])
        times = dict.fromkeys(["finished_at"] if record.error else ["finished_at", "checked_at"], now())
        row = {"run_id": run_id, "status": status, "version": VERSION, **times, **asdict(record)}
        self.database.rows("store/add_row", table=RUNS, row=row)
        return run_id

    def add_results(self, run_id: int, results: Mapping[str, str | None]) -> None:
        """Copy in what a query on the scratch tables gives for each table of the store."""
        selects = {table: select for table, select in results.items() if select}
        if ITEMSETS in selects and not self.database.has_lists:
            selects[ITEMSETS] = render(
                "store/spelt_out_itemsets", itemsets=selects[ITEMSETS], segments=selects[SEGMENTS]
            )
        with self.database.engine.as_written():
            for table, select in selects.items():
                self.database.add_rows(table, render("store/of_run", run_id=run_id, results=select))
        self.database.analyze([RUNS, *selects])

    def replace_recommendations(self, run: StoredRun, select: str | None) -> None:
        runs = [each for each in stored_runs(self.database) if each.job == run.job]
        if run.run_id not in [each.run_id for each in runs]:
            raise Error(f'Run {run.run_id} of "{run.job}" was removed while the baskets were scored. Score them again.')
        self.forget([each for each in runs if each.has_recommendations], tables=[RECOMMENDATIONS])
        # A run beyond --keep stayed only for its recommendations.
        kept = successes(runs, run.job)
        keep = kept[0].options.get("keep", MineOptions.keep)
        self.forget([each for each in kept[keep:] if each.run_id != run.run_id])
        self.add_results(run.run_id, {RECOMMENDATIONS: select})

    def replace_flat_table(self, run_id: int, into: FlatTable) -> None:
        rules = render("store/run_rows", table="sqlmine_rules", run_ids=[run_id])
        self.database.replace_table(into.schema, into.name, rules, into.comment)

    def mark_checked(self, run: StoredRun) -> None:
        self.database.rows("store/checked", run_id=run.run_id, now=now())

    def forget(self, runs: Sequence[StoredRun], tables: Sequence[str] = RUN_TABLES) -> None:
        for table in tables if runs else ():
            self.database.rows("store/forget_runs", table=table, run_ids=[run.run_id for run in runs])

    def drop_flat_tables(self, jobs: Collection[str]) -> None:
        home = self.database.schema
        for each in self.database.relations():
            if any(each.comment == FlatTable(each.schema, each.name, job, home).comment for job in jobs):
                self.database.rows("store/drop_table", table=each.qualified)

    def drop_store(self) -> None:
        for name in reversed(VIEWS):
            self.database.rows("store/drop_view", name=name)
        for name in (*RUN_TABLES, VERSION_TABLE):
            self.database.rows("store/drop_table", table=self.database.qualified(name))


def draft_store(engine: Engine, catalog: str) -> None:
    """Make an empty store in a new catalog in memory."""
    engine.rows("engine/attach", path=":memory:", name=catalog, options={"read_only": False})
    with using(engine, catalog):
        Writer(DuckDB(engine, catalog, catalog)).prepare(Contents(None, VIEWS))


@contextmanager
def writing(engine: Engine, place: Place, wait: int) -> Iterator[Writer]:
    """All the writer's changes are made, or none is."""
    with place.opened(engine, wait=wait, write=True) as database, database.transaction():
        yield Writer(database)
