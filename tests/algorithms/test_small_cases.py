"""Results that can be worked out on paper."""

import pytest


def flagged(shop, flag):
    return {",".join(items) for (items,) in shop.sql(f"select items from sqlmine_itemsets where {flag}")}


def test_the_textbook_example(shop):
    baskets = ["Burger,Coke,Juice", "Juice,Potato Chips", "Coke,Burger", "Juice,Ground Nuts", "Coke,Ground Nuts"]
    shop.baskets(basket.split(",") for basket in baskets).mine(min_count=2)
    assert shop.counts() == {"Coke": 3, "Juice": 3, "Burger": 2, "Ground Nuts": 2, "Burger,Coke": 2}
    assert shop.sql("select rule, support, confidence from sqlmine_rules order by rule") == [
        ("Burger => Coke", 0.4, 1),
        ("Coke => Burger", 0.4, pytest.approx(2 / 3)),
    ]
    assert flagged(shop, "is_maximal") == {"Burger,Coke", "Juice", "Ground Nuts"}


def test_there_is_no_hidden_length_cap(shop):
    run = shop.baskets(["abcdefghijkl"] * 2).mine(min_count=2)
    assert run.itemset_count == shop.value("select count(distinct items) from sqlmine_itemsets") == 4095
    assert run.rule_count == shop.value("select count(distinct rule) from sqlmine_rules") == 24564


def test_an_item_in_every_basket_is_counted_and_no_side_is_empty(shop):
    shop.baskets(["ab"] * 3 + ["a"] * 2).mine(min_count=2)
    assert shop.counts() == {"a": 5, "b": 3, "a,b": 3}
    assert shop.rule_texts() == ["a => b", "b => a"]


def test_consequents_of_any_size_give_each_rule_once(shop):
    shop.baskets(["abc"] * 2).mine(min_count=2, max_consequent="all")
    assert len(shop.rule_texts()) == len(set(shop.rule_texts())) == 12


def test_closed_maximal_and_generator(shop):
    shop.baskets(["abc", "abc", "ab", "d"]).mine(min_count=2)
    assert flagged(shop, "is_closed") == {"a,b", "a,b,c"}
    assert flagged(shop, "is_maximal") == {"a,b,c"}
    assert flagged(shop, "is_generator") == {"a", "b", "c"}


def test_under_max_length_flags_refer_to_what_was_mined(shop):
    shop.baskets(["abc"] * 2).mine(min_count=2, max_length=2)
    assert flagged(shop, "is_closed") == flagged(shop, "is_maximal") == {"a,b", "a,c", "b,c"}


def test_a_rule_that_only_ties_is_redundant(shop):
    shop.baskets(["abc"] * 2 + ["ab"] * 2).mine(min_count=2, min_confidence=0.5)
    assert "a, b => c" in shop.rule_texts("is_redundant")
    assert "a => c" in shop.rule_texts("not is_redundant")


def test_a_rule_is_redundant_through_a_distant_subset(shop):
    shop.baskets(["abcz", "abc", "ab", "ac", "bc", "az", "az", "az"]).mine(min_count=1)
    assert "a, b, c => z" in shop.rule_texts("is_redundant")
