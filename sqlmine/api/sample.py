"""`demo`: make a sample shop and mine it."""

import os
from pathlib import Path

from sqlmine.api.mining import mine
from sqlmine.api.run import Run
from sqlmine.databases.locate import dialect_of
from sqlmine.engine.files import attached, relations, using
from sqlmine.engine.paths import located
from sqlmine.engine.start import callers_instance, started
from sqlmine.errors import UsageError
from sqlmine.options import DEMO_FILE
from sqlmine.reporter import Reporter

TABLE = "order_lines"
OPTIONS = {"basket": "order_id", "item": "product", "min_support": "0.2%", "min_confidence": "50%"}
_MARK = "A sample made by sqlmine demo."


def demo(file: str | os.PathLike[str] = DEMO_FILE, *, reporter: Reporter | None = None) -> Run:
    """Make a DuckDB file of a sample shop with planted rules, unless it is there already, and mine it."""
    path = located(file)
    is_new = not path.exists()
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}. Create it, or name a file elsewhere.")
    refusal = UsageError(f"{path} exists, and is not the sample shop. Name a new file: sqlmine demo FILE")
    if path.is_file() and dialect_of(path) != "duckdb":
        raise refusal
    with started(callers_instance(path), Reporter()) as engine, attached(engine, path, wait=0, write=is_new) as catalog:
        found = relations(engine, catalog)
        if found and not any(each.comment == _MARK for each in found):
            raise refusal
    if not found:
        _make_shop(path)
    return mine(path, TABLE, reporter=reporter, **OPTIONS)


def _make_shop(path: Path) -> None:
    with (
        started(callers_instance(path), Reporter()) as engine,
        attached(engine, path, wait=0, write=True) as catalog,
        using(engine, catalog),
        engine.transaction(),
    ):
        engine.rows("demo/products")
        engine.rows("demo/order_lines")
        engine.rows("store/comment", table=TABLE, comment=_MARK)
