"""Times each feature beside a plain run, as whole processes, and prints their table in docs/performance.md."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from timing import Timing, header, medians, row, timed
from workloads import COPY, DATA, LARGE, LONG, PUBLIC, TENTH, WORK, Workload, generated, mine, stored

Case = Callable[[], Timing]
Pair = tuple[str, Case, str, Case]  # a feature, and what it is compared with
SHOP = generated("million", 1_000_000)
JOB = """
database = "{}"
jobs.bench = {{table = "lines", basket = "basket", item = "item", min_count = {}, min_confidence = {}, quiet = true}}
"""


def plain(workload: Workload, count: int | None = None) -> tuple[str, Case]:
    count = count or workload.min_count
    return f"count {count:,}", partial(mine, workload, "--min-count", count)


def automatic() -> Iterator[Pair]:
    for workload in {each.data: each for each in (PUBLIC if DATA else [TENTH])}.values():
        mine(workload)
        count = stored("select min_count from sqlmine_runs")
        yield f"automatic support, {workload.data}", partial(mine, workload), *plain(workload, count)


def segments() -> Iterator[Pair]:
    split = replace(TENTH, data="split", query=lambda: f"select *, hash(basket) % 40 as shop from ({TENTH.query()})")
    by_shop = partial(mine, split, "--by", "shop", "--min-support", "0.1%")
    by_shop()
    itemsets = stored("select count(*) from sqlmine_itemsets where size > 1")
    mine(split, "--top-itemsets", itemsets)
    yield "40 segments, 3 million lines", by_shop, *plain(split, stored("select min_count from sqlmine_runs"))


def consequent() -> Iterator[Pair]:
    for workload in [*(PUBLIC[1:2] + PUBLIC[3:4] if DATA else ()), TENTH]:
        name, everything = plain(workload)
        everything()
        # The item with a rule whose count is nearest to five times the threshold.
        order = f"abs(consequent_count - {5 * workload.min_count}), consequent"
        item = stored(f"select consequent[1] from sqlmine_rules order by {order} limit 1")
        yield f"a rare --consequent, {workload.data}", partial(everything, "--consequent", item), name, everything


def scoring() -> Iterator[Pair]:
    name, mining = plain(SHOP)
    mining()
    rules = stored("select rule_count from sqlmine_runs")
    score = partial(timed, "-m", "sqlmine", "recommend", COPY, "--table", "lines", *LONG)
    yield f"scoring a million baskets by {rules:,} rules", score, name, mining


def skipping() -> Iterator[Pair]:
    file = WORK / "jobs.toml"
    file.write_text(JOB.format(LARGE.copy().name, LARGE.min_count, LARGE.min_confidence))
    job = partial(timed, "-m", "sqlmine", "run", file)
    job()
    yield "skipping 30 million lines", job, "--force", partial(job, "--force")


def main() -> None:
    features = {each.__name__: each for each in (automatic, segments, consequent, scoring, skipping)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help=f"some of {', '.join(features)}; by default all")
    parser.add_argument("--repeats", type=int, default=3)
    chosen = parser.parse_args()
    header("Feature", "Time and memory", "Beside a run with", "Its time and memory", "Ratio")
    for name in chosen.only or features:
        for feature, case, other, other_case in features[name]():
            timing, other_timing = medians([case, other_case], chosen.repeats)
            row(feature, timing, other, other_timing, f"{timing.seconds / other_timing.seconds:.2f}")


if __name__ == "__main__":
    main()
