import os

import pytest

pytest.register_assert_rewrite("shops", "tables")

import servers  # noqa: E402
from markets import Market  # noqa: E402
from server_markets import POSTGRES, STORES, ServerMarket  # noqa: E402
from shops import Shop  # noqa: E402

from sqlmine.commands.main import run  # noqa: E402
from sqlmine.counting import tuning  # noqa: E402

NO_PROGRAMS = ("SQLMINE_DATA", "/dev/full")  # what a test may go without, even under --skip-no-program


def pytest_addoption(parser):
    parser.addoption("--skip-no-program", action="store_true", help="fail a test that lacks a program or a library")


def pytest_configure(config):
    config.addinivalue_line("markers", "postgres: starts a PostgreSQL server")
    config.pluginmanager.register(Skips(config.getoption("--skip-no-program")))


class Skips:
    def __init__(self, are_failures):
        self.are_failures = are_failures

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self):
        return self.judged((yield))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_make_collect_report(self):
        return self.judged((yield))

    def judged(self, report):
        if self.are_failures and report.skipped and not hasattr(report, "wasxfail"):
            reason = report.longrepr[2]
            if not any(words in reason for words in NO_PROGRAMS):
                report.outcome, report.longrepr = "failed", f"{reason}. Install it, or run `make test`."
        return report


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and (reason := servers.what_is_missing()):
        pytest.skip(reason)


@pytest.fixture(scope="session")
def server():
    """The developer's own PG* variables and password file are out of sight. Its time zone is not UTC."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        with servers.running(fsync="off", timezone="Asia/Tokyo", wal_level="logical") as started:
            patch.setenv("PGPASSFILE", str(started.password_file))
            yield started


@pytest.fixture
def address(server):
    """Of a new, empty database."""
    with server.database() as new:
        yield new


@pytest.fixture
def postgres(address, tmp_path):
    return ServerMarket(tmp_path, address)


@pytest.fixture(params=STORES)
def any_market(request, tmp_path):
    """An empty database of each kind."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else Market(tmp_path, request.param)


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "shop.duckdb")


@pytest.fixture
def cli(capfd):
    """Runs the command line in this process. Gives its status, standard output and standard error."""

    def call(*arguments):
        status = run(list(map(str, arguments)))
        return status, *capfd.readouterr()

    return call


@pytest.fixture
def force(monkeypatch):
    """Overrides the sizes at which counting changes method."""
    return lambda **sizes: monkeypatch.setattr(tuning, "TUNING", tuning.Tuning(**sizes))


@pytest.fixture(params=["duckdb", POSTGRES])
def any_shop(request, tmp_path):
    """An empty database of each kind that has lists and schemas."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else Shop(tmp_path / "shop.duckdb")


@pytest.fixture
def database(any_market):
    """The path of a file of each kind, not yet made, and the address of an empty database."""
    return any_market.path
