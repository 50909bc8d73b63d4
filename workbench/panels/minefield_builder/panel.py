"""Lay minefields, see what they cost, and send a unit through them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from workbench.adapters.base import adapter_for
from workbench.adapters.minefields import Bill, MinefieldAdapter, Opening, Way
from workbench.battlefield import Battlefield, Cell, Point, Unit, cells_along
from workbench.engine.errors import IllegalError, InputError
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter
from workbench.engine.writing.inputs import fields_of_record
from workbench.engine.writing.kinds import Amount, Choice
from workbench.panels.answer import Answer
from workbench.panels.controls import button
from workbench.panels.map_panel import Drag, MapPanel
from workbench.panels.minefield_builder import report, route_marks
from workbench.panels.minefield_builder.laying import Layer, listed
from workbench.panels.minefield_builder.safest import safest_path

MOST_WAYPOINTS = 500
UMPIRE = "umpire"

_ROUTE = Many(Many(Amount(float, -1e6, 1e6), 2, 2), 0, MOST_WAYPOINTS)
_HINTS = {
    "mines": "Tap or drag to lay; again to lift. Drag a unit or its goal.",
    "route": "Tap to add or remove a waypoint. Drag one to move it.",
}
_OWNER = "More: owner and budget"
_NO_UNIT = "There is no unit on the map to send through"


class MinefieldBuilder(MapPanel):
    """Lay mines on a map, and see their cost and a unit's chance of crossing or clearing them.

    `unit` goes from where it stands through the waypoints in `route`. `side` owns the mines that are laid
    and billed against `budget`, and `tool` is what a tap marks. `view` is "umpire", or a side, which is
    shown only what it knows. The other inputs are the game's: see `.inputs`.
    """

    _title = "Minefield builder"
    _protocol = MinefieldAdapter
    # The situation in which the route was found to be the safest, and the view in which it was found.
    _safest: object
    _route_known_to: str | None

    def lay(self, cells: str | Iterable[Cell]) -> None:
        """Lay the chosen mines in cells such as "1108 1109". If any cell is refused, none is mined."""
        self.battlefield = self._layer.lay(listed(cells))

    def lift(self, cells: str | Iterable[Cell], kind: str | None = None) -> None:
        """Take the mines out of these cells: all of them, or those of one type."""
        layer = self._layer
        self.battlefield = layer.lift(listed(cells), None if kind is None else layer.kind_named(kind))

    def take_safest_route(self) -> tuple[Cell, ...]:
        """Send the unit to its goal by the route likeliest to leave it unharmed.

        Returns the cells in which that route meets mines: the belt's weak spot, or none if it has a gap.
        """
        field, unit, options = self._shown(), self._unit, self._options
        if unit is None or not self._waypoints:
            raise InputError("Tap out a route first: its end is the goal." if unit else f"{_NO_UNIT}.")
        if not (verdict := self._adapter.may_move(unit)):
            raise IllegalError(verdict.reason)
        course, goal = self._adapter.course(field, unit, options), self._waypoints[-1]
        if not (path := safest_path(course, self._risks_to(unit), unit.at, goal)):
            raise IllegalError(f"The ground leaves {unit.name} no way to {field.cell(goal)}.")
        with self._one_update():
            self.set(route=path)
            self._safest, self._route_known_to = self._situation, self._inputs["view"]
        return tuple(dict.fromkeys(each.cell for each in course.along([unit.at, *path])))

    @property
    def bill(self) -> pd.DataFrame:
        """A row for each of the side's kinds of minefield, with its cost and the turns that laying takes."""
        return report.bill_frame(self._bill())

    def set(self, /, **inputs: Any) -> None:
        """Change inputs. If any is refused, none is changed."""
        view = self._checked(inputs).get("view", UMPIRE)
        if view != UMPIRE and self._route_known_to not in (None, view):
            # A safest route found with another's knowledge would show this player where the mines are.
            inputs, self._route_known_to = {"route": self._inputs["route"][-1:], **inputs}, None
        super().set(**inputs)

    def _prepare(self) -> None:
        adapter: MinefieldAdapter[Any, Any] = adapter_for(self.rules, MinefieldAdapter)
        if not self._inputs:
            self._route_known_to = None
        self._adapter: MinefieldAdapter[Any, Any] = adapter
        self._opening: Opening = adapter.opening()
        self._game_parameters = fields_of_record(adapter.options)
        self._safest = None
        self._seen: tuple[Battlefield, str, Battlefield] | None = None
        if not hasattr(self, "_find"):
            tip = "Find the route to the goal that is likeliest to leave the unit unharmed"
            self._find = button("Safest route", lambda: self._guarded(self.take_safest_route), tip)
            self._side_tools.children = [self._find, *self._side_tools.children]

    def _opening_battlefield(self) -> Battlefield:
        return self._opening.battlefield

    def _shown(self) -> Battlefield:
        field, view = self.battlefield, self._inputs.get("view", UMPIRE)
        if view == UMPIRE:
            return field
        if self._seen is None or self._seen[0] is not field or self._seen[1] != view:
            self._seen = field, view, self._adapter.seen_by(field, view if view in field.sides else None)
        return self._seen[2]

    def _parameters(self) -> Iterable[Parameter]:
        field, opening = self._shown(), self._opening
        sides = field.sides or (opening.side,)
        side = opening.side if opening.side in sides else sides[-1]
        names = tuple(unit.name for unit in sorted(field.units, key=lambda unit: unit.side == side))
        unit = opening.unit if opening.unit in names else next(iter(names), None)
        same_map = field.grid == opening.battlefield.grid
        route = opening.route if same_map else (field.snap((field.grid.size[0] / 2, field.grid.size[1] / 2)),)
        # A player whose side leaves the map must not fall back to the umpire's view.
        views = Choice(tuple(dict.fromkeys([UMPIRE, *sides, self._inputs.get("view", UMPIRE)])))
        yield Parameter(
            "view", views, "Seen by", "A player is sent nothing that is hidden from them.", UMPIRE
        )
        yield Parameter("tool", Choice(tuple(_HINTS)), "Tap to mark", default="mines")
        yield Parameter("route", _ROUTE, "Waypoints", default=route)
        units = Choice(names) if names else Maybe(Choice(()))
        yield Parameter("unit", units, "Unit to send", "Or tap one on the map.", unit)
        yield Parameter("side", Choice(sides), "Mines belong to", default=side, group=_OWNER)
        budget = Amount(int, 0, 10**6, (0, 3 * opening.budget), unit=self._adapter.currency[1])
        yield Parameter(
            "budget", budget, "Budget", "0 for no limit.", opening.budget * same_map, group=_OWNER
        )
        yield from self._game_parameters.values()

    def _has_control(self, name: str) -> bool:
        if name in self._game_parameters:
            return self._adapter.applies(name, self._unit, self._options)
        return name != "route" and (name != "side" or self._inputs["view"] == UMPIRE)

    def _hint(self) -> str:
        return _HINTS[self._inputs["tool"]]

    @property
    def _options(self) -> Any:
        return self._adapter.options(**{name: self._inputs[name] for name in self._game_parameters})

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
        is_player = self._inputs["view"] != UMPIRE
        return Layer(self._adapter, self._options, self._owner, is_player, self.battlefield, self._shown())

    @property
    def _situation(self) -> object:
        """All that the safest route depends on."""
        return self._shown(), self._inputs["unit"], self._inputs["route"], self._options

    def _risks_to(self, unit: Unit) -> Callable[[Any], Way]:
        anywhere, options = _anywhere(unit), self._options
        return lambda met: self._adapter.risk(anywhere, met, options)

    def _bill(self) -> Bill:
        field = self._shown()
        own = [each for each in field.minefields if each.side in ("", self._owner)]
        return self._adapter.bill(field, own, self._options)

    def _work_out(self) -> Answer:
        try:
            return self._answer()
        except Exception:
            self._map.clear()  # Marks left from another view would give its mines away.
            raise

    def _answer(self) -> Answer:
        field, unit, options, adapter = self._shown(), self._unit, self._options, self._adapter
        path = (unit.at, *self._waypoints) if unit else ()
        is_safest = self._safest == self._situation
        ways: tuple[Way, ...] = ()
        risks: list[tuple[Cell, Way]] = []
        barred = None
        if unit is None:
            outlook = _NO_UNIT
        elif not (verdict := adapter.may_move(unit)):
            outlook = verdict.reason.rstrip(".")
        elif barred := (course := adapter.course(field, unit, options)).barred(path):
            outlook = report.barred(unit, *barred)
        else:
            encounters, risk = course.along(path), self._risks_to(unit)
            risks = [(each.cell, risk(each.met)) for each in encounters]
            ways = adapter.ways(_anywhere(unit), tuple(each.met for each in encounters), options)
            outlook = report.outlook(unit, ways, risks, is_safest)
        route_marks.draw_reach(
            self._map, [z for mines in field.minefields for z in adapter.reach(field, mines)]
        )
        route_marks.draw_path(self._map, unit, path)
        route_marks.draw_risks(self._map, risks, is_safest, barred and barred[0])
        budget = report.Budget(self._bill(), self._inputs["budget"], adapter.currency)
        return report.answer(budget, outlook, unit, ways)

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
        covered: list[Any] = []

        def paint(to: Point) -> None:
            nonlocal last
            # The pointer is reported only now and then, so fill in the cells between.
            cells, layer, last = cells_along(grid, [last, to]), self._layer, to
            if lifting:
                kind = None if self._adapter.in_pieces else layer.brush(cells[0]).kind
                self.battlefield = layer.lift(cells, kind)
            elif cells := tuple(cell for cell in cells if layer.claims(cell, covered)):
                self.lay(cells)

        paint(start)
        return paint


def _anywhere(unit: Unit) -> Unit:
    """Odds do not turn on where a unit stands, so they are remembered while it is dragged."""
    return replace(unit, at=(0, 0), facing=0)
