"""Bins and fuzzy terms."""

import random
from collections import Counter
from fractions import Fraction
from math import floor, inf, nan

import oracle
import pytest
from shops import public
from tables import make, sql

import sqlmine

NAMES = ["low", "medium", "high"]
TERMS = "select item, low, peak, high from sqlmine_terms where column_name = ? order by coalesce(low, -1e9)"


def people(seed, count=40):
    dice = random.Random(seed)
    ages = [round(dice.gauss(dice.choice([20, 40, 70]), 6)) for _ in range(count)]
    return [(age, dice.choice([None, *[age * 10 + dice.randint(0, 200) / 4] * 5]), dice.choice("aab")) for age in ages]


def table(database, rows):
    return make(database, "age integer, pay double precision, kind text", rows)


def spelt(number):
    return f"{number:g}"


@pytest.mark.parametrize("seed", range(4))
def test_bins_against_the_oracle(database, seed):
    rows, counts = people(seed), {"age": 4, "pay": 2 + seed}
    baskets = [{kind} for *_, kind in rows]
    for place, (column, count) in enumerate(counts.items()):
        cuts = oracle.bins([row[place] for row in rows if row[place] is not None], count)
        for basket, row in zip(baskets, rows, strict=True):
            if row[place] is not None:
                low = [f"[{spelt(cut)}" for cut in cuts if cut <= row[place]] or ["(-inf"]
                high = [spelt(cut) for cut in cuts if cut > row[place]] or ["inf"]
                basket.add(f"{column}={low[-1]}, {high[0]})")
    algorithm = ["apriori", "pincer", "dic", "fp-growth"][seed]
    options = {"item": "kind", "bins": ["AGE", f"pay={counts['pay']}"], "algorithm": algorithm}
    run = sqlmine.mine(table(database, rows), "t", min_count=2, **options)
    assert {frozenset(each.items): each.count for each in run.itemsets()} == oracle.frequent(baskets, 2)
    assert [row[1:] for row in sql(database, TERMS, "pay")] == [
        (low, None, high) for low, high in zip([None, *cuts], [*cuts, None], strict=True)
    ]


def fuzzy_counts(database, rows):
    """By the stored peaks, once those are known to be the oracle's."""
    held = [{kind: 1} for *_, kind in rows]
    for place, column in enumerate(["age", "pay"]):
        peaks = [peak for _, _, peak, _ in sql(database, TERMS, column)]
        assert peaks == pytest.approx(
            oracle.c_means([row[place] for row in rows if row[place] is not None], 3), rel=1e-4
        )
        for basket, row in zip(held, rows, strict=True):
            if row[place] is not None:
                degrees = zip(NAMES, oracle.memberships(row[place], peaks), strict=True)
                basket |= {f"{column}={name}": degree for name, degree in degrees if degree}
    counts = Counter()
    for basket in held:
        for itemset in oracle.subsets(basket):
            if len({item.split("=")[0] for item in itemset}) == len(itemset):
                counts[itemset] += min(basket[item] for item in itemset)
    return counts


def nearest(count):
    return floor(count + Fraction(1, 2))


@pytest.mark.parametrize(
    ("seed", "method", "options"),
    [
        (0, {}, {"min_count": 2}),
        (1, {"dense_items": 0}, {"min_support": "0.07"}),
        (2, {"dense_items": 0, "exact_slots": 0, "most_slots": 7, "part_lines": 60}, {"min_count": 1}),
        (3, {"weight_base": 2}, {"top_itemsets": 12}),
        (4, {}, {"min_count": 3, "max_consequent": "all"}),
    ],
)
def test_fuzzy_supports_against_the_oracle(database, force, seed, method, options):
    force(**method)
    rows = people(seed)
    run = sqlmine.mine(table(database, rows), "t", item="kind", fuzzy=["age", "pay"], min_confidence="0.5", **options)
    counts = fuzzy_counts(database, rows)
    larger = sorted((count for itemset, count in counts.items() if len(itemset) > 1), reverse=True)
    least = options.get("min_count") or Fraction(options.get("min_support", 0)) * len(rows) or floor(larger[12]) + 1
    counts = {itemset: count for itemset, count in counts.items() if count >= least}
    assert (run.basket_count, run.min_count) == (len(rows), nearest(least))
    assert {frozenset(each.items): (each.count, each.support, each.is_closed) for each in run.itemsets()} == {
        itemset: (nearest(count), pytest.approx(count / len(rows)), is_closed)
        for itemset, (count, is_closed, *_) in oracle.itemsets(counts).items()
    }
    expected = oracle.rules(counts, len(rows), Fraction(1, 2), max_consequent=options.get("max_consequent", 1))
    found = {(frozenset(each.antecedent), frozenset(each.consequent)): each for each in run.rules()}
    assert found.keys() == expected.keys()
    for rule, (*both_and_sides, is_redundant) in expected.items():
        measures = oracle.measures(*both_and_sides, len(rows))
        assert {name: getattr(found[rule], name) for name in measures} == pytest.approx(measures)
        assert (found[rule].antecedent_count, found[rule].is_redundant) == (nearest(both_and_sides[1]), is_redundant)
    assert len(run.rules(min_confidence="0.7")) == sum(n / a >= Fraction(7, 10) for n, a, *_ in expected.values())
    assert sql(database, "select basket_count from sqlmine_segments") == [(len(rows),)]


def test_fuzzy_terms_with_a_constraint_segments_and_a_border(tmp_path):
    rows = people(5)
    database = table(tmp_path / "people.duckdb", rows)
    options = {"item": "kind", "fuzzy": ["age", "pay"], "min_count": 3}
    run = sqlmine.mine(database, "t", consequent="pay=high", **options)
    counts = fuzzy_counts(database, rows)
    frequent = {itemset: nearest(count) for itemset, count in counts.items() if count >= 3}
    wanted = {itemset: count for itemset, count in frequent.items() if "pay=high" in itemset}
    assert {frozenset(each.items): each.count for each in run.itemsets()} == wanted

    twice = "select * from t cross join (values ('north'), ('south')) as shops (shop)"
    run = sqlmine.mine(database, query=twice, by="shop", border=True, job="t", **options)
    assert {frozenset(each.items): each.count for each in run.itemsets(segment="south")} == frequent
    border = {frozenset(each.items): each.count for each in run.itemsets(segment="north", border=True)}
    assert border == {
        each: nearest(counts[each])
        for each in oracle.subsets(set().union(*counts))
        if len({item.split("=")[0] for item in each}) == len(each) and each not in frequent
        if all(part in frequent for part in oracle.subsets(each) if part != each)
    }


@pytest.mark.parametrize(
    ("numbers", "bins", "terms"),
    [
        ([5, 5, 5], {"x=(-inf, inf)": 3}, {"x=any": 3}),
        ([0] * 9 + [7], {"x=(-inf, 7)": 9, "x=[7, inf)": 1}, {"x=low": 9, "x=high": 1}),
        ([-0.5, 0.1, None, nan, inf, -inf], {"x=(-inf, 0.1)": 1, "x=[0.1, inf)": 1}, {"x=low": 1, "x=high": 1}),
        ([-1e308, 1e308], {"x=(-inf, 1e+308)": 1, "x=[1e+308, inf)": 1}, {"x=low": 1, "x=high": 1}),
        ([None, nan], {}, {}),
    ],
)
def test_columns_with_few_numbers(database, numbers, bins, terms):
    make(database, "x double precision", [(number,) for number in numbers])
    for option, expected in (("bins", bins), ("fuzzy", terms)):
        run = sqlmine.mine(database, "t", min_count=1, **{option: "x"})
        assert {each.items[0]: each.count for each in run.itemsets()} == expected
        assert run.basket_count == len(numbers)


def test_a_number_that_each_line_of_a_basket_repeats_counts_once(database):
    lines = [(1, item, 10) for item in "abcdef"] + [(2, "a", 20), (3, "a", 30), (4, "a", 40)]
    run = sqlmine.mine(make(database, "k integer, i text, x integer", lines), "t", basket="k", item="i", bins="x=2")
    assert {each.items[0]: each.count for each in run.itemsets(item="x=*", max_length=1)} == {
        "x=(-inf, 30)": 2,
        "x=[30, inf)": 2,
    }


def test_numbers_in_a_text_file(tmp_path):
    (file := tmp_path / "people.csv").write_text("Age ;kind\n 20;a\n;a\n30.0;b\n")
    run = sqlmine.mine(file, attributes="*", bins="age", min_count=1, max_length=1)
    assert {each.items[0] for each in run.itemsets()} == {"Age=(-inf, 30)", "Age=[30, inf)", "kind=a", "kind=b"}


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--bins kind", 1, 'The column "kind" holds "a", which is no number'),
        ("--fuzzy kind", 1, 'The column "kind" holds "a", which is no number'),
        ("--bins age=1", 2, "from 2 to 100"),
        ("--bins age=2.5", 2, "from 2 to 100"),
        ("--bins age --fuzzy age", 2, "more than once"),
        ("--fuzzy agee", 2, 'Did you mean "age"'),
    ],
)
def test_refusals(database, cli, options, status, words):
    found, _, err = cli("mine", table(database, [(1, 1, "a")]), "t", *options.split())
    assert (found, words in err) == (status, True), err


@pytest.mark.parametrize("option", ["bins", "fuzzy"])
def test_a_number_is_recommended_for_as_its_term(database, option):
    rows = [(20, "skates")] * 5 + [(70, "cane")] * 5
    run = sqlmine.mine(make(database, "age integer, item text", rows), "t", item="item", **{option: "age=2"})
    assert [each.item for each in run.recommend("age=23.5")] == ["skates"]
    assert [each.item for each in run.recommend("Age = 71")] == ["cane"]
    assert [each.item for each in run.recommend("age=71", "skates")] == ["cane"]  # and no second age
    make(database, "id integer, age integer", [(1, 3), (2, 99)], "visitors")
    run.recommend(table="visitors", basket="id", **{option: "age"})
    assert sorted(sql(database, "select basket, item from sqlmine_recommendations")) == [("1", "skates"), ("2", "cane")]
    with pytest.raises(sqlmine.UsageError, match='no terms for "id"'):
        run.recommend(table="visitors", bins="id")


def test_the_quartiles_of_adult():
    """The ages in this census have the quartiles 28, 37 and 48."""
    run = sqlmine.mine(public("adult_records.parquet"), bins="age", min_count=1)
    assert {each.items[0] for each in run.itemsets()} == {
        "age=(-inf, 28)",
        "age=[28, 37)",
        "age=[37, 48)",
        "age=[48, inf)",
    }
