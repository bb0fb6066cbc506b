"""Finds the lowest count at which a segment has at most --top-itemsets itemsets of two or more items.

Whenever more than that many are known to reach some count, the answer lies above it. So the threshold only rises.
"""

from dataclasses import field
from itertools import takewhile
from math import comb, isqrt

from sqlmine.algorithms.apriori import apriori
from sqlmine.algorithms.limits import Limits, shortest
from sqlmine.counting.baskets import Coder
from sqlmine.counting.counter import Counter, Level
from sqlmine.counting.scope import Scope
from sqlmine.engine.duckdb import Engine, Table
from sqlmine.options import MineOptions
from sqlmine.plain import plain

_LONGEST_PROBE = 60
_PAIRS_PROBED = 16  # times --top-itemsets: more give a higher threshold to start from, but take longer to count


def starting_scope(coder: Coder, scope: Scope, options: MineOptions) -> Scope:
    """Raise the thresholds by two probes of the commonest items, so that no pass has to run at a count of 2."""
    engine, top, longest = coder.engine, options.top_itemsets, options.max_length or _LONGEST_PROBE
    fixed = scope.wanted.bit_count()  # items that each probed itemset must hold to be wanted
    if longest < 2 or (fixed and scope.kin):
        return scope

    # On dense data: if so many items occur together, so do more than enough subsets of them.
    length = shortest(lambda n: sum(comb(n - fixed, k - fixed) for k in range(2, longest + 1)) > top, _LONGEST_PROBE)
    if length and (items := coder.items(scope, most=length)).rows >= length:
        values = {"parts": coder.baskets(scope, items).parts, "items": items}
        scope = _raised(engine, scope, engine.render("scope/together", length=length, **values), top=0)

    # On sparse data: count their pairs.
    items = coder.items(scope, most=isqrt(2 * _PAIRS_PROBED * top) + 2)
    if comb(items.rows, 2) > top and longest >= 2 + fixed:
        values = {"parts": coder.baskets(scope, items).parts, "items": items}
        with engine.tuned(perfect_ht_threshold=22):
            scope = _raised(engine, scope, engine.render("scope/pair_counts", **values), top)
    return scope


def levels_within_top(limits: Limits) -> list[Level]:
    """Run the passes, raising the counter's thresholds as they go. Gives the levels at the final thresholds."""
    counter = limits.counter
    guard = _Raiser(counter, limits)
    for level in apriori(counter, guard, limits.options.max_length):
        guard.levels.append(level)
    return list(takewhile(len, map(counter.trimmed, guard.levels)))


@plain
class _Raiser:
    counter: Counter
    limits: Limits
    levels: list[Level] = field(default_factory=list)

    @property
    def room_for_itemsets(self) -> int:
        return self.limits.room_for_itemsets

    def look_ahead(self, level: Level) -> None:
        """No level can grow far past --top-itemsets, but the unwanted parts of its itemsets can."""
        self.limits.watch(level.itemsets)

    def watch(self, itemsets: Table) -> None:
        counter, top = self.counter, self.limits.options.top_itemsets
        tables = [*(level.itemsets for level in self.levels[1:]), itemsets]
        if sum(table.rows for table in tables) > top:
            counts = counter.engine.render("scope/level_counts", tables=tables, scope=counter.scope)
            counter.scope = _raised(counter.engine, counter.scope, counts, top)


def _raised(engine: Engine, scope: Scope, counts: str, top: int) -> Scope:
    """Raise each segment's threshold until at most `top` of its counts reach it."""
    values = {"segments": scope.segments, "unit": scope.unit, "counts": counts, "top": top}
    segments = engine.create("segments", "scope/raised", **values)
    return scope.with_segments(engine, segments)
