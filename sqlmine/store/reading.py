"""Shows stored results to the engine, and finds the items and segments that names mean in them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlmine.databases.base import Database, described
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.files import in_memory, using
from sqlmine.engine.templates import like_pattern, render
from sqlmine.errors import UsageError, did_you_mean, listing
from sqlmine.store.history import StoredRun
from sqlmine.store.layout import ITEMSETS, RESULT_TABLES, RULES, VIEWS


@contextmanager
def in_engine(database: Database, run_ids: Sequence[int], tables: Sequence[str] = RESULT_TABLES) -> Iterator[None]:
    """Let the engine's SQL name the store's views and tables, as a DuckDB store has them.

    From another database, the rows of these runs in these tables are copied, and the rest look empty.
    """
    engine = database.engine
    if database.dialect == "duckdb":
        with using(engine, database.catalog):
            yield
        return
    with in_memory(engine) as catalog, using(engine, catalog):
        engine.rows("store/new_store")
        for table in tables:
            bring(database, table, "store/run_rows", run_ids=run_ids)
        for view in VIEWS:
            engine.rows("store/create_view", name=view)
        yield


@contextmanager
def without_rules(database: Database, run: StoredRun) -> Iterator[None]:
    """As `in_engine`, with only the single items of a run. `bring_rules` adds the rules that are needed."""
    with in_engine(database, [run.run_id], [table for table in RESULT_TABLES if table not in (ITEMSETS, RULES)]):
        bring(database, ITEMSETS, "read/single_items", run_id=run.run_id, is_maximal="maximal" in run.options)
        yield


def bring(database: Database, table: str, template: str, /, **values: object) -> None:
    """Inside `in_engine`, add to what the engine sees of a table: the rows that a template selects from it."""
    if database.dialect == "duckdb":
        return
    engine = database.engine
    columns = described(engine, table)
    rows = render(template, table=database.qualified(table), **values)
    copy = database.fetch("stored", rows, columns).table
    values = {"copy": f"{engine.scratch}.{copy}", "columns": columns, "is_loose": not database.has_lists}
    engine.rows("read/restore", table=table, **values)
    engine.drop(copy)


def bring_rules(database: Database, run: StoredRun, consequents: list[str] | None, hides_redundant: bool) -> None:
    """Inside `without_rules`, show at least the rules that pass these filters, in place of any before."""
    if database.dialect == "duckdb" or "maximal" in run.options:
        return
    database.engine.rows("read/forget_rules")
    ids = None if consequents is None else database.engine.row("read/item_ids", run_id=run.run_id, items=consequents)
    values = {"run_id": run.run_id, "rules": database.qualified(RULES), "hides_redundant": hides_redundant}
    for table in (RULES, ITEMSETS):
        bring(database, table, "read/needed", consequents=ids, **values)


def items_named(engine: Engine, run: StoredRun, names: tuple[str, ...], notes: list[str]) -> list[str] | None:
    """The frequent items that some names and patterns mean, or None without any name. Adds a note for each miss."""
    items = []
    for name in names:
        values = {"run_id": run.run_id, "name": name, "is_maximal": "maximal" in run.options}
        found = engine.rows("read/items", pattern=like_pattern(name), **values)
        items += [item for (item,) in found]
        if not found:
            nearest = engine.rows("read/nearest_item", run_id=run.run_id, name=name)
            notes.append(f'No frequent item matches "{name}".' + "".join(f' Did you mean "{n}"?' for (n,) in nearest))
    return items if names else None


def segment_named(engine: Engine, runs: Sequence[StoredRun], name: str | None) -> str:
    """A condition on the column `segment`. Without a name, it holds for all."""
    if name is None:
        return "true"
    if "by" not in runs[0].options:
        raise UsageError(f'The job "{runs[0].job}" was mined without --by, so it has no segments. Leave out --segment.')
    known = [each for (each,) in engine.rows("read/segments", run_ids=[run.run_id for run in runs])]
    for fold in (str, str.casefold):
        for segment in known:
            if fold(name) == fold("NULL" if segment is None else segment):
                return render("read/is_segment", segment=segment)
    names = ["NULL" if each is None else each for each in known]
    raise UsageError(f'There is no segment "{name}".{did_you_mean(name, names)}\nThe segments: {listing(names)}.')
