"""The panel: which units look, what the mouse does, and what is drawn."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import dist
from typing import Any

import numpy as np
import pandas as pd

from workbench.adapters.base import adapter_for
from workbench.adapters.detection import DetectionAdapter, Opening, RouteAdapter, SearchAdapter, SightAdapter
from workbench.battlefield import Battlefield, Cell, Point, Unit, bearing
from workbench.battlefield.types import Floats
from workbench.engine import Ruleset
from workbench.engine.errors import InputError
from workbench.engine.writing.compound_kinds import Many, Parameter
from workbench.engine.writing.inputs import fields_of_record
from workbench.engine.writing.kinds import Choice, Text
from workbench.panels.answer import Answer
from workbench.panels.controls import button
from workbench.panels.detection_calculator import drawing, questions
from workbench.panels.detection_calculator.questions import Shading
from workbench.panels.detection_calculator.unit_inputs import ROLES, UnitInput, UnitInputs, is_unit_input
from workbench.panels.map_panel import Drag, MapPanel

_NOBODY = ""
_TURNING_STEP = 5
_MOST_WAYPOINTS = 100
_SET_ON_THE_MAP = ("cells", "route")


class DetectionCalculator(MapPanel):
    """Who can see whom, and why; or, in a game of searches, the chance that one succeeds.

    The inputs are `observer`; `target` and `shading`, or for a search `cells`; the game's own, such as
    `night`; and those of the two units, such as `target_moved`. A game with a rule for what is found
    on the move also has `question` and `route`. `.inputs` lists them all.
    """

    _title = "Detection calculator"
    _protocol = DetectionAdapter

    def __init__(self, game: str | Ruleset, /, battlefield: Any = None, **inputs: Any) -> None:
        # These depend on which units are chosen, so they wait until the panel has opened.
        waiting = [name for name in inputs if is_unit_input(name) or name in (*_SET_ON_THE_MAP, "question")]
        later = {name: inputs.pop(name) for name in waiting}
        later |= {"observer": inputs["observer"]} if later and "observer" in inputs else {}
        self._chances: tuple[Floats, ...] = ()
        # Searched cells are kept as steps from the observer, so that they follow it.
        self._steps: list[Floats] = []
        super().__init__(game, battlefield, **inputs)
        try:
            if later:
                self.set(**later)
        except BaseException:
            self.close()
            raise

    def set(self, /, **inputs: Any) -> None:
        """Change inputs. If any is refused, none is changed. Making the target the observer swaps the two."""
        of_units = {name: inputs.pop(name) for name in list(inputs) if is_unit_input(name)}
        changes = self._checked(inputs)
        chosen = self._inputs | changes
        self.battlefield.grid.indices(changes.get("route", ()))
        turns_to_route = self._on_route(chosen) and not self._on_route(self._inputs)
        if turns_to_route and "observer" not in changes and chosen["observer"]:
            assert isinstance(self._adapter, RouteAdapter)
            observer = self.battlefield.unit(chosen["observer"])
            chosen["observer"] = self._adapter.leader(self.battlefield, observer).name
        if chosen["observer"] == chosen.get("target") != _NOBODY:
            for role, other in (ROLES, ROLES[::-1]):
                if role in changes and other not in changes:
                    chosen[other] = self._inputs[role]
        names = {role: chosen[role] for role in ROLES if chosen.get(role)}
        field = self._unit_inputs.applied(self.battlefield, names, of_units)
        if "cells" in changes:
            self._steps = self._steps_to(changes["cells"], field, field.unit(chosen["observer"]))
        with self._one_update():
            self._inputs, self.battlefield = chosen, field

    @property
    def shaded(self) -> "pd.Series[float]":
        """The chance that the shading shows for each cell; empty if there is no shading."""
        return self._by_cell(0)

    @property
    def shaded_back(self) -> "pd.Series[float]":
        """With the shading "who sees whom", the target's chance of seeing the observer from each cell."""
        return self._by_cell(1)

    def _by_cell(self, direction: int) -> "pd.Series[float]":
        self._answered()
        chances = self._chances[direction] if direction < len(self._chances) else None
        cells = () if chances is None else self.battlefield.grid.cells
        return pd.Series(chances, index=pd.Index(cells, name="cell"), name="chance", dtype=float)

    # Inputs.

    def _prepare(self) -> None:
        before = getattr(self, "_adapter", None)
        protocol: Any = DetectionAdapter
        self._adapter: DetectionAdapter[Any] = adapter_for(self.rules, protocol)
        self._unit_inputs = UnitInputs(self._adapter)
        self._options = fields_of_record(self._adapter.options)
        self._opening: Opening = self._adapter.opening()
        if before is None or before.rules.game is not self.rules.game:
            opening, field = self._opening, self._opening.battlefield
            self._steps = self._steps_to(opening.cells, field, field.unit(opening.observer))
        if before is None:
            self._swap = button("Swap observer and target", lambda: self._guarded(self._swapped))
            self._clear_route = button("Clear the route", lambda: self._guarded(lambda: self.set(route=())))
            self._side_tools.children = [self._swap, self._clear_route, *self._side_tools.children]

    def _on_route(self, inputs: dict[str, Any]) -> bool:
        adapter = self._adapter
        return isinstance(adapter, RouteAdapter) and inputs.get("question") == adapter.questions[1]

    def _show_controls(self) -> None:
        super()._show_controls()
        on_route = self._on_route(self._inputs)
        self._swap.layout.display = None if "target" in self._inputs and not on_route else "none"
        self._clear_route.layout.display = None if on_route else "none"

    def _opening_battlefield(self) -> Battlefield:
        return self._opening.battlefield

    def _parameters(self) -> Iterator[Parameter]:
        field, opening = self.battlefield, self._opening
        if isinstance(self._adapter, RouteAdapter):
            asked = self._adapter.questions
            yield Parameter("question", Choice(asked), "Question", default=asked[0])
            route = opening.route if field.ground is opening.battlefield.ground else ()
            yield Parameter("route", Many(Text(), 0, _MOST_WAYPOINTS), "Waypoints", default=route)
        observers = [unit.name for unit in self._adapter.observers(field)]
        yield _unit_choice("observer", observers, opening.observer)
        if isinstance(self._adapter, SightAdapter):
            names = [unit.name for unit in field.units]
            yield _unit_choice("target", names, opening.target)
            yield Parameter("shading", Choice(tuple(Shading)), "Map shows", default=Shading.SEEN_FROM)
        else:
            yield Parameter("cells", Many(Text(), 0, None), "Cells searched", default=())
        yield from self._options.values()

    def _checked(self, inputs: Any) -> dict[str, Any]:
        checked = super()._checked(inputs)
        if "observer" in checked and checked["observer"] == checked.get("target") != _NOBODY:
            raise InputError("observer and target must be different units.")
        return checked

    def _refresh_parameters(self) -> None:
        """Adds the inputs that follow from the map, and so are read from it afresh."""
        super()._refresh_parameters()
        field, chosen = self.battlefield, self._inputs
        if chosen.get("route"):
            on_the_map = set(field.grid.cells)
            chosen["route"] = tuple(cell for cell in chosen["route"] if cell in on_the_map)
        if chosen["observer"] and chosen["observer"] == chosen.get("target"):
            observer = field.unit(chosen["observer"])
            others = sorted(field.units, key=lambda unit: (unit is observer, unit.side == observer.side))
            chosen["target"] = others[0].name
        for parameter, value in self._inputs_of_units():
            self._known[parameter.name], chosen[parameter.name] = parameter, value
        if isinstance(self._adapter, SearchAdapter) and chosen["observer"]:
            observer = field.unit(chosen["observer"])
            spots = [(observer.at[0] + across, observer.at[1] + down) for across, down in self._steps]
            reached = {field.cell(spot) for spot in spots if field.grid.contains(spot)}
            chosen["cells"] = tuple(sorted(reached & set(self._adapter.searchable(field, observer))))

    def _inputs_of_units(self) -> Iterator[UnitInput]:
        for role in ROLES:
            if name := self._inputs.get(role):
                yield from self._unit_inputs.of(role, self.battlefield.unit(name))

    def _has_control(self, name: str) -> bool:
        return name not in _SET_ON_THE_MAP and not (name == "shading" and self._on_route(self._inputs))

    def _arguments(self) -> dict[str, str]:
        return {name: source for name, source in super()._arguments().items() if not is_unit_input(name)}

    def _searchable(self, field: Battlefield, observer: Unit) -> tuple[Cell, ...]:
        return self._adapter.searchable(field, observer) if isinstance(self._adapter, SearchAdapter) else ()

    def _steps_to(self, cells: Iterable[Cell], field: Battlefield, observer: Unit) -> list[Floats]:
        allowed = self._searchable(field, observer)
        for cell in cells:
            if cell not in allowed:
                raise InputError(f"{observer.name} cannot search {cell!r}: only {', '.join(allowed)}.")
        return [np.subtract(field.grid.centre(cell), observer.at) for cell in cells]

    # The answer.

    def _work_out(self) -> Answer:
        self._chances = ()
        try:
            return self._answer(self._adapter.options(**{name: self._inputs[name] for name in self._options}))
        except Exception:
            self._map.clear()
            raise

    def _answer(self, options: Any) -> Answer:
        adapter, chart, field, inputs = self._adapter, self._map, self.battlefield, self._inputs
        names = list(dict.fromkeys(filter(None, map(inputs.get, ROLES))))
        units = [field.unit(name) for name in names]
        if not inputs["observer"] or (isinstance(adapter, SightAdapter) and len(units) < 2):
            chart.clear()
            if isinstance(adapter, SearchAdapter):
                return questions.unanswered(f"Add a unit that can search for {adapter.sought}.")
            return questions.unanswered("The map needs two units: an observer and a target.")
        chart.select(*names)
        drawing.draw_handles(chart, self._turnable())
        if isinstance(adapter, RouteAdapter) and self._on_route(inputs):
            return questions.advance(chart, adapter, field, units, inputs["route"], options)
        if isinstance(adapter, SearchAdapter):
            return questions.search(chart, adapter, field, units[0], inputs["cells"], options)
        assert isinstance(adapter, SightAdapter)
        self._chances = questions.shade(chart, adapter, field, units, inputs["shading"], options)
        return questions.sight(chart, adapter, field, units, options)

    # The mouse.

    def _hint(self) -> str:
        if self._on_route(self._inputs):
            return "Tap to add a waypoint or to remove one. Drag a unit to move it."
        if isinstance(self._adapter, SearchAdapter):
            return (
                f"Tap a {self._adapter.cell_words[0]} to search it or leave it out. Drag a unit to move it."
            )
        return "Drag a unit to move it. Tap a friend to look with it, or an enemy to look for it."

    def _tapped(self, point: Point) -> None:
        field, name = self.battlefield, self._inputs["observer"]
        cell, unit = field.cell(point), self._map.unit_at(point)
        if self._on_route(self._inputs):
            route = self._inputs["route"]
            kept = [
                each for each in route if each != cell and dist(field.point(each), point) > self._map.reach
            ]
            if len(kept) < len(route):
                self.set(route=kept)
            elif unit and ("target" in self._inputs or unit in self._adapter.observers(field)):
                self._choose(unit)
            else:
                self.set(route=[*route, cell])
        elif name and cell in self._searchable(field, field.unit(name)):
            self.set(cells=sorted(set(self._inputs["cells"]) ^ {cell}))
        elif unit:
            self._choose(unit)

    def _grabbed(self, point: Point) -> Drag | None:
        for turning in self._turnable():
            if dist(point, drawing.turning_handle(self._map, turning)) <= self._map.reach:
                return partial(self._turn, turning)
        if unit := self._map.unit_at(point):
            self._choose(unit)
        return super()._grabbed(point)

    def _choose(self, unit: Unit) -> None:
        field, observer = self.battlefield, self._inputs["observer"]
        if unit.name in (observer, self._inputs.get("target")):
            return
        if "target" in self._inputs and observer and unit.side != field.unit(observer).side:
            self.set(target=unit.name)
        elif unit in self._adapter.observers(field):
            self.set(observer=unit.name)

    def _turnable(self) -> list[Unit]:
        roles = [role for role in ROLES if f"{role}_facing" in self._inputs]
        return [self.battlefield.unit(self._inputs[role]) for role in roles]

    def _turn(self, unit: Unit, towards: Point) -> None:
        facing = round(bearing(unit.at, towards) / _TURNING_STEP) * _TURNING_STEP
        self.battlefield = self.battlefield.turn_unit(unit.name, facing % 360)

    def _swapped(self) -> None:
        self.set(observer=self._inputs["target"])


def _unit_choice(role: str, names: list[str], preferred: str) -> Parameter:
    choices = tuple(names) or (_NOBODY,)
    default = preferred if preferred in choices else choices[0]
    return Parameter(role, Choice(choices), role.capitalize(), default=default)
