"""Makes private instances of DuckDB.

Starting one needs no Python, so the command line has it done while the rest of sqlmine is imported.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import duckdb

_connect = partial(duckdb.connect, config={"autoinstall_known_extensions": False, "python_enable_replacements": False})
_ahead: list[Future[duckdb.DuckDBPyConnection]] = []


def start_ahead() -> None:
    if not _ahead:
        _ahead.append(ThreadPoolExecutor(1, "sqlmine-start").submit(_connect))


def new_instance() -> duckdb.DuckDBPyConnection:
    return _ahead.pop().result() if _ahead else _connect()
