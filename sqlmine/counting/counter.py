"""Counts itemsets, one size at a time. Every method of counting stands behind this class.

An itemset's items are ordered from rarest to commonest. Its parent is the itemset without the last,
and its family is the itemsets that share its parent.
"""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from copy import copy
from dataclasses import field
from math import ceil

from sqlmine.counting.baskets import Baskets
from sqlmine.counting.pairs import pair_covers
from sqlmine.counting.scope import Scope
from sqlmine.counting.tuning import Tuning
from sqlmine.engine.duckdb import Engine, Row, Table
from sqlmine.plain import plain

# Is shown the itemsets that a level has so far. It may refuse the run, or raise the counter's thresholds.
Watch = Callable[[Table], None]


@plain
class Joins:
    """What joining a level with itself would give."""

    total: int
    of_generators: int  # only these need counting
    widest_family: int  # in ids


@plain
class Level:
    """L(k): the frequent itemsets of one size, whose ids rise, with gaps, in the order of their families."""

    size: int
    itemsets: Table  # id, count, is_generator, and item_j, subset_j and count_j for j from 1 to k
    first_id: int
    next_id: int
    joins: Joins
    generators: int
    wanted: int

    def __len__(self) -> int:
        return self.itemsets.rows


@plain
class Batch:
    """A range of a level's ids, to be joined with their earlier siblings."""

    first: int
    last: int
    first_sibling: int


@plain
class Work:
    """What an algorithm has done so far."""

    scans: float = 0  # how often counting went through all the baskets, as lists or as covers
    candidates: int = 0  # itemsets of three or more items that were counted; pairs are tallied without candidates


@plain
class Counter:
    engine: Engine
    baskets: Baskets
    scope: Scope
    tuning: Tuning
    work: Work = field(default_factory=Work)

    def __post_init__(self) -> None:
        self._covers = Table("none")  # of the generators in the newest level

    def fork(self) -> Counter:
        """A counter for passes that may be given up, after which this one goes on from where it is."""
        other = copy(self)
        other._covers = Table(self._covers.name)  # a table without a number of rows is never dropped
        return other

    def frequent_items(self) -> Level:
        self.engine.reporter.step("Pass 1: counting items")
        items = self._create("frequent_1", "passes/frequent_items", parts=self.baskets.parts, items=self.baskets.items)
        self._items = items
        self.work.scans += 1
        pairs = sum(length.pairs for length in self.baskets.lengths)
        wanted = self.wanted(items)
        return Level(1, items, 0, self.baskets.items.rows, Joins(pairs, pairs, items.rows), items.rows, wanted)

    def frequent_pairs(self, items: Level, room: int, watch: Watch, is_last: bool) -> Level:
        """Count the pairs. Once there may be more than `room`, they are also counted along the way."""
        values = {"frequent": items.itemsets, "items": self.baskets.items, "first_id": items.next_id}
        self.work.scans += 1
        for covers, is_whole in pair_covers(self.engine, self.baskets, self.scope, self.tuning):
            if is_whole or covers.rows > room:
                pairs = self._create("frequent_2", "passes/frequent_pairs", covers=covers, counted=None, **values)
                next_id = items.next_id + pairs.rows
                pairs = self._watched(pairs, watch)
                room = 2 * covers.rows
        if not is_last:
            self._covers = self.engine.create("covers_2", "passes/keep_pair_covers", covers=covers, level=pairs)
        self.engine.drop(covers)
        return self._level(2, pairs, items.next_id, next_id)

    def next_level(self, level: Level, watch: Watch, is_last: bool) -> Level:
        """One pass of Apriori: join, prune, count."""
        is_small = level.joins.total <= self.tuning.local_joins
        with self.engine.locally(level.itemsets, self.scope.segments) if is_small else nullcontext():
            return self._pass(level, watch, is_last)

    def _pass(self, level: Level, watch: Watch, is_last: bool) -> Level:
        k, joins, first_id = level.size + 1, level.joins, level.next_id
        found, covers = Table(f"frequent_{k}"), Table(f"covers_{k}")
        batches = self._batches(level)
        self.work.scans += 1
        # Up to this many candidates of a batch are taken on trust: numbered and given covers before they are counted.
        trusted = 0 if is_last else self.tuning.trusted_growth * len(level) // len(batches)
        for done, batch in enumerate(batches):
            self.engine.reporter.step(f"Pass {k}: {joins.total:,} candidates", done, len(batches))
            values: dict[str, object] = {"k": k, "frequent": level.itemsets, "covers": self._covers, "batch": batch}
            values |= {"scope": self.scope, "first_id": first_id, "has_generators": level.generators > 0}
            candidates = self._candidates(level, values) if joins.of_generators else Table("none")
            self.work.candidates += candidates.rows
            is_counted = candidates.rows > trusted
            if is_counted:
                candidates = self.engine.create("counted", "passes/count", candidates=candidates, **values)
                candidates = self.engine.brought("counted", candidates)
            numbered = self._numbered(level, candidates, is_counted, values)
            if candidates.rows and not is_last:
                covers = self.engine.append(covers, "passes/covers", numbered=numbered, is_counted=is_counted, **values)
            values["cover_counts"] = None
            if candidates.rows and not is_counted:
                counts = self.engine.subquery("passes/count_covers", candidates.rows, **values | {"covers": covers})
                values["cover_counts"] = self.engine.brought("counts", counts)
            if numbered.rows:
                found = self.engine.append(found, "passes/frequent", numbered=numbered, **values)
                found = self._watched(found, watch)
            first_id += numbered.rows
        self.engine.drop(self._covers)
        self._covers = covers
        return self._level(k, found, level.next_id, first_id)

    def counted_level(self, level: Level, counted: Table) -> Level:
        """The next level, from frequent itemsets that were counted some other way: x, y, count and perhaps marked."""
        k, first_id = level.size + 1, level.next_id
        values: dict[str, object] = {"k": k, "frequent": level.itemsets, "first_id": first_id, "batch": None}
        if k == 2:
            values |= {"counted": counted, "items": self.baskets.items}
            found = self._create("frequent_2", "passes/frequent_pairs", **values)
        elif counted.rows:
            values |= {"candidates": counted, "is_counted": True, "infer": 0, "inferred": None, "cover_counts": None}
            numbered = self._create("numbered", "passes/numbered", **values)
            found = self._create(f"frequent_{k}", "passes/frequent", numbered=numbered, **values)
        else:
            found = counted
        return self._level(k, found, first_id, first_id + counted.rows)

    def candidates(self, level: Level) -> Iterator[Table]:
        """In batches, all that the join and prune steps make of a level's generators: x and y."""
        for batch in self._batches(level) if level.joins.of_generators else ():
            values = {"k": level.size + 1, "frequent": level.itemsets, "batch": batch}
            yield self._create("candidates", "passes/candidates", inferred=False, sieve=False, **values)

    def narrowed(self, level: Level, itemsets: Table) -> Level:
        """A level with only some of its itemsets."""
        return self._level(level.size, itemsets, level.first_id, level.next_id)

    def long_itemsets(self, level: Level, length: int, seeds: int) -> list[Row]:
        """Guess at frequent itemsets of a length. Gives, for each hit: count, commonest item's count, segment."""
        values = {
            "parts": self.baskets.parts,
            "items": self.baskets.items,
            "frequent": self._items,
            "scope": self.scope,
        }
        return self.engine.rows("passes/long_itemset", level=level, length=length, seeds=seeds, **values)

    def wanted(self, itemsets: Table) -> int:
        """How many of some itemsets are results, and not only parts of results."""
        return self._level(1, itemsets, 0, 0).wanted if self.scope.wanted else itemsets.rows

    def trimmed(self, level: Level) -> Level:
        """A level without the itemsets that the thresholds have since risen above."""
        itemsets = self._trim(level.itemsets)
        return level if itemsets == level.itemsets else self.narrowed(level, itemsets)

    def _watched(self, itemsets: Table, watch: Watch) -> Table:
        before = self.scope
        watch(itemsets)
        return itemsets if self.scope is before else self._trim(itemsets)

    def _trim(self, itemsets: Table) -> Table:
        return self.engine.delete(itemsets, "passes/trim", scope=self.scope)

    def _create(self, name: str, template: str, **values: object) -> Table:
        return self.engine.create(name, template, scope=self.scope, **values)

    def _level(self, size: int, itemsets: Table, first_id: int, next_id: int) -> Level:
        values = {"itemsets": itemsets, "size": size, "scope": self.scope}
        counts = self.engine.row("passes/families", **values) if itemsets.rows else (0,) * 5
        return Level(size, itemsets, first_id, next_id, Joins(*counts[:3]), *counts[3:])

    def _candidates(self, level: Level, values: dict[str, object]) -> Table:
        sieve = not self.baskets.is_weighted and self.scope.highest_min_count <= self.tuning.sieve_count
        sieve &= level.joins.of_generators > self.tuning.sieve_growth * level.generators
        return self.engine.create("candidates", "passes/candidates", inferred=False, sieve=sieve, **values)

    def _numbered(self, level: Level, candidates: Table, is_counted: bool, values: dict[str, object]) -> Table:
        """The candidates, together with those that need no counting."""
        infer = level.joins.total - level.joins.of_generators
        if not infer and not candidates.rows:
            return candidates
        is_many = infer > self.tuning.trusted_growth * len(level)
        inferred = self.engine.create("inferred", "passes/candidates", inferred=True, **values) if is_many else None
        values = {**values, "candidates": candidates, "is_counted": is_counted, "infer": infer, "inferred": inferred}
        if not candidates.rows and not values["batch"]:  # only one statement reads them, and their number is known
            return self.engine.subquery("passes/numbered", inferred.rows if inferred else infer, **values)
        return self.engine.create("numbered", "passes/numbered", **values)

    def _batches(self, level: Level) -> list[Batch] | list[None]:
        joins = level.joins
        count = ceil(max(joins.total / self.tuning.batch_joins, self._covers.rows / self.tuning.batch_covers))
        if count <= 1:
            return [None]
        width = ceil((level.next_id - level.first_id) / count)
        firsts = range(level.first_id, level.next_id, width)
        return [Batch(first, first + width - 1, first - joins.widest_family) for first in firsts]
