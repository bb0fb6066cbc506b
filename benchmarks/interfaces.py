"""Times starting up, a second core, and reading many rules through each interface."""

import argparse
from dataclasses import replace
from functools import partial

from timing import header, medians, row, timed
from workloads import COPY, DATA, PUBLIC, TENTH, WORK, Workload, mine, stored

THREE_BASKETS = Workload("three", 1, "0.5", lambda: "select range // 2 as basket, range % 3 as item from range(6)")
CONNECT = {
    "DuckDB": "import duckdb; duckdb.connect({file!r}, read_only=True).execute({query!r}).fetchall()",
    "SQLite": "import sqlite3; sqlite3.connect({file!r}).execute({query!r}).fetchall()",
}


def starting(repeats: int) -> None:
    header("Process", "Time and memory")
    cases = {
        "`sqlmine --help`": partial(timed, "-m", "sqlmine", "--help"),
        "a job of three baskets": partial(mine, THREE_BASKETS, "--min-count", 1),
        "importing duckdb, SQLAlchemy and Jinja2": partial(timed, "-c", "import duckdb, sqlalchemy, jinja2"),
    }
    for name, timing in zip(cases, medians(list(cases.values()), repeats), strict=True):
        row(name, timing)


def cores(repeats: int) -> None:
    header("Workload", "One thread", "Two", "Speed-up")
    for workload in [TENTH, *(each for each in PUBLIC if DATA and each.data in ("journey", "mushroom"))]:
        cases = [partial(mine, workload, "--min-count", workload.min_count, "--threads", count) for count in (1, 2)]
        one, two = medians(cases, repeats)
        row(workload.data, one, two, f"{one.seconds / two.seconds:.2f}x")


def reading(repeats: int) -> None:
    """The item is the one on the right of the rule with the highest lift."""
    workload = next(each for each in PUBLIC if each.data == "mushroom") if DATA else replace(TENTH, min_confidence="0")
    files = {"DuckDB": str(COPY), "SQLite": str(WORK / "rules.sqlite")}
    (WORK / "rules.sqlite").unlink(missing_ok=True)
    mine(workload, "--min-count", workload.min_count, "--output", files["SQLite"])
    mine(workload, "--min-count", workload.min_count)
    item = stored("select consequent[1] from sqlmine_rules order by lift desc, rule_id limit 1")
    for_item = {"DuckDB": f"['{item}']", "SQLite": f"json_array('{item}')"}
    header(f"Of {stored('select rule_count from sqlmine_runs'):,} rules", "Store", "Command", "Python", "View")
    for store, file in files.items():
        tasks = {
            "the ten best by lift": ({"limit": 10}, "select rule, lift from sqlmine_rules order by lift desc limit 10"),
            "all for one consequent": (
                {"consequent": item},
                f"select rule, lift from sqlmine_rules where consequent = {for_item[store]}",
            ),
            "those not redundant": (
                {"hide_redundant": True},
                "select count(*) from sqlmine_rules where not is_redundant",
            ),
        }
        for task, (options, query) in tasks.items():
            [(name, value)] = options.items()
            arguments = [f"--{name.replace('_', '-')}", *([] if value is True else [value])]
            cases = [
                partial(timed, "-m", "sqlmine", "rules", file, "--format", "csv", *arguments),
                partial(timed, "-c", f"import sqlmine; sqlmine.rules({file!r}, **{options!r})"),
                partial(timed, "-c", CONNECT[store].format(file=file, query=query)),
            ]
            row(task, store, *(f"{timing.seconds:.2f} s" for timing in medians(cases, repeats)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    starting(5 * repeats)
    cores(repeats)
    reading(repeats)


if __name__ == "__main__":
    main()
