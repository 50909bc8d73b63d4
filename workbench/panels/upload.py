"""An Upload button that leaves a file in the browser if it is too large."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets

from workbench.engine.errors import FileError


class Upload(anywidget.AnyWidget):
    """Jupyter's own sends any file, and one over 10 MiB closes the connection. `value` is as for that one."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    description = traitlets.Unicode("Upload").tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)
    value = traitlets.Any(())

    def __init__(self, accept: str, most_bytes: int, refused: Callable[[FileError], object]) -> None:
        super().__init__(accept=accept, most_bytes=most_bytes)
        self._refused = refused
        self.on_msg(self._received)

    def _received(self, _widget: object, message: dict[str, str], buffers: list[memoryview]) -> None:
        name = str(message["name"])[:200]
        if message.get("too_large"):
            self._refused(FileError(f"{name} is too large: the limit is {self.most_bytes / 1e6:g} MB."))
            return
        try:
            self.value = ({"name": name, "content": buffers[0] if buffers else b""},)
        finally:
            self.value = ()  # So that the same file, once mended, counts as a change.
