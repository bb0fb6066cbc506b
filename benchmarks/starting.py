"""Times starting up, and what a second core gains."""

import argparse
from functools import partial

from timing import header, medians, row, timed
from workloads import DATA, PUBLIC, TENTH, Workload, mine

THREE_BASKETS = Workload("three", 1, "0.5", lambda: "select range // 2 as basket, range % 3 as item from range(6)")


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    starting(5 * repeats)
    cores(repeats)


if __name__ == "__main__":
    main()
