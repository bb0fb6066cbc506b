"""A second stream of statements beside an engine's own. One small statement cannot keep two cores busy, but two can."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

from sqlmine.engine.duckdb import Engine
from sqlmine.engine.worker import Task
from sqlmine.reporter import Reporter

_MOST_BEHIND = 8  # tasks; a failure in one is noticed no later than that


class Lane:
    """Runs tasks in order. Without an engine of its own, it runs each at once."""

    def __init__(self, owner: Engine, engine: Engine) -> None:
        self._owner, self.engine = owner, engine  # the second is for the tasks to use
        self._tasks: deque[Task[None]] = deque()

    @property
    def is_beside(self) -> bool:
        return self.engine is not self._owner

    def add(self, task: Callable[[], None]) -> None:
        if not self.is_beside:
            return task()
        self.finish(but=_MOST_BEHIND)
        before = self._tasks[-1] if self._tasks else None
        self._tasks.append(self.engine.worker.start(partial(_after, before, task)))

    def finish(self, but: int = 0) -> None:
        """Wait for the tasks, and raise what one of them raised."""
        while self._tasks and (len(self._tasks) > but or self._tasks[0].is_done):
            self._owner.worker.result(self._tasks[0])
            self._tasks.popleft()

    def close(self) -> None:
        if self._tasks:
            self.engine.worker.stop(self._tasks[-1])


def _after(before: Task[None] | None, task: Callable[[], None]) -> None:
    if before:
        before.result()  # a task relies on those before it
    task()


@contextmanager
def second_lane(engine: Engine, is_wanted: bool) -> Iterator[Lane]:
    # Temporary tables belong to one connection, and --show-sql should read in order.
    if not is_wanted or engine.borrowed or engine.show_sql:
        yield Lane(engine, engine)
        return
    with closing(replace(engine, connection=engine.connection.cursor(), reporter=Reporter())) as other:
        other.at_once("engine/use", name=engine.scratch)
        other.set(enable_progress_bar=False, perfect_ht_threshold=22)
        with closing(Lane(engine, other)) as lane:
            yield lane
