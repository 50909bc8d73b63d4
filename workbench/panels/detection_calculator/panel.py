"""The panel: which units look, what the mouse does, and what is drawn."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import partial
from math import dist
from typing import Any

import numpy as np
import pandas as pd

from workbench.adapters.base import adapter_for
from workbench.adapters.detection import DetectionAdapter, Opening, SearchAdapter, SightAdapter
from workbench.battlefield import Battlefield, Cell, Point, Unit, bearing
from workbench.battlefield.checked import Floats
from workbench.engine import Ruleset
from workbench.engine.compound_kinds import Many, Parameter
from workbench.engine.errors import InputError
from workbench.engine.inputs import fields_of_record
from workbench.engine.kinds import Choice, Text
from workbench.engine.wording import counted
from workbench.panels.answer import Answer
from workbench.panels.controls import button
from workbench.panels.detection_calculator import drawing, report
from workbench.panels.detection_calculator.unit_inputs import ROLES, UnitInput, UnitInputs, is_unit_input
from workbench.panels.map_panel import Drag, MapPanel

_NOBODY = ""
_TURNING_STEP = 5


class Shading(StrEnum):
    """Which of the two units is tried in every cell, while the other stays where it is."""

    SEEN_FROM = "where the target is seen from"
    SEEN_IN = "where the target would be seen"
    NOTHING = "nothing"


class DetectionCalculator(MapPanel):
    """Who can see whom, and why; or, in a game of searches, the chance that one succeeds.

    The inputs are `observer`; `target` and `shading`, or for a search `cells`; the game's own, such as
    `night`; and those of the two units, such as `target_moved`. `.inputs` lists them.
    """

    _title = "Detection calculator"
    _protocol = DetectionAdapter

    def __init__(self, game: str | Ruleset, /, battlefield: Any = None, **inputs: Any) -> None:
        # These depend on which units are chosen, so they wait until the panel has opened.
        later = {name: inputs.pop(name) for name in list(inputs) if is_unit_input(name) or name == "cells"}
        self._chances: Floats | None = None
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
        self._answered()
        cells = () if self._chances is None else self.battlefield.grid.cells
        return pd.Series(self._chances, index=pd.Index(cells, name="cell"), name="chance", dtype=float)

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
            self._side_tools.children = [self._swap]
        self._swap.layout.display = None if isinstance(self._adapter, SightAdapter) else "none"

    def _opening_battlefield(self) -> Battlefield:
        return self._opening.battlefield

    def _parameters(self) -> Iterator[Parameter]:
        field, opening = self.battlefield, self._opening
        observers = [unit.name for unit in self._adapter.observers(field)]
        yield _unit_choice("observer", observers, opening.observer)
        if isinstance(self._adapter, SightAdapter):
            names = [unit.name for unit in field.units]
            yield _unit_choice("target", names, opening.target)
            yield Parameter("shading", Choice(tuple(Shading)), "Light up", default=Shading.SEEN_FROM)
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
        return name != "cells"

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
        self._chances = None
        options = self._adapter.options(**{name: self._inputs[name] for name in self._options})
        try:
            if isinstance(self._adapter, SearchAdapter):
                return self._search(self._adapter, options)
            assert isinstance(self._adapter, SightAdapter)
            return self._sight(self._adapter, options)
        except Exception:
            self._map.clear()
            raise

    def _sight(self, adapter: SightAdapter[Any], options: Any) -> Answer:
        field = self.battlefield
        if len({self._inputs[role] for role in ROLES} - {_NOBODY}) < 2:
            raise InputError("The map needs two units: an observer and a target.")
        observer, target = (field.unit(self._inputs[role]) for role in ROLES)
        there, back = (
            adapter.look(field, observer, target, options),
            adapter.look(field, target, observer, options),
        )
        if (shading := self._inputs["shading"]) is not Shading.NOTHING:
            survey = adapter.seen_from if shading is Shading.SEEN_FROM else adapter.seen_in
            self._chances = survey(field, observer, target, options)
        drawing.draw_shading(
            self._map, self._chances, "from here" if shading is Shading.SEEN_FROM else "if here"
        )
        self._map.select(observer.name, target.name)
        drawing.draw_sight(self._map, there)
        drawing.draw_handles(self._map, self._turnable())
        return report.sight_answer(there, back)

    def _search(self, adapter: SearchAdapter[Any], options: Any) -> Answer:
        field, cells = self.battlefield, self._inputs["cells"]
        if not self._inputs["observer"]:
            raise InputError(f"No unit on the map can search for {adapter.sought}.")
        observer = field.unit(self._inputs["observer"])
        searchable = adapter.searchable(field, observer)
        self._map.select(observer.name)
        drawing.draw_search(self._map, searchable, cells)
        if not cells:
            nothing = pd.DataFrame(columns=["observer", "target", "chance"])
            return Answer(f"Tap a dotted {adapter.cell_words[0]} for {observer.name} to search.", nothing)
        in_order = (*cells, *(cell for cell in searchable if cell not in cells))
        by_size = {
            counted(size, *adapter.cell_words): adapter.search(field, observer, in_order[:size], options)
            for size in range(1, len(in_order) + 1)
        }
        size = counted(len(cells), *adapter.cell_words)
        return report.search_answer(by_size[size], f"{adapter.sought} in {size}", by_size)

    # The mouse.

    def _hint(self) -> str:
        if isinstance(self._adapter, SearchAdapter):
            return (
                f"Tap a {self._adapter.cell_words[0]} to search it or leave it out. Drag a unit to move it."
            )
        return "Drag a unit to move it. Tap a friend to look with it, or an enemy to look for it."

    def _tapped(self, point: Point) -> None:
        field, name = self.battlefield, self._inputs["observer"]
        if name and (cell := field.cell(point)) in self._searchable(field, field.unit(name)):
            self.set(cells=sorted(set(self._inputs["cells"]) ^ {cell}))
        elif unit := self._map.unit_at(point):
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
