"""Locks, Ctrl-C, and a server that goes away."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from processes import When
from shops import COMMAND

import sqlmine
from sqlmine.reporter import Reporter

pytestmark = pytest.mark.postgres

AB = ["a => b", "b => a"]
XY = ["x => y", "y => x"]
OURS = "from pg_stat_activity where application_name = 'sqlmine' and datname = current_database()"


@pytest.fixture
def market(postgres):
    """Its stored rules are not those of its rows."""
    postgres.baskets(["ab"]).mine(min_count=1)
    return postgres.baskets(["xy"])


def mine_and(market, words, act, **options):
    when = When(words, act)
    market.mine(min_count=1, show_sql=True, reporter=when, **options)
    return when.results[0]


def eventually(look):
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def test_a_second_run_of_the_job_gives_75_and_another_job_goes_on(market, cli):
    def meanwhile():
        assert market.column(f"select backend_xmin {OURS} and backend_xmin is not null") == []
        return [cli(*market.arguments("--min-count", 1, "--wait", 0, "--job", job)) for job in ("lines", "other")]

    (status, _, message), (other, *_) = mine_and(market, "Pass 2", meanwhile)
    assert (status, other) == (75, 0) and 'another run of the job "lines" (server process' in message
    assert market.sql("select job, status from sqlmine_runs order by run_id") == [
        (job, "succeeded") for job in ("lines", "other", "lines")
    ]


def test_a_run_that_waited_reads_the_rows_as_they_are_by_then(market):
    with ThreadPoolExecutor(1) as pool:

        def meanwhile():
            second = pool.submit(market.mine, min_count=1, wait=120)
            eventually(lambda: market.value(f"select count(*) > 1 {OURS} and query like '%try_advisory%'"))
            market.sql("update lines set item = upper(item)")
            return second

        assert mine_and(market, "Pass 2", meanwhile).result().run_id == 3
    assert market.rules() == ["X => Y", "Y => X"]


def test_two_jobs_may_make_the_store_at_once(postgres):
    waits = Event()

    class Waiting(Reporter):
        def step(self, description, done=0, total=None):
            if description.startswith("Waiting for a run that is storing"):
                waits.set()

    with ThreadPoolExecutor(1) as pool:

        def meanwhile():
            second = pool.submit(postgres.mine, min_count=1, wait=120, job="other", reporter=Waiting())
            assert waits.wait(60)
            return second

        assert mine_and(postgres.baskets(["ab"]), "\ncommit;", meanwhile).result().run_id == 2
    assert postgres.rules() == sorted(AB * 2)


def test_a_locked_source_gives_75(market, cli):
    with market.connect() as loader:
        loader.execute("begin; lock table lines")
        status, _, message = cli(*market.arguments("--wait", 0))
    assert status == 75 and "--wait" in message


@pytest.mark.parametrize("moment", ["to stdout", 'sqlmine_store_rules" (', "\ncommit;"])
def test_a_dropped_connection_leaves_the_last_results(market, moment):
    with pytest.raises(sqlmine.Error, match=r"connection to .* was lost"):
        mine_and(market, moment, lambda: market.sql(f"select pg_terminate_backend(pid, 10000) {OURS}"), keep=1)
    assert market.rules() == AB


def test_a_restart_while_storing_leaves_the_last_results_and_one_in_a_pass_costs_nothing(market, server):
    with pytest.raises(sqlmine.Error, match="was lost"):
        mine_and(market, "\ncommit;", lambda: server.control("restart", "immediate"), keep=1)
    assert market.rules() == AB
    mine_and(market, "Pass 2", lambda: server.control("restart"))
    assert market.rules() == XY


def test_a_server_that_is_down_is_one_message(market, server, cli):
    server.control("stop")
    try:
        status, _, message = cli("run", market.jobs())
    finally:
        server.control("start")
    assert status == 1 and f"Cannot connect to {market.path}" in message and "refused" in message


@contextmanager
def frozen(pids):
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


@pytest.mark.parametrize("answers", [True, False], ids=["a slow query", "a silent server"])
def test_ctrl_c_ends_the_run_and_its_query(market, answers):
    """The promise is a second. Five allow for a busy machine, and are far from the query's ten minutes."""
    line = [*COMMAND, *market.arguments("--where", "pg_sleep(600) is not null")]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: market.sql(f"select 1 {OURS} and wait_event = 'PgSleep'"))
            with frozen([] if answers else market.column(f"select pid {OURS}")):
                process.send_signal(signal.SIGINT)
                assert (process.wait(5), process.stderr.read().strip()) == (130, "Interrupted.")
        finally:
            process.kill()
    eventually(lambda: not market.sql(f"select 1 {OURS}"))
    assert market.rules() == AB
