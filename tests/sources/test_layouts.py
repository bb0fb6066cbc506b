"""Every layout, in each database, gives the rules of its baskets."""

import pytest
from shops import public
from tables import BASKETS, ITEMS, LINES, LONG, assert_as_oracle, counts, make

import sqlmine

KEYED = list(enumerate(BASKETS))
SLOTS = ["item_1", "item_2", "item_3", "item_4"]
FLAGS = ", ".join(f'"{item}" integer' for item in ITEMS)


def slots(basket, count=4):
    return (basket + [None] * count)[:count]


LAYOUTS = {
    "long": ("basket integer, item text", LINES, LONG),
    "list": ("items text[]", [[each or None] for each in BASKETS], {"item": "items"}),
    "lists that share a key": (
        "basket integer, item text[]",
        [(key, part) for key, each in KEYED for part in (each[:2], [*each[1:], None])],
        LONG,
    ),
    "string": ("items text", [[" ,\t".join(each) + ", "] for each in BASKETS], {"item": "items", "split": ","}),
    "string with a longer separator": (
        "basket integer, item text",
        [(key, "::".join(each)) for key, each in KEYED],
        LONG | {"split": "::"},
    ),
    "slots": (", ".join(f"{name} text" for name in SLOTS), [slots(each) for each in BASKETS], {"item": SLOTS}),
    "one-hot": (
        f"basket integer, {FLAGS}",
        [(key, *(int(item in each) for item in ITEMS)) for key, each in KEYED],
        {"basket": "basket", "one_hot": "*"},
    ),
    "combined": (
        "item_1 text, item_2 text[], bread text",
        [
            ("|".join(rest[:2]), ["|".join(rest[2:])], "Yes" if "bread" in each else "")
            for each in BASKETS
            for rest in [[item for item in each if item != "bread"]]
        ],
        {"item": "item_*", "split": "|", "one_hot": "bread"},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_the_oracles_rules(database, layout):
    columns, rows, options = LAYOUTS[layout]
    assert_as_oracle(sqlmine.mine(make(database, columns, rows), "t", min_count=2, **options), BASKETS)


def test_attributes_name_their_column(database):
    rows = [("yes", "yes", 3), ("yes", " yes ", 3), ("no", None, None), (" ", "", 3)]
    run = sqlmine.mine(make(database, "smoker text, owner text, rooms integer", rows), "t", attributes="*", min_count=1)
    both = ["smoker=yes", "owner=yes", "rooms=3"]
    assert (run.basket_count, counts(run)["owner=yes,smoker=yes"]) == (4, 2)
    assert {each.items[0] for each in run.itemsets(max_length=1)} == {*both, "smoker=no"}


def test_one_hot_cells(database):
    present, absent = ["1", "2", "true", "Y", " YES ", "0.5"], ["0", "false", "N", "no", "-1", "0.0", "", None]
    rows = [
        (cell, number) for cells in (present, absent) for cell, number in zip(cells, [2, 0, None] * 3, strict=False)
    ]
    run = sqlmine.mine(make(database, "a text, b integer", rows), "t", one_hot=["a", "b"], min_count=1)
    assert (run.basket_count, counts(run)) == (14, {"a": 6, "b": 5, "a,b": 2})


def test_another_word_in_a_one_hot_column_is_refused(database):
    with pytest.raises(sqlmine.Error, match='column "b" holds "maybe"'):
        sqlmine.mine(make(database, "a text, b text", [("1", "0"), ("1", "maybe")]), "t", one_hot="*", min_count=1)


def test_a_wide_row_without_a_key_is_one_skipped_row(database):
    make(database, "basket integer, item integer[]", [(None, [1, 2, 3]), (1, [10, 9]), (2, [])])
    run = sqlmine.mine(database, "t", min_count=1, **LONG)
    assert (run.basket_count, run.skipped_rows, counts(run)) == (2, 1, {"10": 1, "9": 1, "10,9": 1})


@pytest.mark.parametrize(
    ("columns", "rows", "item", "advice"),
    [
        ("item text", [["bread,milk"], ["bread"]], "item", "--split ,"),
        ("item text", [["bread;milk"], ["bread"]], "item", "--split ';'"),
        ("item text", [["['bread', 'milk']"], ["['bread']"]], "item", "look like lists"),
        ("item1 text, item2 text", [["a", "b"], ["b", "c"]], "item1", "--item item1 --item item2"),
        ("a integer, b integer, c integer", [[1, 0, 1], [0, 1, 1]], "a", "--one-hot a --one-hot b --one-hot c"),
        ("sex text, town text", [["f", "Ayr"], ["m", "Ely"]] * 2, "sex", "--attributes sex --attributes town"),
    ],
)
def test_a_misread_layout_names_the_option_that_reads_it(database, columns, rows, item, advice):
    make(database, f"basket integer, {columns}", [(key + 5, *row) for key, row in enumerate(rows)])
    run = sqlmine.mine(database, "t", basket="basket", item=item, min_count=1)
    assert run.rule_count == 0
    assert advice in run.notes[-1]


@pytest.mark.slow
def test_adult_as_records_has_the_rules_of_adult_as_baskets():
    """The baskets also hold binned numbers, which the records give raw: both are mined without them."""
    names = ["workclass", "education", "marital-status", "occupation", "relationship", "race", "sex", "income"]
    limits = {"min_count": 489, "min_confidence": 0.6}
    records = sqlmine.mine(public("adult_records.parquet"), attributes=names, **limits)
    where = f"split_part(item, '=', 1) in {tuple(names)}"
    baskets = sqlmine.mine(public("adult.parquet"), where=where, **LONG, **limits)
    assert records.basket_count == 48_842
    assert {each.rule: each.count for each in records.rules()} == {each.rule: each.count for each in baskets.rules()}
