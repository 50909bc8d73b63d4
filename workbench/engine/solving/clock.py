"""The limit on how long one exact answer may take."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from workbench.engine.errors import TooLargeError

SECONDS_ALLOWED = 3.5

_hurry: ContextVar[float | None] = ContextVar("hurry", default=None)


@contextmanager
def allowing(seconds: float) -> Iterator[None]:
    """Give each answer inside the block less time, for work that asks for many."""
    token = _hurry.set(seconds)
    try:
        yield
    finally:
        _hurry.reset(token)


class Clock:
    """Counts this thread's processor time, so that a busy machine refuses no more than an idle one."""

    def __init__(self, rule_name: str) -> None:
        self.rule_name = rule_name
        self._started = time.thread_time()
        self._allowed = _hurry.get() or SECONDS_ALLOWED
        self._look_again = time.perf_counter() + self._allowed

    def check(self) -> None:
        if time.perf_counter() < self._look_again:
            return
        left = self._allowed - (time.thread_time() - self._started)
        if left <= 0:
            raise self.too_large("has too many possibilities to work out exactly")
        self._look_again = time.perf_counter() + left

    def too_large(self, problem: str) -> TooLargeError:
        name = self.rule_name
        return TooLargeError(
            f"{name} {problem}. Estimate it with {name}.simulate(10_000, seed=1, ...), or pool its dice "
            "(play.total, play.hits, play.highest) and write loops with play.repeat or play.tries."
        )
