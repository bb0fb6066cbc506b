"""A database file of either kind, read and written with that database's own client."""

import json
import sqlite3
from contextlib import closing

import duckdb

import sqlmine

KINDS = ["duckdb", "sqlite"]
LINES = {"table": "lines", "basket": "basket", "item": "item"}


def toml(**keys):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items() if value is not None)


def item_set(items):
    """A list of items from a view of either store."""
    return frozenset(json.loads(items) if isinstance(items, str) else items)


class Market:
    def __init__(self, folder, kind, name="shop"):
        self.kind, self.path = kind, folder / f"{name}.{kind}"

    def connect(self):
        if self.kind == "duckdb":
            return closing(duckdb.connect(self.path))
        return closing(sqlite3.connect(self.path, isolation_level=None, timeout=60))

    def sql(self, statement, *parameters):
        with self.connect() as connection:
            return connection.execute(statement, parameters).fetchall()

    def column(self, query):
        return [row[0] for row in self.sql(query)]

    def value(self, query):
        (value,) = self.column(query)
        return value

    def table(self, name, columns, rows):
        """`columns` is as in CREATE TABLE."""

        def literal(value):
            return "null" if value is None else repr(value) if not isinstance(value, str) else quoted(value)

        def quoted(text):
            return "'" + text.replace("'", "''") + "'"

        values = ", ".join(f"({', '.join(map(literal, row))})" for row in rows)
        with self.connect() as connection:
            connection.execute(f"drop table if exists {name}")
            connection.execute(f"create table {name} ({columns})")
            if values:
                connection.execute(f"insert into {name} values {values}")
        return self

    def baskets(self, baskets, name="lines"):
        rows = [(number, item) for number, basket in enumerate(baskets) for item in basket or [None]]
        return self.table(name, "basket integer, item text", rows)

    def mine(self, table="lines", **options):
        return sqlmine.mine(self.path, table, **{"basket": "basket", "item": "item"} | options)

    def arguments(self, *more):
        return ["mine", str(self.path), "lines", "--basket", "basket", "--item", "item", *map(str, more)]

    def jobs(self, more="", **jobs):
        """Write a job file beside the database. By default it has the job `daily`, on the table `lines`."""
        sections = "".join(f"[jobs.{name}]\n{toml(**keys)}" for name, keys in (jobs or {"daily": {}}).items())
        file = self.path.with_name("jobs.toml")
        file.write_text(toml(database=self.path.name, min_count=1, **LINES) + sections + more, encoding="utf-8")
        return file

    def rules(self, condition="true"):
        return sorted(self.column(f"select rule from sqlmine_rules where {condition}"))

    def counts(self, condition="true"):
        rows = self.sql(f"select items, count from sqlmine_itemsets where {condition}")
        return {",".join(sorted(item_set(items))): count for items, count in rows}

    def names(self):
        """Of every table, view and index."""
        return set(self.column("select name from sqlite_master"))
