"""What counts as frequent, and which itemsets are wanted."""

from dataclasses import replace

from sqlmine.engine.bits import ANTECEDENT, CONSEQUENT, FRACTION_BITS
from sqlmine.engine.duckdb import Engine, Table
from sqlmine.engine.templates import render
from sqlmine.options import MineOptions
from sqlmine.plain import plain
from sqlmine.sources.survey import Survey
from sqlmine.thresholds import Ratio, least_count

LOWEST_AUTOMATIC_COUNT = 2


@plain
class Scope:
    """Each segment has its own item codes, so the passes mine all segments at once without ever mixing them.

    With --antecedent or --consequent, a basket is marked if it holds a named item for each. Only an itemset that is
    frequent among the marked baskets can be wanted or be part of one that is, so no other is mined.
    """

    segments: Table  # segment_id, segment, basket_count, min_count
    is_split: bool
    min_count: int  # the lowest among the segments
    highest_min_count: int
    basket_count: int  # of all segments together
    wanted: int  # the `named` bits that a stored itemset has
    kin: Table | None  # identity, other: the pairs that no itemset may hold
    fraction_bits: int  # under --fuzzy, all counts are in units of a fraction of a basket

    @property
    def unit(self) -> int:
        """What one basket counts as."""
        return 1 << self.fraction_bits

    def in_baskets(self, count: int) -> int:
        return (count + self.unit // 2) >> self.fraction_bits

    def with_segments(self, engine: Engine, segments: Table) -> Scope:
        lowest, highest = engine.row("scope/min_counts", segments=segments)
        return replace(self, segments=segments, min_count=lowest, highest_min_count=highest)


def scope_of(engine: Engine, survey: Survey, options: MineOptions) -> Scope:
    bits = FRACTION_BITS if options.fuzzy else 0
    total = survey.basket_count << bits
    least = min((LOWEST_AUTOMATIC_COUNT if options.is_automatic else options.min_count or 1) << bits, 10**18)
    count = least_count(total, options.min_support, least)
    whole = Table(render("scope/whole", basket_count=total, min_count=count), 1)
    wanted = ANTECEDENT * bool(options.antecedent) + CONSEQUENT * bool(options.consequent)
    scope = Scope(whole, False, count, count, total, wanted, survey.kin, bits)
    if not (options.by and total):
        return scope
    support = Ratio.of(options.min_support, total) if options.min_support else None
    segments = engine.create("segments", "scope/segments", survey=survey, support=support, least=least, unit=scope.unit)
    return replace(scope, is_split=True).with_segments(engine, segments)
