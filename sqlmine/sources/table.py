"""Finds the table, view or query that a run reads, in whichever database."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from sqlmine.databases.base import Column, Database, Place
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.files import Relation
from sqlmine.engine.templates import render
from sqlmine.engine.user_sql import reason
from sqlmine.errors import Error, UsageError
from sqlmine.options import SourceOptions
from sqlmine.plain import plain
from sqlmine.sources.cluster import Cluster
from sqlmine.sources.columns import find_table, known_columns, known_tables, users_own
from sqlmine.sources.doubts import check_layout
from sqlmine.sources.guess import likeliest_command
from sqlmine.sources.layout import Layout, Lines
from sqlmine.sources.period import within_period
from sqlmine.sources.profile import sample


@plain
class Source:
    """What to read, checked against the database but not yet read."""

    name: str
    database: Database
    rows: str  # a SELECT, in the database's dialect
    table: Relation | None  # where the rows are all of it
    columns: list[Column]
    layout: Layout


def find_source(place: Place, database: Database, table: str | None, options: SourceOptions) -> Source:
    if options.query and table is not None:
        raise UsageError("Give a table or --query, not both.")
    if options.query:
        name, owner, relation = "query", "the query", None
        parts = {"query": database.checked(options.query)}
    else:
        relation = _find_relation(place, database, table, options)
        name, owner = str(relation), str(relation) if _has_tables(place) else place.name
        parts = {"query": "", "table": relation.qualified}
    rows = render("source/rows", where=options.where, **parts)
    culprit = " with ".join(["--query" if options.query else owner, *["--where"] * bool(options.where)])
    columns = database.columns(rows, culprit)
    layout = Layout.of(options, columns, owner)
    if missing := _missing(database, rows, layout):
        hint = likeliest_command(place, database, {table: rows}, options)
        if not (place.can_store or database.has_lists):
            hint = f"\nIf it has one basket on each line and no header, give --baskets.{hint}"
        raise UsageError(f"Name a column of {owner} with {missing}.\n{known_columns(columns)}{hint}")
    return Source(name, database, rows, None if options.where else relation, columns, layout)


@contextmanager
def read_lines(engine: Engine, source: Source, options: SourceOptions) -> Iterator[Lines]:
    """The lines, which last no longer than the source's database is open."""
    database = source.database
    try:
        fetched = database.fetch("source_rows", source.rows, source.layout.columns, source.table)
        layout = source.layout.as_fetched(database, fetched)
        check_layout(database, fetched.table, layout, options)
        lines = layout.lines(database, fetched)
    except (duckdb.DataError, duckdb.InvalidInputException) as problem:
        raise Error(f"Cannot read the rows of {source.name}. {reason(problem)}") from None
    yield within_period(engine, lines, options, database.notes)
    database.engine.drop(fetched.table, lines.copy)


def _has_tables(place: Place) -> bool:
    """A file or a frame is just one."""
    return place.can_store or (isinstance(place, Cluster) and place.has_tables)


def _find_relation(place: Place, database: Database, table: str | None, options: SourceOptions) -> Relation:
    if table is not None and isinstance(place, Cluster) and (found := place.find(database, table)):
        return found
    relations = database.relations()
    if table is not None:
        return find_table(table, relations, database.catalog, database.name)
    if not _has_tables(place):
        return relations[0]
    theirs = users_own(relations)
    tables = [each for each in theirs if not each.is_view] or theirs  # even a few rows of a view may take long
    selects: dict[str | None, str] = {
        str(each): render("source/rows", where=None, query="", table=each.qualified) for each in tables
    }
    hint = likeliest_command(place, database, selects, options)
    raise UsageError(f"Name a table of {database.name} to mine, or give --query.\n{known_tables(relations)}{hint}")


def _missing(database: Database, rows: str, layout: Layout) -> str | None:
    """The options without which the layout has no meaning."""
    if not layout.has_items:
        return "--item" if layout.keys else "--basket, and one with --item"
    if layout.keys or not layout.is_long:
        return None
    if not database.has_lists:
        layout = layout.as_fetched(database, sample(database, rows, layout.columns))
    return "--basket, or cut its values up with --split" if layout.is_long else None
