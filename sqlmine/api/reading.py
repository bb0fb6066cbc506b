"""`rules` and `itemsets`: read stored results."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import field, replace
from fractions import Fraction
from functools import partial
from typing import Any

import duckdb

from sqlmine.api.rows import Rows
from sqlmine.api.signatures import takes
from sqlmine.databases.base import Column, Database, described
from sqlmine.databases.locate import locate
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.start import started
from sqlmine.engine.templates import render
from sqlmine.engine.user_sql import blamed_on, one_select
from sqlmine.errors import UsageError, did_you_mean, listing
from sqlmine.options import ItemsetOptions, RuleOptions
from sqlmine.plain import plain
from sqlmine.reporter import Reporter
from sqlmine.store.history import StoredRun, successful_runs
from sqlmine.store.layout import RESULT_TABLES, RULES
from sqlmine.store.reading import bring_rules, in_engine, items_named, segment_named, without_rules
from sqlmine.thresholds import Ratio

_MOST_LISTED = 1000  # rules; DuckDB tests listed ids before the joins of a view, and those of a subquery after them
_WHERE = "\nItems are in lists, as in: list_contains(antecedent, 'milk'). Other options filter by item more simply."


@takes(RuleOptions)
def rules(database: object, **options: Any) -> Rows:
    """The rules of a job's newest successful run, with the columns of the view sqlmine_rules."""
    chosen = RuleOptions.parse(options)
    with _reader(database, chosen) as reader:
        baskets = reader.run.basket_count
        reader.notes.extend(_caveats(reader.run, chosen))
        antecedent, consequent = reader.items(chosen.antecedent), reader.items(chosen.consequent)
        filters = {
            "antecedent": antecedent,
            "consequent": consequent,
            "confidence": chosen.min_confidence and Ratio.of(chosen.min_confidence, baskets),
            "lift": chosen.min_lift and Ratio.of(chosen.min_lift, baskets**2),
        }

        def among(consequents: list[str] | None) -> Rows:
            if reader.is_narrowed:
                bring_rules(reader.store, reader.run, consequents, chosen.best or chosen.hide_redundant)
            return reader.read("Rule", ("count", "support", "confidence", "lift", "rule"), key="rule_id", **filters)

        is_top = chosen.sort == "lift" and not (chosen.ascending or chosen.best or chosen.consequent)
        if reader.is_narrowed and is_top and chosen.limit and chosen.limit <= _MOST_LISTED:
            return _highest_lifts(reader.engine, among, chosen.limit)
        return among(consequent)


@takes(ItemsetOptions)
def itemsets(database: object, **options: Any) -> Rows:
    """The frequent itemsets of a job's newest successful run, with the columns of the view sqlmine_itemsets."""
    chosen = ItemsetOptions.parse(options)
    with _reader(database, chosen) as reader:
        shown = ("count", "support", "size", "items")
        if chosen.border and not reader.run.options.get("border"):
            raise UsageError(f'The job "{reader.run.job}" has no border set. Mine it again with --border.')
        return reader.read("Itemset", shown, key="size, items, segment", item=reader.items(chosen.item))


@contextmanager
def opened_store(database: object, wait: int, schema: str | None = None) -> Iterator[Database]:
    """For reading, as of one moment."""
    place = locate(database, schema)
    starting = started(place.own_connection(), Reporter())
    with starting as engine, place.opened(engine, wait=wait) as store, store.snapshot():
        yield store


@plain
class _Reader:
    store: Database
    run: StoredRun
    options: RuleOptions | ItemsetOptions
    is_narrowed: bool  # whether the engine has yet to be brought the rules
    notes: list[str] = field(default_factory=list)

    @property
    def engine(self) -> Engine:
        return self.store.engine

    def items(self, names: tuple[str, ...]) -> list[str] | None:
        return items_named(self.engine, self.run, names, self.notes)

    def read(self, kind: str, shown: tuple[str, ...], **values: object) -> Rows:
        what = f"{kind.lower()}s"
        view, run = "sqlmine_border" if getattr(self.options, "border", False) else f"sqlmine_{what}", self.run
        options = replace(self.options, sort=_measure(self.options.sort, described(self.engine, view)))
        values |= {"view": view, "run": run, "segment": segment_named(self.engine, [run], options.segment)}
        support = options.min_support and Ratio.of(options.min_support, run.basket_count)
        query = partial(render, f"read/{what}", support=support, options=options, only_ids=False, chosen=None, **values)
        if options.where:
            one_select(self.engine, query(), "--where")
        segment = ["segment"] * ("by" in run.options and options.segment is None)
        if options.sort == "p_value" and "significance" not in run.options:
            raise UsageError(f'The job "{run.job}" has no p-values. Mine it again with --significance.')
        with blamed_on(
            "--where" if options.where else view, duckdb.ConversionException, way_out=_WHERE * bool(options.where)
        ):
            if kind == "Rule" and options.limit is not None and options.limit <= _MOST_LISTED:
                query = partial(query, chosen=self.engine.execute(query(only_ids=True))[0][0] or "null")
            return Rows(self.engine, query(), kind, [*shown[:-1], options.sort, *segment, shown[-1]], self.notes)


@contextmanager
def _reader(database: object, options: RuleOptions | ItemsetOptions) -> Iterator[_Reader]:
    with opened_store(database, options.wait, options.schema) as store:
        run = successful_runs(store, options.job)[0]
        # From another kind of store, only what can be shown is copied. A --where may name any view.
        is_narrowed = isinstance(options, RuleOptions) and not options.where and store.dialect != "duckdb"
        tables = [table for table in RESULT_TABLES if options.where or table != RULES]
        with without_rules(store, run) if is_narrowed else in_engine(store, [run.run_id], tables):
            yield _Reader(store, run, options, is_narrowed)


def _highest_lifts(engine: Engine, among: Callable[[list[str] | None], Rows], limit: int) -> Rows:
    """Spares copying most rules: those that lead to rare items show how rare an item must be to do better."""
    tried = [item for (item,) in engine.rows("read/rare_items", lift=None)]
    rows = among(tried)
    rivals = [item for (item,) in engine.rows("read/rare_items", lift=rows[-1].lift)] if len(rows) == limit else None
    if rivals is not None and set(rivals) <= set(tried):
        return rows
    rows.close()
    return among(rivals)


def _caveats(run: StoredRun, options: RuleOptions) -> list[str]:
    """Why the rules may be fewer than the options suggest."""
    mined = run.options["min_confidence"]
    is_lower = options.min_confidence is not None and options.min_confidence < Fraction(mined)
    is_rarer = options.min_count is not None and options.min_count < run.min_count
    lowest = [f"confidence {mined}"] * is_lower + [f"a count of {run.min_count:,}"] * is_rarer
    return run.why_no_rules or [f"The job was mined at {each}, so no rule below that is stored." for each in lowest]


def _measure(name: str, columns: list[Column]) -> str:
    measures = [
        each.name for each in columns if (each.is_whole or each.is_fractional) and not each.name.endswith("_id")
    ]
    wanted = name.lower().replace("-", "_")
    if wanted not in measures:
        raise UsageError(
            f'--sort cannot be "{name}".{did_you_mean(name, measures)}\nThe measures: {listing(measures)}.'
        )
    return wanted
