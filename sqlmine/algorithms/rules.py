"""Makes rules from the levels of frequent itemsets (ap-genrules), and finds which are redundant.

Those with one item on the right are judged in their itemset's row. Wider ones are made from those, a row for each.
"""

from dataclasses import field
from functools import cached_property
from math import log

from sqlmine.algorithms.limits import Limits, splits
from sqlmine.counting.counter import Level
from sqlmine.engine.duckdb import Engine, Table
from sqlmine.engine.templates import render
from sqlmine.plain import plain
from sqlmine.thresholds import Ratio


@plain
class Rules:
    _engine: Engine
    limits: Limits
    item_counts: Table | None  # under --significance
    levels: list[Level] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._counter, self._options = self.limits.counter, self.limits.options
        self._confidence = Ratio.of(self._options.min_confidence, self._counter.scope.basket_count)
        self._is_filtered = bool(self._options.min_lift or self._options.significance or self._counter.scope.wanted)
        self._best: Table | None = None  # the last level's best confidences, while it has generators
        self._single: list[Table] = []
        self._wider: list[Table] = []
        self._rivals: list[Table] = []  # the wider rules that are confident, kept or not

    def add(self, level: Level) -> None:
        """Make the rules that split the next level's itemsets."""
        self.levels.append(level)
        found, confident = 0, Table("none")
        for right in self.levels[:-1][: self._options.max_consequent]:
            if right.size == 1:
                confident = self._judged(level)
            else:
                confident = self._widened(confident, right, self.limits.room_for_rules - found)
                self._rivals.append(confident)
            if not confident.rows:
                break
            kept = self._kept(confident, right) if self._is_filtered else confident
            found += kept.rows
            self.limits.check_rules(found)
            (self._wider if right.size > 1 else self._single).append(kept)
        self.limits.rule_counts.append(found)

    def flagged(self) -> str:
        """A query for all the rules, with the columns of the store's table."""
        values = {"single": self._single, "wider": self._wider, "is_filtered": self._is_filtered}
        return render("rules/results", unbeaten=self._unbeaten() if self._wider else None, **values)

    def _judged(self, level: Level) -> Table:
        k = level.size
        values = {"level": level, "confidence": self._confidence, "basket_count": self._counter.scope.basket_count}
        if self._best or level.generators:
            judged = self._engine.create(f"judged_{k}", "rules/judged", k=k, best=self._best, **values)
        else:  # it only compares columns, and no later level needs it
            judged = self._engine.subquery("rules/judged", len(level), k=k, best=None, **values)
        self._best = judged if level.generators else None
        (count,) = self._engine.row("rules/count_single", judged=judged, k=k)
        return Table(render("rules/single", judged=judged, k=k), count)

    def _widened(self, narrower: Table, right: Level, room: int) -> Table:
        level = self.levels[-1]
        could_overflow = not self._is_filtered and narrower.rows * level.size > room
        return self._engine.create(
            f"rules_{level.size}_{right.size}",
            "rules/wider",
            level=level,
            left=self.levels[-right.size - 1],
            right=right,
            wider_left=self.levels[-right.size],
            narrower=narrower,
            confidence=self._confidence,
            only_named=bool(self._options.consequent),
            most=room + 1 if could_overflow else None,
        )

    def _kept(self, rules: Table, right: Level) -> Table:
        options, scope, size = self._options, self._counter.scope, self.levels[-1].size
        tests = 2 ** (size - 1) * splits(size, options.max_consequent)  # for each itemset that the items could form
        return self._engine.create(
            f"kept_{size}_{right.size}",
            "rules/kept",
            rules=rules,
            size=size,
            left=self.levels[-right.size - 1],
            right=right,
            scope=scope,
            segments=self._segments,
            options=options,
            lift=options.min_lift and Ratio.of(options.min_lift, scope.basket_count**2),
            significance=options.significance and f"{log(options.significance) - log(tests):.17e}",
        )

    @cached_property
    def _segments(self) -> Table:
        scope = self._counter.scope
        if self.item_counts is None:
            return scope.segments
        return self._engine.create("test_families", "rules/test_families", counts=self.item_counts, scope=scope)

    def _unbeaten(self) -> Table:
        """The wider rules that are not redundant."""
        rivals = self._engine.create("rivals", "rules/from_generators", rules=self._rivals)
        subsets = self._engine.create("generator_subsets", "rules/generator_subsets", levels=self.levels[1:-1])
        values = {"rivals": rivals, "subsets": subsets, "is_wide": self._counter.scope.basket_count**2 >= 2**63}
        # Most redundant rules lose to a rival with one item less, so few are left to compare with every subset.
        unbeaten = self._engine.create("unbeaten_nearby", "rules/unbeaten", rules=rivals, deep=False, **values)
        return self._engine.create("unbeaten", "rules/unbeaten", rules=unbeaten, deep=True, **values)
