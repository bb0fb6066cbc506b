"""The thread in which statements run. A running query ignores Ctrl-C, so the caller stays free to notice it."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any


class Worker:
    def __init__(self, interrupt: Callable[[], None], tick: Callable[[], None]) -> None:
        self._interrupt, self._tick = interrupt, tick
        self._thread = ThreadPoolExecutor(1, "sqlmine")
        self._here = threading.local()
        self._stopped: Future[Any] | None = None

    def close(self) -> None:
        self._thread.shutdown()

    def run[Result](self, task: Callable[[], Result]) -> Result:
        """What the task itself runs stays in the thread: on busy cores, each hand-over can take a millisecond."""
        if self._is_inside:
            self._go_on()
            return task()
        running = self.start(task)
        try:
            return self.result(running)
        finally:
            self.stop(running)

    def start[Result](self, task: Callable[[], Result]) -> Future[Result]:
        return self._thread.submit(self.inside()(task))

    def result[Result](self, running: Future[Result]) -> Result:
        """Wait for a task, which may be another worker's."""
        while not wait([running], timeout=0.1).done:
            self._go_on() if self._is_inside else self._tick()
        return running.result()

    def stop(self, last: Future[Any]) -> None:
        """End the tasks up to this one."""
        self._stopped = last
        while not last.done():
            self._interrupt()
            wait([last], timeout=0.02)

    @contextmanager
    def inside(self) -> Iterator[None]:
        """Take this thread for the worker's. Elsewhere, that suits only statements that are over at once."""
        before, self._here.is_inside = self._is_inside, True
        try:
            yield
        finally:
            self._here.is_inside = before

    @property
    def _is_inside(self) -> bool:
        return getattr(self._here, "is_inside", False)

    def _go_on(self) -> None:
        if self._stopped and not self._stopped.done():
            raise CancelledError
