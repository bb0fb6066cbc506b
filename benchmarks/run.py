"""Times sqlmine beside other miners, as whole processes, and prints the first tables of docs/performance.md."""

import argparse
import statistics
import sys
from functools import partial
from pathlib import Path

from timing import Stopped, Timing, header, medians, row, timed
from workloads import DATA, HUGE, LARGE, PUBLIC, TENTH, UNTUNED, Workload, mine, stored

PYFIM = ("eclat", "fpgrowth", "apriori")
OTHERS = ("mlxtend", "efficient-apriori")
GIGABYTES_FOR_OTHERS = 8


def ours(workload: Workload, *options: str) -> tuple[Timing, int]:
    timing = mine(workload, "--min-count", workload.min_count, *options)
    return timing, stored("select rule_count from sqlmine_runs")


def theirs(miner: str, workload: Workload, **caps: int) -> tuple[Timing, int]:
    script = Path(__file__).with_name("baseline.py")
    timing = timed(script, miner, workload.copy(), workload.min_count, workload.min_confidence, **caps)
    return timing, stored("select count(*) from baseline_rules")


def race(workload: Workload, repeats: int) -> dict[str, tuple[Timing, int]]:
    """The medians of sqlmine and of each algorithm of pyfim, which take turns. One that is far behind drops out."""
    runs: dict[str, list[tuple[Timing, int]]] = {name: [] for name in ("sqlmine", *PYFIM)}
    for _ in range(repeats):
        runs["sqlmine"].append(ours(workload))
        fastest = 3600.0
        for name in [name for name in PYFIM if name in runs]:
            try:
                runs[name].append(theirs(name, workload, seconds=2 * fastest))
                fastest = min(fastest, runs[name][-1][0].seconds)
            except Stopped:
                del runs[name]
    return {name: sorted(each)[repeats // 2] for name, each in runs.items()}


def capped(miner: str, workload: Workload, seconds: int, rules: int) -> str:
    try:
        timing, found = theirs(miner, workload, seconds=seconds, gigabytes=GIGABYTES_FOR_OTHERS)
    except Stopped as reason:
        return str(reason)
    return str(timing) if found == rules else f"{timing}, {found:,} rules"


def growth(smaller: Workload, larger: Workload, cases: list[list[str]], repeats: int) -> None:
    header("Options", smaller.data, larger.data, "Growth")
    for options in cases:
        (small, _), (big, _) = medians([partial(ours, each, *options) for each in (smaller, larger)], repeats)
        row(" ".join(options) or "none", small, big, f"{big.seconds / small.seconds:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="names of data to run; by default all")
    parser.add_argument("--untuned", action="store_true", help="other thresholds and shapes of the public data")
    parser.add_argument("--huge", action="store_true", help="only 300 million lines, beside 30 million, within 2 GB")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--cap", type=int, default=15, help="seconds for mlxtend and efficient-apriori; 0 skips them")
    chosen = parser.parse_args()
    if chosen.huge:
        return growth(LARGE, HUGE, [["--memory-limit", "2GB"]], chosen.repeats)
    others = OTHERS if chosen.cap else ()
    offered = (UNTUNED if chosen.untuned else PUBLIC) if DATA else [TENTH]
    table = [each for each in offered if each.data in (chosen.only or [each.data])]
    large = [LARGE] if LARGE.data in (chosen.only or [LARGE.data]) and not chosen.untuned else []

    header("Workload", "Count", "Confidence", "Rules", "sqlmine", "pyfim", "Speed-up", *others)
    ratios = []
    for workload in table + large:
        results = race(workload, chosen.repeats)
        our_time, rules = results.pop("sqlmine")
        algorithm = min(results, key=results.get)
        their_time, their_rules = results[algorithm]
        if rules != their_rules:
            sys.exit(f"On {workload.data}, sqlmine found {rules} rules and pyfim {their_rules}.")
        ratios.append(their_time.seconds / our_time.seconds)
        rest = [capped(name, workload, chosen.cap, rules) for name in others]
        facts = workload.data, f"{workload.min_count:,}", workload.min_confidence, f"{rules:,}"
        row(*facts, our_time, f"{their_time} ({algorithm})", f"{ratios[-1]:.2f}x", *rest)
    if table:
        print(f"\nGeometric mean, without large: {statistics.geometric_mean(ratios[: len(table)]):.2f}x")
    if large:
        growth(TENTH, LARGE, [[], ["--memory-limit", "500MB"]], chosen.repeats)


if __name__ == "__main__":
    main()
