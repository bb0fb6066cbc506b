"""Guards the places where the user's own SQL is run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from sqlmine.engine.duckdb import Engine
from sqlmine.errors import UsageError

MISUNDERSTOOD = (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException)


def one_select(engine: Engine, sql: str, option: str) -> str:
    """The text of a single SELECT, without the semicolon that may end it."""
    with blamed_on(option):
        statements = engine.connection.extract_statements(sql)
    # A PIVOT without listed values is parsed into several statements, so it is refused too.
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        raise UsageError(f"{option} may only read, and must be part of one SELECT. Remove any other statement.")
    return without_semicolon(sql)


def without_semicolon(sql: str) -> str:
    encoded = sql.encode()  # tokens are placed by bytes
    for place, _ in reversed(duckdb.tokenize(sql)):
        if encoded[place : place + 1] == b";":
            encoded = encoded[:place]
        elif not encoded[place:].startswith((b"--", b"/*")):
            break
    return encoded.decode()


@contextmanager
def blamed_on(option: str, *also: type[duckdb.Error], way_out: str = "") -> Iterator[None]:
    """Report SQL that DuckDB cannot understand as a fault in an option."""
    faults: tuple[type[duckdb.Error], ...] = (*MISUNDERSTOOD, *also)
    try:
        yield
    except faults as problem:
        raise UsageError(f"DuckDB cannot run {option}. {reason(problem)}{way_out}") from None


def reason(problem: duckdb.Error) -> str:
    """DuckDB's message, without its quotation of our statement."""
    return re.split(r"\s*\nLINE \d+:", str(problem))[0].strip().removeprefix("Invalid Input Error: ")
