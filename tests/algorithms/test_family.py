"""The five algorithms, --maximal and --border."""

import random
import time
from itertools import combinations

import oracle
import pytest
from tables import LONG, make

import sqlmine

ALGORITHMS = ["apriori", "pincer", "partition", "dic", "fp-growth"]
TEXTBOOK = [
    ["Burger", "Coke", "Juice"],
    ["Juice", "Potato Chips"],
    ["Coke", "Burger"],
    ["Juice", "Ground Nuts"],
    ["Coke", "Ground Nuts"],
]
METHODS = [
    {},
    {"dense_items": 0, "most_giants": 0},
    {"dense_items": 0, "most_giants": 6, "giant_load": 0},
    {"dense_items": 0, "exact_slots": 0, "most_slots": 5, "giant_length": 4},
    {"part_lines": 25, "batch_pairs": 60, "batch_joins": 30, "batch_covers": 60, "batch_paths": 50},
    {"split_work": 0},
    {"split_work": 0, "last_split_work": 0},
    {"top_down_sets": 3},
]
FLAGS = "select items, count, is_closed, is_maximal, is_generator from sqlmine_itemsets"


def job(seed):
    """A few overlapping patterns with gaps in them, sorted, so that the first baskets are no fair sample."""
    dice = random.Random(seed)
    patterns = [dice.sample("abcdefghi", dice.randint(2, 8)) for _ in range(dice.randint(1, 5))]
    kept = dice.choice([1, 0.9, 0.7])
    baskets = [[item for item in each if dice.random() < kept] for each in patterns for _ in range(dice.randint(1, 12))]
    return baskets, dice.randint(1, 6)


def by_items(rows):
    found = {frozenset(row[0]): tuple(row[1:]) for row in rows}
    assert len(found) == len(rows) and all(row[0] == sorted(row[0]) for row in rows)
    return found


def maximal(baskets, min_count, max_length=None):
    flags = oracle.itemsets(oracle.frequent(baskets, min_count, max_length))
    return {itemset: each for itemset, each in flags.items() if each[2]}


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.parametrize("algorithm", ALGORITHMS[1:])
def test_each_algorithm_gives_the_oracles_results(shop, force, algorithm, seed):
    baskets, count = job(seed)
    force(least_sample_count=1, **METHODS[seed % len(METHODS)])
    shop.baskets(baskets).assert_mines_as_oracle(baskets, count, algorithm=algorithm)


@pytest.mark.parametrize("seed", range(100, 140))
def test_maximal(shop, force, seed):
    (baskets, count), longest = job(seed), 3 if seed % 7 == 0 else None
    force(least_sample_count=1, **METHODS[seed % len(METHODS) if seed % 3 else 0])
    algorithm = ALGORITHMS[seed // 5 % 5] if seed % 5 == 0 else None
    run = shop.baskets(baskets).mine(min_count=count, maximal=True, max_length=longest, algorithm=algorithm)
    assert by_items(shop.sql(FLAGS)) == maximal(baskets, count, longest)
    assert (run.itemset_count, run.rule_count) == (len(maximal(baskets, count, longest)), 0)


@pytest.mark.parametrize("seed", range(300, 325))
def test_maximal_from_closures(shop, force, seed):
    baskets, count = job(seed)
    force(needless_joins=0, **{"top_down_items": 0} | METHODS[seed % 5] if seed % 4 else {"top_down_sets": 0})
    shop.baskets(baskets).mine(min_count=count, maximal=True)
    assert by_items(shop.sql(FLAGS)) == maximal(baskets, count)


def test_a_long_pattern_among_many_other_items(shop):
    dice = random.Random(1)
    baskets = [dice.sample(range(1500), 3) for _ in range(800)] * 2
    pattern = frozenset(map(str, range(2000, 2040)))
    baskets = [list(map(str, each)) for each in baskets]
    shop.baskets([*baskets, pattern, pattern]).mine(min_count=2, maximal=True)
    assert by_items(shop.sql(FLAGS)) == maximal(baskets, 2) | {pattern: (2, True, True, False)}


@pytest.mark.parametrize("seed", range(200, 220))
def test_border(shop, force, seed):
    (baskets, count), longest = job(seed), 2 if seed % 7 == 0 else None
    force(least_sample_count=1, **METHODS[seed % 4 if seed % 9 else 4])
    options = {"min_count": count, "algorithm": ALGORITHMS[seed % 5], "maximal": seed % 3 == 0}
    options = options if seed % 10 else {"top_itemsets": 9}
    run = shop.baskets(baskets).mine(border=True, max_length=longest, **options)
    expected = oracle.border(baskets, run.min_count, longest)
    assert by_items(shop.sql("select items, count from sqlmine_border")) == {s: (n,) for s, n in expected.items()}
    assert run.border_count == len(expected)


@pytest.mark.parametrize("seed", range(3))
def test_each_segment_has_its_own_maximal_itemsets_and_border(shop, seed):
    shops = {name: job(f"{name}{seed}")[0] for name in ("north", "south")}
    lines = [(f"{name} {key}", item) for name in shops for key, each in enumerate(shops[name]) for item in each]
    shop.lines(lines, basket="varchar")
    options = {"query": "select *, basket[:5] as shop from lines", "by": "shop", "min_count": 3}
    for border in (False, True):
        shop.mine(None, maximal=True, border=border, **options)
        for name, baskets in shops.items():
            assert by_items(shop.sql(f"{FLAGS} where segment = ?", name)) == maximal(baskets, 3)
    for name, baskets in shops.items():
        found = by_items(shop.sql("select items, count from sqlmine_border where segment = ?", name))
        assert found == {each: (count,) for each, count in oracle.border(baskets, 3).items()}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_textbook_example(database, algorithm):
    make(database, "basket integer, item text", [(key, item) for key, each in enumerate(TEXTBOOK) for item in each])
    run = sqlmine.mine(database, "t", **LONG, min_count=2, border=True, algorithm=algorithm)

    def counts(**options):
        return {", ".join(each.items): each.count for each in run.itemsets(**options)}

    assert counts() == {"Coke": 3, "Juice": 3, "Burger": 2, "Ground Nuts": 2, "Burger, Coke": 2}
    assert {each.rule: (each.support, each.confidence) for each in run.rules()} == {
        "Coke => Burger": (0.4, 2 / 3),
        "Burger => Coke": (0.4, 1),
    }
    assert counts(maximal=True).keys() == {"Burger, Coke", "Juice", "Ground Nuts"}
    assert counts(border=True) == {
        "Potato Chips": 1,
        "Burger, Ground Nuts": 0,
        **dict.fromkeys(["Burger, Juice", "Coke, Ground Nuts", "Coke, Juice", "Ground Nuts, Juice"], 1),
    }
    assert counts(border=True, item="Potato*") == {"Potato Chips": 1}


def overlapping(seed, patterns, pool):
    dice = random.Random(seed)
    return [dice.sample([f"item {number}" for number in range(pool)], 40) for _ in range(patterns)]


@pytest.mark.parametrize(
    "patterns",
    [
        [[str(number) for number in range(30)]],
        [[str(number) for number in range(start, start + 40)] for start in range(0, 100, 20)],
        [[str(number) for number in range(50) if number // 10 != gap] for gap in range(5)],
        overlapping(1, 4, 60),
        overlapping(2, 6, 70),
    ],
    ids=["one of 30", "sliding", "each lacks a block", "four at random", "six at random"],
)
def test_long_patterns_are_found_without_their_subsets(shop, patterns):
    shop.baskets(patterns * 2)
    started = time.monotonic()
    run = shop.mine(min_count=2, maximal=True, max_itemsets=10)
    assert time.monotonic() - started < 20  # the deadline is 2 s
    assert by_items(shop.sql("select items, count from sqlmine_itemsets")) == {
        frozenset(each): (2,) for each in patterns
    }
    assert len(run.itemsets(item=patterns[0][0])) == sum(patterns[0][0] in each for each in patterns)


def test_the_search_from_the_top_descends_through_infrequent_sets(shop):
    patterns = list(combinations([str(number) for number in range(26)], 25))
    assert shop.baskets(patterns).mine(min_count=1, maximal=True).itemset_count == 26
    assert by_items(shop.sql("select items, count from sqlmine_itemsets")) == {
        frozenset(each): (1,) for each in patterns
    }


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_algorithm_refuses_a_billion_itemsets(shop, algorithm):
    shop.baskets([map(str, range(30)) for _ in range(50)])
    with pytest.raises(sqlmine.LimitError, match=r"(?s)more than 10,000,000 itemsets.*--max-length.*--maximal"):
        shop.mine(min_count=50, algorithm=algorithm)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_job_that_just_fits_is_not_refused(shop, force, algorithm):
    force(least_sample_count=1)
    baskets = [*["abcd"] * 4, "uvwxyz", "opqrst", "uvwxyz", "opqrst"]
    assert shop.baskets(baskets).mine(min_count=3, max_itemsets=15, algorithm=algorithm).itemset_count == 15
    with pytest.raises(sqlmine.LimitError):
        shop.mine(min_count=3, max_itemsets=14, algorithm=algorithm)


def test_the_border_counts_against_the_cap(shop):
    shop.baskets([str(number)] for number in range(16_000))
    with pytest.raises(sqlmine.LimitError, match="leave out --border"):
        shop.mine(min_count=1, border=True)
    assert shop.baskets(TEXTBOOK).mine(min_count=2, border=True, max_itemsets=11).border_count == 6
    with pytest.raises(sqlmine.LimitError, match="leave out --border"):
        shop.mine(min_count=2, border=True, max_itemsets=10)


def test_scans_and_candidates(shop, cli):
    """Eight items that are always together have 219 subsets of three or more, all but the pairs inferred by Apriori."""
    shop.baskets(["abcdefgh"] * 200)
    runs = {name: shop.mine(min_count=100, algorithm=name) for name in ALGORITHMS}
    assert {name: (run.scans, run.candidates) for name, run in runs.items()} == {
        "apriori": (8, 0),
        "pincer": (4, 1 + 219),
        "partition": (2, 219),
        "dic": (2 + (5 + 4) / 4, 219),
        "fp-growth": (2, 0),
    }
    assert "2 scans and 219 candidates" in cli(*shop.arguments("--min-count", 100, "--algorithm", "partition"))[2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--maximal", "needs a threshold"),
        ("--algorithm dic", "needs a threshold"),
        ("--min-count 1 --algorithm eclat", "apriori, pincer, partition, dic, fp-growth"),
        ("--min-count 1 --maximal --min-confidence 0.5", "does not go with --min-confidence"),
        ("--min-count 1 --maximal --consequent a", "does not go with --consequent"),
        ("--min-count 1 --border --antecedent a", "--border needs"),
        ("--min-count 1 --fuzzy basket --algorithm dic", "Only apriori"),
        ("--min-count 1 --fuzzy basket --significance 0.05", "whole counts"),
    ],
)
def test_options_that_do_not_go_together(shop, cli, options, words):
    status, _, err = cli(*shop.baskets(["ab"]).arguments(*options.split()))
    assert (status, words in err) == (2, True)


def test_a_border_that_was_not_mined_cannot_be_read(shop):
    with pytest.raises(sqlmine.UsageError, match="Mine it again with --border"):
        shop.baskets(["ab"]).mine(min_count=1).itemsets(border=True)
