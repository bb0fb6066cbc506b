"""Times each algorithm, and --maximal, as whole processes, and prints the tables of docs/algorithms.md."""

import argparse
from dataclasses import replace
from functools import partial

from timing import Stopped, Timing, header, medians, row, timed
from workloads import DATA, PUBLIC, TENTH, WORK, Workload

ALGORITHMS = ("apriori", "pincer", "partition", "dic", "fp-growth")
SUMMARY = WORK / "summary.txt"
MINE = """
import pathlib, sqlmine
run = sqlmine.mine({file!r}, "lines", basket="basket", item="item", **{options!r})
pathlib.Path({summary!r}).write_text(f"{{run.itemset_count}} {{run.scans:g}} {{run.candidates}}")
"""


def mine(workload: Workload, seconds: float = 3600, **options: object) -> tuple[Timing, int, str]:
    """Also gives the number of itemsets, and the work as text."""
    options |= {"min_count": workload.min_count}
    timing = timed("-c", MINE.format(file=str(workload.copy()), options=options, summary=str(SUMMARY)), seconds=seconds)
    itemsets, scans, candidates = SUMMARY.read_text().split()
    return timing, int(itemsets), f"{scans} scans, {int(candidates):,} candidates"


def cell(workload: Workload, algorithm: str, cap: float, repeats: int) -> str:
    case = partial(mine, workload, cap, algorithm=algorithm, min_confidence=workload.min_confidence)
    try:
        [(timing, _, work)] = medians([case], repeats)
    except Stopped as reason:
        return str(reason)
    return f"{timing}<br>{work}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--cap", type=int, default=60, help="seconds for one run")
    chosen = parser.parse_args()
    header("Workload", *ALGORITHMS)
    for workload in PUBLIC if DATA else [TENTH]:
        cells = [cell(workload, algorithm, chosen.cap, chosen.repeats) for algorithm in ALGORITHMS]
        row(f"{workload.data} at {workload.min_count:,}", *cells)
    if DATA:
        header("Workload", "Itemsets", "All, at confidence 1", "Maximal", "`--maximal`")
        named = {each.data: each for each in PUBLIC}
        for workload in (replace(named["connect"], min_count=50_000), replace(named["mushroom"], min_count=400)):
            cases = [partial(mine, workload, min_confidence=1), partial(mine, workload, maximal=True)]
            (whole, itemsets, _), (short, maximal, _) = medians(cases, chosen.repeats)
            row(f"{workload.data} at {workload.min_count:,}", f"{itemsets:,}", whole, f"{maximal:,}", short)


if __name__ == "__main__":
    main()
