"""--time, with --since, --until and --window."""

from datetime import UTC, date, datetime, timedelta, timezone

import duckdb
import pytest
from markets import KINDS, Market
from shops import COLUMNS, command

import sqlmine

MARCH = {"since": "2026-03-01", "until": "2026-04-01"}
# Just before March, its first moment, its last second, and just after it.
EDGES = [datetime(2026, month, 1, tzinfo=UTC) - timedelta(seconds=back) for month in (3, 4) for back in (1, 0)]
TOKYO, LIMA = timezone(timedelta(hours=9)), timezone(timedelta(hours=-5))
SPELLINGS = {
    "date": lambda moment: f"{moment:%Y-%m-%d}",
    "slashes": lambda moment: f"{moment:%Y/%m/%d}",
    "space": lambda moment: f"{moment:%Y-%m-%d %H:%M:%S}",
    "minutes": lambda moment: f" {moment:%Y-%m-%dT%H:%M} ",
    "Z": lambda moment: f"{moment:%Y-%m-%dT%H:%M:%S.%f}Z",
    "minutes and Z": lambda moment: f"{moment:%Y-%m-%dT%H:%M}Z",
    "east": lambda moment: moment.astimezone(TOKYO).isoformat(),
    "west": lambda moment: moment.astimezone(LIMA).isoformat(" "),
    "minutes and zone": lambda moment: moment.astimezone(TOKYO).isoformat(timespec="minutes"),
    "space and zone": lambda moment: f"{moment.astimezone(LIMA):%Y-%m-%d %H:%M:%S} -05:00",
    "epoch": lambda moment: int(moment.timestamp()),
    "epoch fraction": lambda moment: moment.timestamp() + 0.5,
}


def dated(folder, kind, type, values):
    """Item 0 has the first value, item 1 the second, and so on."""
    rows = [(number, str(number), value) for number, value in enumerate(values)]
    return Market(folder, kind).table("lines", f"basket integer, item text, sold {type}", rows)


def kept(market, **period):
    run = market.mine(min_count=1, time="sold", force=True, **period)
    items = sorted(map(int, market.counts()))
    assert run.basket_count == len(items)
    return items


@pytest.mark.parametrize(
    ("type", "spelling"),
    [
        ("date", "date"),
        *[(type, "space") for type in ("timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns")],
        *[("timestamptz", "east"), ("timestamptz", "west"), ("varchar", "east")],
        *[("bigint", "epoch"), ("double", "epoch fraction"), ("decimal(18, 3)", "epoch fraction")],
    ],
)
def test_since_is_inclusive_and_until_is_not(tmp_path, type, spelling):
    assert kept(dated(tmp_path, "duckdb", type, map(SPELLINGS[spelling], EDGES)), **MARCH) == [1, 2]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_sqlite_text_and_epoch_seconds(tmp_path, spelling):
    assert kept(dated(tmp_path, "sqlite", "", map(SPELLINGS[spelling], EDGES)), **MARCH) == [1, 2]


def test_one_sqlite_column_may_mix_them(tmp_path):
    values = [SPELLINGS[name](moment) for name in ("epoch", "east", "date") for moment in EDGES]
    assert kept(dated(tmp_path, "sqlite", "", values), **MARCH) == [1, 2, 5, 6, 9, 10]


@pytest.mark.parametrize(
    ("period", "items"),
    [
        ({"since": date(2026, 3, 1)}, [1, 2, 3]),
        ({"until": datetime(2026, 3, 31, 23, 59, 59)}, [0, 1]),
        ({"since": "2026-03-01T09:00+09:00", "until": EDGES[3].astimezone(LIMA)}, [1, 2]),
        ({"until": "2026-04-01", "window": "1 month"}, [1, 2]),
        ({"until": "2026-04-01", "window": "31d"}, [1, 2]),
        ({"until": "2026-04-01", "window": "30 days"}, [2]),
        ({"until": "2026-03-01", "window": "1 minute"}, [0]),
        ({"until": "2026-04-01", "window": "99999 years"}, [0, 1, 2]),
    ],
    ids=str,
)
def test_ways_to_give_a_period(tmp_path, period, items):
    assert kept(dated(tmp_path, "duckdb", "timestamp", map(SPELLINGS["space"], EDGES)), **period) == items


@pytest.mark.parametrize(("kind", "type"), [("duckdb", "timestamp"), ("duckdb", "timestamptz"), ("sqlite", "text")])
def test_a_window_ends_now_whatever_the_machines_zone(tmp_path, monkeypatch, kind, type):
    moments = [datetime.now(UTC) - timedelta(hours=hours) for hours in (3, 1, -1)]
    market = dated(tmp_path, kind, type, map(SPELLINGS["west" if type == "timestamptz" else "space"], moments))
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    assert command(*market.arguments("--min-count", 1, "--time", "sold", "--window", "2 hours")).returncode == 0
    assert market.counts() == {"1": 1}


def test_a_callers_connection_keeps_its_zone(tmp_path):
    market = dated(tmp_path, "duckdb", "timestamptz", map(SPELLINGS["east"], EDGES))
    with duckdb.connect(market.path) as connection:
        connection.execute("set TimeZone = 'Asia/Tokyo'")
        run = sqlmine.mine(connection, "lines", min_count=1, time="sold", **COLUMNS | MARCH)
        assert sorted(each.items for each in run.itemsets()) == [["1"], ["2"]]
        assert connection.sql("select current_setting('TimeZone')").fetchall() == [("Asia/Tokyo",)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "value", ["soon", "03/04/2026", "2026-02-30", "2026-03-05 25:00", "20260305", "1772668800000", "2461105.5", "NaN"]
)
def test_a_value_that_is_no_date_is_shown_and_never_dropped(tmp_path, cli, kind, value):
    market = dated(tmp_path, kind, "text", ["2026-03-02", value])
    status, _, message = cli(*market.arguments("--time", "sold", "--since", "2026-03-01"))
    assert status == 1 and f'"{value}"' in message and '"sold"' in message
    assert market.names() == {"lines"}


@pytest.mark.parametrize(("type", "value"), [("time", "10:00"), ("boolean", "true"), ("date[]", "[2026-03-02]")])
def test_a_column_of_another_type_is_no_date(tmp_path, type, value):
    with pytest.raises(sqlmine.Error, match="no date"):
        kept(dated(tmp_path, "duckdb", type, [value]), **MARCH)


@pytest.mark.parametrize("kind", KINDS)
def test_lines_without_a_time_are_in_no_period_and_are_counted(tmp_path, kind):
    market = dated(tmp_path, kind, "text", ["2026-03-02", None, "", " "])
    run = market.mine(min_count=1, time="sold", until="2027-01-01")
    assert market.counts() == {"0": 1}
    assert any('"sold" is NULL or blank in them: 3.' in note for note in run.notes)


@pytest.mark.parametrize("kind", KINDS)
def test_a_period_filters_rows_and_not_baskets(tmp_path, kind):
    rows = [(1, "a", "2026-03-31"), (1, "b", "2026-03-31"), (1, "c", "2026-04-01"), (2, "d", "2026-03-31")]
    market = Market(tmp_path, kind).table("lines", "basket integer, item text, sold text", rows)
    market.mine(min_count=1, time="sold", where="item <> 'd'", **MARCH)
    assert market.counts() == {"a": 1, "b": 1, "a,b": 1}
