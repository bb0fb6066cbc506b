"""Starts an engine: a private DuckDB where possible, else a connection to the one that already has the file open."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread

import duckdb

from sqlmine.engine.duckdb import TEMPORARY, Engine
from sqlmine.engine.files import is_held_by_this_process, open_catalogs
from sqlmine.engine.folders import Folder
from sqlmine.engine.handles import CAN_TELL, open_descriptor
from sqlmine.engine.instances import new_instance
from sqlmine.engine.templates import render
from sqlmine.errors import Error
from sqlmine.reporter import Reporter

_SCRATCH = "sqlmine_scratch"
_BYTES_A_THREAD = 125_000_000  # DuckDB's documented minimum


def private_connection() -> duckdb.DuckDBPyConnection:
    """An empty DuckDB that downloads nothing and draws nothing."""
    quiet = render("engine/set", name="enable_progress_bar", value=False)  # first: Jinja loads while DuckDB starts
    connection = new_instance()
    connection.execute(quiet)
    return connection


@contextmanager
def started(
    theirs: duckdb.DuckDBPyConnection | None,
    reporter: Reporter,
    *,
    show_sql: bool = False,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Iterator[Engine]:
    """An engine on a new connection to the caller's instance, or else on a private one.

    DuckDB's failures leave it as `Error`.
    """
    if memory_limit and not threads:
        threads = max(1, min(os.cpu_count() or 1, memory_limit // _BYTES_A_THREAD))
    asked = {"memory_limit": memory_limit and f"{memory_limit}B", "threads": threads and min(threads, 1024)}
    resources = {name: value for name, value in asked.items() if value}
    with explained(), ExitStack() as stack:
        folder = stack.enter_context(closing(Folder())).path
        connection = theirs or private_connection()
        engine = Engine(connection, folder, TEMPORARY if theirs else _SCRATCH, bool(theirs), reporter)
        stack.callback(engine.close if theirs or os.name != "posix" else partial(_close_in_background, engine))
        if theirs:
            stack.callback(engine.set, **{name: engine.setting(name) for name in resources})
            engine.read_only_files = frozenset(file for file, is_so in open_catalogs(engine).values() if is_so)
        else:
            engine.set(temp_directory=folder / "spill", preserve_insertion_order=False)
        engine.set(**resources)
        if not theirs:
            _use_scratch_file(engine)
        engine.show_sql = show_sql
        yield engine


def _close_in_background(engine: Engine) -> None:
    """Once no file of the user's is attached, nobody need wait while the instance hands its memory back."""
    with suppress(duckdb.Error):
        if not any(file for name, (file, _) in open_catalogs(engine).items() if name != _SCRATCH):
            return Thread(target=engine.close, name="sqlmine-close").start()
    engine.close()


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (duckdb.OutOfMemoryException, MemoryError) as problem:
        raise Error(
            "The run needs more memory, or more room in the temporary folder. Raise --memory-limit or the thresholds, "
            f"lower --threads, or point TMPDIR at a larger disk.\n{str(problem).partition(chr(10))[0]}"
        ) from problem
    except (duckdb.Error, OSError) as problem:
        raise Error(f"The run was stopped, and no result was changed.\n{problem}") from problem


def callers_instance(path: Path) -> duckdb.DuckDBPyConnection | None:
    """Join the DuckDB instance in this process that has a file open, since no other may attach it."""
    if open_descriptor(path) is not None if CAN_TELL else _refuses_to_attach(path):
        for read_only in (False, True):
            with suppress(duckdb.Error):  # other settings than ours: attaching the file will wait, and then say so
                return duckdb.connect(path, read_only=read_only)
    return None


def _refuses_to_attach(path: Path) -> bool:
    try:
        with closing(private_connection()) as private:
            private.execute(render("engine/attach", path=path, name="probe", options={"read_only": True}))
    except duckdb.Error as problem:
        return is_held_by_this_process(problem)
    return False


def _use_scratch_file(engine: Engine) -> None:
    """Keep scratch tables in a file, for its small row groups: with those, every core works on a small table.

    Nothing is logged or checkpointed, so the file stays empty and the tables stay in memory until they spill.
    """
    options = {"row_group_size": 8192, "storage_version": "latest", "recovery_mode": "no_wal_writes"}
    engine.rows("engine/attach", path=engine.folder / "scratch", name=_SCRATCH, options=options)
    engine.rows("engine/use", name=_SCRATCH)
    engine.rows("engine/detach", name="memory")
    engine.rows("engine/skip_last_checkpoint")
    engine.set(checkpoint_threshold="1TB", enable_optimistic_write=False)
