"""Where a report may be written, and writing it all at once."""

import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

from sqlmine.databases.locate import dialect_of
from sqlmine.engine.paths import is_writable, located
from sqlmine.errors import Error, UsageError


def checked_path(name: str | None) -> Path:
    if name is None:
        raise UsageError("Say where the report goes, as in: --output rules.html")
    if "://" in name:
        raise UsageError("A report is written to a file, not to a URL. Give a path, such as rules.html.")
    path = located(name)
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not an ordinary file. Name one for the report, such as rules.html.")
    if path.exists() and dialect_of(path):
        raise UsageError(
            f"{path} is a database, which the report would destroy. Name another file, such as rules.html."
        )
    # The suffix also keeps a slip of the hand away from a file of data, a job file or a database's log.
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"A report is a web page, and {path.name} is not named as one. End its name with .html.")
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}. Create it, or put the report elsewhere.")
    if not is_writable(path):
        raise Error(f"{path} or its folder is read-only. Put the report elsewhere.")
    return path


def is_written_since(path: Path, moment: datetime) -> bool:
    """The moment is in UTC, without a zone."""
    return path.exists() and path.stat().st_mtime >= moment.replace(tzinfo=UTC).timestamp()


def replace(path: Path, content: bytes) -> None:
    """A reader, such as a web server, finds the whole of the old file or the whole of the new."""
    unfinished = path.with_name(f".sqlmine-{os.urandom(4).hex()}.part")
    try:
        with unfinished.open("xb") as file:
            if path.exists():
                shutil.copymode(path, unfinished)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    except OSError as problem:
        raise Error(f"Cannot write {path}: {problem.strerror}. Mend that, or put the report elsewhere.") from None
    finally:
        unfinished.unlink(missing_ok=True)
