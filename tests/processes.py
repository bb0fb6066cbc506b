"""Other processes: the command under a meter, and a program that holds a database."""

import json
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

from shops import COMMAND

from sqlmine.reporter import Reporter

# A child's peak memory starts at its parent's, so a small parent stands between the command and pytest.
METER = """
import json, resource, subprocess, sys, time
started = time.monotonic()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True, timeout=280)
wall, usage = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps({
    "status": done.returncode,
    "stderr": done.stderr,
    "seconds": min(wall, usage.ru_utime + usage.ru_stime),
    "bytes": usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024),
}))
"""

HOLDER = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
print("held", flush=True)
sys.stdin.read()
"""


def metered(*arguments):
    """Run the command. Its seconds leave out the time that a busy machine kept it waiting."""
    line = [sys.executable, "-c", METER, *COMMAND, *map(str, arguments)]
    return SimpleNamespace(**json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout))


@contextmanager
def held(path, read_only=False):
    """Another process has the file open, until the block ends or its standard input is closed."""
    line = [sys.executable, "-c", HOLDER, str(path), str(read_only)]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"held\n"
        yield holder


def can_write(path):
    """Whether another process can open the file for writing just now."""
    line = [sys.executable, "-c", HOLDER, str(path), "False"]
    return subprocess.run(line, input=b"", capture_output=True).stdout == b"held\n"


class When(Reporter):
    """With show_sql, calls `act` before the first statement that holds some words, and keeps what it gives."""

    def __init__(self, words, act):
        self.words, self.act, self.results = words, act, []

    def write(self, text):
        if self.words in text and not self.results:
            self.results.append(self.act())
