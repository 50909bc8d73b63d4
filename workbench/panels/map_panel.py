"""A panel whose picture is a battlefield, which it may share with other panels."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from bokeh.models import LayoutDOM

from workbench.battlefield import (
    Battlefield,
    Cell,
    MapFile,
    Marker,
    Place,
    Point,
    SharedBattlefield,
    Unit,
    save_map,
)
from workbench.battlefield.files import MOST_BYTES
from workbench.board.finding import find_board
from workbench.board.pieces import Pieces
from workbench.charts.battle_map import BattleMap
from workbench.engine import Ruleset
from workbench.engine.errors import FileError, InputError, WorkbenchError
from workbench.engine.history import History
from workbench.engine.paths import PathLike, read_bytes
from workbench.files.file_kinds import FileKind, kind_of_file
from workbench.files.house_rule_files import from_toml
from workbench.games import ruleset
from workbench.maps import as_battlefield, map_in, open_map
from workbench.panels.answer import Answer, sentence_html
from workbench.panels.controls import styled
from workbench.panels.failures import failures_only_shown
from workbench.panels.map_editing.editor import MapEditor
from workbench.panels.map_editing.edits import Edits, line_near, marker_near, renamed_units, without_line
from workbench.panels.panel import Panel, Subject
from workbench.panels.panel_state import PanelState
from workbench.panels.python_source import literal
from workbench.project import UMPIRE, Project, load_project
from workbench.project.files import map_as_data
from workbench.project.setups import seen_by

Drag = Callable[[Point], object]


class MapPanel(Panel):
    """A subclass also gives `_opening_battlefield`, and may override `_tapped` and `_grabbed`.

    The map is already drawn when `_work_out` runs, which sets its own layers on `self._map`.
    """

    _has_undo_buttons = False  # They stand under the map.

    def __init__(self, game: Subject, /, battlefield: Any = None, **inputs: Any) -> None:
        """`battlefield` is a battlefield, a map file's path or content, or a panel to share one with."""
        rules = game.rules if isinstance(game, Project) else ruleset(game)
        self._file = open_map(battlefield, rules) if isinstance(battlefield, str | os.PathLike) else None
        battlefield = self._file.battlefield if self._file else battlefield
        self._given = None if battlefield is None else _holder_of(battlefield, rules)
        if isinstance(game, Project) and self._given:
            game.battlefield = self._given.current
        self._drag: Drag | None = None
        self._dragging = False
        self._gesture = object()
        self._units_known: tuple[Unit, ...] = ()
        self._edited_by = UMPIRE
        self._last_seen: tuple[Battlefield, Hashable, Battlefield] | None = None
        super().__init__(game, **inputs)

    # For subclasses.

    def _prepare(self) -> None:
        """Get ready for `self.rules`."""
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
        field, viewer = self.battlefield, (self.rules, self._viewer)
        if self._last_seen is None or self._last_seen[0] is not field or self._last_seen[1] != viewer:
            self._last_seen = field, viewer, seen_by(self.rules, field, self._viewer)
        return self._last_seen[2]

    def _drawn(self) -> Battlefield:
        """What the picture shows, which in a replay is not the map itself."""
        return self._shown()

    # For users.

    @property
    def battlefield(self) -> Battlefield:
        """The map and all on it. Assigning to it can be undone."""
        return self._shared.current

    @battlefield.setter
    def battlefield(self, battlefield: Any) -> None:
        with self._step():
            self._shared.update(_holder_of(battlefield, self.rules).current)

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

    def add_marker(self, kind: str, at: Place, **changes: Any) -> None:
        """Lay smoke, a fire, a fieldwork or the like. It takes the same keywords as `change_marker`."""
        field, edits = self._shown(), self._map_edits
        if not field.grid.contains(point := field.point(at)):
            raise InputError(f"{point} is off the map.")
        marker = edits.pieces.make_marker(kind, field.snap(point), self._player)
        self._replace_marker(None, edits.changed_marker(field, marker, changes))

    def change_marker(self, near: Place, /, **changes: Any) -> None:
        """Set the `kind`, `at`, `radius`, `side`, `hidden` or options of the marker over a place."""
        marker = self._marker_over(near)
        self._replace_marker(marker, self._map_edits.changed_marker(self._shown(), marker, changes))

    def remove_marker(self, near: Place) -> None:
        self._replace_marker(self._marker_over(near), None)

    def new_map(self, width: float, height: float) -> None:
        """Start on open ground of this size, at the present map's scale."""
        self.battlefield = self._map_edits.new_map(width, height, like=self.battlefield)

    def save(self, path: PathLike) -> Path:
        """Write the map, the game's name and the inputs. A player's view writes only what it shows."""
        game, house_rules = self.rules.game.name, self.rules.name if self.rules.is_variant else ""
        return save_map(path, self._shown(), self._saved_inputs(), game, type(self).__name__, house_rules)

    def load(
        self, path: PathLike, *, terrain: Mapping[str, str] | None = None, squares: float | None = None
    ) -> None:
        """Open a map as `read_map` does, with its game and inputs; or a project, scenario or house-rule file.

        It can be undone. If it is refused, nothing changes.
        """
        content, name = read_bytes(path, MOST_BYTES), str(path)
        kind, project = kind_of_file(content), self._follower.project
        if project and kind not in (None, FileKind.MAP):
            project.load(path)
        elif kind is FileKind.HOUSE_RULES:
            self.rules = from_toml(content, name, ruleset)
        elif kind is FileKind.PROJECT:
            with failures_only_shown(), closing(type(self)(load_project(path))) as opened:
                state = opened.state
            self.state = state
        else:
            self._load(map_in(content, name, self.rules, terrain, squares, any_game=True), name)

    def close(self) -> None:
        if hasattr(self, "_shared"):
            self._shared.unsubscribe(self._follower.fall_behind)
        if hasattr(self, "_map_editor"):
            self._map_editor.close()
        super().close()

    # The rest is shared machinery.

    @property
    def _map_edits(self) -> Edits:
        return Edits(Pieces(self.rules))

    def _is_on_example(self) -> bool:
        return self.battlefield == self._opening_battlefield()

    def _open_example(self) -> None:
        with self._one_update():
            self.battlefield = self._opening_battlefield()
            self._restore_what_fits(self._view_input(self._viewer))

    def _marker_over(self, place: Place) -> Marker:
        field = self._shown()
        if (marker := marker_near(field, field.point(place), field.grid.spacing / 2)) is None:
            raise InputError(f"No marker covers {place!r}.")
        return marker

    def _replace_marker(self, old: Marker | None, new: Marker | None) -> None:
        markers = list(self.battlefield.markers)
        place = markers.index(old) if old else len(markers)
        markers[place : place + 1] = [new] if new else []
        self.battlefield = replace(self.battlefield, markers=tuple(markers))

    def _answer_afresh(self) -> Answer:
        """An input that named a unit follows it to its new name."""
        units, self._units_known = self._units_known, self._shown().units
        if names := renamed_units(units, self._units_known):
            before = dict(self._inputs)
            self._refresh_parameters()
            lost = [
                key for key, old in before.items() if isinstance(old, str) and self._inputs.get(key) != old
            ]
            self._inputs, self._known = (
                before | {key: names.get(before[key], before[key]) for key in lost},
                {},
            )
        return super()._answer_afresh()

    def _saved_inputs(self) -> dict[str, Any]:
        """Those that rebuild the set-up; the rest follow from the map."""
        arguments = self._arguments()
        return {name: value for name, value in self.inputs.items() if name in arguments}

    def _load(self, saved: MapFile, source: str) -> None:
        rules = self.rules if saved.game == self.rules.game.name else ruleset(saved.game)
        # Tried on a panel of its own, so that a refusal never reaches those that share this map.
        try:
            with failures_only_shown(), closing(type(self)(rules, saved.battlefield)) as trial:
                trial._take_inputs(saved)
                field, state = trial.battlefield, trial._state()
        except WorkbenchError as error:
            raise FileError(f"{source}: {error}") from None
        with self._one_update():
            if rules is not self.rules:
                self.rules = saved.game
            self.battlefield = field
            self._restore_what_fits(state)

    def _take_inputs(self, saved: MapFile, but: Iterable[str] = ()) -> None:
        """One that is well formed but does not fit the map, such as an aim beyond its edge, is left out."""
        inputs = {name: value for name, value in saved.inputs.items() if name not in but}
        if saved.panel != type(self).__name__ or not inputs:
            return
        try:
            self.set(**inputs)
        except InputError:
            self.set(**{name: value for name, value in inputs.items() if not self._misfits(name, value)})

    def _misfits(self, name: str, value: object) -> bool:
        is_well_formed = False
        try:
            self._known[name].kind.read(value, name, self.rules)
            is_well_formed = True
            self._checked({name: value})
        except (KeyError, WorkbenchError):
            return is_well_formed
        return False

    def _opened(self, given: Iterable[str]) -> None:
        if self._file:
            self._take_inputs(self._file, but=given)
        super()._opened(given)

    def _take_up(self, state: PanelState) -> None:
        rules = state.rules(self.rules)
        field = None if state.battlefield is None else as_battlefield(state.battlefield, rules)
        with self._one_update():
            if rules != self.rules:
                self.rules = rules
            self.battlefield = field or self.battlefield
            self._restore_what_fits(state.inputs)

    def _shared_history(self) -> History | None:
        return self._given.history if self._given else None

    def _map_holder(self) -> SharedBattlefield:
        return self._shared

    def _map_as_data(self) -> dict[str, Any]:
        return {"battlefield": map_as_data(self._shown())}

    def _view_input(self, view: str) -> dict[str, str]:
        return {"view": view}

    @property
    def _viewer(self) -> str:
        """A panel may have an input `view` of its own, which its project then follows."""
        return str(self._inputs.get("view", super()._viewer))

    def _step(self, gesture: Hashable = None) -> AbstractContextManager[None]:
        return super()._step(self._gesture if self._dragging else gesture)

    def _wants_book_figure(self) -> bool:
        return super()._wants_book_figure() and not self._dragging

    def _start(self, same_game: bool) -> LayoutDOM:
        self._prepare()
        if project := self._follower.project:
            self._use_map(project._shared_map(self._opening_battlefield))
        elif not same_game:
            self._use_map(
                self._given or SharedBattlefield(self._opening_battlefield(), self._follower.history)
            )
        self._given = None
        if not hasattr(self, "_map"):
            self._build_map()
        self._map.clear()
        board = find_board(self.rules.game)
        self._map.marker_looks = {kind.name: kind.look for kind in board.markers} if board else {}
        self._map_editor.switch.disabled = not board
        figure: LayoutDOM = self._map.figure
        return figure

    def _use_map(self, holder: SharedBattlefield | None) -> None:
        assert holder is not None
        if hasattr(self, "_shared"):
            self._shared.unsubscribe(self._follower.fall_behind)
        self._shared: SharedBattlefield = holder
        holder.subscribe(self._follower.fall_behind)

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
        editor.show()
        self._hint_line.value = escape(editor.tool.hint if editor.on else self._hint())

    def _tap(self, point: Point) -> None:
        if (editor := self._map_editor).on:
            editor.act(lambda: editor.tool.tapped(point))
        else:
            self._guarded(lambda: self._tapped(point))

    def _start_drag(self, point: Point) -> None:
        self._dragging, self._drag, self._gesture = True, None, object()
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
            if self._wants_book_figure() and isinstance(self._outcome, Answer):
                self._add_book_figure()
                self._sentence.value = sentence_html(self._outcome.sentence, self._reads)

    def _arguments(self) -> dict[str, str]:
        if self._shown() == self._opening_battlefield():
            return super()._arguments()
        return super()._arguments() | {"battlefield": literal(map_as_data(self._shown()))}


def _holder_of(battlefield: object, rules: Ruleset) -> SharedBattlefield:
    if isinstance(battlefield, MapPanel):
        return battlefield._shared
    if isinstance(battlefield, SharedBattlefield):
        return battlefield
    return SharedBattlefield(as_battlefield(battlefield, rules))
