"""Temporary folders that do not outlast their process for long, even when it is killed."""

import os
import shutil
import sys
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path
lazy import fcntl  # Windows has none

_PREFIX = "sqlmine-"
_MARK = "in-use"


class Folder:
    """It goes when nothing refers to it, or on `close`.

    Its owner holds a lock on a file in it. The system ends that lock with the process, so others can tell it is dead.
    """

    def __init__(self) -> None:
        _remove_dead_folders()
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX))
        unnamed = self.path / "new"
        mark = os.open(unnamed, os.O_CREAT | os.O_RDWR)
        self.close = weakref.finalize(self, _remove, self.path, mark)
        if _locked(mark):
            unnamed.rename(self.path / _MARK)  # only now, or another process could take this folder for dead


def _remove(path: Path, mark: int) -> None:
    """The mark goes last: were the process killed meanwhile, others could not tell that the rest is dead."""
    os.close(mark)
    for each in path.glob("*"):
        if each.is_dir():
            shutil.rmtree(each, ignore_errors=True)
        elif each.name != _MARK:
            with suppress(OSError):
                each.unlink()
    shutil.rmtree(path, ignore_errors=True)


def _locked(descriptor: int) -> bool:
    if sys.platform != "win32":
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False


def _remove_dead_folders() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError), (folder / _MARK).open("r+b") as mark:
            if _locked(mark.fileno()):
                shutil.rmtree(folder, ignore_errors=True)
