"""A control that shows the panel's state, and reports only what the user does to it."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

from workbench.panels.echo import mirror, on_edit

Reporting = Callable[[], AbstractContextManager[None]]


class Mirror:
    def __init__(self, widget: Any, chosen: Callable[[str], None], reporting: Reporting) -> None:
        self.widget, self._chosen, self._reporting = widget, chosen, reporting
        on_edit(widget, self._changed)

    def _changed(self, value: str) -> None:
        with self._reporting():
            self._chosen(value)

    def show(self, value: str | None, labels: Mapping[str, str] | None = None) -> None:
        """`labels` gives a drop-down's label for each value."""
        if labels is not None:
            mirror(self.widget, options=tuple((label, each) for each, label in labels.items()))
        mirror(self.widget, value=value)
