"""Saving, loading and starting afresh, by buttons."""

import os
from collections.abc import Callable, Iterator
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from workbench.engine.names import folded
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Choice, Text
from workbench.maps import UnknownTerrainError
from workbench.panels.controls import button
from workbench.panels.echo import mirror, on_edit
from workbench.panels.folder import path_to_open, path_to_save, saved_files
from workbench.panels.map_editing.new_maps import new_map_from, new_map_parameters
from workbench.panels.map_editing.tools import Tool

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel

_MEANING = "meaning of "


class Files(Tool):
    label = "File"
    hint = "Save the map with this panel's settings, or load any saved file or a CSV grid of terrain."

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        self._unknown: dict[str, str] = {}
        self._status = widgets.HTML(layout={"width": "100%"})
        self._replace = self._button("Replace it", lambda: self._save(replacing=True))
        self._said_of: object = None
        self._list = on_edit(widgets.Dropdown(description="Saved files"), self._listed_file_chosen)
        self.buttons = [
            self._list,
            self._button("Save", self._save),
            self._button("Load", self._load),
            self._button("New map", self._new_map),
            self._status,
            self._replace,
        ]
        self._say("")

    def _button(self, text: str, action: Callable[[], None]) -> Any:
        def pressed() -> None:
            self._say("")
            action()

        return button(text, lambda: self.panel._map_editor.act(pressed))

    def _say(self, text: str, offer_to_replace: bool = False) -> None:
        self._status.value, self._said_of = escape(text), self._set_up
        self._replace.layout.display = None if offer_to_replace else "none"

    @property
    def _set_up(self) -> object:
        return self.field, self.panel._state()

    def _listed_file_chosen(self, name: str | None) -> None:
        if name:
            self.panel._map_editor.act(lambda: self.edited("file", name))

    def draw(self) -> None:
        names, name = saved_files(), self.values()["file"]
        mirror(self._list, options=names, value=name if name in names else None)
        self._list.layout.display = None if names else "none"
        if self._said_of != self._set_up:
            self._say("")

    def parameters(self) -> Iterator[Parameter]:
        yield Parameter("file", Text(), "File name", "In the notebook's folder.", "my map.json")
        kinds = Choice(tuple(map(folded, self.edits.pieces.terrain_kinds())))
        for name, nearest in self._unknown.items():
            yield Parameter(_MEANING + name, kinds, f"“{name}” is", default=nearest, group="Unknown terrain")
        yield from new_map_parameters(self, "More: size of a new map")

    def edited(self, name: str, value: Any) -> None:
        super().edited(name, value)
        if name == "file":
            self._unknown = {}
            self._say("")

    def _save(self, replacing: bool = False) -> None:
        path = path_to_save(self.values()["file"])
        if os.path.lexists(path) and not replacing:
            self._say(f"{path} already exists. Type another name, or replace it.", offer_to_replace=True)
        else:
            self.panel.save(path)
            self._say(f"Saved as {path}{', as this player sees it' if self.panel._player else ''}.")

    def _load(self) -> None:
        values = self.values()
        path = path_to_open(values["file"])
        try:
            self.panel.load(path, terrain={name: values[_MEANING + name] for name in self._unknown})
        except UnknownTerrainError as error:
            self._unknown |= error.nearest
            self._say("Choose what each unknown name stands for, then press Load again.")
        else:
            self._unknown = {}
            self._say(f"Loaded {path}.")

    def _new_map(self) -> None:
        self.panel.battlefield = new_map_from(self)
        self._say("Undo brings the old map back.")
