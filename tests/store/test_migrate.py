from importlib.resources import files

import duckdb
import pytest
from shops import Shop

from sqlmine.store.layout import NEW_STORES
from sqlmine.store.migrate import new_store_script


@pytest.mark.parametrize("dialect", NEW_STORES)
def test_the_script_for_a_new_store_is_what_the_migrations_come_to(dialect):
    """To write it again: python -m sqlmine.store.migrate"""
    assert (files("sqlmine.sql") / f"{NEW_STORES[dialect]}.sql").read_text().strip() == new_store_script(dialect)


def test_a_store_copied_from_a_draft_is_like_one_made_in_place(tmp_path):
    """With one thread, there is no draft."""
    stores = []
    for threads in (1, 2):
        path = Shop(tmp_path / f"shop_{threads}.duckdb").baskets(["ab"]).mine(min_count=1, threads=threads).database
        with duckdb.connect() as db:
            db.execute(f"attach '{path}' as other (read_only)")
            assert db.sql("select count(*) from other.sqlmine_rules").fetchall() == [(2,)]
            queries = [
                f"select sql from duckdb_{kind}() where not internal order by sql" for kind in ("tables", "views")
            ]
            stores.append([db.sql(query).fetchall() for query in [*queries, "from other.sqlmine_version"]])
    assert stores[0] == stores[1]
