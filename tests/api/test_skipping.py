"""A job is skipped when nothing that its result depends on has changed, and only then."""

import pytest
from markets import KINDS, Market

import sqlmine

COLUMNS = "basket integer, item text, store text, aisle text, day text, price integer"
ROWS = [
    (1, "a", "north", "x", "2026-01-05", 1),
    (1, "b", "north", "y", "2026-01-05", 2),
    (2, "c", "south", "x", "2026-01-06", 3),
    (2, "d", "south", "y", "2026-01-06", 4),
    (3, "e", "south", "y", "2025-01-01", 5),
]
FACTS = {"by": "store", "category": "aisle", "time": "day", "since": "2026-01-01"}


@pytest.fixture(params=KINDS)
def market(request, tmp_path):
    return Market(tmp_path, request.param).table("lines", COLUMNS, ROWS)


def status(file, **options):
    (outcome,) = sqlmine.run(file, **options)
    return outcome.status


def test_a_skip_adds_no_run_and_moves_checked_at(market, cli):
    file, query = market.jobs(), "select run_id, finished_at, checked_at from sqlmine_runs"
    (first,) = sqlmine.run(file)
    ((_, finished, checked),) = market.sql(query)
    (second,) = sqlmine.run(file)
    assert (second.status, second.run.run_id, second.run.rule_count, second.run.basket_count) == ("skipped", 1, 4, 3)
    assert first.status == "succeeded" and len(second.run.rules()) == 4
    ((_, still_finished, checked_again),) = market.sql(query)
    assert finished == checked == still_finished < checked_again
    assert "skipped" in cli("run", file)[2]
    assert cli("run", file, "--force")[0] == 0
    assert sorted(market.column(query)) == [1, 2]
    assert status(file) == "skipped"


def test_each_change_that_could_alter_the_result_is_noticed(market):
    changes = [
        "update lines set basket = 3 - basket where item in ('b', 'd')",
        "update lines set item = case item when 'a' then 'c' when 'c' then 'a' else item end",
        "update lines set item = 'A' where item = 'a'",
        "update lines set item = 'A ' where item = 'A'",
        "update lines set store = case store when 'north' then 'south' else 'north' end",
        "update lines set store = upper(store)",
        "update lines set aisle = case aisle when 'x' then 'y' else 'x' end",
        "update lines set aisle = upper(aisle)",
        "update lines set day = case item when 'e' then '2026-01-05' when 'b' then '2025-01-01' else day end",
        "insert into lines values (9, null, 'north', null, '2026-02-01', 1)",
        "insert into lines select 8, 'z', 'north', 'x', '2026-02-01', 1 from (select 1 union all select 2)",
        "update lines set item = 'y' where item = 'z'",  # two equal rows change together
        "delete from lines where basket = 8",
    ]
    file = market.table("lines", COLUMNS.replace("text", "text collate nocase"), ROWS).jobs(daily=FACTS)
    assert [status(file), status(file)] == ["succeeded", "skipped"]
    for change in changes:
        market.sql(change)
        assert status(file) == "succeeded", change


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([(1, 2), (1, 3)], [(2, 1), (3, 1)]),
        ([(1, 1), (2, 2)], [(1, 2), (2, 1)]),
        ([(1, 1), (1, 2), (2, 3), (2, 4)], [(1, 1), (1, 3), (2, 2), (2, 4)]),
        ([(1, 0), (1, 2)], [(1, None), (1, 2)]),
        ([(1, -1)], [(1, 2**32 - 1)]),
    ],
)
def test_changes_among_numbers_are_noticed(market, before, after):
    for rows in (before, after):
        assert status(market.table("lines", "basket bigint, item bigint", rows).jobs()) == "succeeded"


def test_a_change_in_a_wide_table_without_keys_is_noticed(market):
    file = market.jobs()
    file.write_text(file.read_text().replace('basket = "basket"', 'split = ","'))
    seen = [status(file) for items in (["a,b", "c,d"], ["a,b", "c,d"], ["a,c", "b,d"]) if market.baskets([items])]
    assert seen == ["succeeded", "skipped", "succeeded"]
    assert market.rules() == ["a => c", "b => d", "c => a", "d => b"]


def test_what_the_result_does_not_depend_on_is_no_change(market):
    file = market.jobs(daily=FACTS | {"where": "price < 100"})
    status(file)
    more = [(4, "a", "north", "x", "2020-01-01", 1), (5, "a", "north", "x", "2026-01-05", 100)]
    market.table("lines", COLUMNS, [*reversed(ROWS), *more]).sql("update lines set price = price + 1")
    assert status(file) == "skipped"


def test_other_options_or_another_version_are_a_change(market, monkeypatch):
    status(market.jobs())
    for keys in ({"min_confidence": 0.5}, {"min_confidence": 0.5, "exclude": "a"}, {"into": "flat"}, {}):
        assert status(market.jobs(daily=keys)) == "succeeded"
    monkeypatch.setattr("sqlmine.api.mining.VERSION", "99.0")
    assert [status(market.jobs()), status(market.jobs())] == ["succeeded", "skipped"]


def test_a_run_by_hand_in_between_is_not_taken_for_the_jobs_own(market):
    status(market.jobs())
    market.mine(job="daily", min_count=2)
    assert status(market.jobs()) == "succeeded" and len(market.rules()) == 4


@pytest.mark.parametrize("lost", ["table flat", "view sqlmine_rules", "view sqlmine_rule_history"])
def test_what_was_dropped_comes_back(market, lost):
    file = market.jobs(daily={"into": "flat"})
    assert [status(file), status(file)] == ["succeeded", "skipped"]
    market.sql(f"drop {lost}")
    assert status(file) == "succeeded"
    assert market.value(f"select count(distinct rule) from {lost.split()[1]}") == 4


def test_a_file_of_data_is_skipped_until_it_changes_or_the_output_goes(market, tmp_path):
    lines, store = tmp_path / "lines.csv", Market(tmp_path, market.kind, "rules")
    file = market.jobs(daily={"database": lines.name, "output": store.path.name, "query": "select * from lines"})
    seen = [status(file) for item in "bbc" if lines.write_text(f"basket,item\n1,a\n1,{item}\n")]
    store.path.unlink()
    assert [*seen, status(file)] == ["succeeded", "skipped", "succeeded", "succeeded"]
    assert store.rules() == ["a => c", "c => a"]


def test_a_broken_load_fails_each_time_until_it_is_mended_or_forced(market, cli):
    file = market.jobs()
    status(file)
    checked = market.value("select checked_at from sqlmine_runs")
    market.sql("delete from lines")
    assert [cli("run", file)[0] for _ in range(6)] == [1] * 6
    assert len(market.rules()) == 4 and market.value("select max(checked_at) from sqlmine_runs") == checked
    assert market.value("select count(*) from sqlmine_runs where status = 'failed'") == 5
    market.table("lines", COLUMNS, ROWS)
    assert status(file) == "skipped"
    market.sql("delete from lines")
    assert [status(file, force=True), status(file)] == ["succeeded", "skipped"] and market.rules() == []


def test_options_that_only_say_how_a_run_goes_are_not_compared(market):
    assert status(market.jobs()) == "succeeded"
    assert status(market.jobs('threads = 1\nwait = 5\nmemory_limit = "1GB"')) == "skipped"
