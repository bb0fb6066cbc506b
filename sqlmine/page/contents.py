"""Chooses what a page holds, in SQL, and packs it for the script. assets/data.js unpacks it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlmine.engine.duckdb import Engine, Row, Table
from sqlmine.engine.templates import render
from sqlmine.plain import plain
from sqlmine.store.history import StoredRun

# Beside the limit on rules, these keep a page small enough to mail. The page says so where one of them has cut.
MOST_SEGMENTS = 200
MOST_PAIRS = 40_000
MOST_MEMBERS = 20_000  # of categories, for the basket box
_MOST_CHANGES, _MOST_CHANGES_A_SEGMENT = 1_000, 200  # of each kind: new, gone and changed

_HEADLINES = 10
_COMMONEST = 20  # the items of the heat map, which need be in no rule


@plain
class Contents:
    data: dict[str, Any]
    rule_count: int
    stored_count: int  # the rules that they were chosen from


def contents(engine: Engine, runs: Sequence[StoredRun], segment: str, limit: int) -> Contents:
    """Of the first run, and of how it differs from the second. `segment` is a condition on the column of that name."""
    run = runs[0]

    def kept(name: str, folder: str = "report", **values: object) -> Table:
        table = engine.create(f"page_{name}", f"{folder}/{name}", run=run, **values)
        return replace(table, name=f"{engine.scratch}.{table}")

    every = kept("segments", run_ids=[each.run_id for each in runs], segment=segment)
    segments = kept("largest_segments", segments=every, most=MOST_SEGMENTS)
    (stored_count,) = engine.row("report/rule_count", segments=every)
    rules = kept("best_rules", segments=segments, is_redundant=False, limit=limit)
    if rules.rows < min(limit, stored_count):
        values = {"run": run, "segments": segments, "is_redundant": True, "limit": limit - rules.rows}
        (added,) = engine.row("engine/append", table=rules, query=render("report/best_rules", **values))
        rules = replace(rules, rows=rules.rows + added)
    items = kept("items", segments=segments, rules=rules, commonest=_COMMONEST)
    pairs = engine.rows("report/pairs", run=run, items=items, rules=rules, commonest=_COMMONEST, most=MOST_PAIRS + 1)
    ignore_case = run.options.get("ignore_case", False)
    members = engine.rows("report/members", run=run, items=items, ignore_case=ignore_case, most=MOST_MEMBERS + 1)
    tables = {
        "segments": engine.rows("report/in_order", table=segments),
        "items": engine.rows("report/item_counts", items=items),
        "rules": engine.rows("report/rules", rules=rules, headlines=_HEADLINES),
        "pairs": pairs[:MOST_PAIRS],
        "members": members[:MOST_MEMBERS],
        "terms": engine.rows("report/terms", run=run),
        "changes": [],
        "changeCounts": [],
    }
    if runs[1:]:
        moves = kept("moves", "read", before=runs[1], segments=segments)
        most = min(_MOST_CHANGES_A_SEGMENT, _MOST_CHANGES // max(1, segments.rows))
        tables["changes"] = engine.rows("report/changes", run=run, before=runs[1], moves=moves, most=most)
        tables["changeCounts"] = engine.rows("report/change_counts", moves=moves)
    about = {
        "job": run.job,
        "by": run.options.get("by"),
        "isFuzzy": "fuzzy" in run.options,
        "isMaximal": "maximal" in run.options,
        "segmentsLeftOut": every.rows - segments.rows,
        "arePairsCut": len(pairs) > MOST_PAIRS,
        "areMembersCut": len(members) > MOST_MEMBERS,
    }
    return Contents(about | _coded(tables), rules.rows, stored_count)


def _coded(tables: dict[str, list[Row]]) -> dict[str, Any]:
    """Items always come in lists. Each is spelt once, and is elsewhere its place in the order of code points."""
    lists = (cell for rows in tables.values() for row in rows for cell in row if isinstance(cell, list))
    names = sorted({name for each in lists for name in each})
    codes = {name: code for code, name in enumerate(names)}

    def coded(cell: object) -> object:
        return [codes[name] for name in cell] if isinstance(cell, list) else cell

    return {"names": names} | {name: [list(map(coded, row)) for row in rows] for name, rows in tables.items()}
