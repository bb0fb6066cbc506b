"""The runs that a store keeps."""

import json
from typing import Any

from sqlmine.databases.base import Database
from sqlmine.errors import Error, UsageError, did_you_mean, listing
from sqlmine.plain import plain
from sqlmine.store.checks import inspect
from sqlmine.store.layout import RECOMMENDATIONS, RUNS


@plain
class StoredRun:
    """The counts of a failed one are None."""

    run_id: int
    job: str
    status: str
    has_recommendations: bool
    options_json: str
    basket_count: int
    min_count: int
    itemset_count: int
    rule_count: int
    item_count: int
    segment_count: int
    skipped_rows: int
    fingerprint: str | None

    @property
    def options(self) -> dict[str, Any]:
        return dict(json.loads(self.options_json))

    @property
    def why_no_rules(self) -> list[str]:
        return [f'The job "{self.job}" was mined with --maximal, which stores no rules.'] * ("maximal" in self.options)


def stored_runs(database: Database) -> list[StoredRun]:
    """Newest first. The database must be a store."""
    tables = {"runs": database.qualified(RUNS), "recommendations": database.qualified(RECOMMENDATIONS)}
    return [StoredRun(*row) for row in database.rows("store/runs", **tables)]


def successes(runs: list[StoredRun], job: str) -> list[StoredRun]:
    return [run for run in runs if (run.job, run.status) == (job, "succeeded")]


def runs_of(database: Database, job: str | None) -> list[StoredRun]:
    """The runs of a job, or of every job. There must be some."""
    runs = stored_runs(database) if inspect(database).revision else []
    if not runs:
        raise Error(f"{database.name} holds no results of sqlmine{_way_to_results(database)}")
    jobs = sorted({run.job for run in runs})
    if job is not None and job not in jobs:
        raise UsageError(f'{database.name} has no job "{job}".{did_you_mean(job, jobs)}\nIts jobs: {listing(jobs)}.')
    return [run for run in runs if job in (None, run.job)]


def _way_to_results(database: Database) -> str:
    stores = {each.schema for each in database.relations() if each.name == RUNS} - {database.schema}
    if stores and database.dialect == "postgresql":
        return f' in the schema "{database.schema}". Give --schema one that has some: {listing(sorted(stores))}.'
    return ". Run `sqlmine mine` on it first."


def successful_runs(database: Database, job: str | None) -> list[StoredRun]:
    """Those of one job, newest first. It need not be named where no other has any."""
    runs = [run for run in runs_of(database, job) if run.status == "succeeded"]
    if not runs:
        raise Error(f"{database.name} holds no results of this job: its runs failed. `sqlmine runs` shows why.")
    if len(jobs := sorted({run.job for run in runs})) > 1:
        raise UsageError(f"{database.name} holds several jobs: {listing(jobs)}. Name one with --job.")
    return runs
