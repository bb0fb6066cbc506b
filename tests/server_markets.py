"""A database on the test server, with the methods of a `Market` and of a `Shop`."""

import pytest
from markets import KINDS, LINES, Market, toml

POSTGRES = pytest.param("postgres", marks=pytest.mark.postgres)
STORES = [*KINDS, POSTGRES]


class ServerMarket(Market):
    def __init__(self, folder, address):
        self.kind, self.path, self.folder = "postgres", address, folder

    def connect(self):
        return self.path.connect()

    def sql(self, statement, *parameters):
        return self.path.sql(statement, *parameters)

    def jobs(self, more="", **jobs):
        sections = "".join(f"[jobs.{name}]\n{toml(**keys)}" for name, keys in (jobs or {"daily": {}}).items())
        file = self.folder / "jobs.toml"
        file.write_text(toml(database=self.path, min_count=1, **LINES) + sections + more, encoding="utf-8")
        return file

    def names(self):
        return set(self.column("select table_name from information_schema.tables where table_schema = 'public'"))

    rule_texts = Market.rules
