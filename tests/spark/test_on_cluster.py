"""Runs on real Spark, against the oracle. Each takes many seconds, so each has many options."""

import random
from datetime import datetime

import oracle
import pytest
from algorithms import test_options_against_oracle as segmented
from clusters import SETTINGS, kill_an_executor, leaving_no_trace, needs_spark, wait_for_executors
from markets import toml
from shops import Shop, command
from tables import BASKETS, LINES, LONG, assert_as_oracle, counts

import sqlmine
from sqlmine.reporter import Reporter

pytestmark = [pytest.mark.spark, pytest.mark.slow, needs_spark]

ODD = "it's `a` \\ ${env:HOME} {x}"
TOGETHER = {
    "automatic support and constraints": (
        {"part_lines": 60},
        {"by": "shop", "top_itemsets": 8, "antecedent": ["b*", "ale"], "consequent": ["c*", "bun"], "exclude": ["a*"]},
    ),
    "categories and rule filters, all on the cluster": (
        {"exact_slots": 0, "most_slots": 7, "trusted_growth": 0, "local_joins": 0},
        {"by": "shop", "min_support": "0.1", "min_count": 2, "category": ["aisle", "floor"], "max_length": 4}
        | {"significance": "1", "min_lift": "1.1", "max_consequent": "all"},
    ),
    "automatic support, with the small passes joined on the driver": (
        {"local_joins": 40},
        {"by": "shop", "top_itemsets": 60},
    ),
}


class SparkShop(Shop):
    """Mines a copy of its table on Spark, and takes the results."""

    def __init__(self, path, spark):
        super().__init__(path)
        self.spark = spark

    def mine(self, **options):
        parquet = self.path.with_suffix(".parquet")
        self.sql(f"copy lines to '{parquet}'")
        self.spark.read.parquet(str(parquet)).repartition(2).createOrReplaceTempView("lines")
        return sqlmine.mine(self.spark, "lines", output=self.path, **LONG, **options)


class Saboteur(Reporter):
    def __init__(self, step, act):
        super().__init__()
        self.when, self.act, self.has_acted = step, act, False

    def step(self, text, *progress):
        if text.startswith(self.when) and not self.has_acted:
            self.has_acted = True
            self.act()


def frame(spark, rows, **types):
    """Through Arrow, which spares the executors a Python process."""
    import pyarrow

    columns = {name: pyarrow.array(cells) for name, cells in zip(types, zip(*rows, strict=True), strict=True)}
    made = spark.createDataFrame(pyarrow.table(list(columns.values()), [f"c{place}" for place in range(len(types))]))
    return made.select(*(made[place].cast(kind).alias(name) for place, (name, kind) in enumerate(types.items())))


def assert_counts(run, baskets, max_length):
    expected = oracle.frequent(baskets, run.min_count, max_length)
    assert run.basket_count == len(baskets)
    assert counts(run) == {",".join(sorted(items)): count for items, count in expected.items()}


@pytest.mark.parametrize("case", TOGETHER)
def test_options_together(spark, force, tmp_path, monkeypatch, case):
    sizes, options = TOGETHER[case]
    force(**sizes)
    monkeypatch.setattr("sqlmine.engine.spark._BATCH_ROWS", 40)
    segmented.assert_as_oracle(SparkShop(tmp_path / "shop.duckdb", spark), segmented.rows_of(random.Random(1)), options)


def test_a_run_outlives_an_executor_and_leaves_no_trace(spark, force):
    """Item 1 is in nearly every basket with item 0, so its covers take several blocks in each shard."""
    dice = random.Random(2)
    baskets = [["0", "1", *dice.sample("2345", dice.randint(0, 2))][dice.random() < 0.1 :] for _ in range(900)]
    rows = [(key // 30, key % 30, int(item)) for key, basket in enumerate(baskets) for item in basket]
    lines = frame(spark, rows, day="int", till="string", item="bigint").repartition(2).cache()
    lines.count()
    force(part_lines=1500, batch_pairs=2000)
    saboteur = Saboteur("Pass 3", lambda: kill_an_executor(spark))
    with leaving_no_trace(spark):
        run = sqlmine.mine(lines, basket=["day", "till"], item="item", min_count=20, reporter=saboteur)
    assert saboteur.has_acted
    assert_as_oracle(run, baskets)
    assert lines.storageLevel.useMemory
    lines.unpersist()
    wait_for_executors(spark)


def test_every_wide_layout_at_once_and_text_stays_text(spark):
    rows = [
        (" milk \\E.\u00a0caf\u00e9", ["Milk\\E.tea", None], 12345678.0, "Yes", 1, " ${a} ", ["x", " "]),
        ("milk\\E.cafe\u0301\\E.", None, float("nan"), "no", 2, "${a}", ["x"]),
        (None, [], 12345678.0, "1", 0, "", None),
        ("50%_\\", ["milk"], None, None, None, None, []),
        (None, None, None, None, None, None, None),
    ]
    types = {"text": "string", "list": "array<string>", "code": "double", ODD: "string", "a.b": "int"}
    data = frame(spark, rows, **types, size="string", tags="array<string>").repartition(2)
    layout = {"item": ["text", "list", "code"], "split": "\\E.", "one_hot": [ODD, "a.b"]}
    layout |= {"attributes": ["size", "tags"], "ignore_case": True, "exclude": ["*%_\\"]}
    shared = ["milk", "caf\u00e9", "a.b", "size=${a}", "tags=x"]
    baskets = [[*shared, "tea", "12345678.0", ODD], shared, ["12345678.0", ODD], ["milk"], []]
    assert_counts(sqlmine.mine(data, **layout, min_count=1, max_length=2), baskets, 2)


def test_lists_in_a_period_over_spark_connect(spark, tmp_path):
    times = ["2026-03-01", "2026/03/31 23:59:59", "2026-04-01 01:00:00+02:00", "1773000000", "2026-04-01", None]
    rows = [(key, basket, times[key % 6]) for key, basket in enumerate(BASKETS)]
    frame(spark, rows, basket="int", item="array<string>", at="string").write.saveAsTable("orders")
    address = f"sc://127.0.0.1:{spark.conf.get('spark.connect.grpc.binding.port')}"
    options = {"time": "at", "until": datetime(2026, 4, 1), "window": "1 month", "where": "basket div 36 = 0"}
    options |= {"output": tmp_path / "rules.sqlite", "top_itemsets": 25, "max_length": 3}
    run = sqlmine.mine(address, "default.orders", **LONG, **options)
    baskets = [basket for key, basket in enumerate(BASKETS[:36]) if key % 6 < 4]
    assert run.min_count == oracle.mined(baskets, top_itemsets=25, max_length=3)[0]
    assert_counts(run, baskets, 3)
    assert run.candidates  # they were sent over the connection


def test_the_command_line_starts_and_stops_its_own_spark(shop, tmp_path, monkeypatch):
    shop.lines(LINES).sql(f"copy lines to '{tmp_path}/lines.parquet'")
    (tmp_path / "spark-defaults.conf").write_text("".join(f"{name} {value}\n" for name, value in SETTINGS.items()))
    monkeypatch.setenv("SPARK_CONF_DIR", str(tmp_path))
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    source = ["--query", f"select * from parquet.`{tmp_path}/lines.parquet`;", "--basket", "basket", "--item", "item"]
    limits = ["--min-count", 2, "--max-length", 2]
    done = command("mine", "spark:local[1]", *source, *limits, "--output", shop.path, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    found = {frozenset(items): count for items, count in shop.sql("select items, count from sqlmine_itemsets")}
    assert found == oracle.frequent(BASKETS, 2, 2)


def test_a_refused_run_leaves_no_trace(spark):
    lines = frame(
        spark, [(key, int(item), "north") for key in range(3) for item in "1234"], b="int", i="int", s="string"
    )
    with leaving_no_trace(spark), pytest.raises(sqlmine.Error, match=r'(?s)more than 5 itemsets.*"north" \(3 baskets'):
        sqlmine.mine(lines, basket="b", item="i", by="s", min_count=1, max_itemsets=5)


def test_an_interrupted_run_leaves_no_trace(spark):
    class Impatient(Reporter):
        def tick(self):
            if spark.sparkContext.statusTracker().getActiveJobsIds():
                raise KeyboardInterrupt

    endless = spark.range(10**15).where("hash(id) = 0").selectExpr("id as basket", "id as item")
    with leaving_no_trace(spark), pytest.raises(KeyboardInterrupt):
        sqlmine.mine(endless, **LONG, reporter=Impatient())


def test_a_misread_layout_names_the_option_that_reads_it(spark):
    lines = frame(spark, [(1, "bread;milk"), (2, "bread")], basket="int", item="string")
    assert "--split ';'" in sqlmine.mine(lines, **LONG, min_count=2).notes[-1]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("sale", LONG, 'Spark has no table or view "sale". Did you mean "sales"?'),
        ("sales", LONG | {"item": "itme"}, 'sales has no column "itme". Did you mean "item"?'),
        ("sales", {}, "sqlmine.mine(data, 'sales', basket='basket', item='item')"),
        ("sales", LONG | {"where": "price > 1"}, "Spark cannot run sales with --where."),
        (None, LONG | {"query": "drop view sales"}, "Spark cannot run --query."),
        ("sales", LONG | {"antecedent": "bred"}, 'No item matches --antecedent "bred". Did you mean "bread"?'),
        ("sales", {"one_hot": "item", "where": "item = 'bread'"}, 'column "item" holds "bread"'),
    ],
)
def test_a_fault_gets_one_message(spark, capfd, table, options, message):
    frame(spark, LINES, basket="int", item="string").createOrReplaceTempView("sales")
    with leaving_no_trace(spark), pytest.raises(sqlmine.Error) as caught:
        sqlmine.mine(spark, table, **options)
    assert message in str(caught.value)
    assert "org.apache" not in str(caught.value) + capfd.readouterr().err


def test_a_query_knows_a_data_frame_as_data(spark):
    lines = frame(spark, LINES, basket="int", item="string")
    run = sqlmine.mine(lines, query="select * from data where basket < 0", **LONG, min_count=1)
    assert run.notes == ("No basket was found: there are no rows.",)


def test_a_job_is_skipped_until_its_rows_change(spark, tmp_path):
    keys = {"database": f"spark:{spark.sparkContext.master}", "table": "daily", "output": "rules.duckdb"}
    (file := tmp_path / "jobs.toml").write_text("[jobs.daily]\n" + toml(**keys, **LONG, min_count=1, max_length=1))
    statuses = []
    for last in (2, 2, 3):
        frame(spark, [(1, 1), (1, last)], basket="int", item="int").createOrReplaceTempView("daily")
        statuses += [outcome.status for outcome in sqlmine.run(file)]
    assert statuses == ["succeeded", "skipped", "succeeded"]


def test_another_master_is_refused_while_spark_runs(spark):
    with pytest.raises(sqlmine.Error, match="already runs Spark on local-cluster"):
        sqlmine.mine("spark:local[1]", "lines", **LONG)
