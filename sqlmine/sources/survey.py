"""Takes stock of the lines: how many baskets there are, and which values are one item."""

from sqlmine.databases.base import Column
from sqlmine.engine.duckdb import Engine, Table
from sqlmine.options import MineOptions, SourceOptions
from sqlmine.plain import plain
from sqlmine.sources.layout import Lines
from sqlmine.sources.naming import named_spellings
from sqlmine.sources.terms import find_terms


@plain
class Survey:
    lines: str  # only those that belong to a basket
    keys: list[Column]
    spellings: Table
    basket_count: int
    line_count: int
    skipped_rows: int
    item_count: int
    notes: tuple[str, ...]
    categories: Table | None  # identity, other: each item or category, with each category above it
    kin: Table | None  # identity, other: the pairs that no itemset may hold
    terms: Table | None  # with these, each line has a degree of membership


def survey(engine: Engine, source: Lines, options: SourceOptions, terms: Table | None = None) -> Survey:
    """Numbers become the terms that are given, or else new ones."""
    lines, keys, item, ignore_case = source.name, source.keys, source.item, options.ignore_case
    basket_count, line_count, skipped_rows = engine.row("source/size", lines=lines, keys=keys, is_split=options.by)
    if skipped_rows:
        lines = engine.view("keyed_lines", "source/keyed_lines", lines=lines, keys=keys)
    categories, shape = None, {"keys": keys, "by": options.by, "cuts": source.cuts}
    numbers = engine.create("numbers", "terms/numbers", lines=lines, **shape) if source.cuts else None
    if levels := len(options.category):
        categories = engine.create("categories", "source/kin", lines=lines, levels=levels, ignore_case=ignore_case)
        lines = engine.view("with_categories", "source/with_categories", lines=lines, levels=levels)
        item, line_count = Column("value", "VARCHAR"), line_count * (1 + levels)
    kin = categories
    if numbers:
        terms = terms or find_terms(engine, numbers, source.cuts)
        held = engine.create("held_terms", "terms/held", numbers=numbers, terms=terms, **shape)
        lines = engine.view("with_terms", "terms/lines", lines=lines, held=held, **shape)
        line_count += held.rows
        if options.fuzzy:
            kin = engine.create("kin", "terms/rivals", terms=terms, kin=categories, ignore_case=ignore_case)
    spellings = engine.create("spellings", "source/spellings", lines=lines, item=item, ignore_case=ignore_case)
    if isinstance(options, MineOptions):
        spellings = named_spellings(engine, spellings, options)
    item_count = spellings.rows if item.is_whole else engine.row("source/item_count", spellings=spellings)[0]
    notes = () if item.is_whole or ignore_case else _case_twins(engine, spellings)
    counts = basket_count, line_count, skipped_rows, item_count
    return Survey(lines, keys, spellings, *counts, notes, categories, kin, terms if numbers else None)


def extremes(engine: Engine, found: Survey) -> tuple[int, int]:
    """The count of the commonest item, and the length of the longest basket."""
    count, length = engine.row("source/extremes", lines=found.lines, keys=found.keys, spellings=found.spellings)
    return count, length


def _case_twins(engine: Engine, spellings: Table) -> tuple[str, ...]:
    twins = engine.rows("source/case_twins", spellings=spellings)
    if not twins:
        return ()
    examples = "; ".join(f'"{upper}" and "{lower}"' for upper, lower, _ in twins)
    unlisted = twins[0][2] - len(twins)
    more = f"; and {unlisted:,} more" if unlisted else ""
    return (f"Some items differ only in letter case, and were kept apart: {examples}{more}. --ignore-case joins them.",)
