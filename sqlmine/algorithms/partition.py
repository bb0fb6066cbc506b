"""Partition (Savasere, Omiecinski and Navathe, 1995). A frequent itemset is frequent in at least one partition."""

from collections.abc import Iterator
from dataclasses import replace

from sqlmine.algorithms.apriori import apriori
from sqlmine.algorithms.limits import Limits, TooMany
from sqlmine.counting.baskets import Baskets
from sqlmine.counting.counter import Counter, Level
from sqlmine.counting.sets import Scan, count_sets, levels_above
from sqlmine.engine.duckdb import Table

LEAST_PARTITIONS = 2


def partition(counter: Counter, limits: Limits, max_length: int | None) -> Iterator[Level]:
    """Mine each partition alone, in one scan, and count all that any of them found in a second."""
    engine, baskets = counter.engine, counter.baskets
    count = min(len(baskets.parts), counter.scope.min_count // counter.tuning.least_sample_count)
    while count > 1:
        partitions = [baskets.some(engine, first, count) for first in range(count)]
        try:
            found = Table("locally_frequent")
            for each in partitions:
                found = _mine_one(counter, each, limits, found)
        except TooMany:
            count //= 2  # only the whole data can show that the run is too large
            continue
        items = counter.frequent_items()
        counter.work.scans = 2
        if items:
            yield items
        if items and found.rows:
            union = engine.create("union_of_partitions", "sets/numbered", sets=found)
            counter.work.candidates += engine.row("sets/longer_than_pairs", sets=union)[0]
            counted = count_sets(counter, union, (Scan.of(counter, each, union) for each in partitions))
            yield from levels_above(counter, items, counted)
        return
    yield from apriori(counter, limits, max_length)
    counter.work.scans = 1  # as in the paper, the passes within a partition are one scan


def _mine_one(counter: Counter, baskets: Baskets, limits: Limits, found: Table) -> Table:
    engine, scope = counter.engine, counter.scope
    share = {"parts": len(baskets.parts), "all_parts": len(counter.baskets.parts)}
    scaled = engine.create("scaled_segments", "scope/scaled", segments=scope.segments, **share)
    local = replace(counter, baskets=baskets, scope=scope.with_segments(engine, scaled))
    local_limits = Limits(limits.options, local)
    for level in apriori(local, local_limits, limits.options.max_length):
        local_limits.accept(level)
        if level.size > 1:
            found = engine.append(found, "sets/listed", level=level)
    return found
