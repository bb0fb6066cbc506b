"""Pincer-Search (Lin and Kedem, 1998): Apriori climbs from below, and the largest candidates are counted from above."""

from collections.abc import Iterator

from sqlmine.algorithms.apriori import apriori
from sqlmine.algorithms.limits import Limits
from sqlmine.algorithms.maximal import from_generators
from sqlmine.algorithms.top_down import TopDown
from sqlmine.counting.counter import Counter, Level
from sqlmine.counting.sets import count_sets, infrequent_candidates, levels_above
from sqlmine.engine.duckdb import Table
from sqlmine.plain import plain

_JOINS_A_SET = 10  # a pass that joins this many siblings for each infrequent set allowed will surely find too many


@plain
class Pincer:
    counter: Counter
    limits: Limits
    max_length: int | None
    maximal: Table | None = None  # with their counts: all that are as long as the last level's, or longer

    def levels(self) -> Iterator[Level]:
        """Yield the items and the pairs. Go on as Apriori only if the search from the top is given up."""
        for level in apriori(self.counter, self, self.max_length):
            yield level
            if level.size == 2 and level.joins.total and self.max_length is None:
                self.maximal = _search(self.counter.fork(), level)
            if not self.maximal and self._is_mostly_subsets(level):
                self.maximal = from_generators(self.limits)
            if self.maximal:
                return

    def _is_mostly_subsets(self, level: Level) -> bool:
        """Whether the next pass would do little but list the subsets of long itemsets, where nobody wants those."""
        joins = level.joins
        is_many = joins.total - joins.of_generators > max(joins.of_generators, self.counter.tuning.needless_joins)
        return self._skips_subsets and is_many

    @property
    def _skips_subsets(self) -> bool:
        """A closure heeds neither a length nor the pairs that no itemset may hold."""
        return self.limits.options.maximal and self.max_length is None and not self.counter.scope.kin

    @property
    def room_for_itemsets(self) -> int:
        return self.limits.room_for_itemsets

    def look_ahead(self, level: Level) -> None:
        """A long pattern is no reason to refuse, unless its subsets are wanted."""
        if not self._skips_subsets:
            self.limits.look_ahead(level)

    def watch(self, itemsets: Table) -> None:
        self.limits.watch(itemsets)


def pincer(counter: Counter, limits: Limits, max_length: int | None) -> Iterator[Level]:
    """All the frequent itemsets: the maximal ones are found first, and one more scan counts their subsets."""
    search = Pincer(counter, limits, max_length)
    for level in search.levels():
        yield level
    if search.maximal and (subsets := _subsets(counter, limits, search.maximal)).rows:
        counter.work.scans += 1
        counter.work.candidates += subsets.rows
        yield from levels_above(counter, level, count_sets(counter, subsets))


def _search(counter: Counter, level: Level) -> Table | None:
    tuning, top = counter.tuning, TopDown.start(counter, level)
    is_splitting = has_news = True
    while top:
        if is_splitting and has_news:
            is_splitting = top.split_and_count(tuning.split_work)  # if not, wait until the climb has ended
        if top.is_done or not level or not (level := top.narrowed(level)).joins.total:
            counter.work.scans += 1
            return top.counted if top.is_done or top.split_and_count(tuning.last_split_work) else None
        if level.joins.total > tuning.top_down_sets * _JOINS_A_SET:
            break
        above, known = counter.next_level(level, lambda _: None, is_last=False), top.infrequent.rows
        for sets in infrequent_candidates(counter, level, above.itemsets):
            top.learn(sets)
        if top.infrequent.rows > tuning.top_down_sets:
            break
        has_news = top.infrequent.rows > known or (is_splitting and top.descend())
        level = above
    return None


def _subsets(counter: Counter, limits: Limits, maximal: Table) -> Table:
    """Those of three or more items."""
    engine, sets, subsets = counter.engine, None, Table("subsets_of_maximal")
    longest, segment_id = engine.row("pincer/longest", sets=maximal)
    limits.check_length(longest, segment_id)
    for k in range(longest, 2, -1):
        sets = engine.create("subsets_of_size", "pincer/subsets", k=k, maximal=maximal, sets=sets, with_superset=False)
        subsets = engine.append(subsets, "sets/numbered_after", sets=sets, after=subsets.rows)
        limits.check_found(subsets.rows)
    return subsets
