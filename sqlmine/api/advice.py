"""Says why a run found no rule, and what to change."""

from sqlmine.algorithms.results import Results
from sqlmine.counting.counter import Counter
from sqlmine.options import MineOptions, spelt
from sqlmine.sources.guess import other_layout, seem_swapped
from sqlmine.sources.profile import profiles
from sqlmine.sources.survey import Survey, extremes
from sqlmine.sources.table import Source


def why_no_pairs(source: Source, found: Survey, counter: Counter, options: MineOptions) -> str | None:
    """The reason, if the baskets already show that no pair is frequent. It reads the user's data again."""
    engine, baskets, min_count = counter.engine, counter.baskets, counter.scope.min_count
    if sum(length.baskets for length in baskets.lengths if length.items > 1) >= min_count:
        return None
    min_count = counter.scope.in_baskets(min_count)
    if not found.basket_count:
        return f"No basket was found: {_why_no_baskets(found, options)}"
    highest, longest = extremes(engine, found)
    if not longest:
        return "No item was found: every cell of the item columns is NULL, blank, a no or excluded."
    if longest == 1:
        columns = profiles(source.database, source.rows, source.columns)
        way_out = other_layout(columns, [each.name for each in source.layout.items], options) or (
            "--basket must name what the items of one basket share, such as an order number."
        )
        return (
            f"Every basket has one item, so no rule is possible. The highest count of an item is {highest:,}. {way_out}"
        )
    if highest < min_count:
        needed = f"and {min_count:,} is needed"
        return f"Nothing is frequent: the highest count of an item is {highest:,}, {needed}. {_lower(options)}"
    return None


def why_no_rules(results: Results, options: MineOptions) -> str | None:
    if options.maximal:
        return None
    if options.max_length == 1:
        return "A rule needs two items, and --max-length is 1."
    if results.longest < 2:
        named = " with the named items" if options.antecedent or options.consequent else ""
        return (
            f"No two items are together in {results.min_count:,} baskets{named}, so there is no rule. {_lower(options)}"
        )
    others = [
        spelt(name) for name in ("min_lift", "significance", "antecedent", "consequent") if getattr(options, name)
    ]
    return f"No rule is strong enough. Lower --min-confidence{''.join(f', or loosen {name}' for name in others)}."


def _why_no_baskets(found: Survey, options: MineOptions) -> str:
    if found.skipped_rows:
        return "every row has a NULL or blank basket key. Check --basket."
    if options.window and not options.until:
        return f"no row is from the last {options.window}. For older data, say where the window ends with --until."
    filters = [spelt(name) for name in ("where", "since", "until", "window") if getattr(options, name)]
    return f"no row passes {' and '.join(filters)}." if filters else "there are no rows."


def if_tiny_segments(results: Results, options: MineOptions) -> str | None:
    if results.segment_count > 1 and results.min_count == 1 and not options.min_count:
        return (
            "In the smallest segments, --min-support comes to one basket, so all that was ever bought together there "
            "is frequent. --min-count holds them to a higher count."
        )
    return None


def if_swapped(found: Survey, options: MineOptions) -> str | None:
    if found.item_count > found.basket_count and seem_swapped(options):
        return "There are more items than baskets, and their names suggest that --basket and --item are swapped."
    return None


def _lower(options: MineOptions) -> str:
    if options.min_support == 1:
        return "--min-support 1 means every basket. For one per cent, write 1%."
    if options.is_automatic:
        return "Raise --top-itemsets, or give a lower --min-count."
    return "Lower --min-support or --min-count."
