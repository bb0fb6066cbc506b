from importlib.resources import files

import pytest

from sqlmine.store.layout import NEW_STORES
from sqlmine.store.migrate import new_store_script


@pytest.mark.parametrize("dialect", NEW_STORES)
def test_the_script_for_a_new_store_is_what_the_migrations_come_to(dialect):
    """To write it again: python -m sqlmine.store.migrate"""
    assert (files("sqlmine.sql") / f"{NEW_STORES[dialect]}.sql").read_text().strip() == new_store_script(dialect)
