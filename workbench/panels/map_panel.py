"""A panel whose picture is a battlefield, which it may share with other panels."""

import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
from bokeh.models import LayoutDOM

from workbench.battlefield import Battlefield, Place, Point, SharedBattlefield, from_json, load_map, to_json
from workbench.charts.battle_map import BattleMap
from workbench.engine import Ruleset
from workbench.engine.errors import InputError
from workbench.panels.controls import button, styled
from workbench.panels.panel import Panel
from workbench.panels.python_source import literal

Drag = Callable[[Point], object]


class MapPanel(Panel):
    """A subclass also gives `_opening_battlefield`, and may override `_tapped` and `_grabbed`.

    The map is already drawn when `_work_out` runs, which sets its own layers on `self._map`.
    """

    def __init__(self, game: str | Ruleset, /, battlefield: Any = None, **inputs: Any) -> None:
        """`battlefield` is a battlefield, a map file's path or content, or a panel to share one with."""
        self._given = None if battlefield is None else _holder_of(battlefield)
        self._drag: Drag | None = None
        self._dragging = False
        super().__init__(game, **inputs)

    # For subclasses.

    def _prepare(self) -> None:
        """Get ready for `self.rules`: find the adapter."""
        raise NotImplementedError

    def _opening_battlefield(self) -> Battlefield:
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

    def _shown(self) -> Battlefield:
        """The battlefield as this panel's user may see it."""
        return self.battlefield

    # For users.

    @property
    def battlefield(self) -> Battlefield:
        """The map and all on it. Assigning to it can be undone."""
        return self._shared.current

    @battlefield.setter
    def battlefield(self, battlefield: Any) -> None:
        self._shared.update(_holder_of(battlefield).current, dragging=self._dragging)

    def move_unit(self, name: str, to: Place) -> None:
        self.battlefield = self.battlefield.move_unit(name, to)

    def undo(self) -> None:
        self._shared.undo()

    def redo(self) -> None:
        self._shared.redo()

    def close(self) -> None:
        if hasattr(self, "_shared"):
            self._shared.unsubscribe(self._map_changed)
        super().close()

    # The rest is shared machinery.

    def _start(self, same_game: bool) -> LayoutDOM:
        self._prepare()
        if not same_game:
            self._attach(self._given or SharedBattlefield(self._opening_battlefield()))
            self._given = None
        if not hasattr(self, "_map"):
            self._build_map()
        self._map.clear()
        figure: LayoutDOM = self._map.figure
        return figure

    def _attach(self, shared: SharedBattlefield) -> None:
        if hasattr(self, "_shared"):
            self._shared.unsubscribe(self._map_changed)
        self._shared: SharedBattlefield = shared
        shared.subscribe(self._map_changed)

    def _build_map(self) -> None:
        self._map = BattleMap(self.battlefield.seen_by())
        self.add_class("wb-map")
        legend, parts = styled(widgets.HTML(), "wb-legend"), list(self._main.children)
        self._map.on_legend(partial(setattr, legend, "value"))
        parts.insert(parts.index(self._picture) + 1, legend)
        self._main.children = parts
        self._map.on_tap(self._tap)
        self._map.on_drag(self._start_drag, self._continue_drag, self._end_drag)
        self._undo = button("Undo", lambda: self._guarded(self.undo), "Undo the last change to the map")
        self._redo = button("Redo", lambda: self._guarded(self.redo))
        self._hint_line = styled(widgets.HTML(), "wb-hint")
        self._tools.children = [self._undo, self._redo, self._hint_line]

    def _guarded(self, action: Callable[[], object]) -> None:
        with self._reporting():
            action()

    def _map_changed(self, _: Battlefield) -> None:
        self._update()

    def _show_controls(self) -> None:
        super()._show_controls()
        self._map.show(self._shown())
        self._undo.disabled, self._redo.disabled = not self._shared.can_undo, not self._shared.can_redo
        self._hint_line.value = escape(self._hint())

    def _tap(self, point: Point) -> None:
        self._guarded(lambda: self._tapped(point))

    def _start_drag(self, point: Point) -> None:
        self._dragging, self._drag = True, None
        with self._reporting():
            self._drag = self._grabbed(point)

    def _continue_drag(self, point: Point) -> None:
        with self._reporting():
            if self._drag:
                self._drag(point)

    def _end_drag(self, point: Point) -> None:
        try:
            self._continue_drag(point)
        finally:
            self._dragging, self._drag = False, None
            self._shared.end_drag()

    def _arguments(self) -> dict[str, str]:
        if self._shown() == self._opening_battlefield():
            return super()._arguments()
        return super()._arguments() | {"battlefield": literal(json.loads(to_json(self._shown())))}


def _holder_of(battlefield: object) -> SharedBattlefield:
    if isinstance(battlefield, MapPanel):
        return battlefield._shared
    if isinstance(battlefield, SharedBattlefield):
        return battlefield
    if isinstance(battlefield, Battlefield):
        return SharedBattlefield(battlefield)
    if isinstance(battlefield, Mapping):
        return SharedBattlefield(from_json(json.dumps(battlefield, default=str)).battlefield)
    if isinstance(battlefield, str | os.PathLike):
        return SharedBattlefield(load_map(battlefield).battlefield)
    raise InputError(
        f"battlefield must be a battlefield, a map file or a map panel, not {battlefield!r:.60}."
    )
