"""SQLite as a source and a store."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing

import pytest
from processes import When
from shops import public
from tables import BASKETS, LINES, LONG, assert_as_oracle, connect, counts, make, sql

import sqlmine
from sqlmine.databases import sqlite


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_CHUNK_CELLS", 14)
    monkeypatch.setattr(sqlite, "_CHUNK_ROWS", 7)
    return make(tmp_path / "shop.sqlite", "basket integer, item text", LINES)


def mine(path, table="t", **options):
    return sqlmine.mine(path, table, **LONG | {"min_count": 2} | options)


@pytest.mark.parametrize(
    "script",
    [
        "create view u as select * from t",
        "create table u (id primary key, basket, item) without rowid; insert into u select rowid, * from t",
        "create table u as select 1 as _rowid_, * from t",
        "create table u (id integer primary key, basket, item); insert into u select (rowid - 40) << 56, * from t",
        "create table u as select cast(basket || x'ff' as blob) as basket, item from t",
        "create table u as select 1 + basket * 1e-15 as basket, item from t",
    ],
    ids=["view", "without rowid", "a column named _rowid_", "far-apart ids", "blob keys", "close real keys"],
)
def test_any_kind_of_table(path, script):
    with closing(connect(path)) as connection:
        connection.executescript(script)
    assert_as_oracle(mine(path, "u"), BASKETS)


def test_a_column_that_mixes_types(path):
    make(path, "basket, item", [(1, 7)] * 9 + [("1", 7.5), (2, "7"), (2, "007"), ("x", 'a"\\\n,b')], "u")
    assert counts(mine(path, "u", min_count=1, max_length=1)) == {"7": 2, "7.5": 1, "007": 1, 'a"\\\n,b': 1}


def test_query_and_where_are_in_sqlites_dialect(path):
    run = mine(
        path,
        None,
        query="select * from [t] where ':x' <> '?'; -- all",
        where="iif(typeof(`basket`) = 'integer', basket < 20, 0)",
    )
    assert_as_oracle(run, BASKETS[:20])


@pytest.mark.parametrize("options", [{"where": "price > 1"}, {"where": "1); drop table t; select (1"}])
def test_wrong_sql_changes_nothing(path, options):
    before = path.read_bytes()
    with pytest.raises(sqlmine.UsageError, match="--where"):
        mine(path, **options)
    assert path.read_bytes() == before


def test_a_wal_file_is_read_as_of_one_moment(path):
    sql(path, "pragma journal_mode = wal")
    with closing(connect(path)) as writer:
        watcher = When("json_group_array", lambda: writer.execute("delete from t").rowcount)
        assert_as_oracle(mine(path, show_sql=True, reporter=watcher), BASKETS)
        assert watcher.results == [len(LINES)]


def test_the_callers_lock_survives(path, tmp_path):
    write = [
        sys.executable,
        "-c",
        f"import sqlite3; sqlite3.connect({str(path)!r}, timeout=0).execute('begin immediate')",
    ]
    with closing(connect(path)) as caller:
        caller.execute("begin immediate")
        mine(path, output=tmp_path / "rules.duckdb")
        assert b"locked" in subprocess.run(write, capture_output=True).stderr


def test_a_file_that_stays_locked_keeps_its_results(path):
    mine(path)
    with closing(connect(path)) as other, pytest.raises(sqlmine.LockedError, match="--wait"):
        other.execute("begin immediate")
        mine(path, wait=0)
    assert sql(path, "select run_id from sqlmine_runs") == [(1,)]


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 shell")
def test_the_stock_shell_gives_the_values_of_the_duckdb_views(path, tmp_path):
    make(path, "basket, item", [*LINES, *((key, "in, all") for key in range(len(BASKETS)))], "u")
    for output in (path, tmp_path / "rules.duckdb"):
        mine(path, "u", output=output, max_consequent="all")

    for view in ("rules", "rule_items", "itemsets", "pairs"):
        query = f"select * from sqlmine_{view}"
        shell = subprocess.run(["sqlite3", "-json", path, query], capture_output=True, check=True)
        lists = ("items", "antecedent", "consequent")
        got = [[json.loads(v) if name in lists else v for name, v in row.items()] for row in json.loads(shell.stdout)]
        expected = [list(row) for row in sql(tmp_path / "rules.duckdb", query)]
        assert len(got) == len(expected) > 0
        for ours, theirs in zip(sorted(got, key=_texts), sorted(expected, key=_texts), strict=True):
            assert ours == [pytest.approx(each, rel=1e-12) if isinstance(each, float) else each for each in theirs]


def _texts(row):
    return [str(each) for each in row if isinstance(each, str | list) or (type(each) is int and each > 1)]


def test_the_views_call_no_optional_function(path):
    mine(path)
    called = set()
    with closing(connect(path)) as connection:
        connection.set_authorizer(
            lambda kind, _, name, *__: (kind == sqlite3.SQLITE_FUNCTION and called.add(name)) or 0
        )
        connection.execute("select * from sqlmine_rules").fetchall()
    assert called == {"abs", "max", "nullif"}


def test_reading_gives_the_rows_of_a_duckdb_store(path, tmp_path):
    ours, theirs = mine(path), mine(path, output=tmp_path / "rules.duckdb")
    mine(path, job="other", min_count=9)
    assert list(ours.rules(consequent="whole*", limit=5)) == list(theirs.rules(consequent="whole*", limit=5)) != []
    assert list(ours.itemsets()) == list(theirs.itemsets())


@pytest.mark.parametrize("journal", ["delete", "wal"])
@pytest.mark.parametrize("name", ["rules.sqlite", "rules.db", "rules.duckdb"])
def test_a_read_only_source_is_not_changed(path, tmp_path, name, journal):
    sql(path, f"pragma journal_mode = {journal}")
    before = path.read_bytes()
    path.chmod(0o444)
    with pytest.raises(sqlmine.Error, match="--output"):
        mine(path)
    assert mine(path, output=tmp_path / name).basket_count == len(BASKETS)
    assert (tmp_path / name).read_bytes().startswith(b"SQLite") == (name != "rules.duckdb")
    assert path.read_bytes() == before


def test_history_and_failures(path):
    for _ in range(3):
        good = mine(path, keep=2)
    with pytest.raises(sqlmine.Error, match="--force"):
        mine(path, where="0")
    assert sql(path, "select run_id, status from sqlmine_runs") == [(2, "succeeded"), (3, "succeeded"), (4, "failed")]
    assert sql(path, "select run_id, count(*) from sqlmine_rules group by 1") == [(3, good.rule_count)]


def test_into_replaces_only_its_own_table(path):
    for min_count in (2, 5):
        mine(path, into="flat", min_count=min_count, job='a"b')
    assert sql(path, "select * from flat order by rule_id") == sql(path, "select * from sqlmine_rules order by rule_id")
    for into in ("flat", "T"):
        with pytest.raises(sqlmine.Error, match="--into"):
            mine(path, into=into)


@pytest.mark.parametrize("name", ["sqlmine_rules", "sqlmine_version"])
def test_the_users_table_with_one_of_our_names_is_untouched(path, name):
    with pytest.raises(sqlmine.Error, match=name):
        mine(make(path, "mine", [[42]], name))
    assert sql(path, f"select * from {name}") == [(42,)]


KILLED = """
import os, sys, sqlmine
from sqlmine.reporter import Reporter

class Killer(Reporter):
    def write(self, text):
        if "check (1)" in text:
            os.kill(os.getpid(), 9)

options = dict(basket="basket", item="item", min_count=1, keep=1, into="flat", show_sql=True)
sqlmine.mine(sys.argv[1], "t", reporter=Killer(), **options)
"""


def test_a_run_killed_while_publishing_leaves_the_last_results(path, tmp_path, monkeypatch):
    run = mine(path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assert subprocess.run([sys.executable, "-c", KILLED, path]).returncode == -signal.SIGKILL
    assert_as_oracle(run, BASKETS)


GENRES = "select InvoiceId, Genre.Name from InvoiceLine join Track using (TrackId) join Genre using (GenreId)"


@pytest.mark.parametrize(
    ("file", "options", "answer"),
    [
        (
            "northwind",
            {"table": "Order Details", "basket": "OrderID", "item": "ProductID", "min_count": 3},
            (830, 278, 156),
        ),
        (
            "chinook",
            {"query": GENRES, "basket": "InvoiceId", "item": "Name", "min_count": 9, "min_confidence": 0.5},
            (412, 42, 18),
        ),
    ],
)
def test_published_answers(tmp_path, file, options, answer):
    run = sqlmine.mine(shutil.copyfile(public(f"{file}.sqlite"), tmp_path / "copy"), **options)
    assert (run.basket_count, len(run.itemsets()), len(run.rules())) == answer


def test_pythons_memory_does_not_grow_with_the_table(tmp_path):
    peaks = []
    for rows in (2, 150_000, 600_000):  # the first run pays for the imports
        path = tmp_path / f"{rows}.sqlite"
        numbers = f"with recursive n (i) as (select 0 union all select i + 1 from n limit {rows})"
        sql(path, f"create table t as {numbers} select 1000000 + i / 2 as basket, 'p' || (i % 4) as item from n")
        tracemalloc.start()
        assert mine(path).basket_count == rows // 2
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


@pytest.mark.parametrize("show_sql", [False, True])
def test_a_column_whose_first_text_comes_late(tmp_path, monkeypatch, show_sql):
    monkeypatch.setattr(sqlite, "_CHUNK_CELLS", 4)
    lines = [*((key, 7) for key in range(60)), *(("last", item) for item in (7, "007"))]
    file = make(tmp_path / "shop.sqlite", "basket integer, item integer", lines)
    assert counts(sqlmine.mine(file, "t", **LONG, min_count=1, show_sql=show_sql)) == {"7": 61, "007": 1, "007,7": 1}
