"""Public data, against what other miners found in it. Skipped without SQLMINE_DATA."""

import csv

import pytest
from shops import public

slow = pytest.mark.slow
FLAG_COUNTS = "select count(*), count(*) filter (is_closed), count(*) filter (is_maximal) from sqlmine_itemsets"
ARULES_NAMES = {"odds_ratio": "oddsRatio", "chi_squared": "chiSquared"}
ARULES_MEASURES = (
    *("count", "support", "confidence", "coverage", "lift", "leverage", "conviction", "jaccard", "cosine"),
    *("kulczynski", "imbalance", "certainty", "odds_ratio", "phi", "chi_squared"),
)


def load(shop, data):
    shop.sql("create table lines as from read_parquet(?)", str(public(f"{data}.parquet")))
    return shop


def answers(name):
    with public(f"answers/{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("data", "count"),
    [
        *[("chess", 2500), ("chess", 2000), ("connect", 65000), ("mushroom", 2000), ("mushroom", 1000)],
        *[("retail", 200), ("retail", 50), ("retail", 30)],
        *[("t10i4d100k", 1000), ("t10i4d100k", 500), ("t10i4d100k", 200)],
        pytest.param("connect", 50000, marks=slow),
        pytest.param("mushroom", 400, marks=slow),
    ],
)
def test_fimi_counts(shop, data, count):
    (answer,) = [row for row in answers("fimi_counts") if (row["data"], row["min_count"]) == (data, str(count))]
    # The answers are about itemsets. No rule has this lift, which saves storing tens of millions.
    load(shop, data).mine(min_count=count, min_confidence=1, min_lift=10**6)
    assert shop.sql(FLAG_COUNTS) == [tuple(int(answer[kind]) for kind in ("frequent", "closed", "maximal"))]
    assert shop.mine(min_count=count, maximal=True).itemset_count == int(answer["maximal"])


@pytest.mark.parametrize("algorithm", ["pincer", "partition", "dic", "fp-growth"])
@pytest.mark.parametrize(("data", "count"), [("chess", 2500), ("retail", 200), ("t10i4d100k", 500)])
def test_fimi_counts_in_each_algorithm(shop, data, count, algorithm):
    (answer,) = [row for row in answers("fimi_counts") if (row["data"], row["min_count"]) == (data, str(count))]
    load(shop, data).mine(min_count=count, algorithm=algorithm)
    assert shop.sql(FLAG_COUNTS) == [tuple(int(answer[kind]) for kind in ("frequent", "closed", "maximal"))]


def test_groceries(shop):
    run = load(shop, "groceries").mine(min_support=0.001, min_confidence=0.5)
    assert (run.basket_count, run.item_count, run.itemset_count, run.rule_count) == (9835, 169, 13492, 5668)
    assert shop.sql(FLAG_COUNTS) == [(13492, 13464, 7794)]
    assert shop.value("select count(*) from sqlmine_pairs") == 2 * 2981
    assert shop.sql("select count(*), count(*) filter (not is_redundant) from sqlmine_rules") == [(5668, 5096)]
    assert shop.value("select count(*) from sqlmine_rules where consequent = ['whole milk']") == 2679


@pytest.mark.parametrize(("options", "rules"), [({"max_consequent": "all"}, 5829), ({"max_length": 3}, 1472)])
def test_groceries_in_other_shapes(shop, options, rules):
    run = load(shop, "groceries").mine(min_support=0.001, min_confidence=0.5, **options)
    assert run.rule_count == shop.value("select count(distinct rule) from sqlmine_rules") == rules


def test_adult(shop):
    run = load(shop, "adult").mine(min_support=0.01, min_confidence=0.6)
    assert run.itemset_count == shop.value("select count(*) from sqlmine_itemsets") == 80228
    assert run.rule_count == shop.value("select count(*) from sqlmine_rules") == 276703


def test_groceries_measures_are_those_of_arules(shop):
    load(shop, "groceries").mine(min_support=0.001, min_confidence=0.8)
    rows = shop.sql(f"select antecedent, consequent, is_redundant, {', '.join(ARULES_MEASURES)} from sqlmine_rules")
    found = {(frozenset(left), frozenset(right)): rest for left, right, *rest in rows}
    expected = answers("groceries_rules_arules")
    assert len(rows) == len(expected) == 410
    for rule in expected:
        is_redundant, *values = found[frozenset(rule["antecedent"].split("|")), frozenset([rule["consequent"]])]
        theirs = {name: rule[ARULES_NAMES.get(name, name)] for name in ARULES_MEASURES}
        theirs = {name: None if text in ("Inf", "NA") else float(text) for name, text in theirs.items()}
        assert dict(zip(ARULES_MEASURES, values, strict=True)) == pytest.approx(theirs), rule
        assert is_redundant == (rule["is_redundant"] == "TRUE"), rule
