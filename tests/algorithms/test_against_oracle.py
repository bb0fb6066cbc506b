import random
from itertools import combinations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

SPARSE = {"dense_items": 0, "most_giants": 0, "sieve_growth": 0}
SMALL_BATCHES = {"part_lines": 25, "batch_pairs": 40, "batch_joins": 12, "batch_covers": 15}
METHODS = {
    "dense": {},
    "dense in binary": {"weight_base": 2},
    "dense in batches": SMALL_BATCHES,
    "sparse": SPARSE,
    "sparse without the sieve": SPARSE | {"sieve_count": 0},
    "sparse in shared slots": SPARSE | {"exact_slots": 0, "most_slots": 5},
    "sparse with giants": SPARSE | {"most_giants": 6, "giant_load": 0},
    "sparse with giants in shared slots": SPARSE | {"exact_slots": 0, "giant_length": 2},
    "sparse in batches": SPARSE | SMALL_BATCHES | {"most_giants": 3},
    "counting before covering": {"trusted_growth": 0},
    "covering before counting": SPARSE | {"trusted_growth": 100},
    "looking ahead": {"look_ahead_work": 0},
}


@st.composite
def jobs(draw):
    distinct = draw(st.lists(st.lists(st.sampled_from("aBcdéfgh"), max_size=9), min_size=1, max_size=12))
    baskets = [basket for basket in distinct for _ in range(draw(st.sampled_from([1, 1, 1, 2, 3, 9])))]
    return baskets, {
        "min_count": draw(st.integers(1, 5)),
        "min_confidence": draw(st.sampled_from(["0", "0.1", "0.5", "0.75", "1"])),
        "min_lift": draw(st.sampled_from([None, None, "1", "1.2"])),
        "max_length": draw(st.sampled_from([None, None, None, 1, 2, 3, 4])),
        "max_consequent": draw(st.sampled_from([1, 1, 2, "all"])),
    }


def random_baskets(seed, count, items, chance):
    dice = random.Random(seed)
    return [[f"i{item}" for item in range(items) if dice.random() < chance] for _ in range(count)]


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=20, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(job=jobs())
def test_any_job(shop, force, method, job):
    baskets, options = job
    force(**METHODS[method])
    shop.baskets(baskets).assert_mines_as_oracle(baskets, force=True, **options)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("seed", "max_consequent"), [(1, 1), (2, "all")])
def test_long_patterns(shop, force, method, seed, max_consequent):
    baskets = random_baskets(seed, 40, 9, 0.65)
    force(**METHODS[method])
    shop.baskets(baskets).assert_mines_as_oracle(baskets, 3, "0.4", max_consequent=max_consequent)


@pytest.mark.parametrize("method", ["dense", "sparse", "sparse without the sieve"])
@pytest.mark.parametrize("count", [62, 63, 64, 65, 126, 127, 189, 190, 251, 252, 253, 504, 505])
def test_baskets_around_a_word_or_block(shop, force, method, count):
    """`count` different baskets hold the root, and one basket fewer would lose the itemset."""
    common = [f"c{bit}" for bit in range(9)]
    marked = [[item for bit, item in enumerate(common) if number >> bit & 1] for number in range(count)]
    baskets = [["root", "x", "y", *marks] for marks in marked]
    baskets += [["x", *common], ["y", *common]] * count + [["root", "x"], ["root", "y"]]
    force(**METHODS[method])
    shop.baskets(baskets).assert_mines_as_oracle(baskets, count, max_length=4)


@pytest.mark.parametrize("items", [62, 63, 64, 65, 125, 126, 127, 128, 129])
def test_items_around_a_word(shop, items):
    baskets = [[f"i{(start + step) % items}" for step in range(length)] for start in range(items) for length in (2, 4)]
    shop.baskets(baskets).assert_mines_as_oracle(baskets, 2)


@pytest.mark.parametrize("weight", [7, 8, 9, 63, 64, 65, 511, 512, 513])
def test_weights_around_a_digit(shop, weight):
    baskets = ["abc"] * weight + ["ab", "bc", "ac"]
    shop.baskets(baskets).assert_mines_as_oracle(baskets, weight)


@pytest.mark.parametrize("exact_slots", [0, 100])
@pytest.mark.parametrize("giants", [251, 252, 253])
def test_giants_around_a_block(shop, force, giants, exact_slots):
    baskets = ["abcde"] * giants + ["abc", "abd", "ab", "ae", "bc"]
    force(dense_items=0, giant_length=4, most_giants=giants, exact_slots=exact_slots)
    shop.baskets(baskets).assert_mines_as_oracle(baskets, giants + 1)


@pytest.mark.parametrize("dense_items", [0, 128])
@pytest.mark.parametrize("off_by", [-1, 0, 1])
@pytest.mark.parametrize(
    ("size", "whole"), [("part_lines", 60), ("batch_pairs", 60), ("batch_joins", 20), ("batch_covers", 15)]
)
def test_work_around_a_batch(shop, force, dense_items, size, whole, off_by):
    """The 20 triples of 6 items have 60 lines, 60 pairs in them, 15 different pairs and 20 joins of those."""
    baskets = list(combinations("abcdef", 3))
    force(dense_items=dense_items, **{size: whole + off_by})
    shop.baskets(baskets).assert_mines_as_oracle(baskets, 1)


def test_many_items_in_shared_slots(shop):
    baskets = random_baskets(3, 3000, 2500, 0.002) + [["i1", "i2", "i3", "i4"]] * 3
    shop.baskets(baskets).assert_mines_as_oracle(baskets, 2)


@pytest.mark.parametrize("order", ["basket", "basket desc", "hash(basket, item)"])
def test_parts_are_ranges_of_keys_only_where_the_lines_are_in_order(shop, force, capfd, order):
    baskets = random_baskets(5, 200, 8, 0.4)
    shop.baskets(baskets).select(
        f"select * replace ((basket - 90) * 1000::hugeint as basket) from lines order by {order}"
    )
    force(part_lines=100, dense_items=0)
    shop.assert_mines_as_oracle(baskets, 5, show_sql=True)
    assert ("dealt_lines" in capfd.readouterr().err) == order.startswith("hash")
