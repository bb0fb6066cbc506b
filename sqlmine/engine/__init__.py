"""Runs rendered SQL on scratch tables: the only place that executes a pass."""
