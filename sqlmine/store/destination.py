"""The database that a job's results go to."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial

from sqlmine.databases.base import Place
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.lane import second_lane
from sqlmine.engine.start import started
from sqlmine.errors import Error, UsageError
from sqlmine.options import MineOptions
from sqlmine.plain import plain
from sqlmine.reporter import Reporter
from sqlmine.store.checks import FlatTable, check_other_rights, check_table_rights, inspect
from sqlmine.store.history import StoredRun, stored_runs, successes
from sqlmine.store.layout import REVISIONS
from sqlmine.store.record import Record
from sqlmine.store.writing import draft_store, writing

_DRAFT = "sqlmine_draft"


def check_writable(engine: Engine, place: Place, way_out: str) -> None:
    if place.path and not place.path.parent.is_dir():
        raise UsageError(f"There is no folder {place.path.parent}. Create it, or give another path.")
    if place.is_read_only(engine):
        raise Error(f"{place.path or place.name} is read-only here. {way_out}")
    if place.has_roles:
        with place.opened(engine, wait=0) as database:
            check_table_rights(database)


@plain
class Destination:
    engine: Engine
    place: Place
    job: str
    options: MineOptions

    def __post_init__(self) -> None:
        self._into = FlatTable.named(self.options.into, self.job) if self.options.into else None
        self._is_new = True
        self._draft: str | None = None

    def check(self) -> None:
        """Refuse now, before any mining, what would be refused when publishing."""
        check_writable(self.engine, self.place, "Store the results in another file with --output.")
        if self.place.exists():
            with self.place.opened(self.engine, wait=self.options.wait) as database:
                contents = inspect(database, self._into)
                check_other_rights(database, contents, self._into)
                self._is_new = contents.revision is None
        elif self._into and self._into.schema.lower() not in ("", "main"):
            raise UsageError(f"{self.place.name} is new, so it has no schema for --into. Name only a table.")

    @contextmanager
    def drafting(self) -> Iterator[None]:
        """Meanwhile, make a new DuckDB store in memory: its views take a tenth of a short run, and a copy no time."""
        is_wanted = self._is_new and self.place.dialect == "duckdb" and self.options.threads != 1
        with second_lane(self.engine, is_wanted) as lane:
            if lane.is_beside:
                self._draft = _DRAFT
                lane.add(partial(draft_store, lane.engine, _DRAFT))
            yield
            lane.finish()

    def turn(self) -> AbstractContextManager[None]:
        """Held from reading the rows to storing the results. On a server, it keeps older ones from replacing newer."""
        return self.place.turn(self.engine, self.job, wait=self.options.wait)

    def unchanged(self, fingerprint: str) -> StoredRun | None:
        """The job's newest run, if it has this fingerprint and all that it made is still there."""
        if not self.place.exists():
            return None
        with self.place.opened(self.engine, wait=self.options.wait) as database:
            contents = inspect(database, self._into)
            if contents.revision != REVISIONS[-1] or contents.missing_views or contents.lacks_flat_table:
                return None
            return next(
                (run for run in successes(stored_runs(database), self.job)[:1] if run.fingerprint == fingerprint), None
            )

    def mark_checked(self, run: StoredRun) -> None:
        with writing(self.engine, self.place, self.options.wait) as writer:
            writer.mark_checked(run)

    def publish(self, record: Record, results: Mapping[str, str | None]) -> int:
        """Make these the job's results, all at once. Gives the run's id."""
        self.engine.reporter.step(f"Storing {record.rule_count:,} rules")
        with writing(self.engine, self.place, self.options.wait) as writer:
            writer.prepare(inspect(writer.database, self._into), self._draft)
            if not record.basket_count and not self.options.force:
                self._refuse_to_wipe(stored_runs(writer.database))
            run_id = writer.add_run(record, self.options.keep)
            writer.add_results(run_id, results)
            if self._into:
                writer.replace_flat_table(run_id, self._into.within(writer.database))
        return run_id

    def _refuse_to_wipe(self, runs: list[StoredRun]) -> None:
        if had := sum(run.basket_count for run in successes(runs, self.job)[:1]):
            raise Error(
                f'No basket was found, but the last run of "{self.job}" had {had:,}, so its results were kept. '
                "Check the data and --where, or store the empty result with --force."
            )


def record_failure(place: Place, record: Record, keep: int, start_store: bool) -> None:
    """Add a failed run to the history, if the database can be written just now."""
    with suppress(Error), started(place.own_connection(), Reporter()) as engine:
        if not place.exists() or place.is_read_only(engine):
            return
        with writing(engine, place, wait=0) as writer:
            contents = inspect(writer.database)
            if start_store and contents.revision is None:
                writer.prepare(contents)
            elif contents.revision != REVISIONS[-1]:
                return
            writer.add_run(record, keep)
