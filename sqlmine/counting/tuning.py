"""The sizes at which counting changes method or splits its work. None of them changes a result."""

from dataclasses import replace
from typing import Any

from sqlmine.plain import plain


@plain
class Tuning:
    # Lines in a part of the baskets. Lists cannot spill, so this bounds memory; but each part adds a block to every
    # cover. On 30 million lines, parts of 0.5 million were a quarter slower, and one part of 30 million a half slower.
    part_lines: int = 2_000_000
    # Whether the parts are shards of one table, which a cluster works on at once, and not tables to take in turn.
    is_sharded: bool = False
    # A cluster takes a second for any statement. A pass that joins no more siblings than this has it only count.
    local_joins: int = 2_000_000
    # Pairs listed by one statement. Its sort holds each of them as four bytes.
    batch_pairs: int = 30_000_000
    # Siblings joined, and rows of covers held in hash tables, by one batch of a later pass.
    batch_joins: int = 20_000_000
    batch_covers: int = 2_000_000
    # Items on the paths that one statement of FP-growth turns into trees.
    batch_paths: int = 5_000_000
    # While a level grows by no more than this factor, most candidates are frequent, and counting them from the covers
    # that the next pass needs anyway saves a join.
    trusted_growth: int = 3
    # Up to this many frequent items, baskets repeat enough for merging equal ones to pay.
    dense_items: int = 128
    # The base in which a merged basket's weight is written. A larger one gives fewer, fuller blocks.
    weight_base: int = 4
    # Up to this many pairs each has its own slot; beyond it, the tally no longer fits the processor's cache.
    exact_slots: int = 2**21
    # Pairs in the baskets for each shared slot, at most. More slots spare needless covers, but miss the cache.
    slot_load: int = 128
    most_slots: int = 2**24 - 3
    # The longest baskets are held as bits, not listed as pairs. With a slot for each pair, that pays for those whose
    # block holds each pair this many times on average. Each block of them lengthens every cover.
    giant_load: float = 1.5
    most_giants: int = 1008
    # With shared slots, a basket longer than this is a giant.
    giant_length: int = 1500
    # Up to this threshold, a cover folded into one block still bounds a count usefully.
    sieve_count: int = 100
    # The folding pays where a generator has this many earlier siblings, on average.
    sieve_growth: int = 3
    # A pass that joins fewer siblings than this is cheaper to run than to look ahead of.
    look_ahead_work: int = 300_000
    # Partition and DIC judge an itemset by a sample of the baskets only where it must be there this often. At lower
    # counts, chance makes too many look frequent.
    least_sample_count: int = 12
    # Pincer-Search works from the top on at most this many items, and this many infrequent sets.
    top_down_items: int = 1008
    top_down_sets: int = 500_000
    # Comparisons of two sets that one split may take during the climb, and after it. 100 million take about a second.
    split_work: int = 20_000_000
    last_split_work: int = 150_000_000
    # Under --maximal, a pass that would list more subsets than this gives way to closures, which take one more scan.
    needless_joins: int = 100_000

    def within(self, memory_limit: int | None) -> Tuning:
        """Scale the batches down, from sizes that fit 500 MB."""
        scale = min(1.0, (memory_limit or 1e18) / 500e6)
        sizes = ("part_lines", "batch_pairs", "batch_joins", "batch_covers", "batch_paths")
        smaller: dict[str, Any] = {name: max(1, int(getattr(self, name) * scale)) for name in sizes}
        slots = min(self.most_slots, (memory_limit or 10**18) // 120)
        return replace(self, most_slots=slots, **smaller)


TUNING = Tuning()

# Spark divides and spills its work by itself, and each statement costs it jobs. So it has one way of counting, without
# batches, merged baskets, giants, sieve or look-ahead. Its tally is a hash table, so only 32 bits limit the slots.
_NEVER = 10**30
SPARK_TUNING = Tuning(
    is_sharded=True,
    batch_pairs=_NEVER,
    batch_joins=_NEVER,
    batch_covers=_NEVER,
    dense_items=0,
    exact_slots=2**30,
    most_slots=2**30 - 35,
    most_giants=0,
    giant_length=_NEVER,
    sieve_count=0,
    look_ahead_work=_NEVER,
)


def tuning_for(dialect: str, memory_limit: int | None) -> Tuning:
    return SPARK_TUNING if dialect == "spark" else TUNING.within(memory_limit)
