"""Apriori (Agrawal and Srikant, 1994)."""

from collections.abc import Iterator
from typing import Protocol

from sqlmine.counting.counter import Counter, Level
from sqlmine.engine.duckdb import Table


class Guard(Protocol):
    """Keeps the passes from finding too much."""

    @property
    def room_for_itemsets(self) -> int: ...

    def look_ahead(self, level: Level) -> None:
        """Called with each level before it is joined."""

    def watch(self, itemsets: Table) -> None:
        """Called with what the next level holds so far."""


def apriori(counter: Counter, guard: Guard, max_length: int | None) -> Iterator[Level]:
    """Yield the frequent itemsets, one size at a time."""
    level = counter.frequent_items()
    while level:
        yield level
        if level.size == max_length or not level.joins.total:
            return
        guard.look_ahead(level)
        is_last = level.size + 1 == max_length
        if level.size == 1:
            level = counter.frequent_pairs(level, guard.room_for_itemsets, guard.watch, is_last)
        else:
            level = counter.next_level(level, guard.watch, is_last)
