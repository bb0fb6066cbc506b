"""Times whole processes."""

import compileall
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    megabytes: float  # at its peak. A child's starts at its parent's, so the benchmarks keep little in memory

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


class Stopped(Exception):
    """The process passed a cap."""


def timed(*arguments: object, seconds: float = 3600, gigabytes: int | None = None) -> Timing:
    """Run Python with these arguments."""
    _compile_sqlmine()
    with tempfile.TemporaryFile("w+") as complaints:
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=complaints)
        if gigabytes:
            resource.prlimit(process.pid, resource.RLIMIT_DATA, (gigabytes << 30, gigabytes << 30))
        timer = threading.Timer(seconds, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - started
        timer.cancel()
        complaints.seek(0)
        complaint = complaints.read()
    if elapsed >= seconds:
        raise Stopped(f"over {seconds:.0f} s")
    if status and gigabytes and "MemoryError" in complaint:
        raise Stopped(f"over {gigabytes} GB")
    if status:
        sys.exit(f"{arguments} failed:\n{complaint}")
    return Timing(elapsed, usage.ru_maxrss / 1000)


def medians[Result](cases: Sequence[Callable[[], Result]], repeats: int) -> list[Result]:
    """The cases take turns, so that a busy moment slows them all."""
    rounds = [[case() for case in cases] for _ in range(repeats)]
    return [sorted(each)[repeats // 2] for each in zip(*rounds, strict=True)]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    row("---", *["--:"] * len(names[1:]))


@cache
def _compile_sqlmine() -> None:
    """As pip did for the other miners. An editable install may have no bytecode."""
    compileall.compile_dir(find_spec("sqlmine").submodule_search_locations[0], quiet=1)
