"""The "Edit map" switch. While it is on, the editor has the mouse and the column of controls."""

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import ipywidgets as widgets

from workbench.panels.controls import button, close_all, styled
from workbench.panels.echo import mirror, on_edit
from workbench.panels.form import Form
from workbench.panels.map_editing.army_box import AddArmy
from workbench.panels.map_editing.file_tool import Files
from workbench.panels.map_editing.marker_tool import PlaceMarker
from workbench.panels.map_editing.outline_tool import TraceOutline
from workbench.panels.map_editing.photo_tool import PlacePhoto
from workbench.panels.map_editing.terrain_tools import DrawLine, PaintHills, PaintTerrain
from workbench.panels.map_editing.tools import (
    LAYERS,
    AddUnit,
    ChangeUnit,
    Tool,
)

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel

_T = TypeVar("_T", bound=Tool)
_TOOLS = (
    ChangeUnit,
    AddUnit,
    AddArmy,
    PaintTerrain,
    TraceOutline,
    PaintHills,
    DrawLine,
    PlaceMarker,
    PlacePhoto,
    Files,
)


class MapEditor:
    """Its controls are made when it is first switched on, so an unedited panel pays nothing for them."""

    def __init__(self, panel: "MapPanel") -> None:
        self._panel, self.on = panel, False
        self._tools: dict[str, Tool] = {}
        self.switch = button(
            "Edit map", lambda: self.act(self._toggle), "Change units and terrain; save or load"
        )
        self.widget = styled(widgets.VBox(), "wb-editor")

    @property
    def tool(self) -> Tool:
        return self._tools[self._picker.value]

    def _build(self) -> None:
        self._tools = {kind.label: kind(self._panel) for kind in _TOOLS}
        self._picker: Any = styled(widgets.ToggleButtons(options=list(self._tools)), "wb-choices")
        on_edit(self._picker, lambda _: self.act(self._put_down))
        self._form = Form(self._edited)
        self._buttons = styled(widgets.HBox(), "wb-row")
        heading = styled(widgets.Label("Editing the map"), "wb-heading")
        self.widget.children = [heading, self._picker, self._form.widget, self._buttons]

    def _toggle(self) -> None:
        if not self._tools:
            self._build()
        self.on = not self.on
        self.switch.description = "Done editing" if self.on else "Edit map"
        self.switch.button_style = "primary" if self.on else ""
        (self._panel.add_class if self.on else self._panel.remove_class)("wb-editing")
        self._put_down()

    def open_file(self, content: bytes, name: str, folder: Path | None) -> None:
        """Turn to the File tool with a map whose terrain may need explaining."""
        self.act(lambda: self._take_up(Files).take(content, name, folder))

    def open_picture(self, content: bytes, name: str) -> None:
        self._take_up(PlacePhoto).take(content, name)

    def _take_up(self, kind: type[_T]) -> _T:
        if not self.on:
            self._toggle()
        mirror(self._picker, value=kind.label)
        self._put_down()
        assert isinstance(self.tool, kind)
        return self.tool

    def _put_down(self) -> None:
        for tool in self._tools.values():
            tool.put_down()
        self._panel._map.clear(*LAYERS)

    def _edited(self, name: str, value: object) -> None:
        with self._panel._sliding(f"editor's {name}", isinstance(value, float)) as slide:
            self.act(lambda: self.tool.edited(name, value), slide)

    def act(self, action: Callable[[], object], gesture: Hashable = None) -> None:
        """Do what a control or a gesture asks. Done or refused, the controls then show how things stand."""
        self._panel._notice.value = ""
        with self._panel._reporting(gesture), self._panel._picture.hold():
            try:
                action()
            finally:
                self._panel._show_tools()

    def show(self) -> None:
        if self.on:
            offered = tuple(label for label, tool in self._tools.items() if tool.is_offered)
            chosen = self._picker.value
            mirror(self._picker, options=offered, value=chosen if chosen in offered else offered[0])
            tool = self.tool
            self._form.show(self._panel.rules, list(tool.parameters()), tool.values())
            self._buttons.children = tool.buttons
            tool.draw()

    def forget_choices(self) -> None:
        """What the last viewer had picked, such as a hidden marker's options, is not the next one's."""
        if self._tools:
            self._put_down()
            stale, self._tools = self._tools, {kind.label: kind(self._panel) for kind in _TOOLS}
            self._buttons.children = []
            for widget in (each for tool in stale.values() for each in tool.buttons):
                close_all(widget)
            mirror(self._picker, index=0)

    def close(self) -> None:
        if self._tools:
            self._put_down()
            self._form.close()
        for widget in (each for tool in self._tools.values() for each in tool.buttons):
            close_all(widget)
