"""Alembic's entry point. sqlmine hands it a connection inside a transaction, or a buffer to write to."""

from alembic import context

context.configure(
    **context.config.attributes["target"],
    version_table="sqlmine_version",  # the user's database may have Alembic's default table already
    version_table_pk=False,
)
context.run_migrations()
