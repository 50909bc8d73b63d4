"""Tracing terrain as an outline, by tapping its corners or by dragging round it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from workbench.battlefield import Point
from workbench.battlefield.outlines import enclosed
from workbench.charts import palette
from workbench.charts.battle_map import Line, Marker
from workbench.engine.errors import InputError
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Choice, Switch
from workbench.panels.map_editing.edits import LEVELS
from workbench.panels.map_editing.sketch import Sketch
from workbench.panels.map_editing.terrain_tools import height_of
from workbench.panels.map_editing.tools import ARM, HANDLE, Drag, Tool

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel

HILL = "a hill"


class TraceOutline(Tool):
    label = "Outline"
    hint = "Drag round the terrain; or tap each corner, and then the first again."

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        self._corners = Sketch(panel)
        self._stroke: list[Point] = []
        self.buttons = [
            self.button("Finish", self._finish),
            self.button("Cancel", self._corners.discard),
            self.button("Remove outline", self._remove),
        ]

    def parameters(self) -> Iterator[Parameter]:
        kinds = (*self.edits.pieces.terrain_kinds(), HILL)
        yield (terrain := Parameter("terrain", Choice(kinds), "Terrain", default=kinds[1]))
        if (chosen := self.value_of(terrain)) == HILL:
            yield Parameter("elevation", replace(LEVELS, step=1), "Ground level", default=1.0)
        else:
            yield height_of(self.edits.pieces, chosen)
        yield Parameter("smooth", Switch(), "Round the corners", "Untick it for a building.", True)

    def edited(self, name: str, value: Any) -> None:
        super().edited(name, value)
        if name == "terrain":
            self.chosen.pop("height", None)

    def draw(self) -> None:
        corners, (finish, cancel, remove) = self._corners.points, self.buttons
        chosen = self.edits.outline_at(self.field, corners[0]) if len(corners) == 1 else None
        # Never hidden: on a phone they stand above the map, which would jump between two taps.
        finish.disabled, cancel.disabled, remove.disabled = len(corners) < 3, not corners, not chosen
        line = [*corners, *self._stroke]
        lines = [Line(line, palette.PURPLE, 2)] if len(line) > 1 else []
        ring = [Line([*chosen.polygon, chosen.polygon[0]], dash="dashed")] if chosen else []
        self.map.lines(ARM, lines + ring)
        self.map.markers(HANDLE, [Marker(at, "circle", size=9 if n else 15) for n, at in enumerate(corners)])

    def tapped(self, point: Point) -> None:
        corners = self._corners.points
        if len(corners) > 2 and self._is_on(point, corners[0], corners[-1]):
            self._finish()
        elif not self._is_on(point, *corners[-1:]):
            self._corners.points = (*corners, point)

    def _is_on(self, point: Point, *corners: Point) -> bool:
        return any(math.dist(point, corner) <= self.map.fine_reach for corner in corners)

    def grabbed(self, point: Point) -> Drag | None:
        if move := self._corners.grabbed(point, self.map.fine_reach):
            return move
        self._stroke = [point]

        def extend(to: Point) -> None:
            self._stroke.append(to)
            self.map.lines(ARM, [Line([*self._corners.points, *self._stroke], palette.PURPLE, 2)])

        return extend

    def released(self) -> None:
        """A stroke closes the outline, along with any corners that were tapped before it."""
        stroke, self._stroke = self._stroke, []
        if not stroke:
            return
        if all(math.dist(point, stroke[0]) <= self.map.fine_reach for point in stroke):
            self.tapped(stroke[0])  # A finger seldom taps without slipping.
            return
        if not (outlines := enclosed([*self._corners.points, *stroke], self.map.fine_reach / 6)):
            raise InputError("That runs round nothing. Drag all the way round the terrain.")
        with self.panel._one_update():
            for outline in outlines:
                self._paint(outline)
            self._corners.discard()

    def _finish(self) -> None:
        self._paint(self._corners.points)
        self._corners.discard()

    def _paint(self, outline: tuple[Point, ...]) -> None:
        values = self.values()
        terrain = values.pop("terrain")
        self.panel.paint(outline, None if terrain == HILL else terrain, **values)

    def _remove(self) -> None:
        self.panel.remove_outline(self._corners.points[0])
        self._corners.discard()

    def put_down(self) -> None:
        self._corners.discard()
