"""Runs the passes, and shapes what they find for the store."""

from collections.abc import Iterable
from functools import partial

from sqlmine.algorithms.apriori import apriori
from sqlmine.algorithms.automatic import levels_within_top, starting_scope
from sqlmine.algorithms.border import border_set
from sqlmine.algorithms.dic import STOPS, dic
from sqlmine.algorithms.fp_growth import fp_growth
from sqlmine.algorithms.itemsets import Itemsets
from sqlmine.algorithms.limits import Limits, TooMany
from sqlmine.algorithms.maximal import maximal_itemsets
from sqlmine.algorithms.partition import LEAST_PARTITIONS, partition
from sqlmine.algorithms.pincer import Pincer, pincer
from sqlmine.algorithms.rules import Rules
from sqlmine.counting import tuning
from sqlmine.counting.baskets import Coder
from sqlmine.counting.counter import Counter, Level, Work
from sqlmine.counting.scope import scope_of
from sqlmine.engine.duckdb import Engine, Table
from sqlmine.engine.lane import Lane, second_lane
from sqlmine.engine.templates import render
from sqlmine.errors import LimitError
from sqlmine.options import MineOptions
from sqlmine.plain import plain
from sqlmine.sources.survey import Survey

_ALGORITHMS = {"apriori": apriori, "pincer": pincer, "partition": partition, "dic": dic, "fp-growth": fp_growth}
_LEAST_PARTS = {"partition": LEAST_PARTITIONS, "dic": STOPS}


@plain
class Prepared:
    """All that the passes need of the user's data."""

    counter: Counter
    survey: Survey
    item_counts: Table | None  # under --significance
    all_items: Table | None  # under --border


@plain
class Results:
    """Queries on scratch tables, with the columns of the store's tables, and what they hold."""

    segments: str
    itemsets: str | None  # None where nothing was found
    rules: str | None
    border: str | None
    terms: str | None
    categories: str | None
    segment_count: int
    min_count: int  # the lowest among the segments
    itemset_count: int
    rule_count: int
    border_count: int | None
    longest: int
    work: Work


def prepare(engine: Engine, survey: Survey, options: MineOptions) -> Prepared:
    coder = Coder(engine, survey, tuning.tuning_for(engine.dialect, options.memory_limit))
    scope = scope_of(engine, survey, options)
    if options.is_automatic:
        scope = starting_scope(coder, scope, options)
    baskets = coder.baskets(scope, coder.items(scope), _LEAST_PARTS.get(options.chosen_algorithm, 1))
    values = {"survey": survey, "scope": scope}
    item_counts = engine.create("item_counts", "rules/item_counts", **values) if options.significance else None
    all_items = engine.create("all_items", "border/all_items", **values) if options.border else None
    return Prepared(Counter(engine, baskets, scope, coder.tuning), survey, item_counts, all_items)


def find_results(prepared: Prepared, options: MineOptions) -> Results:
    counter, survey = prepared.counter, prepared.survey
    limits = Limits(options, counter)
    with counter.engine.as_written():
        itemsets, rules = (_maximal(limits), None) if options.maximal else _with_rules(limits, prepared.item_counts)
        border = prepared.all_items and border_set(limits, prepared.all_items, itemsets.rows)
    scope = counter.scope
    counter.engine.hand_over(scope.segments, survey.categories)
    return Results(
        render("scope/stored", segments=scope.segments, bits=scope.fraction_bits),
        _query(itemsets),
        rules,
        _query(border),
        _query(survey.terms),
        render("scope/categories", kin=survey.categories) if survey.categories else None,
        scope.segments.rows,
        scope.in_baskets(scope.min_count),
        itemsets.rows,
        sum(limits.rule_counts),
        border.rows if border else None,
        len(limits.levels),
        counter.work,
    )


def _with_rules(limits: Limits, item_counts: Table | None) -> tuple[Table, str | None]:
    """The passes never wait for a level's rules, names or flags: those are made beside the next pass."""
    counter, options = limits.counter, limits.options
    with second_lane(counter.engine.local, options.threads != 1 and not options.memory_limit) as lane:
        rules, itemsets = Rules(lane.engine, limits, item_counts), Itemsets(lane.engine, counter)

        def finish(level: Level) -> None:
            rules.add(level)
            itemsets.add(level)

        try:
            for level in _levels(limits):
                limits.accept(level)
                counter.engine.hand_over(level.itemsets, counter.baskets.items, counter.scope.segments, item_counts)
                lane.add(partial(finish, level))
            lane.add(partial(itemsets.add, None))
            lane.finish()
        except TooMany as excess:
            raise limits.refusal(_earliest(excess, lane)) from None
        return Table(itemsets.table.name, limits.itemset_count), rules.flagged() if any(limits.rule_counts) else None


def _maximal(limits: Limits) -> Table:
    """The border set is found from whole levels, which Pincer-Search alone can do without."""
    options = limits.options
    search = Pincer(limits.counter, limits, options.max_length)
    try:
        for level in (
            search.levels() if options.chosen_algorithm == "pincer" and not options.border else _levels(limits)
        ):
            limits.accept(level)
    except TooMany as excess:
        raise limits.refusal(excess) from None
    found = maximal_itemsets(limits.counter, limits.levels, search.maximal) if limits.levels else Table("none")
    if found.rows > options.max_itemsets:
        raise LimitError(
            f"There are {found.rows:,} maximal itemsets, more than {options.max_itemsets:,}. "
            "Raise --min-support or --min-count, or raise --max-itemsets."
        )
    return found


def _levels(limits: Limits) -> Iterable[Level]:
    if limits.options.is_automatic:
        return levels_within_top(limits)
    return _ALGORITHMS[limits.options.chosen_algorithm](limits.counter, limits, limits.options.max_length)


def _query(table: Table | None) -> str | None:
    return render("engine/all", table=table) if table and table.rows else None


def _earliest(excess: TooMany, lane: Lane) -> TooMany:
    """The rules of a shorter length may prove too many as well."""
    try:
        lane.finish()
    except TooMany as earlier:
        return earlier
    return excess
