"""Exact association rules, mined in SQL inside your own database."""

from importlib import import_module
from typing import TYPE_CHECKING

from sqlmine.errors import Error, JobsError, LimitError, LockedError, UsageError
from sqlmine.version import VERSION as __version__

if TYPE_CHECKING:
    from sqlmine.api.history import changes, drop, runs
    from sqlmine.api.loading import Loaded, load
    from sqlmine.api.mining import mine
    from sqlmine.api.reading import itemsets, rules
    from sqlmine.api.recommending import Scored, recommend
    from sqlmine.api.reporting import Report, report
    from sqlmine.api.rows import Rows
    from sqlmine.api.run import Run
    from sqlmine.api.sample import demo
    from sqlmine.api.scheduling import Outcome, run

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

# Loaded on first use, so that `sqlmine --help` does not wait for DuckDB.
_HOMES = {
    "Loaded": "loading",
    "Outcome": "scheduling",
    "Report": "reporting",
    "Rows": "rows",
    "Run": "run",
    "Scored": "recommending",
    "changes": "history",
    "demo": "sample",
    "drop": "history",
    "itemsets": "reading",
    "load": "loading",
    "mine": "mining",
    "recommend": "recommending",
    "report": "reporting",
    "rules": "reading",
    "run": "scheduling",
    "runs": "history",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'sqlmine' has no attribute {name!r}")
    return getattr(import_module(f"sqlmine.api.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
