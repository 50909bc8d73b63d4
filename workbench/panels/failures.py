"""How a panel's failure reaches its user."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from workbench.engine.errors import WorkbenchError
from workbench.engine.names import in_words
from workbench.engine.prose import for_players, without_advice_on_code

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


def in_plain_words(error: Exception, labels: Mapping[str, str] | None = None) -> str:
    """`labels` gives what each input's control is called."""
    if not isinstance(error, WorkbenchError):
        return f"Something went wrong, and Undo may mend it. If you report it, quote this: {error!r:.300}"
    text = re.sub(r"^\w+(?= must )", lambda name: (labels or {}).get(name[0], in_words(name[0])), str(error))
    return for_players(without_advice_on_code(re.sub(r"^the ", "The ", text)))
