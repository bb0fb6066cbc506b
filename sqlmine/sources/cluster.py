"""A source whose data is too large to fetch, so that the passes go to it."""

from abc import abstractmethod
from contextlib import AbstractContextManager

from sqlmine.databases.base import Database, Place
from sqlmine.engine.duckdb import Engine
from sqlmine.engine.files import Relation


class Cluster(Place):
    can_store = False
    has_tables: bool  # if not, it is one data frame

    @abstractmethod
    def engine(self, local: Engine) -> AbstractContextManager[Engine]:
        """The engine to open it with, which hands its results over to the local one."""

    @abstractmethod
    def find(self, database: Database, table: str) -> Relation | None:
        """A table of any catalog and schema, which would be too many to list."""
