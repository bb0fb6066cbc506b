"""Times a run on PostgreSQL against the same on a DuckDB file plus a bare COPY out and in, and then the views.

It starts a server of its own, with PostgreSQL's default settings, as the tests do.
"""

import argparse
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from timing import header, medians, row, timed
from workloads import LONG, WORK, Workload, generated, mine, stored

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import servers

LINES = WORK / "postgres_lines.csv"
EXPORT = "import duckdb, sys; duckdb.connect(sys.argv[1], read_only=True).table('lines').write_csv(sys.argv[2])"
RESULTS = ("sqlmine_store_itemsets", "sqlmine_store_rules")
QUERIES = {
    "the ten highest lifts": "select * from sqlmine_rules order by lift desc limit 10",
    "a filter on a flag": "select count(*) from sqlmine_rules where not is_redundant",
    "the rules that lead to an item": "select * from sqlmine_rules where consequent = '{1}'",
    "the pairs of an item": "select * from sqlmine_pairs where item = '1'",
    "rules joined to their items": "select count(*) from sqlmine_rules join sqlmine_rule_items using (run_id, rule_id)",
    "the closed itemsets": "select count(*) from sqlmine_itemsets where is_closed",
    "the changes": "select count(*) from sqlmine_rule_changes",
}


def psql(address: str, *commands: str) -> float:
    """Gives the seconds."""
    line = [servers.programs() / "psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", *(f"-c{each}" for each in commands)]
    started = time.perf_counter()
    subprocess.run([*line, address], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def bare_copy(address: str) -> float:
    """The lines out to a file, and one run's results from files into tables without keys."""
    seconds = psql(address, rf"\copy lines to '{LINES}' csv")
    for table in RESULTS:
        newest = f"select * from {table} where run_id = (select max(run_id) from sqlmine_runs)"
        psql(address, rf"\copy ({newest}) to '{LINES}' csv", f"create table bare (like {table})")
        seconds += psql(address, rf"\copy bare from '{LINES}' csv")
        psql(address, "drop table bare")
    return seconds


def compare(address: servers.Address, workload: Workload, repeats: int) -> None:
    timed("-c", EXPORT, workload.database(), LINES)
    load = rf"\copy lines from '{LINES}' csv header"
    psql(address, "create table lines (basket bigint, item integer)", load, "vacuum analyze lines", "checkpoint")
    least = ("--min-count", workload.min_count)
    options = (*LONG, *least, "--min-confidence", workload.min_confidence, "--quiet")
    on_server = partial(timed, "-m", "sqlmine", "mine", address, "lines", *options)
    on_server()  # the first run also makes the store
    file, server, copy = medians([partial(mine, workload, *least), on_server, partial(bare_copy, address)], repeats)
    [(lines, rules)] = address.sql("select (select count(*) from lines), count(*) from sqlmine_rules")
    if rules != (expected := stored("select count(*) from sqlmine_rules")):
        sys.exit(f"PostgreSQL has {rules} rules, and the DuckDB file {expected}.")
    allowed = 2 * file.seconds + copy
    row(f"{lines:,}", f"{rules:,}", file, f"{copy:.2f} s", server, f"{server.seconds / allowed:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baskets", type=int, nargs="+", default=[100_000, 500_000], help="about ten lines each")
    parser.add_argument("--repeats", type=int, default=3)
    chosen = parser.parse_args()
    if reason := servers.what_is_missing():
        sys.exit(f"This benchmark {reason}.")
    # Autovacuum would make up for missing statistics, and take time from whichever case it met.
    with servers.running(autovacuum="off") as server:
        os.environ["PGPASSFILE"] = str(server.password_file)
        header("Lines", "Rules", "DuckDB file", "Bare COPY", "PostgreSQL", "Against twice the file plus COPY")
        for baskets in chosen.baskets:
            server.administer(f"create database shop_{baskets}")
            address = server.address(f"shop_{baskets}", "admin")
            compare(address, generated(f"postgres_{baskets}", baskets), chosen.repeats)
        header("Query, straight after the last run", "Time")
        for name, query in QUERIES.items():
            row(name, f"{medians([partial(psql, address, query)], chosen.repeats)[0]:.2f} s")
    LINES.unlink()


if __name__ == "__main__":
    main()
