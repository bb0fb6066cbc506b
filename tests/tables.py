"""Tables in each kind of database, and a check of any run against the oracle."""

import json
import random
import sqlite3
from contextlib import closing
from fractions import Fraction

import duckdb
import oracle

_random = random.Random(3)
ITEMS = ["007", "7", "O'Brien", "bread", "whole milk", "牛奶"]
BASKETS = [_random.sample(ITEMS, _random.randint(0, 4)) for _ in range(40)]
FILLED = [basket for basket in BASKETS if basket]
LINES = [(key, item) for key, basket in enumerate(BASKETS) for item in basket or [None]]
LONG = {"basket": "basket", "item": "item"}


def sql(path, statement, *parameters):
    """Run a statement in a database, whose suffix says which kind it is."""
    if path.suffix == ".postgres":
        return path.sql(statement, *parameters)
    with closing(connect(path)) as connection:
        return connection.execute(statement, parameters).fetchall()


def connect(path):
    return sqlite3.connect(path, isolation_level=None) if path.suffix == ".sqlite" else duckdb.connect(path)


def make(path, columns, rows, name="t"):
    """`columns` is as in CREATE TABLE. In SQLite, a list goes in as a JSON array."""
    if path.suffix == ".sqlite":
        columns = columns.replace("[]", "").replace("integer", "")
        rows = [[json.dumps(cell) if isinstance(cell, list) else cell for cell in row] for row in rows]
    values = ", ".join(f"({', '.join('?' * len(row))})" for row in rows)
    sql(path, f"create table {name} ({columns})")
    if rows:
        sql(path, f"insert into {name} values {values}", *(cell for row in rows for cell in row))
    return path


def counts(run):
    return {",".join(each.items): each.count for each in run.itemsets()}


def assert_as_oracle(run, baskets):
    expected = oracle.frequent(baskets, run.min_count)
    rules = oracle.rules(expected, len(baskets), Fraction(1, 10))
    assert run.basket_count == len(baskets)
    assert (run.itemset_count, run.rule_count) == (len(expected), len(rules))
    assert rules == {
        (frozenset(each.antecedent), frozenset(each.consequent)): (
            each.count,
            each.antecedent_count,
            each.consequent_count,
            each.is_redundant,
        )
        for each in run.rules()
    }
