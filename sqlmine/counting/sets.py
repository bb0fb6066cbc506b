"""Counts any given sets, of several sizes at once, for the algorithms that do not go strictly size by size.

A table of sets has the columns id and items: a list of two or more, from the rarest to the commonest.
"""

from collections.abc import Iterable, Iterator
from math import ceil

from sqlmine.counting.baskets import Baskets
from sqlmine.counting.counter import Counter, Level
from sqlmine.counting.pairs import pair_covers
from sqlmine.engine.duckdb import Table
from sqlmine.plain import plain


@plain
class Scan:
    """Some baskets, read into the covers of some pairs."""

    covers: Table
    blocks: float  # in the mean cover

    @classmethod
    def of(cls, counter: Counter, baskets: Baskets, sets: object, name: str = "scanned") -> Scan:
        """It can count these sets, and any other whose root pairs with its other items as in these."""
        pairs = counter.engine.create("given_pairs", "sets/pairs", sets=sets)
        *_, (covers, _) = pair_covers(counter.engine, baskets, counter.scope, counter.tuning, pairs, name)
        return cls(covers, covers.rows / max(pairs.rows, 1))


def count_sets(counter: Counter, sets: Table, scans: Iterable[Scan] | None = None, name: str = "set_counts") -> Table:
    """Add up the counts in some scans, or else in all the baskets. Adds count, marked, segment_id and needed."""
    engine, counts = counter.engine, Table("partial_counts")
    values = {"sets": sets, "scope": counter.scope, "items": counter.baskets.items}
    for scan in scans or [Scan.of(counter, counter.baskets, sets)]:
        batches = ceil(sets.rows * scan.blocks / counter.tuning.batch_covers) or 1
        for batch in range(batches):
            engine.reporter.step(f"Counting {sets.rows:,} itemsets", batch, batches)
            counts = engine.append(counts, "sets/count", covers=scan.covers, batch=batch, batches=batches, **values)
    return engine.create(name, "sets/totals", counts=counts, **values)


def levels_above(counter: Counter, level: Level, counted: object) -> Iterator[Level]:
    """Sort the frequent ones among some counted sets into levels."""
    while level.joins.total:
        values = {"k": level.size + 1, "sets": counted, "frequent": level.itemsets, "scope": counter.scope}
        level = counter.counted_level(level, counter.engine.create("counted", "sets/parents", **values))
        if not level:
            return
        yield level


def infrequent_candidates(counter: Counter, level: Level, found: Table) -> Iterator[Table]:
    """In batches, the lists of items that have every subset in a level, but were not found in the next."""
    for candidates in counter.candidates(level):
        values = {"k": level.size + 1, "candidates": candidates, "frequent": level.itemsets, "found": found}
        yield counter.engine.create("infrequent", "sets/infrequent", **values)
