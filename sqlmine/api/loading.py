"""`load`: put a file of transactions into a DuckDB or PostgreSQL table."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlmine.api.signatures import takes
from sqlmine.databases.base import Database, Place
from sqlmine.databases.locate import locate_output
from sqlmine.engine.start import started
from sqlmine.engine.templates import render
from sqlmine.errors import Error, UsageError
from sqlmine.options import LoadOptions
from sqlmine.reporter import Reporter
from sqlmine.sources.files import Reading
from sqlmine.sources.locate import locate_data
from sqlmine.store.destination import check_writable


@dataclass(frozen=True)
class Loaded:
    """A table that `load` made."""

    database: Path | None
    table: str
    row_count: int
    columns: tuple[str, ...]
    notes: tuple[str, ...]


@takes(LoadOptions)
def load(database: object, file: object, *, reporter: Reporter | None = None, **options: Any) -> Loaded:
    """Make a table in PostgreSQL or a DuckDB file, which may be new, from CSV, TSV, Parquet or basket files."""
    chosen = LoadOptions.parse(options)
    origin = locate_data(file, Reading(chosen.baskets, chosen.encoding, chosen.split, sql=None))
    if origin.can_store:
        raise UsageError(f"{origin.name} is a database. Name the database first, and then the file to load into it.")
    target = locate_output(database, origin, option="DATABASE")
    if target.dialect == "sqlite":
        raise UsageError(
            f"`load` writes to DuckDB and PostgreSQL, and {target.name} is SQLite. Name one of those, or mine the file."
        )
    with (
        started(target.own_connection(), reporter or Reporter()) as engine,
        engine.tuned(preserve_insertion_order=True),
    ):
        if not target.has_roles:
            check_writable(engine, target, "Name another database.")
        with origin.opened(engine, wait=chosen.wait) as source:
            (relation,) = source.relations()
            table = chosen.table or relation.name
            _check_before_reading(source, target, table, chosen.wait)
            rows = render("source/rows", query="", where=None, table=relation.qualified)
            # Read whole before the database is opened, so that a bad line leaves no file and no table.
            fetched = source.fetch("loaded_rows", rows, source.columns(rows, origin.name))
        with target.opened(engine, wait=chosen.wait, write=True) as opened:
            opened.add_table(_new_table(opened, table), render("engine/all", table=fetched.table))
    names = tuple(column.name for column in fetched.columns)
    return Loaded(target.path, table, fetched.table.rows, names, tuple(source.notes))


def _check_before_reading(source: Database, target: Place, table: str, wait: int) -> None:
    if table.lower().startswith("sqlmine_"):
        raise UsageError(f'The table cannot be "{table}". Give --table a name that does not start with sqlmine_.')
    if target.exists():
        with target.opened(source.engine, wait=wait) as opened:
            _new_table(opened, table)


def _new_table(database: Database, table: str) -> str:
    """The whole name, of a table that does not exist yet. What stands before a dot is a schema, if there is one."""
    schema, _, name = table.partition(".")
    if not (name and database.has_schema(schema)):
        schema, name = database.schema, table
    if any((each.schema.lower(), each.name.lower()) == (schema.lower(), name.lower()) for each in database.relations()):
        raise Error(f'{database.name} already has "{table}", and `load` replaces nothing. Give --table another name.')
    database.check_rights(create_in=[schema])
    return database.qualified(name, schema)
