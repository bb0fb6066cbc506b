"""Looks into a file without disturbing this process's locks on it.

Closing any descriptor of a file drops every POSIX lock that the process holds on it, DuckDB's and SQLite's included.
"""

import os
from contextlib import suppress
from pathlib import Path

_DESCRIPTORS = Path("/dev/fd")
CAN_TELL = _DESCRIPTORS.is_dir()


def open_descriptor(path: Path) -> int | None:
    """A descriptor through which this process has the file open already."""
    if CAN_TELL and path.exists():
        wanted = path.stat()
        for entry in _DESCRIPTORS.iterdir():
            with suppress(OSError):  # the descriptor of the listing itself is closed by now
                if os.path.samestat(os.fstat(int(entry.name)), wanted):
                    return int(entry.name)
    return None


def first_bytes(path: Path, count: int) -> bytes:
    if (descriptor := open_descriptor(path)) is not None:
        with suppress(OSError):  # one that is open for writing alone is no database's
            return os.pread(descriptor, count, 0)
    with path.open("rb") as file:
        return file.read(count)
