"""Painting terrain and hills by the cell, and drawing roads, streams and walls."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import shapely

from workbench.battlefield import Cell, Point, cells_along
from workbench.board.pieces import Pieces
from workbench.charts import palette
from workbench.charts.battle_map import Line
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Amount, Switch
from workbench.panels.map_editing.edits import (
    LEVELS,
    hexside_near,
    line_near,
    without_line,
)
from workbench.panels.map_editing.tools import ARM, STROKE, Drag, Tool, choice

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel


def height_of(pieces: Pieces, terrain: str) -> Parameter:
    usual = pieces.usual_height(terrain)
    return Parameter("height", LEVELS, "Height (levels)", "How tall it stands on the ground.", usual)


class PaintTerrain(Tool):
    """A stroke is only tinted until the button is let go, since new terrain is costly to survey."""

    label = "Terrain"
    hint = "Tap or drag to paint. Paint open ground to erase."
    _BRUSH = Parameter("brush", Amount(int, 1, 15, (1, 9), 2), "Brush width (cells)", default=1)

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        self._stroke: set[Cell] = set()
        self._last: Point = (0, 0)

    def parameters(self) -> Iterator[Parameter]:
        terrain = choice("terrain", "Terrain", self.edits.pieces.terrain_kinds(), first=1)
        chosen = self.chosen.get("terrain", terrain.default)
        yield terrain
        yield height_of(self.edits.pieces, chosen)
        yield self._BRUSH

    def edited(self, name: str, value: Any) -> None:
        super().edited(name, value)
        if name == "terrain":
            self.chosen.pop("height", None)

    def tapped(self, point: Point) -> None:
        self.grabbed(point)
        self.released()

    def grabbed(self, point: Point) -> Drag | None:
        self._stroke, self._last = set(), point
        if not self.field.grid.contains(point):
            return None
        self._extend(point)
        return self._extend

    def _extend(self, to: Point) -> None:
        grid = self.field.grid
        radius = self.values()["brush"] / 2 * grid.spacing
        # The pointer is reported only now and then, so fill in the cells between.
        for cell in cells_along(grid, [self._last, to]):
            self._stroke.update(grid.within(grid.centre(cell), radius) if radius >= grid.spacing else [cell])
        self._last = to
        self.map.shade(STROKE, sorted(self._stroke), "", palette.PURPLE, 0.6)

    def released(self) -> None:
        cells, self._stroke = self._stroke, set()
        self.map.clear(STROKE)
        if cells:
            self.panel.paint(cells, **{name: each for name, each in self.values().items() if name != "brush"})


class PaintHills(PaintTerrain):
    label = "Hills"
    hint = "Tap or drag to set the ground's level. What stands on it stays. Level 0 flattens."

    def parameters(self) -> Iterator[Parameter]:
        yield Parameter("elevation", replace(LEVELS, step=1), "Ground level", default=1.0)
        yield self._BRUSH


class DrawLine(Tool):
    label = "Lines"
    hint = "Drag to draw a road or the like; for one on a hexside, tap the side. Tap a line to remove it."

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        self._ends: list[Point] = []

    @property
    def is_offered(self) -> bool:
        return bool(self.edits.pieces.line_kinds())

    def parameters(self) -> Iterator[Parameter]:
        yield (line := choice("line", "Line", self.edits.pieces.line_kinds()))
        if not self.edits.follows_hexsides(self.field, self.value_of(line)):
            yield Parameter("winding", Switch(), "Follow the drag", "Otherwise it runs straight.", False)

    def tapped(self, point: Point) -> None:
        field, kind = self.field, self.values()["line"]
        # On a hexside, a stream is added or removed whatever else crosses there.
        on_side = self.edits.follows_hexsides(field, kind) and math.dist(field.snap(point), point) > 0.3
        if line := line_near(field, point, self.map.reach / 2, kind if on_side else ""):
            self.panel.battlefield = without_line(self.panel.battlefield, line)
        elif self.edits.follows_hexsides(field, kind):
            self.panel.add_line(kind, hexside_near(field, point))

    def grabbed(self, point: Point) -> Drag | None:
        if self.edits.follows_hexsides(self.field, (values := self.values())["line"]):
            return None
        self._ends = [self.field.snap(point)]

        def stretch(to: Point) -> None:
            if (end := self.field.snap(to)) != self._ends[-1]:
                self._ends = [*(self._ends if values["winding"] else self._ends[:1]), end]
            self.map.lines(ARM, [Line(self._ends, palette.PURPLE, 3, "dashed")])

        return stretch

    def released(self) -> None:
        ends, self._ends = self._ends, []
        self.map.clear(ARM)
        if len(set(ends)) > 1:
            steadied = shapely.simplify(shapely.LineString(ends), self.map.fine_reach / 6)
            self.panel.add_line(self.values()["line"], shapely.get_coordinates(steadied).tolist())
