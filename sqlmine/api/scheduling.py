"""`run`: the jobs of a job file."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from sqlmine.api.mining import Mining
from sqlmine.api.recommending import Scored, check_baskets, score
from sqlmine.api.reporting import Report, check_report, is_current, write_report
from sqlmine.api.run import Run
from sqlmine.errors import Error, JobsError, UsageError, did_you_mean, listing
from sqlmine.jobfile import Job, read_jobs
from sqlmine.reporter import Reporter
from sqlmine.store.checks import FlatTable


@dataclass(frozen=True)
class Outcome:
    """How one job ended."""

    job: str
    status: str  # succeeded, skipped, checked or failed
    seconds: float = 0.0
    run: Run | None = None  # the run that is now current, also where only the scoring or the report failed
    scored: Scored | None = None
    error: Error | None = None
    is_quiet: bool = False
    report: Report | None = None  # where one was written


def run(
    file: str | os.PathLike[str],
    *jobs: str,
    check: bool = False,
    force: bool = False,
    reporter: Reporter | None = None,
    on_outcome: Callable[[Outcome], None] | None = None,
) -> list[Outcome]:
    """Run the named jobs of a TOML file, or all of them. If any failed, raise JobsError once all have had their turn.

    check: Only check the file, and the tables and columns that it names.
    force: Run a job even if its input is unchanged, or has no basket.
    on_outcome: Is called as each job ends.
    """
    known = read_jobs(file, {"force": True} if force else {})
    for job in known.values():
        _check_flat_name(file, job)
    for name in jobs:
        if name not in known:
            raise UsageError(f'{file} has no job "{name}".{did_you_mean(name, known)}\nIts jobs: {listing(known)}.')
    outcomes, edited = [], datetime.fromtimestamp(Path(file).expanduser().stat().st_mtime, UTC).replace(tzinfo=None)
    for name in dict.fromkeys(jobs or known):
        clock, job = time.perf_counter(), known[name]
        outcome = _check(job, reporter or Reporter()) if check else _run(job, reporter or Reporter(), edited)
        outcomes.append(replace(outcome, seconds=time.perf_counter() - clock, is_quiet=job.options.quiet))
        if on_outcome:
            on_outcome(outcomes[-1])
    if failures := {outcome.job: outcome.error for outcome in outcomes if outcome.error}:
        raise JobsError(failures, outcomes)
    return outcomes


def _check_flat_name(file: str | os.PathLike[str], job: Job) -> None:
    try:
        if job.options.into:
            FlatTable.named(job.options.into, job.name)
    except UsageError as problem:
        raise UsageError(f"{file}, [jobs.{job.name}]: {str(problem).removeprefix('--')}") from None


def _run(job: Job, reporter: Reporter, edited: datetime) -> Outcome:
    mined = scored = None
    try:
        mined = Mining(job.database, job.table, job.options, reporter, is_scheduled=True).run()
        # Also after a skip: the baskets to score may have changed, though those to mine have not.
        scored = score(job.store, job.recommend, reporter) if job.recommend else None
        report = _report(job, mined, reporter, edited)
    except (Error, OSError) as problem:
        return Outcome(job.name, "failed", run=mined, scored=scored, error=_as_error(problem))
    return Outcome(job.name, "skipped" if mined.is_skipped else "succeeded", run=mined, scored=scored, report=report)


def _report(job: Job, mined: Run, reporter: Reporter, edited: datetime) -> Report | None:
    """After a skip, only a page that is missing, or older than the run or than the last edit of the job file."""
    if not job.report or (mined.is_skipped and is_current(job.store, job.report, mined.run_id, edited)):
        return None
    reporter.step("Writing the report")
    return write_report(job.store, job.report)


def _check(job: Job, reporter: Reporter) -> Outcome:
    try:
        Mining(job.database, job.table, job.options, reporter, is_scheduled=True).check()
        if job.recommend:
            check_baskets(job.store, job.recommend)
        if job.report:
            check_report(job.report)
    except (Error, OSError) as problem:
        return Outcome(job.name, "failed", error=_as_error(problem))
    return Outcome(job.name, "checked")


def _as_error(problem: Error | OSError) -> Error:
    """A path that the system refuses fails its own job, and not those after it."""
    return problem if isinstance(problem, Error) else Error(f"{problem}. Check the job's paths.")
