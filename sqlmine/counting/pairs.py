"""Turns baskets into the covers of pairs, from which every later count is made."""

from collections.abc import Iterator
from math import ceil, isqrt, sqrt

from sqlmine.counting.baskets import Baskets
from sqlmine.counting.scope import Scope
from sqlmine.counting.tuning import Tuning
from sqlmine.engine.bits import BLOCK
from sqlmine.engine.duckdb import Engine, Table
from sqlmine.plain import plain

_STEP = "Pass 2: counting pairs"
_GIANT_STATEMENTS = 200_000  # pairs that could be listed in the time that the giants' own statements take


@plain
class Giants:
    """The baskets that hold too many pairs to list."""

    length: int | None = None  # of the shortest
    baskets: int = 0
    pairs: int = 0


@plain
class Slots:
    """The numbers that pairs are tallied under. Those of one root follow each other, from its first slot."""

    total: int
    starts: int  # how many can be a first slot

    @classmethod
    def shared(cls, about: int, items: int) -> Slots:
        starts = max(about - items, about // 2 + 1)
        return cls(starts + items, starts)


def pair_covers(
    engine: Engine,
    baskets: Baskets,
    scope: Scope,
    tuning: Tuning,
    given: Table | None = None,
    name: str = "pair_covers",
) -> Iterator[tuple[Table, bool]]:
    """Build the cover of each given pair, or else of all that may be frequent.

    Yield the table as it grows, and whether it is whole.
    """
    possible = baskets.items.rows * (baskets.items.rows - 1) // 2 + 1
    is_exact = possible <= min(tuning.exact_slots, tuning.most_slots)
    giants = _giants(baskets, possible if is_exact else None, scope.min_count, tuning)
    pairs = sum(length.pairs for length in baskets.lengths) - giants.pairs
    untallied = 0 if is_exact else giants.baskets
    values: dict[str, object] = {"scope": scope, "items": baskets.items, "is_exact": is_exact, "given": given}
    values |= {"giant_length": giants.length, "giant_blocks": ceil(giants.baskets / BLOCK), "untallied": untallied}
    values |= {"base": tuning.weight_base if baskets.is_weighted else None, "weights": _weights(baskets, scope, tuning)}
    held = engine.create("giants", "passes/giants", parts=baskets.parts, **values) if giants.baskets else None
    values |= {"giants": held, "busy": None, "shards": baskets.shards}
    typical = ceil((isqrt(scope.min_count * scope.highest_min_count) - untallied) / scope.unit)
    enough = min(possible, tuning.most_slots if given else _enough_slots(pairs, typical, tuning), tuning.most_slots)
    values["slots"] = Slots(possible, possible) if is_exact else Slots.shared(enough, baskets.items.rows)
    if given:
        values["busy"] = engine.create("busy_slots", "sets/slots", **values)
    elif not baskets.is_dense:
        engine.reporter.step(_STEP)
        with engine.tuned(perfect_ht_threshold=24):  # tally into an array, not a hash table
            values["busy"] = engine.create("busy_slots", "passes/busy_slots", parts=baskets.parts, **values)
    has_bits = values["busy"] and not baskets.shards  # Spark has no strings of bits
    values["busy_bits"] = engine.create("busy_bits", "passes/busy_bits", **values) if has_bits else None

    parts = len(baskets.parts)
    batches = max(1, ceil(pairs / parts / tuning.batch_pairs))
    covers = Table(name)
    for done in range(parts * batches):
        engine.reporter.step("Scanning the baskets" if given else _STEP, done, parts * batches)
        part, batch = divmod(done, batches)
        place = {"part": part, "parts": parts, "batch": batch, "batches": batches}
        covers = engine.append(covers, "passes/pair_covers", baskets=baskets.parts[part], **place, **values)
        is_last = done + 1 == parts * batches
        if is_last and giants.baskets and (is_exact or given or covers.rows):
            covers = engine.append(covers, "passes/giant_covers", covers=covers, **values)
        yield covers, is_last


def _weights(baskets: Baskets, scope: Scope, tuning: Tuning) -> list[int]:
    """What a bit is worth, in each plane of a cover."""
    total = sum(length.baskets for length in baskets.lengths) if baskets.is_weighted else 1
    signs = (1, -1) if scope.wanted else (1,)
    return [sign * tuning.weight_base**digit for digit in range(_digits(total, tuning.weight_base)) for sign in signs]


def _giants(baskets: Baskets, exact_slots: int | None, min_count: int, tuning: Tuning) -> Giants:
    """With shared slots there must be fewer than `min_count`, so that they cannot make a pair frequent alone."""
    giants = Giants()
    block_cost = (exact_slots or 0) * tuning.giant_load
    for length in () if baskets.is_weighted else baskets.lengths:
        is_long = length.pairs * BLOCK > block_cost * length.rows if exact_slots else length.items > tuning.giant_length
        if not is_long or giants.baskets + length.rows > (tuning.most_giants if exact_slots else min_count - 1):
            break
        giants = Giants(length.items, giants.baskets + length.rows, giants.pairs + length.pairs)
    cost = block_cost * ceil(giants.baskets / BLOCK) + (_GIANT_STATEMENTS * tuning.giant_load if exact_slots else 0)
    return giants if giants.pairs > cost else Giants()


def _enough_slots(pairs: int, min_count: int, tuning: Tuning) -> int:
    """So many that few are busy by chance, and few rare pairs share one with a frequent pair."""
    load = (sqrt(min_count + 2.25) - 1.5) ** 2  # a mean tally that lies three deviations under the threshold
    return (1 << int(pairs / min(load, tuning.slot_load) + 8).bit_length()) - 3


def _digits(number: int, base: int) -> int:
    return 1 if number < base else 1 + _digits(number // base, base)
