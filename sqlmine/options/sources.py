"""The options that say what to read."""

from typing import Any

from sqlmine.errors import UsageError
from sqlmine.options.declaring import Options, option, repeated, switch, waiting
from sqlmine.parsers import (
    codec,
    column_and_terms,
    duration,
    moment,
    numeric_columns,
    separator,
    text,
)
from sqlmine.plain import plain


def basket_file() -> Any:
    return switch("The file has one basket on each line, and no header.")


def file_encoding() -> Any:
    return option(codec, "NAME", "Encoding of a text file that is not UTF-8, such as cp1252 or utf-16.")


@plain
class LoadOptions(Options):
    table: str | None = option(text, "NAME", "Name of the new table. By default the file's.")
    baskets: bool = basket_file()
    split: str | None = option(separator, "SEP", "With --baskets, what stands between the items on a line.")
    encoding: str | None = file_encoding()
    wait: int = waiting()

    def __post_init__(self) -> None:
        if self.split and not self.baskets:
            raise UsageError("`load` takes --split only with --baskets. To cut a column up, give it to `mine`.")


# The options that say where a row's basket and items are. They hold only together.
LAYOUT = ("basket", "item", "split", "one_hot", "attributes", "bins", "fuzzy")


@plain
class SourceOptions(Options):
    """What to read, and how it is laid out."""

    basket: tuple[str, ...] = repeated("COL", "Column that says which basket a row is in. Repeat for a composite key.")
    item: tuple[str, ...] = repeated("COL", "Column that holds an item, or a list of items. Repeat for several.")
    split: str | None = option(separator, "SEP", "Cut each value of --item into several items at this text.")
    one_hot: tuple[str, ...] = repeated("COLS", "Column that is an item, present where it says 1 or yes. Takes *.")
    attributes: tuple[str, ...] = repeated("COLS", "Column that gives the item column=value. Takes *.")
    bins: tuple[str, ...] = option(
        numeric_columns, "COL[=N]", "Cut a numeric column into N (4) items at its quantiles.", ()
    )
    fuzzy: tuple[str, ...] = option(
        numeric_columns, "COL[=N]", "Read a numeric column as N (3) fuzzy terms, low to high.", ()
    )
    baskets: bool = basket_file()
    encoding: str | None = file_encoding()
    query: str | None = option(text, "SQL", "Read the rows of this SELECT, in place of TABLE.")
    where: str | None = option(text, "SQL", "Read only the rows that meet this condition.")
    ignore_case: bool = switch("Read items that differ only in letter case as one item.")
    by: str | None = option(text, "COL", "Column whose every value is a segment, with its own baskets and rules.")
    category: tuple[str, ...] = repeated("COL", "Column of each item's category. Repeat for each level, lowest first.")
    time: str | None = option(text, "COL", "Column of dates or times, for --since, --until and --window.")
    since: str | None = option(moment, "DATE", "Read only rows from this date or time on.")
    until: str | None = option(moment, "DATE", "Read only rows before this date or time.")
    window: str | None = option(duration, "SPAN", 'Read only rows from a span such as "90 days", up to --until or now.')

    def __post_init__(self) -> None:
        if self.baskets and self.columns:
            raise UsageError("A file read with --baskets has no columns to name. Leave out --baskets or the columns.")
        if self.split and not self.item and self._other_items:
            raise UsageError("--split cuts the values of --item. Name that column too.")
        if bool(self.time) != bool(self.since or self.until or self.window):
            raise UsageError("--time names the column that --since, --until or --window filters. Give both parts.")
        if self.since and self.window:
            raise UsageError("--since and --window both say where the period starts. Leave one out.")
        if self.since and self.until and self.since >= self.until:
            raise UsageError("--since must be earlier than --until, which is the first moment that is not read.")
        if self.by and [self.by.casefold()] == [name.casefold() for name in self.basket]:
            raise UsageError("--by would make each basket a segment. Name a column that many baskets share.")
        if self.category and (self.item[1:] or self._other_items):
            raise UsageError("--category goes with one --item column, whose category it holds.")

    @property
    def numbers(self) -> list[tuple[str, int, bool]]:
        """Each numeric column, its number of terms, and whether they are fuzzy."""
        given = [(*column_and_terms(each), False) for each in self.bins]
        given += [(*column_and_terms(each), True) for each in self.fuzzy]
        return [(name, terms or (3 if is_fuzzy else 4), is_fuzzy) for name, terms, is_fuzzy in given]

    @property
    def columns(self) -> tuple[str, ...]:
        """Every column that an option names, or its pattern."""
        facts = (self.by, *self.category, self.time, *(each[0] for each in self.numbers))
        return (*self.basket, *self.item, *self._other_items, *filter(None, facts))

    @property
    def _other_items(self) -> tuple[str, ...]:
        return self.one_hot + self.attributes
