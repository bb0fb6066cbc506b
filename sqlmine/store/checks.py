"""Decides whether a database may be used as a store. Runs before the mining, and again before anything is written."""

from contextlib import suppress
from dataclasses import replace

from sqlmine.databases.base import Database
from sqlmine.engine.files import Relation
from sqlmine.errors import Error, UsageError
from sqlmine.plain import plain
from sqlmine.store.layout import REVISIONS, RUN_TABLES, VERSION_TABLE, VIEWS
from sqlmine.version import VERSION


@plain
class Contents:
    """What a database holds of ours."""

    revision: str | None  # None where it is no store yet
    missing_views: list[str]
    lacks_flat_table: bool = False


@plain
class FlatTable:
    """The table that --into names."""

    schema: str  # empty for the store's own, until `within` names that
    name: str
    job: str
    home: str = "main"  # the store's schema; jobs in different stores may share a name

    @classmethod
    def named(cls, text: str, job: str) -> FlatTable:
        schema, _, name = text.replace('"', "").rpartition(".")
        if not name.strip() or name.lower().startswith("sqlmine_"):
            raise UsageError(f'--into cannot be "{text}". Give a table name that does not start with sqlmine_.')
        return cls(schema, name, job)

    def within(self, database: Database) -> FlatTable:
        return replace(self, schema=self.schema or database.schema, home=database.schema)

    @property
    def comment(self) -> str:
        """Marks the table as ours. Unlike a record kept elsewhere, it goes if the user drops the table."""
        job = self.job if self.home == "main" else f"{self.job} of the schema {self.home}"
        return f"sqlmine replaces {self.schema.lower()}.{self.name.lower()} on each run of the job {job}."


def inspect(database: Database, into: FlatTable | None = None) -> Contents:
    everything, into = database.relations(), into and into.within(database)
    present = {each.name.lower(): each for each in everything if each.schema == database.schema}
    revision = _revision(database) if VERSION_TABLE in present else None
    for name in (VERSION_TABLE, *RUN_TABLES, *VIEWS):
        if name in present and (revision is None or present[name].is_view != (name in VIEWS)):
            raise Error(
                f'{database.name} has a table or view "{present[name]}" that sqlmine did not make, and sqlmine needs '
                "that name. Rename it, or store the results elsewhere with --output."
            )
    if into:
        _check_flat_table(database, into, everything)
    lacks_flat_table = into is not None and all(each.comment != into.comment for each in everything)
    return Contents(revision, [name for name in VIEWS if name not in present], lacks_flat_table)


def check_table_rights(database: Database) -> None:
    """Refuse a role that may not change the tables of the store, if there is one."""
    ours = [each for each in database.relations() if each.schema == database.schema]
    database.check_rights(change=[each for each in ours if each.name in (VERSION_TABLE, *RUN_TABLES)])


def check_other_rights(database: Database, contents: Contents, into: FlatTable | None) -> None:
    """Refuse a role that may not make what the store lacks, or fill the flat table."""
    create_in = [database.schema] if contents.revision != REVISIONS[-1] or contents.missing_views else []
    change = []
    if into and contents.lacks_flat_table:
        create_in.append(into.within(database).schema)
    elif into:
        read = (database.schema, "sqlmine_rules")
        comment = into.within(database).comment
        change = [each for each in database.relations() if each.comment == comment or (each.schema, each.name) == read]
    database.check_rights(change, create_in)


def _revision(database: Database) -> str | None:
    try:
        stored = database.rows("store/revision", table=database.qualified(VERSION_TABLE))
    except database.misunderstood:
        return None  # the user's own table of that name
    revision = str(stored[0][0]) if stored else None
    if revision is None or revision in REVISIONS:
        return revision
    writer = "a newer sqlmine"
    with suppress(*database.misunderstood, IndexError):
        writer += f" ({database.rows('store/last_version', runs=database.qualified('sqlmine_runs'))[0][0]})"
    raise Error(
        f"{database.name} was written by {writer}, in format {revision}. This is sqlmine {VERSION}, "
        f"which reads formats up to {REVISIONS[-1]}. Upgrade sqlmine."
    )


def _check_flat_table(database: Database, into: FlatTable, everything: list[Relation]) -> None:
    if (most := database.longest_name) and len(into.name.lower().encode()) > most:
        raise UsageError(f"A name in {database.name} has at most {most} bytes. Give --into a shorter one.")
    if not database.has_schema(into.schema):
        raise UsageError(f'{database.name} has no schema "{into.schema}" for --into. Create it, or name only a table.')
    for each in everything:
        is_named = (each.schema.lower(), each.name.lower()) == (into.schema.lower(), into.name.lower())
        if is_named and each.comment != into.comment:
            raise Error(
                f'{database.name} already has "{each}", and sqlmine did not make it for the job "{into.job}". '
                "Give --into another name."
            )
