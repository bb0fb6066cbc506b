"""Real database files to test on, and ways to look into them."""

import json
import os
import subprocess
import sys
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import duckdb
import oracle
import pytest

import sqlmine

COLUMNS = {"basket": "basket", "item": "item"}
COMMAND = [sys.executable, "-m", "sqlmine"]


def public(name):
    if not os.environ.get("SQLMINE_DATA"):
        pytest.skip("SQLMINE_DATA does not name the folder of public data")
    return Path(os.environ["SQLMINE_DATA"], name)


def command(*arguments, **options):
    """Run the command line as a process of its own."""
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


class Shop:
    """A DuckDB file with the table lines(basket, item)."""

    def __init__(self, path):
        self.path = path

    def sql(self, statement, *parameters):
        with closing(duckdb.connect(self.path)) as connection:
            return connection.execute(statement, parameters).fetchall()

    def value(self, query):
        return self.sql(query)[0][0]

    def select(self, query):
        self.sql(f"create or replace table lines as {query}")
        return self

    def lines(self, lines, basket="integer"):
        rows = json.dumps([{"basket": key, "item": item} for key, item in lines])
        shape = json.dumps([{"basket": basket, "item": "varchar"}])
        self.sql(f"create or replace table lines as select unnest(from_json(?, '{shape}'), recursive := true)", rows)
        return self

    def baskets(self, baskets):
        """Each basket is an iterable of items, such as "abc". An empty one is a line with no item."""
        return self.lines((number, item) for number, basket in enumerate(baskets) for item in basket or [None])

    def mine(self, table="lines", **options):
        return sqlmine.mine(self.path, table, **COLUMNS | options)

    def arguments(self, *more):
        return ["mine", str(self.path), "lines", "--basket", "basket", "--item", "item", *map(str, more)]

    def counts(self):
        return {",".join(items): count for items, count in self.sql("select items, count from sqlmine_itemsets")}

    def rule_texts(self, condition="true"):
        return sorted(rule for (rule,) in self.sql(f"select rule from sqlmine_rules where {condition}"))

    def assert_mines_as_oracle(self, baskets, min_count, min_confidence="0.1", min_lift=None, **options):
        run = self.mine(min_count=min_count, min_confidence=min_confidence, min_lift=min_lift, **options)
        counts = oracle.frequent(baskets, min_count, options.get("max_length"))
        thresholds = Fraction(min_confidence), Fraction(min_lift or 0)
        expected = oracle.rules(counts, len(baskets), *thresholds, options.get("max_consequent", 1))
        with closing(duckdb.connect(self.path)) as connection:
            itemsets = connection.sql("select items, count, is_closed, is_maximal, is_generator from sqlmine_itemsets")
            itemsets = itemsets.fetchall()
            columns = "antecedent, consequent, rule_id, count, antecedent_count, consequent_count, is_redundant"
            rules = connection.sql(f"select {columns} from sqlmine_rules").fetchall()
        assert {frozenset(row[0]): row[1:] for row in itemsets} == oracle.itemsets(counts)
        assert {(frozenset(row[0]), frozenset(row[1])): row[3:] for row in rules} == expected
        assert all(row[0] == sorted(row[0]) for row in itemsets)
        assert len({row[2] for row in rules}) == len(rules) == len(expected) == run.rule_count
        assert len(itemsets) == len(counts) == run.itemset_count
        assert run.basket_count == len(baskets)
