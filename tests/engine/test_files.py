"""Files that something else has open."""

from contextlib import ExitStack, closing

import duckdb
import pytest
from processes import When, can_write, held

import sqlmine
from sqlmine.reporter import Reporter

SETTINGS = "select name, value from duckdb_settings() order by name"


@pytest.fixture
def shop(shop):
    return shop.baskets(["abc", "ab"])


@pytest.mark.parametrize("read_only", [False, True], ids=["a writer", "a reader"])
def test_a_file_that_stays_locked_gives_status_75(shop, cli, read_only):
    shop.mine(min_count=2)
    with held(shop.path, read_only) as holder:
        status, _, err = cli(*shop.arguments("--min-count", 1, "--wait", 0))
        assert status == 75
        assert f"PID {holder.pid}" in err and "--wait" in err
        assert cli("rules", shop.path, "--wait", 0)[0] == (0 if read_only else 75)
    assert shop.rule_texts() == ["a => b", "b => a"]


def test_a_run_waits_for_the_lock(shop):
    class Releaser(Reporter):
        def step(self, description, done=0, total=None):
            if "Waiting" in description:
                holder.stdin.close()

    with held(shop.path) as holder:
        assert shop.mine(min_count=2, reporter=Releaser()).rule_count == 2
        assert holder.stdin.closed


def test_the_passes_hold_no_lock(shop):
    watcher = When("Pass 2", lambda: can_write(shop.path))
    shop.mine(min_count=1, show_sql=True, reporter=watcher)
    assert watcher.results == [True]


def test_a_lock_taken_during_the_passes_leaves_the_last_results(shop):
    shop.mine(min_count=2)
    with ExitStack() as stack, pytest.raises(sqlmine.LockedError):
        watcher = When("Pass 2", lambda: stack.enter_context(held(shop.path)))
        shop.mine(min_count=1, wait=0, show_sql=True, reporter=watcher)
    assert shop.rule_texts() == ["a => b", "b => a"]


def test_rows_hold_no_lock(shop):
    shop.mine(min_count=2)
    rules = iter(sqlmine.rules(shop.path))
    next(rules)
    assert can_write(shop.path)


def test_a_file_that_this_process_has_open_keeps_its_lock_and_settings(shop):
    with closing(duckdb.connect(shop.path)) as connection:
        connection.execute("set threads = 3; set memory_limit = '3GiB'")
        before = connection.sql(SETTINGS).fetchall()
        assert shop.mine(min_count=2, threads=1, memory_limit="200MB").rule_count == 2
        assert len(sqlmine.rules(shop.path)) == 2
        assert connection.sql("select count(*) from sqlmine_rules").fetchall() == [(2,)]
        assert connection.sql(SETTINGS).fetchall() == before
        names = [name for _, _, name, *_ in connection.sql("show all tables").fetchall()]
        assert [name for name in names if not name.startswith("sqlmine_")] == ["lines"]
        assert not can_write(shop.path)


def test_a_file_that_this_process_has_open_read_only_needs_output(shop, tmp_path):
    with closing(duckdb.connect(shop.path, read_only=True)) as connection:
        with pytest.raises(sqlmine.Error, match="--output"):
            shop.mine(min_count=2, wait=0)
        shop.mine(min_count=2, output=tmp_path / "results.duckdb")
        assert len(sqlmine.rules(tmp_path / "results.duckdb")) == 2
        assert connection.sql("select count(*) from lines").fetchall() == [(5,)]
