"""Calls that would run, but not as their author meant."""

import io

import pandas as pd
import pytest
from tables import LONG, counts, make

import sqlmine

PAIRS = pd.DataFrame({"basket": [1, 1, 2, 2, 3, 4], "item": list("ababac")})
COUNTS = {"a": 3, "b": 2, "a,b": 2}


def test_sqlite_does_not_take_a_misspelt_name_for_text(tmp_path):
    rows = [(1, "a", 20), (1, 'b"', 20), (2, "a", 1)]
    file = make(tmp_path / "shop.sqlite", 'basket integer, item text, "the ""n" integer', rows)
    with pytest.raises(sqlmine.UsageError, match="no such column: Quantiy"):
        sqlmine.mine(file, "t", **LONG, where='"Quantiy" > 10')
    where = """"the ""n" > 10 and item in ('a', 'b"') -- "no column\""""
    assert counts(sqlmine.mine(file, "t", **LONG, where=where, min_count=1)) == {"a": 1, 'b"': 1, 'a,b"': 1}


def test_a_pattern_does_not_mine_the_key(tmp_path):
    frame = pd.crosstab(PAIRS.basket, PAIRS["item"])
    assert counts(sqlmine.mine(frame, one_hot="*", min_count=2)) == COUNTS
    assert counts(sqlmine.mine(frame, basket="basket", one_hot="*", min_count=2)) == COUNTS
    frame.to_csv(file := tmp_path / "one_hot.csv")
    with pytest.raises(sqlmine.UsageError, match=r'"basket", which has another number in each row.*--basket'):
        sqlmine.mine(file, one_hot="*", min_count=2)
    assert counts(sqlmine.mine(file, one_hot=["basket", "*"], min_count=4)) == {"basket": 4}


@pytest.mark.parametrize("gather", [set, frozenset, tuple, lambda items: items.unique()])
def test_any_collection_in_a_pandas_cell_is_a_list(gather):
    frame = pd.DataFrame({"items": [*(gather(each) for _, each in PAIRS.groupby("basket")["item"]), None]})
    assert counts(sqlmine.mine(frame, item="items", min_count=2)) == COUNTS
    assert not isinstance(frame["items"][0], list)


def test_pandas_periods_and_intervals_are_text():
    frame = pd.DataFrame({"month": pd.PeriodIndex(["2026-01", None], freq="M"), "age": pd.cut([5, 99], [0, 10])})
    assert counts(sqlmine.mine(frame, attributes="*", min_count=1, max_length=1)) == {
        "month=2026-01": 1,
        "age=(0, 10]": 1,
    }


def test_printed_lists_are_not_cut_with_their_brackets(tmp_path):
    pd.DataFrame({"items": [["a", "b"], ["b", "a"], ["a"]]}).to_csv(file := tmp_path / "lists.csv")
    with pytest.raises(sqlmine.UsageError, match="lists written as text"):
        sqlmine.mine(file, item="items", split=",")
    run = sqlmine.mine(file, query='select "items"::varchar[] as items from lists', item="items", min_count=2)
    assert counts(run) == COUNTS


@pytest.mark.parametrize(
    ("values", "where", "shown", "mended"),
    [
        (
            ["9/15/2026", "10/2/2026", "3/1/2025"],
            "x >= '2026-10-01'",
            "10/2/2026",
            "strptime(x, '%m/%d/%Y') >= '2026-10-01'",
        ),
        (["N/A", "10", "2"], "'5' < \"x\"", "N/A", "try_cast(x as double) > 5"),
    ],
)
def test_numbers_and_dates_in_a_file_are_not_ordered_as_text(tmp_path, values, where, shown, mended):
    pd.DataFrame({"basket": [1, 2, 3], "item": list("abc"), "x": values}).to_csv(file := tmp_path / "t.csv")
    with pytest.raises(sqlmine.Error, match=f'holds "{shown}", so it is text'):
        sqlmine.mine(file, **LONG, where=where)
    assert counts(sqlmine.mine(file, **LONG, where=mended, min_count=1)) == {"b": 1}
    assert len(counts(sqlmine.mine(file, **LONG, where=f"x <> '{shown}' and item >= 'a'", min_count=1))) == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"min_support": 1}, "For one per cent, write 1%"),
        ({"where": "basket < 0"}, "no row passes --where"),
        ({"time": "day", "window": "90 days"}, "no row is from the last 90 days"),
    ],
)
def test_an_empty_result_names_its_cause(options, words):
    assert words in sqlmine.mine(PAIRS.assign(day="2001-01-01"), **LONG, **options).notes[-1]


def test_swapped_columns_are_pointed_out():
    frame = PAIRS.set_axis(["order_id", "product"], axis=1)
    assert "swapped" in sqlmine.mine(frame, basket="product", item="order_id").notes[0]
    assert sqlmine.mine(frame, basket="order_id", item="product").notes == ()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--output rules.html", "sqlmine report"),
        ("--by BASKET", "each basket a segment"),
        ("--bins basket=18,30,65", "For bounds of your own"),
    ],
)
def test_slips_in_options(shop, cli, arguments, words):
    status, _, err = cli(*shop.baskets(["ab"]).arguments(*arguments.split()))
    assert (status, words in err) == (2, True)


def test_a_password_in_the_wrong_place_is_not_shown(shop, cli):
    address = "postgresql://ann:sesame@127.0.0.1/shop"
    shop.baskets(["ab"]).mine(min_count=1)
    for arguments in (["mine", shop.path, address], ["rules", shop.path, "--job", address]):
        status, _, err = cli(*arguments)
        assert (status, "sesame" in err) == (2, False)


def test_reading_says_why_rules_are_missing(shop):
    run = shop.baskets(["ab"] * 9 + ["c"] * 9 + ["de"] * 20).mine(min_count=2, min_confidence="50%")
    assert "mined at confidence 0.5" in run.rules(min_confidence=0.2).notes[0]
    assert run.rules(min_confidence=0.5).notes == ()
    with pytest.raises(sqlmine.UsageError, match="list_contains"):
        run.rules(where="consequent = 'a b'")
    with pytest.raises(sqlmine.UsageError, match="no p-values"):
        run.rules(sort="p_value")
    assert [each.count for each in shop.mine(min_count=2, significance=0.05).rules(sort="p_value")] == [20, 20, 9, 9]
    run = shop.mine(min_count=2, maximal=True)
    assert "--maximal" in run.rules().notes[0] and "--maximal" in run.recommend("a").notes[0]


def test_rows_are_written_to_a_path_but_never_over_a_database(shop, tmp_path):
    rules = shop.baskets(["ab"]).mine(min_count=1).rules()
    rules.write(tmp_path / "rules.jsonl", "jsonl")
    assert len((tmp_path / "rules.jsonl").read_text().splitlines()) == 2
    for file in (shop.path, io.StringIO()):
        with pytest.raises(sqlmine.UsageError):
            rules.write(file, "csv")
