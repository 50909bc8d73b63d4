"""An Upload button that leaves a file in the browser if it is too large."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets

from workbench.engine.errors import FileError


class Upload(anywidget.AnyWidget):
    """A file goes in parts, as a message over 10 MiB closes the connection. `value` is as Jupyter's."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    description = traitlets.Unicode("Upload").tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)
    value = traitlets.Any(())

    def __init__(self, accept: str, most_bytes: int, refused: Callable[[FileError], object]) -> None:
        super().__init__(accept=accept, most_bytes=most_bytes)
        self._refused = refused
        self._content = b""
        self.on_msg(self._received)

    def _received(self, _widget: object, message: dict[str, str], buffers: list[memoryview]) -> None:
        name = str(message["name"])[:200]
        earlier, self._content = self._content if message.get("start") else b"", b""
        content = b"".join([earlier, *buffers])
        if message.get("too_large") or len(content) > self.most_bytes:
            self._refused(FileError(f"{name} is too large: the limit is {self.most_bytes / 1e6:g} MB."))
            return
        if message.get("more"):
            self._content = content
            return
        try:
            self.value = ({"name": name, "content": content},)
        finally:
            self.value = ()  # So that the same file, once mended, counts as a change.
