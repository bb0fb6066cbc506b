"""`mine`: from a table to stored rules."""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import fields, replace
from typing import Any

import duckdb

from sqlmine.addresses import is_address
from sqlmine.algorithms.results import find_results, prepare
from sqlmine.api.advice import if_swapped, if_tiny_segments, why_no_pairs, why_no_rules
from sqlmine.api.run import Counts, Run
from sqlmine.api.signatures import takes
from sqlmine.databases.base import Place
from sqlmine.databases.duckdb import TemporaryFile
from sqlmine.databases.locate import locate_output
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.start import started
from sqlmine.errors import Error, LockedError, UsageError
from sqlmine.options import MANNER, MineOptions
from sqlmine.plain import plain
from sqlmine.reporter import Reporter
from sqlmine.sources.cluster import Cluster
from sqlmine.sources.layout import Lines
from sqlmine.sources.locate import locate_source
from sqlmine.sources.survey import survey
from sqlmine.sources.table import Source, find_source, read_lines
from sqlmine.store.destination import Destination, record_failure
from sqlmine.store.layout import BORDER, CATEGORIES, ITEMSETS, RULES, SEGMENTS, TERMS
from sqlmine.store.record import Record, now
from sqlmine.thresholds import as_text
from sqlmine.version import VERSION


@takes(MineOptions)
def mine(database: object, table: str | None = None, *, reporter: Reporter | None = None, **options: Any) -> Run:
    """Find the association rules in a table, a file or a data frame, and store them as the views sqlmine_*."""
    return Mining(database, table, MineOptions.parse(options), reporter or Reporter()).run()


@plain
class Mining:
    """One run. A scheduled one is skipped when nothing has changed, and is recorded however early it fails."""

    database: object
    table: str | None
    options: MineOptions
    reporter: Reporter
    is_scheduled: bool = False

    def __post_init__(self) -> None:
        self._clock, self._started_at = time.perf_counter(), now()
        self._store: Place | None = None
        if isinstance(self.table, str) and is_address(self.table):
            raise UsageError("An address stands where the table belongs. Give the database first, and then its table.")
        self._reading = ExitStack()

    def check(self) -> None:
        """Refuse what `run` would refuse before it reads any row."""
        with self._checked():
            pass

    def run(self) -> Run:
        record = self._record(self.table) if self.is_scheduled else None
        try:
            with self._checked() as (engine, source, destination), destination.turn():
                record = self._record(source.name)
                return self._mine(engine, source, destination, record)
        except Error as problem:
            if record and self._store and not isinstance(problem, LockedError):
                record_failure(self._store, replace(record, error=str(problem)), self.options.keep, self.is_scheduled)
            raise

    @contextmanager
    def _checked(self) -> Iterator[tuple[Engine, Source, Destination]]:
        options = self.options
        if self.is_scheduled and options.output is not None:
            # So that a missing source can be recorded there.
            self._store = locate_output(options.output, None).in_schema(options.schema)
        origin, layout = locate_source(self.database, options)
        self._store = store = _store(origin, options).in_schema(options.schema)
        theirs = origin.own_connection() or (None if store is origin else store.own_connection())
        resources = {"memory_limit": options.memory_limit, "threads": options.threads}
        with (
            started(theirs, self.reporter, show_sql=options.show_sql, **resources) as local,
            origin.engine(local) if isinstance(origin, Cluster) else nullcontext(local) as engine,
            self._reading,
        ):
            opened = self._reading.enter_context(origin.opened_as_source(engine, wait=options.wait))
            source = find_source(origin, opened, self.table, layout)
            if self.is_scheduled and isinstance(store, TemporaryFile):
                raise UsageError(f"{origin.name} cannot hold results. Name a database for them with the key `output`.")
            destination = Destination(local, store, options.job or source.name, options)
            destination.check()
            yield engine, source, destination

    def _mine(self, engine: Engine, source: Source, destination: Destination, record: Record) -> Run:
        options = self.options
        engine.reporter.step("Reading baskets")
        lines = self._reading.enter_context(read_lines(engine, source, options))
        if self.is_scheduled:
            record = replace(record, fingerprint=(fingerprint := _fingerprint(engine, lines, record)))
            if last := None if options.force else destination.unchanged(fingerprint):
                self._reading.close()
                destination.mark_checked(last)
                counts = Counts(*(getattr(last, each.name) for each in fields(Counts)))
                return self._result(destination, last.run_id, counts, (), is_skipped=True)
        with destination.drafting():
            found = engine.apart(lambda: survey(engine, lines, options))
            prepared = engine.apart(lambda: prepare(engine, found, options))
            hint = why_no_pairs(source, found, prepared.counter, options)
            self._reading.close()  # the passes hold no lock on the user's file
            results = engine.apart(lambda: find_results(prepared, options))

        read = (found.basket_count, found.item_count, found.skipped_rows)
        counts = Counts(*read, results.segment_count, results.min_count, results.itemset_count, results.rule_count)
        tables = {SEGMENTS: results.segments, ITEMSETS: results.itemsets, RULES: results.rules}
        tables |= {BORDER: results.border, TERMS: results.terms, CATEGORIES: results.categories}
        run_id = destination.publish(replace(record, **vars(counts)), tables)
        no_rules = None if results.rule_count else hint or why_no_rules(results, options)
        hints = if_swapped(found, options), if_tiny_segments(results, options), no_rules
        run = self._result(destination, run_id, counts, (*source.database.notes, *found.notes, *filter(None, hints)))
        return replace(run, border_count=results.border_count, **vars(results.work))

    def _record(self, table: str | None) -> Record:
        options = self.options
        always = {"min_confidence": as_text(options.min_confidence), "max_consequent": options.max_consequent or "all"}
        given = {"table": None if options.query else table} | options.changed() | always
        return Record(options.job or str(table), self._started_at, json.dumps(given, ensure_ascii=False))

    def _result(
        self, destination: Destination, run_id: int, counts: Counts, notes: tuple[str, ...], is_skipped: bool = False
    ) -> Run:
        store = destination.place
        return Run(
            **vars(counts),
            database=None if isinstance(store, TemporaryFile) else store.path,
            job=destination.job,
            run_id=run_id,
            seconds=time.perf_counter() - self._clock,
            notes=notes,
            is_automatic=self.options.is_automatic,
            is_skipped=is_skipped,
            algorithm=self.options.chosen_algorithm,
            is_maximal=self.options.maximal,
            _store=store,
        )


def _store(origin: Place, options: MineOptions) -> Place:
    if options.output is not None:
        return locate_output(options.output, origin)
    if options.into and not origin.can_store:
        raise UsageError(f"--into needs a database, and {origin.name} is none. Name one with --output.")
    return origin if origin.can_store else TemporaryFile()


def _fingerprint(engine: Engine, lines: Lines, record: Record) -> str:
    """Of all that a result depends on. Another DuckDB may hash otherwise, which costs one needless run."""
    options = {name: value for name, value in json.loads(record.options).items() if name not in MANNER}
    facts = (engine.row("source/fingerprint", lines=lines.name), options, VERSION, duckdb.__version__)
    return hashlib.sha256(repr(facts).encode()).hexdigest()
