"""The panel: which units look, what the mouse does, and what is drawn."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from math import dist
from typing import Any

import numpy as np
import pandas as pd

from workbench.battlefield import Battlefield, Cell, Graze, Point, Unit, bearing
from workbench.battlefield.types import Floats
from workbench.board import looks, marches
from workbench.board.pieces import Pieces, UnitTrait
from workbench.board.scene import Scene
from workbench.board.sweeps import ENDS
from workbench.engine.errors import InputError
from workbench.engine.writing.compound_kinds import Many, Parameter
from workbench.engine.writing.kinds import Choice, Text
from workbench.panels.answer import Answer
from workbench.panels.controls import button
from workbench.panels.detection_calculator import drawing, questions, unit_inputs
from workbench.panels.detection_calculator.questions import Shading
from workbench.panels.detection_calculator.unit_inputs import is_unit_input
from workbench.panels.map_panel import Drag, MapPanel
from workbench.panels.panel import Subject

_NOBODY = ""
_TURNING_STEP = 5
_MOST_WAYPOINTS = 100
_SET_ON_THE_MAP = ("cells", "route")
_GRAZE = Parameter(
    "graze",
    Choice(tuple(Graze)),
    "Along an edge",
    "The side that counts along a hexside or at a corner.",
    Graze.CLEARER_SIDE,
    "More",
)


class DetectionCalculator(MapPanel):
    """Who can see whom, and why; or, in a game of searches, the chance that one succeeds.

    The inputs are `observer`; `target` and `shading`, or for a search `cells`; the game's own, such as
    `night`; and those of the two units, such as `target_moved`. A game with a rule for what is found
    on the move also has `question` and `route`. `.inputs` lists them all.
    """

    _title = "Detection calculator"
    _role = "sight"

    def __init__(self, game: Subject, /, battlefield: Any = None, **inputs: Any) -> None:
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
        chosen, scene = self._inputs | changes, self._scene()
        self.battlefield.grid.indices(changes.get("route", ()))
        turns_to_route = self._on_route(chosen) and not self._on_route(self._inputs)
        if turns_to_route and "observer" not in changes and chosen["observer"]:
            chosen["observer"] = marches.best_leader(scene, scene.field.unit(chosen["observer"])).name
        if chosen["observer"] == chosen.get("target") != _NOBODY:
            for role, other in (ENDS, ENDS[::-1]):
                if role in changes and other not in changes:
                    chosen[other] = self._inputs[role]
        names: dict[str, str] = {role: chosen[role] for role in ENDS if chosen.get(role)}
        field = unit_inputs.applied(scene, self.battlefield, names, of_units)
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
        before: Pieces | None = getattr(self, "_pieces", None)
        self._pieces = Pieces(self.rules)
        self._sight, self._opening = looks.sight_of(self._pieces), looks.opening(self._pieces)
        opening, field = self._opening, self._opening.battlefield
        self._controls = Scene(self.rules, field).controls_of(self._sight)
        self._controls |= {} if self._sight.area_search else {_GRAZE.name: _GRAZE}
        if before is None or before.rules.game is not self.rules.game:
            self._steps = (
                self._steps_to(opening.cells, field, field.unit(opening.observer)) if opening.cells else []
            )
        if before is None:
            self._swap = button("Swap observer and target", lambda: self._guarded(self._swapped))
            self._clear_route = button("Clear the route", lambda: self._guarded(lambda: self.set(route=())))
            self._side_tools.children = [self._swap, self._clear_route, *self._side_tools.children]

    def _scene(self) -> Scene:
        chosen = {name: self._inputs[name] for name in self._controls if name in self._inputs}
        return Scene(self.rules, self._shown(), chosen)

    def _on_route(self, inputs: Mapping[str, object]) -> bool:
        moving = self._sight.on_the_move
        return moving is not None and inputs.get("question") == moving.question

    def _state(self) -> dict[str, Any]:
        """The units' own inputs are on the map."""
        return {name: value for name, value in super()._state().items() if not is_unit_input(name)}

    def _restore(self, state: Mapping[str, Any]) -> None:
        super()._restore(state)
        field, cells = self._shown(), state.get("cells")
        for unit in field.units if cells is not None else ():
            if unit.name == state.get("observer"):
                self._steps = self._steps_to(
                    set(cells or ()) & set(self._searchable(field, unit)), field, unit
                )

    def _show_controls(self) -> None:
        super()._show_controls()
        on_route = self._on_route(self._inputs)
        self._swap.layout.display = None if "target" in self._inputs and not on_route else "none"
        self._clear_route.layout.display = None if on_route else "none"

    def _opening_battlefield(self) -> Battlefield:
        return self._opening.battlefield

    def _parameters(self) -> Iterator[Parameter]:
        scene, opening, searching = self._scene(), self._opening, self._sight.area_search
        if moving := self._sight.on_the_move:
            asked = searching.question if searching else "spot one unit", moving.question
            yield Parameter("question", Choice(asked), "Question", default=asked[0])
            route = opening.route if scene.field.ground is opening.battlefield.ground else ()
            yield Parameter("route", Many(Text(), 0, _MOST_WAYPOINTS), "Waypoints", default=route)
        names = [unit.name for unit in looks.observers(scene)]
        yield _unit_choice("observer", names, opening.observer)
        if searching:
            yield Parameter("cells", Many(Text(), 0, None), "Cells searched", default=())
        else:
            yield _unit_choice("target", names, opening.target)
            yield Parameter("shading", Choice(tuple(Shading)), "Map shows", default=Shading.SEEN_FROM)
        yield from self._controls.values()

    def _checked(self, inputs: Any) -> dict[str, Any]:
        checked = super()._checked(inputs)
        if "observer" in checked and checked["observer"] == checked.get("target") != _NOBODY:
            raise InputError("observer and target must be different units.")
        return checked

    def _refresh_parameters(self) -> None:
        """Adds the inputs that follow from the map, and so are read from it afresh."""
        super()._refresh_parameters()
        scene, field, chosen = self._scene(), self._shown(), self._inputs
        if chosen.get("route"):
            on_the_map = set(field.grid.cells)
            chosen["route"] = tuple(cell for cell in chosen["route"] if cell in on_the_map)
        if chosen["observer"] and chosen["observer"] == chosen.get("target"):
            observer = field.unit(chosen["observer"])
            others = sorted(
                looks.observers(scene), key=lambda unit: (unit is observer, unit.side == observer.side)
            )
            chosen["target"] = others[0].name
        for parameter, value in self._inputs_of_units(scene):
            self._known[parameter.name], chosen[parameter.name] = parameter, value
        if self._sight.area_search and chosen["observer"]:
            observer = field.unit(chosen["observer"])
            spots = [(observer.at[0] + across, observer.at[1] + down) for across, down in self._steps]
            reached = {field.cell(spot) for spot in spots if field.grid.contains(spot)}
            chosen["cells"] = tuple(sorted(reached & set(self._searchable(field, observer))))

    def _inputs_of_units(self, scene: Scene) -> Iterator[UnitTrait]:
        for role in ENDS:
            if name := self._inputs.get(role):
                yield from unit_inputs.inputs_of(scene, role, scene.field.unit(name))

    def _has_control(self, name: str) -> bool:
        return name not in _SET_ON_THE_MAP and not (name == "shading" and self._on_route(self._inputs))

    def _arguments(self) -> dict[str, str]:
        return {name: source for name, source in super()._arguments().items() if not is_unit_input(name)}

    def _searchable(self, field: Battlefield, observer: Unit) -> tuple[Cell, ...]:
        return field.grid.neighbours(field.cell(observer)) if self._sight.area_search else ()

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
            return self._answer(self._scene())
        except Exception:
            self._map.clear()
            raise

    def _answer(self, scene: Scene) -> Answer:
        chart, inputs, searching = self._map, self._inputs, self._sight.area_search
        names = list(dict.fromkeys(filter(None, map(inputs.get, ENDS))))
        if len(names) < (1 if searching else 2):
            chart.clear()
            if searching:
                return questions.unanswered(f"Add a unit that can search for {searching.sought}.")
            return questions.unanswered("The map needs two units: an observer and a target.")
        observer, target = scene.field.unit(names[0]), scene.field.unit(names[-1])
        chart.select(*names)
        drawing.draw_handles(chart, self._turnable())
        if self._on_route(inputs):
            return questions.advance(chart, scene, observer, None if searching else target, inputs["route"])
        if searching:
            return questions.search(chart, scene, observer, inputs["cells"], searching.sought)
        self._chances = questions.shade(chart, scene, observer, target, inputs["shading"])
        return questions.sight(chart, scene, observer, target)

    # The mouse.

    def _hint(self) -> str:
        if self._on_route(self._inputs):
            return "Tap to add a waypoint or to remove one. Drag a unit to move it."
        if self._sight.area_search:
            cell = marches.cell_words(self._scene())[0]
            return f"Tap a {cell} to search it or leave it out. Drag a unit to move it."
        return "Drag a unit to move it. Tap a friend to look with it, or an enemy to look for it."

    def _tapped(self, point: Point) -> None:
        field, name = self._shown(), self._inputs["observer"]
        cell, unit = field.cell(point), self._map.unit_at(point)
        if self._on_route(self._inputs):
            route = self._inputs["route"]
            kept = [
                each for each in route if each != cell and dist(field.point(each), point) > self._map.reach
            ]
            if len(kept) < len(route):
                self.set(route=kept)
            elif unit and unit in looks.observers(self._scene()):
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
        field, observer = self._shown(), self._inputs["observer"]
        if unit.name in (observer, self._inputs.get("target")) or unit not in looks.observers(self._scene()):
            return
        if "target" in self._inputs and observer and unit.side != field.unit(observer).side:
            self.set(target=unit.name)
        else:
            self.set(observer=unit.name)

    def _turnable(self) -> list[Unit]:
        roles = [role for role in ENDS if f"{role}_facing" in self._inputs]
        return [self._shown().unit(self._inputs[role]) for role in roles]

    def _turn(self, unit: Unit, towards: Point) -> None:
        facing = round(bearing(unit.at, towards) / _TURNING_STEP) * _TURNING_STEP
        self.battlefield = self.battlefield.turn_unit(unit.name, facing % 360)

    def _swapped(self) -> None:
        self.set(observer=self._inputs["target"])


def _unit_choice(role: str, names: list[str], preferred: str) -> Parameter:
    choices = tuple(names) or (_NOBODY,)
    default = preferred if preferred in choices else choices[0]
    return Parameter(role, Choice(choices), role.capitalize(), default=default)
