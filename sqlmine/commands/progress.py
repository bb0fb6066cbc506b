"""A progress bar for a run on a terminal."""

import time
from threading import current_thread, main_thread
from types import TracebackType
from typing import Self

lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from sqlmine.reporter import Reporter, printable

_SHOW_AFTER_SECONDS = 0.7  # a shorter run is over before a bar could be read, and is spared the import of rich


class ProgressBar(Reporter):
    def __init__(self) -> None:
        self._started = time.monotonic()
        self._step: tuple[str, int, int | None] = ("Starting", 0, None)
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, problem: object, traceback: TracebackType | None) -> None:
        self.clear()

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._started = None, time.monotonic()

    def step(self, description: str, done: int = 0, total: int | None = None) -> None:
        # With a single batch there is no share to show, so the bar pulses.
        self._step = (printable(description), done, total if total and total > 1 else None)
        if current_thread() is main_thread():  # otherwise that one is waiting, and ticks
            self.tick()

    def tick(self) -> None:
        elapsed = time.monotonic() - self._started
        if elapsed < _SHOW_AFTER_SECONDS:
            return
        self._bar = self._bar or _start_bar()
        description, done, total = self._step
        self._bar.tasks[0].total = total  # `update` cannot take a total away
        self._bar.update(self._bar.task_ids[0], description=description, completed=done, elapsed=elapsed, refresh=True)


def _start_bar() -> Progress:
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.fields[elapsed]:.0f} s"),
    )
    bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    bar.add_task("", elapsed=0)
    bar.start()
    return bar
