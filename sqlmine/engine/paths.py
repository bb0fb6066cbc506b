"""Checks the paths that users give, without opening their files."""

import os
import re
from pathlib import Path

from sqlmine.errors import UsageError, did_you_mean


def located(name: str | os.PathLike[str]) -> Path:
    """The path of a file that may not exist yet."""
    if re.match(r"[\w+]+://", os.fspath(name)):  # not repeated in the message: it may hold a password
        raise UsageError("sqlmine reads files on this machine, not a URL. Give the path of the file.")
    path = Path(name).expanduser().resolve()
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name a file in it.")
    return path


def existing(name: str | os.PathLike[str]) -> Path:
    """The path of a file. A database would make an empty one at a mistyped path."""
    path = located(name)
    if not path.exists():
        beside = [each.name for each in path.parent.glob("*")]
        raise UsageError(f"There is no file {path}.{did_you_mean(path.name, beside) or ' Check the path.'}")
    return path


def is_writable(path: Path) -> bool:
    """Whether the file, if there is one, and its folder, which takes DuckDB's log, are open to writing."""
    places = [path.parent, path] if path.exists() else [path.parent]
    # The superuser may write anywhere, but a file that nobody else may write was meant to be left alone.
    return all(os.access(place, os.W_OK) and place.stat().st_mode & 0o222 for place in places)
