"""Alembic revisions of the private tables."""
