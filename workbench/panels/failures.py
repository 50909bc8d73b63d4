"""How a panel's failure reaches its user."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from workbench.engine.errors import WorkbenchError

_only_shown = ContextVar("only_shown", default=False)


def failures_are_raised() -> bool:
    """Under test a panel raises what it would only show, or a broken one would pass."""
    strict = os.environ.get("WORKBENCH_STRICT", "1" if "PYTEST_CURRENT_TEST" in os.environ else "0")
    return strict == "1" and not _only_shown.get()


@contextmanager
def failures_only_shown() -> Iterator[None]:
    """Around a panel that is asked on another's behalf, where a refusal is an answer."""
    token = _only_shown.set(True)
    try:
        yield
    finally:
        _only_shown.reset(token)


def in_plain_words(error: Exception) -> str:
    return str(error) if isinstance(error, WorkbenchError) else f"{type(error).__name__}: {error}"
