"""Job files: what they take, what they refuse, and what a run of them reports."""

import json
from dataclasses import fields

import pytest
from markets import KINDS, LINES, Market, toml

import sqlmine
from sqlmine.options import MineOptions

OFFERS = "select basket, item from sqlmine_recommendations order by basket, rank"


@pytest.fixture(params=KINDS)
def market(request, tmp_path):
    return Market(tmp_path, request.param).baskets(["ab", "ab", "ac"])


@pytest.fixture
def one(tmp_path):
    """For what does not depend on the kind of store."""
    return Market(tmp_path, "duckdb").baskets(["ab", "ab", "ac"])


def test_keys_at_the_top_are_defaults_that_a_job_may_replace(market):
    query = "select * from lines where item <> 'b'"
    file = market.jobs(plain={}, strict={"min_count": 2}, asked={"query": query}, automatic={"top_itemsets": 5})
    outcomes = sqlmine.run(file)
    assert [(each.job, each.status, each.run.min_count) for each in outcomes] == [
        ("plain", "succeeded", 1),
        ("strict", "succeeded", 2),
        ("asked", "succeeded", 1),
        ("automatic", "succeeded", 2),
    ]
    assert market.rules("job = 'plain'") == ["a => b", "a => c", "b => a", "c => a"]
    assert market.rules("job = 'strict'") == market.rules("job = 'automatic'") == ["a => b", "b => a"]
    assert market.rules("job = 'asked'") == ["a => c", "c => a"]


def test_only_the_named_jobs_run(one, cli):
    file = one.jobs(daily={}, weekly={}, monthly={})
    status, _, message = cli("run", file, "daily", "weakly")
    assert status == 2 and 'Did you mean "weekly"?' in message and one.names() == {"lines"}
    assert cli("run", file, "monthly", "daily", "monthly")[0] == 0
    assert one.column("select job from sqlmine_runs order by run_id") == ["monthly", "daily"]


def test_every_option_of_mine_is_a_key(one):
    for each in fields(MineOptions):
        with pytest.raises(sqlmine.UsageError, match=rf"\[jobs.daily\]: {each.name} must"):
            sqlmine.run(one.jobs(daily={each.name: ""}))


def test_dates_and_numbers_need_no_quotes(one):
    one.sql("create or replace table lines as select *, date '2026-01-01' + basket as day from lines")
    file = one.jobs('time = "day"\nsince = 2026-01-02\nuntil = 2026-01-03T01:00:00+02:00\nmin_confidence = 0.07\n')
    sqlmine.run(file)
    assert one.counts() == {"a": 1, "b": 1, "a,b": 1}
    assert json.loads(one.value("select options from sqlmine_runs"))["min_confidence"] == "0.07"


@pytest.mark.parametrize("folder", ["etc", "odd [1] ${HOME}"])
def test_paths_are_relative_to_the_file(tmp_path, monkeypatch, folder):
    (tmp_path / folder / "data").mkdir(parents=True)
    (tmp_path / folder / "data/lines.csv").write_text("basket,item\n1,a\n1,b\n")
    keys = toml(database="data/lines.csv", output="sqlite:///../shop.sqlite", basket="basket", item="item", min_count=1)
    (tmp_path / folder / "jobs.toml").write_text(f"[jobs.daily]\n{keys}")
    monkeypatch.chdir(tmp_path)
    sqlmine.run(f"{folder}/jobs.toml")
    assert Market(tmp_path, "sqlite").rules() == ["a => b", "b => a"]


def test_an_address_reads_the_environment(market, cli, monkeypatch):
    file = market.jobs(first={}, daily={"database": "${SHOP_FOLDER}/shop.${SHOP_KIND}"})
    monkeypatch.setenv("SHOP_FOLDER", str(market.path.parent))
    status, _, message = cli("run", file)
    assert status == 2 and "SHOP_KIND" in message and market.names() == {"lines"}
    monkeypatch.setenv("SHOP_KIND", market.kind)
    assert cli("run", file, "daily")[0] == 0
    assert len(market.rules("job = 'daily'")) == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[jobs.b]\nmin_suport = 0.1", 'Did you mean "min_support"?'),
        ("[jobs.b]\nmin-support = 0.1", 'Did you mean "min_support"?'),
        ("[jobs.b]\nmin_support = 50", "50%"),
        ("[jobs.b]\nwindow = '3 days'", "time names the column"),
        ("[jobs.b]\nquiet = 'yes'", "quiet must be"),
        ("[jobs.b]\ntable = 'lines'\nquery = 'select 1'", "table"),
        ("[jobs.b]\ntable = 3", "table"),
        ("[jobs.b]\ndatabase = 3", "database"),
        ("[jobs.b]\ninto = 'sqlmine_x'", "into"),
        ("[jobs.b]\njob = 'daily'", "[jobs.daily]"),
        ("[jobs.b]\njob = 'daily'\ndatabase = 'duckdb:///sub/../shop.duckdb'", "[jobs.daily]"),
        ("[jobs.b]\nrecommend = 'carts'", "recommend"),
        ("[jobs.b.recommend]\ntable = 'carts'\nlimt = 3", 'Did you mean "limit"?'),
        ("[job.b]\ntable = 'lines'", '"job'),
        ("[jobs.b]\ntable = lines", "line 8"),
        ("[jobs.daily]", "TOML"),
    ],
)
def test_the_whole_file_is_checked_before_anything_runs(one, cli, text, words):
    status, printed, message = cli("run", one.jobs(text + "\n"))
    assert (status, printed) == (2, "") and "jobs.toml" in message and words in message
    assert one.names() == {"lines"}


@pytest.mark.parametrize(
    "content", [None, b"", b"\xff\xfe", b"jobs = 3", b"[[jobs]]", b"[jobs.a]", b"databse = 'x'\n[jobs.a]"]
)
def test_a_file_that_holds_no_job_is_a_wrong_call(tmp_path, cli, content):
    if content is not None:
        (tmp_path / "jobs.toml").write_bytes(content)
    status, _, message = cli("run", tmp_path / "jobs.toml")
    assert status == 2 and "jobs.toml" in message


def test_check_finds_tables_and_columns_and_writes_nothing(market, cli):
    before = market.path.read_bytes()
    assert cli("run", market.jobs(daily={}, other={"output": "new.duckdb"}), "--check")[0] == 0
    file = market.jobs(a={"table": "line"}, b={"item": "itme"}, c={}, d={"where": "nothing > 1"})
    status, printed, message = cli("run", file, "--check", "--format", "json")
    assert status == 2 and 'Did you mean "lines"?' in message and 'Did you mean "item"?' in message
    assert [each["status"] for each in json.loads(printed)] == ["failed", "failed", "checked", "failed"]
    assert market.path.read_bytes() == before and not market.path.with_name("new.duckdb").exists()


@pytest.mark.parametrize(("keys", "missing"), [({"table": "crats"}, "crats"), ({"table": "carts"}, "store")])
def test_check_covers_the_baskets_to_score(market, cli, keys, missing):
    market.baskets(["a"], "carts").sql("alter table lines add column store text")
    file = market.jobs(f"[jobs.daily.recommend]\n{toml(**keys)}", daily={"by": "store"})
    status, _, message = cli("run", file, "--check")
    assert status == 2 and missing in message


def test_one_failure_does_not_stop_the_others(market, cli):
    file = market.jobs(first={}, large={"max_itemsets": 1}, last={})
    status, printed, message = cli("run", file, "--format", "json")
    first, large, last = json.loads(printed)
    assert status == 1 and '"large" failed' in message
    assert first.keys() == large.keys() and "more than 1 itemsets" in large["error"]
    assert [each["status"] for each in (first, large, last)] == ["succeeded", "failed", "succeeded"]
    counts = {"run_id": 3, "basket_count": 3, "min_count": 1, "itemset_count": 5, "rule_count": 4, "error": None}
    assert last.items() >= counts.items()
    assert market.sql("select job, error from sqlmine_runs where status = 'failed'") == [("large", large["error"])]
    with pytest.raises(sqlmine.JobsError) as failure:
        sqlmine.run(file)
    assert [each.status for each in failure.value.outcomes] == ["skipped", "failed", "skipped"]


@pytest.mark.parametrize(
    "keys",
    [
        {"database": "missing.duckdb"},
        {"database": "."},
        {"database": "jobs.toml/x.duckdb"},
        {"database": "x" * 300 + ".duckdb"},
        {"output": "x" * 300 + ".duckdb"},
        {"output": "."},
        {"output": "jobs.toml"},
        {"query": "select from where"},
        {"where": "item::integer > 0"},
    ],
    ids=lambda keys: str(keys)[:40],
)
def test_no_kind_of_failure_stops_the_next_job(one, cli, keys):
    status, printed, _ = cli("run", one.jobs(broken=keys, last={}), "--format", "jsonl")
    assert status in (1, 2)
    assert [json.loads(line)["status"] for line in printed.splitlines()] == ["failed", "succeeded"]


def test_the_status_is_that_of_the_failures_if_they_agree(one, cli):
    file = one.jobs(good={}, wrong={"table": "nowhere"}, large={"max_rules": 1})
    assert [cli("run", file, *jobs)[0] for jobs in (["good"], ["good", "wrong"], ["large"], [])] == [0, 2, 1, 1]


def test_a_missing_table_on_a_first_run_is_in_the_history(market):
    with pytest.raises(sqlmine.JobsError):
        sqlmine.run(market.jobs(daily={"table": "nowhere"}))
    ((job, status, error),) = market.sql("select job, status, error from sqlmine_runs")
    assert (job, status) == ("daily", "failed") and "nowhere" in error


def test_quiet_prints_only_failures(one, cli):
    one.baskets([["Milk", "milk"]])  # so that there is a note
    assert cli("run", one.jobs(), "--quiet") == (0, "", "")
    assert cli("run", one.jobs(), "--quiet") == (0, "", "")
    assert cli("run", one.jobs(daily={"quiet": True}), "--force") == (0, "", "")
    status, printed, message = cli("run", one.jobs(), "--force")
    assert (status, printed) == (0, "") and "2 rules" in message and "--ignore-case" in message
    status, printed, message = cli("run", one.jobs(daily={}, bad={"table": "nowhere"}), "--quiet")
    assert (status, printed) == (2, "") and "nowhere" in message and "daily" not in message


def test_a_file_of_data_needs_an_output(tmp_path, cli):
    (tmp_path / "lines.csv").write_text("basket,item\n1,a\n")
    (tmp_path / "jobs.toml").write_text("[jobs.a]\n" + toml(database="lines.csv", **LINES | {"table": None}))
    status, _, message = cli("run", tmp_path / "jobs.toml")
    assert status == 2 and "output" in message


@pytest.mark.parametrize("output", [None, *KINDS])
def test_the_baskets_are_scored_after_each_run_and_each_skip(market, tmp_path, output):
    store = Market(tmp_path, output, "rules") if output else market
    recommend = "[jobs.daily.recommend]\n" + toml(table="carts", limit=1)
    file = market.baskets(["a", "c"], "carts").jobs(recommend, daily={"output": output and store.path.name, "keep": 1})
    assert sqlmine.run(file, check=True)[0].status == "checked"
    assert sqlmine.run(file)[0].scored.recommendation_count == 2
    assert store.sql(OFFERS) == [("0", "b"), ("1", "a")]
    market.baskets(["ab"], "carts")
    assert sqlmine.run(file)[0].status == "skipped"
    assert store.sql(OFFERS) == [("0", "c")]
    market.baskets(["ad"])
    assert sqlmine.run(file)[0].status == "succeeded"
    assert store.sql("select run_id, item from sqlmine_recommendations") == [(2, "d")]
    assert store.column("select run_id from sqlmine_runs") == [2]
    assert not output or market.names() == {"lines", "carts"}


def test_scoring_takes_the_jobs_segments_unless_one_is_named(one):
    one.sql("alter table lines add column store text default 'north'")
    one.table("carts", "basket integer, item text, store text", [(1, "c", "north"), (2, "c", "south")])
    for keys, baskets in (({}, ["1"]), ({"segment": "north"}, ["1", "2"])):
        sqlmine.run(one.jobs("[jobs.daily.recommend]\n" + toml(table="carts", **keys), daily={"by": "store"}))
        assert one.sql(OFFERS) == [(basket, "a") for basket in baskets]


def test_a_failure_to_score_fails_the_job_and_keeps_its_rules(market, cli):
    status, printed, _ = cli("run", market.jobs("[jobs.daily.recommend]\ntable = 'carts'\n"), "--format", "json")
    (summary,) = json.loads(printed)
    assert (status, summary["status"], summary["rule_count"]) == (2, "failed", 4) and "carts" in summary["error"]
    assert len(market.rules()) == 4
