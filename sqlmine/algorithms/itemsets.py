"""Names and flags the itemsets, each level once the one above it is known."""

from dataclasses import field

from sqlmine.counting.counter import Counter, Level
from sqlmine.engine.duckdb import Engine, Table
from sqlmine.plain import plain


@plain
class Itemsets:
    engine: Engine
    counter: Counter
    table: Table = field(default=Table("itemsets"))  # with the columns of the store's table
    _last: Level | None = None
    _names: Table | None = None

    def add(self, above: Level | None) -> None:
        """Take the next level, or None after the last."""
        if self._last:
            values = {"level": self._last, "above": above, "names": self._names, "scope": self.counter.scope}
            self.table = self.engine.append(self.table, "passes/flagged", **values)
        elif above:
            self._names = self.engine.create("item_names", "passes/names", items=self.counter.baskets.items)
        self._last = above
