"""Public data under the options that choose rules, against what other miners found. Skipped without SQLMINE_DATA."""

import pytest
from markets import KINDS, Market
from shops import COLUMNS, public

import sqlmine

USUAL = {"min_support": 0.001, "min_confidence": 0.5}


@pytest.fixture(params=KINDS)
def market(request, tmp_path):
    return Market(tmp_path, request.param)


def groceries(market, **options):
    return sqlmine.mine(public("groceries.parquet"), output=market.path, **COLUMNS | options)


@pytest.mark.parametrize(
    ("options", "rules", "condition"),
    [
        ({"consequent": "whole milk"}, 2679, "rule like '% => whole milk'"),
        ({"exclude": ["whole milk", "other vegetables"]}, 438, "rule not like '%whole milk%'"),
        ({"significance": 0.05}, 336, "p_value between 0 and 0.05"),
    ],
    ids=["consequent", "exclude", "significance"],
)
def test_groceries(market, options, rules, condition):
    run = groceries(market, **USUAL | options)
    assert (run.basket_count, run.rule_count) == (9835, rules)
    assert len(market.rules()) == len(market.rules(condition)) == rules


def test_groceries_without_thresholds(market, cli):
    columns = ("--basket", "basket", "--item", "item")
    status, _, messages = cli("mine", public("groceries.parquet"), *columns, "--output", market.path)
    assert status == 0 and "--min-count 12" in messages
    assert market.sql("select min_count, itemset_count, rule_count from sqlmine_runs") == [(12, 9800, 22594)]
    assert (len(market.counts()), len(market.rules())) == (9800, 22594)


def test_groceries_with_categories(market, shop):
    files = [str(public(f"{name}.parquet")) for name in ("groceries", "groceries_categories")]
    shop.sql("create table lines as from read_parquet(?) as a join read_parquet(?) as b using (item)", *files)
    shop.mine(category="category", min_support=0.01, min_confidence=0.5, output=market.path)
    assert (len(market.counts()), len(market.rules())) == (2436, 1689)


def test_online_retail_by_country(market):
    what = {"basket": "InvoiceNo", "item": "StockCode", "by": "Country", "where": "Quantity > 0"}
    thresholds = {"min_support": "5%", "min_count": 10, "min_confidence": 0.5}
    run = sqlmine.mine(public("online_retail.parquet"), output=market.path, **what | thresholds)
    assert (run.segment_count, run.itemset_count, run.rule_count) == (38, 693, 514)
    totals = [market.value(f"select count(*) from sqlmine_{view}") for view in ("segments", "itemsets", "rules")]
    assert totals == [38, 693, 514]
    assert market.sql("select basket_count, min_count from sqlmine_segments where segment = 'France'") == [(392, 20)]
    assert (len(run.itemsets(segment="France")), len(run.rules(segment="France"))) == (203, 168)
