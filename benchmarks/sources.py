"""Times each source and layout on the same baskets, as whole processes, and prints the table of docs/performance.md."""

import argparse
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import duckdb
from timing import Timing, header, medians, row, timed
from workloads import WORK, generated

FOLDER = WORK / "sources"
OUTPUT = FOLDER / "rules.duckdb"
LONG = "--basket basket --item item"
SLOTS, COLUMNS, ATTRIBUTES = 19, 50, 10
FRAME = """
import sys, {0}, sqlmine
frame = {0}.{1}(sys.argv[1])
sqlmine.mine(frame, basket="basket", item="item", min_count=sys.argv[2], min_confidence=0.5, output=sys.argv[3])
"""


@dataclass(frozen=True)
class Case:
    name: str
    file: str
    arguments: str  # for `sqlmine mine`; for a frame, the function that reads the file


def tables(baskets: int) -> dict[str, str]:
    """Each has about ten lines a basket. The shop has too many items for a column each, so two more data sets do."""
    shop = generated("sources", baskets).query()
    flags = ", ".join(f"(hash(range, {n}) % {11 + 2 * n} < 8)::tinyint as item_{n}" for n in range(COLUMNS))
    # Half of a record's fields follow its kind, and the others are random. One hash would tie all their low bits.
    value = "if(hash(hash(range, {0}, 1)) % 2 = 0, hash(range), hash(hash(range, {0}))) % 8"
    fields = ", ".join(f"'v' || {value.format(n)} as field_{n}" for n in range(ATTRIBUTES))
    return {
        "lines": f"select basket, 'p' || item as item from ({shop})",
        "lists": "select basket, list(item) as items from lines group by basket order by basket",
        "strings": "select basket, array_to_string(items, ',') as items from lists",
        "slots": f"select basket, {', '.join(f'items[{n + 1}] as item_{n}' for n in range(SLOTS))} from lists",
        "one_hot": f"select range as basket, {flags} from range({baskets})",
        "one_hot_lines": "select basket, item from (unpivot one_hot on columns('item_') into name item value so) "
        "where so = 1 order by basket",
        "records": f"select range as basket, {fields} from range({baskets})",
        "records_lines": "select basket, name || '=' || value as item from (unpivot records on columns('field_')) "
        "order by basket",
    }


# The first of each group is the long table that the others are compared with.
GROUPS = [
    [
        Case("long table", "shop.duckdb", f"lines {LONG}"),
        Case("list column", "shop.duckdb", "lists --item items"),
        Case("delimited string", "shop.duckdb", "strings --item items --split ,"),
        Case("item slots", "shop.duckdb", "slots --item item_*"),
        Case("Parquet file", "lines.parquet", LONG),
        Case("CSV file", "lines.csv", LONG),
        Case("gzipped CSV file", "lines.csv.gz", LONG),
        Case("basket file", "baskets.txt", "--baskets"),
        Case("pandas", "lines.parquet", "pandas read_parquet"),
        Case("Polars", "lines.parquet", "polars read_parquet"),
        Case("Arrow", "lines.parquet", "pyarrow.parquet read_table"),
    ],
    [
        Case(f"long table of {COLUMNS} items", "shop.duckdb", f"one_hot_lines {LONG}"),
        Case("one-hot columns", "shop.duckdb", "one_hot --one-hot item_*"),
    ],
    [
        Case(f"long table of {ATTRIBUTES} attributes", "shop.duckdb", f"records_lines {LONG}"),
        Case("records", "shop.duckdb", "records --attributes field_*"),
    ],
    [
        Case("SQLite: script with pyfim", "shop.sqlite", ""),
        Case("SQLite: long table", "shop.sqlite", f"lines {LONG}"),
        Case("SQLite: view", "shop.sqlite", f"all_lines {LONG}"),
        Case("SQLite: JSON arrays", "shop.sqlite", "lists --item items"),
    ],
]
SUPPORTS = (0.0001, 0.01, 0.005, 0.0001)  # of each group


def make_files(folder: Path, baskets: int) -> None:
    unfinished = folder.with_suffix(".part")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    with duckdb.connect(unfinished / "shop.duckdb") as db, closing(sqlite3.connect(unfinished / "shop.sqlite")) as lite:
        for name, query in tables(baskets).items():
            db.execute(f"create table {name} as {query}")
        for file in ("lines.parquet", "lines.csv", "lines.csv.gz"):
            db.execute(f"copy lines to '{unfinished / file}'")
        db.execute(f"copy (select items from strings) to '{unfinished}/baskets.txt' (header false, quote '')")
        lite.executescript(
            "create table lines (basket integer, item text); create table lists (basket integer, items text);"
            "create view all_lines as select * from lines"
        )
        for name, query in {"lines": "from lines", "lists": "select basket, to_json(items) from lists"}.items():
            rows = db.execute(query)
            while chunk := rows.fetchmany(100_000):
                lite.executemany(f"insert into {name} values (?, ?)", chunk)
        lite.commit()
    unfinished.rename(folder)


def measure(case: Case, folder: Path, min_count: int) -> tuple[Timing, int]:
    """Also gives the number of rules. A SQLite file takes its own results; all others go to a new DuckDB file."""
    file, words, count = folder / case.file, case.arguments.split(), str(min_count)
    is_sqlite = file.suffix == ".sqlite"
    OUTPUT.unlink(missing_ok=True)
    if is_sqlite:
        file = shutil.copyfile(file, FOLDER / "copy.sqlite")
    if not words:
        command = [Path(__file__).with_name("sqlite_baseline.py"), file, count, "0.5"]
    elif words[-1].startswith("read_"):
        command = ["-c", FRAME.format(*words), file, count, OUTPUT]
    else:
        command = ["-m", "sqlmine", "mine", file, *words, "--min-count", count, "--min-confidence", "0.5", "--quiet"]
        command += [] if is_sqlite else ["--output", OUTPUT]
    timing = timed(*command)
    with closing(sqlite3.connect(file) if is_sqlite else duckdb.connect(OUTPUT)) as db:
        [(rules,)] = db.execute(f"select count(*) from {'sqlmine' if words else 'baseline'}_rules").fetchall()
    return timing, rules


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="words in the names of the cases to run; by default all")
    parser.add_argument("--baskets", type=int, default=500_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--make", action="store_true", help="only make the files")
    chosen = parser.parse_args()
    folder = FOLDER / str(chosen.baskets)
    if chosen.make:
        return make_files(folder, chosen.baskets)
    if not folder.exists():  # in another process, since a child's peak memory starts at its parent's
        subprocess.run([sys.executable, __file__, "--make", "--baskets", str(chosen.baskets)], check=True)
    header("Source or layout", "Time and memory", "Against the first of its group", "Rules")
    for place, (first, *others) in enumerate(GROUPS):
        if not (others := [each for each in others if any(word in each.name for word in chosen.only or [""])]):
            continue
        min_count = max(2, round(chosen.baskets * SUPPORTS[place]))
        results = medians([partial(measure, case, folder, min_count) for case in (first, *others)], chosen.repeats)
        first_timing, first_rules = results[0]
        for case, (timing, rules) in zip((first, *others), results, strict=True):
            if rules != first_rules:
                sys.exit(f"{case.name} gave {rules} rules, and {first.name} {first_rules}.")
            row(case.name, timing, f"{timing.seconds / first_timing.seconds:.2f}x", f"{rules:,}")


if __name__ == "__main__":
    main()
