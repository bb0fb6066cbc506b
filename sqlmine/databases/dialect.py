"""Just enough of a SQLAlchemy dialect to reach DuckDB through an `Engine`. No published one fits DuckDB 2."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import duckdb
import sqlalchemy as sa
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.sql.compiler import DDLCompiler, GenericTypeCompiler

from sqlmine.engine.duckdb import Engine, Row

URL = "duckdb+sqlmine://"


class _Cursor:
    """DuckDB's own cursor is a new connection, with another transaction, so this one stands in."""

    rowcount = -1

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._rows: list[Row] = []
        self.description: Any = None

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> None:
        self._rows = self._engine.execute(sql, parameters)
        described = self._engine.connection.description or []
        self.description = [(name, str(kind), *rest) for name, kind, *rest in described] or None
        if self._rows and [column[0] for column in described] == ["Count"]:
            self.rowcount = self._rows[0][0]

    def fetchall(self) -> list[Row]:
        rows, self._rows = self._rows, []
        return rows

    def fetchone(self) -> Row | None:
        return self._rows.pop(0) if self._rows else None

    def close(self) -> None:
        pass


class _Connection:
    """Leaves transactions and closing to the engine's owner."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def cursor(self) -> _Cursor:
        return _Cursor(self.engine)

    def close(self) -> None:
        pass

    commit = rollback = close


class _Types(GenericTypeCompiler):
    def visit_ARRAY(self, type_: sa.ARRAY[Any], **_: Any) -> str:
        return f"{self.process(type_.item_type)}[]"


class _Definitions(DDLCompiler):
    def get_column_specification(self, column: sa.Column[Any], **options: Any) -> str:
        plain: str = super().get_column_specification(column, **options)
        return f"{plain} USING COMPRESSION {method}" if (method := column.info.get("compression")) else plain


class DuckDBDialect(DefaultDialect):
    name = "duckdb"
    driver = "sqlmine"
    ddl_compiler = _Definitions
    type_compiler_cls = _Types
    supports_native_boolean = True
    supports_statement_cache = True
    postfetch_lastrowid = False

    @classmethod
    def import_dbapi(cls) -> Any:
        # DuckDB's errors are not named here, so they reach the caller as they are and not wrapped.
        return SimpleNamespace(paramstyle=duckdb.paramstyle, Error=NotImplementedError)

    def has_table(self, connection: sa.Connection, table_name: str, schema: str | None = None, **_: Any) -> bool:
        tables = sa.table("tables", schema="information_schema")
        here = sa.column("table_catalog") == sa.func.current_database(), sa.column("table_schema") == (schema or "main")
        named = sa.select(sa.func.count()).select_from(tables).where(*here, sa.column("table_name") == table_name)
        return bool(connection.scalar(named))


sa.dialects.registry.register("duckdb.sqlmine", __name__, DuckDBDialect.__name__)


def connect(engine: Engine) -> sa.Connection:
    return sa.create_engine(URL, creator=lambda: _Connection(engine), poolclass=sa.NullPool).connect()
