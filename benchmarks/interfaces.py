"""Times each task through the command, Python and the views, on each kind of store, with few rules and with many."""

import argparse
import os
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from timing import Stopped, header, medians, row, timed
from workloads import DATA, LONG, PUBLIC, TENTH, WORK, Workload, generated, mine, stored

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import servers

SECONDS = 30  # reading is given no longer
CLIENTS = {
    "DuckDB": "import duckdb; duckdb.connect({store!r}, read_only=True).execute({query!r}).fetchall()",
    "SQLite": "import sqlite3; sqlite3.connect({store!r}).execute({query!r}).fetchall()",
    "PostgreSQL": "import psycopg; psycopg.connect({store!r}).execute({query!r}).fetchall()",
}
LISTS = {"DuckDB": "['{}']", "SQLite": "json_array('{}')", "PostgreSQL": "array['{}']"}


@dataclass(frozen=True)
class Task:
    command: str
    options: dict[str, object]
    query: str | None = None  # on the views
    arguments: tuple[str, ...] = ()

    def times(self, kind: str, store: str, repeats: int) -> str:
        line = [self.command, store, *self.arguments, *["--format", "csv"] * (self.command != "report")]
        for name, value in self.options.items():
            line += [f"--{name.replace('_', '-')}", *([] if value is True else [value])]
        call = f"import sqlmine; sqlmine.{self.command}(*{(store, *self.arguments)!r}, **{self.options!r})"
        cases = [("-m", "sqlmine", *line), ("-c", call)]
        cases += [("-c", CLIENTS[kind].format(store=store, query=self.query))] if self.query else []
        return " / ".join(seconds(case, repeats) for case in cases)


def seconds(arguments: tuple[object, ...], repeats: int) -> str:
    try:
        return f"{medians([partial(timed, *arguments, seconds=SECONDS)], repeats)[0].seconds:.2f}"
    except Stopped:
        return f"over {SECONDS}"


def tasks(kind: str, item: str) -> dict[str, Task]:
    rules = "select rule, lift from sqlmine_rules"
    return {
        "the ten best rules by lift": Task("rules", {"limit": 10}, f"{rules} order by lift desc limit 10"),
        "all rules for one consequent": Task(
            "rules", {"consequent": item}, f"{rules} where consequent = {LISTS[kind].format(item)}"
        ),
        "the rules that are not redundant": Task(
            "rules", {"hide_redundant": True}, "select count(*) from sqlmine_rules where not is_redundant"
        ),
        "the closed itemsets": Task(
            "itemsets", {"closed": True}, "select items, count from sqlmine_itemsets where is_closed"
        ),
        "offers for one item": Task("recommend", {}, arguments=(item,)),
        "the runs": Task("runs", {}, "select * from sqlmine_runs"),
        "the report": Task("report", {"output": str(WORK / "report.html")}),
    }


CHANGES = Task("changes", {"limit": 20}, "select count(*) from sqlmine_rule_changes")


def column(kind: str, store: str, workload: Workload, item: str, repeats: int) -> dict[str, str]:
    """The command makes the second run, on a hundredth fewer baskets, just before the changes are read."""
    source, least = str(workload.database()), {"min_count": workload.min_count, "output": store}
    options = {"basket": "basket", "item": "item", "min_confidence": workload.min_confidence} | least
    thresholds = ("--min-count", workload.min_count, "--min-confidence", workload.min_confidence)
    fewer = ("--where", "basket % 100 <> 0")
    first = timed("-c", f"import sqlmine; sqlmine.mine({source!r}, 'lines', **{options!r})")
    cells = {name: task.times(kind, store, repeats) for name, task in tasks(kind, item).items()}
    second = timed("-m", "sqlmine", "mine", source, "lines", *LONG, *thresholds, *fewer, "--output", store, "--quiet")
    mining = {"mining into the store": f"{second.seconds:.2f} / {first.seconds:.2f}"}
    return mining | cells | {"the changes": CHANGES.times(kind, store, repeats)}


def table(workload: Workload, server: servers.Server, repeats: int) -> None:
    """The item is the one on the right of the rule with the highest lift."""
    mine(workload, "--min-count", workload.min_count)
    item = stored("select consequent[1] from sqlmine_rules order by lift desc, rule_id limit 1")
    files = {"DuckDB": WORK / "rules.duckdb", "SQLite": WORK / "rules.sqlite"}
    for file in files.values():
        file.unlink(missing_ok=True)
    server.administer(f"create database {workload.data}")
    stores = files | {"PostgreSQL": server.address(workload.data, "admin")}
    columns = [column(kind, str(store), workload, item, repeats) for kind, store in stores.items()]
    header(f"{workload.data}, {stored('select rule_count from sqlmine_runs'):,} rules", *stores)
    for name in columns[0]:
        row(name, *(each[name] for each in columns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="names of data to run; by default both")
    parser.add_argument("--repeats", type=int, default=3)
    chosen = parser.parse_args()
    if reason := servers.what_is_missing():
        sys.exit(f"This benchmark {reason}.")
    made = [generated("small", 100_000), replace(TENTH, min_confidence="0")]
    with servers.running() as server:
        os.environ["PGPASSFILE"] = str(server.password_file)
        for workload in [each for each in PUBLIC if each.data in ("groceries", "mushroom")] if DATA else made:
            if workload.data in (chosen.only or [workload.data]):
                table(workload, server, chosen.repeats)


if __name__ == "__main__":
    main()
