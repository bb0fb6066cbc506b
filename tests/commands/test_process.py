"""The command as a process: terminals, signals, pipes and what it leaves behind."""

import os
import pty
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from shops import COMMAND, command

ENDLESS = ("--where", "(select sum(hash(range)) from range(1000000000000000)) > 0")
SLOW = ("--where", "(select sleep_ms(1000)) is null")  # long enough for the bar to be up before the passes


@pytest.fixture(autouse=True)
def no_folder_is_left(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(folder))
    yield
    assert list(folder.glob("sqlmine-*")) == []


@contextmanager
def on_a_terminal(*arguments):
    """Gives the process, and a function that reads the screen until some words appear."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "120", "PYTHONIOENCODING": "utf-8"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    )
    screen = bytearray()

    def shows(words):
        deadline = time.monotonic() + 120
        while words.encode() not in screen:
            assert time.monotonic() < deadline, screen[-2000:]
            if select.select([ours], [], [], 0.1)[0]:
                screen.extend(os.read(ours, 65536))
            else:
                assert process.poll() is None or select.select([ours], [], [], 0)[0], screen[-2000:]
        return screen.decode(errors="replace")

    try:
        yield process, shows
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_long_run_shows_a_bar_and_can_be_stopped(shop, stop):
    shop.baskets(["ab"]).mine(min_count=1)
    with on_a_terminal(*shop.arguments("--min-count", 1, *ENDLESS)) as (process, shows):
        shows("Reading baskets")
        shows("━")
        process.send_signal(stop)
        sent = time.monotonic()
        screen = shows("Interrupted.")
        assert process.wait(60) == 130
        assert time.monotonic() - sent < 10  # one second is promised; the rest is for a busy machine
    assert screen.rindex("\x1b[?25h") > screen.rindex("\x1b[?25l")  # the cursor is back
    assert shop.rule_texts() == ["a => b", "b => a"]


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_a_signal_that_lands_in_a_finalizer_still_stops_the_run(shop, stop):
    code = f"""
import signal, weakref
from sqlmine.__main__ import main
from sqlmine.reporter import Reporter
unsent = [signal.{stop}]
def tick(self):
    if unsent:
        weakref.finalize(set(), signal.raise_signal, unsent.pop())
Reporter.tick = tick
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""
    arguments = map(str, shop.baskets(["ab"]).arguments("--min-count", 1, *ENDLESS))
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, timeout=30)
    assert done.returncode == 130 and "Exception ignored" in done.stderr


def test_a_second_signal_changes_nothing(shop):
    code = """
import signal
from sqlmine.__main__ import main
from sqlmine.engine.duckdb import Engine
from sqlmine.reporter import Reporter
unsent, interrupt = [signal.SIGTERM], Engine._interrupt
def again(self):
    signal.raise_signal(unsent.pop()) if unsent else interrupt(self)
Reporter.tick = lambda self: signal.raise_signal(signal.SIGTERM)
Engine._interrupt = again
main()
"""
    arguments = map(str, shop.baskets(["ab"]).arguments("--min-count", 1, *ENDLESS))
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr.strip()) == (130, "Interrupted.")


def test_the_bar_names_the_pass_and_its_candidates(shop):
    arguments = shop.baskets(["abc", "ab", "ac", "bc"]).arguments("--min-count", 1, *SLOW)
    with on_a_terminal(*arguments) as (process, shows):
        screen = shows("Or: sqlmine rules")
        assert process.wait(60) == 0
    assert "Pass 3" in screen and "candidate" in screen


def test_off_a_terminal_there_are_no_escapes(shop):
    done = command(*shop.baskets(["ab"]).arguments("--min-count", 1, *SLOW))
    assert done.returncode == 0 and "a => b" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


def test_a_failed_read_is_one_message(shop):
    shop.baskets(["ab"]).mine(min_count=1)
    done = command("rules", shop.path, "--where", "rule::integer > 0")
    assert done.returncode == 2
    assert done.stderr.startswith("Error: ") and "Traceback" not in done.stderr


@pytest.mark.parametrize("format", ["table", "csv"])
@pytest.mark.parametrize("items", ["ab", "abcdefghij"], ids=["within the buffer", "beyond it"])
def test_a_closed_pipe_ends_quietly(shop, format, items):
    shop.baskets([items]).mine(min_count=1)
    reader, writer = os.pipe()
    os.close(reader)
    line = [*COMMAND, "rules", shop.path, "--format", format, "--limit", "9999"]
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(line, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_fails_an_export(shop):
    shop.baskets(["ab"]).mine(min_count=1)
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "rules", shop.path, "--format", "csv"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr.startswith(b"Error: ") and b"Traceback" not in done.stderr
