"""What a basket and an item are."""

import pytest

import sqlmine

AWKWARD = ["salt, coarse", "O'Brien", '"x"', "a => b", "{{ 7*7 }}", "%s", ":name", "<b>", "牛奶", "NULL", "NA"]
AB = {"a": 2, "b": 1, "a,b": 1}


def test_a_repeat_counts_once(shop):
    run = shop.lines([(1, "a")] * 3 + [(1, "b"), (2, "a")]).mine(min_count=1)
    assert (run.basket_count, shop.counts()) == (2, AB)


def test_repeats_do_not_make_an_item_frequent(shop):
    shop.lines([(1, "a")] * 3 + [(1, "b"), (2, "b")]).mine(min_count=2)
    assert shop.counts() == {"b": 2}


def test_rows_without_a_key_are_skipped_and_reported(shop, cli):
    shop.lines([(1, "a"), (1, "b"), (2, None), (None, "a"), (None, "b")])
    status, _, err = cli(*shop.arguments("--min-count", 1))
    assert status == 0
    assert "2 baskets" in err and "skipped 2 rows" in err
    assert shop.sql("select count, support from sqlmine_itemsets where size = 2") == [(1, 0.5)]


def test_blank_is_neither_key_nor_item(shop):
    lines = [("x", "a"), ("x", ""), ("y", " \t"), ("", "a"), (" ", "a")]
    run = shop.lines(lines, basket="varchar").mine(min_count=1)
    assert (run.basket_count, run.skipped_rows, shop.counts()) == (2, 2, {"a": 1})


def test_items_are_text(shop):
    shop.baskets([["007"], ["7"], ["7.0"]]).mine(min_count=1)
    assert shop.counts() == {"007": 1, "7": 1, "7.0": 1}


def test_awkward_items_come_back_unchanged(shop):
    shop.baskets([item, "z"] for item in AWKWARD).mine(min_count=1)
    assert {item for (item,) in shop.sql("select item from sqlmine_pairs where other_item = 'z'")} == set(AWKWARD)
    for item in AWKWARD:
        assert [rule.antecedent for rule in sqlmine.rules(shop.path, antecedent=item)] == [[item]]


def test_keys_that_restart_in_each_store_stay_apart(shop):
    rows = "(1, 11, 'a'), (1, 11, 'b'), (11, 1, 'a'), (2, 11, null), (null, 11, 'b'), (1, null, 'b')"
    run = shop.select(f"from (values {rows}) as t (store, receipt, item)").mine(
        basket=["store", "receipt"], min_count=1
    )
    assert (run.basket_count, run.skipped_rows, shop.counts()) == (3, 2, AB)


def test_spellings_are_one_item_shown_in_the_commonest(shop):
    baskets = [["milk"], ["milk"], ["milk", "milk "], ["\u00a0milk"], ["\u00e9"], ["e\u0301"], ["e\u0301"]]
    run = shop.baskets(baskets).mine(min_count=3)
    assert (run.item_count, shop.counts()) == (2, {"milk": 4, "e\u0301": 3})


def test_letter_case_keeps_items_apart_with_a_message(shop, cli):
    _, _, err = cli(*shop.baskets([["Milk"], ["milk"], ["milk"]]).arguments("--min-count", 1))
    assert shop.counts() == {"Milk": 1, "milk": 2}
    assert '"Milk"' in err and '"milk"' in err and "--ignore-case" in err


def test_ignore_case_joins_them(shop):
    run = shop.baskets([["Milk", "milk"], ["milk"], ["MILK"]]).mine(min_count=1, ignore_case=True)
    assert shop.counts() == {"milk": 3}
    assert not any("--ignore-case" in note for note in run.notes)


def test_a_key_that_is_unique_in_each_row_gets_a_message(shop, cli):
    status, _, err = cli(*shop.baskets("aabb").arguments("--min-count", 1))
    assert (status, shop.rule_texts()) == (0, [])
    assert "Every basket has one item" in err


@pytest.mark.parametrize(
    "key",
    [
        "n::utinyint",
        "n::hugeint << 100",
        "-n::bigint * 4000000000000000000",
        "n / 3",
        "(n / 4)::decimal(5, 2)",
        "n = 1",
        "date '2026-01-01' + n",
        "timestamptz '2026-01-01' + to_microseconds(n)",
        "md5(n::varchar)::uuid",
        "n::varchar::blob",
        "n::varchar::enum('1', '2')",
        "['7', '007'][n]",
        "['x', 'X'][n] collate nocase",
        "[n, 1]",
        "{'till': n}",
    ],
)
def test_a_key_of_any_type(shop, key):
    shop.select(f"select {key} as basket, item from (values (1, 'a'), (1, 'b'), (2, 'a')) as t (n, item)")
    assert (shop.mine(min_count=1).basket_count, shop.counts()) == (2, AB)


@pytest.mark.parametrize(
    ("item", "first", "second"),
    [
        ("[10, 9][n]", "10", "9"),
        ("n::hugeint << 70", str(2**70), str(2**71)),
        ("n / 4", "0.25", "0.5"),
        ("n::decimal(4, 2)", "1.00", "2.00"),
        ("n = 2", "false", "true"),
        ("date '2026-01-01' + n", "2026-01-02", "2026-01-03"),
        ("['a', 'b'][n]::enum('b', 'a')", "a", "b"),
        ("['Z', 'a'][n] collate nocase", "Z", "a"),
        ("['A', 'a'][n] collate nocase", "A", "a"),
        ("['e', 'é'][n] collate noaccent", "e", "é"),
    ],
)
def test_an_item_of_any_type_is_its_text_in_code_point_order(shop, item, first, second):
    shop.select(f"select basket, {item} as item from (values (1, 1), (1, 2), (2, 1)) as t (basket, n)")
    shop.mine(min_count=1)
    assert shop.counts() == {first: 2, second: 1, f"{first},{second}": 1}


def test_a_collation_declared_on_the_columns_is_ignored(shop):
    shop.sql("create table lines (basket varchar collate nocase, item varchar collate nocase)")
    shop.sql("insert into lines values ('x', 'a'), ('x', 'A'), ('X', 'a')")
    assert (shop.mine(min_count=1).basket_count, shop.counts()) == (2, {"a": 2, "A": 1, "A,a": 1})
