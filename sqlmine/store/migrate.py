"""Brings a store's tables up to this sqlmine's revision.

Importing SQLAlchemy and Alembic takes longer than mining a small table, so a new store in a file is made from what the
migrations come to. Write those scripts again after each change to them:

    python -m sqlmine.store.migrate
"""

from importlib.resources import files
from io import StringIO
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.ddl.impl import DefaultImpl

from sqlmine.databases.dialect import URL
from sqlmine.store.layout import NEW_STORES


class DuckDBImpl(DefaultImpl):
    __dialect__ = "duckdb"


def upgrade(connection: sa.Connection) -> None:
    """Runs inside the caller's transaction."""
    command.upgrade(_config(connection=connection), "head")


def new_store_script(dialect: str) -> str:
    script = StringIO()
    command.upgrade(
        _config(url=URL if dialect == "duckdb" else f"{dialect}://", output_buffer=script), "head", sql=True
    )
    lines = (line.rstrip() for line in script.getvalue().expandtabs(4).splitlines())
    return "\n".join(["{# Generated from migrations/ by: python -m sqlmine.store.migrate #}", *lines]).strip()


def _config(**target: object) -> Config:
    config = Config(attributes={"target": target})
    config.set_main_option("script_location", str(files("sqlmine.migrations")).replace("%", "%%"))
    return config


if __name__ == "__main__":
    for dialect, template in NEW_STORES.items():
        Path(str(files("sqlmine.sql") / f"{template}.sql")).write_text(new_store_script(dialect) + "\n")
