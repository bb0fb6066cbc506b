"""Where results go, and what a run that nobody watches may do to the last ones."""

import shutil
import signal
import subprocess
import sys

import pytest
from shops import Shop

import sqlmine

AB = ["a => b", "b => a"]
XY = ["x => y", "y => x"]


@pytest.fixture
def shop(shop):
    return shop.baskets(["ab", "ab"])


@pytest.fixture
def store(any_shop):
    return any_shop.baskets(["ab", "ab"])


def runs(shop, status):
    return [run_id for (run_id,) in shop.sql("select run_id from sqlmine_runs where status = ? order by 1", status)]


def test_an_empty_table_on_a_first_run_is_done(store, cli):
    status, _, err = cli(*store.baskets([]).arguments("--min-support", "1%"))
    assert (status, store.rule_texts()) == (0, [])
    assert "No basket" in err


def test_nothing_frequent_gives_the_highest_count(store, cli):
    status, _, err = cli(*store.baskets(["aab"] * 7 + ["bc"] * 6).arguments("--min-count", 14))
    assert (status, store.counts()) == (0, {})
    assert "highest count of an item is 13" in err


def test_a_broken_load_keeps_the_last_results_unless_forced(store, cli):
    store.mine(min_count=1)
    status, _, err = cli(*store.baskets([]).arguments("--min-count", 1))
    assert (status, store.rule_texts()) == (1, AB)
    assert "--force" in err
    assert "No basket" in store.value("select error from sqlmine_runs where status = 'failed'")
    assert cli(*store.arguments("--min-count", 1, "--force"))[0] == 0
    assert store.rule_texts() == []


def test_six_failed_runs_leave_the_last_good_one(store):
    good = store.mine(min_count=1)
    for _ in range(6):
        with pytest.raises(sqlmine.LimitError):
            store.mine(min_count=1, max_itemsets=1)
    assert store.rule_texts() == AB
    assert (runs(store, "succeeded"), len(runs(store, "failed"))) == ([good.run_id], 5)


def test_the_same_job_twice_shows_only_the_newest_run(store):
    store.mine(min_count=1)
    newest = store.mine(min_count=1)
    assert store.rule_texts() == AB
    for view, rows in {"rules": 2, "rule_items": 4, "itemsets": 3, "pairs": 2}.items():
        assert store.sql(f"select run_id from sqlmine_{view}") == [(newest.run_id,)] * rows


def test_keep_trims_only_its_own_job(store):
    other = store.mine(min_count=1, job="other").run_id
    store.baskets(["xy"])
    ours = [store.mine(min_count=1, keep=2).run_id for _ in range(3)]
    assert runs(store, "succeeded") == [other, *ours[1:]]
    assert (store.rule_texts("job = 'other'"), store.rule_texts("job = 'lines'")) == (AB, XY)


def test_a_mistyped_path_makes_no_file(shop, cli):
    mistyped = Shop(shop.path.with_name("shpo.duckdb"))
    for arguments in (mistyped.arguments("--min-count", 1), ["rules", mistyped.path], ["itemsets", mistyped.path]):
        status, _, err = cli(*arguments)
        assert status == 2
        assert 'Did you mean "shop.duckdb"' in err
    assert not mistyped.path.exists()


def test_a_file_that_is_no_database_is_left_alone(tmp_path, shop):
    notes = tmp_path / "notes.duckdb"
    notes.write_text("my notes")
    with pytest.raises(sqlmine.Error, match="not a DuckDB database"):
        shop.mine(min_count=1, output=notes)
    assert notes.read_text() == "my notes"


@pytest.mark.parametrize("name", ["results.duckdb", "it's here.db", "elsewhere/shop.duckdb", "main.duckdb"])
def test_output_leaves_the_source_as_it_was(tmp_path, shop, name):
    (tmp_path / "elsewhere").mkdir()
    before = shop.path.read_bytes()
    run = shop.mine(min_count=1, output=tmp_path / name)
    assert run.database == tmp_path / name
    assert Shop(run.database).rule_texts() == AB
    assert shop.path.read_bytes() == before


@pytest.mark.parametrize("name", ["shop.duckdb", "new.duckdb"])
def test_the_file_alone_holds_the_results(tmp_path, shop, name):
    """Whoever copies or ships the file will not know to take a .wal file with it."""
    shop.mine(min_count=1, output=tmp_path / name)
    assert list(tmp_path.glob("*.wal")) == []
    assert Shop(shutil.copy(tmp_path / name, tmp_path / "copy.duckdb")).rule_texts() == AB


def test_output_in_a_missing_folder_is_a_wrong_call(tmp_path, shop):
    with pytest.raises(sqlmine.UsageError, match="no folder"):
        shop.mine(min_count=1, output=tmp_path / "missing" / "results.duckdb")


def test_a_read_only_file_is_refused_before_the_mining(tmp_path, shop, cli):
    shop.path.chmod(0o444)
    status, _, err = cli(*shop.arguments("--min-count", 1, "--show-sql"))
    assert status == 1
    assert "--output" in err and "Pass 1" not in err
    assert shop.mine(min_count=1, output=tmp_path / "results.duckdb").rule_count == 2


def test_results_in_a_read_only_file_can_be_read(shop):
    shop.mine(min_count=1)
    shop.path.chmod(0o444)
    assert len(sqlmine.rules(shop.path)) == 2


@pytest.mark.parametrize("into", ["flat", "reports.flat"])
def test_into_is_a_copy_of_the_jobs_rules_replaced_by_each_run(store, into):
    store.sql("create schema reports")
    store.mine(min_count=1, job="other")
    store.mine(min_count=1, into=into)
    store.baskets(["xy"]).mine(min_count=1, into=into.upper())
    assert store.sql(f"select * from {into} order by rule") == store.sql(
        "select * from sqlmine_rules where job = 'lines' order by rule"
    )
    assert store.sql(f"select rule from {into} order by rule") == [(rule,) for rule in XY]


@pytest.mark.parametrize("into", ["lines", "LINES", "{}.lines"])
def test_into_never_replaces_the_users_table(store, into):
    into = into.format(store.value("select current_schema()"))
    with pytest.raises(sqlmine.Error, match="--into"):
        store.mine(min_count=1, into=into)
    assert store.value("select count(item) from lines") == 4


def test_into_never_replaces_another_jobs_table_or_one_made_in_its_place(store):
    store.mine(min_count=1, into="flat")
    with pytest.raises(sqlmine.Error, match="--into"):
        store.mine(min_count=1, into="flat", job="other")
    store.sql("drop table flat; create table flat as select 42")
    with pytest.raises(sqlmine.Error, match="--into"):
        store.mine(min_count=1, into="flat")
    assert store.sql("select * from flat") == [(42,)]


@pytest.mark.parametrize("into", ["sqlmine_rules", "missing.flat"])
def test_a_name_that_into_cannot_have(store, into):
    with pytest.raises(sqlmine.UsageError, match="--into"):
        store.mine(min_count=1, into=into)


@pytest.mark.parametrize("kind", ["table", "view"])
@pytest.mark.parametrize("name", ["sqlmine_rules", "SQLMINE_RUNS", "sqlmine_version"])
def test_the_users_own_table_with_one_of_our_names_is_untouched(store, kind, name):
    store.sql(f"create {kind} {name} as select 42 as mine")
    with pytest.raises(sqlmine.Error, match=f"(?i){name}"):
        store.mine(min_count=1)
    assert store.sql(f"select * from {name}") == [(42,)]


def test_the_users_own_alembic_history_is_untouched(store):
    store.sql("create table alembic_version as select 'abc' as version_num")
    store.mine(min_count=1)
    assert store.sql("select * from alembic_version") == [("abc",)]


def test_a_dropped_view_comes_back(store):
    store.mine(min_count=1)
    store.sql("drop view sqlmine_rules")
    store.mine(min_count=1)
    assert store.rule_texts() == AB


def test_a_newer_format_is_refused_by_name_and_version(store, cli):
    store.mine(min_count=1)
    store.sql("update sqlmine_version set version_num = '9999'")
    for arguments in (store.arguments("--min-count", 1), ["rules", store.path]):
        status, _, err = cli(*arguments)
        assert status == 1
        assert all(words in err for words in ("shop", "newer sqlmine", "9999", sqlmine.__version__))
    assert store.value("select count(*) from sqlmine_runs") == 1


KILLED = """
import os, signal, sys, sqlmine
from sqlmine.reporter import Reporter

class Killer(Reporter):
    def write(self, text):
        if sys.argv[2] in text:
            os.kill(os.getpid(), signal.SIGKILL)

options = dict(basket="basket", item="item", min_count=1, keep=1, into="flat_copy", show_sql=True)
sqlmine.mine(sys.argv[1], "lines", reporter=Killer(), **options)
"""


@pytest.mark.parametrize("moment", ["Pass 2", '"flat_copy"'], ids=["in a pass", "while publishing"])
def test_a_killed_run_leaves_the_last_results(store, tmp_path, monkeypatch, moment):
    store.mine(min_count=1, into="flat_copy")
    store.baskets(["xy"])
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # a killed process cannot remove its folder
    assert subprocess.run([sys.executable, "-c", KILLED, store.path, moment]).returncode == -signal.SIGKILL
    assert store.rule_texts() == AB
    assert store.sql("select rule from flat_copy order by rule") == [(rule,) for rule in AB]
    store.mine(min_count=1, into="flat_copy")
    assert store.rule_texts() == XY
