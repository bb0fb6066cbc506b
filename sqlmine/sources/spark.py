"""Spark as the source: a session, a data frame or an address. pyspark is imported once the options are accepted."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.util import find_spec
from typing import Any, NoReturn, cast

lazy from pyspark.errors import AnalysisException

from sqlmine.databases.base import Column, Database, Fetched
from sqlmine.engine.duckdb import Engine, Row
from sqlmine.engine.files import Relation
from sqlmine.engine.templates import spark_identifier
from sqlmine.engine.user_sql import without_semicolon
from sqlmine.errors import Error, UsageError
from sqlmine.options import MineOptions, spelt
from sqlmine.sources.cluster import Cluster
from sqlmine.sources.frames import Frame
lazy from sqlmine.engine.spark import SparkEngine
lazy from sqlmine.engine.spark_session import Address, check_running, session_of

_REFUSED = ("maximal", "border", "bins", "fuzzy", "baskets", "encoding")
_NAME_PARTS = re.compile(r"`((?:[^`]|``)+)`|([^.]+)")
_TYPES = {"string": "VARCHAR", "char": "VARCHAR", "varchar": "VARCHAR", "binary": "BLOB"}


def locate_spark(given: object, options: MineOptions) -> Cluster:
    refused = [spelt(name) for name in _REFUSED if getattr(options, name)]
    refused += [f"--algorithm {options.algorithm}"] * (options.algorithm not in (None, "apriori"))
    if refused:
        raise UsageError(
            f"sqlmine does not run {' or '.join(refused)} on Spark. "
            f"Leave {'them' if refused[1:] else 'it'} out, or mine a file or a database."
        )
    if not (find_spec("pyspark") and find_spec("pyarrow")):
        raise Error("Mining on Spark needs pyspark and pyarrow. Run: pip install 'pyspark[connect]>=4.3'")
    return Spark(given)


class Spark(Cluster):
    def __init__(self, given: Any) -> None:
        self._frame = given if hasattr(type(given), "createTempView") else None
        self._frame_view = f"sqlmine_frame_{os.urandom(4).hex()}"
        self.has_tables = self._frame is None
        if isinstance(given, str):
            self._start: Any = Address(given)
            self.name = self.argument = self._start.shown
            return
        if self.has_tables and not hasattr(type(given), "catalog"):
            raise UsageError(f"Spark's {type(given).__name__} cannot be mined. Pass a SparkSession or a data frame.")
        self._start, self.name = (given, "Spark") if self.has_tables else (given.sparkSession, Frame.name)
        check_running(self._start)

    @contextmanager
    def engine(self, local: Engine) -> Iterator[Engine]:
        local.reporter.step("Connecting to Spark")
        frames = {} if self.has_tables else {self._frame_view: self._frame}
        with session_of(self._start, frames) as session, closing(SparkEngine(session, local)) as engine:
            yield engine

    @contextmanager
    def opened(self, engine: Engine, *, wait: int, write: bool = False) -> Iterator[Database]:
        yield _Catalog(cast("SparkEngine", engine), self.name, None if self.has_tables else self._frame_view)

    def find(self, database: Database, table: str) -> Relation | None:
        parts = [quoted.replace("``", "`") or plain for quoted, plain in _NAME_PARTS.findall(table)]
        if not (self.has_tables and parts):
            return None
        qualified = spark_identifier(*parts)
        try:
            database.columns(database.engine.render("engine/all", table=qualified), table)
        except _NoSuchTable:
            return None
        return Relation(".".join(parts[:-1]) or "main", parts[-1], False, None, qualified)


class _NoSuchTable(UsageError):
    pass


class _Catalog(Database):
    """What a session can read. It holds no results."""

    dialect = "spark"
    misunderstood = ()
    engine: SparkEngine

    def __init__(self, engine: SparkEngine, name: str, frame_view: str | None) -> None:
        super().__init__(engine, name, "spark_catalog")
        self._frame_view = frame_view

    def rows(self, template: str, /, **values: object) -> list[Row]:
        return self.engine.rows(template, **values)

    def relations(self) -> list[Relation]:
        if self._frame_view:
            return [Relation("main", Frame.table, True, None, self._frame_view)]
        found = self.rows("spark/tables")
        return [Relation("main", name, is_temporary, None, spark_identifier(name)) for _, name, is_temporary in found]

    def checked(self, query: str) -> str:
        query = without_semicolon(query)
        if self._frame_view:
            return self.engine.render("spark/on_frame", name=Frame.table, frame=self._frame_view, query=query)
        return query

    def columns(self, select: str, culprit: str) -> list[Column]:
        """Spark runs a command as soon as it is parsed, but this starts with our SELECT, and it parses only one."""
        try:
            fields = self.engine.session.spark.sql(select).schema.fields
        except AnalysisException as problem:
            is_missing = problem.getCondition() in ("TABLE_OR_VIEW_NOT_FOUND", "REQUIRES_SINGLE_PART_NAMESPACE")
            kind = _NoSuchTable if is_missing else UsageError
            raise kind(f"Spark cannot run {culprit}. {self.engine.session.reason(problem)}") from None
        return [Column(field.name, _type(field.dataType)) for field in fields]

    def fetch(self, name: str, select: str, columns: Sequence[Column], table: Relation | None = None) -> Fetched:
        return Fetched(self.engine.cache(name, "source/chosen", rows=select, columns=columns), list(columns))

    def _cannot_store(self, *arguments: object, **options: object) -> NoReturn:
        raise UsageError("Spark holds no results. Name a database for them with --output.")

    has_schema = add_rows = replace_table = transaction = snapshot = sqlalchemy = _cannot_store


def _type(kind: Any) -> str:
    """As DuckDB spells it, as far as `Column` asks."""
    if kind.typeName() == "array":
        return f"{_type(kind.elementType)}[]"
    return _TYPES.get(kind.typeName()) or str(re.split(r"\W", kind.simpleString())[0]).upper()
