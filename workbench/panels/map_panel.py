"""A panel whose picture is a battlefield, which it may share with other panels."""

import gc
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, suppress
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
from bokeh.models import LayoutDOM

from workbench.battlefield import (
    Battlefield,
    Grid,
    Point,
)
from workbench.board.finding import find_board
from workbench.charts.battle_map import BattleMap
from workbench.engine.errors import WorkbenchError
from workbench.engine.writing.kinds import plain
from workbench.panels.answer import Answer, sentence_html
from workbench.panels.controls import styled
from workbench.panels.map_editing.army_commands import ArmyCommands
from workbench.panels.map_editing.commands import MapCommands
from workbench.panels.map_editing.editor import MapEditor
from workbench.panels.map_editing.tray_drag import TrayDrag
from workbench.panels.panel import Subject
from workbench.project import UMPIRE

Drag = Callable[[Point], object]


class MapPanel(MapCommands, ArmyCommands):
    """A subclass also gives `_opening_battlefield`, and may override `_tapped` and `_grabbed`.

    The map is already drawn when `_work_out` runs, which sets its own layers on `self._map`.
    """

    _has_undo_buttons = False  # They stand under the map.

    def __init__(self, game: Subject, /, battlefield: Any = None, **inputs: Any) -> None:
        """`battlefield` is a battlefield, a map file's path or content, or a panel to share one with."""
        self._drag: Drag | None = None
        self._dragging = False
        self._grid_known: Grid | None = None
        self._gesture = object()
        self._edited_by = UMPIRE
        super().__init__(game, battlefield, **inputs)

    # For subclasses.

    def _prepare(self) -> None:
        """Get ready for `self.rules`."""
        raise NotImplementedError

    def _hint(self) -> str:
        """What the mouse does here."""
        return "Drag a unit to move it."

    def _tapped(self, point: Point) -> None:
        return

    def _grabbed(self, point: Point) -> Drag | None:
        """What to do with each point of a drag that starts here."""
        unit = self._map.unit_at(point)
        return None if unit is None else lambda to: self.move_unit(unit.name, to)

    def _drawn(self) -> Battlefield:
        """What the picture shows, which in a replay is not the map itself."""
        return self._shown()

    # The rest is shared machinery.

    def close(self) -> None:
        if hasattr(self, "_map_editor"):
            self._map_editor.close()
        super().close()

    def _start(self, same_game: bool) -> LayoutDOM:
        self._prepare()
        self._find_map(same_game)
        if not hasattr(self, "_map"):
            self._build_map()
        self._map.clear()
        board = find_board(self.rules.game)
        self._map.marker_looks = {kind.name: kind.look for kind in board.markers} if board else {}
        self._map_editor.switch.disabled = not board
        figure: LayoutDOM = self._map.figure
        return figure

    def _refresh_parameters(self) -> None:
        """The example's route means nothing on a map of another size."""
        grid, self._grid_known = self._grid_known, self.battlefield.grid
        route = self._known.get("route")
        if grid != self._grid_known and route and plain(self._inputs.get("route")) == plain(route.default):
            del self._inputs["route"]
        super()._refresh_parameters()

    def _step(self, gesture: Hashable = None) -> AbstractContextManager[None]:
        return super()._step(self._gesture if self._dragging else gesture)

    def _wants_book_figure(self) -> bool:
        return super()._wants_book_figure() and not self._dragging

    def _build_map(self) -> None:
        self._map = BattleMap(self.battlefield.seen_by())
        self.add_class("wb-map")
        legend, parts = styled(widgets.HTML(), "wb-legend"), list(self._main.children)
        self._map.on_legend(partial(setattr, legend, "value"))
        parts.insert(parts.index(self._picture) + 1, legend)
        self._main.children = parts
        self._map.on_tap(self._tap)
        self._map.on_drag(self._start_drag, self._continue_drag, self._end_drag)
        self._hint_line = styled(widgets.HTML(), "wb-hint")
        self._map_editor: MapEditor = MapEditor(self)
        self._side.children = [*self._side.children, self._map_editor.widget]
        self._tools.children = [self._map_editor.switch, self._undo, self._redo, self._hint_line]

    def _show_controls(self) -> None:
        super()._show_controls()
        self._map.show(self._drawn())

    def _show_outcome(self) -> None:
        super()._show_outcome()
        with self._picture.hold():
            # A failure may have come before the map was drawn, and the user needs the map to mend it.
            with suppress(WorkbenchError):
                self._map.show(self._drawn())
            self._show_tools()

    def _show_tools(self) -> None:
        editor = self._map_editor
        if self._edited_by != self._viewer:
            self._edited_by = self._viewer
            editor.forget_choices()
            self._map.drop_empty_layers()
        editor.show()
        self._hint_line.value = escape(editor.tool.next_step if editor.on else self._hint())

    def _tap(self, point: Point) -> None:
        if (editor := self._map_editor).on:
            editor.act(lambda: editor.tool.tapped(point))
        else:
            self._guarded(lambda: self._tapped(point))

    def _start_drag(self, point: Point) -> None:
        self._dragging, self._drag, self._gesture = True, None, object()
        self._tray_drag = TrayDrag(self, point)
        with self._reporting():
            grabbed = self._map_editor.tool.grabbed if self._map_editor.on else self._grabbed
            self._drag = self._tray_drag.carry if self._tray_drag.carried else grabbed(point)

    def _continue_drag(self, point: Point) -> None:
        # A full garbage collection takes 0.2 s. Until the drag ends, only new objects are looked at.
        gc.freeze()
        with self._reporting():
            if self._drag:
                self._drag(point)

    def _end_drag(self, point: Point) -> None:
        try:
            self._continue_drag(point)
            if self._dragging:
                self._guarded(lambda: self._tray_drag.drop(point))
            if self._map_editor.on:
                self._map_editor.act(self._map_editor.tool.released)
        finally:
            self._dragging, self._drag = False, None
            gc.unfreeze()
            if self._wants_book_figure() and isinstance(self._outcome, Answer):
                self._add_book_figure()
                self._sentence.value = sentence_html(self._outcome.sentence, self._reads)
