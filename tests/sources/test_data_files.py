"""CSV, TSV, Parquet and basket files, mined where they are or loaded first."""

import csv
import gzip
import io

import duckdb
import pytest
from shops import command, public
from tables import BASKETS, FILLED, LINES, LONG, assert_as_oracle, counts, make, sql

import sqlmine

ROWS = [("basket", "item", "price"), *((key, item, "2,50") for key, item in LINES)]


def written(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n", **options).writerows(rows)
    return text.getvalue()


def saved(folder, content, name="orders.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


SAVED = {
    "clean": written(ROWS),
    "semicolons": written(ROWS, ";"),
    "tabs": written(ROWS, "\t"),
    "gzip": gzip.compress(written(ROWS).encode()),
    "byte-order mark, quotes and CRLF": "\ufeff" + written(ROWS, quoting=csv.QUOTE_ALL).replace("\n", "\r\n"),
    "mixed line ends": written(ROWS).replace("\n", "\r\n", 9).rstrip(),
    "sep line": "sep=;\n" + written(ROWS, ";"),
    "title": "Sales, by order\n\nFrom:,2026-01-01,north\n" + written(ROWS),
    "empty rows": written(ROWS[:9]) + "\n,,\n  \n" + written(ROWS[9:]) + ",,\n\n",
    "header in another case and padded": written([(" Basket", "ITEM ", "price"), *ROWS[1:]]),
    "header repeated": written(ROWS[:9] + ROWS[:1] + ROWS[9:]),
    "padded keys": written(
        [ROWS[0], *((f"{row[0]}{' ' * (place % 2)}", *row[1:]) for place, row in enumerate(ROWS[1:]))]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it(tmp_path, form):
    assert_as_oracle(sqlmine.mine(saved(tmp_path, SAVED[form]), min_count=2, **LONG), BASKETS)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    file = saved(tmp_path, "basket,item\n1,café €\n".encode(encoding))
    with pytest.raises(sqlmine.Error, match="--encoding"):
        sqlmine.mine(file, min_count=1, **LONG)
    assert counts(sqlmine.mine(file, min_count=1, encoding=encoding, **LONG)) == {"café €": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title\nbasket,item\n1,a\n2,salt, coarse\n", "Line 4 of orders.csv"),
        ("basket,item\n1,a\n2\n", "Line 3 of orders.csv"),
        ('basket,item\n1,"a\n2,b\n', "Line 2 of orders.csv has a quote"),
        (b"PK\x03\x04\x14\x00", "Save As"),
        (gzip.compress(written(ROWS).encode())[:-9], "cut short"),
        ("\n", "is empty"),
        (b"PAR1 and no more", "Cannot read orders.csv"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_one_message(tmp_path, cli, content, message):
    status, _, err = cli("mine", saved(tmp_path, content), "--basket", "basket", "--item", "item", "--min-count", 1)
    assert (status, message in err, "sqlmine-" in err) == (1, True, False), err


def test_a_row_of_totals_is_pointed_out(tmp_path):
    run = sqlmine.mine(saved(tmp_path, written([*ROWS, ("Total", "", 99)]) + "\n"), min_count=2, **LONG)
    assert "looks like a total" in run.notes[0]


def test_a_pattern_reads_every_file(tmp_path):
    saved(tmp_path, written(ROWS[:30]), "sales_1.csv")
    saved(tmp_path, written([row[::-1] for row in ROWS[:1] + ROWS[30:]], ";"), "sales_2.csv")
    run = sqlmine.mine(tmp_path / "sales_*.csv", min_count=2, **LONG)
    assert run.job == "sales"
    assert_as_oracle(run, BASKETS)
    saved(tmp_path, "basket,product\n1,a\n", "sales_3.csv")
    with pytest.raises(sqlmine.Error, match=r"sales_3\.csv and sales_1\.csv"):
        sqlmine.mine(tmp_path / "sales_*.csv", min_count=2, **LONG)


def test_parquet_files(tmp_path):
    shop = make(tmp_path / "shop.duckdb", "basket integer, item text", LINES)
    for half in (0, 1):
        sql(shop, f"copy (from t where basket % 2 = {half}) to '{tmp_path}/[{half}].parquet'")
    assert_as_oracle(sqlmine.mine(tmp_path / "*.parquet", min_count=2, **LONG), BASKETS)
    assert_as_oracle(sqlmine.mine(tmp_path / "[1].parquet", min_count=2, **LONG), BASKETS[1::2])


def test_sql_compares_numbers_and_dates_while_items_stay_text(tmp_path):
    file = saved(tmp_path, "basket,item,price,day\n1,007,10,2026-02-01\n1,7,9.5,2026-02-01\n01,7.0,2,2026-01-01\n")
    run = sqlmine.mine(file, where="price > 9 and month(day) = 2 and item <> 'x'", min_count=1, **LONG)
    assert counts(run) == {"007": 1, "7": 1, "007,7": 1}
    assert sqlmine.mine(file, query="select basket, item from orders", min_count=1, **LONG).basket_count == 2


def test_slots_may_be_left_out_and_json_arrays_are_lists(tmp_path):
    slots = saved(tmp_path, written([["item"] * 4, *FILLED]))
    assert_as_oracle(sqlmine.mine(slots, item="item*", min_count=2), FILLED)
    lists = saved(tmp_path, written([["id", "items"], [1, '["a, b", "c"]'], [2, "[]"]]))
    assert_as_oracle(sqlmine.mine(lists, item="items", min_count=1), [["a, b", "c"], []])


NUMBERS = [["1"], ["2", "10"], ["1", "2", "3", "4", "10"]]
QUOTED = [["salt, coarse", '12" pizza'], *sorted(FILLED, key=len)]


@pytest.mark.parametrize(
    ("content", "baskets"),
    [
        (written(QUOTED), QUOTED),
        ("\ufeff" + written([each + [""] * (4 - len(each)) for each in QUOTED], ";") + ";;;\r\n\n", QUOTED),
        ("1 \n2  10 \n1 2 3 4 10", NUMBERS),
    ],
    ids=["commas", "from a spreadsheet", "FIMI"],
)
def test_one_basket_on_each_line(tmp_path, content, baskets):
    assert_as_oracle(sqlmine.mine(saved(tmp_path, content), baskets=True, min_count=1), baskets)


def test_a_basket_file_without_the_option_names_it(tmp_path, cli):
    status, _, err = cli("mine", saved(tmp_path, "bread,milk\nbread\neggs,milk,tea\n"))
    assert (status, "--baskets" in err) == (1, True)


def test_chess_has_the_counts_that_the_fimi_entries_agree_on():
    rows = duckdb.sql(f"from '{public('answers/fimi_counts.csv')}'").fetchall()
    _, min_count, frequent, *_ = min((row for row in rows if row[0] == "chess"), key=lambda row: row[2])
    run = sqlmine.mine(public("chess.dat.gz"), baskets=True, min_count=min_count, min_confidence=1)
    assert (run.basket_count, run.itemset_count) == (3196, frequent)


def test_without_output_the_rules_are_printed_and_nothing_is_left(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    done = command("mine", saved(tmp_path, "a,b\n"), "--baskets", "--min-count", 1)
    assert ("a => b" in done.stdout, "--output" in done.stderr) == (True, True)
    assert [each.name for each in tmp_path.glob("*") if "jinja" not in each.name] == ["orders.csv"]


def test_output_stores_a_files_rules(tmp_path, database):
    sqlmine.mine(saved(tmp_path, "a,b\n"), baskets=True, min_count=1, output=database)
    assert sql(database, "select job, rule from sqlmine_rules order by 2") == [
        ("orders", "a => b"),
        ("orders", "b => a"),
    ]


def test_load_keeps_every_text_and_replaces_nothing(tmp_path, cli):
    shop, file = tmp_path / "shop.duckdb", saved(tmp_path, "Report\nid;code;size\n2;007;1.10\n1;7;1.1\n")
    status, _, err = cli("load", shop, file, "--table", "sales")
    assert (status, "2 rows" in err, "line 2" in err) == (0, True, True)
    assert cli("load", shop, saved(tmp_path, "x\n1\n"), "--table", "SALES")[0] == 1
    assert sql(shop, "from sales") == [(2, "007", "1.10"), (1, "7", "1.1")]


def test_a_loaded_file_holds_its_rows_without_a_log(tmp_path):
    (tmp_path / "rows.csv").write_text("basket,item\n1,a\n1,b\n")
    for table in ("into_new", "into_old"):
        sqlmine.load(tmp_path / "shop.duckdb", tmp_path / "rows.csv", table=table)
        assert list(tmp_path.glob("*.wal")) == []


def test_a_loaded_basket_file_is_a_long_table(tmp_path):
    loaded = sqlmine.load(tmp_path / "shop.duckdb", saved(tmp_path, written(FILLED)), baskets=True)
    assert (loaded.table, loaded.row_count) == ("orders", sum(map(len, FILLED)))
    assert_as_oracle(sqlmine.mine(loaded.database, "orders", min_count=2, **LONG), FILLED)


def test_a_failed_load_makes_no_file(tmp_path):
    with pytest.raises(sqlmine.Error, match="Line 3"):
        sqlmine.load(tmp_path / "shop.duckdb", saved(tmp_path, "a,b\n1,2\n1,2,3\n1,2\n"))
    assert not (tmp_path / "shop.duckdb").exists()
