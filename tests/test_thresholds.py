from decimal import Decimal
from fractions import Fraction

import pytest

import sqlmine


@pytest.mark.parametrize("support", [0.07, "0.07", "7%", Decimal("0.07"), Fraction(7, 100)])
def test_support_is_exact(shop, support):
    run = shop.baskets(["ab"] * 7 + ["c"] * 93).mine(min_support=support)
    assert run.min_count == 7
    assert shop.counts() == {"a": 7, "b": 7, "a,b": 7, "c": 93}


@pytest.mark.parametrize(
    ("confidence", "rules"), [(0.75, ["a => b", "b => a"]), ("0.75000000000000000000000001", ["b => a"])]
)
def test_confidence_is_exact(shop, confidence, rules):
    shop.baskets(["ab"] * 3 + ["a", "c"]).mine(min_count=1, min_confidence=confidence)
    assert shop.rule_texts() == rules


@pytest.mark.parametrize(("lift", "rules"), [(1.25, 2), ("1.25000000000000000000000001", 0)])
def test_lift_is_exact(shop, lift, rules):
    assert shop.baskets(["ab"] * 3 + ["a", "c"]).mine(min_count=1, min_lift=lift).rule_count == rules


def test_support_is_inclusive(shop):
    shop.baskets(["a", "b"]).mine(min_support=0.5)
    assert shop.counts() == {"a": 1, "b": 1}


def test_the_count_rounds_up(shop):
    shop.baskets(["a"] + ["b"] * 9).mine(min_support=0.11)
    assert shop.counts() == {"b": 9}


@pytest.mark.parametrize(("support", "count", "higher"), [("50%", 2, 5), ("10%", 4, 4)])
def test_the_higher_threshold_holds(shop, support, count, higher):
    assert shop.baskets(["ab"] * 10).mine(min_support=support, min_count=count).min_count == higher


@pytest.mark.parametrize(
    ("option", "value", "advice"),
    [
        ("--min-support", "0", "above 0"),
        ("--min-support", "-1", "above 0"),
        ("--min-support", "50", "50%"),
        ("--min-support", "abc", "number"),
        ("--min-support", "nan", "number"),
        ("--min-support", "0,5", "point"),
        ("--min-confidence", "80", "80%"),
        ("--min-count", "0", "whole number"),
        ("--min-count", "2.5", "whole number"),
        ("--min-lift", "-1", "from 0"),
        ("--max-length", "0", "whole number"),
        ("--max-consequent", "some", "all"),
        ("--memory-limit", "500", "500MB"),
        ("--threads", "0", "whole number"),
        ("--keep", "0", "whole number"),
        ("--job", " ", "blank"),
    ],
)
def test_a_bad_value_is_refused_with_the_way_out(shop, cli, option, value, advice):
    status, out, err = cli(*shop.baskets(["ab"]).arguments("--min-count", 1, option, value))
    assert (status, out) == (2, "")
    assert option in err and advice in err


def test_a_mistyped_keyword_is_refused(shop):
    with pytest.raises(sqlmine.UsageError, match='Did you mean "min_support"'):
        shop.baskets(["ab"]).mine(min_suport=0.5)
