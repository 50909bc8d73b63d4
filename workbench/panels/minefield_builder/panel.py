"""Paint minefields, see what they cost, and send a unit through them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from workbench.adapters.base import adapter_for
from workbench.adapters.minefields import Bill, MinefieldAdapter, Opening, Way
from workbench.battlefield import Battlefield, Cell, Minefield, Point, Unit, cells_along
from workbench.engine.compound_kinds import Many, Maybe, Parameter
from workbench.engine.errors import IllegalError, InputError
from workbench.engine.inputs import fields_of_record
from workbench.engine.kinds import Amount, Choice
from workbench.engine.names import match
from workbench.panels.answer import Answer
from workbench.panels.map_panel import Drag, MapPanel
from workbench.panels.minefield_builder import report, route_marks

MOST_WAYPOINTS = 100

_ROUTE = Many(Many(Amount(float, -1e6, 1e6), 2, 2), 0, MOST_WAYPOINTS)
_HINTS = {
    "mines": "Tap or drag to lay the chosen mines; again to lift them. Drag a unit or its goal to move it.",
    "route": "Tap to add a waypoint; tap one to remove it. Drag a unit or a waypoint to move it.",
}


class MinefieldBuilder(MapPanel):
    """Lay mines on a map, and see their cost and a unit's chance of crossing or clearing them.

    `unit` goes from where it stands through the waypoints in `route`. `side` owns the mines that are laid
    and billed, and `tool` is what a tap marks. The other inputs are the game's: see `.inputs`.
    """

    _title = "Minefield builder"
    _protocol = MinefieldAdapter

    def lay(self, cells: str | Iterable[Cell]) -> None:
        """Lay the chosen mines in cells such as "1108 1109". If any cell is refused, none is mined."""
        field = self.battlefield
        for cell in _listed(cells):
            mines = self._brush(cell)
            if not (verdict := self._adapter.may_lay(field, mines, self._options)):
                raise IllegalError(f"No mines laid in {cell}. {verdict.reason}")
            field = field.paint_mines(
                mines.cells, mines.kind, side=mines.side, options=dict(mines.options), hidden=mines.hidden
            )
        self.battlefield = field

    def lift(self, cells: str | Iterable[Cell], kind: str | None = None) -> None:
        """Take the mines out of these cells: all of them, or those of one type."""
        field = self.battlefield
        if kind is not None:
            kind = match(
                "type of mine on the map:", kind, dict.fromkeys(each.kind for each in field.minefields)
            )
        self.battlefield = field.erase_mines(_listed(cells), kind)

    @property
    def bill(self) -> pd.DataFrame:
        """A row for each of the side's minefields, with its cost and the turns that it takes to lay."""
        return report.bill_frame(self._bill())

    def _prepare(self) -> None:
        self._adapter: MinefieldAdapter[Any] = adapter_for(self.rules, MinefieldAdapter)
        self._opening: Opening = self._adapter.opening()
        self._game_parameters = fields_of_record(self._adapter.options)

    def _opening_battlefield(self) -> Battlefield:
        return self._opening.battlefield

    def _parameters(self) -> Iterable[Parameter]:
        field, opening = self._shown(), self._opening
        sides = field.sides or (opening.side,)
        side = opening.side if opening.side in sides else sides[-1]
        names = tuple(unit.name for unit in sorted(field.units, key=lambda unit: unit.side == side))
        unit = opening.unit if opening.unit in names else next(iter(names), None)
        same_map = field.grid == opening.battlefield.grid
        route = opening.route if same_map else (field.snap((field.grid.size[0] / 2, field.grid.size[1] / 2)),)
        yield Parameter("tool", Choice(tuple(_HINTS)), "Tap to mark", default="mines")
        yield Parameter("route", _ROUTE, "Waypoints", default=route)
        yield Parameter("side", Choice(sides), "Mines belong to", default=side)
        units = Choice(names) if names else Maybe(Choice(()))
        yield Parameter("unit", units, "Unit to send", "Or tap one on the map.", unit)
        yield from self._game_parameters.values()

    def _has_control(self, name: str) -> bool:
        if name in self._game_parameters:
            return self._adapter.applies(name, self._unit)
        return name != "route" and (name != "unit" or self._unit is not None)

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

    def _brush(self, cell: Cell) -> Minefield:
        self.battlefield.grid.index(cell)
        return replace(self._adapter.brush(self.battlefield, cell, self._options), side=self._inputs["side"])

    def _bill(self) -> Bill:
        field = self._shown()
        own = [each for each in field.minefields if each.side in ("", self._inputs["side"])]
        return self._adapter.bill(field, own, self._options)

    def _work_out(self) -> Answer:
        field, unit, options = self._shown(), self._unit, self._options
        path = (unit.at, *self._waypoints) if unit else ()
        route_marks.draw_path(self._map, unit, path)
        bill, ways, risks = self._bill(), list[Way](), dict[Cell, Way]()
        if unit is None:
            outlook = "There is no unit on the map to send through."
        elif barred := self._barred(unit, route := cells_along(field.grid, path)):
            outlook = barred
        else:
            mined = [cell for cell in route if field.mines_in(cell)]
            risks = {cell: self._adapter.crossing(field, unit, [cell], options) for cell in mined}
            ways = [self._adapter.crossing(field, unit, route, options)]
            ways += self._adapter.breaches(field, unit, route, options) if mined else ()
            outlook = report.outlook(unit, ways, bool(mined))
        route_marks.draw_risks(self._map, risks)
        return report.answer(bill, outlook, unit, ways)

    def _barred(self, unit: Unit, route: Sequence[Cell]) -> str:
        for cell in route:
            if not (verdict := self._adapter.may_enter(self._shown(), unit, cell)):
                return f"{unit.name} cannot pass {cell}. {verdict.reason}"
        return ""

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
        """Paint from here on. A stroke that starts on the very mines that it would lay lifts them instead."""
        grid, last = self.battlefield.grid, start
        first = grid.cell_at(start)
        brush = self._brush(first)
        lifting = any(replace(each, cells=brush.cells) == brush for each in self._shown().mines_in(first))
        done: set[Cell] = set()

        def paint(to: Point) -> None:
            nonlocal last
            # The pointer is reported only now and then, so fill in the cells between.
            cells = [cell for cell in cells_along(grid, [last, to]) if cell not in done]
            last = to
            done.update(cells)
            if cells and lifting:
                under = [each for cell in cells for each in self._brush(cell).cells]
                self.battlefield = self.battlefield.erase_mines(under, brush.kind)
            elif cells:
                self.lay(cells)

        paint(start)
        return paint


def _listed(cells: object) -> list[Cell]:
    listed = (
        cells.split() if isinstance(cells, str) else list(cells) if isinstance(cells, Iterable) else [cells]
    )
    if not all(isinstance(cell, str) for cell in listed):
        raise InputError(f"Give cells by their labels, such as '1108 1109', not {cells!r:.60}.")
    return list(map(str, listed))
