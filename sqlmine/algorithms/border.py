"""Finds the border set (Mannila and Toivonen, 1997): the candidates of each pass that did not prove frequent."""

from itertools import zip_longest

from sqlmine.algorithms.limits import Limits
from sqlmine.counting.counter import Level
from sqlmine.counting.sets import count_sets, infrequent_candidates
from sqlmine.engine.duckdb import Table


def border_set(limits: Limits, all_items: Table, stored: int) -> Table:
    """With the columns of the store's table. It shares --max-itemsets with the itemsets that are stored."""
    counter, engine = limits.counter, limits.counter.engine
    values = {"scope": counter.scope, "items": counter.baskets.items}
    border = engine.create("border", "border/items", all_items=all_items, **values)
    taken, larger = stored + border.rows, Table("larger_border")
    limits.check_border(taken)
    for level, above in zip_longest(limits.levels, limits.levels[1:]):
        found = above.itemsets if above else Table("none")
        if level.size == limits.options.max_length:
            break
        is_items = level.size == 1
        for sets in [_pairs(limits, level, found, taken)] if is_items else infrequent_candidates(counter, level, found):
            larger = engine.append(larger, "sets/numbered_after", sets=sets, after=larger.rows)
            limits.check_border(taken + larger.rows)
    if not larger.rows:
        return border
    named = engine.view("named", "sets/named", sets=count_sets(counter, larger), **values)
    return engine.append(border, "border/stored", named=named)


def _pairs(limits: Limits, items: Level, found: Table, taken: int) -> Table:
    """The infrequent pairs of frequent items. They can be very many, so their number is checked first."""
    counter = limits.counter
    values = {"scope": counter.scope, "items": counter.baskets.items, "frequent": items.itemsets}
    (possible,) = counter.engine.row("border/pair_count", **values)
    limits.check_border(taken + possible - found.rows)
    return counter.engine.create("infrequent", "border/pairs", found=found, **values)
