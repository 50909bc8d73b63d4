"""What a panel draws over the map, as plain data. Things with a `legend` get an entry there."""

from collections.abc import Sequence
from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from workbench.battlefield import Point
from workbench.charts import palette
from workbench.charts.battle_map.layers import Row, area_row, line_row


@dataclass(frozen=True)
class Shape:
    """An outlined region, such as a template's `shape`. `pattern` is a Bokeh hatch such as "/"."""

    region: BaseGeometry
    colour: str = palette.BAD
    alpha: float = 0.2
    dash: str = "solid"
    pattern: str = " "
    hover: str = ""
    legend: str = ""

    def look(self) -> Row:
        fill = {"colour": self.colour, "alpha": self.alpha, "pattern": self.pattern}
        return fill | {"edge": self.colour, "width": 2, "dash": self.dash}

    def row(self) -> Row:
        return area_row(self.region, **self.look(), hover=self.hover)


@dataclass(frozen=True)
class Line:
    """A sight line, a route, or a wider stretch marked on one."""

    points: Sequence[Point]
    colour: str = palette.INK
    width: float = 2
    dash: str = "solid"
    legend: str = ""

    def look(self) -> Row:
        casing = {"casing": palette.PAPER, "casing_width": self.width + 2}
        return casing | {"colour": self.colour, "width": self.width, "dash": self.dash}

    def row(self) -> Row:
        return line_row(self.points, **self.look())


@dataclass(frozen=True)
class Marker:
    """A handle or a marked spot. `marker` is a Bokeh marker such as "circle_cross" or "x"."""

    at: Point
    marker: str = "circle_cross"
    colour: str = palette.HIGHLIGHT
    size: float = 16
    hover: str = ""
    legend: str = ""

    def look(self) -> Row:
        strokes_only = self.marker in ("x", "y", "cross", "asterisk", "dash")
        edge = {"edge": self.colour, "width": 3} if strokes_only else {"edge": palette.INK}
        return {"marker": self.marker, "colour": self.colour, "size": self.size, **edge}

    def row(self) -> Row:
        return {"x": self.at[0], "y": self.at[1], "hover": self.hover, **self.look()}


@dataclass(frozen=True)
class Label:
    """Text on a white backing, `down` pixels below a point."""

    at: Point
    text: str
    colour: str = palette.INK
    down: float = 0

    def row(self) -> Row:
        spot = {"x": self.at[0], "y": self.at[1], "down": self.down}
        return spot | {"text": self.text, "colour": self.colour, "font": "12px", "backing": 0.92}
