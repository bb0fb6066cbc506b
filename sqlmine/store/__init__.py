"""Keeps runs and their results in a database, and defines the views over them."""
