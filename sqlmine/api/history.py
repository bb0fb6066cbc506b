"""`runs`, `changes` and `drop`: a store's history."""

from typing import Any

from sqlmine.api.reading import opened_store
from sqlmine.api.rows import Rows
from sqlmine.api.signatures import takes
from sqlmine.databases.locate import locate
from sqlmine.engine.start import started
from sqlmine.engine.templates import render
from sqlmine.errors import UsageError
from sqlmine.options import ChangeOptions, DropOptions, RunsOptions
from sqlmine.reporter import Reporter
from sqlmine.store.checks import inspect
from sqlmine.store.destination import check_writable
from sqlmine.store.history import runs_of, stored_runs, successful_runs
from sqlmine.store.layout import RESULT_TABLES, RUNS, SEGMENTS
from sqlmine.store.reading import in_engine, segment_named
from sqlmine.store.writing import writing


@takes(RunsOptions)
def runs(database: object, **options: Any) -> Rows:
    """The kept runs, newest first, with the columns of the view sqlmine_runs and the seconds that each took."""
    chosen = RunsOptions.parse(options)
    with opened_store(database, chosen.wait, chosen.schema) as store:
        run_ids = [run.run_id for run in runs_of(store, chosen.job)]
        shown = ("run_id", "job", "status", "started_at", "seconds", "basket_count", "min_count", "rule_count")
        with in_engine(store, run_ids, [RUNS]):
            query = render("read/runs", run_ids=run_ids, limit=chosen.limit)
            return Rows(store.engine, query, "StoredRun", (*shown, "error"))


@takes(ChangeOptions)
def changes(database: object, **options: Any) -> Rows:
    """The rules that are new, gone or changed since the job's run before, the largest moves first."""
    chosen = ChangeOptions.parse(options)
    with opened_store(database, chosen.wait, chosen.schema) as store:
        both = successful_runs(store, chosen.job)[:2]
        notes = [] if both[1:] else [f'Only one run of "{both[0].job}" is kept, so there is none to compare it with.']
        is_split = chosen.segment is None and any("by" in run.options for run in both)
        shown = (
            "change",
            "previous_confidence",
            "confidence",
            "previous_lift",
            "lift",
            *["segment"] * is_split,
            "rule",
        )
        with in_engine(store, [run.run_id for run in both], RESULT_TABLES if both[1:] else [SEGMENTS]):
            segment = segment_named(store.engine, both, chosen.segment)
            limit = chosen.limit if both[1:] else 0
            query = render("read/changes", run=both[0], before=both[-1], segment=segment, limit=limit)
            return Rows(store.engine, query, "Change", shown, notes)


@takes(DropOptions)
def drop(database: object, job: str | None = None, **options: Any) -> tuple[str, ...]:
    """Remove a job's runs, results and flat tables; or, with `all`, everything of sqlmine's. Gives the jobs removed."""
    chosen = DropOptions.parse(options)
    if chosen.all == (job is not None):
        raise UsageError("Name the job to remove, or give --all to remove everything of sqlmine's, but not both.")
    place = locate(database, chosen.schema)
    with started(place.own_connection(), Reporter()) as engine:
        check_writable(engine, place, "Nothing can be removed from it.")
        with writing(engine, place, chosen.wait) as writer:
            if chosen.all and inspect(writer.database).revision is None:
                return ()
            dropped = stored_runs(writer.database) if chosen.all else runs_of(writer.database, job)
            jobs = tuple(sorted({run.job for run in dropped}))
            writer.drop_flat_tables(jobs)
            if chosen.all:
                writer.drop_store()
            else:
                writer.forget(dropped)
    return jobs
