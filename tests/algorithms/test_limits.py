"""Large inputs, and results that would be too large."""

import pytest
from processes import metered

import sqlmine

# Each shape has 30 items that are frequent together: a billion itemsets.
BLOW_UPS = {
    "two equal baskets": ("select * from range(2) as b (basket), range(30) as i (item)", 2),
    "each basket has an item of its own": (
        "select * from range(2000) as b (basket), range(30) as i (item) "
        "union all select range, 100 + range from range(2000)",
        2,
    ),
    "baskets differ in frequent items": (
        "select * from range(4096) as b (basket), range(42) as i (item) where item >= 12 or (basket >> item) % 2 = 1",
        1000,
    ),
    "each basket lacks one item": (
        "select * from range(60) as b (basket), range(60) as i (item) where item <> basket",
        30,
    ),
}


@pytest.mark.parametrize("shape", BLOW_UPS)
def test_a_blow_up_is_refused_within_ten_seconds_and_a_gigabyte(shop, shape):
    query, count = BLOW_UPS[shape]
    done = metered(*shop.select(query).arguments("--min-count", count))
    assert done.status == 1
    assert "--max-length" in done.stderr
    assert done.seconds < 10
    assert done.bytes < 10**9


def test_max_length_tames_a_blow_up(shop):
    run = shop.select(BLOW_UPS["two equal baskets"][0]).mine(min_count=2, max_length=2)
    assert (run.itemset_count, run.rule_count) == (465, 870)


# Six items have 63 subsets, and 6 * 32 - 6 rules with one item on the right, or 3^6 - 2 * 64 + 1 with any number.
@pytest.mark.parametrize(
    ("cap", "size", "more"),
    [("max_itemsets", 63, {}), ("max_rules", 186, {}), ("max_rules", 602, {"max_consequent": "all"})],
)
def test_a_cap_admits_exactly_its_size(shop, cap, size, more):
    shop.baskets(["abcdef"] * 2).mine(min_count=2, **{cap: size}, **more)
    before = shop.rule_texts()
    with pytest.raises(sqlmine.LimitError, match=cap.replace("_", "-")):
        shop.mine(min_count=2, **{cap: size - 1}, **more)
    assert shop.rule_texts() == before


def test_a_refusal_names_the_last_length_that_fitted(shop, cli):
    status, _, err = cli(*shop.baskets(["abcdef"] * 2).arguments("--min-count", 2, "--max-itemsets", 6 + 15 + 19))
    assert status == 1
    assert "--max-length 2" in err


def test_rules_that_a_threshold_drops_do_not_count_against_the_cap(shop):
    run = shop.baskets(["abcdefghij"] * 2).mine(min_count=2, min_lift=2, max_rules=1)
    assert (run.itemset_count, run.rule_count) == (1023, 0)


def test_long_baskets_that_share_little_are_not_refused(shop):
    shop.select("select range // 100 as basket, if(range % 100 < 2, range % 100, range) as item from range(5000)")
    assert shop.mine(min_count=2, max_itemsets=3).itemset_count == 3


@pytest.mark.slow
def test_two_million_baskets_over_300000_items(shop):
    # Each basket has one of 1,000 pairs, and one of 298,000 rare items.
    shop.select(
        "select range as basket, unnest([range % 1000, 1000 + range % 1000, 2000 + range % 298000]) as item "
        "from range(2000000)"
    )
    done = metered(*shop.arguments("--min-count", 100))
    assert done.status == 0, done.stderr
    assert done.bytes < 2 * 10**9  # one bit for each basket and item would take 75 GB
    assert shop.sql("select basket_count, itemset_count, rule_count from sqlmine_runs") == [(2_000_000, 3000, 2000)]


@pytest.mark.parametrize("items", [100, pytest.param(50_000, marks=pytest.mark.slow)])
def test_one_giant_basket_is_not_paired_with_itself(shop, items):
    # 50 baskets hold each pair (2n, 2n + 1), so that many items of the giant are frequent.
    shop.select(
        f"select range // 2 as basket, range % {items} as item from range({50 * items}) "
        "union all select -1, range from range(50000)"
    )
    done = metered(*shop.arguments("--min-count", 50))
    assert done.status == 0, done.stderr
    assert done.seconds < 30 and done.bytes < 10**9  # the giant has over a billion pairs
    assert shop.sql("select size, count, count(*) from sqlmine_itemsets group by all order by size") == [
        (1, 51, items),
        (2, 51, items // 2),
    ]


def test_a_refusal_suggests_no_length_that_has_no_rules(shop):
    with pytest.raises(sqlmine.LimitError) as caught:
        shop.baskets(["abcd"]).mine(min_count=1, max_itemsets=5)
    assert "Up to length 1" in str(caught.value) and "--max-length" not in str(caught.value)
