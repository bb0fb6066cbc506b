"""Turns every layout into lines of (basket, item). Nothing after this knows how the data was laid out."""

from dataclasses import replace
from typing import Any, NamedTuple, Self

from sqlmine.databases.base import Column, Database, Fetched
from sqlmine.engine.duckdb import Table
from sqlmine.errors import UsageError
from sqlmine.options import SourceOptions
from sqlmine.plain import plain
from sqlmine.sources.columns import find_columns

_TEXT = Column("value", "VARCHAR")
_ROW_NUMBER = Column("row", "BIGINT")


class Cut(NamedTuple):
    """How a numeric column becomes items."""

    column_name: str
    terms: int
    is_fuzzy: bool


@plain
class Lines:
    """A relation with the columns basket_1, basket_2, ... and value. Each row of the source gives at least one line.

    Where the options ask for them, it also has the columns segment, category_1, ..., number_1, ... and time.
    """

    name: str
    keys: list[Column]
    item: Column
    copy: Table  # it has rows where the lines are a scratch table, and not a view
    time: Column | None
    cuts: tuple[Cut, ...] = ()  # one for each number


@plain
class Layout:
    """The part that each column plays."""

    keys: list[Column]  # without any, each row is a basket
    items: list[Column]
    one_hot: list[Column]
    attributes: list[Column]
    by: list[Column]  # at most one
    categories: list[Column]
    time: list[Column]  # at most one
    numbers: list[Column]
    cuts: tuple[Cut, ...]  # one for each of the numbers
    split: str | None

    @classmethod
    def of(cls, options: SourceOptions, columns: list[Column], owner: str) -> Self:
        named = {"--basket": options.basket, "--item": options.item}
        named |= {"--one-hot": options.one_hot, "--attributes": options.attributes}
        named |= {"--by": (options.by,) if options.by else (), "--category": options.category}
        named |= {"--time": (options.time,) if options.time else ()}
        cuts = _cuts(options, columns, owner)
        named |= {"--bins": tuple(cut.column_name for cut in cuts)}
        keys, items, one_hot, attributes, by, categories, time, numbers = find_columns(named, columns, owner)
        if len(by) > 1 or len(time) > 1 or len(categories) != len(options.category):
            raise UsageError("Each --by, --category and --time names one column of its own. Name them one by one.")
        return cls(keys, items, one_hot, attributes, by, categories, time, numbers, cuts, options.split)

    def __post_init__(self) -> None:
        for column in self.categories:
            if column.is_list:
                raise UsageError(f'--category takes one value in each row, and "{column.name}" holds lists. Unnest it.')
        for first, columns in (("--basket", self.keys), ("--by", self.by), ("--category", self.categories)):
            for option, others in (("--item", self.items), ("--one-hot", self.one_hot)):
                for column in set(columns) & set(others):
                    raise UsageError(f'"{column.name}" is given as both {first} and {option}. Name different columns.')

    @property
    def _parts(self) -> dict[str, list[Column]]:
        return {name: columns for name, columns in vars(self).items() if isinstance(columns, list)}

    @property
    def columns(self) -> list[Column]:
        """All that has to be read."""
        return list(dict.fromkeys(column for part in self._parts.values() for column in part))

    @property
    def has_items(self) -> bool:
        return bool(self.items or self._other_items)

    @property
    def _other_items(self) -> list[Column]:
        return self.one_hot + self.attributes + self.numbers

    @property
    def is_long(self) -> bool:
        """Whether a row holds just one item."""
        more = self.items[1:] or self._other_items or self.split
        return bool(self.items) and not (more or self.items[0].is_list or self.items[0].is_json)

    def as_fetched(self, database: Database, fetched: Fetched) -> Self:
        """With the types that the columns turned out to have. Without lists, a column of JSON arrays is one."""
        types = {column.name: column for column in fetched.columns}
        parts: dict[str, Any] = {name: [types[each.name] for each in part] for name, part in self._parts.items()}
        items = parts["items"]
        for place, column in enumerate(items):
            may_be = column.is_text and not database.has_lists
            if may_be and database.engine.row("source/holds_arrays", rows=fetched.table, column=column)[0]:
                items[place] = replace(column, type="JSON")
        return replace(self, **parts)

    def lines(self, database: Database, fetched: Fetched) -> Lines:
        engine, time = database.engine, next(iter(self.time), None)
        if self.is_long:
            name = engine.view("lines", "source/lines", rows=fetched.table, layout=self)
            return Lines(name, self.keys or [_ROW_NUMBER], self.items[0], Table(name), time)
        is_whole = all(each.element.is_whole for each in self.items) and not (self._other_items or self.split)
        # The lines are scanned three times, and cutting rows up is slower than reading a copy.
        copy = engine.create("lines", "source/wide_lines", rows=fetched.table, layout=self, is_whole=is_whole)
        item = self.items[0].element if is_whole else _TEXT
        return Lines(copy.name, self.keys or [_ROW_NUMBER], item, copy, time, self.cuts)


def _cuts(options: SourceOptions, columns: list[Column], owner: str) -> tuple[Cut, ...]:
    cuts: dict[str, Cut] = {}
    for name, terms, is_fuzzy in options.numbers:
        for column in find_columns({"--fuzzy" if is_fuzzy else "--bins": (name,)}, columns, owner)[0]:
            if column.name in cuts:
                raise UsageError(f'"{column.name}" is given more than once to --bins and --fuzzy. Name it once.')
            cuts[column.name] = Cut(column.name, terms, is_fuzzy)
    return tuple(cuts.values())
