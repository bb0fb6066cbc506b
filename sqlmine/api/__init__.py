"""The public functions. Each command is a thin layer over the one of its name."""
