"""The other miners, each as the fastest script we could write from a DuckDB table to a table of rules.

    python baseline.py MINER DATABASE MIN_COUNT MIN_CONFIDENCE

It reads lines(basket, item), writes baseline_rules, and prints the number of rules, which have one item on the right.
"""

import gc
import sys
from collections.abc import Sequence
from typing import Any

gc.disable()
if sys.argv[1] != "mlxtend":
    # pyarrow imports these when they are installed, which would cost the baseline a third of a second for nothing.
    sys.modules["pandas"] = sys.modules["numpy"] = None  # type: ignore[assignment]

import duckdb  # noqa: E402
import pyarrow as pa  # noqa: E402

# A rule: consequent, antecedent, and the counts of both sides together, of the antecedent and of the consequent.
Rules = Sequence[tuple[int, Sequence[int], int, int, int]]


def with_pyfim(algorithm: str, baskets: list[Any], count: int, confidence: float) -> Rules:
    import fim

    # Mode "o" measures support on the whole rule, not on its antecedent.
    settings = {"target": "r", "supp": -count, "conf": confidence * 100, "zmin": 2, "mode": "o", "report": "abh"}
    return getattr(fim, algorithm)(baskets, **settings)


def with_efficient_apriori(_: str, baskets: list[Any], count: int, confidence: float) -> Rules:
    from efficient_apriori import apriori

    found = apriori(baskets, min_support=(count - 0.5) / len(baskets), min_confidence=confidence, max_length=1000)[1]
    return [(r.rhs[0], r.lhs, r.count_full, r.count_lhs, r.count_rhs) for r in found if len(r.rhs) == 1]


def with_mlxtend(_: str, baskets: list[Any], count: int, confidence: float) -> Rules:
    import pandas as pd
    from mlxtend.frequent_patterns import association_rules, fpgrowth
    from mlxtend.preprocessing import TransactionEncoder

    encoder, total = TransactionEncoder(), len(baskets)
    table = pd.DataFrame(encoder.fit_transform(baskets), columns=encoder.columns_)
    itemsets = fpgrowth(table, min_support=(count - 0.5) / total, use_colnames=True)
    wanted = ["support", "antecedent support", "consequent support"]
    found = association_rules(itemsets, total, min_threshold=confidence - 1e-12, return_metrics=wanted)
    rows = found[["antecedents", "consequents", *wanted]].itertuples(index=False)
    return [(*y, tuple(x), *(round(share * total) for share in shares)) for x, y, *shares in rows if len(y) == 1]


def main(miner: str, database: str, count: str, confidence: str) -> None:
    mine = {"mlxtend": with_mlxtend, "efficient-apriori": with_efficient_apriori}.get(miner, with_pyfim)
    with duckdb.connect(database) as db:
        # Only frequent items cross into Python, and as integers.
        db.execute(
            "create temp table codes as select item, (row_number() over () - 1)::int as code "
            f"from lines where item is not null group by item having count(*) >= {count}"
        )
        names = db.sql("select item::varchar from codes order by code").to_arrow_table()[0].combine_chunks()
        [(total,)] = db.sql("select count(distinct basket) from lines").fetchall()
        lists = db.sql("select list(code) from lines join codes using (item) group by basket").fetchall()
        rules = mine(miner, [basket for (basket,) in lists], int(count), float(confidence))
        right, left, *counts = zip(*rules, strict=True) if rules else [()] * 5
        codes = pa.array(left, pa.list_(pa.int32()))
        antecedents = pa.ListArray.from_arrays(codes.offsets, names.take(codes.values))
        columns = [antecedents, names.take(pa.array(right, "int32")), *(pa.array(each, pa.int64()) for each in counts)]
        db.register("found", pa.table(columns, names=["antecedent", "consequent", "n", "a", "c"]))
        db.execute(
            "create or replace table baseline_rules as select antecedent, consequent, n as count, "
            f"n / {total} as support, n / a as confidence, n * {total} / (a * c) as lift from found"
        )
    print(len(rules))


if __name__ == "__main__":
    main(*sys.argv[1:])
