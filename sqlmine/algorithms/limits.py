"""Refuses a run that would pass --max-itemsets or --max-rules, on real counts or a sound bound."""

from collections.abc import Callable
from dataclasses import field
from math import comb

from sqlmine.counting.counter import Counter, Level
from sqlmine.engine.duckdb import Row, Table
from sqlmine.errors import LimitError
from sqlmine.options import MineOptions
from sqlmine.plain import plain

_MOST_ITEMSETS = 250_000_000  # ids are 32-bit, and have gaps
_SEEDS = 8  # itemsets to look ahead from: once a long pattern fills a level, nearly any of them leads to it
_CHEAPER = {1: 200, 2: 5}  # joins of items, and of pairs, that take the time of one join in a later pass


@plain
class TooMany(Exception):
    """Leaves the passes, to be explained once all that fitted has been counted."""

    what: str
    proof: int | None = None  # the length of one frequent itemset that shows it
    segment_id: int | None = None


@plain
class Limits:
    options: MineOptions
    counter: Counter
    # What has been found in each length that fits. Rules may lag behind.
    levels: list[Level] = field(default_factory=list)
    rule_counts: list[int] = field(default_factory=list)
    _unwanted: int = 0  # itemsets that were mined only as parts of others; they are held to the same cap
    _latest: Table = field(default=Table("none"))

    @property
    def itemset_count(self) -> int:
        return sum(level.wanted for level in self.levels)

    @property
    def room_for_itemsets(self) -> int:
        return self._cap - self.itemset_count

    @property
    def room_for_rules(self) -> int:
        return self.options.max_rules - sum(self.rule_counts)

    @property
    def _cap(self) -> int:
        """Under --maximal, a low --max-itemsets holds for what is stored, and not for what is passed on the way."""
        return min(max(self.options.max_itemsets, MineOptions.max_itemsets * self.options.maximal), _MOST_ITEMSETS)

    @property
    def _cap_with_unwanted(self) -> int:
        return self._cap * (2 if self.counter.scope.wanted else 1)

    def watch(self, itemsets: Table) -> None:
        self._latest = itemsets
        if itemsets.rows > min(self.room_for_itemsets, self._cap - self._unwanted):
            wanted = self.counter.wanted(itemsets)
            if wanted > self.room_for_itemsets or self._unwanted + itemsets.rows - wanted > self._cap:
                raise TooMany("itemsets")

    def check_found(self, frequent: int) -> None:
        """So many itemsets are known to be frequent, though they are not in levels yet."""
        if frequent > self._cap_with_unwanted:
            raise TooMany("itemsets")

    def check_length(self, length: int, segment_id: int) -> None:
        """An itemset of this length is known to be frequent."""
        if self._subsets(length) > self._cap_with_unwanted:
            raise TooMany("itemsets", length, segment_id)

    def check_border(self, total: int) -> None:
        if total > (cap := self.options.max_itemsets):
            raise LimitError(
                f"With the border set, the run would store more than {cap:,} itemsets: every pair of frequent items is "
                "in one or the other.\nRaise --min-support or --min-count, leave out --border, or raise --max-itemsets."
            )

    def check_rules(self, more: int) -> None:
        if more > self.room_for_rules:
            raise TooMany("rules")

    def accept(self, level: Level) -> None:
        self.watch(level.itemsets)
        self.levels.append(level)
        self._unwanted += len(level) - level.wanted

    def look_ahead(self, level: Level, is_last_chance: bool = False) -> None:
        """Refuse now if one frequent itemset can be found whose subsets, or their rules, are too many."""
        counter, options, scope = self.counter, self.options, self.counter.scope
        work = counter.tuning.look_ahead_work * _CHEAPER.get(level.size, 1)
        if level.joins.total < work and not is_last_chance:
            return
        longest = min(counter.baskets.lengths[0].items, level.size + level.joins.widest_family - 1)
        length = shortest(lambda n: self._subsets(n) > self._cap_with_unwanted, longest)
        for _, _, segment_id in self._long_itemsets(level, length):
            raise TooMany("itemsets", length, segment_id)
        if options.maximal or scope.wanted or options.significance or (options.min_lift and scope.is_split):
            return
        length = shortest(lambda n: self._splits(n) > options.max_rules, longest)
        for count, commonest_item, segment_id in self._long_itemsets(level, length):
            # No subset is rarer than the whole, and no side of a rule is commoner than the commonest item.
            confident = count >= options.min_confidence * commonest_item
            if confident and count * scope.basket_count >= (options.min_lift or 0) * commonest_item**2:
                raise TooMany("rules", length, segment_id)

    def _sizes(self, length: int) -> range:
        return range(1, min(length, self.options.max_length or length) + 1)

    def _subsets(self, length: int) -> int:
        return sum(comb(length, size) for size in self._sizes(length))

    def _splits(self, length: int) -> int:
        """The rules that can be made within one itemset."""
        return sum(comb(length, size) * splits(size, self.options.max_consequent) for size in self._sizes(length))

    def _long_itemsets(self, level: Level, length: int | None) -> list[Row]:
        if length is None or comb(length, level.size) > len(level):
            return []
        long = [each for each in self.counter.baskets.lengths if each.items >= length]
        is_possible = sum(each.baskets for each in long) >= self.counter.scope.min_count
        is_cheap = sum(each.rows * each.items for each in long) * _SEEDS <= level.joins.total
        return self.counter.long_itemsets(level, length, _SEEDS) if is_possible and is_cheap else []

    def refusal(self, excess: TooMany) -> LimitError:
        is_rules = excess.what == "rules"
        lines = [f"The run would find more than {self.options.max_rules if is_rules else self._cap:,} {excess.what}."]
        if excess.proof:
            lines += [f"At least {excess.proof:,} items are frequent together, and so is every subset of them."]
        ways = "Lower --top-itemsets" if self.options.is_automatic else "Raise --min-support or --min-count"
        ways += ", raise --min-confidence" * is_rules
        if self.counter.scope.is_split:
            lines += self._culprits(excess.segment_id)
        if length := len(self.rule_counts):
            itemsets, rules = sum(level.wanted for level in self.levels[:length]), sum(self.rule_counts)
            lines += [f"Up to length {length}, there are {itemsets:,} itemsets and {rules:,} rules."]
            ways += f", stop earlier with --max-length {length}" * (length > 1)  # a rule needs two items
        elif self.options.maximal:
            ways += ", stop earlier with --max-length"
        if not (is_rules or self.options.maximal or self.options.is_automatic):
            ways += ", store only the longest with --maximal"
        return LimitError("\n".join([*lines, f"{ways}, or raise --max-{excess.what}."]))

    def _culprits(self, segment_id: int | None) -> list[str]:
        values = {"scope": self.counter.scope, "itemsets": self._latest, "segment_id": segment_id}
        rows = self.counter.engine.rows("scope/fullest_segments", **values)
        rows = [(name, *map(self.counter.scope.in_baskets, counts)) for name, *counts in rows]
        named = "; ".join(
            f"""{"NULL" if name is None else f'"{name}"'} ({baskets:,} baskets, frequent from a count of {count:,})"""
            for name, baskets, count in rows
        )
        return [f"The segments with the most: {named}. --min-count holds small segments to a higher count."]


def splits(size: int, max_consequent: int | None) -> int:
    """The rules that have all the items of one itemset."""
    return sum(comb(size, right) for right in range(1, min(max_consequent or size, size - 1) + 1))


def shortest(is_too_many: Callable[[int], bool], longest: int) -> int | None:
    """The fewest items, up to `longest`, that are too many."""
    return next((length for length in range(2, longest + 1) if is_too_many(length)), None)
