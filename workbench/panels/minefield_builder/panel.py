"""Lay minefields, see what they cost, and send a unit through them."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from shapely.geometry.base import BaseGeometry

from workbench.battlefield import Battlefield, Cell, Point, Unit, cells_along
from workbench.board.courses import Course
from workbench.board.mine_sites import layout_of, role_of
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.charts.as_html import block, warning
from workbench.engine.errors import IllegalError, InputError
from workbench.engine.solving.cache import one_question
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter
from workbench.engine.writing.kinds import Amount, Choice
from workbench.panels.answer import Answer
from workbench.panels.controls import button, typical
from workbench.panels.map_panel import Drag, MapPanel
from workbench.panels.minefield_builder import report, route_marks
from workbench.panels.minefield_builder.bills import Bill, bill_for
from workbench.panels.minefield_builder.laying import Layer, chosen_piece, listed, refusal
from workbench.panels.minefield_builder.opening import game_controls, minelayers_controls, opening_of
from workbench.panels.minefield_builder.safest import has_gap, safest_path
from workbench.panels.minefield_builder.ways import Attempt, attempt
from workbench.project import UMPIRE

MOST_WAYPOINTS = 500

_ROUTE = Many(Many(Amount(float, -1e6, 1e6), 2, 2), 0, MOST_WAYPOINTS)
_HINTS = {
    "mines": "Tap or drag to lay; again to lift. Drag a unit or its goal.",
    "route": "Tap to add or remove a waypoint. Drag one to move it.",
}
_NO_UNIT = "There is no unit on the map to send through"


class MinefieldBuilder(MapPanel):
    """Lay mines on a map, and see their cost and a unit's chance of crossing or clearing them.

    `unit` goes from where it stands through the waypoints in `route`. `side` owns the mines that are laid
    and billed against `budget`, and `tool` is what a tap marks. `view` is "umpire", or a side, which is
    shown only what it knows. The other inputs are the game's: see `.inputs`.
    """

    _title = "Minefield builder"
    _role = "mines"
    # The situation in which the route was found to be the safest.
    _safest: object

    def lay(self, cells: str | Iterable[Cell]) -> None:
        """Lay the chosen mines in cells such as "1108 1109". If any cell is refused, none is mined."""
        field, refusals = self._layer.lay(listed(cells))
        if refusals:
            raise refusal(refusals)
        self.battlefield = field

    def lift(self, cells: str | Iterable[Cell], kind: str | None = None) -> None:
        """Take the mines out of these cells: all of them, or those of one type."""
        layer = self._layer
        self.battlefield = layer.lift(listed(cells), None if kind is None else layer.kind_named(kind))

    def take_safest_route(self) -> tuple[Cell, ...]:
        """Send the unit to its goal by the route likeliest to leave it unharmed.

        Returns the cells of the belt's weak spot, or none if it has a gap.
        """
        scene, unit = self._scene(), self._unit
        if unit is None or not self._waypoints:
            raise InputError("Tap out a route first: its end is the goal." if unit else f"{_NO_UNIT}.")
        course, goal = Course(scene, scene.unit(unit)), self._waypoints[-1]
        if course.allowance == 0:
            raise IllegalError(f"{unit.name} cannot move.")
        with one_question():
            path = safest_path(course, unit.at, goal)
        if not path:
            raise IllegalError(f"The ground leaves {unit.name} no way to {scene.field.cell(goal)}.")
        with self._one_update():
            self.set(route=path)
            self._safest = self._situation
        dangers = self._attempt.dangers
        met = tuple(dict.fromkeys(cell for cell, _ in dangers or self._attempt.risks))
        # Harmless mines are no weak spot if they were crossed only to avoid bad going.
        return () if met and not dangers and has_gap(course, unit.at, goal) else met

    @property
    def bill(self) -> pd.DataFrame:
        """A row for each of the side's kinds of minefield, with its cost and the turns that laying takes."""
        return self._bill(self._scene()).to_frame()

    def set(self, /, **inputs: Any) -> None:
        """Change inputs. If any is refused, none is changed."""
        view, before = self._checked(inputs).get("view"), self._inputs["view"]
        if view not in (None, before):
            self._inputs_by_view[before] = dict(self._inputs)
            self._inputs = self._inputs_by_view.get(view) or self._handed_to(view)
            self._known, self._safest = {}, None
            self._refresh_parameters()
            inputs = {name: value for name, value in inputs.items() if name != "side" or view == UMPIRE}
        super().set(**inputs)

    def _handed_to(self, view: str) -> dict[str, Any]:
        """A player starts with no trace of what another laid, or of the way that they found through it."""
        inputs = self._inputs | {"view": view}
        if view == UMPIRE:
            return inputs
        secret = {"side", "tool", *self._secret, *(() if self._owner == view else ["budget"])}
        inputs = {name: value for name, value in inputs.items() if name not in secret}
        if self._waypoints[-1:] == self._opening.route[-1:] and inputs["unit"] == self._opening.unit:
            return {name: value for name, value in inputs.items() if name != "route"}
        return inputs | {"route": inputs["route"][-1:]}

    def _prepare(self) -> None:
        scene = Scene(self.rules, Pieces(self.rules).battlefield())
        if not self._inputs:
            self._inputs_by_view: dict[str, dict[str, Any]] = {}
        self._mines, self._opening = role_of(scene), opening_of(scene)
        self._game_controls, self._secret = game_controls(scene), minelayers_controls(scene)
        self._safest = None
        if not hasattr(self, "_find"):
            tip = "Find the route to the goal that is likeliest to leave the unit unharmed"
            self._find = button("Safest route", lambda: self._guarded(self.take_safest_route), tip)
            self._side_tools.children = [self._find, *self._side_tools.children]

    def _opening_battlefield(self) -> Battlefield:
        return self._opening.battlefield

    def _parameters(self) -> Iterable[Parameter]:
        field, opening, view = self._shown(), self._opening, self._inputs.get("view", UMPIRE)
        sides = field.sides or opening.battlefield.sides[-1:] or ("Defender",)
        side = opening.side if opening.side in sides else sides[-1]
        names = tuple(unit.name for unit in sorted(field.units, key=lambda unit: unit.side == side))
        unit = opening.unit if opening.unit in names else next(iter(names), None)
        is_opening = field.grid == opening.battlefield.grid
        middle = field.snap((field.grid.size[0] / 2, field.grid.size[1] / 2))
        # A player whose side leaves the map must not fall back to the umpire's view.
        views = Choice(tuple(dict.fromkeys([UMPIRE, *sides, view])))
        yield Parameter(
            "view", views, "Seen by", "A player is sent nothing that is hidden from them.", UMPIRE
        )
        yield Parameter("tool", Choice(tuple(_HINTS)), "Tap to mark", default="mines")
        yield Parameter("route", _ROUTE, "Waypoints", default=(is_opening and opening.route) or (middle,))
        units = Choice(names) if names else Maybe(Choice(()))
        yield Parameter("unit", units, "Unit to send", "Or tap one on the map.", unit)
        yield Parameter("side", Choice(sides), "Mines belong to", default=view if view in sides else side)
        budget = Amount(int, 0, 10**6, (0, 3 * opening.budget or 30), unit=self._mines.currency[1])
        usual = opening.budget if is_opening and view in (UMPIRE, opening.side) else 0
        yield Parameter("budget", budget, "Budget", "0 for no limit.", usual, group="More: budget")
        yield from self._game_controls.values()

    def _refresh_parameters(self) -> None:
        before = self._known.get("side")
        super()._refresh_parameters()
        # Until some are laid, mines go to the newest side, and not to that of the first unit added.
        now = self._known["side"]
        if (
            before
            and before != now
            and self._inputs["side"] == before.default
            and not self._shown().minefields
        ):
            self._inputs["side"] = typical(now, self.rules)

    def _has_control(self, name: str) -> bool:
        if applies := self._mines.only_for_units.get(name):
            return self._unit is not None and bool(applies(Pieces(self.rules).kind_of(self._unit)))
        if suits := self._mines.only_for_kinds.get(name):
            return bool(suits(chosen_piece(self._scene()).kind))
        return name != "route" and (name != "side" or self._inputs["view"] == UMPIRE)

    def _hint(self) -> str:
        return _HINTS[self._inputs["tool"]]

    @property
    def _controls(self) -> Mapping[str, Any]:
        return {name: self._inputs[name] for name in self._game_controls}

    def _scene(self) -> Scene:
        return Scene(self.rules, self._shown(), self._controls)

    @property
    def _unit(self) -> Unit | None:
        name = self._inputs["unit"]
        return None if name is None else self._shown().unit(name)

    @property
    def _waypoints(self) -> tuple[Point, ...]:
        return tuple(map(self.battlefield.snap, self._inputs["route"]))

    @property
    def _owner(self) -> str:
        return str(self._inputs["side" if self._inputs["view"] == UMPIRE else "view"])

    @property
    def _layer(self) -> Layer:
        return Layer(self._scene(), self.battlefield, self._owner, self._inputs["view"] != UMPIRE)

    @property
    def _situation(self) -> object:
        """All that the safest route depends on."""
        return self._shown(), self._inputs["unit"], self._inputs["route"], self._controls

    def _bill(self, scene: Scene) -> Bill:
        return bill_for(scene, self._owner, self._inputs["budget"])

    def _work_out(self) -> Answer:
        try:
            return self._answer()
        except Exception:
            self._map.clear()  # Marks left from another view would give its mines away.
            raise

    def _answer(self) -> Answer:
        scene, unit = self._scene(), self._unit
        path = (unit.at, *self._waypoints) if unit else ()
        self._attempt = attempt(Course(scene, scene.unit(unit)), path) if unit else Attempt(refusal=_NO_UNIT)
        is_safest = self._safest == self._situation
        route_marks.draw_reach(self._map, layout_of(scene))
        route_marks.draw_path(self._map, unit, path)
        route_marks.draw_risks(self._map, self._attempt, is_safest)
        return report.answer(self._attempt, self._bill(scene), is_safest, scene.field.scale.unit)

    # The mouse.

    def _tapped(self, point: Point) -> None:
        waypoints, number = self._waypoints, self._waypoint_at(point)
        if unit := self._map.unit_at(point):
            self.set(unit=unit.name)
        elif self._inputs["tool"] == "mines":
            self._stroke(point)
        elif number is None:
            self.set(route=(*waypoints, self.battlefield.snap(point)))
        else:
            self.set(route=waypoints[:number] + waypoints[number + 1 :])

    def _grabbed(self, point: Point) -> Drag | None:
        if (number := self._waypoint_at(point)) is not None:
            before, after = self._waypoints[:number], self._waypoints[number + 1 :]
            return lambda to: self.set(route=(*before, self.battlefield.snap(to), *after))
        if unit := self._map.unit_at(point):
            self.set(unit=unit.name)
            return super()._grabbed(point)
        paints = self._inputs["tool"] == "mines" and self.battlefield.grid.contains(point)
        return self._stroke(point) if paints else None

    def _waypoint_at(self, point: Point) -> int | None:
        apart = [math.dist(point, each) for each in self._waypoints] if self._unit else []
        return apart.index(min(apart)) if apart and min(apart) <= self._map.reach else None

    def _stroke(self, start: Point) -> Drag:
        """Lay from here on, side by side, or lift if that is what a tap here would do."""
        grid, last = self.battlefield.grid, start
        lifting = self._layer.would_lift(grid.cell_at(start))
        covered: list[BaseGeometry] = []
        refusals: dict[Cell, str] = {}

        def paint(to: Point) -> None:
            nonlocal last
            # The pointer is reported only now and then, so fill in the cells between.
            cells, last = cells_along(grid, [last, to]), to
            if lifting:
                layer = self._layer
                self.battlefield = layer.lift(cells, None if layer.in_pieces else layer.brush(cells[0]).kind)
                return
            self.battlefield, refused = self._layer.lay(cells, covered)
            refusals.update(refused)
            if refusals:
                self._notice.value = block(warning(str(refusal(refusals))))

        paint(start)
        return paint
