"""An editor's tool, which has its own controls and its own use for a tap and a drag; and those for units."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from workbench.battlefield import Battlefield, Point, Unit, bearing
from workbench.battlefield.grids import turned
from workbench.board.scene import Scene
from workbench.charts.battle_map import Line, Marker
from workbench.engine.errors import WorkbenchError
from workbench.engine.names import in_words
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Choice
from workbench.panels.controls import button
from workbench.panels.echo import on_edit
from workbench.panels.map_editing.edits import (
    UNIT_FIELDS,
    Edits,
    sides_of,
)
from workbench.panels.upload import Upload

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel

Drag = Callable[[Point], object]
LAYERS = HANDLE, ARM, STROKE, CAPTIONS = "edit handle", "edit line", "edit stroke", "edit captions"


class Tool:
    """A tool reads only the map that the panel shows, so a player's view gives nothing away."""

    label: ClassVar[str]
    hint: str

    def __init__(self, panel: "MapPanel") -> None:
        self.panel, self.map = panel, panel._map
        self.chosen: dict[str, Any] = {}
        self.buttons: list[Any] = []

    @property
    def next_step(self) -> str:
        """What the line under the map says just now."""
        return self.hint

    @property
    def field(self) -> Battlefield:
        return self.panel._shown()

    @property
    def edits(self) -> Edits:
        return self.panel._map_edits

    @property
    def is_offered(self) -> bool:
        return True

    def parameters(self) -> Iterator[Parameter]:
        yield from ()

    def values(self) -> dict[str, Any]:
        return {each.name: self.value_of(each) for each in self.parameters()}

    def value_of(self, parameter: Parameter) -> Any:
        """A choice that is no longer on offer goes back to its default."""
        try:
            return parameter.kind.read(self.chosen[parameter.name], parameter.label, self.panel.rules)
        except (KeyError, WorkbenchError):
            return parameter.default

    def edited(self, name: str, value: Any) -> None:
        (parameter,) = (each for each in self.parameters() if each.name == name)
        self.chosen[name] = parameter.kind.read(value, parameter.label, self.panel.rules)

    def draw(self) -> None:
        return

    def tapped(self, point: Point) -> None:
        return

    def grabbed(self, point: Point) -> Drag | None:
        unit = self.map.unit_at(point)
        return None if unit is None else partial(self.panel.move_unit, unit.name)

    def released(self) -> None:
        return

    def put_down(self) -> None:
        """Another tool is taken up, or editing ends."""
        return

    def button(self, text: str, action: Callable[[], object]) -> Any:
        return button(text, lambda: self.panel._map_editor.act(action))

    def upload(self, text: str, endings: str, most_bytes: int, take: Callable[[bytes, str], object]) -> Any:
        def uploaded(files: Sequence[Mapping[str, Any]]) -> None:
            if files:
                self.panel._map_editor.act(lambda: take(bytes(files[0]["content"]), files[0]["name"]))

        made = Upload(endings, most_bytes, self.panel._report)
        made.description = text
        return on_edit(made, uploaded)


def choice(name: str, label: str, options: tuple[str, ...], first: int = 0) -> Parameter:
    return Parameter(name, Choice(options), label, default=options[min(first, len(options) - 1)])


class ChangeUnit(Tool):
    label = "Units"
    hint = "Tap a unit to change or remove it. Drag it to move it, or its diamond to turn it."

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        self._name = ""
        self.buttons = [button("Remove unit", lambda: panel._guarded(lambda: panel.remove_unit(self._name)))]

    @property
    def unit(self) -> Unit | None:
        return next((unit for unit in self.field.units if unit.name == self._name), None)

    def _level(self, unit: Unit) -> float:
        """As far as the ground where it now stands allows."""
        try:
            return Scene(self.panel.rules, self.field).unit(unit).level if unit.level else 0
        except WorkbenchError:
            return unit.level

    def _described(self) -> Iterator[tuple[Parameter, Any]]:
        if (unit := self.unit) is None:
            return
        pieces = self.edits.pieces
        kinds = UNIT_FIELDS | {
            "side": Choice(sides_of(self.field)),
            "kind": Choice(tuple(dict.fromkeys([*pieces.unit_kinds(), unit.kind]))),
        }
        for name, kind in kinds.items():
            group = "More" if name in ("level", "hidden") else ""
            value = self._level(unit) if name == "level" else getattr(unit, name)
            yield Parameter(name, kind, in_words(name), group=group), value
        try:
            traits = pieces.traits(unit)
        except WorkbenchError:
            return  # A unit that the game lacks can still be given another kind, or removed.
        for name, trait in traits.items():
            value = trait.parameter.kind.convert(trait.value, name, pieces.rules)
            yield replace(trait.parameter, group=trait.parameter.group or "Traits"), value

    def parameters(self) -> Iterator[Parameter]:
        return (parameter for parameter, _ in self._described())

    def values(self) -> dict[str, Any]:
        return {parameter.name: value for parameter, value in self._described()}

    def edited(self, name: str, value: Any) -> None:
        field = self.edits.change_unit(self.panel.battlefield, self._name, {name: value})
        self._name = value if name == "name" else self._name
        self.panel.battlefield = field

    def _handle(self, unit: Unit) -> Point:
        x, y = turned(np.array([0, 2.6 * self.map.reach]), unit.facing) + unit.at
        return float(x), float(y)

    def draw(self) -> None:
        units = [unit] if (unit := self.unit) else []
        self.buttons[0].layout.display = None if units else "none"
        self.map.lines(ARM, [Line([each.at, self._handle(each)], width=1) for each in units])
        self.map.markers(HANDLE, [Marker(self._handle(each), "diamond", size=20) for each in units])

    def tapped(self, point: Point) -> None:
        """Tapping a stack again takes the next unit in it."""
        top = self.map.unit_at(point)
        stack = [unit.name for unit in self.field.units if top and unit.at == top.at]
        self._name = stack[stack.index(self._name) - 1] if self._name in stack else top.name if top else ""

    def grabbed(self, point: Point) -> Drag | None:
        unit, top = self.unit, self.map.unit_at(point)
        if unit and math.dist(point, self._handle(unit)) <= self.map.reach:
            return lambda to: self.panel.turn_unit(
                unit.name, self.field.grid.snap_facing(bearing(unit.at, to))
            )
        if top is None:
            return None
        if unit is None or unit.at != top.at:
            self._name = top.name
        return partial(self.panel.move_unit, self._name)


class AddUnit(Tool):
    label = "Add unit"
    hint = "Choose a kind and a side, then tap where it stands."

    def parameters(self) -> Iterator[Parameter]:
        yield choice("kind", "Kind", self.edits.pieces.unit_kinds())
        yield choice("side", "Side", (self.panel._player,) if self.panel._player else sides_of(self.field))

    def tapped(self, point: Point) -> None:
        values = self.values()
        self.panel.add_unit(values["kind"], point, side=values["side"])
