"""What the browser has yet to hear about a document."""

from typing import Any, TypedDict

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import ColumnDataChangedEvent, DocumentChangedEvent, ModelChangedEvent
from bokeh.model import Model
from bokeh.models import ColumnDataSource


class Change(TypedDict):
    key: str  # model id and property
    origin: str | None  # the view that made the change, and so has it already
    event: Any


class Changes:
    """Notes which properties changed, so that each is sent once, with the value that it ended on."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._origins: dict[tuple[Model, str], str | None] = {}
        # Bokeh's own record counts a new model as sent once any later event from the browser is applied.
        self._sent: set[str] = set()

    def note_snapshot(self) -> None:
        self._sent = {model.id for model in self._document.models}

    def note(self, event: DocumentChangedEvent) -> None:
        model, name = getattr(event, "model", None), getattr(event, "attr", None)
        # Read-only properties are one view's measurements, which are wrong for any other.
        if model is None or name is None or model.lookup(name).property.readonly:
            return
        origin = event.setter if isinstance(event.setter, str) else None
        # A callback that corrects a view's edit is heard before the edit, and the view must get it.
        if self._origins.setdefault((model, name), origin) != origin:
            self._origins[model, name] = None

    def forget(self) -> None:
        self._origins.clear()

    def take(self) -> list[Change]:
        """The changes since the last call, ready for JSON."""
        origins, self._origins = self._origins, {}
        if not origins:
            return []
        models = self._document.models
        serializer = Serializer(references={each for each in models if each.id in self._sent}, deferred=False)
        changes = [
            Change(key=f"{model.id}.{name}", origin=origin, event=serializer.encode(self._event(model, name)))
            for (model, name), origin in origins.items()
            if model.document is self._document
        ]
        self._sent = {model.id for model in models if serializer.has_ref(model)}
        return changes

    def _event(self, model: Model, name: str) -> DocumentChangedEvent:
        if isinstance(model, ColumnDataSource) and name == "data":
            return ColumnDataChangedEvent(self._document, model, name)
        return ModelChangedEvent(self._document, model, name, model.lookup(name).get_value(model))
