"""The private tables: runs, and each run's segments, itemsets, rules, border, terms, categories and recommendations."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# For the long tables in DuckDB, which would otherwise spend an eighth of its writing on trying out every method.
_COMPRESSION = {
    **dict.fromkeys(["run_id", "segment_id", "size", "is_wanted", "p_value"], "rle"),
    **dict.fromkeys(["itemset_id", "consequent_id", "antecedent_id"], "bitpacking"),
    **dict.fromkeys(["is_closed", "is_maximal", "is_generator", "is_redundant"], "rle"),
}


def upgrade() -> None:
    _create(
        "sqlmine_store_runs",
        {"run_id": sa.Integer},
        _required("job", sa.Text),
        _required("status", sa.Text),
        _required("started_at", sa.DateTime),
        _required("finished_at", sa.DateTime),
        sa.Column("checked_at", sa.DateTime),
        sa.Column("basket_count", sa.BigInteger),
        sa.Column("min_count", sa.BigInteger),
        sa.Column("itemset_count", sa.BigInteger),
        sa.Column("rule_count", sa.BigInteger),
        _required("options", sa.Text),
        sa.Column("error", sa.Text),
        _required("version", sa.Text),
        sa.Column("item_count", sa.BigInteger),
        sa.Column("segment_count", sa.BigInteger),
        sa.Column("skipped_rows", sa.BigInteger),
        sa.Column("fingerprint", sa.Text),  # of the input and the options, for a run from a job file
    )
    # A run that is not split has one segment, whose name is NULL.
    _create(
        "sqlmine_store_segments",
        {"run_id": sa.Integer, "segment_id": sa.Integer},
        sa.Column("segment", sa.Text),
        _required("basket_count", sa.BigInteger),
        _required("min_count", sa.BigInteger),
        # Under --fuzzy, this many of the lowest bits of each count, here and in the itemsets, are its fraction.
        _required("fraction_bits", sa.Integer),
    )
    _create(
        "sqlmine_store_itemsets",
        {"run_id": sa.Integer, "itemset_id": sa.Integer},
        _required("segment_id", sa.Integer),
        _required("size", sa.Integer),
        _required("count", sa.BigInteger),
        # Sorted names, not codes: they are what one run's rules share with another's, and SQLite cannot sort in a view.
        # A list takes four times as long to write as a text, so it is left NULL where a view can cut the label at ", ".
        _required("label", sa.Text),
        sa.Column("items", sa.ARRAY(sa.Text).with_variant(sa.Text, "sqlite")),
        # For a pair, the itemsets of its two items.
        sa.Column("first_id", sa.Integer),
        sa.Column("second_id", sa.Integer),
        _required("is_closed", sa.Boolean),
        _required("is_maximal", sa.Boolean),
        _required("is_generator", sa.Boolean),
        # Under --antecedent or --consequent, an itemset may be here only as the side of a rule.
        _required("is_wanted", sa.Boolean),
        # SQLite may lack sqrt. These are the square roots of the count, and of the number of other baskets.
        *(_required(name, sa.Double) for name in ("count_root", "count_rest_root") if _dialect() == "sqlite"),
    )
    _create(
        "sqlmine_store_rules",
        {"run_id": sa.Integer, "itemset_id": sa.Integer, "consequent_id": sa.Integer},
        _required("antecedent_id", sa.Integer),
        _required("is_redundant", sa.Boolean),
        sa.Column("p_value", sa.Double),
    )
    _create(
        "sqlmine_store_border",
        {"run_id": sa.Integer, "border_id": sa.Integer},
        _required("segment_id", sa.Integer),
        _required("size", sa.Integer),
        _required("count", sa.BigInteger),
        _required("items", sa.ARRAY(sa.Text).with_variant(sa.Text, "sqlite")),
    )
    _create(
        "sqlmine_store_terms",
        {"run_id": sa.Integer, "item": sa.Text},
        _required("column_name", sa.Text),
        *(sa.Column(name, sa.Double) for name in ("low", "peak", "high")),
    )
    # Each item with each category above it, so that whoever holds the item is known to hold those too.
    _create("sqlmine_store_categories", {"run_id": sa.Integer, "item": sa.Text, "category": sa.Text})
    _create(
        "sqlmine_store_recommendations",
        {"run_id": sa.Integer, "segment_id": sa.Integer, "basket": sa.Text, "rank": sa.Integer},
        _required("item", sa.Text),
        _required("rule_id", sa.BigInteger),
        _required("confidence", sa.Double),
        _required("lift", sa.Double),
    )


def _dialect() -> str:
    return op.get_context().dialect.name


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _create(name: str, key: dict[str, Any], *columns: sa.Column[Any]) -> None:
    # DuckDB joins as fast without keys, and with them its file grows from run to run.
    is_keyed = _dialect() != "duckdb"
    ids = [sa.Column(*column, nullable=False, primary_key=is_keyed, autoincrement=False) for column in key.items()]
    for column in (*ids, *columns):
        column.info["compression"] = _COMPRESSION.get(column.name)
    op.create_table(name, *ids, *columns, **({"sqlite_with_rowid": False} if _dialect() == "sqlite" else {}))
