"""Exact association rules, mined in SQL inside your own database."""

from sqlmine.errors import Error, JobsError, LimitError, LockedError, UsageError
from sqlmine.version import VERSION as __version__

# Loaded on first use, so that `sqlmine --help` does not wait for DuckDB.
lazy from sqlmine.api.history import changes, drop, runs
lazy from sqlmine.api.loading import Loaded, load
lazy from sqlmine.api.mining import mine
lazy from sqlmine.api.reading import itemsets, rules
lazy from sqlmine.api.recommending import Scored, recommend
lazy from sqlmine.api.reporting import Report, report
lazy from sqlmine.api.rows import Rows
lazy from sqlmine.api.run import Run
lazy from sqlmine.api.sample import demo
lazy from sqlmine.api.scheduling import Outcome, run

__all__ = [
    "Error",
    "JobsError",
    "LimitError",
    "Loaded",
    "LockedError",
    "Outcome",
    "Report",
    "Rows",
    "Run",
    "Scored",
    "UsageError",
    "__version__",
    "changes",
    "demo",
    "drop",
    "itemsets",
    "load",
    "mine",
    "recommend",
    "report",
    "rules",
    "run",
    "runs",
]
