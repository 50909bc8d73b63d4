"""The "Copy as Python" and "Handout" buttons."""

from collections.abc import Callable
from pathlib import Path

import anywidget


class CopyButton(anywidget.AnyWidget):
    """It also brings the panels' style sheet and slow_pages.js to the page, since every panel has one."""

    _esm = "".join(
        Path(__file__).with_name(name).read_text(encoding="utf-8")
        for name in ("slow_pages.js", "copy_button.js")
    )
    _css = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")

    def __init__(self, source: Callable[[], str], hand_out: Callable[[], None]) -> None:
        super().__init__()
        self._source, self._hand_out, self._open = source, hand_out, False
        self._asked_by = ""
        self.on_msg(self._pressed)

    def _pressed(self, _widget: object, message: dict[str, str], _buffers: object) -> None:
        if "handout" in message:
            self._asked_by = message["handout"]
            self._hand_out()
        else:
            self._open = True
            self.send({"text": self._source()})

    def download(self, name: str, html: str) -> None:
        """Have the view that asked save a file. Nothing is written where the kernel runs."""
        self.send({"file": name, "view": self._asked_by}, [html.encode()])

    def put_away(self) -> None:
        """Hide source that no longer matches the panel."""
        if self._open:
            self._open = False
            self.send({"text": ""})
