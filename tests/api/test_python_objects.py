"""Connections, engines and data frames as the first argument; frames and HTML as results."""

import subprocess
import sys
from contextlib import closing

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sqlalchemy as sa
from tables import BASKETS, ITEMS, LINES, LONG, assert_as_oracle, counts, make

import sqlmine

COLUMNS = {"basket": [key for key, _ in LINES], "item": [item for _, item in LINES]}
FLAGS = {item: [item in basket for basket in BASKETS] for item in ITEMS}
FRAMES = {
    "pandas": (lambda: pd.DataFrame(COLUMNS), LONG),
    "pandas categories": (lambda: pd.DataFrame(COLUMNS).astype("category"), LONG),
    "pandas index": (lambda: pd.DataFrame(COLUMNS).set_index("basket"), LONG),
    "pandas lists": (lambda: pd.DataFrame({"items": BASKETS}), {"item": "items"}),
    "pandas sparse": (lambda: pd.DataFrame(FLAGS).astype(pd.SparseDtype(bool)), {"one_hot": "*"}),
    "pandas slots": (lambda: pd.DataFrame([(each + [None] * 4)[:4] for each in BASKETS]), {"item": [0, 1, 2, 3]}),
    "Polars": (lambda: pl.DataFrame(COLUMNS), LONG),
    "lazy Polars": (lambda: pl.LazyFrame({"items": BASKETS}), {"item": "items"}),
    "Arrow": (lambda: pa.table(COLUMNS), LONG),
    "Arrow reader": (lambda: pa.table(FLAGS).to_reader(), {"one_hot": "*"}),
}


@pytest.mark.parametrize("kind", FRAMES)
def test_a_data_frame(kind):
    frame, options = FRAMES[kind]
    run = sqlmine.mine(frame(), min_count=2, **options)
    assert (run.database, run.job) == (None, "data")
    assert_as_oracle(run, BASKETS)


def test_slots_that_pandas_made_floats_hold_the_same_items():
    run = sqlmine.mine(pd.DataFrame([[1, 2], [2, None]]), item="*", min_count=2)
    assert counts(run) == {"2": 2}


def test_an_incomplete_call_is_answered_in_python():
    with pytest.raises(sqlmine.UsageError, match=r"sqlmine.mine\(data, basket='basket', item='item'"):
        sqlmine.mine(pl.DataFrame(COLUMNS))


@pytest.mark.parametrize("kind", ["table", "temporary table", "view"])
def test_a_connection_in_memory_takes_the_results_and_keeps_all_else(kind):
    state = "select name, value from duckdb_settings() union all select database_name, path from duckdb_databases()"
    with closing(duckdb.connect()) as connection:
        connection.register("frame", pa.table(COLUMNS))
        connection.execute(f"create {kind} lines as from frame; create temporary table items as select 42")
        before = connection.sql(state).fetchall()
        run = sqlmine.mine(connection, "lines", min_count=2, threads=1, **LONG)
        assert_as_oracle(run, BASKETS)
        assert connection.sql("select count(*) from sqlmine_rules").fetchall() == [(run.rule_count,)]
        assert connection.sql("select count(*), max(items) from lines, items").fetchall() == [(len(LINES), {"42": 42})]
        assert connection.sql(state).fetchall() == before


def test_a_connection_can_take_a_frames_results():
    with closing(duckdb.connect()) as connection:
        run = sqlmine.mine(pa.table(COLUMNS), min_count=2, output=connection, **LONG)
        assert len(sqlmine.rules(connection)) == run.rule_count > 0


def test_a_read_only_connection_needs_output(tmp_path):
    path = make(tmp_path / "shop.duckdb", "basket integer, item text", LINES)
    with closing(duckdb.connect(path, read_only=True, config={"threads": 1})) as connection:
        with pytest.raises(sqlmine.Error, match="--output"):
            sqlmine.mine(connection, "t", min_count=2, **LONG)
        assert_as_oracle(sqlmine.mine(connection, "t", min_count=2, output=tmp_path / "r.sqlite", **LONG), BASKETS)


def test_a_connection_inside_a_transaction_is_refused_and_keeps_its_work():
    with closing(duckdb.connect()) as connection:
        connection.execute("begin; create table t as select 1 as basket, 2 as item")
        with pytest.raises(sqlmine.UsageError, match="transaction"):
            sqlmine.mine(connection, "t", min_count=1, **LONG)
        assert connection.execute("commit; from t").fetchall() == [(1, 2)]
    with pytest.raises(sqlmine.UsageError, match="closed"):
        sqlmine.rules(connection)


@pytest.mark.parametrize("file", ["", "/shop.db"], ids=["in memory", "on a file"])
def test_a_sqlalchemy_engine(tmp_path, monkeypatch, file):
    monkeypatch.chdir(tmp_path)
    engine = sa.create_engine(f"sqlite://{file}")
    pd.DataFrame(COLUMNS).to_sql("t", engine)
    run = sqlmine.mine(engine, query="select * from t", min_count=2, **LONG)
    assert_as_oracle(run, BASKETS)
    assert len(pd.read_sql("select * from sqlmine_rules", engine)) == run.rule_count
    assert sa.inspect(engine).get_temp_table_names() == []
    engine.dispose()


@pytest.mark.parametrize("given", [[["a", "b"]], None, "mysql://ann:secret@host/shop"])
def test_anything_else_is_refused(given):
    with pytest.raises(sqlmine.UsageError) as problem:
        sqlmine.mine(given, min_count=1)
    assert "path" in str(problem.value) and "secret" not in str(problem.value)


def test_rows_as_frames(monkeypatch):
    rules = sqlmine.mine(pa.table(COLUMNS), min_count=2, **LONG).rules()
    expected = [each._asdict() for each in rules]
    assert rules.to_arrow().to_pylist() == rules.to_polars().to_dicts() == expected
    frame = rules.to_pandas()
    assert (tuple(frame.columns), list(frame.lift)) == (rules.columns, [each["lift"] for each in expected])
    monkeypatch.setitem(sys.modules, "polars", None)
    with pytest.raises(sqlmine.Error, match="pip install polars"):
        rules.to_polars()


def test_a_notebook_shows_items_as_text():
    run = sqlmine.mine(pa.table({"items": [["<b>", "a"]]}), item="items", min_count=1)
    for html in (run._repr_html_(), run.rules()._repr_html_()):
        assert "<td>&lt;b&gt; =&gt; a</td>" in html and "<b>" not in html


def test_mining_a_duckdb_file_imports_no_slow_library(shop):
    script = f"import sys, sqlmine; sqlmine.mine(sys.argv[1], 'lines', min_count=1, **{LONG}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, shop.baskets(["ab"]).path], capture_output=True, check=True)
    assert {b"alembic", b"pandas", b"polars", b"pyarrow", b"sqlalchemy"} & set(done.stdout.split()) == set()
