"""Catches calls that would run, but would read the data otherwise than the user can have meant."""

from sqlmine.databases.base import Column, Database
from sqlmine.engine.duckdb import Table
from sqlmine.errors import UsageError
from sqlmine.options import SourceOptions
from sqlmine.sources.columns import folded
from sqlmine.sources.layout import Layout
from sqlmine.sources.profile import SEPARATORS, Profile

_ROWS = 200
_FEWEST_KEYS = 4  # fewer different numbers could well be quantities


def check_layout(database: Database, rows: Table, layout: Layout, options: SourceOptions) -> None:
    for column in layout.one_hot[:1]:
        is_named = folded(column.name) in map(folded, options.one_hot)
        cells = None if is_named else _profile(database, rows, column)
        if cells and cells.numbers == 1 and cells.distinct == cells.rows >= _FEWEST_KEYS:
            raise UsageError(
                f'--one-hot matches "{column.name}", which has another number in each row, as a key does. '
                "Name it with --basket; or, if it is an item, with a --one-hot of its own."
            )
    for column in layout.items if layout.split else ():
        cells = _profile(database, rows, column) if column.is_text else None
        if cells and cells.bracketed == 1 and not any(mark in str(layout.split) for mark in "[]"):
            raise UsageError(
                f'The values of "{column.name}" are lists written as text, and --split would leave brackets and quotes '
                f'in the items. Make lists of them with --query; in DuckDB: select "{column.name}"::varchar[] as items'
            )


def _profile(database: Database, rows: Table, column: Column) -> Profile | None:
    engine = database.engine
    first = engine.render("source/first", rows=engine.render("engine/all", table=rows), limit=_ROWS)
    found = engine.rows("source/profile", rows=f"({first})", columns=[column], separators=SEPARATORS)
    return next((Profile(column.name, False, *facts) for _, _, *facts in found), None)
