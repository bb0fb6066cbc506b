"""Dynamic Itemset Counting (Brin, Motwani, Ullman and Tsur, 1997).

The scan goes round the baskets, and stops several times on the way. At each stop it starts to count the sets whose
subsets all look frequent so far, and it counts each until it is back at that stop.
"""

from collections.abc import Iterator
from itertools import cycle

from sqlmine.algorithms.apriori import apriori
from sqlmine.algorithms.limits import Limits
from sqlmine.counting.counter import Counter, Level
from sqlmine.counting.sets import Scan, count_sets, levels_above
from sqlmine.engine.duckdb import Table
from sqlmine.engine.templates import render
from sqlmine.plain import plain

STOPS = 4


@plain
class _Size:
    """The sets of one size that were ever started."""

    sets: Table
    dashed: int = 0  # still being counted
    new_boxes: int = 0  # began to look frequent at the last stop
    frequent: int = 0


def dic(counter: Counter, limits: Limits, max_length: int | None) -> Iterator[Level]:
    """Pairs are too many to list as candidates, so they are tallied as in Apriori, and the stops begin with triples."""
    level = None
    for level in apriori(counter, limits, min(max_length or 2, 2)):
        yield level
    if level is None or level.size < 2 or max_length == 2 or not level.joins.total:
        return
    limits.look_ahead(level, is_last_chance=True)
    pairs = f"({render('sets/listed', level=level)})"
    samples = [counter.baskets.some(counter.engine, stop, STOPS) for stop in range(STOPS)]
    scans = [Scan.of(counter, sample, pairs, f"scanned_{stop}") for stop, sample in enumerate(samples)]
    sizes = {2: _Size(Table(render("dic/pairs", level=level)), new_boxes=len(level))}
    for scan in cycle(scans):
        for k in [k + 1 for k, size in sizes.items() if size.new_boxes and k != max_length]:
            _start(counter, k, sizes[k - 1], sizes.setdefault(k, _Size(Table(f"started_{k}"))))
        if not any(size.dashed for size in sizes.values()):
            break
        for k, size in sizes.items():
            if size.dashed:
                _advance(counter, k, size, scan)
        counter.work.scans += 1 / STOPS
        limits.check_found(sum(size.frequent for size in sizes.values()))
    counted = render("dic/counted", sizes={k: size.sets for k, size in sizes.items() if k > 2})
    yield from levels_above(counter, level, counted)


def _start(counter: Counter, k: int, smaller: _Size, size: _Size) -> None:
    before = size.sets.rows
    size.sets = counter.engine.append(size.sets, "dic/started", k=k, smaller=smaller.sets, known=size.sets)
    size.dashed += size.sets.rows - before
    counter.work.candidates += size.sets.rows - before
    smaller.new_boxes = 0


def _advance(counter: Counter, k: int, size: _Size, scan: Scan) -> None:
    engine, values = counter.engine, {"k": k, "sets": size.sets, "stops": STOPS}
    met = count_sets(counter, Table(render("dic/dashed", **values), size.dashed), [scan])
    least = counter.tuning.least_sample_count
    size.sets = engine.create(size.sets.name, "dic/advanced", met=met, least_count=least, **values)
    size.dashed, size.new_boxes, size.frequent = engine.row("dic/state", **values)
