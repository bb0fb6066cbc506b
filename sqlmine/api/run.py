"""What `mine` gives back."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sqlmine  # its functions load on first use, so a run that is not read does without them
from sqlmine.api import notebook
from sqlmine.databases.base import Place
from sqlmine.engine.templates import identifier
from sqlmine.errors import Error

_BEST_RULES = 10


@dataclass(frozen=True)
class Counts:
    basket_count: int
    item_count: int
    skipped_rows: int
    segment_count: int
    min_count: int  # the lowest among the segments
    itemset_count: int
    rule_count: int


@dataclass(frozen=True)
class Run(Counts):
    """A successful run."""

    database: Path | None  # the file that holds the results, if one does
    job: str
    run_id: int
    seconds: float
    notes: tuple[str, ...]  # what the user should know about the data, or why there are no rules
    is_automatic: bool  # whether sqlmine chose min_count
    is_skipped: bool  # whether a job file found its input unchanged, so that this is the run before
    is_maximal: bool  # whether only the maximal itemsets were stored
    algorithm: str
    _store: Place = field(repr=False, compare=False)
    scans: float = 0
    candidates: int = 0
    border_count: int | None = None

    @property
    def address(self) -> str | None:
        """Of the PostgreSQL database that holds the results, if one does. It has no password in it."""
        return self._store.address

    @property
    def schema(self) -> str | None:
        """The one that was named for the results, if any."""
        return self._store.schema

    @property
    def rules_view(self) -> str:
        """The view of the rules, as a query names it."""
        return f"{identifier(self.schema)}.sqlmine_rules" if self.schema else "sqlmine_rules"

    def rules(self, **options: Any) -> sqlmine.Rows:
        """The job's rules. Takes the options of `sqlmine.rules`."""
        return sqlmine.rules(self._store, **{"job": self.job} | options)

    def itemsets(self, **options: Any) -> sqlmine.Rows:
        """The job's itemsets. Takes the options of `sqlmine.itemsets`."""
        return sqlmine.itemsets(self._store, **{"job": self.job} | options)

    def recommend(self, *items: object, **options: Any) -> sqlmine.Rows | sqlmine.Scored:
        """What to offer, by the job's rules. Takes the options of `sqlmine.recommend`."""
        options = {"job": self.job} | options
        return sqlmine.recommend(self._store, *items, **options)

    def best_rules(self) -> sqlmine.Rows:
        """The few that a summary shows."""
        return self.rules(best=True, limit=_BEST_RULES, wait=0)

    def _repr_html_(self) -> str:
        facts = ("job", "basket_count", "item_count", "skipped_rows", "min_count", "itemset_count", "rule_count")
        parts = [notebook.table([self], facts), *map(notebook.paragraph, self.notes)]
        # By now the database may be locked, closed or gone.
        with suppress(Error), self.best_rules() as best:
            parts += [notebook.table(best, best.main_columns)] if best else []
        return "\n".join(parts)
