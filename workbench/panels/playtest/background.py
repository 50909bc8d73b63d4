"""Long work done a slice at a time, so that the page can show its progress and stop it."""

import asyncio
import time
from collections.abc import Callable, Iterator

SECONDS_IN_A_SLICE = 0.35
# Time for the kernel to hear from the page.
PAUSE = 0.02


class Background:
    """`show` is called after each slice. With no event loop, as in a script, the work is done at once."""

    def __init__(self, show: Callable[[], object], guard: Callable[[Callable[[], object]], None]) -> None:
        self._show, self._guard = show, guard
        self._steps: Iterator[object] | None = None

    @property
    def running(self) -> bool:
        return self._steps is not None

    def start(self, steps: Iterator[object]) -> None:
        self._steps = steps
        if not later(lambda: self._guard(lambda: self._slice(steps, SECONDS_IN_A_SLICE))):
            self._slice(steps, seconds=float("inf"))

    def stop(self) -> None:
        self._steps = None

    def _slice(self, steps: Iterator[object], seconds: float) -> None:
        if steps is not self._steps:
            return
        self._steps, end = None, time.monotonic() + seconds
        try:
            if any(time.monotonic() > end for _ in steps):
                self.start(steps)
        finally:
            self._show()


def later(action: Callable[[], object]) -> bool:
    """False if there is no event loop to do it."""
    try:
        asyncio.get_running_loop().call_later(PAUSE, action)
    except RuntimeError:
        return False
    return True
