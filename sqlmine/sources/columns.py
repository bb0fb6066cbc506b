"""Finds the table and columns that the user named."""

import re
import unicodedata
from collections.abc import Mapping

from sqlmine.databases.base import Column
from sqlmine.engine.files import Relation
from sqlmine.errors import UsageError, did_you_mean, listing


def folded(name: str) -> str:
    """What the ways to type one name have in common."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def users_own(relations: list[Relation]) -> list[Relation]:
    return [each for each in relations if not each.name.startswith("sqlmine_")]


def known_tables(relations: list[Relation]) -> str:
    return f"Its tables and views: {listing(map(str, users_own(relations)))}."


def known_columns(columns: list[Column]) -> str:
    return f"Its columns: {listing((column.name for column in columns), most=60)}."


def find_table(name: str, relations: list[Relation], catalog: str, file: str) -> Relation:
    """Take `table`, `schema.table` or `catalog.schema.table`, quoted or not, in any letter case."""
    for text in (name, name.replace('"', "")):
        for spell in (str, lambda each: f"{each.schema}.{each.name}", lambda each: each.name):
            for fold in (str, str.casefold):
                wanted = {fold(text), fold(text).removeprefix(fold(f"{catalog}."))}
                found = [each for each in relations if fold(spell(each)) in wanted]
                if len(found) > 1:
                    raise UsageError(f'{file} has several tables "{name}". Name one of: {listing(map(str, found))}.')
                if found:
                    return found[0]
    nearest = did_you_mean(name, map(str, users_own(relations)))
    raise UsageError(f'{file} has no table or view "{name}".{nearest}\n{known_tables(relations)}')


def find_columns(named: Mapping[str, tuple[str, ...]], columns: list[Column], owner: str) -> list[list[Column]]:
    """The columns of each option. A name with * in it takes those that match, unless they are taken already."""
    by_name = {folded(column.name): column for column in columns} | {column.name: column for column in columns}
    exact = {
        name: by_name.get(name) or by_name.get(folded(name)) or by_name.get(folded(name.strip('"')))
        for names in named.values()
        for name in names
    }
    taken = set(exact.values())
    found = []
    for option, names in named.items():
        chosen: list[Column] = []
        for name in names:
            pattern = re.compile(".*".join(map(re.escape, folded(name).split("*"))))
            matches = [each for each in columns if pattern.fullmatch(folded(each.name)) and each not in taken]
            if not (matches := [column] if (column := exact[name]) else matches):
                several = f" For several columns, repeat {option}." if "," in name else ""
                nearest = several or did_you_mean(name, [each.name for each in columns])
                raise UsageError(f'{owner} has no column "{name}".{nearest}\n{known_columns(columns)}')
            chosen += matches
        taken.update(chosen)
        found.append(list(dict.fromkeys(chosen)))
    return found
