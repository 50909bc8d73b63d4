"""Saving, loading and starting afresh, by buttons."""

import os
import warnings
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import ipywidgets as widgets

from workbench.battlefield import pictures
from workbench.battlefield.files import MOST_BYTES
from workbench.battlefield.tiled import is_tiled
from workbench.engine.names import folded
from workbench.engine.paths import read_bytes
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Choice, Text
from workbench.maps import UnknownTerrainError
from workbench.maps.vocabulary import NOTHING
from workbench.panels.echo import mirror, on_edit
from workbench.panels.folder import OPENED_ENDINGS, path_to_open, path_to_save, saved_files
from workbench.panels.map_editing.new_maps import new_map_from, new_map_parameters
from workbench.panels.map_editing.tools import Tool

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel

_MEANING = "meaning of "


class _File(NamedTuple):
    """An upload has no `folder`."""

    content: bytes
    name: str
    folder: Path | None = None


class Files(Tool):
    label = "File"
    hint = "Save the map with this panel's settings; or load a saved file, a Tiled map or a grid of terrain."

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        # An upload that waits for its unknown names to be explained, and the control for each name.
        self._uploaded: _File | None = None
        self._unknown: dict[str, Parameter] = {}
        self._status = widgets.HTML(layout={"width": "100%"})
        self._replace = self.button("Replace it", lambda: self._save(replacing=True))
        self._said_of: object = None
        self._list = on_edit(widgets.Dropdown(description="Saved files"), self._listed_file_chosen)
        self.buttons = [
            self._list,
            self.button("Save", self._save),
            self.button("Load", self._load),
            self.upload("Upload", ",".join(OPENED_ENDINGS), MOST_BYTES, self.take),
            self.button("New map", self._new_map),
            self._status,
            self._replace,
        ]
        self._say("")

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
        yield from self._unknown.values()
        yield from new_map_parameters(self, "More: size of a new map")

    def edited(self, name: str, value: Any) -> None:
        super().edited(name, value)
        if name == "file":
            self._start_afresh()

    def _start_afresh(self, saying: str = "") -> None:
        self.chosen = {name: value for name, value in self.chosen.items() if not name.startswith(_MEANING)}
        self._unknown, self._uploaded = {}, None
        self._say(saying)

    def _save(self, replacing: bool = False) -> None:
        self._say("")
        path = path_to_save(self.values()["file"])
        if os.path.lexists(path) and not replacing:
            self._say(f"{path} already exists. Type another name, or replace it.", offer_to_replace=True)
        else:
            self.panel.save(path)
            self._say(f"Saved as {path}{', as this player sees it' if self.panel._player else ''}.")

    def take(self, content: bytes, name: str, folder: Path | None = None) -> None:
        """Open a file that was not named in the box."""
        self._start_afresh()
        self._open(file := _File(content, name, folder))
        self._uploaded = file if self._unknown else None

    def _load(self) -> None:
        self._say("")
        if self._uploaded:
            self._open(self._uploaded)
        elif (path := path_to_open(self.values()["file"])).suffix.casefold() in pictures.ENDINGS:
            self.panel._map_editor.open_picture(read_bytes(path, pictures.MOST_BYTES), str(path))
        else:
            self._open(_File(read_bytes(path, MOST_BYTES), str(path), path.parent))

    def _open(self, file: _File) -> None:
        meanings = {name: self.value_of(control) for name, control in self._unknown.items()}
        try:
            with warnings.catch_warnings(record=True, action="always", category=UserWarning) as notes:
                self.panel._load_content(*file, meanings)
        except UnknownTerrainError as error:
            self._ask(error, of_tiles=is_tiled(file.content, file.name))
        else:
            told = (str(note.message).removeprefix(f"{file.name}: ") for note in notes)
            self._start_afresh(" ".join([f"Loaded {file.name}.", *told]))

    def _ask(self, error: UnknownTerrainError, of_tiles: bool) -> None:
        kinds = tuple(map(folded, self.edits.pieces.terrain_kinds()))
        choice = Choice((*kinds, NOTHING) if of_tiles else kinds)
        for name, nearest in error.nearest.items():
            label = f"“{name}” ({error.places[name]}) is" if of_tiles else f"“{name}” is"
            self._unknown[name] = Parameter(
                _MEANING + name, choice, label, error.places[name], nearest, group="Unknown terrain"
            )
        self._say(f"Choose what each unknown name stands for, then press Load. {error.advice}".strip())

    def _new_map(self) -> None:
        self.panel.battlefield = new_map_from(self)
        self._say("Undo brings the old map back.")
