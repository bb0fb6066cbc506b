"""`recommend`: what to offer with some items, or to every basket of a table."""

import time
from contextlib import ExitStack
from dataclasses import dataclass, fields, replace
from typing import Any

from sqlmine.algorithms.offers import Offers, Rulebook
from sqlmine.api.reading import opened_store
from sqlmine.api.rows import Rows
from sqlmine.api.signatures import takes
from sqlmine.databases.base import Database
from sqlmine.databases.locate import locate
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.start import started
from sqlmine.engine.templates import render
from sqlmine.errors import UsageError
from sqlmine.options import RecommendOptions, SourceOptions, spelt
from sqlmine.parsers import names
from sqlmine.reporter import Reporter
from sqlmine.sources.locate import locate_source
from sqlmine.sources.survey import survey
from sqlmine.sources.table import Source, find_source, read_lines
from sqlmine.store.destination import check_writable
from sqlmine.store.history import StoredRun, successful_runs
from sqlmine.store.reading import bring_rules, items_named, segment_named, without_rules
from sqlmine.store.writing import writing

_OFFERS_A_BASKET = 10


@dataclass(frozen=True)
class Scored:
    """A table whose baskets were scored, into the view sqlmine_recommendations."""

    job: str
    run_id: int
    basket_count: int
    recommendation_count: int
    seconds: float
    notes: tuple[str, ...]


@takes(RecommendOptions)
def recommend(database: object, *items: object, reporter: Reporter | None = None, **options: Any) -> Rows | Scored:
    """What to offer someone who holds these items. With `table`, score and store every basket of that instead."""
    chosen = RecommendOptions.parse(options)
    try:
        held = tuple(name for each in items for name in names(each))
    except ValueError:
        raise UsageError("An item cannot be blank.") from None
    if bool(held) == chosen.scores_table:
        raise UsageError("Name the items that are held, or a --table of baskets to score, but not both.")
    if chosen.scores_table:
        return score(database, chosen, reporter or Reporter())
    for each in fields(SourceOptions):
        if each.name != "ignore_case" and each.name in chosen.changed():
            raise UsageError(f"{spelt(each.name)} says how to read a --table. Leave it out, or score a table.")
    return _for_one_basket(database, held, chosen)


def score(database: object, options: RecommendOptions, reporter: Reporter) -> Scored:
    clock, place = time.perf_counter(), locate(database, options.schema)
    origin, layout = locate_source(place if options.source is None else options.source, options)
    theirs = origin.own_connection() or (None if origin is place else place.own_connection())
    with started(theirs, reporter, memory_limit=options.memory_limit, threads=options.threads) as engine:
        check_writable(engine, place, "The recommendations are stored beside the rules, so it must be writable.")
        with place.opened(engine, wait=options.wait) as store, store.snapshot():
            run = successful_runs(store, options.job)[0]
            options = _as_mined(options, run)
            with without_rules(store, run):
                book = _rulebook(store, run, options)
        offers = Offers(engine, book, has_segments=bool(options.by))
        with ExitStack() as reading:
            opened = reading.enter_context(origin.opened_as_source(engine, wait=options.wait))
            layout = replace(layout, by=options.by, ignore_case=options.ignore_case)
            source = find_source(origin, opened, options.table, layout)
            _check_terms(engine, source, book)
            found = survey(engine, reading.enter_context(read_lines(engine, source, layout)), layout, book.terms)
            held = offers.coded(render("offers/scanned", survey=found, by=options.by), found.line_count)
        best = offers.best(held, options.limit or _OFFERS_A_BASKET)
        with writing(engine, place, options.wait) as writer:
            writer.replace_recommendations(run, render("offers/for_store", offers=best) if best.rows else None)
    seconds = time.perf_counter() - clock
    is_strange = found.basket_count and book.items.rows and not held.lines.rows
    notes = [*opened.notes, *run.why_no_rules, *["No basket holds any frequent item. Check --item."] * bool(is_strange)]
    return Scored(run.job, run.run_id, found.basket_count, best.rows, seconds, tuple(notes))


def check_baskets(database: object, options: RecommendOptions) -> None:
    """Refuse a table or column that `score` would not find. It needs no stored rules."""
    origin, layout = locate_source(database if options.source is None else options.source, options)
    starting = started(origin.own_connection(), Reporter())
    with starting as engine, origin.opened_as_source(engine, wait=options.wait) as opened:
        find_source(origin, opened, options.table, layout)


def _for_one_basket(database: object, held: tuple[str, ...], options: RecommendOptions) -> Rows:
    notes: list[str] = []
    with opened_store(database, options.wait, options.schema) as store:
        engine, run = store.engine, successful_runs(store, options.job)[0]
        notes += run.why_no_rules
        options = _as_mined(options, run)
        with without_rules(store, run):
            held = tuple(item for name in held for item in _terms_named(engine, run, name) or [name])
            meant = [*held, *(items_named(engine, run, held, notes) or ())]
            basket = render("offers/typed", names=meant, ignore_case=options.ignore_case)
            book = _rulebook(store, run, options, basket)
        offers = Offers(engine, book, has_segments=False)
        query = render("offers/for_one", offers=offers.best(offers.coded(basket, len(meant)), options.limit))
        return Rows(engine, query, "Recommendation", ("confidence", "lift", "item", "rule"), notes)


def _terms_named(engine: Engine, run: StoredRun, name: str) -> list[str]:
    has_terms = "=" in name and {"bins", "fuzzy"} & run.options.keys()
    return [item for (item,) in engine.rows("offers/typed_terms", run_id=run.run_id, name=name)] if has_terms else []


def _check_terms(engine: Engine, source: Source, book: Rulebook) -> None:
    for cut in source.layout.cuts:
        if not engine.row("offers/term_count", terms=book.terms, name=cut.column_name)[0]:
            raise UsageError(f'The job has no terms for "{cut.column_name}". Give --bins and --fuzzy as it was mined.')


def _as_mined(options: RecommendOptions, run: StoredRun) -> RecommendOptions:
    """Read items and segments as the run did."""
    by = options.by or (run.options.get("by") if options.scores_table and not options.segment else None)
    if by and "by" not in run.options:
        raise UsageError(f'The job "{run.job}" was mined without --by, so it has no segments. Leave out --by.')
    if run.segment_count > 1 and not (by or options.segment):
        raise UsageError(
            f'The job "{run.job}" has rules for each "{run.options["by"]}". Choose one with --segment; '
            "the view sqlmine_segments lists them."
        )
    return replace(options, by=by, ignore_case=options.ignore_case or run.options.get("ignore_case", False))


def _rulebook(store: Database, run: StoredRun, options: RecommendOptions, basket: str | None = None) -> Rulebook:
    """Copy a run's rules from the store: all, or those that one basket sets off."""
    engine = store.engine
    values: dict[str, object] = {"run_id": run.run_id, "segment": segment_named(engine, [run], options.segment)}
    values |= {"ignore_case": options.ignore_case}
    items = engine.create("stored_items", "offers/stored_items", **values)
    categories = engine.create("stored_categories", "offers/stored_categories", **values)
    held = None
    if basket:
        tables = {"items": f"{engine.scratch}.{items}", "categories": f"{engine.scratch}.{categories}"}
        held = [name for (name,) in engine.rows("offers/typed_names", held=basket, **tables)]
    has_rivals = not {"antecedent", "significance"} & run.options.keys()  # these may drop a rule and keep its lesser
    bring_rules(store, run, None, hides_redundant=has_rivals)
    rules = engine.create("stored_rules", "offers/stored_rules", held=held, has_rivals=has_rivals, **values)
    return Rulebook(rules, items, categories, engine.create("stored_terms", "offers/stored_terms", **values))
