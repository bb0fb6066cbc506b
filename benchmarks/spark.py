"""Times sqlmine beside MLlib's FPGrowth in one Spark session. Each reads the same Parquet and writes its rules out."""

import argparse
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import DataFrame, SparkSession, functions
from timing import header, medians, row
from workloads import DATA, LARGE, PUBLIC, Workload

import sqlmine

WORKLOADS = {each.data: each for each in (*PUBLIC, LARGE) if each.data in ("retail", "chess", "large")}
Miner = Callable[[DataFrame, Workload, Path], int]


def ours(lines: DataFrame, workload: Workload, folder: Path) -> int:
    thresholds = {"min_count": workload.min_count, "min_confidence": workload.min_confidence}
    return sqlmine.mine(lines, basket="basket", item="item", output=folder / "rules.duckdb", **thresholds).rule_count


def mllib(lines: DataFrame, workload: Workload, folder: Path) -> int:
    spark = lines.sparkSession
    baskets = lines.groupBy("basket").agg(functions.collect_set("item").alias("items")).cache()
    support = (workload.min_count - 0.5) / baskets.count()  # it rounds the count up
    miner = FPGrowth(minSupport=support, minConfidence=float(workload.min_confidence))
    model = miner.setNumPartitions(int(spark.conf.get("spark.sql.shuffle.partitions"))).fit(baskets)
    model.freqItemsets.cache()  # the rules read them twice
    model.associationRules.write.parquet(str(folder / "rules"))
    spark.catalog.clearCache()
    return spark.read.parquet(str(folder / "rules")).count()


def measured(miner: Miner, lines: DataFrame, workload: Workload) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        rules = miner(lines, workload, Path(folder))
        return time.perf_counter() - started, rules


def capped(lines: DataFrame, workload: Workload, seconds: float) -> tuple[float, int | None]:
    """FPGrowth, which gives no rules if it is stopped."""
    timer = threading.Timer(seconds, lines.sparkSession.sparkContext.cancelAllJobs)
    started = time.perf_counter()
    timer.start()
    try:
        return measured(mllib, lines, workload)
    except Py4JError, PySparkException:
        if time.perf_counter() - started < seconds:
            raise
        return seconds, None
    finally:
        timer.cancel()


def lines_of(spark: SparkSession, workload: Workload) -> DataFrame:
    path = workload.database().with_suffix(".parquet")
    if not path.exists():
        with duckdb.connect(workload.database(), read_only=True) as db:
            db.table("lines").write_parquet(str(path))
    return spark.read.parquet(str(path.resolve()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help=f"any of {', '.join(WORKLOADS)}; by default all")
    parser.add_argument("--repeats", type=int, default=3, help="with 3 or more, the median leaves out a cold start")
    parser.add_argument("--cap", type=float, default=3, help="on large, stop FPGrowth at this many times our time")
    parser.add_argument("--master", default="local[*]")
    parser.add_argument("--memory", default="8g", help="of the driver")
    parser.add_argument("--partitions", type=int, default=4 * (os.cpu_count() or 1), help="of each shuffle")
    chosen = parser.parse_args()
    available = list(WORKLOADS) if DATA else [LARGE.data]
    if set(chosen.only) - set(available):
        parser.error(f"choose among {', '.join(available)}. The public data needs SQLMINE_DATA.")

    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    settings = {"spark.driver.memory": chosen.memory, "spark.sql.shuffle.partitions": chosen.partitions}
    settings |= {"spark.ui.enabled": False, "spark.ui.showConsoleProgress": False, "spark.log.level": "ERROR"}
    with SparkSession.builder.master(chosen.master).config(map=settings).getOrCreate() as spark:
        header("Workload", "Count", "Confidence", "Rules", "sqlmine", "FPGrowth", "Speed-up")
        for workload in map(WORKLOADS.get, chosen.only or available):
            lines = lines_of(spark, workload)
            if workload is LARGE:  # once, since the tasks of a stopped job may run on
                our_time, rules = measured(ours, lines, workload)
                their_time, their_rules = capped(lines, workload, chosen.cap * our_time)
            else:
                cases = [partial(measured, miner, lines, workload) for miner in (ours, mllib)]
                (our_time, rules), (their_time, their_rules) = medians(cases, chosen.repeats)
            if their_rules not in (rules, None):
                sys.exit(f"On {workload.data}, sqlmine found {rules} rules and FPGrowth {their_rules}.")
            facts = workload.data, f"{workload.min_count:,}", workload.min_confidence, f"{rules:,}"
            over = "over " if their_rules is None else ""
            row(*facts, f"{our_time:.1f} s", f"{over}{their_time:.1f} s", f"{over}{their_time / our_time:.2f}x")


if __name__ == "__main__":
    main()
