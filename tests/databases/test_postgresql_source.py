"""PostgreSQL's types, SQL and addresses, on the way in."""

import tracemalloc

import pytest
import sqlalchemy as sa
from markets import Market
from processes import When
from servers import HOST, PASSWORD
from tables import BASKETS, LINES, LONG, assert_as_oracle, counts, make

import sqlmine
from sqlmine.engine.start import started
from sqlmine.reporter import Reporter

pytestmark = pytest.mark.postgres

UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
# What a cell holds, and the items that it gives.
CELLS = {
    "7::smallint": ["7"],
    "9223372036854775807": ["9223372036854775807"],
    "7.50::numeric(4, 2)": ["7.50"],
    "7.50::numeric": ["7.5"],
    "1e40::numeric(50)": ["1" + "0" * 40],
    "1200::numeric(2, -2)": ["1200"],
    "'NaN'::numeric(4, 2)": [],
    "0.1::real": ["0.1"],
    "0.1::float8 + 0.2": [repr(0.1 + 0.2)],
    "'NaN'::float8": [],
    "true": ["true"],
    "date '2026-03-01'": ["2026-03-01"],
    "date 'infinity'": ["infinity"],
    "timestamp '2026-03-01 18:00:00.5'": ["2026-03-01 18:00:00.5"],
    "timestamptz '2026-03-01 18:00+02'": ["2026-03-01 16:00:00"],
    f"uuid '{UUID}'": [UUID],
    "'ripe'::state": ["ripe"],
    "7::quantity": ["7"],
    "'ab'::char(5)": ["ab"],
    "'\\x01'::bytea": ["\\x01"],
    "interval '2 days'": ["2 days"],
    "point(1, 2)": ["(1,2)"],
    "null::text": [],
    "'null'::text": ["null"],
    "array['a,b', 'c\"', null, 'NULL', '{\\}']": ["a,b", 'c"', "NULL", "{\\}"],
    "'[2:3]={1,2}'::int[]": ["1", "2"],
    "array[[1, 2], [3, 4]]": ["1", "2", "3", "4"],
    "array[]::text[]": [],
    "array['ripe']::state[]": ["ripe"],
    "array[7]::quantity[]": ["7"],
    f"array[uuid '{UUID}']": [UUID],
    "'[\"a\",\n 7, null]'::json": ["a", "7"],
    "'[\"é\", true]'::jsonb": ["é", "true"],
    "'\"a\"'::jsonb": ["a"],
}
AWKWARD = ["salt, coarse", "O'Brien", '"x"', "a => b", "{{ 7*7 }}", "%s", ":name", "牛奶", "NULL", "null", "\\N", "\\."]
AWKWARD += ["a\nb", "a\r\n\\.\nb", "a\tb", "{a}", "back\\slash, \\"]


def test_each_type_gives_its_items(postgres):
    postgres.sql("create type state as enum ('ripe'); create domain quantity as integer")
    postgres.sql(f"alter database {postgres.value('select current_database()')} set datestyle = 'German'")
    query = "select " + ", ".join(f"{cell} as c{place}" for place, cell in enumerate(CELLS))
    json = [f"c{place}" for place, cell in enumerate(CELLS) if "::json" in cell]
    run = sqlmine.mine(postgres.path, query=query, item=json, attributes="c*", min_count=1, max_length=1)
    assert set(counts(run)) == {
        item if f"c{place}" in json else f"c{place}={item}"
        for place, items in enumerate(CELLS.values())
        for item in items
    }


@pytest.mark.parametrize("key", ["md5(basket::text)::uuid", "round(basket, length(coalesce(item, '')))"])
def test_a_key_of_another_type_keeps_its_baskets(address, key):
    make(address, "basket integer, item text", LINES)
    assert_as_oracle(sqlmine.mine(address, query=f"select {key} as basket, item from t;", min_count=2, **LONG), BASKETS)


def test_awkward_items_come_back_unchanged(postgres):
    postgres.sql(f"alter database {postgres.value('select current_database()')} set standard_conforming_strings = off")
    make(postgres.path, "basket integer, item text", [(n, it) for n, each in enumerate(AWKWARD) for it in (each, "z")])
    run = postgres.mine("t", min_count=1, job="50% \\ 'off'")
    expected = sorted([["z"], *([item] for item in AWKWARD), *(sorted([item, "z"]) for item in AWKWARD)])
    assert sorted(postgres.column("select items from sqlmine_itemsets")) == expected
    assert sorted(each.items for each in run.itemsets()) == expected


def test_a_single_column_loses_no_row_and_a_long_one_no_item(address):
    query = "values (null), (''), ('a,' || repeat('b,', 1500000) || 'c'), ('a')"
    run = sqlmine.mine(address, query=query, item="column1", split=",", min_count=1, max_length=1)
    assert (run.basket_count, counts(run)) == (4, {"a": 2, "b": 1, "c": 1})


def test_names_queries_and_conditions_are_postgresqls(postgres):
    postgres.baskets(["ab", "ab", "cd"])
    postgres.sql('create schema sales; create materialized view sales."Order Details" as select * from lines')
    postgres.sql('alter materialized view sales."Order Details" rename item to "a""b"')
    run = postgres.mine("sales.order details", item='a"b', where="\"a\"\"b\" ~ '[ab]' and 'x' like '%'", min_count=1)
    assert (run.job, counts(run)) == ("sales.Order Details", {"a": 2, "b": 2, "a,b": 2})
    joined = "select * from lines as one join lines as other on one.basket = other.basket -- repeats each name"
    assert postgres.mine(None, query=joined, item="item_1", min_count=2).rule_count == 2


def test_the_users_sql_can_only_read(postgres, cli):
    postgres.baskets(["ab"]).sql("create sequence numbers")
    for where, status, words in [
        ("itme = 'a'", 2, 'Perhaps you meant to reference the column "lines.item"'),
        ("true)) as a; commit; delete from lines; select * from (select (1", 2, "one SELECT"),
        ("nextval('numbers') > 0", 1, "read-only transaction"),
        ("1 / basket > 0", 1, "division by zero"),
    ]:
        ended, _, message = cli(*postgres.arguments("--where", where))
        assert ended == status and words in message
    assert postgres.sql("select count(*), nextval('numbers') from lines") == [(2, 1)]


def test_a_query_without_columns_is_a_wrong_call(address):
    with pytest.raises(sqlmine.UsageError, match="no column in --query"):
        sqlmine.mine(address, query="select")


def test_a_period_is_in_utc_whatever_the_servers_zone(postgres):
    rows = [(1, "a", "2026-01-01 08:59+09"), (2, "b", "2026-01-01 09:00+09"), (3, "c", "2026-01-02 00:00+00")]
    postgres.table("lines", "basket integer, item text, at timestamptz", rows)
    assert counts(postgres.mine(time="at", since="2026-01-01", until="2026-01-02", min_count=1)) == {"b": 1}


def test_rows_added_after_the_reading_began_are_not_seen(postgres):
    adding = When("to stdout", lambda: postgres.sql("insert into lines values (9, 'late')"))
    run = postgres.baskets(["ab"]).mine(min_count=1, show_sql=True, reporter=adding)
    assert adding.results and counts(run) == {"a": 1, "b": 1, "a,b": 1}


def test_python_holds_few_rows_either_way(address):
    from sqlmine.databases.postgresql_places import ServerAddress

    rows = "select n, repeat(md5(n::text), 10) as text from generate_series(1, 100000) as n"  # 32 MB
    with started(None, Reporter()) as engine, ServerAddress(address).opened(engine, wait=0) as database:
        columns = database.columns(rows, "rows")
        tracemalloc.start()
        try:
            database.add_table("back", f"select * from {database.fetch('copied', rows, columns).table}")
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert peak < 8e6
    assert address.sql("select sum(n) from back where text = repeat(md5(n::text), 10)") == [(100_000 * 100_001 // 2,)]


def test_as_just_the_source_or_just_the_store(postgres, tmp_path):
    file = Market(tmp_path, "sqlite").baskets(["xy"])
    run = postgres.baskets(["ab"]).mine(min_count=1, output=tmp_path / "rules.db")
    assert run.database.read_bytes()[8:12] == b"DUCK" and postgres.names() == {"lines"}
    assert sorted(each.rule for each in run.rules()) == ["a => b", "b => a"]
    run = file.mine(min_count=1, output=postgres.path)
    assert (run.database, run.address, postgres.rules()) == (None, postgres.path, ["x => y", "y => x"])


def test_the_pg_variables_fill_in_an_empty_address(server, postgres, monkeypatch, tmp_path):
    name = postgres.baskets(["ab"]).value("select current_database()")
    given = {"HOST": HOST, "PORT": server.port, "USER": "ann", "DATABASE": name, "PASSWORD": PASSWORD}
    for key, value in (given | {"PASSFILE": tmp_path / "none"}).items():
        monkeypatch.setenv(f"PG{key}", str(value))
    assert sqlmine.mine("postgresql://", "lines", min_count=1, **LONG).rule_count == 2


def test_a_sqlalchemy_engine_gives_its_settings_and_keeps_its_connection(postgres):
    postgres.sql("create schema sales")
    postgres.baskets(["ab"], "sales.lines")
    address = postgres.path.replace("postgresql", "postgresql+psycopg")
    engine = sa.create_engine(address, pool_size=1, max_overflow=0, connect_args={"options": "-c search_path=sales"})
    with engine.connect() as theirs:
        before = theirs.exec_driver_sql("select pg_backend_pid(), current_setting('lock_timeout')").one()
        run = sqlmine.mine(engine, "lines", min_count=1, **LONG)
        assert theirs.exec_driver_sql("select pg_backend_pid(), current_setting('lock_timeout')").one() == before
    assert (run.job, len(run.rules()), postgres.value("select count(*) from sales.sqlmine_rules")) == ("lines", 2, 2)
    assert sqlmine.drop(engine, all=True) == ("lines",)
    engine.dispose()


def test_load_makes_a_table_with_the_files_types(postgres, tmp_path, cli):
    file = tmp_path / "Orders.parquet"
    query = "select 1 as basket, ['a,\"', null] as items, 1.5 as price, '' as note, date '2026-03-01' as day"
    Market(tmp_path, "duckdb").sql(f"copy ({query}) to '{file}'")
    assert cli("load", postgres.path, file)[0] == 0
    assert postgres.sql("select basket + price, items, note, (day + 1)::text from orders") == [
        (2.5, ['a,"', None], "", "2026-03-02")
    ]
    status, _, message = cli("load", postgres.path, file)
    assert status == 1 and "replaces nothing" in message
