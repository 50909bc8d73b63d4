"""A panel whose picture is a battlefield, which it may share with other panels."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from bokeh.models import LayoutDOM

from workbench.battlefield import (
    Battlefield,
    Cell,
    Place,
    Point,
    SharedBattlefield,
    from_json,
    save_map,
    to_json,
)
from workbench.board.finding import find_board
from workbench.board.pieces import Pieces
from workbench.charts.battle_map import BattleMap
from workbench.engine import Ruleset
from workbench.engine.errors import FileError, InputError, WorkbenchError
from workbench.engine.paths import PathLike
from workbench.games import ruleset
from workbench.maps import open_map
from workbench.panels.controls import button, styled
from workbench.panels.map_editing.editor import MapEditor
from workbench.panels.map_editing.edits import Edits, line_near, without_line
from workbench.panels.panel import Panel
from workbench.panels.python_source import literal

Drag = Callable[[Point], object]


class MapPanel(Panel):
    """A subclass also gives `_opening_battlefield`, and may override `_tapped` and `_grabbed`.

    The map is already drawn when `_work_out` runs, which sets its own layers on `self._map`.
    """

    def __init__(self, game: str | Ruleset, /, battlefield: Any = None, **inputs: Any) -> None:
        """`battlefield` is a battlefield, a map file's path or content, or a panel to share one with."""
        self._given = None if battlefield is None else _holder_of(battlefield, ruleset(game))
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
        self._shared.update(_holder_of(battlefield, self.rules).current, dragging=self._dragging)

    def move_unit(self, name: str, to: Place) -> None:
        self.battlefield = self.battlefield.move_unit(name, to)

    def add_unit(self, kind: str, at: Place, **changes: Any) -> str:
        """Put a unit on the map, and return its name. It takes the same keywords as `change_unit`."""
        field = self._map_edits.add_unit(self.battlefield, kind, at, changes)
        self.battlefield = field
        return field.units[-1].name

    def change_unit(self, name: str, /, **changes: Any) -> None:
        """Set its `name`, `side`, `kind`, `facing`, `level` or `hidden`, or any of the game's traits."""
        self.battlefield = self._map_edits.change_unit(self.battlefield, name, changes)

    def turn_unit(self, name: str, facing: float) -> None:
        """Face it so many degrees clockwise from the top of the map."""
        self.change_unit(name, facing=facing)

    def remove_unit(self, name: str) -> None:
        self.battlefield = self.battlefield.remove_unit(name)

    def paint(
        self,
        cells: str | Iterable[Cell],
        terrain: str | None = None,
        *,
        height: float | None = None,
        elevation: float | None = None,
    ) -> None:
        """Paint cells such as "0305 0306" with a terrain, at its usual `height`, or set their `elevation`."""
        self.battlefield = self._map_edits.paint(self.battlefield, cells, terrain, height, elevation)

    def add_line(self, kind: str, through: Iterable[Place]) -> None:
        """Draw a road, wall or the like. For one on a hexside, give the two hexes that share it."""
        self.battlefield = self._map_edits.add_line(self.battlefield, kind, through)

    def remove_line(self, near: Place) -> None:
        field = self.battlefield
        if (line := line_near(field, field.point(near), 0.6 * field.grid.spacing)) is None:
            raise InputError(f"No line passes {near!r}.")
        self.battlefield = without_line(field, line)

    def new_map(self, width: float, height: float) -> None:
        """Start on open ground of this size, in the game's own hexes or measure."""
        self.battlefield = self._map_edits.new_map(width, height)

    def save(self, path: PathLike) -> Path:
        """Write the map, the game's name and the inputs. A player's view writes only what it shows."""
        return save_map(path, self._shown(), self._saved_inputs(), self.rules.game.name, type(self).__name__)

    def load(
        self, path: PathLike, *, terrain: Mapping[str, str] | None = None, squares: float | None = None
    ) -> None:
        """Open a file, as `read_map` does, with its game and inputs. If it is refused, nothing changes."""
        saved = open_map(path, self.rules, terrain, squares, any_game=True)
        rules, shared, before = self.rules, self._shared, self._saved_inputs()
        same_game = saved.game == rules.game.name
        with self._one_update():
            try:
                # Detached at first, so that a refusal never reaches the panels that share this map.
                self._take_up(
                    rules if same_game else ruleset(saved.game),
                    SharedBattlefield(saved.battlefield),
                    saved.inputs if saved.panel == type(self).__name__ else {},
                )
            except WorkbenchError as error:
                self._take_up(rules, shared, before)
                refusal = FileError(f"{path}: {error}")
            else:
                if same_game:
                    loaded = self.battlefield
                    self._attach(shared)
                    shared.update(loaded)
                return
        raise refusal

    def undo(self) -> None:
        self._shared.undo()

    def redo(self) -> None:
        self._shared.redo()

    def close(self) -> None:
        if hasattr(self, "_shared"):
            self._shared.unsubscribe(self._map_changed)
        if hasattr(self, "_map_editor"):
            self._map_editor.close()
        super().close()

    # The rest is shared machinery.

    @property
    def _map_edits(self) -> Edits:
        return Edits(Pieces(self.rules))

    def _saved_inputs(self) -> dict[str, Any]:
        """Those that rebuild the set-up; the rest follow from the map."""
        arguments = self._arguments()
        return {name: value for name, value in self.inputs.items() if name in arguments}

    def _take_up(self, rules: Ruleset, shared: SharedBattlefield, inputs: Mapping[str, Any]) -> None:
        self._attach(shared)
        self._given = shared
        try:
            self._open(rules, {})
        finally:
            self._given = None
        if inputs:
            self.set(**inputs)

    def _start(self, same_game: bool) -> LayoutDOM:
        self._prepare()
        if not same_game:
            self._attach(self._given or SharedBattlefield(self._opening_battlefield()))
            self._given = None
        if not hasattr(self, "_map"):
            self._build_map()
        self._map.clear()
        self._map_editor.switch.disabled = not find_board(self.rules.game)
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
        self._map_editor: MapEditor = MapEditor(self)
        self._side.children = [*self._side.children, self._map_editor.widget]
        self._tools.children = [self._map_editor.switch, self._undo, self._redo, self._hint_line]

    def _guarded(self, action: Callable[[], object]) -> None:
        with self._reporting():
            action()

    def _map_changed(self, _: Battlefield) -> None:
        self._update()

    def _show_controls(self) -> None:
        super()._show_controls()
        self._map.show(self._shown())

    def _show_outcome(self) -> None:
        super()._show_outcome()
        with self._picture.hold():
            # A failure may have come before the map was drawn, and the user needs the map to mend it.
            with suppress(WorkbenchError):
                self._map.show(self._shown())
            self._show_tools()

    def _show_tools(self) -> None:
        editor = self._map_editor
        self._undo.disabled, self._redo.disabled = not self._shared.can_undo, not self._shared.can_redo
        self._hint_line.value = escape(editor.tool.hint if editor.on else self._hint())
        editor.show()

    def _tap(self, point: Point) -> None:
        if (editor := self._map_editor).on:
            editor.act(lambda: editor.tool.tapped(point))
        else:
            self._guarded(lambda: self._tapped(point))

    def _start_drag(self, point: Point) -> None:
        self._dragging, self._drag = True, None
        with self._reporting():
            self._drag = (self._map_editor.tool.grabbed if self._map_editor.on else self._grabbed)(point)

    def _continue_drag(self, point: Point) -> None:
        with self._reporting():
            if self._drag:
                self._drag(point)

    def _end_drag(self, point: Point) -> None:
        try:
            self._continue_drag(point)
            if self._map_editor.on:
                self._map_editor.act(self._map_editor.tool.released)
        finally:
            self._dragging, self._drag = False, None
            self._shared.end_drag()

    def _arguments(self) -> dict[str, str]:
        if self._shown() == self._opening_battlefield():
            return super()._arguments()
        return super()._arguments() | {"battlefield": literal(json.loads(to_json(self._shown())))}


def _holder_of(battlefield: object, rules: Ruleset) -> SharedBattlefield:
    if isinstance(battlefield, MapPanel):
        return battlefield._shared
    if isinstance(battlefield, SharedBattlefield):
        return battlefield
    if isinstance(battlefield, Battlefield):
        return SharedBattlefield(battlefield)
    if isinstance(battlefield, Mapping):
        return SharedBattlefield(from_json(json.dumps(battlefield, default=str)).battlefield)
    if isinstance(battlefield, str | os.PathLike):
        return SharedBattlefield(open_map(battlefield, rules).battlefield)
    raise InputError(
        f"battlefield must be a battlefield, a map file or a map panel, not {battlefield!r:.60}."
    )
