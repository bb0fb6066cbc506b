"""The thread in which statements run. A running query ignores Ctrl-C, so the caller stays free to notice it."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any


class Task[Result]:
    """Waits on a bare lock. Ctrl-C while waiting on a `Future` can leave its lock held, so that it never finishes."""

    def __init__(self, work: Callable[[], Result], thread: ThreadPoolExecutor) -> None:
        self.is_done = False
        self._busy = threading.Lock()
        self._busy.acquire()
        self._problem: BaseException | None = None
        thread.submit(self._run, work)

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            self._result = work()
        except BaseException as problem:
            self._problem = problem
        finally:
            self.is_done = True
            self._busy.release()

    def ends_within(self, seconds: float) -> bool:
        if not self.is_done and self._busy.acquire(timeout=seconds):
            self._busy.release()
        return self.is_done

    def result(self) -> Result:
        if self._problem:
            raise self._problem
        return self._result


class Worker:
    def __init__(self, interrupt: Callable[[], None], tick: Callable[[], None]) -> None:
        self._interrupt, self._tick = interrupt, tick
        self._thread = ThreadPoolExecutor(1, "sqlmine")
        self._here = threading.local()
        self._stopped: Task[Any] | None = None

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

    def start[Result](self, task: Callable[[], Result]) -> Task[Result]:
        return Task(self.inside()(task), self._thread)

    def result[Result](self, running: Task[Result]) -> Result:
        """Wait for a task, which may be another worker's."""
        while not running.ends_within(0.1):
            self._go_on() if self._is_inside else self._tick()
        return running.result()

    def stop(self, last: Task[Any]) -> None:
        """End the tasks up to this one."""
        self._stopped = last
        while not last.is_done:
            with suppress(KeyboardInterrupt):  # a second one: nothing can be cleaned up while the task runs
                self._interrupt()
                last.ends_within(0.02)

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
        if self._stopped and not self._stopped.is_done:
            raise CancelledError
