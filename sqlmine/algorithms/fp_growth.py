"""FP-growth (Han, Pei and Yin, 2000), with all the conditional trees of one depth in one table."""

from collections.abc import Iterator
from math import ceil

from sqlmine.algorithms.limits import Limits
from sqlmine.counting.counter import Counter, Level
from sqlmine.engine.duckdb import Table


def fp_growth(counter: Counter, limits: Limits, max_length: int | None) -> Iterator[Level]:
    """Grow each suffix by the frequent items of its conditional pattern base. There are no candidates."""
    engine, level, tree = counter.engine, counter.frequent_items(), Table("none")
    while level:
        yield level
        if level.size == max_length or not level.joins.total:
            return
        limits.look_ahead(level)
        tree = _conditional_trees(counter, tree, level) if level.size > 1 else _tree(counter, level)
        values = {"tree": tree, "frequent": level.itemsets, "scope": counter.scope}
        level = counter.counted_level(level, engine.create("counted", "fp_growth/grown", **values))


def _tree(counter: Counter, items: Level) -> Table:
    counter.work.scans += 1
    return _built(counter, "fp_growth/tree", items, items.joins.total, parts=counter.baskets.parts)


def _conditional_trees(counter: Counter, tree: Table, level: Level) -> Table:
    (size,) = counter.engine.row("fp_growth/size", tree=tree)
    trees = _built(counter, "fp_growth/conditional", level, size, tree=tree, frequent=level.itemsets)
    counter.engine.drop(tree)
    return trees


def _built(counter: Counter, template: str, level: Level, size: int, **values: object) -> Table:
    """Lists cannot spill, so a large depth is built a share of its suffixes at a time."""
    tree, batches = Table(f"tree_{level.size}"), ceil(size / counter.tuning.batch_paths) or 1
    for batch in range(batches):
        counter.engine.reporter.step(f"Building the trees of depth {level.size}", batch, batches)
        values |= {"k": level.size, "scope": counter.scope, "batch": batch, "batches": batches}
        tree = counter.engine.append(tree, template, **values)
    return tree
