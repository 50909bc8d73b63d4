"""A control that shows the panel's state, and reports only what the user does to it."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

Reporting = Callable[[], AbstractContextManager[None]]


class Mirror:
    def __init__(self, widget: Any, chosen: Callable[[str], None], reporting: Reporting) -> None:
        self.widget, self._chosen, self._reporting = widget, chosen, reporting
        self._showing = False
        widget.observe(self._changed, "value")

    def _changed(self, change: Any) -> None:
        if not self._showing:
            with self._reporting():
                self._chosen(change.new)

    def show(self, value: str | None, labels: Mapping[str, str] | None = None) -> None:
        """`labels` gives a drop-down's label for each value."""
        options = tuple((label, each) for each, label in (labels or {}).items())
        self._showing = True
        try:
            if labels is not None and self.widget.options != options:
                self.widget.options = options
            self.widget.value = value
        finally:
            self._showing = False
