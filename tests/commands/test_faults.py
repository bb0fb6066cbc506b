"""Real processes that are killed, starved or locked out. Readers must still find the last good results."""

import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext

import pytest
from markets import KINDS, Market
from processes import held
from shops import COMMAND, command

import sqlmine
from sqlmine.reporter import Reporter

# The command, which says "paused" after the nth line of --show-sql that matches, and goes on when its input closes.
PAUSING = """
import re, select, sys
from sqlmine.__main__ import main
from sqlmine.reporter import Reporter
pattern, left = sys.argv.pop(1), int(sys.argv.pop(1))
def write(self, text):
    global left
    left -= bool(re.search(pattern, text))
    if left == 0:
        left = -1
        print("paused", flush=True)
        while not select.select([sys.stdin], [], [], 0.1)[0]:  # a read would miss a signal that came just before it
            pass
Reporter.write = write
main()
"""
SQLITE_HOLDER = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript("begin; select * from lines" if sys.argv[2] == "True" else "begin exclusive")
print("held", flush=True)
sys.stdin.read()
"""
# Statements to pause at: one of the passes, and the last of publishing.
PASSES, LAST = r"table \S*frequent_3", r"insert into \S*flat|comment on table"
JOB = {"show_sql": True, "into": "flat", "keep": 1}
ITEMS = 12
# The rules in the view and in the flat table, and the run that they are from.
OLD, NEW = (2, 2, 1), (ITEMS * 2 ** (ITEMS - 1) - ITEMS, ITEMS * 2 ** (ITEMS - 1) - ITEMS, 2)
STATE = "select count(*), (select count(*) from flat), max(run_id) from sqlmine_rules"
ENDLESS = "(with recursive up (n) as (select 1 union all select n + 1 from up) select max(n) from up) > 0"


@pytest.fixture(autouse=True)
def temporary(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture(params=KINDS)
def market(request, tmp_path):
    """It has the results OLD, and lines that give NEW."""
    market = Market(tmp_path, request.param).baskets(["ab"])
    market.mine(job="daily", min_count=1, into="flat")
    return market.baskets([range(ITEMS)] * 2)


def state(market):
    assert market.sql("select count(*), count(distinct item) from lines") == [(2 * ITEMS, ITEMS)]
    assert market.kind == "duckdb" or market.sql("pragma integrity_check") == [("ok",)]
    return market.sql(STATE)[0]


def left_in(folder):
    return list(folder.glob("sqlmine-*"))


@contextmanager
def started(*line):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 (a background job inherits it ignored)
    with subprocess.Popen(list(map(str, line)), text=True, preexec_fn=restore, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def paused(file, pattern, nth=1):
    with started(sys.executable, "-c", PAUSING, pattern, nth, "run", file) as process:
        assert process.stdout.readline() == "paused\n", process.stderr.read()
        yield process


@contextmanager
def locked(market, by_reader=False):
    if market.kind == "duckdb":
        with held(market.path, by_reader) as holder:
            yield holder
        return
    with started(sys.executable, "-c", SQLITE_HOLDER, market.path, by_reader) as holder:
        assert holder.stdout.readline() == "held\n"
        yield holder


class Transcript(Reporter):
    def __init__(self):
        self.lines = []

    def write(self, text):
        self.lines.append(text)


@pytest.mark.slow
def test_a_kill_at_any_moment_leaves_all_the_old_results_or_all_the_new(market, temporary):
    file, before, whole = market.jobs(daily=JOB), market.path.read_bytes(), Transcript()
    sqlmine.run(file, reporter=whole)
    first, last = (
        [number for number, text in enumerate(whole.lines, 1) if re.search(pattern, text)][-1]
        for pattern in ("delete from sqlmine_store_runs", LAST)
    )
    # Between statements, before and during publishing; then at times from the last statement to well past the commit.
    moments = [(first * step // 6, None) for step in range(1, 6)]
    moments += [(first + (last - first) * step // 7, None) for step in range(8)]
    moments += [(last, seconds) for seconds in (0.001, 0.004, 0.01, 0.02, 0.04, 0.08, 0.15, 0.3)]
    for nth, delay in moments:
        market.path.write_bytes(before)
        with paused(file, "", nth) as process:
            if delay:
                process.stdin.close()
                time.sleep(delay)
            process.kill()
        # sqlmine reads first, so that it is the one to meet whatever the dead run left half done.
        with sqlmine.runs(market.path) as runs:
            (rule_count,) = [run.rule_count for run in runs]
        assert state(market) in ([OLD, NEW] if delay else [OLD]) and state(market)[0] == rule_count, (nth, delay)
    market.path.write_bytes(before)
    with paused(file, "", last):
        pass
    assert command("run", file).returncode == 0
    assert state(market) == NEW and left_in(temporary) == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_kill_while_the_store_is_first_made_needs_no_clean_up(tmp_path, kind):
    store = Market(tmp_path, kind, "rules")
    file = Market(tmp_path, "duckdb").baskets(["ab"]).jobs(daily=JOB | {"output": store.path.name})
    with paused(file, "create view sqlmine_rules"):
        pass
    assert sqlmine.run(file)[0].status == "succeeded"
    assert store.sql(STATE) == [OLD]


def test_the_next_run_removes_a_dead_runs_folder_and_spares_a_live_ones(market, temporary):
    file = market.jobs(daily=JOB, other={"min_count": 3})
    with paused(file, PASSES) as process:
        (folder,) = left_in(temporary)
        (folder / "spill").mkdir(exist_ok=True)
        (folder / "spill" / "block.tmp").write_bytes(b"spilt")
        sqlmine.run(file, "other")
        assert left_in(temporary) == [folder]
        process.kill()
    assert (folder / "spill" / "block.tmp").exists()
    sqlmine.run(file, "other")  # in a process that has run before, as a Python scheduler's has
    assert left_in(temporary) == []


@pytest.mark.parametrize("room", [0, 20_000, 300_000])
def test_a_full_disk_leaves_whole_results(market, temporary, room):
    """No file may grow much past the database's present size."""
    file, most = market.jobs(daily=JOB | {"show_sql": False}), market.path.stat().st_size + room
    done = command("run", file, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)))
    assert done.returncode == 1 and done.stderr.startswith("Error: ") and "Traceback" not in done.stderr
    assert state(market) == OLD and left_in(temporary) == []
    assert sqlmine.run(file)[0].status == "succeeded"
    assert state(market)[:2] == NEW[:2]


def test_running_out_of_memory_is_recorded_and_the_next_job_runs(market, temporary):
    (market.path.parent / "one.csv").write_text("basket,item\n1,a\n")
    greedy = "select len(list_sort(list(range::varchar))) as basket, 'a' as item from range(30000000)"
    keys = {"database": "one.csv", "output": market.path.name, "query": greedy, "memory_limit": "50MB"}
    done = command("run", market.jobs(daily=keys, last={"min_count": 3}))
    assert done.returncode == 1 and "--memory-limit" in done.stderr and "Traceback" not in done.stderr
    assert state(market) == OLD and left_in(temporary) == []
    (last, failed, _) = sqlmine.runs(market.path)
    assert (last.status, failed.status) == ("succeeded", "failed") and "memory" in failed.error


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
@pytest.mark.parametrize("moment", ["reading", "publishing", "waiting"])
def test_a_signal_stops_the_run_and_the_jobs_after_it(market, temporary, stop, moment):
    file = market.jobs(daily=JOB | {"where": ENDLESS if moment == "reading" else None, "wait": 600}, last={})
    patterns = {"reading": r"(?is)create .*recursive up", "publishing": LAST, "waiting": PASSES}
    with paused(file, patterns[moment]) as process:
        with locked(market) if moment == "waiting" else nullcontext():
            if moment != "publishing":
                process.stdin.close()
                time.sleep(1)
            process.send_signal(stop)
            assert process.wait(10) == 130  # one second is promised; the rest is for a busy machine
        assert process.stderr.read().strip() == "Interrupted."
    assert state(market) == OLD and left_in(temporary) == []
    assert market.value("select count(*) from sqlmine_runs") == 1


@pytest.mark.parametrize("by_reader", [False, True], ids=["writer", "reader"])
def test_a_database_that_stays_locked_gives_75(market, cli, by_reader):
    file = market.jobs(daily={"wait": 1})
    with locked(market, by_reader) as holder:
        start = time.monotonic()
        status, _, message = cli("run", file)
        assert status == 75 and "locked" in message and time.monotonic() - start >= 1
        assert market.kind == "sqlite" or f"PID {holder.pid}" in message
        assert cli("drop", market.path, "daily", "--wait", 0)[0] == 75
        scoring = ("--table", "lines", "--basket", "basket", "--item", "item", "--wait", 0)
        assert cli("recommend", market.path, *scoring)[0] == 75
    assert state(market) == OLD


def test_finished_mining_is_kept_while_it_waits_to_publish(market):
    class Watcher(Transcript):
        def step(self, description, *progress):
            self.lines.append(description)
            if description.startswith("Storing"):
                self.lock = locked(market)
                self.lock.__enter__()
            if sum(each.startswith("Waiting") for each in self.lines) == 3 and description.startswith("Waiting"):
                self.lock.__exit__(None, None, None)

    watcher = Watcher()
    sqlmine.run(market.jobs(daily=JOB | {"show_sql": False}), reporter=watcher)
    steps = [each.split()[0] for each in watcher.lines]
    assert steps[steps.index("Storing") :] == ["Storing", "Waiting", "Waiting", "Waiting"]
    assert state(market) == NEW


@pytest.mark.parametrize("jobs", [("daily", "daily"), ("daily", "other")], ids=["one job", "two jobs"])
@pytest.mark.parametrize("output", [None, "new"])
def test_two_runs_at_once_both_end_well(market, tmp_path, jobs, output):
    store = Market(tmp_path, market.kind, output) if output else market
    keys = {"output": output and store.path.name, "wait": 120}
    file = market.jobs(daily=keys, other=keys)
    with started(*COMMAND, "run", file, jobs[0]) as one, started(*COMMAND, "run", file, jobs[1]) as other:
        assert [each.wait(200) for each in (one, other)] == [0, 0], one.stderr.read() + other.stderr.read()
    counts = store.sql("select job, count(*), count(distinct rule) from sqlmine_rules group by job order by job")
    assert counts == [(job, NEW[0], NEW[0]) for job in sorted(set(jobs))]
    assert store.value("select count(*) - count(distinct run_id) from sqlmine_runs") == 0


@pytest.mark.parametrize("journal", ["delete", "wal"])
@pytest.mark.parametrize("market", ["sqlite"], indirect=True)
def test_a_reader_during_publishing_sees_all_the_old_rules_or_all_the_new(market, journal):
    market.sql(f"pragma journal_mode = {journal}")
    seen = set()
    with paused(market.jobs(daily=JOB), "delete from sqlmine_store_rules") as process:
        if journal == "wal":
            assert market.sql(STATE) == [OLD]
        process.stdin.close()
        while process.poll() is None:
            seen.update(market.sql(STATE))
        assert process.returncode == 0
    assert seen | set(market.sql(STATE)) in ({OLD, NEW}, {NEW})
