"""An incomplete call is refused with the likeliest whole command."""

import shlex
import shutil

import pytest
from shops import public
from tables import FILLED, ITEMS, LINES, make, sql

import sqlmine

TABLES = {
    "--basket receipt --item article": (
        "id integer, quantity integer, article text, receipt integer",
        [(place, place % 3 + 1, item, key) for place, (key, item) in enumerate(LINES)],
    ),
    "--item goods": ("id integer, goods text[]", list(enumerate(FILLED))),
    "--item products --split ';'": ("id integer, products text", list(enumerate(map(";".join, FILLED)))),
    "--item item1 --item item2": ("item1 text, item2 text", [each[:2] for each in FILLED if each[1:]]),
    "--one-hot a --one-hot b --one-hot c": (
        "a integer, b integer, c integer",
        [[int(item in each) for item in ITEMS[:3]] for each in FILLED],
    ),
}


@pytest.mark.parametrize("options", TABLES)
def test_the_likeliest_command_is_printed_and_not_run(database, cli, options):
    make(database, "id integer, name text", [(1, "north"), (2, "south")], "branches")
    status, _, err = cli("mine", make(database, *TABLES[options]))
    command = err.splitlines()[-1].strip()
    assert (status, command) == (2, f"sqlmine mine {database} t {options}")
    assert "branches, t" in err
    assert cli("rules", database)[0] == 1
    assert cli(*shlex.split(command)[1:])[0] == 0
    assert sql(database, "select count(*) from sqlmine_rules") != [(0,)]


def test_what_was_given_is_kept(database, cli):
    make(database, *TABLES["--basket receipt --item article"])
    status, _, err = cli("mine", database, "t", "--item", "quantity", "--min-count", 3, "--ignore-case")
    assert (status, "Its columns: id, quantity, article, receipt" in err) == (2, True)
    assert err.endswith("t --basket receipt --item quantity --ignore-case --min-count 3\n")


def test_an_empty_table_gets_no_guess(database):
    with pytest.raises(sqlmine.UsageError, match=r"Its columns: a, b\.$"):
        sqlmine.mine(make(database, "a text, b text", []), "t")


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("northwind.sqlite", "'Order Details' --basket OrderID --item ProductID"),
        ("chinook.sqlite", "InvoiceLine --basket InvoiceId --item TrackId"),
        ("online_retail.parquet", "--basket InvoiceNo --item StockCode"),
        ("adult_records.parquet", "--attributes workclass --attributes education"),
    ],
)
def test_on_public_data(tmp_path, cli, file, words):
    assert words in cli("mine", shutil.copyfile(public(file), tmp_path / file))[2]
