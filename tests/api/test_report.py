"""Writing a report: where it may go, the job key, and the export for graph tools. tests/page/ looks at the page."""

import errno
import io
import os
import subprocess
import sys
from xml.etree import ElementTree

import duckdb
import pytest
from markets import KINDS, Market
from pages import HOSTILE, SHOP, expected

import sqlmine


@pytest.fixture
def market(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Market(tmp_path, "duckdb").baskets(["ab", "ab", "c"])


def test_the_command_replaces_a_page_and_keeps_its_mode(market, cli, tmp_path):
    market.mine(min_count=1)
    page = tmp_path / "rules.html"
    page.touch(0o640)
    status, printed, said = cli("report", market.path, "--output", "rules.html", "--limit", 1)
    assert (status, printed) == (0, "") and "with 1 rule from run 1" in said and "leaves out 1 more" in said
    assert page.read_text(encoding="utf-8").lstrip().startswith("<!doctype html>")
    assert page.stat().st_mode & 0o777 == 0o640
    assert {each.name for each in tmp_path.iterdir()} == {"rules.html", "shop.duckdb"}


def test_an_open_connection_is_left_as_it_was(tmp_path):
    with duckdb.connect() as connection:
        connection.execute("create table t as select ['a', 'b'] as items")
        sqlmine.mine(connection, "t", item="items", min_count=1)
        tables = connection.sql("show all tables").fetchall()
        assert sqlmine.report(connection, output=tmp_path / "rules.html").rule_count == 2
        assert connection.sql("show all tables").fetchall() == tables


@pytest.mark.parametrize(
    ("output", "why"),
    [
        (None, "--output rules.html"),
        ("shop.duckdb", "is a database"),
        ("link.html", "is a database"),
        ("sqlite.html", "is a database"),
        ("orders.csv", "End its name with .html"),
        ("missing/rules.html", "There is no folder"),
        (".", "is a folder"),
    ],
)
def test_a_wrong_output_is_refused_and_nothing_is_touched(market, cli, tmp_path, output, why):
    market.mine(min_count=1)
    (tmp_path / "link.html").symlink_to(market.path)
    Market(tmp_path, "sqlite").baskets(["a"]).path.rename("sqlite.html")
    (tmp_path / "orders.csv").write_text("basket,item\n")
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    status, _, said = cli("report", market.path, *(["--output", output] if output else []))
    assert status == 2 and why in said
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before


def test_a_full_disk_leaves_the_old_page(market, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    market.mine(min_count=1)
    (tmp_path / "rules.html").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(sqlmine.Error, match="No space left"):
        sqlmine.report(market.path, output="rules.html")
    assert (tmp_path / "rules.html").read_text() == "old"
    assert {each.name for each in tmp_path.iterdir()} == {"rules.html", "shop.duckdb"}


def test_without_plotly_the_command_and_a_check_say_how_to_get_it(market, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    file = market.jobs(daily={"report": "rules.html"})
    for arguments in (("report", market.path, "--output", "rules.html"), ("run", file, "--check")):
        status, _, said = cli(*arguments)
        assert status == 2 and "pip install plotly" in said


def test_mining_loads_nothing_of_the_report(market):
    code = "import sys; from sqlmine.commands.main import run; assert not run(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, *market.arguments()], capture_output=True, text=True, check=True)
    assert "sqlmine.api.mining" in done.stdout.split()
    assert not {"plotly", "sqlmine.page", "sqlmine.api.reporting"} & set(done.stdout.split())


@pytest.mark.parametrize("kind", KINDS)
def test_a_job_writes_its_page_after_a_run_and_mends_it_after_a_skip(tmp_path, cli, kind):
    market, page = Market(tmp_path, kind).baskets(["ab", "ab", "c"]), tmp_path / "rules.html"
    file = market.jobs(daily={"report": "rules.html"}, other={})

    def ran():
        (outcome,) = sqlmine.run(file, "daily")
        return outcome.status, outcome.report and outcome.report.rule_count

    assert f"Wrote {page}, with 2 rules" in cli("run", file)[2]
    assert ran() == ("skipped", None)
    page.unlink()
    assert ran() == ("skipped", 2) and page.exists()
    os.utime(page, (0, 0))
    assert ran() == ("skipped", 2)
    market.baskets(["abc"])
    assert ran() == ("succeeded", 9)
    file = market.jobs('report = { output = "rules.html", limit = 4 }')
    assert ran() == ("skipped", 4)


def test_a_page_that_cannot_be_written_fails_the_job_but_its_rules_stay(market, tmp_path):
    file = market.jobs('report = { output = "site/rules.html", limit = 1 }')
    with pytest.raises(sqlmine.JobsError, match="There is no folder"):
        sqlmine.run(file)
    assert market.rules() == ["a => b", "b => a"]
    (tmp_path / "site").mkdir()
    (outcome,) = sqlmine.run(file)
    assert (outcome.status, outcome.report.rule_count, outcome.report.left_out) == ("skipped", 1, 1)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("report = true", "report must be a path"),
        ("report = { limit = 5 }", 'output = "rules.html"'),
        ('report = { output = "a.html", limt = 5 }', 'Did you mean "limit"'),
        ('report = { output = "a.html", limit = 0 }', ": limit must be a whole number"),
        ('report = { output = "a.html", job = "other" }', "its own job"),
        ('report = "a.html"\n[jobs.other]\nreport = "./a.html"', "replace the report of [jobs.daily]"),
    ],
)
def test_a_wrong_key_stops_the_file_before_any_job(market, cli, keys, why):
    status, _, said = cli("run", market.jobs(keys))
    assert status == 2 and why in said
    assert market.names() == {"lines"}


def graph(text):
    """Each rule node's attributes, by its two sides as the edges give them."""
    root = ElementTree.fromstring(text)
    declared = {key.get("id") for key in root.findall("{*}key")}
    assert {data.get("key") for data in root.findall(".//{*}data")} <= declared
    nodes = {node.get("id"): {data.get("key"): data.text for data in node} for node in root.findall(".//{*}node")}
    edges = [(edge.get("source"), edge.get("target")) for edge in root.findall(".//{*}edge")]
    return {
        (
            frozenset(nodes[source]["label"] for source, target in edges if target == name),
            frozenset(nodes[target]["label"] for source, target in edges if source == name),
        ): node
        for name, node in nodes.items()
        if node["kind"] == "rule"
    }


@pytest.mark.parametrize("kind", KINDS)
def test_graphml_has_each_rule_with_its_items_and_measures(tmp_path, cli, kind):
    baskets = [*SHOP, *[[name, "two\r\n\tlines"] for name in HOSTILE] * 3]
    market = Market(tmp_path, kind).baskets(baskets)
    market.mine(min_count=3, max_consequent=2)
    status, printed, _ = cli("rules", market.path, "--format", "graphml")
    found, rules = graph(printed), expected(baskets, max_consequent=2)
    assert status == 0 and found.keys() == rules.keys()
    for name in ("count", "confidence", "lift", "conviction"):
        values = {key: float(node[name]) if name in node else None for key, node in found.items()}
        assert values == pytest.approx({key: rule[name] for key, rule in rules.items()})


def test_graphml_is_always_well_formed_and_only_for_rules(market, cli):
    run = market.baskets([["a\x07b", "c"]]).mine(min_count=1)
    exported = cli("rules", market.path, "--consequent", "c", "--format", "graphml")[1]
    assert graph(exported).keys() == {(frozenset(["a\ufffdb"]), frozenset("c"))}
    assert graph(cli("rules", market.path, "--min-lift", 9, "--format", "graphml")[1]) == {}
    assert cli("itemsets", market.path, "--format", "graphml")[0] == 2
    with pytest.raises(sqlmine.UsageError, match="Only rules"):
        run.itemsets().write(io.BytesIO(), "graphml")
