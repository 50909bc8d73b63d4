"""What only the visitor's browser can do: say who they are, and save a download."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget

MOST_EARLIER_VISITS = 50


class Browser(anywidget.AnyWidget):
    """It is never seen. It also brings the app's style sheets, since no panel may have opened."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = "".join(
        (Path(__file__).parent / name).read_text(encoding="utf-8") for name in ("../panel.css", "app.css")
    )

    def __init__(self, visited: Callable[[str, list[str]], None], wants_files: Callable[[], None]) -> None:
        super().__init__()
        self._visited, self._wants_files = visited, wants_files
        self.on_msg(self._received)

    def _received(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        match message:
            case {"page": str(page), "earlier": list(earlier)}:
                self._visited(page, [str(each) for each in earlier[:MOST_EARLIER_VISITS]])
            case {"wants": "files"}:
                self._wants_files()

    def download(self, name: str, text: str) -> None:
        self.send({"file": name}, [text.encode()])
