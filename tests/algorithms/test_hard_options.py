"""Automatic support, significance and segments on the inputs that are worst for them."""

import random
from collections import Counter
from itertools import combinations

import oracle
import pytest
from processes import metered
from shops import COLUMNS, public

import sqlmine


@pytest.mark.parametrize("seed", range(3))
def test_noise_has_no_significant_rule(shop, seed):
    dice = random.Random(seed)
    baskets = [[f"i{item}" for item in range(40) if dice.random() < 0.08] for _ in range(1500)]
    assert shop.baskets(baskets).mine(min_count=3).rule_count > 100
    assert shop.mine(min_count=3, significance=0.01).rule_count == 0
    shop.baskets(baskets + [["x", "y"]] * 20).mine(min_count=3, significance=0.01)
    assert shop.rule_texts() == ["x => y", "y => x"]


def test_a_segment_of_one_long_basket_is_refused_quickly_and_by_name(shop):
    shop.select(
        "select range // 3 as basket, 'i' || range % 7 as item, 'big' as store from range(3000) "
        "union all select 0, 'i' || range, 'kiosk' from range(60)"
    )
    done = metered(*shop.arguments("--by", "store", "--min-support", "5%"))
    assert done.status == 1 and done.seconds < 10 and done.bytes < 1e9
    assert '"kiosk"' in done.stderr and '"big"' not in done.stderr and "--min-count" in done.stderr
    shop.mine(by="store", min_support="5%", min_count=2)
    assert shop.sql("select distinct segment from sqlmine_itemsets") == [("big",)]


@pytest.mark.parametrize(("copies", "length"), [(2, 30), (5, 200), (40, 14)])
def test_automatic_support_passes_over_equal_long_baskets(shop, copies, length):
    """Their subsets are more than 10,000 at any count that they reach, so the answer is the next count."""
    shop.baskets([[f"i{item}" for item in range(length)]] * copies + ["ab"] * 50)
    done = metered(*shop.arguments())
    assert done.status == 0 and done.seconds < 20 and done.bytes < 1e9
    assert f"--min-count {copies + 1}\n" in done.stderr
    assert shop.counts() == {"a": 50, "b": 50, "a,b": 50}


def test_automatic_support_keeps_equal_baskets_that_just_fit(shop):
    shop.baskets(["abcdefgh"] * 3)
    larger = 2**8 - 1 - 8
    fits, too_many = shop.mine(top_itemsets=larger), shop.mine(top_itemsets=larger - 1)
    assert (fits.min_count, fits.itemset_count) == (2, 2**8 - 1)
    assert (too_many.min_count, too_many.itemset_count) == (4, 0)


@pytest.mark.parametrize("top", [10, 300, 1500])
def test_automatic_support_on_dense_data(shop, top):
    dice = random.Random(top)
    baskets = [[item for item in "abcdefghijk" if dice.random() < 0.85] for _ in range(200)]
    counts = oracle.frequent(baskets, 1)
    least = sorted((count for itemset, count in counts.items() if len(itemset) > 1), reverse=True)[top] + 1
    run = shop.baskets(baskets).mine(top_itemsets=top, min_confidence=1)
    assert run.is_automatic and run.min_count == least
    assert shop.counts() == {",".join(sorted(itemset)): count for itemset, count in counts.items() if count >= least}


@pytest.mark.parametrize("data", ["chess", "mushroom"])
def test_automatic_support_on_public_dense_data_is_the_lowest_count_that_fits(data):
    def mined(**options):
        run = sqlmine.mine(public(f"{data}.parquet"), min_confidence=1, min_lift=10**6, **COLUMNS | options)
        return run.min_count, len(run.itemsets(min_length=2))

    least, found = mined()
    assert mined(min_count=least) == (least, found)
    assert found <= 10_000 < mined(min_count=least - 1)[1]


def test_each_segment_gets_its_own_automatic_count(shop):
    baskets = {"big": ["ab"] * 30 + ["cd"] * 20 + ["ef"] * 10, "small": ["ab"] * 2 + ["cd"] * 3}
    rows = [(name, key, item) for name, each in baskets.items() for key, basket in enumerate(each) for item in basket]
    shop.sql(f"create table lines as from (values {str(rows)[1:-1]}) as lines (store, basket, item)")
    shop.mine(by="store", top_itemsets=2)
    assert shop.sql("select segment, min_count from sqlmine_segments order by 1") == [("big", 11), ("small", 2)]
    for name, least in (("big", 11), ("small", 2)):
        pairs = Counter(pair for basket in baskets[name] for pair in combinations(basket, 2))
        found = shop.sql("select items, count from sqlmine_itemsets where size = 2 and segment = ?", name)
        assert {tuple(items): count for items, count in found} == {p: n for p, n in pairs.items() if n >= least}
