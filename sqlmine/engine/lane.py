"""A second stream of statements beside an engine's own. One small statement cannot keep two cores busy, but two can."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace

from sqlmine.engine.duckdb import TEMPORARY, Engine
from sqlmine.reporter import Reporter

_MOST_BEHIND = 2  # tasks; a failure in one is noticed no later than that


@dataclass
class Lane:
    """Runs tasks in order. Without a thread, it runs each at once."""

    engine: Engine  # for the tasks to use
    _watcher: Reporter
    _thread: ThreadPoolExecutor | None = None
    _tasks: deque[Future[None]] = field(default_factory=deque)

    def add(self, task: Callable[[], None]) -> None:
        if self._thread is None:
            return task()
        self.finish(but=_MOST_BEHIND)
        before = self._tasks[-1] if self._tasks else None
        self._tasks.append(self._thread.submit(_after, before, task))

    def finish(self, but: int = 0) -> None:
        """Wait for the tasks, and raise what one of them raised."""
        while self._tasks and (len(self._tasks) > but or self._tasks[0].done()):
            while not wait([self._tasks[0]], timeout=0.1).done:
                self._watcher.tick()
            self._tasks[0].result()
            self._tasks.popleft()


def _after(before: Future[None] | None, task: Callable[[], None]) -> None:
    if before:
        before.result()  # a task relies on those before it
    task()


class _Stopper(Reporter):
    is_stopped = False

    def tick(self) -> None:
        if self.is_stopped:
            raise CancelledError


@contextmanager
def second_lane(engine: Engine, is_wanted: bool) -> Iterator[Lane]:
    # Temporary tables belong to one connection, and --show-sql should read in order.
    if not is_wanted or engine.scratch == TEMPORARY or engine.show_sql:
        yield Lane(engine, engine.reporter)
        return
    stopper, thread = _Stopper(), ThreadPoolExecutor(1, "sqlmine-lane")
    with closing(replace(engine, connection=engine.connection.cursor(), reporter=stopper)) as other:
        other.rows("engine/use", name=engine.scratch)
        other.set(enable_progress_bar=False, perfect_ht_threshold=22)
        try:
            yield Lane(other, engine.reporter, thread)
        finally:
            stopper.is_stopped = True
            thread.shutdown(cancel_futures=True)
