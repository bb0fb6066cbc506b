"""Filters and sorts of `rules` and `itemsets`, against the same done in Python to the oracle's results."""

import inspect
import random
from fractions import Fraction
from types import SimpleNamespace

import oracle
import pytest
from shops import Shop

import sqlmine

_random = random.Random(2)
ITEMS = ["red wine", "white wine", "milk", "bread", "50%_off"]
BASKETS = [_random.sample(ITEMS, _random.randint(1, 4)) for _ in range(40)] + [["milk", "bread", "jam"]] * 10
COUNTS = oracle.frequent(BASKETS, 2)
WINE = {"red wine", "white wine"}
RULES = [
    SimpleNamespace(
        left=left,
        right=right,
        count=both,
        confidence=Fraction(both, on_left),
        lift=Fraction(both * len(BASKETS), on_left * on_right),
        is_redundant=is_redundant,
    )
    for (left, right), (both, on_left, on_right, is_redundant) in oracle.rules(COUNTS, 50, 0, 0, "all").items()
]
ITEMSETS = [
    SimpleNamespace(items=items, count=count, is_closed=closed, is_maximal=maximal, is_generator=generator)
    for items, (count, closed, maximal, generator) in oracle.itemsets(COUNTS).items()
]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("reading") / "shop.duckdb").baskets(BASKETS)
    return shop.mine(min_count=2, min_confidence=0, max_consequent="all").database


@pytest.mark.parametrize(
    ("options", "keeps"),
    [
        ({"antecedent": "milk"}, lambda rule: "milk" in rule.left),
        ({"antecedent": ["milk", "jam"]}, lambda rule: rule.left & {"milk", "jam"}),
        ({"antecedent": " MILK"}, lambda rule: "milk" in rule.left),
        ({"antecedent": "*%_*"}, lambda rule: "50%_off" in rule.left),
        ({"consequent": "milk"}, lambda rule: rule.right == {"milk"}),
        ({"consequent": "* wine"}, lambda rule: rule.right <= WINE),
        ({"antecedent": "jam", "consequent": "milk"}, lambda rule: "jam" in rule.left and rule.right == {"milk"}),
        ({"min_confidence": "50%"}, lambda rule: rule.confidence >= Fraction(1, 2)),
        ({"min_lift": 1.2}, lambda rule: rule.lift >= Fraction(6, 5)),
        ({"min_support": 0.2}, lambda rule: rule.count >= 10),
        ({"min_count": 7}, lambda rule: rule.count >= 7),
        ({"max_length": 2}, lambda rule: len(rule.left | rule.right) <= 2),
        ({"hide_redundant": True}, lambda rule: not rule.is_redundant),
        ({"where": "lift < 1 or count = 10 -- either"}, lambda rule: rule.lift < 1 or rule.count == 10),
    ],
    ids=lambda each: str(each) if isinstance(each, dict) else "",
)
def test_rule_filters(path, options, keeps):
    expected = sorted((sorted(rule.left), sorted(rule.right)) for rule in RULES if keeps(rule))
    assert 0 < len(expected) < len(RULES)
    assert sorted((rule.antecedent, rule.consequent) for rule in sqlmine.rules(path, **options)) == expected


def test_each_store_gives_the_highest_lifts(any_market):
    """From SQLite and PostgreSQL, only rules with rare enough consequents are copied."""
    any_market.baskets(BASKETS).mine(min_count=2, min_confidence=0, max_consequent="all")
    for options, keeps in [
        ({}, lambda rule: True),
        ({"max_length": 2}, lambda rule: len(rule.left | rule.right) == 2),
        ({"min_confidence": 0.9}, lambda rule: rule.confidence >= Fraction(9, 10)),
    ]:
        lifts = sorted((float(rule.lift) for rule in RULES if keeps(rule)), reverse=True)
        for limit in (1, 5, 12, 1000):
            found = sqlmine.rules(any_market.path, limit=limit, **options)
            assert [rule.lift for rule in found] == pytest.approx(lifts[:limit])


def test_each_store_gives_all_the_rules_that_pass_a_filter(any_market):
    """From SQLite and PostgreSQL, only those that may pass are copied."""
    any_market.baskets(BASKETS).mine(min_count=2, min_confidence=0, max_consequent="all")
    for options, keeps in [
        ({"consequent": "milk"}, lambda rule: rule.right == {"milk"}),
        ({"consequent": "* wine"}, lambda rule: rule.right <= WINE),
        ({"consequent": "nothing"}, lambda rule: False),
        ({"hide_redundant": True}, lambda rule: not rule.is_redundant),
        ({"hide_redundant": True, "consequent": "* wine"}, lambda rule: rule.right <= WINE and not rule.is_redundant),
    ]:
        expected = sorted((sorted(rule.left), sorted(rule.right), rule.count) for rule in RULES if keeps(rule))
        found = sqlmine.rules(any_market.path, **options)
        assert sorted((rule.antecedent, rule.consequent, rule.count) for rule in found) == expected
    lifts = sorted((float(rule.lift) for rule in RULES), reverse=True)
    assert [rule.lift for rule in sqlmine.rules(any_market.path, limit=5)] == pytest.approx(lifts[:5])


@pytest.mark.parametrize(
    ("options", "keeps"),
    [
        ({"item": "*wine"}, lambda each: each.items & WINE),
        ({"min_length": 2, "max_length": 2}, lambda each: len(each.items) == 2),
        ({"min_support": "20%"}, lambda each: each.count >= 10),
        ({"closed": True}, lambda each: each.is_closed),
        ({"maximal": True}, lambda each: each.is_maximal),
        ({"generators": True}, lambda each: each.is_generator),
        ({"where": "not is_closed"}, lambda each: not each.is_closed),
    ],
    ids=lambda each: str(each) if isinstance(each, dict) else "",
)
def test_itemset_filters(path, options, keeps):
    expected = sorted(sorted(each.items) for each in ITEMSETS if keeps(each))
    assert 0 < len(expected) < len(ITEMSETS)
    assert sorted(each.items for each in sqlmine.itemsets(path, **options)) == expected


@pytest.mark.parametrize("measure", ["count", "size", *oracle.measures(1, 1, 1, 1)])
def test_rules_sort_by_any_measure_with_null_last(path, measure):
    values = [getattr(rule, measure) for rule in sqlmine.rules(path, sort=measure)]
    defined = sorted((value for value in values if value is not None), reverse=True)
    assert values == defined + [None] * (len(RULES) - len(defined))


def test_the_default_orders(path):
    assert sqlmine.rules(path)[0].lift == pytest.approx(max(rule.lift for rule in RULES))
    assert [each.count for each in sqlmine.itemsets(path)] == sorted(COUNTS.values(), reverse=True)
    assert [each.count for each in sqlmine.itemsets(path, ascending=True)] == sorted(COUNTS.values())


@pytest.mark.parametrize("read", ["rules", "itemsets"])
def test_a_limit_gives_the_first_rows_even_among_ties(path, read):
    everything = list(getattr(sqlmine, read)(path, sort="size"))
    for limit in (0, 7, 10**6):
        assert list(getattr(sqlmine, read)(path, sort="size", limit=limit)) == everything[:limit]


def test_a_name_that_matches_nothing_gets_a_note(path):
    rules = sqlmine.rules(path, consequent="mlik")
    assert len(rules) == 0
    assert rules.notes == ('No frequent item matches "mlik". Did you mean "milk"?',)


def test_a_count_below_the_mined_one_gets_a_note(path):
    assert "a count of 2" in sqlmine.rules(path, min_count=1).notes[0]
    assert not sqlmine.rules(path, min_count=2).notes


def test_a_name_that_is_an_item_is_no_pattern(shop):
    shop.baskets([["a*"], ["ab"], ["A*"]]).mine(min_count=1)
    assert [each.items for each in sqlmine.itemsets(shop.path, item="a*")] == [["a*"]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sort": "lfit"}, 'Did you mean "lift"'),
        ({"where": "price > 1"}, "--where"),
        ({"job": "line"}, 'Did you mean "lines"'),
        ({"limit": -1}, "--limit"),
    ],
)
def test_a_wrong_call(path, options, message):
    with pytest.raises(sqlmine.UsageError, match=message):
        sqlmine.rules(path, **options)


def test_several_jobs_need_a_name(shop, cli):
    shop.baskets(["ab"]).mine(min_count=1, job="first")
    shop.baskets(["xy"]).mine(min_count=1, job="second")
    status, out, err = cli("rules", shop.path)
    assert (status, out) == (2, "")
    assert "first, second" in err and "--job" in err
    assert {rule.rule for rule in sqlmine.rules(shop.path, job="first")} == {"a => b", "b => a"}


def test_a_file_that_was_never_mined(shop, cli):
    status, _, err = cli("itemsets", shop.baskets(["ab"]).path)
    assert status == 1
    assert "sqlmine mine" in err


def test_rows_are_a_sequence_until_closed(path):
    with sqlmine.itemsets(path) as rows:
        listed = list(rows)
        assert len(rows) == len(listed) == len(COUNTS)
        assert (rows[-1], rows[2:9:3], rows[5:1:-1], rows[3:3]) == (listed[-1], listed[2:9:3], listed[5:1:-1], [])
        assert list(reversed(rows)) == listed[::-1]
        assert rows.columns == listed[0]._fields
        with pytest.raises(IndexError):
            rows[len(COUNTS)]
    with pytest.raises(sqlmine.UsageError, match="closed"):
        list(rows)


def test_options_show_in_the_signature():
    assert inspect.signature(sqlmine.mine).parameters["min_confidence"].default == 0.1
    assert "consequent" in inspect.signature(sqlmine.rules).parameters
