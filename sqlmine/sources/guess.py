"""Guesses how a table is laid out, from names and distinct counts. A guess is only ever printed, never run."""

import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

import duckdb

from sqlmine.databases.base import Database, Place
from sqlmine.errors import Error
from sqlmine.options import MineOptions, SourceOptions, spelt
from sqlmine.plain import plain
from sqlmine.sources.profile import Profile, profiles

Chosen = dict[str, object]

_MOST_TABLES = 40
# How much each word in a name speaks for a part.
_BASKET_WORDS = {
    "basket|order|invoice|transaction|receipt|cart|ticket|bill|sale|purchase|session|visit|^tid$|^txn": 4.0,
    "customer|user|member|client|patient|playlist": 2.0,
    "id$|no$|number$|key$": 0.5,
    "date|time|line|qty|quantity|price|amount|total|status|type|item": -4.0,
}
_ITEM_WORDS = {
    "item|product|sku|article|stock|goods|track|tag|ingredient": 4.0,
    "name|description|title|code|category": 1.0,
    "date|time|qty|quantity|price|amount|total|count$|cost|order|invoice": -4.0,
}
_TABLE_WORDS = {"line|detail|item|basket|transaction|sale": 1.0, "order|invoice": 0.5}


@plain
class Guess:
    score: float
    options: Chosen


def likeliest_command(place: Place, database: Database, tables: Mapping[str | None, str], given: SourceOptions) -> str:
    """Lines to end a message with, or nothing. `tables` has a SELECT under each name that the command could give."""
    if not isinstance(given, MineOptions):
        return ""
    found = []
    likeliest_first = sorted(tables, key=lambda name: -_weight(name or "", _TABLE_WORDS))
    for table in islice(likeliest_first, _MOST_TABLES):
        with suppress(
            duckdb.Error, *(() if len(tables) == 1 else (Error,))
        ):  # one broken table need not end the search
            columns = profiles(database, tables[table], database.columns(tables[table], table or "--query"))
            for guess in _guesses(columns, given):
                found.append((guess.score + _weight(table or "", _TABLE_WORDS), table, guess.options))
    if not found:
        return ""
    _, table, options = max(found, key=lambda each: each[0])
    options |= given.changed()
    if place.argument is None:
        words = ["data", *([repr(table)] if table else []), *(f"{name}={_plain(v)!r}" for name, v in options.items())]
        return f"\nThe likeliest call:\n  sqlmine.mine({', '.join(words)})"
    command = shlex.join(["sqlmine", "mine", place.argument, *([table] if table else [])])
    return f"\nThe likeliest command:\n  {command} {as_arguments(options)}"


def other_layout(columns: list[Profile], read: list[str], given: SourceOptions) -> str | None:
    """Which options would find more than one item in a basket, where the columns named in `read` gave only one."""
    for column in (each for each in columns if each.name in read):
        if column.bracketed > 0.5 and not column.is_list:
            return (
                f'The values of "{column.name}" look like lists, but are text or are not all valid JSON arrays. '
                "Make a list of each with --query."
            )
        if column.separator and column.separator != given.split:
            arguments = as_arguments({"split": column.separator})
            return f'The values of "{column.name}" seem to hold several items each. Read them with {arguments}'
    for guess in _wide(columns):
        named = guess.options.get("item") or guess.options.get("one_hot") or []
        if isinstance(named, list) and len(named) > 1 and (set(read) & set(named) or "one_hot" in guess.options):
            return f"The items seem to be spread over several columns. Read them with {as_arguments(guess.options)}"
    if len(records := _attributes(columns)) > 1 and set(read) & set(records):
        return f"If each row is a record, read its columns with {as_arguments({'attributes': records})}"
    return None


def seem_swapped(given: SourceOptions) -> bool:
    as_items, as_baskets = _weight(" ".join(given.basket), _ITEM_WORDS), _weight(" ".join(given.item), _BASKET_WORDS)
    return as_items > 2 and as_baskets > 2


def as_arguments(options: Chosen) -> str:
    words = []
    for name, value in options.items():
        for each in value if isinstance(value, list | tuple) else [value]:
            words += [spelt(name)] if each is True else [spelt(name), str(each).replace("\t", "\\t")]
    return shlex.join(words)


def _plain(value: object) -> object:
    return (value[0] if len(value) == 1 else list(value)) if isinstance(value, list | tuple) else value


def _guesses(columns: list[Profile], given: SourceOptions) -> Iterator[Guess]:
    """Those that agree with the columns that the user did name."""
    keys, items = (_named(columns, names) for names in (given.basket, given.item))
    if keys is None or items is None:
        return
    if given.one_hot or given.attributes or len(items) > 1 or (items and (keys or given.split)):
        if _named(columns, given.one_hot + given.attributes) is not None:
            yield Guess(0, {})
        return
    for key in keys[:1] or [each for each in columns if each.distinct < each.filled and not each.fractions]:
        for item in items or [each for each in columns if each not in (key, *keys) and not each.fractions]:
            if key != item and not item.is_list and key.bracketed < 1:
                yield Guess(_as_basket(key) + _as_item(item), {"basket": key.name, "item": item.name})
    rest = [each for each in columns if each not in keys]
    for guess in _wide(rest):
        if not items or guess.options.get("item") == [items[0].name]:
            yield guess
    if not items and len(records := _attributes(rest)) > 1:
        yield Guess(2 + min(3, len(records) / 3), {"attributes": records})


def _named(columns: list[Profile], names: tuple[str, ...]) -> list[Profile] | None:
    by_name = {each.name.casefold(): each for each in columns}
    found = [by_name.get(name.casefold()) for name in names if "*" not in name]
    return None if None in found else [each for each in found if each]


def _wide(columns: list[Profile]) -> Iterator[Guess]:
    """The layouts in which one row holds several items."""
    for column in columns:
        weight = _weight(column.name, _ITEM_WORDS)
        if column.is_list:
            yield Guess(8 + weight, {"item": [column.name]})
        elif column.separator:
            yield Guess(weight + 6 * max(column.separated) - 1, {"item": [column.name], "split": column.separator})
    families: dict[str, list[Profile]] = {}
    for column in columns:
        if (numbered := re.fullmatch(r"(.*?)\d+", column.name)) and not column.is_one_hot:
            families.setdefault(numbered[1], []).append(column)
    for stem, slots in families.items():
        if len(slots) > 1:
            yield Guess(len(slots[:4]) + 2 * _weight(stem, _ITEM_WORDS), {"item": [each.name for each in slots]})
    answers = [each.name for each in columns if each.is_one_hot]
    others = [each.name for each in columns if not each.is_one_hot]
    if len(answers) > max(1, len(others)):
        # A pattern leaves out the columns that other options name.
        is_short = len(answers) > 6 and len(others) <= 1
        yield Guess(9, {"basket": others, "one_hot": ["*"]} if is_short else {"one_hot": answers})


def _attributes(columns: list[Profile]) -> list[str]:
    return [each.name for each in columns if 1 < each.distinct <= min(50, each.rows / 2) and not each.fractions]


def _as_basket(column: Profile) -> float:
    length = column.filled / column.distinct
    return _weight(column.name, _BASKET_WORDS) + (1.2 <= length <= 100) - 2 * (column.distinct < 2)


def _as_item(column: Profile) -> float:
    repeats = 1 if 1 < column.distinct < column.filled else -5
    return _weight(column.name, _ITEM_WORDS) + repeats + (column.numbers < 1) / 2 - 3 * column.times - column.answers


def _weight(name: str, words: dict[str, float]) -> float:
    return sum(weight for pattern, weight in words.items() if re.search(pattern, name.lower()))
