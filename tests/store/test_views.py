import json
import random
from contextlib import closing
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import duckdb
import oracle
import pytest

import sqlmine

COLUMNS = {
    "sqlmine_rules": "job run_id segment rule_id antecedent consequent rule size count antecedent_count "
    "consequent_count support confidence lift leverage conviction coverage jaccard cosine kulczynski imbalance "
    "certainty odds_ratio phi chi_squared zhang is_redundant p_value",
    "sqlmine_rule_items": "job run_id segment rule_id side item",
    "sqlmine_itemsets": "job run_id segment items size count support is_closed is_maximal is_generator",
    "sqlmine_pairs": "job run_id segment item other_item count confidence lift",
    "sqlmine_runs": "run_id job status started_at finished_at checked_at basket_count min_count itemset_count "
    "rule_count options error version",
}
_random = random.Random(1)
BASKETS = [["all", *_random.sample("aBcdé", _random.randint(0, 4))] for _ in range(40)] + [["all", "x", "y"]] * 2
COUNTS = oracle.frequent(BASKETS, 2)


@pytest.fixture
def mined(any_shop):
    any_shop.baskets(BASKETS).mine(min_count=2, min_confidence=0, max_consequent="all")
    return any_shop


@pytest.mark.parametrize("baskets", [[], ["a", "b"], ["ab", "ab"]], ids=["no rows", "nothing frequent", "rules"])
def test_the_views_always_have_their_columns(any_shop, baskets):
    any_shop.baskets(baskets).mine(min_count=2)
    for view, columns in COLUMNS.items():
        named = "select column_name from information_schema.columns where table_name = ? order by ordinal_position"
        assert [name for (name,) in any_shop.sql(named, view)] == columns.split()
        assert bool(any_shop.sql(f"select * from {view}")) == (view == "sqlmine_runs" or "ab" in baskets)


def test_every_measure_is_the_oracles(mined):
    expected = oracle.rules(COUNTS, len(BASKETS), 0, max_consequent="all")
    rules = list(sqlmine.rules(mined.path))
    assert len(rules) == len(expected)
    for rule in rules:
        *counts, is_redundant = expected[frozenset(rule.antecedent), frozenset(rule.consequent)]
        measures = oracle.measures(*counts, len(BASKETS))
        assert {name: getattr(rule, name) for name in measures} == pytest.approx(measures), rule.rule
        assert [rule.count, rule.antecedent_count, rule.consequent_count] == counts
        assert rule.is_redundant is is_redundant
        assert rule.rule == f"{', '.join(sorted(rule.antecedent))} => {', '.join(sorted(rule.consequent))}"
        assert rule.size == len(rule.antecedent + rule.consequent)
        assert (rule.job, rule.segment, rule.p_value) == ("lines", None, None)


def test_every_measure_in_the_view_itself_is_the_oracles(mined):
    names = list(oracle.measures(1, 1, 1, 2))
    expected = oracle.rules(COUNTS, len(BASKETS), 0, max_consequent="all")
    rows = mined.sql(f"select antecedent, consequent, {', '.join(names)} from sqlmine_rules")
    assert len(rows) == len(expected)
    for left, right, *values in rows:
        measures = oracle.measures(*expected[frozenset(left), frozenset(right)][:3], len(BASKETS))
        assert dict(zip(names, values, strict=True)) == pytest.approx(measures)


def test_an_undefined_measure_is_null(any_shop):
    any_shop.baskets(["ab", "ab", "b", "b"]).mine(min_count=2)
    measures = "confidence, lift, conviction, certainty, odds_ratio, phi"
    assert any_shop.sql(f"select {measures} from sqlmine_rules where rule = 'a => b'") == [
        (1, 1, None, None, None, None)
    ]


def test_measures_survive_counts_whose_products_pass_64_bits(shop):
    shop.select(
        "select range as basket, 'a' as item from range(200000) union all select range, 'b' from range(50000, 300000) "
        "union all select range, null from range(400000)"
    ).mine(min_count=2)
    (rule,) = sqlmine.rules(shop.path, antecedent="a")
    measures = oracle.measures(150_000, 200_000, 250_000, 400_000)
    assert {name: getattr(rule, name) for name in measures} == pytest.approx(measures)


def test_rule_items_has_a_row_for_each_item_of_each_rule(mined):
    expected = [
        (rule_id, side, item)
        for rule_id, *sides in mined.sql("select rule_id, antecedent, consequent from sqlmine_rules")
        for side, items in zip(("antecedent", "consequent"), sides, strict=True)
        for item in items
    ]
    assert sorted(mined.sql("select rule_id, side, item from sqlmine_rule_items")) == sorted(expected)


def test_itemsets_are_the_oracles(mined):
    rows = mined.sql("select items, size, support, count, is_closed, is_maximal, is_generator from sqlmine_itemsets")
    assert sorted(rows) == sorted(
        (sorted(items), len(items), facts[0] / len(BASKETS), *facts) for items, facts in oracle.itemsets(COUNTS).items()
    )


def test_pairs_go_both_ways_whatever_the_confidence(any_shop):
    any_shop.baskets(BASKETS).mine(min_count=2, min_confidence=1)
    rows = any_shop.sql("select item, other_item, count, confidence, lift from sqlmine_pairs")
    expected = oracle.rules(oracle.frequent(BASKETS, 2, max_length=2), len(BASKETS), 0)
    assert len(rows) == len(expected)
    for item, other, *values in rows:
        both, left, right, _ = expected[frozenset([item]), frozenset([other])]
        assert values == pytest.approx([both, both / left, both * len(BASKETS) / (left * right)])


def test_runs_describes_the_run(any_shop):
    run = any_shop.baskets(["ab", "ab", "c"]).mine(min_support="50%")
    facts = "run_id, job, status, basket_count, min_count, itemset_count, rule_count, error, version"
    assert any_shop.sql(f"select {facts} from sqlmine_runs") == [
        (run.run_id, "lines", "succeeded", 3, 2, 3, 2, None, sqlmine.__version__)
    ]
    [(started, finished, options)] = any_shop.sql("select started_at, finished_at, options from sqlmine_runs")
    now = datetime.now(UTC).replace(tzinfo=None)
    assert now - timedelta(minutes=10) < started <= finished <= now
    assert Fraction(json.loads(options)["min_support"]) == Fraction(1, 2)


def test_the_views_work_in_a_file_attached_under_another_name(shop):
    mined = shop.baskets(BASKETS)
    mined.mine(min_count=2)
    expected = {view: mined.sql(f"select * from {view} order by all") for view in COLUMNS}
    moved = mined.path.rename(mined.path.with_name("moved.db"))
    with closing(duckdb.connect(config={"autoload_known_extensions": False})) as connection:
        connection.execute(f"attach '{moved}' as elsewhere (read_only)")
        for view, rows in expected.items():
            assert connection.sql(f"select * from elsewhere.{view} order by all").fetchall() == rows


def test_no_scratch_table_is_left(shop):
    shop.baskets(["ab"]).mine(min_count=1, max_length=1)
    before = shop.sql("show all tables")
    shop.baskets(BASKETS).mine(min_count=2)
    assert shop.sql("show all tables") == before
    assert [name for _, _, name, *_ in before if not name.startswith("sqlmine_")] == ["lines"]
    assert list(shop.path.parent.iterdir()) == [shop.path]
