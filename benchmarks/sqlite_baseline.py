"""The script that sqlmine replaces on SQLite: read with sqlite3, mine with pyfim, write back with executemany.

python sqlite_baseline.py DATABASE MIN_COUNT MIN_CONFIDENCE
"""

import gc
import json
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing

import fim


def main(database: str, count: str, confidence: str) -> None:
    gc.disable()
    with closing(sqlite3.connect(database)) as db, db:
        baskets = defaultdict(list)
        for basket, item in db.execute("select basket, item from lines"):
            baskets[basket].append(item)
        # Mode "o" measures support on the whole rule, not on its antecedent.
        settings = {"supp": -int(count), "conf": float(confidence) * 100, "zmin": 2, "mode": "o", "report": "abh"}
        rules, total = fim.eclat(baskets.values(), target="r", **settings), len(baskets)
        db.execute("create table baseline_rules (antecedent, consequent, count, support, confidence, lift)")
        db.executemany(
            "insert into baseline_rules values (?, ?, ?, ?, ?, ?)",
            ((json.dumps(x), y, n, n / total, n / a, n * total / (a * c)) for y, x, n, a, c in rules),
        )
    print(len(rules))


if __name__ == "__main__":
    main(*sys.argv[1:])
