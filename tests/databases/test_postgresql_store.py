"""PostgreSQL as a store that others share: schemas, rights, readers and passwords."""

import shlex

import pytest
from api.test_choosing import test_no_measure_overflows_at_ten_billion_baskets as no_measure_overflows
from markets import Market, toml
from processes import When
from servers import PASSWORD, Address

import sqlmine
from sqlmine.databases.locate import locate
from sqlmine.engine.start import started
from sqlmine.reporter import Reporter
from sqlmine.store import writing
from sqlmine.store.layout import BORDER, TERMS

pytestmark = pytest.mark.postgres

AB = ["a => b", "b => a"]
XY = ["x => y", "y => x"]


def rules_in(address, relation):
    return [rule for (rule,) in address.sql(f"select rule from {relation} order by rule")]


def test_every_command_takes_the_schema(postgres, cli):
    postgres.baskets(["ab"]).sql('create schema "Our Rules"')
    schema = ("--schema", "Our Rules")
    status, _, summary = cli(*postgres.arguments("--min-count", 1, "--into", "flat", *schema))
    query, command = (line.strip().removeprefix("Or: sqlmine ") for line in summary.splitlines()[-2:])
    assert status == 0 and len(postgres.sql(query)) == 2 and "a => b" in cli(*shlex.split(command))[1]
    assert postgres.names() == {"lines"} and rules_in(postgres.path, '"Our Rules".flat') == AB
    scoring = ("--table", "lines", "--basket", "basket", "--item", "item")
    for name, *more in [["itemsets"], ["runs"], ["changes"], ["recommend", "a"], ["recommend", *scoring]]:
        assert cli(name, postgres.path, *more, *schema)[0] == 0, name
    status, _, message = cli("rules", postgres.path)
    assert status == 1 and "--schema one that has some: Our Rules" in message
    status, _, message = cli(*postgres.arguments("--schema", "our rule"))
    assert status == 2 and 'Did you mean "Our Rules"?' in message
    assert cli("drop", postgres.path, "--all", *schema)[0] == 0
    assert postgres.sql('drop schema "Our Rules"') == []  # which fails unless it is empty


def test_jobs_of_one_name_in_two_schemas_stay_apart(postgres):
    postgres.baskets(["ab"]).baskets(["a"], "carts").sql("create schema one; create schema two")
    jobs = {name: {"schema": name, "job": "daily", "into": f"public.flat_{name}"} for name in ("one", "two")}
    file = postgres.jobs("[jobs.two.recommend]\n" + toml(table="carts"), **jobs)
    assert [each.status for _ in range(2) for each in sqlmine.run(file)] == ["succeeded"] * 2 + ["skipped"] * 2
    assert postgres.sql("select basket, item from two.sqlmine_recommendations") == [("0", "b")]
    assert sqlmine.drop(postgres.path, "daily", schema="one") == ("daily",)
    assert postgres.names() == {"lines", "carts", "flat_two"} and rules_in(postgres.path, "two.sqlmine_rules") == AB


def test_each_missing_right_is_named_before_the_mining_and_those_are_enough(postgres, cli):
    postgres.baskets(["ab"]).sql("create schema results")
    bob = postgres.path.as_role("bob")
    call = ["mine", bob, *postgres.arguments("--min-count", 1, "--schema", "results", "--show-sql")[2:]]
    status, _, message = cli(*call)
    assert status == 1 and "permission denied for table lines" in message
    postgres.sql("grant select on lines to bob")
    status, _, message = cli(*call)
    assert status == 1 and "to stdout" not in message
    grant = message.splitlines()[-1].strip()
    assert grant == "grant create, usage on schema results to bob;"
    postgres.sql(grant)
    assert cli(*call)[0] == 0 and rules_in(bob, "results.sqlmine_rules") == AB


def test_a_second_role_is_told_what_it_needs_in_anothers_store(postgres, cli):
    postgres.baskets(["ab"]).mine(min_count=1, into="flat")
    postgres.baskets(["xy"]).sql("grant select on lines to bob")
    bob = postgres.path.as_role("bob")
    call = ["mine", bob, *postgres.arguments("--min-count", 1, "--into", "flat", "--quiet")[2:]]
    for needed in ("sqlmine_store_rules", "flat"):
        status, _, message = cli(*call)
        assert status == 1 and f"on public.{needed} to bob;" in message
        postgres.sql(message.partition("\n")[2])
    assert cli(*call)[0] == 0 and rules_in(postgres.path, "flat") == XY


def test_a_read_only_connection_is_a_source_and_no_store(postgres, tmp_path):
    postgres.baskets(["ab"]).path = Address(f"{postgres.path}?options=-c%20default_transaction_read_only%3Don")
    with pytest.raises(sqlmine.Error, match=r"read-only.*--output"):
        postgres.mine(min_count=1)
    assert postgres.mine(min_count=1, output=tmp_path / "rules.duckdb").rule_count == 2


def test_views_and_grants_survive_runs_and_upgrades_and_stop_a_drop(postgres, server, monkeypatch, cli):
    name = postgres.baskets(["ab"]).value("select current_database()")
    server.address(name, "admin").sql("create publication everything for all tables")
    postgres.mine(min_count=1, into="flat", keep=1)
    postgres.sql("create view board as select rule from sqlmine_rules; create view tile as select rule from flat")
    postgres.sql("grant select on sqlmine_rules, flat, board, tile to bob")
    with monkeypatch.context() as patch:
        patch.setattr(writing, "REVISIONS", [*writing.REVISIONS, "later"])
        postgres.baskets(["xy"]).mine(min_count=1, into="flat", keep=1)
    status, _, message = cli("drop", postgres.path, "--all")
    assert status == 1 and "view tile depends on table flat" in message.replace("public.", "")
    bob = postgres.path.as_role("bob")
    assert [rules_in(bob, each) for each in ("sqlmine_rules", "flat", "board", "tile")] == [XY] * 4


def test_a_reader_neither_waits_nor_makes_a_run_wait(postgres):
    options = {"min_count": 1, "into": "flat", "keep": 1, "wait": 0}
    postgres.baskets(["ab"]).mine(**options)
    postgres.baskets(["xy"])
    both = "(select rule from sqlmine_rules union all select rule from flat) as both_kinds"
    impatient = Address(f"{postgres.path}?options=-c%20lock_timeout%3D1000")
    at_the_end = When("\ncommit;", lambda: rules_in(impatient, both))
    with postgres.connect() as slow:
        slow.execute(f"begin isolation level repeatable read; select * from {both}")
        postgres.mine(show_sql=True, reporter=at_the_end, **options)
        assert sorted(rule for (rule,) in slow.execute(f"select * from {both}")) == sorted(AB * 2)
    assert at_the_end.results == [sorted(AB * 2)] and rules_in(postgres.path, both) == sorted(XY * 2)


def test_into_takes_no_name_that_would_be_cut_down_to_the_users_own(postgres):
    name = "n" * 63
    postgres.baskets(["ab"]).table(name, "note text", [("mine",)])
    with pytest.raises(sqlmine.UsageError, match="63 bytes"):
        postgres.mine(min_count=1, into=name + "s")
    assert postgres.sql(f"select * from {name}") == [("mine",)]


def test_the_planner_knows_of_a_run_at_once(postgres):
    postgres.baskets(["abc"]).mine(min_count=1, into="flat")
    sizes = dict(postgres.sql("select relname, reltuples from pg_class"))
    tables = ("sqlmine_store_runs", "sqlmine_store_itemsets", "sqlmine_store_rules", "flat")
    assert [sizes[table] for table in tables] == [1, 2**3 - 1, 3 * 2 + 3, 3 * 2 + 3]


def test_measures_at_ten_billion_baskets(postgres):
    no_measure_overflows(postgres, {"abc": 3, "ab": 2, "bc": 1, "a": 1, "c": 2, "d": 1})


def test_borders_and_terms_can_be_stored(postgres):
    postgres.baskets(["ab"]).mine(min_count=1)
    border = "select 1 as border_id, segment_id, 2 as size, 0 as count, ['a', 'b\"'] as items"
    border += f" from (select {postgres.value('select segment_id from sqlmine_store_segments')} as segment_id)"
    terms = "select 'age=low' as item, 'age' as column_name, null::double as low, 1e-300 as peak, 0.5 as high"
    with started(None, Reporter()) as engine, writing.writing(engine, locate(postgres.path), 0) as writer:
        writer.add_results(1, {BORDER: border, TERMS: terms})
    assert postgres.sql("select items, count from sqlmine_border") == [(["a", 'b"'], 0)]
    assert postgres.sql("select item, low, peak, high from sqlmine_terms") == [("age=low", None, 1e-300, 0.5)]


def test_text_that_postgresql_cannot_hold_leaves_the_last_results(postgres, tmp_path):
    file = Market(tmp_path, "duckdb").baskets(["ab"])
    file.mine(min_count=1, output=postgres.path)
    file.sql("update lines set item = 'a' || chr(0) || 'z' where item = 'a'")
    with pytest.raises(sqlmine.Error, match="cannot store"):
        file.mine(min_count=1, output=postgres.path)
    assert postgres.rules() == AB


@pytest.mark.parametrize("form", ["{start}:{password}@{end}", "{start}@{end}?password={password}"])
def test_no_password_is_shown_or_stored(postgres, tmp_path, cli, monkeypatch, form):
    start, _, end = postgres.baskets(["ab", "ab"]).path.partition("@")
    secret = postgres.path = Address(form.format(start=start, end=end, password=PASSWORD))
    monkeypatch.setenv("PGPASSFILE", str(tmp_path / "none"))
    (tmp_path / "more.csv").write_text("a\n1\n")
    calls = [
        (0, postgres.arguments("--min-count", 1, "--show-sql", "--output", secret)),
        (1, postgres.arguments("--max-itemsets", 1, "--min-count", 1, "--output", secret)),
        (2, ["mine", secret, "lines", "--output", secret]),
        (0, ["load", secret, tmp_path / "more.csv"]),
        (0, ["run", postgres.jobs(daily={"output": secret}), "--format", "json"]),
        (0, ["runs", secret, "--format", "json"]),
        (1, ["rules", secret.replace("shop_", "missing_")]),
        (1, ["rules", secret.replace(PASSWORD, f"{PASSWORD}-wrong")]),
    ]
    for expected, arguments in calls:
        status, *printed = cli(*arguments)
        assert status == expected and PASSWORD not in "".join(printed), printed
    stored = postgres.column("select run::text from sqlmine_store_runs as run")
    assert len(stored) == 3 and all(end in row and PASSWORD not in row for row in stored)
