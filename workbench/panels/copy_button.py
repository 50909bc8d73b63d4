"""The "Copy as Python" button."""

from collections.abc import Callable
from pathlib import Path

import anywidget


class CopyButton(anywidget.AnyWidget):
    """It also brings the panels' style sheet to the page, since every panel has one."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")

    def __init__(self, source: Callable[[], str]) -> None:
        super().__init__()
        self._source, self._open = source, False
        self.on_msg(self._pressed)

    def _pressed(self, *_: object) -> None:
        self._open = True
        self.send({"text": self._source()})

    def put_away(self) -> None:
        """Hide source that no longer matches the panel."""
        if self._open:
            self._open = False
            self.send({"text": ""})
