"""Picks the maximal itemsets out of levels, and finds the long ones without listing their subsets."""

from itertools import zip_longest

from sqlmine.algorithms.limits import Limits
from sqlmine.counting.counter import Counter, Level
from sqlmine.counting.sets import count_sets
from sqlmine.engine.duckdb import Table


def maximal_itemsets(counter: Counter, levels: list[Level], long: Table | None) -> Table:
    """With the columns of the store's table. `long` has all that are as long as the last level's."""
    engine, found = counter.engine, Table("maximal")
    for level, above in zip_longest(levels[:-1] if long else levels, levels[1:]):
        found = engine.append(found, "maximal/of_level", level=level, above=above, scope=counter.scope)
    if long:
        subsets = engine.create("subsets", "maximal/subsets", sets=long)
        values = {"subsets": subsets, "counted": count_sets(counter, subsets), "frequent_items": levels[0].itemsets}
        found = engine.append(found, "maximal/long", sets=long, **values)
    return engine.create(
        "itemsets", "maximal/stored", named=engine.view("named", "sets/named", sets=found, items=counter.baskets.items)
    )


def from_generators(limits: Limits) -> Table:
    """The maximal itemsets as long as the last level's, or longer, as closures (Pasquier and others, 1999).

    Each is the closure of a generator that lies in no other, so from here on only generators need to be mined.
    """
    counter, levels, engine = limits.counter, [*limits.levels], limits.counter.engine
    last = levels[-1]
    while level := levels[-1]:
        level = counter.narrowed(level, engine.create(f"generators_{level.size}", "maximal/generators", level=level))
        if not level.joins.total:
            break
        levels.append(counter.next_level(level, limits.watch, is_last=False))
    leaves = Table("leaves")
    for level, above in zip_longest(filter(None, levels), levels[1:]):
        values = {"level": level, "above": above, "is_short": level.size < last.size, "scope": counter.scope}
        leaves = engine.append(leaves, "maximal/leaves", **values)
    extensions = engine.create("extensions", "maximal/extensions", leaves=leaves, level=last)
    counter.work.scans += 1
    counter.work.candidates += extensions.rows
    tables = {"leaves": leaves, "extensions": extensions, "counted": count_sets(counter, extensions)}
    return engine.create("closures", "maximal/closures", least_size=last.size, **tables)
