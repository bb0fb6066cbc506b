"""`runs`, `changes`, `drop` and the history views."""

import json
import random
from datetime import UTC, datetime

import pytest
from markets import KINDS, Market, item_set

import sqlmine

BEFORE = ["ab"] * 3 + ["a"] + ["cd"] * 2 + ["c"] * 2 + ["xy"] * 2
AFTER = ["ab"] * 2 + ["a"] * 2 + ["ef"] * 2 + ["e"] + ["xy"] * 2 + ["z"]
# Both have ten baskets. In order of the move in confidence, then in lift; x => y and y => x stay as they were.
CHANGES = [
    ("f => e", "new", 1, None, 10 / 3, None),
    ("d => c", "gone", None, 1, None, 2.5),
    ("e => f", "new", 2 / 3, None, 10 / 3, None),
    ("c => d", "gone", None, 0.5, None, 2.5),
    ("a => b", "changed", 0.5, 0.75, 2.5, 2.5),
]
MOVES = "change, confidence, previous_confidence, lift, previous_lift"


@pytest.fixture
def market(any_market):
    return any_market


@pytest.fixture(params=KINDS)
def in_file(request, tmp_path):
    return Market(tmp_path, request.param)


def fail(market, **options):
    with pytest.raises(sqlmine.LimitError):
        market.mine(min_count=1, max_itemsets=1, **options)


def test_runs_shows_options_counts_times_and_errors(market, cli):
    start = datetime.now(UTC).replace(tzinfo=None)
    market.baskets(BEFORE).mine(min_support="30%", exclude="x")
    fail(market, job="other")
    failed, good = sqlmine.runs(market.path)
    assert (good.run_id, good.job, good.status, good.error) == (1, "lines", "succeeded", None)
    assert (good.basket_count, good.min_count, good.itemset_count, good.rule_count) == (10, 3, 4, 2)
    assert json.loads(good.options).items() >= {"table": "lines", "min_support": "0.3", "exclude": ["x"]}.items()
    assert start <= good.started_at < good.finished_at <= failed.started_at < datetime.now(UTC).replace(tzinfo=None)
    assert good.seconds == pytest.approx((good.finished_at - good.started_at).total_seconds())
    assert (failed.status, failed.rule_count, failed.checked_at) == ("failed", None, None)
    assert "--max-itemsets" in failed.error
    assert [run.run_id for run in sqlmine.runs(market.path, limit=1)] == [2]
    assert [run["run_id"] for run in json.loads(cli("runs", market.path, "--job", "lines", "--format", "json")[1])] == [
        1
    ]
    status, printed, _ = cli("runs", market.path)
    assert status == 0 and len(printed.splitlines()) == 3 and "more than 1 itemsets" in printed
    assert cli("runs", market.path, "--job", "lnies")[0] == 2


def test_changes_are_against_the_last_good_run_of_the_same_job(market, cli):
    market.baskets(["pq"]).mine(min_count=1)
    market.baskets(BEFORE).mine(min_count=2)
    fail(market)
    market.baskets(["pq"]).mine(min_count=1, job="other")
    market.baskets(AFTER).mine(min_count=2)
    fail(market)
    rows = sqlmine.changes(market.path, job="lines")
    assert [(row.rule, *(getattr(row, name) for name in MOVES.split(", "))) for row in rows] == CHANGES
    in_view = market.sql(f"select antecedent, consequent, {MOVES} from sqlmine_rule_changes")
    assert sorted((f"{min(item_set(x))} => {min(item_set(y))}", *rest) for x, y, *rest in in_view) == sorted(CHANGES)
    status, printed, _ = cli("changes", market.path, "--job", "lines", "--limit", 2)
    assert status == 0 and [line[-6:] for line in printed.splitlines()[1:]] == ["f => e", "d => c"]
    assert cli("changes", market.path)[0] == 2


def test_a_limit_gives_the_first_changes_even_among_ties(in_file):
    in_file.baskets(["ab", "ab", "cd", "cd"]).mine(min_count=2)
    in_file.baskets(["ef", "ef", "gh", "gh"]).mine(min_count=2)
    every = [f"{x} => {y}" for x, y in ("ab", "ba", "cd", "dc", "ef", "fe", "gh", "hg")]
    for limit in (0, 1, 5, 9):
        assert [row.rule for row in sqlmine.changes(in_file.path, limit=limit)] == every[:limit]


def test_one_run_or_two_alike_have_no_changes(market, cli):
    market.baskets(BEFORE).mine(min_count=2)
    status, _, message = cli("changes", market.path)
    assert status == 0 and "Only one run" in message and market.sql("select * from sqlmine_rule_changes") == []
    market.baskets(BEFORE * 7).mine(min_count=2)
    assert "No rule has changed." in cli("changes", market.path)[2]
    market.baskets([*BEFORE, "z"]).mine(min_count=2)
    moves = {(row.change, row.confidence - row.previous_confidence) for row in sqlmine.changes(market.path)}
    assert moves == {("changed", 0)}  # only lift has moved


def test_changes_keep_segments_apart(market):
    for stores in (["north", None], ["south", None]):
        rows = [(store, 1, item) for store in stores for item in "ab"]
        market.table("lines", "store text, basket integer, item text", rows).mine(by="store", min_count=1)
    assert sorted((row.segment, row.change) for row in sqlmine.changes(market.path)) == (
        [("north", "gone")] * 2 + [("south", "new")] * 2
    )
    assert [row.change for row in sqlmine.changes(market.path, segment="north")] == ["gone"] * 2


def test_history_has_the_rules_of_each_kept_run(market):
    for others in range(1, 6):
        market.baskets(["ab"] + ["a"] * others).mine(min_count=1, keep=3)
        fail(market, keep=3)
    history = market.sql("select run_id, confidence from sqlmine_rule_history where rule = 'a => b' order by run_id")
    assert history == [(5, 1 / 4), (7, 1 / 5), (9, 1 / 6)]
    assert market.column("select run_id from sqlmine_runs order by run_id") == [5, 6, 7, 8, 9, 10]
    assert market.sql("select run_id, basket_count from sqlmine_segments") == [(9, 6)]
    assert market.rules() == ["a => b", "b => a"]


def test_drop_removes_one_job_whole_and_no_other(market, cli):
    market.baskets(["ab", "a"])
    for job in ("stays", "goes", "goes"):
        market.mine(min_count=1, job=job, into=f"flat_{job}").recommend(table="lines", basket="basket", item="item")
    fail(market, job="goes")
    names = market.names()
    status, _, message = cli("drop", market.path, "gose")
    assert status == 2 and 'Did you mean "goes"?' in message
    assert cli("drop", market.path, "goes")[0] == 0
    assert names - market.names() == {"flat_goes"}
    for name in market.names() - {"lines", "sqlmine_version", "sqlmine_rule_changes"}:
        if not name.startswith("sqlite_") and not name.endswith(("categories", "border", "terms")):
            assert market.column(f"select distinct run_id from {name}") == [1], name
    assert len(sqlmine.rules(market.path)) == 2


def test_drop_all_removes_everything_of_ours_and_nothing_else(market, cli):
    market.baskets(["ab"]).table("sqlmine_notes", "note text", [("mine",)]).table("alembic_version", "n text", [])
    market.sql("create view wanted as select * from lines")
    theirs = market.names()
    assert sqlmine.drop(market.path, all=True) == ()
    market.mine(min_count=1, into="flat", job="one")
    market.mine(min_count=1, into="taken_over", job="two")
    market.table("taken_over", "note text", [("mine",)]).sql("create table copied as select * from flat")
    for arguments in ((), ("one", "--all")):
        assert cli("drop", market.path, *arguments)[0] == 2
    assert sqlmine.drop(market.path, all=True) == ("one", "two")
    assert market.names() == theirs | {"taken_over", "copied"}
    assert market.value("select count(*) from wanted") == 2
    assert market.mine(min_count=1).run_id == 1 and len(market.rules()) == 2


def test_drop_all_leaves_a_users_table_with_one_of_our_names(market, cli):
    market.table("sqlmine_rules", "note text", [("mine",)])
    assert cli("drop", market.path, "--all")[0] == 1
    assert market.sql("select * from sqlmine_rules") == [("mine",)]


@pytest.mark.parametrize("arguments", [("runs",), ("changes",), ("drop", "lines"), ("recommend", "a")], ids=str)
def test_a_mistyped_path_or_a_database_without_results(market, cli, arguments):
    name, *rest = arguments
    if market.kind in KINDS:
        assert cli(name, market.path, *rest)[0] == 2 and not market.path.exists()
    status, _, message = cli(name, market.baskets(["ab"]).path, *rest)
    assert status == 1 and "no results" in message and market.names() == {"lines"}


def test_an_empty_table_on_a_jobs_first_run_makes_every_view(market, tmp_path, cli):
    full = Market(tmp_path, "duckdb", "full").baskets(["ab"])
    full.mine(min_count=1)
    assert cli("run", market.baskets([]).jobs())[0] == 0
    assert {name for name in market.names() if not name.startswith("sqlite_")} == full.names()
    for view in ("rules", "rule_history", "rule_changes", "recommendations", "itemsets", "pairs", "rule_items"):
        assert market.sql(f"select * from sqlmine_{view}") == []
    assert [cli(name, market.path)[0] for name in ("runs", "changes", "rules")] == [0, 0, 0]


def test_a_job_never_touches_the_users_table_or_a_read_only_file(in_file, cli):
    market = in_file
    market.baskets(["ab"]).table("flat", "note text", [("mine",)])
    status, _, message = cli("run", market.jobs(daily={"into": "flat"}))
    assert status == 1 and '"flat"' in message and market.sql("select * from flat") == [("mine",)]
    market.path.chmod(0o444)
    before = market.path.read_bytes()
    status, _, message = cli("run", market.jobs(daily={"where": "item is not null"}))
    assert status == 1 and "output" in message
    assert cli("drop", market.path, "--all")[0] == 1 and market.path.read_bytes() == before


def test_a_formula_stays_text_in_every_export(market, cli):
    market.baskets([["a", "b"]]).mine(min_count=1)
    market.baskets([["a", "=1+1"]]).mine(min_count=1)
    assert cli("recommend", market.path, "a", "--format", "csv")[1].splitlines()[1].startswith("'=1+1,")
    assert ",'=1+1 => a" in cli("changes", market.path, "--format", "csv")[1]
    assert json.loads(cli("recommend", market.path, "a", "--format", "jsonl")[1])["item"] == "=1+1"


@pytest.mark.slow
def test_the_file_stops_growing(in_file):
    market, dice = in_file, random.Random(0)
    market.baskets([dice.sample(range(90), 10) for _ in range(400)])
    file, sizes = market.jobs(daily={"max_length": 2, "into": "flat", "threads": 1}), []
    for _ in range(200):
        sqlmine.run(file, force=True)
        sizes.append(sum(each.stat().st_size for each in market.path.parent.glob("shop.*")))
    assert market.value("select count(*) from sqlmine_runs") == 5 and len(market.rules()) > 1000
    assert max(sizes[-10:]) <= 2 * sizes[9]
