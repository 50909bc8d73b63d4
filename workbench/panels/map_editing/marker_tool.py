"""Placing smoke, light, fires, wrecks and fieldworks with the mouse."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from workbench.battlefield import Marker, Point
from workbench.board.traits import declared_traits
from workbench.charts import battle_map
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Choice, Switch
from workbench.panels.controls import button
from workbench.panels.map_editing.edits import RADIUS, marker_near, sides_of
from workbench.panels.map_editing.tools import HANDLE, Drag, Tool

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel

NOBODY = "nobody"


class PlaceMarker(Tool):
    """The controls describe the chosen marker, and the next one is made like it."""

    label = "Markers"
    hint = "Tap to place one, or tap its middle to choose it. Drag to move it, or its diamond to size it."

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        self._marker: Marker | None = None
        self._last: Marker | None = None
        self.buttons = [button("Remove marker", lambda: panel._map_editor.act(self._remove))]

    @property
    def is_offered(self) -> bool:
        return bool(self.edits.pieces.board.markers)

    @property
    def marker(self) -> Marker | None:
        return self._marker if self._marker in self.field.markers else None

    @property
    def _model(self) -> Marker:
        kinds = [kind.name for kind in self.edits.pieces.board.markers]
        last = self._last if self._last and self._last.kind in kinds else None
        return self.marker or last or self.edits.pieces.make_marker(kinds[0], (0, 0), self.panel._player)

    def _described(self) -> Iterator[tuple[Parameter, Any]]:
        pieces, model = self.edits.pieces, self._model
        usual, step = pieces.marker_kind(model.kind), self.field.grid.spacing / 10
        radius = replace(RADIUS, usual=(0, max(4 * usual.radius, 4)), step=step, unit=self.field.scale.unit)
        yield (
            Parameter("kind", Choice(tuple(kind.name for kind in pieces.board.markers)), "Marker"),
            usual.name,
        )
        yield Parameter("radius", radius, "Radius"), model.radius
        for name, option in declared_traits(usual.options).items():
            value = option.parameter.kind.convert(pieces.marker_option(model, name), name, pieces.rules)
            yield option.parameter, value
        sides = Choice(tuple(dict.fromkeys([NOBODY, *sides_of(self.field), model.side or NOBODY])))
        yield Parameter("side", sides, "Belongs to", group="More"), model.side or NOBODY
        yield Parameter("hidden", Switch(), "Hidden", group="More"), model.hidden

    def parameters(self) -> Iterator[Parameter]:
        return (parameter for parameter, _ in self._described())

    def values(self) -> dict[str, Any]:
        return {parameter.name: value for parameter, value in self._described()}

    def edited(self, name: str, value: Any) -> None:
        """Another kind is for the next marker, and leaves the chosen one as it is."""
        value = "" if (name, value) == ("side", NOBODY) else value
        if name == "kind" or self.marker is None:
            self._last, self._marker = self.edits.changed_marker(self.field, self._model, {name: value}), None
        else:
            self._change(**{name: value})

    def _change(self, **changes: Any) -> None:
        if old := self.marker:
            self._marker = self._last = new = self.edits.changed_marker(self.field, old, changes)
            self.panel._replace_marker(old, new)

    def _remove(self) -> None:
        if marker := self.marker:
            self.panel._replace_marker(marker, None)

    def _handle(self, marker: Marker) -> Point:
        return marker.at[0] + max(marker.radius, 1.6 * self.map.reach), marker.at[1]

    def draw(self) -> None:
        chosen = [marker] if (marker := self.marker) else []
        self.buttons[0].layout.display = None if chosen else "none"
        self.map.markers(
            HANDLE, [battle_map.Marker(self._handle(each), "diamond", size=20) for each in chosen]
        )

    def tapped(self, point: Point) -> None:
        model = self._model
        there = marker_near(self.field, point, self.map.reach, by_middle=True)
        # One may be laid over another, as smoke over a bunker, just after that kind was picked.
        if there and (there.kind == model.kind or self.marker or not self._last):
            self._marker = self._last = there
        else:
            self._marker = self._last = new = replace(model, at=self.field.snap(point))
            self.panel._replace_marker(None, new)

    def grabbed(self, point: Point) -> Drag | None:
        if (marker := self.marker) and math.dist(point, self._handle(marker)) <= 0.8 * self.map.reach:
            step = self.field.grid.spacing / 10
            return lambda to: self._change(
                radius=round(max(round(math.dist(marker.at, to) / step), 1) * step, 6)
            )
        if (held := marker_near(self.field, point, self.map.reach)) is None:
            return super().grabbed(point)
        self._marker = self._last = held
        across, down = held.at[0] - point[0], held.at[1] - point[1]
        return lambda to: self._change(at=(round(to[0] + across, 6), round(to[1] + down, 6)))
