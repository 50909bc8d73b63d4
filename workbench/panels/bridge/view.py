"""The kernel's half of the bridge; view.js is the browser's.

A view asks for the `library` and a `snapshot`, sends numbered batches of `events`, reports its `theme`, and
says when it has `closed`. It repeats a request until it is answered. Each `patch` from the kernel carries the
next revision, so a view that misses one can tell, and asks for a new snapshot.
"""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import bokeh
import traitlets
from bokeh.core.json_encoder import serialize_json
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent
from bokeh.models import FlexBox, LayoutDOM
from bokeh.settings import settings

from workbench.panels.bridge.changes import Changes
from workbench.panels.bridge.themes import DARK, LIGHT

Message = dict[str, Any]

# Requests for BokehJS from one page within this many seconds get one answer between them.
LIBRARY_IN_TRANSIT = 10.0


class BokehView(anywidget.AnyWidget):
    """A Bokeh figure or layout as an ipywidget. Change its models, and every view of it follows.

    `on_error` is given any exception from a Bokeh callback that the browser set off. `dark` tells
    whether the page has a dark theme, and can be observed. Bokeh's own widgets and `Div` are not loaded.
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _bokeh_version = traitlets.Unicode(bokeh.__version__).tag(sync=True)
    _library_sent: ClassVar[dict[str, float]] = {}

    dark = traitlets.Bool(False)

    def __init__(
        self, root: LayoutDOM, on_error: Callable[[Exception], object] | None = None, **widget_options: Any
    ) -> None:
        self.on_error = on_error
        self._document = Document(theme=LIGHT)
        self._changes = Changes(self._document)
        self._last_batch: dict[str, int] = {}  # of each open view
        self._revision = 0
        self._holds = 0
        self._root_replaced = False
        self._receipt: Message | None = None
        widget_options.setdefault("layout", {"width": "100%", "min_width": "0"})
        super().__init__(**widget_options)
        self.root = root
        self._document.on_change(self._document_changed)
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return "BokehView()"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            bundle[0]["text/plain"] = repr(self)
        return bundle

    @property
    def root(self) -> LayoutDOM:
        """What is shown; assign to it to show something else. It fills the width unless given a size."""
        (root,) = self._document.roots
        assert isinstance(root, LayoutDOM)
        return root

    @root.setter
    def root(self, root: LayoutDOM) -> None:
        _stretch(root)
        with self.hold():
            self._document.clear()
            self._document.add_root(root)
            self._root_replaced = True

    @contextmanager
    def hold(self) -> Iterator[None]:
        """Send all the changes made inside as one message. Holds nest, and callbacks are not delayed."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            if not self._holds:
                self._publish()

    def on_paper(self) -> str:
        """The document as JSON, in the light theme. Its models stay where they are, and stay live."""
        with self.hold():
            dark, self.dark = self.dark, False
            try:
                return serialize_json(_as_seen(self._document).to_json(deferred=False), pretty=False)
            finally:
                self.dark = dark

    def close(self) -> None:
        """Remove every view, and let go of the figure and its callbacks."""
        self._last_batch.clear()
        self._changes.forget()
        self._document.clear()
        self.on_error = None
        self.on_msg(self._receive, remove=True)
        if self.comm is not None:
            self.layout.close()  # ipywidgets would keep it registered for good
        super().close()

    @traitlets.observe("dark")
    def _apply_theme(self, _: object) -> None:
        with self.hold():
            self._document.theme = DARK if self.dark else LIGHT

    def _document_changed(self, event: DocumentChangedEvent) -> None:
        with self.hold():
            self._changes.note(event)

    def _publish(self) -> None:
        replaced, self._root_replaced = self._root_replaced, False
        receipt, self._receipt = self._receipt, None
        if replaced or not self._last_batch:
            self._changes.forget()
        if replaced and self._last_batch:
            self._revision += 1
            self._send_snapshot(view=None)
        changes = self._changes.take()
        if changes or receipt:
            self._revision += 1
            text = serialize_json(changes, pretty=False)
            self.send({"kind": "patch", "revision": self._revision, "changes": text, "receipt": receipt})

    def _send_snapshot(self, view: str | None) -> None:
        text = serialize_json(self._document.to_json(deferred=False), pretty=False)
        self._changes.note_snapshot()
        self.send({"kind": "snapshot", "revision": self._revision, "view": view, "document": text})

    def _send_library(self, page: str) -> None:
        now = time.monotonic()
        if page not in self._library_sent or now - self._library_sent[page] > LIBRARY_IN_TRANSIT:
            self._library_sent[page] = now
            self.send({"kind": "library"}, [library()])

    def _receive(self, _widget: object, message: Message, _buffers: object) -> None:
        with self._reporting_errors():
            match message:
                case {"kind": "library", "page": page}:
                    self._send_library(page)
                case {"kind": "snapshot", "view": view, "dark": dark}:
                    with self._reporting_errors(), self.hold():
                        self.dark = dark
                    self._last_batch.setdefault(view, 0)
                    self._send_snapshot(view)
                case {"kind": "events", "view": view, "batch": batch, "events": events}:
                    self._apply(view, batch, events)
                case {"kind": "theme", "dark": dark}:
                    with self.hold():
                        self.dark = dark
                case {"kind": "closed", "view": view}:
                    self._last_batch.pop(view, None)

    def _apply(self, view: str, batch: int, events: list[str]) -> None:
        with self.hold():
            self._receipt = {"view": view, "batch": batch}
            if batch <= self._last_batch.get(view, 0):
                return  # a repeat, which needs only its receipt
            self._last_batch[view] = batch
            for event in events:
                # One at a time, so that a failure in the middle of a drag does not lose its end.
                with self._reporting_errors():
                    patch: Any = {"events": [json.loads(event)]}
                    setter: Any = view
                    self._document.apply_json_patch(patch, setter=setter)

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self.on_error is None:
                raise
            self.on_error(error)


def library() -> bytes:
    """BokehJS, from the installed package."""
    return (settings.bokehjs_path() / "js" / "bokeh.min.js").read_bytes()


def _as_seen(document: Document) -> Document:
    """Without its hidden figures, which still hold what they last showed, perhaps to the umpire."""
    if all(each.visible for each in document.models if isinstance(each, LayoutDOM)):
        return document
    copy = Document.from_json(document.to_json(deferred=False))
    for box in [each for each in copy.models if isinstance(each, FlexBox)]:
        box.children = [child for child in box.children if child.visible]
    return copy


def _stretch(layout: LayoutDOM) -> None:
    chosen = layout.properties_with_values(include_defaults=False)
    if not any(chosen.get(name) for name in ["sizing_mode", "width_policy", "width", "frame_width"]):
        layout.sizing_mode = "stretch_width"
    if isinstance(layout, FlexBox):
        for child in layout.children:
            if isinstance(child, LayoutDOM):
                _stretch(child)
