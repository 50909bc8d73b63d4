"""Saving, loading and starting afresh, by buttons."""

import os
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from workbench.battlefield import HexGrid
from workbench.engine.errors import FileError
from workbench.engine.names import folded
from workbench.engine.paths import as_path
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Amount, Choice, Text
from workbench.maps import UnknownTerrainError
from workbench.panels.controls import button
from workbench.panels.map_editing.tools import Tool

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel

_MEANING = "meaning of "


def _confined(path: Path) -> Path:
    """A button keeps to the notebook's folder, since whoever presses it may not own the machine."""
    try:
        inside = Path.cwd().resolve() in as_path(path).resolve().parents and not str(path).startswith("~")
    except (OSError, ValueError, RuntimeError, FileError):
        inside = False
    if not inside:
        raise FileError("Type the name of a file in the notebook's folder, such as my map.json.")
    return path


class Files(Tool):
    label = "File"
    hint = "Save the map with this panel's settings, or load a saved map or a CSV grid of terrain."

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        self._unknown: dict[str, str] = {}
        self._status = widgets.HTML(layout={"width": "100%"})
        self._replace = self._button("Replace it", lambda: self._save(replacing=True))
        self.buttons = [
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
        self._status.value = escape(text)
        self._replace.layout.display = None if offer_to_replace else "none"

    def parameters(self) -> Iterator[Parameter]:
        yield Parameter("file", Text(), "File name", "In the notebook's folder.", "my map.json")
        kinds = Choice(tuple(map(folded, self.edits.pieces.terrain_kinds())))
        for name, nearest in self._unknown.items():
            yield Parameter(_MEANING + name, kinds, f"“{name}” is", default=nearest, group="Unknown terrain")
        model = self.edits.pieces.battlefield()
        hexes = isinstance(model.grid, HexGrid)
        size = Amount(int, 1, 999, (4, 120), unit="hexes" if hexes else model.scale.unit)
        for name, usual in zip(
            ("width", "height"), model.grid.shape if hexes else model.grid.size, strict=True
        ):
            yield Parameter(
                name, size, name.capitalize(), default=int(usual), group="More: size of a new map"
            )

    def edited(self, name: str, value: Any) -> None:
        super().edited(name, value)
        if name == "file":
            self._unknown = {}
            self._say("")

    def _path(self) -> Path:
        name = self.values()["file"].strip()
        return _confined(Path(name if _confined(Path(name)).suffix else f"{name}.json"))

    def _save(self, replacing: bool = False) -> None:
        path = self._path()
        path = path if path.suffix.casefold() == ".json" else _confined(Path(f"{path}.json"))
        if os.path.lexists(path) and not replacing:
            self._say(f"{path} already exists. Type another name, or replace it.", offer_to_replace=True)
        else:
            self.panel.save(path)
            is_whole = self.panel._shown() is self.panel.battlefield
            self._say(f"Saved as {path}." if is_whole else f"Saved as {path}, as this player sees it.")

    def _load(self) -> None:
        path, values = self._path(), self.values()
        try:
            self.panel.load(path, terrain={name: values[_MEANING + name] for name in self._unknown})
        except UnknownTerrainError as error:
            self._unknown |= error.nearest
            self._say("Choose what each unknown name stands for, then press Load again.")
        else:
            self._unknown = {}
            self._say(f"Loaded {path}.")

    def _new_map(self) -> None:
        values = self.values()
        self.panel.new_map(values["width"], values["height"])
        self._say("Undo brings the old map back.")
