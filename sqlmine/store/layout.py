"""The names of what a store holds, and the revision that this sqlmine writes."""

from importlib.resources import files


def _names(package: str, folder: str, suffix: str) -> list[str]:
    found = (files(package) / folder).iterdir()
    return sorted(file.name.removesuffix(suffix) for file in found if file.name.endswith(suffix))


# Read from the file names, since importing Alembic takes a tenth of a second.
REVISIONS = [name.partition("_")[0] for name in _names("sqlmine.migrations", "versions", ".py")]
VIEWS = sorted(_names("sqlmine.sql", "views", ".sql"), key=lambda name: name.endswith("_changes"))  # it reads another

NEW_STORES = {"duckdb": "store/new_store", "sqlite": "sqlite/new_store"}  # what the migrations come to

VERSION_TABLE = "sqlmine_version"
RUNS = "sqlmine_store_runs"
SEGMENTS = "sqlmine_store_segments"
ITEMSETS = "sqlmine_store_itemsets"
RULES = "sqlmine_store_rules"
BORDER = "sqlmine_store_border"
TERMS = "sqlmine_store_terms"
CATEGORIES = "sqlmine_store_categories"
RECOMMENDATIONS = "sqlmine_store_recommendations"
RESULT_TABLES = (RUNS, SEGMENTS, ITEMSETS, RULES, BORDER, TERMS, CATEGORIES)
RUN_TABLES = (*RESULT_TABLES, RECOMMENDATIONS)
